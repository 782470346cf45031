//! Damage numbers: a small pool, in which hits that land close together add up.

use bevy::prelude::*;

use crate::{
    arena::{ArenaEvent, Hit},
    balance::Shape,
    game::{
        canvas::{Canvas, Ink, palette::DANGER},
        comfort::Comfort,
        session::{
            events::{PlayEvent, is_great_blow},
            pacing::Playback,
        },
        view::{ease_out, heat},
    },
};

/// The most numbers that are shown at once.
const POOL: usize = 20;
/// The seconds that a number lasts.
const LIFE: f32 = 0.75;
/// The age in seconds up to which a number takes in further hits.
const MERGE_AGE: f32 = 0.4;
/// The distance in metres within which a number takes in further hits.
const MERGE_DISTANCE: f32 = 1.5;
/// The multipliers that are too ordinary to be written under a number.
const PLAIN: std::ops::Range<f32> = 0.6..1.7;

/// The damage numbers that are showing.
#[derive(Resource, Default)]
pub struct Numbers(Vec<Number>);

struct Number {
    at: Vec2,
    damage: f32,
    /// The mean speed multiplier of the number's hits, weighted by damage.
    multiplier: f32,
    crit: bool,
    is_great: bool,
    on_player: bool,
    /// The seconds since the number's latest hit.
    age: f32,
}

impl Number {
    /// Gives the place at which the number is painted, which rises with its age.
    fn place(&self) -> Vec2 {
        self.at + Vec2::Y * 0.7 * ease_out(self.age / LIFE)
    }

    /// Gives the number's priority. The lowest is replaced when the pool is full.
    fn importance(&self) -> f32 {
        if self.on_player { f32::MAX } else { self.damage * (LIFE - self.age) }
    }
}

impl Numbers {
    /// Adds the hit to a young number nearby, or else starts a number if there is room or a less important one.
    fn add(&mut self, hit: &Hit) {
        let damage = hit.steps.damage;
        let multiplier = hit.steps.speed.multiplier;
        let on_player = hit.target.is_player();
        // An enemy's number goes beyond the enemy, which keeps it off the player who struck.
        let at = hit.at + if on_player { Vec2::Y * 1.3 } else { hit.direction * 0.9 + Vec2::Y * 0.5 };
        let new =
            Number { at, damage, multiplier, crit: hit.steps.crit, is_great: is_great_blow(hit), on_player, age: 0.0 };
        let joins = |old: &&mut Number| {
            old.on_player == on_player && old.age < MERGE_AGE && old.place().distance(at) < MERGE_DISTANCE
        };
        if let Some(old) = self.0.iter_mut().find(joins) {
            let sum = old.damage + damage;
            *old = Number {
                at: old.at,
                damage: sum,
                multiplier: old.multiplier.lerp(multiplier, damage / sum),
                crit: old.crit || new.crit,
                is_great: old.is_great || new.is_great,
                ..new
            };
        } else if self.0.len() < POOL {
            self.0.push(new);
        } else if let Some(least) = self.0.iter_mut().min_by(|a, b| a.importance().total_cmp(&b.importance()))
            && least.importance() < new.importance()
        {
            *least = new;
        }
    }
}

/// Ages the numbers, and adds the frame's hits that are in view.
pub fn react(
    playback: Playback,
    canvas: Res<Canvas>,
    mut play_events: MessageReader<PlayEvent>,
    mut numbers: ResMut<Numbers>,
) {
    for number in &mut numbers.0 {
        number.age += playback.pacing.delta;
    }
    numbers.0.retain(|number| number.age < LIFE);
    for played in play_events.read() {
        match played {
            PlayEvent::WaveStarted | PlayEvent::Jumped => numbers.0.clear(),
            PlayEvent::Arena(ArenaEvent::Hit(hit)) if hit.steps.damage > 0.0 && canvas.sees(hit.at, 1.0) => {
                numbers.add(hit)
            }
            _ => {}
        }
    }
}

/// Formats an amount in a few characters, such as `0.5`, `120`, `35k` or `12M`.
pub fn short(damage: f32) -> String {
    match damage {
        ..0.95 => format!("{damage:.1}"),
        ..1e4 => format!("{damage:.0}"),
        ..1e7 => format!("{:.0}k", damage / 1e3),
        _ => format!("{:.0}M", (damage / 1e6).min(99_999.0)),
    }
}

/// Paints the numbers, larger and hotter the higher their multiplier. A star marks a critical hit.
pub fn paint(numbers: Res<Numbers>, comfort: Comfort, mut canvas: ResMut<Canvas>) {
    for number in numbers.0.iter().filter(|_| comfort.shows_numbers()) {
        let (color, height) = if number.on_player {
            (DANGER, 0.55)
        } else {
            let extra = if number.is_great { 0.5 } else { 0.0 };
            (heat::color(number.multiplier), 0.26 + 0.42 * heat::force(number.multiplier) + extra)
        };
        let height = height * (1.35 - 0.35 * ease_out(number.age / 0.15));
        let ink = Ink::new(color).faded(((LIFE - number.age) / 0.25).min(1.0));
        let mut write = |text: &str, at: Vec2, height: f32| canvas.label(text, at, height, ink);
        let text = format!("{}{}", if number.on_player { "-" } else { "" }, short(number.damage));
        write(&text, number.place(), height);
        if !number.on_player && !PLAIN.contains(&number.multiplier) {
            write(&format!("×{:.1}", number.multiplier), number.place() - Vec2::Y * (height * 0.5 + 0.28), 0.26);
        }
        if number.crit {
            let at = number.place() + Vec2::new(0.37 * text.len() as f32 + 0.35, 0.35) * height;
            canvas.glyph(Shape::Star, at, Vec2::Y, Vec2::splat(0.18), ink.weight(0.015).filled(1.0, ink.cover));
        }
    }
}
