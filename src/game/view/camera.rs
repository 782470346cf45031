//! The camera follows the player, and keeps to the field.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    math::ops,
    prelude::*,
};

use super::{fevers::Fevers, heat};
use crate::{
    arena::{ArenaEvent, Census, Side, Terrain},
    game::{
        canvas::Canvas,
        session::{News, Session},
        settings::Comfort,
    },
};

/// Metres that every window shows at least.
const SIGHT: Vec2 = Vec2::new(30.0, 21.0);
/// Metres beyond the walls that may be seen, so that the HUD does not cover a player at the wall.
const MARGIN: f32 = 3.4;
/// Metres more at the top, while a boss's bar is there.
const BOSS_BAR: f32 = 2.4;

/// Points of the window's right side that a tool covers.
#[derive(Resource, Default)]
pub struct Covered(pub f32);

#[derive(Resource, Default)]
pub struct Eye {
    at: Vec2,
    /// The zoom, while somebody holds the camera. It then stays where it is put.
    held: Option<f32>,
    /// Metres.
    shake: f32,
}

impl Eye {
    pub fn pan(&mut self, metres: Vec2) {
        self.held.get_or_insert(1.0);
        self.at += metres;
    }

    /// `point` stays where it is in the window.
    pub fn zoom_about(&mut self, point: Vec2, factor: f32) {
        let before = self.held.unwrap_or(1.0);
        let after = *self.held.insert((before * factor).clamp(0.02, 20.0));
        self.at = point + (self.at - point) * before / after;
    }

    pub fn let_go(&mut self) {
        self.held = None;
    }
}

pub fn spawn(mut commands: Commands) {
    // Shapes smooth their own edges, and their colours are meant as they are.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

pub fn follow(
    session: Res<Session>,
    time: Res<Time<Real>>,
    mut news: MessageReader<News>,
    mut eye: ResMut<Eye>,
    mut canvas: ResMut<Canvas>,
    window: Single<&Window>,
    (covered, fevers, comfort): (Res<Covered>, Res<Fevers>, Comfort),
    mut camera: Single<&mut Transform, With<Camera2d>>,
) {
    let size = (window.size() - Vec2::X * covered.0).max(Vec2::ONE);
    let metres_per_point = (SIGHT / size).max_element() / eye.held.unwrap_or(1.0);
    let half_view = size * metres_per_point / 2.0;
    let leeway = (session.arena().resource::<Terrain>().bounds.max + MARGIN - half_view).max(Vec2::ZERO);
    let headroom = Vec2::Y * if session.arena().resource::<Census>().bosses > 0 { BOSS_BAR } else { 0.0 };
    let wanted = if eye.held.is_some() { eye.at } else { session.player_at().clamp(-leeway, leeway + headroom) };
    eye.at.smooth_nudge(&wanted, 9.0, time.delta_secs());
    eye.shake.smooth_nudge(&0.0, 12.0, time.delta_secs());
    for news in news.read() {
        match news {
            News::WaveStarted => eye.at = wanted,
            News::Event(ArenaEvent::Hit(hit)) if heat::is_great_blow(hit) => eye.shake = 0.55,
            News::Event(ArenaEvent::Hit(hit)) if hit.target.side() == Side::Player && !session.is_attract() => {
                eye.shake = 0.3
            }
            _ => {}
        }
    }
    let tremor = Vec2::new(ops::sin(session.now() * 1.7), ops::cos(session.now() * 2.3));
    let at = eye.at + tremor * eye.shake * comfort.shake();
    **camera = Transform::from_translation((at + Vec2::X * covered.0 * metres_per_point / 2.0).extend(0.0))
        .with_rotation(Quat::from_rotation_z(fevers.sway()))
        .with_scale(Vec2::splat(metres_per_point).extend(1.0));
    canvas.view = Rect::from_center_half_size(at, half_view + half_view.yx() * fevers.sway().abs());
    (canvas.block, canvas.hue) = (1.0 + ((fevers.block() - 1.0) * window.scale_factor()).round(), fevers.hue());
    canvas.pixel = metres_per_point / window.scale_factor() * canvas.block;
}
