//! The wave's clock, and how it ends.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{events::Events, spawning::Summons, *};
use crate::{
    balance::{Cue, Effect, Trigger},
    rules::{seconds, ticks},
};

/// The most seconds for which a wave goes on after the player's death, so that what the death set off can land.
const LAST_WORD: f32 = 3.0;

#[derive(Resource, Reflect, Clone, Copy, Debug)]
pub struct WaveClock {
    /// The tick that is running, or that ran last. The first is 1.
    pub tick: u32,
    /// Ticks.
    pub length: u32,
    /// The tick on which the player died. From then on the wave cannot be cleared.
    pub died_on: Option<u32>,
    pub outcome: Option<Outcome>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Cleared,
    Died,
}

impl WaveClock {
    pub fn new(duration: f32) -> Self {
        Self { tick: 0, length: ticks(duration).max(1), died_on: None, outcome: None }
    }

    /// Whether the wave's time is up.
    pub fn is_overtime(&self) -> bool {
        self.tick > self.length
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.tick as f32 / self.length as f32).min(1.0)
    }

    pub fn seconds_left(&self) -> f32 {
        seconds(self.length.saturating_sub(self.tick))
    }
}

pub fn advance_clock(mut clock: ResMut<WaveClock>) {
    clock.tick += 1;
}

/// All that has been set going and has not yet taken effect.
#[derive(SystemParam)]
pub struct Pending<'w, 's> {
    book: Res<'w, Book>,
    procs: Res<'w, Procs>,
    summons: Res<'w, Summons>,
    marks: Query<'w, 's, &'static Mark>,
    enemies: Query<'w, 's, &'static Actions, Without<Player>>,
    player: Single<'w, 's, &'static Actions, With<Player>>,
    sent: Query<'w, 's, (&'static Attack, AnyOf<(&'static Shot, &'static Trap)>)>,
}

impl Pending<'_, '_> {
    /// Whether a boss waits for room, or is sure to come out of a proc, a wind-up, a shot, a trap or another enemy.
    fn brings_a_boss(&self) -> bool {
        let timed =
            self.enemies.iter().flat_map(|actions| actions.iter()).filter(|slot| slot.action.is_sure_to_be_used());
        let all = self.enemies.iter().chain([*self.player]).flat_map(|actions| actions.iter());
        let slots = timed.chain(all.filter(|slot| slot.windup.is_some())).map(|slot| &slot.action.effects);
        let procs = self.procs.iter().map(|proc| &proc.action.action.effects);
        let sent = self
            .sent
            .iter()
            .filter_map(|(_, (shot, trap))| shot.map(|shot| &shot.emission).or(trap.map(|trap| &trap.emission)));
        let mut effects = slots.chain(procs).chain(sent.map(|emission| &emission.on_end));
        let is_a_herald = |mark: &Mark| self.book.brings_a_boss(&[Effect::Spawn { enemy: mark.enemy, count: 1 }]);
        !self.summons.is_empty()
            || self.marks.iter().any(is_a_herald)
            || effects.any(|effects| self.book.brings_a_boss(effects))
    }

    /// Whether something that the player's death set off is still on its way.
    fn has_a_last_word(&self) -> bool {
        let last = self.player.iter().filter(|slot| slot.action.when == Trigger::On(Cue::Death));
        let mut attacks =
            self.procs.iter().map(|proc| &proc.action.attack).chain(self.sent.iter().map(|(attack, _)| attack));
        attacks.any(|attack| last.clone().any(|slot| attack.lineage.contains(Serial::PLAYER, slot.key)))
    }
}

/// A player who dies on the tick that clears the wave survives.
pub fn judge_wave(
    mut clock: ResMut<WaveClock>,
    (census, pending): (Res<Census>, Pending),
    mut events: ResMut<Events>,
    mut tally: ResMut<Tally>,
    rivals: Query<&Purse, (With<Powers>, Without<Player>)>,
    player: Single<(&Identity, &Position, &Velocity, &mut Health), With<Player>>,
) {
    let (identity, position, velocity, mut health) = player.into_inner();
    if clock.tick >= clock.length && clock.died_on.is_none() && census.bosses == 0 && !pending.brings_a_boss() {
        clock.outcome = Some(Outcome::Cleared);
        tally.escaped = rivals.iter().fold(0.0, |sum, purse| sum + purse.0);
        if !health.is_alive() {
            (health.fate, health.current) = (Fate::Alive, 1.0);
        }
    } else if !health.is_alive() {
        let tick = clock.tick;
        if clock.died_on.is_none() {
            events.push(ArenaEvent::Died { who: identity.who, at: position.now, velocity: velocity.0, paid: 0.0 });
        }
        if tick >= *clock.died_on.get_or_insert(tick) + ticks(LAST_WORD) || !pending.has_a_last_word() {
            clock.outcome = Some(Outcome::Died);
        }
    }
}
