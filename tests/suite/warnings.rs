//! What is valid but cannot do what it says gets a located warning, and nothing in a folder is skipped without a word.

use std::fs;

use serde_json::Value;

use crate::support::{Files, json, run};
use headlong::balance::{BalanceEditor, Folder};

fn check(files: &Files) -> Value {
    json(&["check", "--balance", files.folder().to_str().unwrap()])
}

#[test]
fn each_warning_points_at_its_cause_and_the_balance_still_loads() {
    let perk = |fields: &str| ("perks", format!(r#"(id: "p", name: "P", {fields}),"#));
    let action = |fields: &str| perk(&format!("actions: [({fields})]"));
    let weapon = |fields: &str| {
        ("weapons", format!(r#"(id: "w", name: "W", cooldown: 1, range: 9, {fields}, tiers: [(), ()]),"#))
    };
    let wave =
        |fields: &str| ("planets", format!(r#"(id: "p", name: "P", roster: [(enemy: "chaser")], waves: [{fields}]),"#));
    let quiet = "duration: 9, draws_at_start: 1, draws_at_end: 1";
    for ((root, entry), message) in [
        (action("clock: Weapon(1), on: ^Other, effects: [Damage(1)]"), "no other party"),
        (action("when: On(Pickup), on: ^Other, effects: [Mint(1)]"), "no other party"),
        (action("when: ^Press, clock: Weapon(1), effects: [Heal(1)]"), "only a power has a key"),
        (action("when: On(Death), effects: [^Heal(1)]"), "its user is dead"),
        (action("when: On(Death), effects: [^Emit(form: Sweep)]"), "cannot strike in melee"),
        (action("when: On(Kill), on: Other, effects: [^Damage(1)]"), "is dead"),
        (action("clock: Weapon(1), effects: [Emit(form: Trap(fires: ^OnPress))]"), "never goes off"),
        (perk(r#"stances: [(status: "rush", only_if: [^Chance(5)])]"#), "always holds"),
        (perk(r#"stances: [(status: ^"burning", only_if: [])]"#), "will not burn"),
        (perk(r#"stances: [(status: "rush", only_if: ^[SpeedAbove(9), SpeedBelow(2)])]"#), "never hold together"),
        (action("when: On(Death), only_if: [^HealthAbove(50)], effects: [Mint(1)]"), "the dead have no health"),
        (weapon(r#"form: Shot, on_hit: [Apply(status: "burning", seconds: ^0.4)]"#), "first pulse"),
        (
            (
                "planets",
                format!(
                    r#"(id: "p", name: "P", roster: [(enemy: "chaser"), (enemy: "egg", first_wave: 2)], waves: [({quiet}, weights: {{"egg": ^5}})]),"#
                ),
            ),
            "not drawn before wave 2",
        ),
        (perk("look: ^Colour(shape: Star)"), "read as a `Look`"),
        (weapon("form: Beam, on_end: ^[Mint(1)]"), "only a `Shot`, a `Trap` or a `Zone` has an end"),
        (weapon("form: Shot, on_end: [^Damage(1)]"), "acts on the ground"),
        (weapon("form: ^Shot(path: Lob)"), "hits nothing"),
        (weapon("form: ^Shot(path: Return, pierce: 1)"), "never pierces"),
        (weapon("form: ^Trap(fires: AfterFuse(30))"), "before it can go off"),
        (weapon("form: Shot, pellets: ^1000, angles: [0, 1, 2]"), "`rules.caps.shots` allows 2000"),
        (
            wave("^(duration: 9, draws_at_start: 1, draws_at_end: 5000)"),
            "4500 at once, and `rules.caps.enemies` allows 2000",
        ),
        (
            wave(&format!(r#"({quiet}, scripted: [^(at: 0, enemy: "heavy", count: 49)])"#)),
            "`rules.caps.rigid_enemies` allows 48",
        ),
        (wave(&format!(r#"({quiet}, scripted: [(at: ^9, enemy: "matriarch")])"#)), "pays nothing"),
    ] {
        let files = Files::new();
        let line = files.text(root).lines().count();
        files.append(root, &entry.replace('^', ""));
        let warnings = files.load().warnings();
        let [warning] = &warnings.0[..] else { panic!("{entry}\n{warnings}") };
        assert!(warning.summary().contains(message), "{warnings}");
        assert_eq!(warning.line_and_column(), (line, entry.find('^').unwrap() + 1), "{warnings}");
    }
}

#[test]
fn an_action_that_goes_by_the_clock_still_needs_one() {
    let files = Files::new();
    files.append("perks", r#"(id: "p", name: "P", actions: [(effects: [Heal(1)])]),"#);
    assert!(files.try_load().unwrap_err().to_string().contains("the field `clock` is missing"));
}

#[test]
fn check_lists_warnings_and_unread_files_and_succeeds() {
    let files = Files::new();
    for name in ["weapons (1).ron", "notes.txt", ".weapons.ron.swp", "extra.RON"] {
        fs::write(files.folder().join(name), "").unwrap();
    }
    fs::create_dir(files.folder().join("old")).unwrap();
    let report = check(&files);
    let messages: Vec<&str> =
        report["warnings"].as_array().unwrap().iter().map(|own| own["message"].as_str().unwrap()).collect();
    let starts = [
        "`extra.RON` is not read",
        "the folder `old` is not read",
        "`weapons (1).ron` is not read, and `weapons.ron` is",
    ];
    assert!(
        messages.len() == 3 && messages.iter().zip(starts).all(|(message, start)| message.starts_with(start)),
        "{report}"
    );
    assert_eq!((&report["ok"], &report["unread"]), (&true.into(), &serde_json::json!(["notes.txt"])));
    let output = run(&["check", "--balance", files.folder().to_str().unwrap()]);
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("warning: `extra.RON`"));
}

#[test]
fn a_missing_file_names_its_likely_cause() {
    let files = Files::new();
    let outer = Folder::At(files.folder().parent().unwrap().into()).read(&[]).unwrap_err();
    assert!(outer.0.len() == 1 && outer.to_string().contains("but in `balance` inside it"), "{outer}");
    fs::rename(files.path("weapons"), files.folder().join("weapons (1).ron")).unwrap();
    assert!(files.try_load().unwrap_err().to_string().contains("`weapons (1).ron` is here"));
}

#[test]
fn names_match_in_any_letter_case() {
    let files = Files::new();
    let shouted = files.folder().join("Rules.RON");
    fs::rename(files.path("rules"), &shouted).unwrap();
    let mut bench = BalanceEditor::new(files.load());
    bench.edit("rules.armor_half_at", "77", false).unwrap();
    bench.save(&files.folder()).unwrap();
    assert!(fs::read_to_string(shouted).unwrap().contains("armor_half_at: 77") && files.load().warnings().0.is_empty());

    let scenarios = tempfile::TempDir::new().unwrap();
    fs::write(scenarios.path().join("A.RON"), "(expect: [(that: Kills, is: 1)])").unwrap();
    fs::write(scenarios.path().join("b.ron.txt"), "").unwrap();
    let report = json(&["scenario", scenarios.path().to_str().unwrap()]);
    assert!(report["scenarios"][0]["ok"] == false && report["skipped"][0].as_str().unwrap().ends_with("b.ron.txt"));
}

#[test]
fn an_excerpt_marks_the_mistake_within_its_line() {
    let files = Files::new();
    files.write("rules", format!("(format: 1, label: \"{}\", hardest: 100, weapon_slots: 3)", "槍".repeat(400)));
    let errors = files.try_load().unwrap_err();
    let [before, marked, after] = errors.0[0].excerpt().unwrap();
    assert!(before.ends_with("槍\", hardest: ") && before.len() < 200);
    assert_eq!((marked, after), ("100", ", weapon_slots: 3)"));
}
