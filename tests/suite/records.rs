//! A record replays exactly, opens whatever is cut off it, and is refused clearly when it must be.

use std::{fs, path::Path};

use proptest::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

use crate::stepping::eventful_run;

use crate::support::{balance, json, run, seeded};
use headlong::{
    playthrough::{
        Step,
        timeline::{StepSize, Timeline},
    },
    record::{Header, Record, Recorder, SIMULATION},
};

/// The text of the eventful run's record, and its checksum.
fn recorded() -> (String, String) {
    let (folder, (start, steps, checksum)) = (TempDir::new().unwrap(), eventful_run());
    let (mut timeline, mut recorder) =
        (Timeline::new(start()), Recorder::create(folder.path(), "run", &Header::new(&start())).unwrap());
    for step in steps {
        timeline.step(step);
        recorder.catch_up(&timeline).unwrap();
    }
    (fs::read_to_string(recorder.path()).unwrap(), format!("{checksum:016x}"))
}

fn with_file<T>(bytes: impl AsRef<[u8]>, work: impl FnOnce(&Path) -> T) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), bytes).unwrap();
    work(file.path())
}

fn replay(text: &str, more: &[&str]) -> Value {
    with_file(text, |file| json(&[&["replay", file.to_str().unwrap()], more].concat()))
}

#[test]
fn a_run_with_reloads_replays_plainly_and_stepped_under_any_other_balance() {
    let (text, checksum) = recorded();
    for more in [&[][..], &["--stepped"], &["--set", "rules.base_move_speed=2", "--balance", "nowhere"]] {
        let report = replay(&text, more);
        assert_eq!(
            (&report["ok"], &report["checksum"], &report["diverged_at"]),
            (&true.into(), &checksum.as_str().into(), &Value::Null)
        );
        assert_eq!(report["reloads"][0], "Arc Rifle, tier 1, cooldown 0.9 → 0.2");
    }
}

#[test]
fn one_changed_input_is_caught_in_its_second() {
    let mut lines: Vec<String> = recorded().0.lines().map(String::from).collect();
    let second_second = lines.iter().position(|line| line.starts_with("{\"checksum\":[60,")).unwrap() + 1;
    let mut line: Value = serde_json::from_str(&lines[second_second]).unwrap();
    line["ticks"][0] = (line["ticks"][0].as_i64().unwrap() ^ 1).into();
    lines[second_second] = line.to_string();
    let report = replay(&(lines.join("\n") + "\n"), &[]);
    assert_eq!((&report["ok"], &report["diverged_at"]), (&false.into(), &2.into()));
}

#[test]
fn sim_records_a_whole_run_in_under_a_megabyte() {
    let folder = TempDir::new().unwrap();
    let run = json(&["sim", "--seed", "2", "--record", folder.path().to_str().unwrap()])["runs"][0].clone();
    let file = folder.path().join("seed-2.hlrec");
    let report = json(&["replay", file.to_str().unwrap()]);
    assert_eq!([&report["checksum"], &report["ticks"]], [&run["checksum"], &run["ticks"]]);
    assert_eq!(report["waves"][0]["kills"], run["waves"][0]["kills"]);
    assert!(run["ticks"].as_u64().unwrap() > 10_000 && fs::metadata(file).unwrap().len() < 1_000_000);
}

#[test]
fn the_hits_before_a_death_can_be_read_where_it_no_longer_replays() {
    let folder = TempDir::new().unwrap();
    json(&["sim", "--bot", "idle", "--wave", "7", "--record", folder.path().to_str().unwrap()]);
    let text = fs::read_to_string(folder.path().join("seed-1.hlrec")).unwrap();
    let (same, other) =
        (replay(&text, &["--hits"]), replay(&text.replace("base_move_speed: 7", "base_move_speed: 1"), &[]));
    let fatal = same["hits"].as_array().unwrap().iter().rfind(|hit| hit["target"]["serial"] == 0).unwrap();
    assert_eq!((&other["ok"], other["last_hits"].as_array().unwrap().last()), (&false.into(), Some(fatal)));
}

#[test]
fn a_record_from_another_simulation_says_so_and_starts_its_waves() {
    let (text, checksum) = recorded();
    // The first wave plays out otherwise, and the second has its own start.
    let older = text.replacen(&format!("\"simulation\":{SIMULATION}"), "\"simulation\":0", 1).replacen(
        "\"seed\":7,\"character\"",
        "\"seed\":8,\"character\"",
        1,
    );
    let report = replay(&older, &[]);
    assert_eq!((&report["simulation_changed"], &report["diverged_at"]), (&true.into(), &1.into()));
    assert_eq!(report["waves"].as_array().unwrap().len(), 2);
    let mut timeline = with_file(&older, Record::open).unwrap().timeline().unwrap();
    let second = timeline.waves().nth(1).unwrap().0;
    assert!(timeline.go_to(second));
    while timeline.run(StepSize::Step).is_some() {}
    assert_eq!(format!("{:016x}", timeline.play().checksum()), checksum);
}

#[test]
fn a_replay_stops_just_before_the_system_that_panicked() {
    let text = recorded().0;
    let upto = text.find("{\"checksum\":[60,").unwrap();
    let panicked =
        format!("{}{}\n", &text[..upto], r#"{"panic":{"system":"rapier_step","position":16,"message":"boom"}}"#);
    let report = replay(&panicked, &[]);
    assert_eq!((&report["ticks"], &report["panic"]["message"]), (&59.into(), &"boom".into()));
    let output = with_file(&panicked, |file| run(&["replay", file.to_str().unwrap()]));
    assert!(String::from_utf8_lossy(&output.stdout).contains("panicked in rapier_step: boom"));
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused() {
    let text = recorded().0;
    for (text, message) in [
        (String::new(), "is not a Headlong record"),
        ("{\"other\": 1}\n".into(), "is not a Headlong record"),
        (text.replacen("\"headlong_record\":1", "\"headlong_record\":2", 1), "update the game"),
        (text.replacen("{\"ticks\":[", "{\"ticks\":[?", 1), "is damaged at line 4"),
        (text.lines().next().unwrap().to_string() + "\n", "ends before its first wave"),
        (text.replacen("armor_half_at: 15", "armor_half_at: 0", 1), "has a balance that does not load"),
    ] {
        let error = with_file(text, Record::open).and_then(Record::timeline).err().expect(message).to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn taking_over_makes_a_record_of_its_own_that_replays() {
    let (folder, text) = (TempDir::new().unwrap(), recorded().0);
    let mut timeline = with_file(&text, Record::open).unwrap().timeline().unwrap();
    (0..250).map(|_| StepSize::Step).chain([StepSize::System; 9]).for_each(|step_size| _ = timeline.run(step_size));
    assert!(timeline.branch());
    timeline.step(Step::Reload(balance(&[])));
    (0..70).for_each(|_| {
        timeline.step(Step::Tick(
            headlong::arena::Intent::toward(bevy::math::Vec2::X).pressing([true, false], Default::default()),
        ))
    });
    timeline.step(Step::Again);
    (0..25).for_each(|_| timeline.step(Step::Tick(headlong::arena::Intent::toward(bevy::math::Vec2::Y))));
    let mut recorder = Recorder::create(folder.path(), "run", &Header::new(timeline.play())).unwrap();
    recorder.finish(&mut timeline).unwrap();
    let report = json(&["replay", recorder.path().to_str().unwrap()]);
    assert_eq!(
        (&report["ok"], &report["checksum"]),
        (&true.into(), &format!("{:016x}", timeline.play().checksum()).into())
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn what_is_left_of_a_cut_record_opens_and_matches(cut: prop::sample::Index) {
        let text = recorded().0;
        let first_tick = text.find("{\"ticks\":[").unwrap();
        let left = &text.as_bytes()[..first_tick + cut.index(text.len() - first_tick)];
        let mut timeline = with_file(left, Record::open).unwrap().timeline().unwrap();
        while timeline.run(StepSize::Step).is_some() {}
        prop_assert_eq!(timeline.diverged_at(), None);
    }
}

#[test]
fn text_in_a_record_cannot_steer_the_terminal() {
    let text = recorded().0.replacen(r#""platform":""#, r#""platform":"\u001b[2J"#, 1);
    for text in [format!("{text}\"\\u001b[2J\"\n"), text] {
        let output = with_file(text, |file| run(&["replay", file.to_str().unwrap()]));
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("[2J") && !said.contains('\u{1b}'), "{said}");
    }
}

#[test]
fn a_record_of_endless_reloads_is_refused() {
    let text = recorded().0 + &"{\"reload\":[]}\n".repeat(200_001);
    assert!(with_file(text, Record::open).is_err_and(|error| error.to_string().contains("200000 reloads")));
}

#[test]
fn a_listed_hit_names_the_wave_that_a_replay_opens() {
    let folder = TempDir::new().unwrap();
    let planet = |id| {
        format!(
            r#"(id: "{id}", name: "P", roster: [(enemy: "chaser")], waves: [(duration: 6, draws_at_start: 3, draws_at_end: 3)])"#
        )
    };
    let planets = format!("planets=[{}, {}]", planet("near"), planet("far"));
    run(&["sim", "--set", &planets, "--record", folder.path().to_str().unwrap()]);
    let file = folder.path().join("seed-1.hlrec");
    let listed = |least| {
        String::from_utf8(run(&["replay", file.to_str().unwrap(), "--hits", "--at-least", least]).stdout).unwrap()
    };
    assert!(listed("1").contains("On far, wave 1, tick") && !listed("1e6").contains(" hits "));

    let mut timeline = Record::open(&file).unwrap().timeline().unwrap();
    assert_eq!(timeline.start_of_wave(Some("far".into()), 2), None);
    assert_eq!(timeline.start_of_wave(Some("far".into()), 1), timeline.start_of_wave(None, 2));
    timeline.go_to(timeline.start_of_wave(Some("far".into()), 1).unwrap());
    assert_eq!(timeline.play().stage().planet, "far".into());
}

#[test]
fn a_testers_name_cannot_add_a_line_to_a_report() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("run.hlrec");
    fs::write(&file, recorded().0.replacen(r#""tester":""#, r#""tester":"A\nB"#, 1)).unwrap();
    let said = String::from_utf8(run(&["report", file.to_str().unwrap()]).stdout).unwrap();
    assert!(said.contains("Tester A B:") && !said.contains("A\nB"), "{said}");
}
