//! From source text to a valid [`Balance`].

use bevy::reflect::{FromReflect, Reflect, Typed};

use super::*;
use crate::schema::{Diagnostic, Diagnostics, Or, Reader, Source};

/// The entries of every kind. A scenario may bring some of its own.
#[derive(Reflect, Clone, Debug, Default)]
pub struct Content {
    /// As in `statuses.ron`.
    #[reflect(@Or("[]"))]
    pub statuses: Vec<Status>,
    /// As in `weapons.ron`.
    #[reflect(@Or("[]"))]
    pub weapons: Vec<Weapon>,
    /// As in `powers.ron`.
    #[reflect(@Or("[]"))]
    pub powers: Vec<Power>,
    /// As in `perks.ron`.
    #[reflect(@Or("[]"))]
    pub perks: Vec<Perk>,
    /// As in `characters.ron`.
    #[reflect(@Or("[]"))]
    pub characters: Vec<Character>,
    /// As in `enemies.ron`.
    #[reflect(@Or("[]"))]
    pub enemies: Vec<Enemy>,
    /// As in `planets.ron`.
    #[reflect(@Or("[]"))]
    pub planets: Vec<Planet>,
}

/// A balance that has been read but not yet judged. More content may still join it.
pub struct Draft {
    pub reader: Reader,
    rules: Option<Rules>,
    content: Content,
    sources: Sources,
}

impl Balance {
    pub fn load(sources: Sources) -> Result<Self, Diagnostics> {
        Draft::read(sources).finish()
    }
}

type File = Result<Arc<Source>, Diagnostic>;

fn entries<T>(reader: &mut Reader, (root, file): (&str, &File)) -> Vec<T>
where
    Vec<T>: FromReflect + Typed,
{
    reader.read(file, root).unwrap_or_default()
}

impl Draft {
    pub fn read(sources: Sources) -> Self {
        let mut reader = Reader::new(&sources.overrides);
        let [rules, statuses, weapons, powers, perks, characters, enemies, planets] =
            std::array::from_fn(|index| (FILES[index].0, &sources.files[index]));
        let rules = reader.read(rules.1, rules.0);
        let content = Content {
            statuses: entries(&mut reader, statuses),
            weapons: entries(&mut reader, weapons),
            powers: entries(&mut reader, powers),
            perks: entries(&mut reader, perks),
            characters: entries(&mut reader, characters),
            enemies: entries(&mut reader, enemies),
            planets: entries(&mut reader, planets),
        };
        Self { reader, rules, content, sources }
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

    pub fn finish(self) -> Result<Balance, Diagnostics> {
        let Self { mut reader, rules, content, sources } = self;
        let actions = spell_out_actions(&content);
        let weapons = Catalog::from(content.weapons);
        if let Some(rules) = &rules {
            checks::rules(&mut reader, rules);
        }
        checks::characters(&mut reader, &content.characters, &weapons, rules.as_ref());
        checks::enemies(&mut reader, &content.enemies, &weapons);
        checks::planets(&mut reader, &content.planets);
        for (&giver, actions) in &actions {
            checks::clocks(&mut reader, giver, actions);
        }
        let sheet = reader.finish()?;
        Ok(Balance {
            rules: rules.expect("a file that cannot be read leaves an error"),
            statuses: content.statuses.into(),
            weapons,
            powers: content.powers.into(),
            perks: content.perks.into(),
            characters: content.characters.into(),
            enemies: content.enemies.into(),
            planets: content.planets.into(),
            sheet,
            sources,
            actions,
        })
    }
}

fn spell_out_actions(content: &Content) -> HashMap<Giver, Vec<Arc<Action>>> {
    let mut all: Vec<(Giver, Vec<Action>)> = Vec::new();
    all.extend(content.statuses.iter().map(|entry| (Giver::Status(entry.id), entry.traits.actions.clone())));
    all.extend(content.perks.iter().map(|entry| (Giver::Perk(entry.id), entry.traits.actions.clone())));
    all.extend(content.characters.iter().map(|entry| (Giver::Character(entry.id), entry.traits.actions.clone())));
    all.extend(content.powers.iter().map(|entry| (Giver::Power(entry.id), vec![entry.action()])));
    for enemy in &content.enemies {
        let actions = enemy.traits.actions.iter().cloned().chain(enemy.touch.iter().map(Touch::action));
        all.push((Giver::Enemy(enemy.id), actions.collect()));
    }
    for weapon in &content.weapons {
        let held = |tier| Giver::Weapon(Held { id: weapon.id, tier });
        all.extend((1..).zip(&weapon.tiers).map(|(number, tier)| (held(number), vec![tier.action()])));
    }
    all.into_iter().map(|(giver, actions)| (giver, actions.into_iter().map(Arc::new).collect())).collect()
}
