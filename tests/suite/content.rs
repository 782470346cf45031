//! The shipped content is a whole game.

use std::collections::BTreeSet;

use crate::support::shipped;
use headlong::{
    balance::{Balance, Effect, Form, Source},
    lab::{BotKind, simulate},
    rules::Stat,
    run::Run,
    schema::Value,
};

/// An entry's fields and variants, without its numbers, its name or its look.
fn make_up(balance: &Balance, entry: &str) -> String {
    let rows = balance.sheet.inside(entry).map(|row| (&row.path[entry.len()..], &row.value));
    let rows = rows.filter(|(path, _)| {
        ![".id", ".name", ".look", ".shot_shape", ".limit"].iter().any(|own| path.starts_with(own))
    });
    let row = |(path, value): (&str, &Value)| match value {
        Value::Number { .. } if path.ends_with("pierce") || path.ends_with("bounce") => {
            format!("{path} {}", value.to_string() == "0")
        }
        Value::Number { .. } => path.into(),
        _ => format!("{path} {value}"),
    };
    rows.map(row).collect()
}

#[test]
fn there_is_enough_and_no_entry_is_another_with_new_numbers() {
    let balance = shipped(&[]);
    for (root, least) in [("characters", 6), ("weapons", 20), ("enemies", 23), ("perks", 40)] {
        let entries: Vec<String> = balance.sheet.children(root).map(|(id, _)| format!("{root}.{id}")).collect();
        assert!(entries.len() >= least, "{root}");
        let mut seen = BTreeSet::new();
        let copies: Vec<_> = entries.iter().filter(|entry| !seen.insert(make_up(&balance, entry))).collect();
        assert!(copies.is_empty(), "{copies:?}");
    }
    assert!(balance.weapons.iter().all(|weapon| weapon.tiers.len() == 4));
    let playful =
        balance.perks.iter().filter(|perk| !perk.traits.actions.is_empty() || !perk.traits.stances.is_empty());
    assert!(2 * playful.count() >= balance.perks.len());
}

#[test]
fn every_stat_of_the_first_release_is_given_by_something() {
    let balance = shipped(&[]);
    let traits = balance
        .perks
        .iter()
        .map(|perk| &perk.traits)
        .chain(balance.characters.iter().map(|character| &character.traits));
    let given: BTreeSet<&Stat> = traits.flat_map(|traits| traits.stats.keys()).collect();
    let first: BTreeSet<Stat> = crate::support::balance(&[]).stats_in_use();
    assert_eq!(first.len(), 21);
    assert!(given.is_superset(&first.iter().collect()));
}

#[test]
fn no_two_kinds_of_enemy_differ_by_colour_alone() {
    let balance = shipped(&[]);
    let mut shapes = std::collections::HashSet::new();
    assert!(
        balance
            .enemies
            .iter()
            .filter(|enemy| !enemy.is_rival())
            .all(|enemy| shapes.insert(format!("{:?}", enemy.look.shape)))
    );
}

#[test]
fn each_planet_ends_with_a_boss_whose_phases_warn_of_every_attack() {
    let balance = shipped(&[]);
    assert_eq!(balance.planets.iter().map(|planet| planet.waves.len()).collect::<Vec<_>>(), [7; 3]);
    for planet in balance.planets.iter() {
        let boss = balance.enemies.iter().find(|enemy| enemy.boss && planet.wave(7).brings(enemy.id)).unwrap();
        assert_eq!(boss.traits.stances.len(), 3);
        for action in boss.traits.stances.iter().flat_map(|stance| balance.actions(Source::Status(stance.status))) {
            let has_a_fuse = matches!(&action.effects[..], [Effect::Emit { emission }] if matches!(emission.form, Form::Trap { .. }));
            assert!(action.windup >= 0.5 || has_a_fuse, "{action:?}");
        }
    }
}

#[test]
fn a_bot_plays_a_whole_run_of_about_a_quarter_of_an_hour() {
    let balance = shipped(&["characters.runner.stats.max_hp=100000"]);
    let run =
        simulate(balance.clone(), Run::first(&balance, 1), BotKind::Skilled, None, &false.into()).unwrap().unwrap();
    assert!(run.won && run.waves_cleared == 21, "{}", run.waves_cleared);
    assert!((13 * 3600..18 * 3600).contains(&run.ticks), "{}", run.ticks);
    assert!(run.held.len() > 12);
}

#[test]
fn no_enemys_shot_is_so_slow_that_charging_into_it_is_death() {
    let (balance, mut shots) = (shipped(&[]), 0);
    for enemy in balance.enemies.iter() {
        let phases = enemy.traits.stances.iter().map(|stance| Source::Status(stance.status));
        let held = enemy.weapons.iter().copied().map(Source::Weapon).chain(enemy.powers.ids().map(Source::Power));
        let actions = phases.chain(held).chain([Source::Enemy(enemy.id)]).flat_map(|source| balance.actions(source));
        for effect in actions.flat_map(|action| &action.effects) {
            if let Effect::Emit { emission } = effect
                && let Form::Shot { flight } = emission.form
                && !emission.form.is_lobbed()
            {
                assert!(flight.speed >= 16.0, "{}: {} m/s", enemy.id, flight.speed);
                shots += 1;
            }
        }
    }
    assert!(shots > 10);
}

#[test]
fn it_has_no_warnings() {
    let warnings = shipped(&[]).warnings();
    assert!(warnings.0.is_empty(), "{warnings}");
}

#[test]
fn no_trigger_has_a_cooldown_too_short_for_a_player_to_see() {
    let balance = shipped(&[]);
    let all = balance.perks.iter().map(|perk| &perk.traits).chain(balance.characters.iter().map(|own| &own.traits));
    for action in all.flat_map(|traits| &traits.actions).filter(|action| !action.goes_by_its_clock()) {
        assert!(action.clock.is_none() || action.cooldown(&balance.rules, &Default::default()) >= 0.25, "{action:?}");
    }
}
