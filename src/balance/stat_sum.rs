//! Adds up a body's stats from its sources: first the plain amounts, then those for one tag, and then the links.

use std::collections::BTreeSet;

use bevy::reflect::Reflect;

use super::{
    Balance,
    content::{
        amount::Quantity,
        body::Traits,
        ids::{EntryId, Source, StatusId},
    },
};
use crate::{
    rules::{Stat, Stats},
    schema::{Brackets, Row, Value},
};

/// Gives the value of a quantity for one body. It is not asked for a `Quantity::Stat`.
pub type Reading<'a> = &'a dyn Fn(&Quantity) -> f32;

/// A body's stats, with the parts that depend on the attack or the moment still to be added.
#[derive(Reflect, Clone, Debug, Default)]
pub struct StatSum {
    /// The sum of the plain amounts.
    pub plain: Stats,
    /// Each source that has links or is only for one tag, with its number of stacks.
    terms: Vec<(Source, u32)>,
}

impl StatSum {
    /// Adds `stacks` copies of what `source` gives.
    pub fn add(&mut self, balance: &Balance, source: Source, stacks: u32) {
        let Some(traits) = balance.traits(source) else { return };
        if traits.only_for.is_none() {
            traits.add_to(&mut self.plain, stacks);
        }
        if traits.only_for.is_some() || !traits.links.is_empty() {
            self.terms.push((source, stacks));
        }
    }

    fn terms<'a>(&'a self, balance: &'a Balance) -> impl Iterator<Item = (Source, &'a Traits, u32)> {
        self.terms.iter().filter_map(|&(source, stacks)| Some((source, balance.traits(source)?, stacks)))
    }

    /// Whether a link follows something that can change in any tick.
    pub fn is_live(&self, balance: &Balance) -> bool {
        self.terms(balance).flat_map(|(_, traits, _)| &traits.links).any(|link| link.amount.of.is_live())
    }

    /// Gives the body's own stats.
    pub fn total(&self, balance: &Balance, read: Reading) -> Stats {
        self.total_with(balance, &[], read, |_, _, _| {})
    }

    /// Gives the stats by which the actions of `source` go, if they differ from the body's own.
    pub fn total_for(&self, balance: &Balance, source: Source, read: Reading) -> Option<Stats> {
        let mut scopes = self.terms(balance).filter_map(|(_, traits, _)| traits.only_for.as_ref());
        let is_in_scope = scopes.any(|tag| balance.tags(source).contains(tag));
        is_in_scope.then(|| self.total_with(balance, balance.tags(source), read, |_, _, _| {}))
    }

    /// Gives the stats for an action whose entry has `tags`, and tells `linked` what each link has added.
    pub fn total_with(
        &self,
        balance: &Balance,
        tags: &[String],
        read: Reading,
        mut linked: impl FnMut(Source, Stat, f32),
    ) -> Stats {
        let counted = || {
            self.terms(balance).filter(|(_, traits, _)| traits.only_for.as_ref().is_none_or(|tag| tags.contains(tag)))
        };
        let mut stats = self.plain;
        for (_, traits, stacks) in counted().filter(|(_, traits, _)| traits.only_for.is_some()) {
            traits.add_to(&mut stats, stacks);
        }
        let before_links = stats;
        for (source, traits, stacks) in counted() {
            for link in &traits.links {
                let of = &link.amount.of;
                let value = if let Quantity::Stat(stat) = *of { before_links[stat] } else { read(of) };
                let amount = link.amount.at(value) * stacks as f32;
                stats.add_one(link.stat, amount);
                linked(source, link.stat, amount);
            }
        }
        stats
    }
}

impl Balance {
    /// Gives the stats that any entry or level-up gives or reads.
    pub fn stats_in_use(&self) -> BTreeSet<Stat> {
        let is_a_map =
            |path: &str| self.sheet.get(path).is_some_and(|row| matches!(row.value, Value::Group(Brackets::Curly)));
        let names = self.sheet.rows().iter().filter_map(|row| match &row.value {
            Value::Choice { chosen, .. } => Some(chosen.as_str()),
            _ => row.path.rsplit_once('.').filter(|(parent, _)| is_a_map(parent)).map(|(_, key)| key),
        });
        names.filter_map(|name| Stat::ALL.iter().find(|stat| stat.key() == name)).copied().collect()
    }

    /// Whether one of `sources`, or any status, has a link, an amount or a condition that reads points.
    pub fn reads_points(&self, sources: &[Source]) -> bool {
        let reads = |row: &&Row| matches!(&row.value, Value::Choice { chosen, .. } if chosen.starts_with("Points"));
        let is_held = |path: &str| sources.iter().any(|source| path.starts_with(&(source.path() + ".")));
        self.sheet.rows().iter().filter(reads).any(|row| row.path.starts_with(StatusId::ROOT) || is_held(&row.path))
    }

    /// Gives an entry's tags.
    pub fn tags(&self, source: Source) -> &[String] {
        match source {
            Source::Power(id) => self.powers.get(id).map_or(&[], |power| &power.tags),
            _ => self.traits(source).map_or(&[], |traits| &traits.tags),
        }
    }

    /// Whether an action of an entry with `tag` scales with `stat`.
    pub fn scales_with(&self, tag: &String, stat: Stat) -> bool {
        let tagged = self.actions.iter().filter(|(source, _)| self.tags(**source).contains(tag));
        tagged.flat_map(|(_, actions)| actions).any(|action| action.base_numbers.scaling.contains_key(&stat))
    }

    /// Counts the sources that have `tag`. Statuses are left out, so that one set cannot complete another.
    pub fn count_tagged(&self, sources: &[Source], tag: &str) -> u32 {
        let held = sources.iter().filter(|source| !matches!(source, Source::Status(_)));
        held.filter(|&&source| self.tags(source).iter().any(|own| own == tag)).count() as u32
    }

    /// Whether a set gives this status.
    pub fn is_a_sets_bonus(&self, status: StatusId) -> bool {
        self.sets.iter().any(|(id, _)| *id == status)
    }

    /// Adds the status of each set that `sources` complete.
    pub fn complete_sets(&self, sources: &mut Vec<Source>) {
        for (id, set) in &self.sets {
            if self.count_tagged(sources, &set.tag) >= set.pieces {
                sources.push(Source::Status(*id));
            }
        }
    }
}
