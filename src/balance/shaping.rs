//! Applies the stats that shape attacks, such as Pierce and Area, to an action.
//!
//! A body's slot holds the shaped action, so its shots, its telegraphs and the bots all see the same one.

use super::content::{
    action::{Action, Effect},
    emission::{Emission, Form},
};
use crate::rules::{Stats, factor};

/// The least degrees between two pellets, where the Pellets stat has added some.
const PELLET_GAP: f32 = 6.0;

/// Adds the whole part of `stat` to a count, within what a file may have.
fn add_whole(count: &mut u32, stat: f32, least: u32) {
    *count = count.saturating_add_signed(stat as i32).clamp(least, 1000);
}

/// Scales a value by `percent` more, up to `most`, which is what a file may have.
fn scale(value: &mut f32, percent: f32, most: f32) {
    *value = (*value * factor(percent)).min(most);
}

impl Action {
    /// Gives the action as `stats` shape it, or `None` if they leave every action as it is.
    pub fn shaped(&self, stats: &Stats) -> Option<Self> {
        let shaping = [stats.pierce, stats.bounce, stats.pellets, stats.area, stats.shot_speed, stats.duration];
        (shaping != [0.0; 6]).then(|| {
            let mut shaped = self.clone();
            shape(&mut shaped.effects, stats);
            shaped
        })
    }
}

fn shape(effects: &mut [Effect], stats: &Stats) {
    for effect in effects {
        match effect {
            Effect::Emit { emission } => shape_emission(emission, stats),
            Effect::Apply { seconds, .. } => scale(seconds, stats.duration, 3600.0),
            Effect::Rally { radius, seconds, .. } => {
                scale(radius, stats.area, 200.0);
                scale(seconds, stats.duration, 3600.0);
            }
            Effect::Brake { radius, .. } => scale(radius, stats.area, 200.0),
            Effect::Deploy { seconds, lure, .. } => {
                scale(seconds, stats.duration, 3600.0);
                scale(lure, stats.area, 200.0);
            }
            Effect::Damage(_) | Effect::Heal(_) | Effect::Refill(_) | Effect::Mint(_) | Effect::Die => {}
            Effect::Dash { .. } | Effect::Blink(_) | Effect::Push(_) | Effect::Spawn { .. } => {}
            Effect::Remove { .. } | Effect::Gain(_) | Effect::Plus { .. } => {}
        }
    }
}

fn shape_emission(emission: &mut Emission, stats: &Stats) {
    match &mut emission.form {
        Form::Shot { flight } => {
            add_whole(&mut flight.pierce, stats.pierce, 0);
            add_whole(&mut flight.bounce, stats.bounce, 0);
            scale(&mut flight.speed, stats.shot_speed, 4000.0);
            add_whole(&mut emission.pellets, stats.pellets, 1);
            if stats.pellets >= 1.0 {
                emission.spread = emission.spread.max(PELLET_GAP * emission.pellets as f32).min(360.0);
            }
        }
        Form::Trap { snare } => {
            scale(&mut snare.blast, stats.area, 200.0);
            scale(&mut snare.lasts, stats.duration, 3600.0);
        }
        Form::Zone { zone, lasts, .. } => {
            scale(&mut zone.radius, stats.area, 200.0);
            scale(lasts, stats.duration, 3600.0);
        }
        Form::Area { radius } => scale(radius, stats.area, 200.0),
        Form::Thrust { width, .. } | Form::Beam { width } => scale(width, stats.area, 100.0),
        Form::Sweep { arc, .. } => {
            scale(arc, stats.area, 360.0);
            *arc = arc.max(1.0);
        }
        Form::Touch { .. } | Form::Ram { .. } => {}
    }
    shape(&mut emission.on_hit, stats);
    shape(&mut emission.on_end, stats);
}
