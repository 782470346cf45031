//! Thrusts, sweeps and rams: they follow their wielder, and hit each foe once as they reach it.

use bevy::{math::ops, prelude::*};

use super::{combat::Combat, field::around, *};
use crate::{
    balance::{Emission, Form},
    rules::ticks,
};

#[derive(Component, Reflect, Clone, Debug)]
pub struct Blade {
    pub emission: Arc<Emission>,
    pub swing: Swing,
    pub aim: Vec2,
    /// Ticks that it has moved.
    pub age: u32,
    pub ticks: u32,
    /// Sorted.
    pub struck: Vec<Serial>,
}

#[derive(Reflect, Clone, Copy, Debug)]
pub enum Swing {
    /// Metres across.
    Thrust(f32),
    /// Radians, anticlockwise.
    Sweep(f32),
    Ram,
}

impl Swing {
    /// With its length in seconds.
    pub fn of(form: Form) -> Option<(Self, f32)> {
        match form {
            Form::Thrust { width, seconds, .. } => Some((Self::Thrust(width), seconds)),
            Form::Sweep { arc, seconds, .. } => Some((Self::Sweep(arc.to_radians()), seconds)),
            Form::Ram { seconds, .. } => Some((Self::Ram, seconds)),
            _ => None,
        }
    }
}

impl Combat<'_, '_> {
    pub fn draw_blade(&mut self, attack: &Attack, aim: Vec2, emission: Arc<Emission>) {
        let Some((swing, seconds)) = Swing::of(emission.form) else { return };
        let blade = Blade { emission, swing, aim, age: 0, ticks: ticks(seconds).max(1), struck: Vec::new() };
        self.commands.spawn((self.serials.issue(), attack.clone(), blade));
    }
}

pub fn swing_blades(mut blades: Query<(Entity, &Serial, &Attack, &mut Blade)>, mut combat: Combat) {
    let mut blades: Vec<_> = blades.iter_mut().collect();
    blades.sort_unstable_by_key(|(_, serial, attack, _)| (attack.who.side(), **serial));
    for (entity, _, attack, mut blade) in blades {
        blade.age += 1;
        let can_swing = combat.is_alive(attack.owner) && !combat.is_stunned(attack.owner);
        let wielder = combat.bodies.get(attack.owner).ok().filter(|_| can_swing);
        let stance = wielder.map(|wielder| (wielder.position.now, wielder.body.radius + attack.reach));
        if stance.is_none() || blade.age >= blade.ticks {
            combat.commands.entity(entity).despawn();
        }
        let Some((from, length)) = stance.filter(|_| !combat.is_capped(attack)) else { continue };
        for foe in reached(&combat.grid, attack.foes(), &blade, from, length) {
            if let Err(position) = blade.struck.binary_search(&foe.serial)
                && combat.terrain.in_sight(from, foe.at)
                && !combat.is_capped(attack)
            {
                blade.struck.insert(position, foe.serial);
                combat.strike_in_melee(attack, &foe, &blade.emission);
            }
        }
    }
}

/// The foes that the blade passes over this tick.
fn reached(grid: &Grid, foes: Side, blade: &Blade, from: Vec2, length: f32) -> Vec<Occupant> {
    let [before, now] = [blade.age - 1, blade.age].map(|age| age as f32 / blade.ticks as f32);
    match blade.swing {
        Swing::Thrust(width) => grid.along(foes, from, from + blade.aim * length * now, width),
        // On its first tick the rush that goes with it has not begun.
        Swing::Ram if blade.age == 1 && blade.ticks > 1 => Vec::new(),
        Swing::Ram => grid.touching(foes, from, length),
        Swing::Sweep(arc) => {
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
