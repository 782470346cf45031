//! Where a body's stats come from, so that a hit can be explained long after its attacker is gone.

use std::fmt::Write;

use bevy::prelude::*;

use super::*;
use crate::{
    balance::{Breed, Giver},
    rules::{Stat, StatMap},
};

/// A line for each stat that is not 0, such as "Armor: +5 Plating, -3 Glass Edge".
#[derive(Component, Reflect, Clone, Debug)]
pub struct Origins {
    pub attack: Arc<str>,
    pub defense: Arc<str>,
}

impl Origins {
    /// `breed` has every giver's traits and the bonus in it. What is left over is an enemy's growth, or the player's level-ups.
    pub(super) fn new(balance: &Balance, givers: &[Giver], bonus: Option<&StatMap>, breed: &Breed) -> Self {
        let sources: Vec<_> =
            givers.iter().filter_map(|&giver| Some((balance.name_of(giver), balance.traits(giver)?))).collect();
        let is_player = givers.iter().any(|giver| matches!(giver, Giver::Character(_)));
        let (mut attack, mut defense) = (String::new(), String::new());
        let mut line = |defends: bool, label: &str, parts: Vec<String>| {
            if !parts.is_empty() {
                writeln!(if defends { &mut defense } else { &mut attack }, "{label}: {}", parts.join(", ")).ok();
            }
        };
        let scaled = (breed.damage_scale != 1.0).then(|| format!("× {:.3} difficulty", breed.damage_scale));
        let scales = |stat| {
            givers
                .iter()
                .flat_map(|&giver| balance.actions(giver))
                .any(|action| action.strike.scaling.contains_key(stat))
        };
        for &stat in Stat::ALL.iter().filter(|stat| stat.enters_hits() || scales(*stat)) {
            let given =
                sources.iter().map(|(name, traits)| (*name, &traits.stats)).chain(bonus.map(|bonus| ("bonus", bonus)));
            let mut parts: Vec<(&str, f32)> =
                given.filter_map(|(name, stats)| Some((name, *stats.get(&stat)?))).collect();
            let growth = breed.stats[stat] - parts.iter().map(|part| part.1).sum::<f32>();
            parts.extend(
                (growth.abs() > 1e-3)
                    .then_some((if is_player { "levels" } else { "growth" }, (growth * 1e3).round() / 1e3)),
            );
            let scaled = scaled.clone().filter(|_| stat == Stat::Damage && !parts.is_empty());
            line(
                stat.defends(),
                stat.label(),
                parts.iter().map(|(name, amount)| format!("{amount:+} {name}")).chain(scaled).collect(),
            );
        }
        let multipliers = sources.iter().filter(|(_, traits)| traits.damage_multiplier != 1.0);
        line(
            false,
            "Perk multiplier",
            multipliers.map(|(name, traits)| format!("× {} {name}", traits.damage_multiplier)).chain(scaled).collect(),
        );
        Self { attack: attack.into(), defense: defense.into() }
    }
}
