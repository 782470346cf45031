//! Hashes the state of a wave into one number, by which two playthroughs can be compared.

use bevy::prelude::*;

use super::{counters::WaveCounters, reflection::for_each};
use crate::{
    arena::{
        body::{
            action_slots::Actions,
            ally::Ally,
            derived_stats::Gains,
            motion::{Forced, Motion, Position, Velocity},
            statuses::Statuses,
            vitals::{Aura, Health, Purse},
        },
        clock::WaveClock,
        combat::{melee::Blade, rolls::CombatRng, shots::Shot, traps::Trap, triggers::Procs, zones::ActiveZone},
        identity::Serial,
        wave::{drops::Drops, lottery::Lottery, marks::Mark},
    },
    run::mix,
};

/// Hashes `seed` and then the bits of `values`, in order.
fn fold(seed: u64, values: impl IntoIterator<Item = f32>) -> u64 {
    values.into_iter().fold(mix(0, seed), |hash, value| mix(hash, value.to_bits().into()))
}

/// Gives the checksum of the wave. The entities' hashes are summed, so their order in the world does not count.
pub fn of(world: &World) -> u64 {
    let mut sum: u64 = 0;
    let mut add =
        |serial: &Serial, values: &mut dyn Iterator<Item = f32>| sum = sum.wrapping_add(fold(serial.0.into(), values));
    for_each::<(&Serial, &Position, &Velocity, &Motion, &Health, &Aura, &Purse, &Actions, &Statuses)>(
        world,
        |(serial, position, velocity, motion, health, aura, purse, actions, statuses)| {
            let forced = motion.forced.unwrap_or(Forced { velocity: Vec2::ZERO, ticks: 0 });
            let vectors = [position.now, velocity.0, motion.walk, motion.knockback, motion.heading, motion.blink];
            let movement = [forced.velocity.x, forced.velocity.y, motion.drive, motion.surge, forced.ticks as f32];
            let vitals = [health.current, health.safe_ticks as f32, aura.0, purse.0];
            let slots = actions
                .iter()
                .flat_map(|slot| [slot.cooldown.0 as f32, slot.windup.map_or(0, |windup| windup.ticks_left) as f32]);
            // A single stack and a count of 0 add nothing, so a balance that has neither keeps its checksums.
            let stacks = statuses
                .iter()
                .map(|active| active.stacks.saturating_sub(1))
                .chain(actions.iter().map(|slot| slot.count));
            let counts = stacks.filter(|&count| count > 0).map(|count| count as f32);
            let statuses = statuses.iter().map(|active| active.ticks as f32).chain(counts);
            let vectors = vectors.into_iter().flat_map(<[f32; 2]>::from);
            add(serial, &mut vectors.chain(movement).chain(vitals).chain(slots).chain(statuses));
        },
    );
    for_each::<(&Serial, &Gains)>(world, |(serial, gains)| add(serial, &mut gains.0.iter().map(|gain| gain.amount)));
    for_each::<(&Serial, &Position, &Shot)>(world, |(serial, position, shot)| {
        let turns = (shot.flight.pierce + shot.flight.bounce) as f32;
        let at = position.now;
        let way = shot.direction;
        add(serial, &mut [at.x, at.y, way.x, way.y, shot.speed, shot.range_left, turns].into_iter());
    });
    for_each::<(&Serial, &Position, &Trap)>(world, |(serial, position, trap)| {
        add(serial, &mut [position.now.x, position.now.y, trap.age as f32, trap.is_set_off.into()].into_iter());
    });
    for_each::<(&Serial, &Ally)>(world, |(serial, ally)| add(serial, &mut [ally.ticks_left as f32].into_iter()));
    for_each::<(&Serial, &Position, &ActiveZone)>(world, |(serial, position, zone)| {
        add(serial, &mut [position.now.x, position.now.y, zone.age as f32, zone.waiting.len() as f32].into_iter());
    });
    for_each::<(&Serial, &Blade)>(world, |(serial, blade)| {
        add(serial, &mut [blade.aim.x, blade.aim.y, blade.age as f32, blade.struck.len() as f32].into_iter());
    });
    for_each::<(&Serial, &Mark)>(world, |(serial, mark)| {
        add(serial, &mut [mark.at.x, mark.at.y, mark.ticks_left as f32].into_iter());
    });
    let drops = world.resource::<Drops>();
    let wave = [
        world.resource::<WaveClock>().tick.into(),
        world.resource::<CombatRng>().peek(),
        world.resource::<Lottery>().fingerprint(),
        world.resource::<WaveCounters>().damage_dealt.to_bits(),
        world.resource::<Procs>().len() as u64,
        fold(drops.points().to_bits().into(), drops.lying.iter().flat_map(|drop| drop.position.now.to_array())),
    ];
    wave.into_iter().fold(sum, mix)
}
