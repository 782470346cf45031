//! The camera follows the player, and keeps to the field.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    math::ops,
    prelude::*,
};

use super::fevers::Fevers;
use crate::{
    arena::{ArenaEvent, CapUsage, Terrain},
    game::{
        canvas::Canvas,
        comfort::Comfort,
        input::Covered,
        session::{
            events::{PlayEvent, is_great_blow},
            pacing::Playback,
        },
    },
};

/// The width and height in metres that every window shows at least.
const SIGHT: Vec2 = Vec2::new(30.0, 21.0);
/// The metres beyond the walls that may be seen, so that the HUD does not cover a player at the wall.
const MARGIN: f32 = 3.4;
/// The extra metres of margin at the top while a boss's bar is there.
const BOSS_BAR: f32 = 2.4;

/// The camera's state, from which `follow` sets its transform.
#[derive(Resource, Default)]
pub struct CameraRig {
    /// The point that the camera looks at, before any shake.
    at: Vec2,
    /// The zoom while the debugger holds the camera, which then stays where it is put. `None` follows the player.
    held: Option<f32>,
    /// The amplitude of the shake in metres.
    shake: f32,
}

impl CameraRig {
    /// Moves the camera, and holds it there until `let_go`.
    pub fn pan(&mut self, metres: Vec2) {
        self.held.get_or_insert(1.0);
        self.at += metres;
    }

    /// Multiplies the zoom by `factor` and holds the camera. `point` stays where it is in the window.
    pub fn zoom_about(&mut self, point: Vec2, factor: f32) {
        let before = self.held.unwrap_or(1.0);
        let after = *self.held.insert((before * factor).clamp(0.02, 20.0));
        self.at = point + (self.at - point) * before / after;
    }

    /// Lets the camera follow the player again, at its usual zoom.
    pub fn let_go(&mut self) {
        self.held = None;
    }
}

/// Spawns the game's camera.
pub fn spawn(mut commands: Commands) {
    // Shapes smooth their own edges, and their colours are meant as they are.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

/// Moves and shakes the camera, and tells the `Canvas` what is in view and how the fevers distort it.
pub fn follow(
    playback: Playback,
    time: Res<Time<Real>>,
    mut play_events: MessageReader<PlayEvent>,
    mut rig: ResMut<CameraRig>,
    mut canvas: ResMut<Canvas>,
    window: Single<&Window>,
    (covered, fevers, comfort): (Res<Covered>, Res<Fevers>, Comfort),
    mut camera: Single<&mut Transform, With<Camera2d>>,
) {
    let size = (window.size() - Vec2::X * covered.0).max(Vec2::ONE);
    let metres_per_point = (SIGHT / size).max_element() / rig.held.unwrap_or(1.0);
    let half_view = size * metres_per_point / 2.0;
    let leeway = (playback.arena().resource::<Terrain>().bounds.max + MARGIN - half_view).max(Vec2::ZERO);
    let headroom = Vec2::Y * if playback.arena().resource::<CapUsage>().bosses > 0 { BOSS_BAR } else { 0.0 };
    let wanted = if rig.held.is_some() { rig.at } else { playback.player_at().clamp(-leeway, leeway + headroom) };
    rig.at.smooth_nudge(&wanted, 9.0, time.delta_secs());
    rig.shake.smooth_nudge(&0.0, 12.0, time.delta_secs());
    for played in play_events.read() {
        match played {
            PlayEvent::WaveStarted => rig.at = wanted,
            PlayEvent::Arena(ArenaEvent::Hit(hit)) if is_great_blow(hit) => rig.shake = 0.55,
            PlayEvent::Arena(ArenaEvent::Hit(hit)) if hit.target.is_player() && !playback.is_attract() => {
                rig.shake = 0.3
            }
            _ => {}
        }
    }
    let tremor = Vec2::new(ops::sin(playback.now() * 1.7), ops::cos(playback.now() * 2.3));
    let at = rig.at + tremor * rig.shake * comfort.shake();
    // A tool's panel covers the right of the window, so the camera shifts to centre the view in the rest.
    **camera = Transform::from_translation((at + Vec2::X * covered.0 * metres_per_point / 2.0).extend(0.0))
        .with_rotation(Quat::from_rotation_z(fevers.sway()))
        .with_scale(Vec2::splat(metres_per_point).extend(1.0));
    canvas.view = Rect::from_center_half_size(at, half_view + half_view.yx() * fevers.sway().abs());
    canvas.block = 1.0 + ((fevers.block() - 1.0) * window.scale_factor()).round();
    canvas.hue = fevers.hue();
    canvas.pixel = metres_per_point / window.scale_factor() * canvas.block;
}
