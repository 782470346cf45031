//! Parses the text of the balance files and checks it, to make a valid [`Balance`].

use std::sync::Arc;

use bevy::{
    platform::collections::HashMap,
    reflect::{FromReflect, Reflect, Typed},
};

use super::{
    checks,
    folder::{FILES, File, RawBalance},
};
use crate::{
    balance::{
        Balance,
        content::{
            action::Action,
            body::{Character, Enemy, Perk, Status, Touch},
            catalog::Catalog,
            ids::Source,
            look::{MOST_OUTLINES, Outline, Shape},
            planet::Planet,
            power::Power,
            weapon::{Held, Weapon},
            zone::Fixture,
        },
    },
    rules::Rules,
    schema::{DefaultValue, Diagnostics, Reader},
};

/// The entries of every kind. A scenario may bring some of its own.
#[derive(Reflect, Clone, Debug, Default)]
pub struct Content {
    /// Statuses, written as in `statuses.ron`.
    #[reflect(@DefaultValue("[]"))]
    pub statuses: Vec<Status>,
    /// Weapons, written as in `weapons.ron`.
    #[reflect(@DefaultValue("[]"))]
    pub weapons: Vec<Weapon>,
    /// Powers, written as in `powers.ron`.
    #[reflect(@DefaultValue("[]"))]
    pub powers: Vec<Power>,
    /// Perks, written as in `perks.ron`.
    #[reflect(@DefaultValue("[]"))]
    pub perks: Vec<Perk>,
    /// Characters, written as in `characters.ron`.
    #[reflect(@DefaultValue("[]"))]
    pub characters: Vec<Character>,
    /// Enemies, written as in `enemies.ron`.
    #[reflect(@DefaultValue("[]"))]
    pub enemies: Vec<Enemy>,
    /// Planets, written as in `planets.ron`.
    #[reflect(@DefaultValue("[]"))]
    pub planets: Vec<Planet>,
}

/// A balance that has been parsed but not yet checked. More content may still be added.
pub struct BalanceDraft {
    /// The reader, which holds the values and errors so far and can read further files.
    pub reader: Reader,
    rules: Option<Rules>,
    content: Content,
    raw: RawBalance,
}

impl Balance {
    /// Parses and checks `raw`, and gives the balance or all the errors that were found.
    pub fn load(raw: RawBalance) -> Result<Self, Diagnostics> {
        BalanceDraft::read(raw).finish()
    }
}

/// Reads the entries of one kind: those of its own file, and then those of its parts, by name.
fn entries<T>(reader: &mut Reader, raw: &RawBalance, (root, file): (&str, &File)) -> Vec<T>
where
    Vec<T>: FromReflect + Typed,
{
    // An override of the whole kind takes the place of its parts too.
    let is_replaced = raw.overrides.iter().any(|set| set.path == root);
    let parts = raw.parts.iter().filter(|(name, _)| !is_replaced && name.split('/').next() == Some(root));
    let files = [file].into_iter().chain(parts.map(|(_, file)| file));
    files.flat_map(|file| reader.read::<Vec<T>>(file, root).unwrap_or_default()).collect()
}

/// Gives each different outline that an entry draws from points.
fn outlines(content: &Content) -> Vec<Outline> {
    let weapons = content.weapons.iter().flat_map(|entry| [&entry.look.shape, &entry.shot_shape]);
    let powers = content.powers.iter().flat_map(|entry| [&entry.look.shape, &entry.shot_shape]);
    let shapes = (weapons.chain(powers))
        .chain(content.statuses.iter().map(|entry| &entry.look.shape))
        .chain(content.perks.iter().map(|entry| &entry.look.shape))
        .chain(content.characters.iter().map(|entry| &entry.look.shape))
        .chain(content.enemies.iter().map(|entry| &entry.look.shape));
    let mut outlines = Vec::new();
    for shape in shapes {
        if let Shape::Lines(lines) = shape
            && outlines.len() <= MOST_OUTLINES
            && !outlines.contains(lines)
        {
            outlines.push(lines.clone());
        }
    }
    outlines
}

impl BalanceDraft {
    /// Parses every file. Errors stay in the reader until [`Self::finish`].
    pub fn read(raw: RawBalance) -> Self {
        let mut reader = Reader::new(&raw.overrides);
        let [rules, statuses, weapons, powers, perks, characters, enemies, planets] =
            std::array::from_fn(|index| (FILES[index].0, &raw.files[index]));
        let rules = reader.read(rules.1, rules.0);
        let content = Content {
            statuses: entries(&mut reader, &raw, statuses),
            weapons: entries(&mut reader, &raw, weapons),
            powers: entries(&mut reader, &raw, powers),
            perks: entries(&mut reader, &raw, perks),
            characters: entries(&mut reader, &raw, characters),
            enemies: entries(&mut reader, &raw, enemies),
            planets: entries(&mut reader, &raw, planets),
        };
        Self { reader, rules, content, raw }
    }

    /// Adds content that `self.reader` has read from another file.
    pub fn extend(&mut self, more: Content) {
        self.content.statuses.extend(more.statuses);
        self.content.weapons.extend(more.weapons);
        self.content.powers.extend(more.powers);
        self.content.perks.extend(more.perks);
        self.content.characters.extend(more.characters);
        self.content.enemies.extend(more.enemies);
        self.content.planets.extend(more.planets);
    }

    /// Runs the checks across values, and gives the balance or all the errors that were found.
    pub fn finish(self) -> Result<Balance, Diagnostics> {
        let Self { mut reader, rules, content, raw } = self;
        let actions = spell_out_actions(&content);
        let outlines = outlines(&content);
        checks::outlines(&mut reader, outlines.len());
        let weapons = Catalog::from(content.weapons);
        if let Some(rules) = &rules {
            checks::rules(&mut reader, rules);
        }
        checks::characters(&mut reader, &content.characters, &weapons, rules.as_ref());
        checks::enemies(&mut reader, &content.enemies, &weapons);
        checks::planets(&mut reader, &content.planets);
        for (&source, actions) in &actions {
            checks::clocks(&mut reader, source, actions);
        }
        let sheet = reader.finish()?;
        let sets = content.statuses.iter().filter_map(|status| Some((status.id, status.set.clone()?))).collect();
        Ok(Balance {
            sets,
            outlines,
            rules: rules.expect("a file that cannot be read leaves an error"),
            statuses: content.statuses.into(),
            weapons,
            powers: content.powers.into(),
            perks: content.perks.into(),
            characters: content.characters.into(),
            enemies: content.enemies.into(),
            planets: content.planets.into(),
            sheet,
            raw,
            actions,
        })
    }
}

/// Gives the actions of every entry, with weapons, powers, touches and fixtures expanded into actions.
fn spell_out_actions(content: &Content) -> HashMap<Source, Vec<Arc<Action>>> {
    let mut all: Vec<(Source, Vec<Action>)> = Vec::new();
    all.extend(content.statuses.iter().map(|entry| (Source::Status(entry.id), entry.traits.actions.clone())));
    all.extend(content.perks.iter().map(|entry| (Source::Perk(entry.id), entry.traits.actions.clone())));
    all.extend(content.characters.iter().map(|entry| (Source::Character(entry.id), entry.traits.actions.clone())));
    all.extend(content.powers.iter().map(|entry| (Source::Power(entry.id), vec![entry.action()])));
    all.extend(
        content
            .planets
            .iter()
            .map(|entry| (Source::Planet(entry.id), entry.fixtures.iter().map(Fixture::action).collect())),
    );
    for enemy in &content.enemies {
        let actions = enemy.traits.actions.iter().cloned().chain(enemy.touch.iter().map(Touch::action));
        all.push((Source::Enemy(enemy.id), actions.collect()));
    }
    for weapon in &content.weapons {
        let held = |tier| Source::Weapon(Held { id: weapon.id, tier });
        all.extend(
            (1..)
                .zip(&weapon.tiers)
                .map(|(number, tier)| (held(number), [&[tier.action()], &weapon.traits.actions[..]].concat())),
        );
    }
    all.into_iter().map(|(source, actions)| (source, actions.into_iter().map(Arc::new).collect())).collect()
}
