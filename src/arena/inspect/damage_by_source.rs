//! The wave's figures for each weapon, power, perk and enemy.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    arena::{
        events::ArenaEvent,
        hit::Hit,
        identity::{Side, Species, Who},
    },
    balance::Source,
};

/// The damage that the player has dealt and taken in a wave, split by source.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DamageBySource {
    /// The figures for each of the player's weapons, powers and other sources.
    pub dealt: Vec<SourceDamage>,
    /// The figures for each kind of enemy that has attacked the player.
    pub taken: Vec<SourceDamage>,
    /// A histogram of the player's hits that speed scaled, by multiplier. The last step includes all that are higher.
    pub multipliers: [u32; MULTIPLIER_STEPS],
    /// The numbers of the player's power attacks that have struck a foe, sorted, so that each counts once.
    #[serde(skip)]
    landed: Vec<u64>,
}

/// The number of steps in the histogram of speed multipliers.
pub const MULTIPLIER_STEPS: usize = 12;
/// The width of one step in the histogram of speed multipliers.
pub const MULTIPLIER_STEP: f32 = 0.25;

/// The figures of one source.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceDamage {
    /// The weapon, power, perk, enemy or other source that the figures are for.
    #[serde(rename = "giver")]
    pub source: Source,
    /// The damage dealt, without overkill.
    pub damage: f64,
    /// The number of hits on foes.
    pub hits: u64,
    /// The number of foes killed.
    pub kills: u32,
    /// The points stolen.
    pub stolen: f32,
    /// The number of uses. Only the player's powers are counted.
    pub uses: u32,
    /// The number of those uses that struck a foe.
    pub landed: u32,
}

impl SourceDamage {
    /// Gives the entry for `source`, which is added if there is none.
    pub fn of(entries: &mut Vec<Self>, source: Source) -> &mut Self {
        let position = entries.iter().position(|entry| entry.source == source).unwrap_or_else(|| {
            entries.push(Self { source, damage: 0.0, hits: 0, kills: 0, stolen: 0.0, uses: 0, landed: 0 });
            entries.len() - 1
        });
        &mut entries[position]
    }

    /// Sums the entries whose sources `key` maps to the same source, and gives the sums, most damage first.
    pub fn totals<'a>(entries: impl IntoIterator<Item = &'a Self>, key: impl Fn(Source) -> Source) -> Vec<Self> {
        let mut totals = Vec::new();
        for entry in entries {
            let total = Self::of(&mut totals, key(entry.source));
            // The counts saturate, since a damaged save can hold huge ones.
            total.damage += entry.damage;
            total.hits = total.hits.saturating_add(entry.hits);
            total.kills = total.kills.saturating_add(entry.kills);
            total.stolen += entry.stolen;
            total.uses = total.uses.saturating_add(entry.uses);
            total.landed = total.landed.saturating_add(entry.landed);
        }
        totals.sort_by(|a, b| b.damage.total_cmp(&a.damage));
        totals
    }
}

impl DamageBySource {
    /// Gives a copy for the wave's result, without what only a running wave needs.
    pub fn closed(&self) -> Self {
        Self { landed: Vec::new(), ..self.clone() }
    }

    /// Gives the entry that an attack counts toward: its source for the player, and its kind for an enemy.
    fn entry(&mut self, attacker: Who, source: Source) -> &mut SourceDamage {
        match attacker.species {
            Species::Player | Species::Ally(_) => SourceDamage::of(&mut self.dealt, source),
            Species::Dummy | Species::Planet(_) => SourceDamage::of(&mut self.taken, source),
            Species::Enemy(id) => SourceDamage::of(&mut self.taken, Source::Enemy(id)),
        }
    }

    /// Gives the entry that a hit counts toward. One on an ally of the player's or among enemies counts toward none.
    fn entry_of_hit(&mut self, attacker: Who, source: Source, target: Who) -> Option<&mut SourceDamage> {
        match (attacker.side(), target.species) {
            (Side::Player, Species::Player) => Some(SourceDamage::of(&mut self.taken, source)),
            (_, Species::Ally(_)) => None,
            (side, _) => (side != target.side()).then(|| self.entry(attacker, source)),
        }
    }

    /// Adds one event to the figures of its source.
    #[inline]
    pub(crate) fn count(&mut self, event: &ArenaEvent) {
        match *event {
            ArenaEvent::Hit(ref hit) => self.count_hit(hit),
            ArenaEvent::Killed { attacker, source, target } => {
                if let Some(entry) = self.entry_of_hit(attacker, source, target) {
                    entry.kills += 1
                }
            }
            ArenaEvent::Stole { thief, source, amount, .. } => self.entry(thief, source).stolen += amount,
            ArenaEvent::Used { who, source: source @ Source::Power(_), .. } if who.side() == Side::Player => {
                self.entry(who, source).uses += 1
            }
            ArenaEvent::PowerLanded { attacker, source, number } if attacker.is_player() => {
                if let Err(position) = self.landed.binary_search(&number) {
                    self.landed.insert(position, number);
                    self.entry(attacker, source).landed += 1;
                }
            }
            _ => {}
        }
    }

    fn count_hit(&mut self, hit: &Hit) {
        if hit.attacker.side() == Side::Player && hit.steps.speed.baseline.is_some() {
            self.multipliers[((hit.steps.speed.multiplier / MULTIPLIER_STEP) as usize).min(MULTIPLIER_STEPS - 1)] += 1;
        }
        if let Some(entry) = self.entry_of_hit(hit.attacker, hit.source, hit.target) {
            entry.damage += f64::from(hit.steps.dealt);
            entry.hits += 1;
        }
    }
}
