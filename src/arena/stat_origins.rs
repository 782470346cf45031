//! Where a body's stats come from, so that a hit can be explained long after its attacker is gone.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    balance::{Balance, ScaledStats, Source},
    rules::{Stat, StatMap},
    run::Gain,
};

/// The parts of each stat that enters a hit. All bodies of one kind share one list, and so do their attacks.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub struct StatOrigins(Arc<[Contribution]>);

/// What one contributor adds to a stat, or multiplies it by.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Contribution {
    /// The stat, or `None` for the perk multiplier.
    to: Option<Stat>,
    from: Contributor,
    amount: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Contributor {
    Entry(Source),
    Bonus,
    Levels,
    Growth,
    Difficulty,
}

impl Contribution {
    fn describe(&self, balance: &Balance) -> String {
        let amount = self.amount;
        match self.from {
            Contributor::Entry(source) if self.to.is_none() => format!("× {amount} {}", balance.name_of(source)),
            Contributor::Entry(source) => format!("{amount:+} {}", balance.name_of(source)),
            Contributor::Bonus => format!("{amount:+} bonus"),
            Contributor::Levels => format!("{amount:+} levels"),
            Contributor::Growth => format!("{amount:+} growth"),
            Contributor::Difficulty => format!("× {amount:.3} difficulty"),
        }
    }
}

impl StatOrigins {
    /// Splits `scaled` among the sources, each with its copies, and their gains and links in `linked`.
    ///
    /// What those and the bonus leave is an enemy's growth or a character's levels.
    pub(crate) fn new(
        balance: &Balance,
        sources: &[(Source, u32)],
        linked: &[Gain],
        bonus: Option<&StatMap>,
        scaled: &ScaledStats,
    ) -> Self {
        let unscoped = |&(source, copies)| {
            Some((
                Contributor::Entry(source),
                balance.traits(source).filter(|traits| traits.only_for.is_none())?,
                copies,
            ))
        };
        let traits: Vec<_> = sources.iter().filter_map(unscoped).collect();
        let is_a_character = sources.iter().any(|(source, _)| matches!(source, Source::Character(_)));
        let rest_from = if is_a_character { Contributor::Levels } else { Contributor::Growth };
        let difficulty = |to| Contribution { to, from: Contributor::Difficulty, amount: scaled.damage_scale };
        let actions = || sources.iter().flat_map(|&(source, _)| balance.actions(source));
        let matters =
            |stat: &&Stat| stat.enters_hits() || actions().any(|action| action.base_numbers.scaling.contains_key(stat));

        let mut all = Vec::new();
        for &stat in Stat::ALL.iter().filter(matters) {
            let to = Some(stat);
            let first = all.len();
            let from_entries = traits.iter().map(|&(from, traits, copies)| (from, &traits.stats, copies));
            let given = from_entries.chain(bonus.map(|bonus| (Contributor::Bonus, bonus, 1)));
            let plain = given.filter_map(|(from, stats, copies)| Some((from, stats.get(&stat)? * copies as f32)));
            let gained =
                linked.iter().filter(|gain| gain.stat == stat && gain.amount != 0.0 && balance.has(gain.source));
            let gained = gained.map(|gain| (Contributor::Entry(gain.source), gain.amount));
            all.extend(plain.chain(gained).map(|(from, amount)| Contribution { to, from, amount }));
            let rest = scaled.stats[stat] - all[first..].iter().map(|part| part.amount).sum::<f32>();
            if rest.abs() > 1e-3 {
                all.push(Contribution { to, from: rest_from, amount: (rest * 1e3).round() / 1e3 });
            }
            if stat == Stat::Damage && all.len() > first && scaled.damage_scale != 1.0 {
                all.push(difficulty(to));
            }
        }
        let multipliers = traits.iter().map(|&(from, traits, copies)| Contribution {
            to: None,
            from,
            amount: traits.multiplier_of(copies),
        });
        all.extend(multipliers.chain([difficulty(None)]).filter(|part| part.amount != 1.0));
        Self(all.into())
    }

    /// Gives a line for each defending stat, or else for each attacking one: "Armor: +5 Plating, -3 Glass Edge".
    pub fn describe(&self, balance: &Balance, defends: bool) -> String {
        let line = |parts: &[Contribution]| {
            let words: Vec<String> = parts.iter().map(|part| part.describe(balance)).collect();
            format!("{}: {}\n", parts[0].to.map_or("Perk multiplier", Stat::label), words.join(", "))
        };
        let by_stat = self.0.chunk_by(|a, b| a.to == b.to);
        by_stat.filter(|parts| parts[0].to.is_some_and(Stat::defends) == defends).map(line).collect()
    }

    /// Names `stat`, with its origin if it has only one, such as "Damage Taken (+40 Plague)".
    pub fn label(&self, balance: &Balance, stat: Stat) -> String {
        match self.0.iter().filter(|part| part.to == Some(stat)).collect::<Vec<_>>()[..] {
            [only] => format!("{} ({})", stat.label(), only.describe(balance)),
            _ => stat.label().into(),
        }
    }
}
