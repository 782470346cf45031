//! The mouse on the field: a click selects, the right or middle button pans, and the wheel zooms.

use bevy::{input::mouse::AccumulatedMouseScroll, math::ops, prelude::*};

use crate::{
    arena::{Body, Position, Serial},
    game::{
        input::Captured,
        session::{Session, debugging::DebugState},
        view::camera::CameraRig,
    },
};

/// The metres outside an entity at which a click still selects it.
const LEEWAY: f32 = 0.5;

/// Pans and zooms the camera, and selects the entity nearest to a click, unless the mouse is over a tool.
pub fn point(
    buttons: Res<ButtonInput<MouseButton>>,
    scroll: Res<AccumulatedMouseScroll>,
    captured: Res<Captured>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut rig: ResMut<CameraRig>,
    session: Res<Session>,
    mut state: ResMut<DebugState>,
    mut before: Local<Option<Vec2>>,
) {
    let (camera, transform) = *camera;
    let on_field = |cursor: Option<Vec2>| camera.viewport_to_world_2d(transform, cursor?).ok();
    let from = on_field(std::mem::replace(&mut *before, window.cursor_position()));
    let Some(at) = on_field(window.cursor_position()).filter(|_| !captured.pointer) else { return };
    if let Some(from) = from.filter(|_| buttons.any_pressed([MouseButton::Right, MouseButton::Middle])) {
        rig.pan(from - at);
    }
    if scroll.delta.y != 0.0 {
        rig.zoom_about(at, ops::powf(1.2, scroll.delta.y.clamp(-3.0, 3.0)));
    }
    if buttons.just_pressed(MouseButton::Left) {
        let mut nearest = (LEEWAY, None);
        session.arena().each::<(&Serial, &Position, Option<&Body>)>(|(&serial, position, body)| {
            let gap = position.now.distance(at) - body.map_or(0.3, |body| body.radius);
            if gap < nearest.0 {
                nearest = (gap, Some(serial));
            }
        });
        state.breakpoints.selection = nearest.1;
    }
}
