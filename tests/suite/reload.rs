//! A new balance reaches what is alive, and costs the player nothing.

use bevy::{math::Vec2, prelude::Component};

use crate::support::{Files, assert_near, balance, one_planet};
use headlong::{
    arena::{
        Actions, ArenaEvent, Body, Health, Hit, Identity, Intent, Placed, Position, Rigid, Serial, Setup, Species,
        Terrain,
    },
    balance::{Held, Source},
    playthrough::{Phase, Playthrough, Step},
    run::{Command, Run, Ware},
};

/// The frozen player with one enemy, and no others to come.
fn duel(files: &Files, enemy: &str, at: f32) -> Playthrough {
    let balance = files.load();
    let setup = Setup {
        spawning: false,
        placed: vec![Placed::at(enemy.into(), Vec2::X * at)],
        ..Setup::wave(Run::first(&balance, 1))
    };
    Playthrough::new(balance, setup)
}

fn ticks(play: &mut Playthrough, count: u32) -> Vec<Hit> {
    let mut hits = Vec::new();
    for _ in 0..count {
        play.step(Step::Tick(Intent::default()));
        hits.extend(play.events().iter().filter_map(ArenaEvent::hit).cloned());
    }
    hits
}

fn enemy<C: Component + Clone>(play: &Playthrough) -> C {
    play.arena().find(Serial(1)).expect("the enemy is gone").get::<C>().unwrap().clone()
}

fn changes(edit: impl Fn(&Files)) -> Vec<String> {
    let files = Files::new();
    let before = files.load();
    edit(&files);
    before.changes(&files.load()).iter().map(ToString::to_string).collect()
}

#[test]
fn the_notice_says_what_changed() {
    assert_eq!(
        changes(|files| files.replace("weapons", "damage: 8, ", "damage: 12,")),
        ["Arc Rifle, tier 1, damage 8 → 12"]
    );
    assert_eq!(
        changes(|files| files.replace("planets", "duration: 25", "duration: 26")),
        ["Azure, wave 2, duration 25 → 26"]
    );
    assert_eq!(
        changes(|files| files.append("perks", "(id: \"a\", name: \"Anvil\", stats: { armor: 1 })")),
        ["Anvil added"]
    );
    assert_eq!(
        changes(|files| files.replace("perks", "{ speed: 8 }", "{ armor: 2 }")),
        ["Afterburner, stats, armor 2 added", "Afterburner, stats, speed removed"]
    );
    assert_eq!(
        changes(|files| files.replace("weapons", "\"comet\"", "\"meteor\"")),
        ["Comet, id \"comet\" → \"meteor\""]
    );
    assert_eq!(changes(|files| files.replace("rules", "// m/s at", "// metres a second at")), [""; 0]);
}

#[test]
fn a_tougher_enemy_is_seen_to_be_drawn_less_often() {
    let [before, after] = [balance(&[]), balance(&["enemies.swarmer.hp.base=400"])];
    let lines = before.share_changes(&after, Some(before.stage("azure".into(), 1)));
    let line = lines
        .iter()
        .find_map(|line| line.strip_prefix("Azure, wave 2, share of Swarmer "))
        .expect("wave 1 has no swarmers");
    let shares: Vec<f32> = line.split(" → ").map(|share| share.trim_end_matches('%').parse().unwrap()).collect();
    assert!(shares[1] < shares[0] / 2.0, "{lines:?}");
}

#[test]
fn bodies_keep_their_share_of_health_and_cooldowns_their_progress() {
    let files = Files::new();
    files.replace("enemies", "hp: (base: 37, per_wave: 3.4)", "hp: (base: 1000)");
    let mut play = duel(&files, "egg", 6.0);
    assert!(!ticks(&mut play, 180).is_empty());
    let share = enemy::<Health>(&play).current / 1000.0;
    files.replace("enemies", "hp: (base: 1000)", "hp: (base: 4000)");
    files.replace("enemies", "Ability(6)", "Ability(2)");
    play.step(Step::Reload(files.load()));
    assert_near(enemy::<Health>(&play).current, 4000.0 * share);
    // Half of 6 s had run, so half of 2 s is left.
    ticks(&mut play, 59);
    assert!(play.arena().find(Serial(1)).is_some());
    ticks(&mut play, 1);
    assert!(play.arena().find(Serial(1)).is_none());
}

#[test]
fn a_shot_in_flight_keeps_what_it_was_fired_with() {
    let files = Files::new();
    let mut play = duel(&files, "egg", 9.0);
    ticks(&mut play, 5);
    files.replace("weapons", "damage: 8, ", "damage: 3,");
    play.step(Step::Reload(files.load()));
    assert_eq!(ticks(&mut play, 90).iter().map(|hit| hit.steps.attack.base).collect::<Vec<_>>(), [8.0, 3.0]);
}

#[test]
fn adding_and_reordering_entries_changes_nothing_in_the_wave() {
    let files = Files::new();
    let [mut plain, mut reloaded] =
        [(); 2].map(|()| Playthrough::new(files.load(), Setup::wave(Run::first(&files.load(), 4))));
    ticks(&mut reloaded, 300);
    files.replace("enemies", "[\n", "[(id: \"new\", name: \"New\", hp: (base: 1)),\n");
    files.replace("weapons", "[\n", "[(id: \"new\", name: \"New\", form: Beam, tiers: [(cooldown: 1, range: 1)]),\n");
    reloaded.step(Step::Reload(files.load()));
    ticks(&mut reloaded, 300);
    ticks(&mut plain, 600);
    assert_eq!(plain.checksum(), reloaded.checksum());
}

#[test]
fn renamed_entries_stay_in_use() {
    let files = Files::new();
    let mut play = duel(&files, "heavy", 9.0);
    ticks(&mut play, 30);
    for root in ["weapons", "characters", "enemies", "planets"] {
        let renames = [
            ("arc_rifle", "zap_gun"),
            ("Arc Rifle", "Zap Gun"),
            ("\"heavy\"", "\"hulk\""),
            ("base: 70", "base: 71"),
            ("azure", "blue"),
            ("runner", "racer"),
        ];
        files.write(root, renames.iter().fold(files.text(root), |text, (from, to)| text.replace(from, to)));
    }
    play.step(Step::Reload(files.load()));
    assert_eq!((play.run().character, play.run().stage.planet), ("racer".into(), "blue".into()));
    assert_eq!(enemy::<Identity>(&play).who.species, Species::Enemy("hulk".into()));
    assert!(ticks(&mut play, 60).iter().any(|hit| hit.source.id().as_str() == "zap_gun"));
}

#[test]
fn a_removed_weapon_comes_back_with_its_entry_and_a_removed_enemy_leaves() {
    let files = Files::new();
    files.append(
        "weapons",
        "(id: \"extra\", name: \"Extra\", form: Beam, tiers: [(cooldown: 1, range: 1), (cooldown: 2, range: 1)])",
    );
    files.append("enemies", "(id: \"extra\", name: \"Extra\", hp: (base: 500), body: Rigid)");
    files.replace("characters", "(id: \"lance\")", "(id: \"extra\", tier: 2)");
    let mut play = duel(&files, "extra", 9.0);
    let holds_it = |play: &Playthrough| {
        play.arena()
            .player::<Actions>()
            .iter()
            .any(|slot| matches!(slot.key.source, Source::Weapon(held) if held.tier == 2))
    };
    ticks(&mut play, 10);
    play.step(Step::Reload(balance(&[])));
    ticks(&mut play, 60);
    assert!(play.arena().find(Serial(1)).is_none() && !holds_it(&play) && play.points() == 0.0);
    play.step(Step::Reload(files.load()));
    assert!(holds_it(&play));
}

#[test]
fn new_rocks_sizes_and_physics_reach_the_living() {
    let mut play = duel(&Files::new(), "egg", 12.0);
    for sets in [
        &["enemies.egg.body=Rigid", "planets.azure.rocks=[Boulder(at: (12, 0), radius: 3)]"][..],
        &["enemies.egg.body=Rigid", "enemies.egg.radius=2", "planets.azure.size=(14, 14)", "planets.azure.rocks=[]"],
        &["enemies.egg.radius=2"],
    ] {
        play.step(Step::Reload(balance(&[sets, &["enemies.egg.hp.base=9999", "enemies.egg.brain=Chase"]].concat())));
        assert_eq!(play.arena().find(Serial(1)).unwrap().contains::<Rigid>(), sets.len() > 1);
        let from = enemy::<Position>(&play).now;
        assert!(play.arena().resource::<Terrain>().fits(from, enemy::<Body>(&play).radius));
        ticks(&mut play, 15);
        assert!(enemy::<Position>(&play).now.distance(from) > 0.5);
    }
    // As one of the crowd it no longer pushes the player.
    ticks(&mut play, 30);
    let player = play.arena().player::<Position>().now;
    ticks(&mut play, 30);
    assert!(play.arena().player::<Position>().now.distance(player) < 0.01);
}

#[test]
fn offers_follow_a_reload_between_waves() {
    let files = Files::new();
    files.replace("planets", "duration: 20", "duration: 1");
    let mut play = duel(&files, "egg", 20.0);
    ticks(&mut play, 60);
    let wares =
        |play: &Playthrough| play.run().stop.offers.iter().flatten().map(|offer| offer.ware).collect::<Vec<_>>();
    let mut offered = wares(&play);
    assert!(offered.iter().any(|ware| matches!(ware, Ware::Perk(_))));
    play.step(Step::Reload(files.load()));
    assert_eq!(wares(&play), offered);
    files.write("perks", "[]");
    play.step(Step::Reload(files.load()));
    offered.retain(|ware| matches!(ware, Ware::Weapon(_)));
    assert_eq!(wares(&play), offered);
    play.step(Step::Choose(Command::NextWave));
    assert_eq!(play.phase(), Phase::Fighting);
}

#[test]
fn this_wave_again_is_the_same_wave_under_the_new_numbers() {
    let (old, new) = (balance(&["characters.runner.stats.max_hp=1"]), balance(&["weapons.lance.tiers.0.damage=40"]));
    let run = Run { stage: old.stage("azure".into(), 5), ..Run::first(&old, 8) };
    let (mut again, mut fresh) =
        (Playthrough::new(old, Setup::wave(run.clone())), Playthrough::new(new.clone(), Setup::wave(run)));
    ticks(&mut again, 1500);
    assert_eq!(again.phase(), Phase::Lost);
    again.step(Step::Reload(new));
    again.step(Step::Again);
    assert_eq!(ticks(&mut again, 400), ticks(&mut fresh, 400));
    assert_eq!(
        (again.checksum(), again.points(), again.results()),
        (fresh.checksum(), fresh.points(), fresh.results())
    );
}

#[test]
fn a_burn_goes_on_under_a_new_id() {
    let files = Files::new();
    let spark = "(id: \"spark\", name: \"Spark\", form: Beam, on_hit: [Apply(status: \"smoulder\", seconds: 3)], tiers: [(damage: 4, cooldown: 99, range: 900)])";
    files.append("statuses", "(id: \"smoulder\", name: \"Smoulder\", burns: 1)");
    files.append("weapons", spark);
    let balance = files.load();
    let run = Run { weapons: vec![Held { id: "spark".into(), tier: 1 }], ..Run::first(&balance, 1) };
    let placed = vec![Placed { course: Some(Vec2::ZERO), ..Placed::at("chaser".into(), Vec2::X * 3.0) }];
    let mut play = Playthrough::new(balance, Setup { spawning: false, placed, ..Setup::wave(run) });
    ticks(&mut play, 10);
    ["statuses", "weapons"].into_iter().for_each(|root| files.replace(root, "\"smoulder\"", "\"glow\""));
    play.step(Step::Reload(files.load()));
    assert_eq!(ticks(&mut play, 60).iter().map(|hit| hit.steps.damage).collect::<Vec<_>>(), [2.0, 2.0]);
}

#[test]
fn an_edit_to_a_waves_script_neither_repeats_a_spawn_nor_skips_one() {
    let with = |script: &[(u32, &str)]| {
        let entries: String = script.iter().map(|(at, enemy)| format!(r#"(at: {at}, enemy: "{enemy}"),"#)).collect();
        let wave = format!("(duration: 9, draws_at_start: 0.001, draws_at_end: 0.001, scripted: [{entries}])");
        balance(&[&one_planet(&[&wave]), "characters.runner.weapons=[]", "characters.runner.stats.max_hp=1e6"])
    };
    let first = [(0, "heavy"), (3, "charger"), (4, "heavy")];
    // Each case is the scripts that are loaded after one second, and then the Heavies, Chargers and Shooters that come.
    let cases: [(&[&[(u32, &str)]], [usize; 3]); 6] = [
        (&[&[(2, "shooter"), (0, "heavy"), (3, "charger"), (4, "heavy")]], [2, 1, 1]),
        (&[&[(3, "charger"), (4, "heavy")]], [2, 1, 0]),
        (&[&[(4, "heavy"), (3, "charger"), (0, "heavy")]], [2, 1, 0]),
        (&[&[(2, "heavy"), (3, "charger"), (4, "heavy")]], [2, 1, 0]),
        (&[&[(0, "shooter"), (3, "charger")]], [1, 1, 1]),
        (&[&[(3, "charger")], &first], [2, 1, 0]),
    ];
    for (scripts, expected) in cases {
        let balance = with(&first);
        let mut play = Playthrough::new(balance.clone(), Setup::wave(Run::first(&balance, 1)));
        ticks(&mut play, 60);
        scripts.iter().for_each(|script| play.step(Step::Reload(with(script))));
        ticks(&mut play, 400);
        let mut arrived = Vec::new();
        play.arena().each::<&Identity>(|identity| arrived.push(identity.who.species));
        let count = |id: &str| arrived.iter().filter(|&&species| species == Species::Enemy(id.into())).count();
        assert_eq!(["heavy", "charger", "shooter"].map(count), expected, "{scripts:?}");
    }
}
