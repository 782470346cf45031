//! Decides when a wave is over, and whether it was cleared.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::marks::Mark;
use crate::{
    arena::{
        attack::Attack,
        body::{
            Identity,
            action_slots::{Actions, Powers},
            ally::PlayerSide,
            motion::{Position, Velocity},
            player::Player,
            vitals::{Fate, Health, Purse},
        },
        caps::CapUsage,
        clock::{Outcome, WaveClock},
        combat::{effects::Summons, shots::Shot, traps::Trap, triggers::Procs, zones::ActiveZone},
        events::{ArenaEvent, Events},
        identity::Serial,
        setup::ActiveBalance,
    },
    balance::{Cue, Trigger},
    rules::ticks,
};

/// The most seconds for which a wave goes on after the player's death, so that what the death set off can land.
const LONGEST_WAIT_AFTER_DEATH: f32 = 3.0;

/// The actions, attacks and spawns that have begun and have not yet taken effect.
#[derive(SystemParam)]
pub struct Pending<'w, 's> {
    balance: Res<'w, ActiveBalance>,
    procs: Res<'w, Procs>,
    summons: Res<'w, Summons>,
    marks: Query<'w, 's, &'static Mark>,
    enemies: Query<'w, 's, &'static Actions, Without<PlayerSide>>,
    player: Single<'w, 's, &'static Actions, With<Player>>,
    sent: Query<'w, 's, (&'static Attack, AnyOf<(&'static Shot, &'static Trap, &'static ActiveZone)>)>,
}

impl Pending<'_, '_> {
    /// Whether a boss waits for room, or is sure to come out of a proc, a wind-up, a shot, a trap, a zone or another
    /// enemy.
    fn brings_a_boss(&self) -> bool {
        let enemy_slots = || self.enemies.iter().flat_map(|actions| actions.iter());
        let timed = enemy_slots().filter(|slot| slot.action.is_sure_to_be_used());
        let winding_up = enemy_slots().chain(self.player.iter()).filter(|slot| slot.windup.is_some());
        let slots = timed.chain(winding_up).map(|slot| &slot.action.effects);
        let procs = self.procs.iter().map(|proc| &proc.action.action.effects);
        let sent = self.sent.iter().filter_map(|(_, (shot, trap, zone))| {
            shot.map(|shot| &shot.emission).or(trap.map(|trap| &trap.emission)).or(zone.map(|zone| &zone.emission))
        });
        let mut effects = slots.chain(procs).chain(sent.map(|emission| &emission.on_end));
        !self.summons.is_empty()
            || self.marks.iter().any(|mark| self.balance.is_or_brings_a_boss(mark.enemy))
            || effects.any(|effects| self.balance.brings_a_boss(effects))
    }

    /// Whether something that the player's death set off is still on its way.
    fn has_death_attack(&self) -> bool {
        let on_death = self.player.iter().filter(|slot| slot.action.when == Trigger::On(Cue::Death));
        let mut attacks =
            self.procs.iter().map(|proc| &proc.action.attack).chain(self.sent.iter().map(|(attack, _)| attack));
        attacks.any(|attack| on_death.clone().any(|slot| attack.lineage.contains(Serial::PLAYER, slot.key)))
    }
}

/// Ends the wave: as cleared once the time is up and no boss is left or coming, or as lost once the player is dead.
///
/// A player who dies on the tick that clears the wave survives.
pub fn judge_wave(
    mut clock: ResMut<WaveClock>,
    (usage, pending): (Res<CapUsage>, Pending),
    mut events: ResMut<Events>,
    rivals: Query<&Purse, (With<Powers>, Without<Player>)>,
    player: Single<(&Identity, &Position, &Velocity, &mut Health), With<Player>>,
) {
    let (identity, position, velocity, mut health) = player.into_inner();
    if clock.tick >= clock.length && clock.died_on.is_none() && usage.bosses == 0 && !pending.brings_a_boss() {
        clock.outcome = Some(Outcome::Cleared);
        events.push(ArenaEvent::Escaped { points: rivals.iter().fold(0.0, |sum, purse| sum + purse.0) });
        if !health.is_alive() {
            health.fate = Fate::Alive;
            health.current = 1.0;
        }
    } else if !health.is_alive() {
        let tick = clock.tick;
        if clock.died_on.is_none() {
            events.push(ArenaEvent::Died { who: identity.who, at: position.now, velocity: velocity.0, paid: 0.0 });
        }
        let died_on = *clock.died_on.get_or_insert(tick);
        if tick >= died_on + ticks(LONGEST_WAIT_AFTER_DEATH) || !pending.has_death_attack() {
            clock.outcome = Some(Outcome::Died);
        }
    }
}
