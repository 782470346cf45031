//! The mouse on the field: a click selects, the right or middle button pans, and the wheel or a pinch zooms.

use bevy::{
    input::{
        gestures::PinchGesture,
        mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    },
    math::ops,
    prelude::*,
};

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
    (scroll, mut pinches): (Res<AccumulatedMouseScroll>, MessageReader<PinchGesture>),
    captured: Res<Captured>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut rig: ResMut<CameraRig>,
    session: Res<Session>,
    mut state: ResMut<DebugState>,
    mut before: Local<Option<Vec2>>,
) {
    let pinch: f32 = pinches.read().map(|pinch| pinch.0).sum();
    let (camera, transform) = *camera;
    let on_field = |cursor: Option<Vec2>| camera.viewport_to_world_2d(transform, cursor?).ok();
    let from = on_field(std::mem::replace(&mut *before, window.cursor_position()));
    let Some(at) = on_field(window.cursor_position()).filter(|_| !captured.pointer) else { return };
    if let Some(from) = from.filter(|_| buttons.any_pressed([MouseButton::Right, MouseButton::Middle])) {
        rig.pan(from - at);
    }
    // A wheel counts in notches, and a trackpad in pixels.
    let per_notch =
        if scroll.unit == MouseScrollUnit::Line { 1.0 } else { MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR };
    let factor = ops::powf(1.2, (scroll.delta.y / per_notch).clamp(-3.0, 3.0)) * ops::exp(pinch);
    if factor != 1.0 {
        rig.zoom_about(at, factor);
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
