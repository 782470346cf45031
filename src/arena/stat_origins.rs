//! Where a body's stats come from, so that a hit can be explained long after its attacker is gone.

use std::{fmt, sync::Arc};

use bevy::prelude::*;

use crate::{
    balance::{Balance, ScaledStats, Source},
    rules::{Stat, StatMap},
    run::Gain,
};

/// The parts of each stat. All bodies of one kind share one list, and so do their attacks.
#[derive(Component, Reflect, Clone, Default, PartialEq)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub struct StatOrigins(Arc<[Contribution]>);

/// What one contributor adds to a stat, or multiplies it by.
#[derive(Clone, Copy, PartialEq)]
struct Contribution {
    /// The stat, or `None` for the perk multiplier.
    to: Option<Stat>,
    from: Contributor,
    amount: f32,
    /// Whether a hit by or on the body reads the stat.
    enters_hits: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Contributor {
    Entry(Source),
    /// An entry whose stats count only for the actions of one tag.
    Scoped(Source),
    /// An entry's link, with its position among all the body's links.
    Link(Source, u32),
    Bonus,
    Levels,
    Growth,
    Difficulty,
}

impl Contribution {
    /// Describes the part, such as "+5 Plating". `name` gives the words for an entry.
    fn describe(&self, name: &dyn Fn(Source) -> String) -> String {
        let amount = self.amount;
        let sum = if self.to.is_some() { format!("{amount:+}") } else { format!("× {amount}") };
        match self.from {
            Contributor::Entry(source) => format!("{sum} {}", name(source)),
            Contributor::Scoped(source) => format!("{sum} {} for its tag", name(source)),
            Contributor::Link(source, _) => format!("{:+} {}", (amount * 100.0).round() / 100.0, name(source)),
            Contributor::Bonus => format!("{sum} bonus"),
            Contributor::Levels => format!("{sum} levels"),
            Contributor::Growth => format!("{sum} growth"),
            Contributor::Difficulty => format!("× {amount:.3} difficulty"),
        }
    }
}

/// Writes a line for each stat, which the debugger shows as a field.
impl fmt::Debug for StatOrigins {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.by_stat(&|source| source.id().to_string())
            .try_for_each(|(first, parts)| writeln!(f, "{}: {parts}", first.to.map_or("perk_multiplier", Stat::key)))
    }
}

impl StatOrigins {
    /// Splits `scaled` among the sources, each with its copies, and their `gains` and `links`.
    ///
    /// What those and the bonus leave is an enemy's growth or a character's levels.
    pub(crate) fn new<'a>(
        balance: &Balance,
        sources: &[(Source, u32)],
        gains: impl Iterator<Item = &'a Gain>,
        links: &[Gain],
        bonus: Option<&StatMap>,
        scaled: &ScaledStats,
    ) -> Self {
        let part = |to, from, amount| Contribution { to, from, amount, enters_hits: true };
        let mut all = Vec::new();
        let mut is_scaled_with = [false; Stat::ALL.len()];
        for &(source, copies) in sources {
            for &stat in balance.actions(source).iter().flat_map(|action| action.base_numbers.scaling.keys()) {
                is_scaled_with[stat as usize] = true;
            }
            let Some(traits) = balance.traits(source) else { continue };
            let from = if traits.only_for.is_some() { Contributor::Scoped(source) } else { Contributor::Entry(source) };
            all.extend(traits.stats.iter().map(|(&stat, amount)| part(Some(stat), from, amount * copies as f32)));
            all.extend((traits.damage_multiplier != 1.0).then(|| part(None, from, traits.multiplier_of(copies))));
        }
        all.extend(bonus.into_iter().flatten().map(|(&stat, &amount)| part(Some(stat), Contributor::Bonus, amount)));
        let gains = gains.filter(|gain| balance.has(gain.source));
        all.extend(gains.map(|gain| part(Some(gain.stat), Contributor::Entry(gain.source), gain.amount)));
        all.extend(
            (0..)
                .zip(links)
                .map(|(index, link)| part(Some(link.stat), Contributor::Link(link.source, index), link.amount)),
        );

        let mut rest = scaled.stats;
        for part in all.iter().filter(|part| !matches!(part.from, Contributor::Scoped(_))) {
            if let Some(stat) = part.to {
                rest[stat] -= part.amount;
            }
        }
        let is_a_character = sources.iter().any(|(source, _)| matches!(source, Source::Character(_)));
        let rest_from = if is_a_character { Contributor::Levels } else { Contributor::Growth };
        let with_a_rest = Stat::ALL.iter().filter(|&&stat| rest[stat].abs() > 1e-3);
        all.extend(with_a_rest.map(|&stat| part(Some(stat), rest_from, (rest[stat] * 1e3).round() / 1e3)));
        let scales = [(Stat::Damage, scaled.damage_scale), (Stat::MaxHp, scaled.hp_scale)];
        let scales =
            scales.into_iter().filter(|&(stat, _)| scaled.stats[stat] != 0.0).map(|(stat, scale)| (Some(stat), scale));
        let scales = scales.chain([(None, scaled.damage_scale)]).filter(|&(_, scale)| scale != 1.0);
        all.extend(scales.map(|(to, scale)| part(to, Contributor::Difficulty, scale)));

        all.sort_by_key(|part| part.to.map_or(usize::MAX, |stat| stat as usize));
        for part in &mut all {
            part.enters_hits = part.to.is_none_or(|stat| stat.enters_hits() || is_scaled_with[stat as usize]);
        }
        Self(all.into())
    }

    /// Takes on what each of the body's links adds now. Attacks that were made earlier keep their own list.
    pub(crate) fn follow_links(&mut self, amounts: &[f32]) {
        let now = |part: &Contribution| match part.from {
            Contributor::Link(_, index) => {
                Contribution { amount: amounts.get(index as usize).copied().unwrap_or(0.0), ..*part }
            }
            _ => *part,
        };
        if self.0.iter().any(|part| now(part) != *part) {
            self.0 = self.0.iter().map(now).collect();
        }
    }

    /// Gives each stat's first part, with all its parts in words.
    fn by_stat(&self, name: &dyn Fn(Source) -> String) -> impl Iterator<Item = (&Contribution, String)> {
        let words =
            |parts: &[Contribution]| parts.iter().map(|part| part.describe(name)).collect::<Vec<_>>().join(", ");
        self.0.chunk_by(|a, b| a.to == b.to).map(move |parts| (&parts[0], words(parts)))
    }

    /// Gives a line for each defending stat, or else for each attacking one: "Armor: +5 Plating, -3 Glass Edge".
    pub fn describe(&self, balance: &Balance, defends: bool) -> String {
        self.by_stat(&|source| balance.name_of(source).into())
            .filter(|(first, _)| first.enters_hits && first.to.is_some_and(Stat::defends) == defends)
            .map(|(first, parts)| format!("{}: {parts}\n", first.to.map_or("Perk multiplier", Stat::label)))
            .collect()
    }

    /// Names `stat`, with its origin if it has only one, such as "Damage Taken (+40 Plague)".
    pub fn label(&self, balance: &Balance, stat: Stat) -> String {
        match self.0.iter().filter(|part| part.to == Some(stat)).collect::<Vec<_>>()[..] {
            [only] => format!("{} ({})", stat.label(), only.describe(&|source| balance.name_of(source).into())),
            _ => stat.label().into(),
        }
    }
}
