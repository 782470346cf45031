//! Stolen points fly from victim to thief.

use bevy::prelude::*;

use super::numbers::short;
use crate::{
    arena::{ArenaEvent, Position, Serial},
    game::{
        canvas::{
            Canvas, Ink,
            palette::{DANGER, GOLD},
        },
        session::{events::PlayEvent, pacing::Playback},
    },
};

/// The seconds that the coins take to reach the thief.
const FLIGHT: f32 = 0.9;
const MOST_IN_FLIGHT: usize = 12;

/// The steals whose coins are in flight.
#[derive(Resource, Default)]
pub struct StealAnimations(Vec<StealAnimation>);

struct StealAnimation {
    from: Vec2,
    /// Where the thief is, or was last.
    to: Vec2,
    thief: Serial,
    amount: f32,
    /// The age in seconds.
    age: f32,
}

/// Starts a flight for each steal, or adds to one that has just left for the same thief. Flights follow their thief.
pub fn react(playback: Playback, mut play_events: MessageReader<PlayEvent>, mut steals: ResMut<StealAnimations>) {
    let steals = &mut steals.0;
    for played in play_events.read() {
        match *played {
            PlayEvent::Arena(ArenaEvent::Stole { thief, amount, at, .. }) if amount > 0.0 => {
                let has_room = steals.len() < MOST_IN_FLIGHT;
                let joins = |steal: &&mut StealAnimation| {
                    steal.thief == thief.serial && steal.age < 0.1 && (steal.from.distance(at) < 4.0 || !has_room)
                };
                if let Some(steal) = steals.iter_mut().find(joins) {
                    steal.amount += amount;
                } else if has_room {
                    steals.push(StealAnimation { from: at, to: at, thief: thief.serial, amount, age: 0.0 });
                }
            }
            _ if played.is_a_cut() => steals.clear(),
            _ => {}
        }
    }
    steals.retain_mut(|steal| {
        let thief = playback.arena().find(steal.thief).and_then(|thief| thief.get::<Position>());
        steal.to = thief.map_or(steal.to, |position| position.between(playback.blend()));
        steal.age += playback.pacing.delta;
        steal.age < FLIGHT
    });
}

/// Paints one coin of `radius` metres.
pub fn coin(canvas: &mut Canvas, at: Vec2, radius: f32, ink: Ink) {
    canvas.ring(at, radius, ink.weight(0.02).glow(0.2, 0.3).filled(0.5, 1.0));
}

/// Paints each steal as a string of coins on an arc, under its amount.
pub fn paint(steals: Res<StealAnimations>, mut canvas: ResMut<Canvas>) {
    let gold = Ink::new(GOLD);
    for steal in &steals.0 {
        let along = |share: f32| steal.from.lerp(steal.to, share * share) + Vec2::Y * 7.0 * share * (1.0 - share);
        let share = steal.age / FLIGHT;
        let is_gain = steal.thief == Serial::PLAYER;
        for behind in 0..(1.0 + steal.amount.sqrt()).min(7.0) as u32 {
            coin(&mut canvas, along((share - 0.035 * behind as f32).max(0.0)), 0.13 - 0.01 * behind as f32, gold);
        }
        let text = format!("{}{}", if is_gain { "+" } else { "-" }, short(steal.amount));
        let height = if steal.amount < 5.0 { 0.28 } else { 0.48 };
        let ink = if is_gain { gold } else { Ink::new(DANGER) };
        canvas.label(&text, along(share) + Vec2::Y * 0.5, height, ink);
    }
}
