//! One number for the state of a wave.

use super::{combat::CombatDice, *};
use crate::run::mix;

fn fold(seed: u64, values: impl IntoIterator<Item = f32>) -> u64 {
    values.into_iter().fold(mix(0, seed), |hash, value| mix(hash, value.to_bits().into()))
}

/// Entities are summed, so their order in the world does not count.
pub fn of(arena: &Arena) -> u64 {
    let mut sum: u64 = 0;
    let mut add =
        |serial: &Serial, values: &mut dyn Iterator<Item = f32>| sum = sum.wrapping_add(fold(serial.0.into(), values));
    arena.each::<(&Serial, &Position, &Velocity, &Motion, &Health, &Aura, &Purse, &Actions, &Statuses)>(
        |(serial, position, velocity, motion, health, aura, purse, actions, statuses)| {
            let forced = motion.forced.unwrap_or(Forced { velocity: Vec2::ZERO, ticks: 0 });
            let vectors = [
                position.now,
                velocity.0,
                motion.walk,
                motion.knockback,
                motion.heading,
                motion.blink,
                forced.velocity,
            ];
            let own = [
                motion.drive,
                motion.surge,
                forced.ticks as f32,
                health.current,
                health.safe_ticks as f32,
                aura.0,
                purse.0,
            ];
            let slots = actions
                .iter()
                .flat_map(|slot| [slot.cooldown.0 as f32, slot.windup.map_or(0, |windup| windup.ticks_left) as f32]);
            let doses = statuses.iter().map(|dose| dose.ticks as f32);
            add(serial, &mut vectors.into_iter().flat_map(<[f32; 2]>::from).chain(own).chain(slots).chain(doses));
        },
    );
    arena.each::<(&Serial, &Position, &Shot)>(|(serial, position, shot)| {
        let turns = (shot.flight.pierce + shot.flight.bounce) as f32;
        let (at, way) = (position.now, shot.direction);
        add(serial, &mut [at.x, at.y, way.x, way.y, shot.speed, shot.range_left, turns].into_iter());
    });
    arena.each::<(&Serial, &Position, &Trap)>(|(serial, position, trap)| {
        add(serial, &mut [position.now.x, position.now.y, trap.age as f32, trap.is_set_off.into()].into_iter());
    });
    arena.each::<(&Serial, &Blade)>(|(serial, blade)| {
        add(serial, &mut [blade.aim.x, blade.aim.y, blade.age as f32, blade.struck.len() as f32].into_iter());
    });
    arena.each::<(&Serial, &Mark)>(|(serial, mark)| {
        add(serial, &mut [mark.at.x, mark.at.y, mark.ticks_left as f32].into_iter());
    });
    let drops = arena.resource::<Drops>();
    let wave = [
        arena.resource::<WaveClock>().tick.into(),
        arena.resource::<CombatDice>().peek(),
        arena.resource::<Lottery>().fingerprint(),
        arena.resource::<Tally>().damage_dealt.to_bits(),
        arena.resource::<Procs>().len() as u64,
        fold(drops.points().to_bits().into(), drops.lying.iter().flat_map(|drop| drop.position.now.to_array())),
    ];
    wave.into_iter().fold(sum, mix)
}
