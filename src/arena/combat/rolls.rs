//! The rolls of combat, which are random in a wave and spread evenly in a short trial.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    arena::identity::Serial,
    run::{ActionKey, SeededRng},
};

/// 2³² over the golden ratio. Its multiples fall evenly over all of `u32`, however few are taken.
const GOLDEN_STEP: u32 = 0x9e37_79b9;

/// What an action rolls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Roll {
    /// A critical hit.
    Crit,
    /// The `Chance` at this position among its conditions.
    Condition(usize),
}

/// The wave's rolls for dodges, critical hits and `Chance` conditions.
#[derive(Resource, Reflect, Deref, DerefMut)]
pub struct CombatRng {
    #[deref]
    rng: SeededRng,
    /// The latest roll of each kind by each action, if rolls are spread evenly.
    #[reflect(ignore)]
    even: Option<HashMap<(Serial, ActionKey, Roll), u32>>,
}

impl CombatRng {
    /// Makes rolls that follow from `rng`.
    pub fn new(rng: SeededRng) -> Self {
        Self { rng, even: None }
    }

    /// From now on each action has rolls of its own, which succeed at even intervals. No action then changes another's
    /// luck.
    pub fn spread_evenly(&mut self) {
        self.even = Some(HashMap::new());
    }

    /// Rolls for something that the action `key` of `user` has `percent` times in 100.
    pub fn roll(&mut self, user: Serial, key: ActionKey, roll: Roll, percent: f32) -> bool {
        let Some(even) = &mut self.even else { return self.rng.chance(percent) };
        let latest = even.entry((user, key, roll)).or_default();
        *latest = latest.wrapping_add(GOLDEN_STEP);
        f64::from(*latest) < f64::from(percent) / 100.0 * 2.0_f64.powi(32)
    }
}
