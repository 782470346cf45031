//! Finds what is valid but cannot do what it says. A warning never keeps a balance from loading.

mod actions;
mod effects;
mod planets;

use std::collections::BTreeSet;

use crate::{
    balance::{
        Balance, Brain,
        content::{
            action::Condition,
            ids::Source,
            weapon::{Held, Weapon},
        },
    },
    rules::Stat,
    schema::{Diagnostic, Diagnostics, Value, choices_help},
};

/// The number of warnings at which the search stops adding more.
const MAX_WARNINGS: usize = 200;

impl Balance {
    /// Gives every warning, sorted by file name and by place in the file.
    pub fn warnings(&self) -> Diagnostics {
        let mut lint = Lint { balance: self, found: [&self.raw.strays[..], &self.sheet.warnings].concat() };
        let sources = (self.statuses.ids().map(Source::Status))
            .chain(self.weapons.ids().map(|id| Source::Weapon(Held { id, tier: 1 })))
            .chain(self.perks.ids().map(Source::Perk))
            .chain(self.characters.ids().map(Source::Character))
            .chain(self.enemies.ids().map(Source::Enemy));
        for source in sources {
            lint.traits(source);
        }
        lint.tags();
        for weapon in self.weapons.iter() {
            lint.weapon(weapon);
        }
        for power in self.powers.iter() {
            lint.effects(&format!("powers.{}.effects", power.id), &power.effects, true);
        }
        for enemy in self.enemies.iter() {
            let on_hit = enemy.touch.as_ref().map_or(&[][..], |touch| &touch.on_hit);
            lint.effects(&format!("enemies.{}.touch.on_hit", enemy.id), on_hit, false);
            if matches!(enemy.brain, Brain::Follow(_) | Brain::Orbit { .. }) && !self.is_only_an_ally(enemy.id) {
                let message = "this chases unless it comes as an ally, since it has nobody to keep to";
                lint.warn(&format!("enemies.{}.brain", enemy.id), message, "bring it only with `Deploy`");
            }
        }
        for planet in self.planets.iter() {
            for (index, fixture) in planet.fixtures.iter().enumerate() {
                lint.fixture(&format!("planets.{}.fixtures.{index}", planet.id), planet, fixture);
            }
            for number in 1..=planet.waves.len() as u32 {
                lint.wave(planet, number);
            }
        }
        let mut found = lint.found;
        found.sort_by_key(|warning| (warning.file.clone(), warning.place.as_ref().map(|place| place.span.start)));
        Diagnostics(found)
    }
}

/// Collects the warnings of one balance. Each method checks one kind of value, at the path that it is given.
struct Lint<'a> {
    balance: &'a Balance,
    found: Vec<Diagnostic>,
}

impl Lint<'_> {
    /// Warns of the value at `path`, or of the nearest one that encloses it.
    fn warn(&mut self, path: &str, message: impl Into<String>, help: impl Into<String>) {
        let Some(row) = self.balance.sheet.nearest(path).filter(|_| self.found.len() < MAX_WARNINGS) else { return };
        let new = Diagnostic::at(&row.place, message).help(help).warning();
        // A value that is written once for all tiers is met once for each.
        let span = |warning: &Diagnostic| warning.place.as_ref().map(|place| place.span.clone());
        if !self.found.iter().any(|old| (&old.file, span(old), &old.message) == (&new.file, span(&new), &new.message)) {
            self.found.push(new);
        }
    }

    /// Warns of each tag that is asked for and that no entry has, as when it is misspelt.
    fn tags(&mut self) {
        let sheet = &self.balance.sheet;
        let texts = || {
            sheet
                .rows()
                .iter()
                .filter_map(|row| if let Value::Text(text) = &row.value { Some((row, text)) } else { None })
        };
        let parent = |path: &'_ str| path.rsplit_once('.').map_or(String::new(), |(parent, _)| parent.into());
        let given: BTreeSet<&str> =
            texts().filter(|(row, _)| parent(&row.path).ends_with(".tags")).map(|(_, tag)| &**tag).collect();
        for (row, tag) in texts().filter(|(_, tag)| !given.contains(&***tag)) {
            let variant = sheet.get(&parent(&row.path)).map(|parent| parent.value.to_string()).unwrap_or_default();
            if row.path.ends_with(".tag")
                || row.path.ends_with(".only_for")
                || ["Held", "Tagged", "By"].contains(&&*variant)
            {
                let help =
                    if given.is_empty() { "add it to an entry's `tags`".into() } else { choices_help(tag, &given) };
                self.warn(&row.path, format!("no entry has the tag `{tag}`"), help);
            }
        }
    }

    fn traits(&mut self, source: Source) {
        let balance = self.balance;
        let path = source.path();
        let Some(traits) = balance.traits(source) else { return };
        for (index, action) in traits.actions.iter().enumerate() {
            self.action(&format!("{path}.actions.{index}"), source, action);
        }
        let plain = traits.stats.keys().map(|&stat| (stat, format!("{path}.stats.{}", stat.key())));
        let linked = traits.links.iter().enumerate().map(|(index, link)| (link.stat, format!("{path}.links.{index}")));
        for (stat, path) in plain.chain(linked.clone()) {
            if let Some(tag) = &traits.only_for
                && !stat.counts_for_actions()
                && !balance.scales_with(tag, stat)
            {
                let message =
                    format!("this does nothing, since no action that is tagged `{tag}` goes by {}", stat.label());
                self.warn(&path, message, "give it by an entry without `only_for`");
            }
        }
        for (_, path) in linked.filter(|(stat, _)| *stat == Stat::WeaponSlots) {
            self.warn(&path, "this does nothing, since links do not count for weapon slots", "use `stats` or a `Gain`");
        }
        for (index, stance) in traits.stances.iter().enumerate() {
            let path = format!("{path}.stances.{index}");
            self.conditions(&path, &stance.only_if);
            if let Some(roll) = stance.only_if.iter().position(|condition| matches!(condition, Condition::Chance(_))) {
                let help = "roll in an action that applies the status";
                self.warn(&format!("{path}.only_if.{roll}"), "`Chance` always holds in a stance", help);
            }
            if balance.statuses.get(stance.status).is_some_and(|status| status.burns > 0.0) {
                let message = format!("`{}` will not burn, since a stance has no attack to burn by", stance.status);
                self.warn(&format!("{path}.status"), message, "give it with an action's `Apply`");
            }
        }
    }

    fn weapon(&mut self, weapon: &Weapon) {
        let path = format!("weapons.{}", weapon.id);
        let sheet = &self.balance.sheet;
        if weapon.evolves.is_some_and(|evolution| evolution.into == weapon.id) {
            self.warn(
                &format!("{path}.evolves.into"),
                "this only takes the weapon back to its first tier",
                "name another weapon",
            );
        }
        for (index, tier) in weapon.tiers.iter().enumerate() {
            // A tier's field may be written once on the weapon.
            let field = |name: &str| {
                let own = format!("{path}.tiers.{index}.{name}");
                if sheet.get(&own).is_some() { own } else { format!("{path}.{name}") }
            };
            self.emission(&field, &tier.emission, false);
            if tier.explosion.is_some() && tier.emission.form.is_lobbed() {
                self.warn(&field("explosion"), "this never explodes, since a lobbed shot hits nothing", LOB_HELP);
            }
        }
    }
}

const CAP_HELP: &str = "what does not fit is skipped: ask for fewer, or raise the cap";
const LOB_HELP: &str = "give it `on_end: [Emit(form: Area(radius: 2))]`, which has an `on_hit` of its own";
