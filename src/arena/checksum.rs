//! One number for the state of a wave.

use super::{combat::CombatDice, *};
use crate::run::mix;

fn hash(serial: Serial, values: impl IntoIterator<Item = f32>) -> u64 {
    values.into_iter().fold(mix(0, serial.0.into()), |hash, value| mix(hash, value.to_bits().into()))
}

/// Entities are summed, so their order in the world does not count.
pub fn of(arena: &Arena) -> u64 {
    let mut sum: u64 = 0;
    arena.each::<(&Serial, &Position, &Velocity, &Health, &Aura, &Actions, &Statuses)>(
        |(&serial, position, velocity, health, aura, actions, statuses)| {
            let own = [position.now.x, position.now.y, velocity.x, velocity.y, health.current, aura.0];
            let clocks =
                actions.iter().map(|slot| slot.cooldown.0 as f32).chain(statuses.iter().map(|dose| dose.ticks as f32));
            sum = sum.wrapping_add(hash(serial, own.into_iter().chain(clocks)));
        },
    );
    arena.each::<(&Serial, &Position, &Shot)>(|(&serial, position, shot)| {
        sum = sum.wrapping_add(hash(serial, [position.now.x, position.now.y, shot.speed]));
    });
    arena.each::<(&Serial, &Mark)>(|(&serial, mark)| sum = sum.wrapping_add(hash(serial, mark.at.to_array())));
    let tally = arena.resource::<Tally>();
    let wave = [
        arena.resource::<WaveClock>().tick.into(),
        arena.resource::<CombatDice>().peek(),
        arena.resource::<Lottery>().fingerprint(),
        tally.damage_dealt.to_bits(),
        arena.player::<Purse>().0.to_bits().into(),
        arena.resource::<Drops>().points().to_bits().into(),
    ];
    wave.into_iter().fold(sum, mix)
}
