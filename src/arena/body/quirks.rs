//! The quirks that a body has, and what they do to what it sees.

use bevy::prelude::*;

use crate::{balance::Quirk, rules::QuirkRules};

/// The set of [`Quirk`]s that a body has, with one bit for each.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quirks(u32);

impl Quirks {
    /// Whether the set holds this quirk.
    pub fn has(self, quirk: Quirk) -> bool {
        self.0 & (1 << quirk as u32) != 0
    }

    /// Whether the set holds no quirk.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Gives where an enemy at `from` takes something at `target` to be, or `None` if it cannot see that far.
    #[inline]
    pub fn perceive(self, from: Vec2, target: Vec2, rules: &QuirkRules) -> Option<Vec2> {
        let is_lost = self.has(Quirk::ShortSighted) && from.distance(target) > rules.short_sight;
        (!is_lost).then(|| {
            if self.has(Quirk::Coarse) { (target / rules.coarse_grid).round() * rules.coarse_grid } else { target }
        })
    }
}

impl Extend<Quirk> for Quirks {
    fn extend<I: IntoIterator<Item = Quirk>>(&mut self, quirks: I) {
        self.0 = quirks.into_iter().fold(self.0, |bits, quirk| bits | 1 << quirk as u32);
    }
}
