//! Thrusts, sweeps and rams: they follow their wielder, and hit each foe once as they reach it.

use std::sync::Arc;

use bevy::{math::ops, prelude::*};

use super::effects::EffectRunner;
use crate::{
    arena::{
        attack::Attack,
        crowd::grid::{Grid, GridBody},
        identity::{Serial, Side},
        terrain::cells::around,
    },
    balance::{Emission, Form},
    rules::ticks,
};

/// A melee attack in progress. Its entity also has the `Attack`.
#[derive(Component, Reflect, Clone, Debug)]
pub struct Blade {
    /// The emission that began the swing, with its effects on a hit.
    pub emission: Arc<Emission>,
    /// How the blade moves.
    pub swing: Swing,
    /// The direction of a thrust, or of the middle of a sweep, as a unit vector.
    pub aim: Vec2,
    /// The ticks for which the blade has moved.
    pub age: u32,
    /// The ticks that the whole swing takes, at least 1.
    pub ticks: u32,
    /// The foes that the blade has struck, sorted.
    pub struck: Vec<Serial>,
}

/// How a blade moves.
#[derive(Reflect, Clone, Copy, Debug)]
pub enum Swing {
    /// Extends along the aim, this many metres wide.
    Thrust(f32),
    /// Turns anticlockwise through this many radians.
    Sweep(f32),
    /// Strikes every foe within reach of the wielder as the wielder moves.
    Ram,
}

impl Swing {
    /// Gives the swing of a melee form and its duration in seconds, or `None` for any other form.
    pub fn of(form: Form) -> Option<(Self, f32)> {
        match form {
            Form::Thrust { width, seconds, .. } => Some((Self::Thrust(width), seconds)),
            Form::Sweep { arc, seconds, .. } => Some((Self::Sweep(arc.to_radians()), seconds)),
            Form::Ram { seconds, .. } => Some((Self::Ram, seconds)),
            Form::Touch { .. } | Form::Trap { .. } | Form::Shot { .. } | Form::Beam { .. } | Form::Area { .. } => None,
            Form::Zone { .. } => None,
        }
    }
}

impl Blade {
    /// Starts the swing of a melee emission along `aim`.
    pub fn new(aim: Vec2, emission: Arc<Emission>) -> Option<Self> {
        let (swing, seconds) = Swing::of(emission.form)?;
        Some(Self { emission, swing, aim, age: 0, ticks: ticks(seconds).max(1), struck: Vec::new() })
    }
}

/// Moves each blade by one tick and strikes the foes that it reaches. A blade ends if its wielder dies or is stunned.
pub fn swing_blades(mut blades: Query<(Entity, &Serial, &Attack, &mut Blade)>, mut runner: EffectRunner) {
    let mut blades: Vec<_> = blades.iter_mut().collect();
    blades.sort_unstable_by_key(|(_, serial, attack, _)| (attack.who.side(), **serial));
    for (entity, _, attack, mut blade) in blades {
        blade.age += 1;
        let can_swing = runner.fighters.is_alive(attack.owner) && !runner.fighters.is_stunned(attack.owner);
        let wielder = runner.fighters.bodies.get(attack.owner).ok().filter(|_| can_swing);
        let span = wielder.map(|wielder| (wielder.position.now, wielder.body.radius + attack.reach));
        if span.is_none() || blade.age >= blade.ticks {
            runner.commands.entity(entity).despawn();
        }
        let Some((from, length)) = span.filter(|_| !runner.budget.is_used_up(attack.who.side())) else { continue };
        for foe in reached(&runner.fighters.grid, attack.foes(), &blade, from, length) {
            if let Err(position) = blade.struck.binary_search(&foe.serial)
                && runner.fighters.terrain.in_sight(from, foe.at)
                && !runner.budget.is_used_up(attack.who.side())
            {
                blade.struck.insert(position, foe.serial);
                runner.strike_in_melee(attack, &foe, &blade.emission);
            }
        }
    }
}

/// Gives the foes that the blade passes over in this tick. `length` is in metres from the wielder's centre, `from`.
fn reached(grid: &Grid, foes: Side, blade: &Blade, from: Vec2, length: f32) -> Vec<GridBody> {
    let [before, now] = [blade.age - 1, blade.age].map(|age| age as f32 / blade.ticks as f32);
    match blade.swing {
        Swing::Thrust(width) => grid.along(foes, from, from + blade.aim * length * now, width),
        // On a ram's first tick, the dash that goes with it has not begun.
        Swing::Ram if blade.age == 1 && blade.ticks > 1 => Vec::new(),
        Swing::Ram => grid.touching(foes, from, length),
        Swing::Sweep(arc) => {
            // A foe is reached if the angle that it covers, seen from the wielder, overlaps this tick's part of the
            // arc.
            let middle = Vec2::from_angle(arc * ((before + now) / 2.0 - 0.5)).rotate(blade.aim);
            grid.select(foes, around(from, length), |foe| {
                let offset = foe.at - from;
                let half_width = || ops::asin((foe.radius / offset.length()).min(1.0));
                let off_middle = || ops::atan2(middle.perp_dot(offset), middle.dot(offset)).abs();
                foe.gap(from) <= length && off_middle() <= arc * (now - before) / 2.0 + half_width()
            })
        }
    }
}
