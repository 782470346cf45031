//! Checks for mistakes that involve several values, which no one field's limits can catch.
//!
//! Each check reports its errors to the `Reader`, which keeps the balance from loading.

use std::{collections::BTreeSet, sync::Arc};

use bevy::math::Vec2;

use crate::{
    balance::content::{
        action::{Action, Trigger},
        body::{Character, Enemy},
        catalog::Catalog,
        ids::Source,
        look::MOST_OUTLINES,
        pair::Pair,
        planet::{Planet, Slab, Wave},
        weapon::{Held, Weapon},
    },
    rules::{FORMAT, Rules},
    schema::{Reader, Row, Value, choices_help},
};

/// The radius in metres round the middle of a planet that rocks must leave free: the largest character's radius.
const START_CLEARANCE: f32 = 3.0;

/// Checks that this build reads the format, and that no lower bound is above its upper bound.
pub fn rules(reader: &mut Reader, rules: &Rules) {
    if rules.format > FORMAT {
        let message = format!("this balance has format {}, and this version of the game reads {FORMAT}", rules.format);
        reader.refuse("rules.format", message, "update the game");
    }
    let least = rules.velocity.min_multiplier;
    let most = rules.velocity.max_multiplier;
    if least > most {
        let message = format!("`min_multiplier` is {least}, which is above `max_multiplier`");
        reader.refuse("rules.velocity.min_multiplier", message, format!("allowed: 0 to {most}"));
    }
    let landing = rules.spawning.landing_distance;
    let mark = rules.spawning.mark_distance;
    if landing > mark {
        let message = format!("`landing_distance` is {landing}, which is above `mark_distance`");
        reader.refuse("rules.spawning.landing_distance", message, format!("allowed: 0 to {mark}"));
    }
}

/// Checks that there is a character, and that each has valid powers and weapons. `rules` is `None` if unreadable.
pub fn characters(reader: &mut Reader, characters: &[Character], weapons: &Catalog<Weapon>, rules: Option<&Rules>) {
    not_empty(reader, "characters", "character");
    for character in characters {
        two_powers(reader, &format!("characters.{}", character.id), character.powers);
        let path = format!("characters.{}.weapons", character.id);
        tiers_exist(reader, &path, &character.weapons, weapons);
        if let Some(slots) = rules.map(|rules| rules.weapon_slots)
            && character.weapons.len() > slots as usize
        {
            let message = format!("`{}` starts with {} weapons", character.id, character.weapons.len());
            reader.refuse(&path, message, format!("`rules.weapon_slots` allows {slots}"));
        }
    }
}

/// Checks that no enemy has the same power twice, or a weapon at a tier that does not exist.
pub fn enemies(reader: &mut Reader, enemies: &[Enemy], weapons: &Catalog<Weapon>) {
    for enemy in enemies {
        two_powers(reader, &format!("enemies.{}", enemy.id), enemy.powers);
        tiers_exist(reader, &format!("enemies.{}.weapons", enemy.id), &enemy.weapons, weapons);
    }
}

/// Checks that the `count` of different outlines is within the limit.
pub fn outlines(reader: &mut Reader, count: usize) {
    let is_drawn = |row: &&Row| matches!(&row.value, Value::Choice { chosen, .. } if chosen == "Lines");
    if count > MOST_OUTLINES
        && let Some(path) = reader.sheet().rows().iter().rfind(is_drawn).map(|row| row.path.clone())
    {
        let message = format!("the balance has more than {MOST_OUTLINES} different outlines of its own");
        reader.refuse(&path, message, "let some entries share one");
    }
}

/// Checks that each action that no cue sets off has a clock, since nothing else says how often it is used.
pub fn clocks(reader: &mut Reader, source: Source, actions: &[Arc<Action>]) {
    // A weapon's first action is its attack, which is not in its list.
    let written = &actions[usize::from(matches!(source, Source::Weapon(_)))..];
    for (index, action) in written.iter().enumerate() {
        if action.clock.is_none() && !matches!(action.when, Trigger::On(_)) {
            let help = "give it a cooldown, such as `clock: Weapon(1)`. Only an action with `when: On(…)` needs none";
            reader.refuse(&format!("{}.actions.{index}", source.path()), "the field `clock` is missing", help);
        }
    }
}

/// Checks that there is a planet, and that each has a valid roster and waves, and no rock where the player starts.
pub fn planets(reader: &mut Reader, planets: &[Planet]) {
    not_empty(reader, "planets", "planet");
    for planet in planets {
        let path = format!("planets.{}", planet.id);
        let mut roster = BTreeSet::new();
        for (index, recruit) in planet.roster.iter().enumerate() {
            if !roster.insert(recruit.enemy.0.as_str()) {
                let message = format!("`{}` is on the roster twice", recruit.enemy);
                reader.refuse(&format!("{path}.roster.{index}.enemy"), message, "list each enemy once");
            }
        }
        for (index, wave) in planet.waves.iter().enumerate() {
            self::wave(reader, &format!("{path}.waves.{index}"), planet, index as u32 + 1, wave, &roster);
        }
        for (index, rock) in planet.rocks.iter().enumerate() {
            if rock.slabs().iter().any(covers_start) {
                let help = format!("keep rocks {START_CLEARANCE} m from (0, 0)");
                reader.refuse(&format!("{path}.rocks.{index}"), "this rock is where the player starts", help);
            }
        }
    }
}

fn wave(reader: &mut Reader, path: &str, planet: &Planet, number: u32, wave: &Wave, roster: &BTreeSet<&str>) {
    for enemy in wave.weights.keys().map(|id| id.0.as_str()).filter(|id| !roster.contains(id)) {
        let message = format!("`{enemy}` is not on the roster of `{}`", planet.id);
        reader.refuse(&format!("{path}.weights.{enemy}"), message, choices_help(enemy, roster));
    }
    for (index, scripted) in wave.scripted.iter().enumerate().filter(|(_, scripted)| scripted.at > wave.duration) {
        let message = format!("`at` is {}, which is after the wave's end", scripted.at);
        reader.refuse(&format!("{path}.scripted.{index}.at"), message, format!("allowed: 0 to {}", wave.duration));
    }
    let draws = wave.draws_at_start > 0.0 || wave.draws_at_end > 0.0;
    let anyone = planet.roster.iter().any(|recruit| recruit.first_wave <= number && wave.weight(recruit) > 0.0);
    let help = match (draws, anyone) {
        (true, false) => {
            format!("the roster needs an enemy with a `first_wave` of at most {number} and a weight above 0")
        }
        (false, _) if wave.scripted.is_empty() => "give it draws, or `scripted` spawns".into(),
        _ => return,
    };
    reader.refuse(path, format!("wave {number} of `{}` has nobody to spawn", planet.id), help);
}

fn covers_start(slab: &Slab) -> bool {
    slab.collider().distance_to_local_point(Vec2::ZERO, true) < START_CLEARANCE
}

fn tiers_exist(reader: &mut Reader, path: &str, held: &[Held], weapons: &Catalog<Weapon>) {
    for (index, held) in held.iter().enumerate() {
        if let Some(Err((message, help))) = weapons.get(held.id).map(|weapon| weapon.named_tier(held.tier)) {
            reader.refuse(&format!("{path}.{index}.tier"), message, help);
        }
    }
}

fn not_empty(reader: &mut Reader, root: &str, kind: &str) {
    let sheet = reader.sheet();
    if sheet.get(root).is_some() && sheet.children(root).next().is_none() && !reader.has_errors() {
        reader.refuse(root, format!("there is no {kind}"), "a run needs at least one");
    }
}

fn two_powers(reader: &mut Reader, path: &str, pair: Pair) {
    if let Some(power) = pair.up.filter(|_| pair.up == pair.down) {
        let message = format!("`{power}` is both the Up and the Down power");
        reader.refuse(&format!("{path}.powers.down"), message, "choose two different powers");
    }
}
