//! The balance: all the rules and content that a designer writes in RON files.
//!
//! `content` has the types behind the files, and `files` reads and checks them into a [`Balance`]. A `Balance` never
//! changes: a reload, or an edit through `editing`, makes a new one. `stat_sum`, `shaping`, `wave` and `estimate` work
//! out figures from a balance, and `text` puts its entries into words.

mod content;
mod editing;
mod estimate;
mod files;
mod shaping;
mod stat_sum;
mod text;
mod wave;

use std::sync::Arc;

use bevy::platform::collections::HashMap;

pub use self::{
    content::{
        action::{Action, Aim, Condition, Cue, Effect, MOST_STACKS, Subject, Trigger},
        amount::Quantity,
        body::{Brain, Character, Enemy, Perk, Physique, Quirk, Stance, Status, Traits},
        catalog::{Catalog, CatalogEntry},
        emission::{Emission, Fires, Flight, Form, Path, Snare},
        ids::{CharacterId, EnemyId, EntryId, PerkId, PlanetId, PowerId, Source, StatusId, WeaponId},
        look::{Look, Outline, Shape},
        pair::{Hand, Pair},
        planet::{Ground, Pattern, Planet, Scripted, Slab},
        power::Power,
        sound::{Sound, Voice},
        weapon::{Held, MAX_TIERS, Tier, Weapon},
        zone::{Affects, Fixture, Way, Zone},
    },
    editing::{editor::BalanceEditor, renames::Renames},
    estimate::{BURNS_A_SECOND, Encounter, Meeting, Output, USUAL_WAVE},
    files::{
        folder::{FILES, Folder, RawBalance, kind_of_folder},
        load::{BalanceDraft, Content},
        save::SaveError,
        watch::{Loaded, Watcher},
    },
    stat_sum::{Reading, StatSum},
    text::words::{TextLine, Tone, brief, capitalised, counted, numeral, one_line},
    wave::{ScaledStats, Stage},
};
use crate::{
    rules::Rules,
    schema::{Row, Sheet, Value},
};

/// A valid set of balance files. Every id in it names an entry.
#[derive(Debug)]
pub struct Balance {
    /// The constants of the formulas, from `rules.ron`.
    pub rules: Rules,
    /// The entries of `statuses.ron`.
    pub statuses: Catalog<Status>,
    /// The entries of `weapons.ron`.
    pub weapons: Catalog<Weapon>,
    /// The entries of `powers.ron`.
    pub powers: Catalog<Power>,
    /// The entries of `perks.ron`.
    pub perks: Catalog<Perk>,
    /// The entries of `characters.ron`. There is at least one.
    pub characters: Catalog<Character>,
    /// The entries of `enemies.ron`.
    pub enemies: Catalog<Enemy>,
    /// The entries of `planets.ron`. There is at least one.
    pub planets: Catalog<Planet>,
    /// Every value, with its path and its place in the files.
    pub sheet: Sheet,
    /// The text that the balance was read from.
    pub raw: RawBalance,
    /// Each different outline that an entry draws from points.
    pub outlines: Vec<Outline>,
    actions: HashMap<Source, Vec<Arc<Action>>>,
    /// Each status that is a set's bonus.
    sets: Vec<(StatusId, content::body::Set)>,
}

impl Balance {
    /// Gives an entry's actions, with weapons, powers and touches expanded into actions.
    pub fn actions(&self, source: Source) -> &[Arc<Action>] {
        self.actions.get(&source).map_or(&[], Vec::as_slice)
    }

    /// Gives the name that a player reads, or the id if the entry does not exist.
    pub fn name_of(&self, source: Source) -> &str {
        self.find_name(source).unwrap_or(source.id().as_str())
    }

    /// Whether the entry exists. A weapon's tier is not checked.
    pub fn has(&self, source: Source) -> bool {
        self.find_name(source).is_some()
    }

    fn find_name(&self, source: Source) -> Option<&str> {
        match source {
            Source::Weapon(held) => self.weapons.get(held.id).map(CatalogEntry::name),
            Source::Power(id) => self.powers.get(id).map(CatalogEntry::name),
            Source::Perk(id) => self.perks.get(id).map(CatalogEntry::name),
            Source::Status(id) => self.statuses.get(id).map(CatalogEntry::name),
            Source::Character(id) => self.characters.get(id).map(CatalogEntry::name),
            Source::Enemy(id) => self.enemies.get(id).map(CatalogEntry::name),
            Source::Planet(id) => self.planets.get(id).map(CatalogEntry::name),
        }
    }

    /// Gives an entry's traits. `None` for a power, a planet or an entry that does not exist.
    pub fn traits(&self, source: Source) -> Option<&Traits> {
        match source {
            Source::Power(_) | Source::Planet(_) => None,
            Source::Weapon(held) => self.weapons.get(held.id).map(|entry| &entry.traits),
            Source::Perk(id) => self.perks.get(id).map(|entry| &entry.traits),
            Source::Status(id) => self.statuses.get(id).map(|entry| &entry.traits),
            Source::Character(id) => self.characters.get(id).map(|entry| &entry.traits),
            Source::Enemy(id) => self.enemies.get(id).map(|entry| &entry.traits),
        }
    }

    /// Whether this enemy is a boss, or is sure to bring one.
    pub fn is_or_brings_a_boss(&self, enemy: EnemyId) -> bool {
        self.brings_a_boss(&[Effect::Spawn { enemy, count: 1 }])
    }

    /// Whether these effects are sure to bring a boss: at once, where a shot ends, or out of an enemy that they bring.
    pub fn brings_a_boss(&self, effects: &[Effect]) -> bool {
        let mut open = Vec::from_iter(effects);
        let mut seen = Vec::new();
        while let Some(effect) = open.pop() {
            match *effect {
                Effect::Emit { ref emission } => open.extend(&emission.on_end),
                Effect::Spawn { enemy, .. } if self.enemies.get(enemy).is_some_and(|enemy| enemy.boss) => return true,
                Effect::Spawn { enemy, .. } if !seen.contains(&enemy) => {
                    seen.push(enemy);
                    let timed = self.actions(Source::Enemy(enemy)).iter().filter(|action| action.is_sure_to_be_used());
                    open.extend(timed.flat_map(|action| &action.effects));
                }
                Effect::Spawn { .. } | Effect::Apply { .. } | Effect::Rally { .. } | Effect::Mint(_) => {}
                Effect::Damage(_) | Effect::Heal(_) | Effect::Refill(_) | Effect::Die => {}
                Effect::Dash { .. } | Effect::Blink(_) | Effect::Brake { .. } => {}
                Effect::Remove { .. }
                | Effect::Gain(_)
                | Effect::Plus { .. }
                | Effect::Push(_)
                | Effect::Deploy { .. } => {}
            }
        }
        false
    }

    /// Whether the entry is only ever deployed as an ally, and never comes as an enemy.
    pub fn is_only_an_ally(&self, id: EnemyId) -> bool {
        let is_named_by = |field: &str| {
            let names_it = |row: &Row| matches!(row.value, Value::Id { root: EnemyId::ROOT, id: own } if own == id.0);
            self.sheet.rows().iter().any(|row| names_it(row) && row.path.ends_with(field))
        };
        is_named_by(".ally") && !is_named_by(".enemy")
    }

    /// Gives the held weapon and its tier's values. If a reload has removed that tier, the last tier is used.
    pub fn wield(&self, held: Held) -> Option<(Held, &Tier)> {
        let weapon = self.weapons.get(held.id)?;
        let tier = held.tier.min(weapon.tiers.len() as u32);
        Some((Held { tier, ..held }, weapon.tier(tier)?))
    }
}
