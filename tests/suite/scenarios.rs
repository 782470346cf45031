//! Every shipped scenario holds, and a scenario can fail.

use crate::support::{frozen, json, project, raw, run, scenario};
use headlong::{
    playthrough::scenario::{Scenario, ScenarioRunner},
    schema::SourceFile,
};

#[test]
fn every_shipped_scenario_holds() {
    for entry in std::fs::read_dir(project("assets/scenarios")).unwrap().map(Result::unwrap) {
        let balance = if entry.file_name() == "content" { project("assets/balance") } else { frozen() };
        let report = json(&["scenario", entry.path().to_str().unwrap(), "--balance", balance.to_str().unwrap()]);
        for scenario in report["scenarios"].as_array().unwrap() {
            assert_eq!(scenario["ok"], true, "{scenario:#}");
            assert_ne!(scenario["expectations"][0], serde_json::Value::Null, "{} expects nothing", scenario["file"]);
        }
        assert_eq!(report["ok"], true);
    }
}

#[test]
fn a_scenario_fails_when_its_rule_is_changed() {
    let output = run(&["scenario", "assets/scenarios/hit/armor.ron", "--set", "rules.armor_half_at=5"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stdout).contains("Damage(on: \"a\") should be 7.5, but at 1.00 s it is 5"));
}

#[test]
fn a_hit_that_never_came_fails() {
    let verdicts = ScenarioRunner::play(scenario("(expect: [(that: Damage(), at_most: 5)])"));
    assert_eq!((verdicts[0].ok, verdicts[0].found), (false, None));
}

#[test]
fn always_catches_a_passing_moment() {
    let ron = r#"(script: [(act: Move(1, 0)), (at: 0.3, act: Move(0, 0))],
        expect: [(that: Speed("player"), at_most: 1), (that: Speed("player"), at_most: 1, always: true)])"#;
    assert_eq!(ScenarioRunner::play(scenario(ron)).iter().map(|verdict| verdict.ok).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn what_could_only_pass_by_accident_is_refused() {
    for (ron, message) in [
        (r#"(bodies: [(name: "alpha")], expect: [(that: Hits(on: "alpah"), is: 0)])"#, "did you mean `alpha`"),
        ("(expect: [(that: Kills)])", "this expects nothing"),
        ("(seconds: 1, expect: [(that: Kills, is: 0, at: 2)])", "after the scenario's end"),
        (r#"(player: (weapons: [(id: "test_gun", tier: 2)]))"#, "has no tier 2"),
        (r#"(set: ["rules.armour_half_at=3"])"#, "did you mean `armor_half_at`"),
    ] {
        let errors = Scenario::load(SourceFile::new("s.ron", ron), raw(&[])).err().expect(ron).to_string();
        assert!(errors.contains(message), "{errors}");
    }
}
