//! A number on a card that has to be measured.

use std::sync::Arc;

use bevy::platform::time::Instant;

use super::cache::{Build, Measurements};
use crate::{
    arena::Trial,
    balance::{Balance, TextLine, Tone, brief},
    run::Pace,
};

/// A number that follows from the trials of two builds: one before a change, and one after.
#[derive(Clone, Debug)]
pub enum Figure {
    /// The damage a second of each.
    Damage([Build; 2], Trial),
    /// The damage a second that the second has more.
    Added([Build; 2], Trial),
    /// The health that each regains in a second as it charges one foe, with HP Regen.
    Healing([Build; 2]),
}

impl Figure {
    /// Gives the number before and after, or `None` if the `deadline` comes first.
    pub fn values(
        &self,
        balance: &Arc<Balance>,
        kept: &mut Measurements,
        deadline: Option<Instant>,
    ) -> Option<[f32; 2]> {
        let (builds, trial) = match self {
            Self::Damage(builds, trial) | Self::Added(builds, trial) => (builds, *trial),
            Self::Healing(builds) => (builds, Trial::Charging),
        };
        let before = kept.get(balance, &builds[0], trial, deadline)?;
        let after = kept.get(balance, &builds[1], trial, deadline)?.beside(before);
        let regen = |build: &Build| build.stats_at(balance, Pace::Charging).stats.hp_regen.max(0.0);
        Some(match self {
            Self::Damage(..) => [before.damage, after.damage],
            Self::Added(..) => [after.damage - before.damage; 2],
            Self::Healing(_) => [before.healing + regen(&builds[0]), after.healing + regen(&builds[1])],
        })
    }

    /// Gives the text of the number, or `None` if the `deadline` comes first.
    pub fn text(&self, balance: &Arc<Balance>, kept: &mut Measurements, deadline: Option<Instant>) -> Option<TextLine> {
        self.values(balance, kept, deadline).map(|values| change(values, brief, true))
    }
}

/// Gives text such as "12 › 15", or the one value if both read the same.
pub fn change([before, after]: [f32; 2], format: impl Fn(f32) -> String, more_is_better: bool) -> TextLine {
    match (format(before), format(after)) {
        (from, to) if from == to => TextLine(from, Tone::Plain),
        (from, to) => TextLine(format!("{from} › {to}"), Tone::of((after > before) == more_is_better)),
    }
}
