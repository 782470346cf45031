//! The player's trail, as wide, long and hot as its hits would be.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::heat::{self, Heat};
use crate::arena::Motion;
use crate::game::{
    canvas::{Canvas, Ink},
    session::{News, Session},
};

/// Seconds that the hottest stretch lasts.
const LONGEST: f32 = 0.9;
/// Metres. A longer gap between two prints is a blink, which leaves no trail.
const LONGEST_STRIDE: f32 = 3.5;

#[derive(Resource, Default)]
pub struct Trail(VecDeque<Print>);

struct Print {
    at: Vec2,
    /// A unit vector to the left of the way that the player went.
    across: Vec2,
    multiplier: f32,
    /// Seconds.
    age: f32,
}

pub fn lay(session: Res<Session>, heat: Res<Heat>, mut news: MessageReader<News>, mut trail: ResMut<Trail>) {
    if news.read().filter(|news| news.is_a_cut()).count() > 0 {
        trail.0.clear();
    }
    trail.0.iter_mut().for_each(|print| print.age += session.delta);
    trail.0.retain(|print| print.age < LONGEST);
    let at = session.player_at();
    if trail.0.front().is_none_or(|last| last.at.distance(at) > 0.1) {
        let across = session.arena().player::<Motion>().heading.perp();
        trail.0.push_front(Print { at, across, multiplier: heat.0, age: 0.0 });
    }
}

pub fn paint(trail: Res<Trail>, mut canvas: ResMut<Canvas>) {
    for (newer, older) in trail.0.iter().zip(trail.0.iter().skip(1)) {
        let force = heat::force(newer.multiplier);
        let left = 1.0 - older.age / (LONGEST * (0.4 + 0.6 * force));
        if left > 0.0 && newer.at.distance(older.at) < LONGEST_STRIDE {
            let ink = Ink::new(heat::color(newer.multiplier)).times(0.75 * left);
            canvas.ribbon(
                (older.at, older.across),
                (newer.at, newer.across),
                ink.weight((0.025 + 0.17 * force * force) * left).glow(0.2 + 0.6 * force * left, 0.35),
            );
        }
    }
}
