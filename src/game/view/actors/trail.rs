//! The player's trail, as wide, long and hot as its hits would be.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    arena::Motion,
    game::{
        canvas::{Canvas, Ink},
        session::{events::PlayEvent, pacing::Playback},
        view::heat::{self, Heat},
    },
};

/// The seconds that the hottest stretch of the trail lasts.
const LONGEST: f32 = 0.9;
/// The longest gap in metres that is painted between two points. A longer one is a blink, which leaves no trail.
const LONGEST_STRIDE: f32 = 3.5;

/// The points that the player has lately passed, newest first.
#[derive(Resource, Default)]
pub struct Trail(VecDeque<TrailPoint>);

struct TrailPoint {
    at: Vec2,
    /// A unit vector to the left of the way that the player went.
    across: Vec2,
    /// The player's `Heat` at this point.
    multiplier: f32,
    /// The age in seconds.
    age: f32,
}

/// Ages the trail, and adds a point once the player has moved on from the last one.
pub fn lay(playback: Playback, heat: Res<Heat>, mut play_events: MessageReader<PlayEvent>, mut trail: ResMut<Trail>) {
    if play_events.read().filter(|played| played.is_a_cut()).count() > 0 {
        trail.0.clear();
    }
    for point in &mut trail.0 {
        point.age += playback.pacing.delta;
    }
    trail.0.retain(|point| point.age < LONGEST);
    let at = playback.player_at();
    if trail.0.front().is_none_or(|last| last.at.distance(at) > 0.1) {
        let across = playback.arena().player::<Motion>().heading.perp();
        trail.0.push_front(TrailPoint { at, across, multiplier: heat.0, age: 0.0 });
    }
}

/// Paints the trail as a ribbon that narrows and fades with age.
pub fn paint(trail: Res<Trail>, mut canvas: ResMut<Canvas>) {
    for (newer, older) in trail.0.iter().zip(trail.0.iter().skip(1)) {
        let force = heat::force(newer.multiplier);
        let left = 1.0 - older.age / (LONGEST * (0.4 + 0.6 * force));
        if left > 0.0 && newer.at.distance(older.at) < LONGEST_STRIDE {
            let ink = Ink::new(heat::color(newer.multiplier)).times(0.75 * left);
            let ink = ink.weight((0.025 + 0.17 * force * force) * left).glow(0.2 + 0.6 * force * left, 0.35);
            canvas.ribbon((older.at, older.across), (newer.at, newer.across), ink);
        }
    }
}
