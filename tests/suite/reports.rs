//! A report says what happened: by first tries, by values, and with verdicts that are seldom false.

use std::{fs, path::Path, sync::Arc};

use serde_json::{Value, json as value};
use tempfile::TempDir;

use crate::support::{balance, json, one_planet, run};
use headlong::{
    arena::{Edit, Intent, Serial, Setup},
    balance::Balance,
    lab::{
        Arm, Batch, BotKind, PlayedBy, Provenance, RunResult, play_batches,
        report::{self, Study},
        study::{Comparison, Ladder, Verdict},
        table::{Cell, Table},
    },
    playthrough::{Playthrough, Step, timeline::Timeline},
    record::{Header, Recorder},
    run::{Run, SeededRng},
};

/// One short wave, which a player who stands still loses to a Chaser unless `sets` prevent it.
fn deadly(sets: &[&str]) -> Arc<Balance> {
    let planet = one_planet(&["(duration: 8, draws_at_start: 3, draws_at_end: 3)"]);
    balance(&[&[&planet, "characters.runner.weapons=[]", "characters.runner.stats.max_hp=1"], sets].concat())
}

const TOUGH: &str = "characters.runner.stats.max_hp=1e6";

fn finish_wave(timeline: &mut Timeline) {
    while !timeline.play().is_over() {
        timeline.step(Step::Tick(Intent::default()));
    }
}

fn record(folder: &Path, balance: Arc<Balance>, seed: u64, play: impl FnOnce(&mut Timeline)) {
    let mut timeline = Timeline::new(Playthrough::new(balance.clone(), Setup::wave(Run::first(&balance, seed))));
    let mut recorder = Recorder::create(folder, "run", &Header::new(timeline.play())).unwrap();
    play(&mut timeline);
    recorder.finish(&mut timeline).unwrap();
}

fn groups(folder: &Path) -> Value {
    json(&["report", folder.to_str().unwrap()])["groups"].clone()
}

#[test]
fn a_run_counts_by_its_first_death_whatever_follows() {
    let folder = TempDir::new().unwrap();
    for seed in 1..=3 {
        record(folder.path(), deadly(&[]), seed, |timeline| {
            finish_wave(timeline);
            timeline.step(Step::Again);
            if seed == 1 {
                timeline.step(Step::Reload(deadly(&[TOUGH])));
                finish_wave(timeline);
            }
        });
    }
    let group = &groups(folder.path())[0];
    assert_eq!([&group["counted"], &group["retried"], &group["won_later"], &group["edited"]], [3, 3, 1, 0], "{group}");
    assert_eq!(group["win_rate"], 0.0);
    assert_eq!(group["deaths"][0], value!({ "seed": 1, "planet": "azure", "wave": 1, "killed_by": "enemies.chaser" }));
}

#[test]
fn a_copy_counts_once_but_two_different_ends_of_one_seed_both_count() {
    let folder = TempDir::new().unwrap();
    record(folder.path(), deadly(&[]), 1, finish_wave);
    let text = std::fs::read_to_string(folder.path().join("run.hlrec")).unwrap();
    std::fs::write(folder.path().join("copy.hlrec"), &text).unwrap();
    assert_eq!(groups(folder.path())[0]["counted"], 1);
    let won = text.replace(r#""won":false"#, r#""won":true"#).replace(r#""Died""#, r#""Cleared""#);
    std::fs::write(folder.path().join("won.hlrec"), won).unwrap();
    assert_eq!(groups(folder.path())[0]["counted"], 2);
}

#[test]
fn a_win_stays_a_win_whatever_follows() {
    let folder = TempDir::new().unwrap();
    record(folder.path(), deadly(&[TOUGH]), 1, |timeline| {
        finish_wave(timeline);
        timeline.step(Step::Again);
        timeline.step(Step::Edit(Edit::Kill(Serial::PLAYER)));
        finish_wave(timeline);
    });
    let group = &groups(folder.path())[0];
    assert_eq!((&group["counted"], &group["win_rate"]), (&value!(1), &value!(1.0)));
}

#[test]
fn edited_goes_by_values_and_labels_do_not_part_a_balance() {
    let with_a_comment = || {
        let mut raw = deadly(&[]).raw.clone();
        let rules = raw.files[0].as_mut().unwrap();
        *rules = headlong::schema::SourceFile::new("rules.ron", format!("// New.\n{}", rules.text));
        Arc::new(Balance::load(raw).unwrap())
    };
    let folder = TempDir::new().unwrap();
    // Each run is left in its wave, and continued under another balance.
    for (seed, (later, counted)) in
        [(with_a_comment(), 1), (deadly(&["rules.label=B"]), 2), (deadly(&[TOUGH]), 2)].into_iter().enumerate()
    {
        let own = folder.path().join(seed.to_string());
        let mut checkpoint = None;
        record(&own, deadly(&[&format!("rules.label=Label {seed}")]), seed as u64, |timeline| {
            timeline.step(Step::Tick(Intent::default()));
            checkpoint = timeline.play().checkpoint();
        });
        let mut timeline = Timeline::new(Playthrough::resume(later, checkpoint.unwrap()));
        finish_wave(&mut timeline);
        Recorder::reopen(&own.join("run.hlrec")).unwrap().finish(&mut timeline).unwrap();
        let groups = groups(folder.path());
        assert_eq!((groups.as_array().unwrap().len(), &groups[0]["counted"]), (1, &value!(counted)), "{groups}");
    }
    assert_eq!(groups(folder.path())[0]["edited"], 1);
}

#[test]
fn a_stalled_run_gives_one_result_from_its_json_and_from_its_record() {
    let planet =
        one_planet(&[r#"(duration: 2, draws_at_start: 0, draws_at_end: 0, scripted: [(at: 0, enemy: "matriarch")])"#]);
    let inert =
        ["stances=[]", "touch=None", "brain=Still", "hp.base=1e9"].map(|set| format!("--set=enemies.matriarch.{set}"));
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name).to_str().unwrap().to_string();
    let words = ["sim", "--bot", "idle", "--set", &planet, "--record", &at("records")].map(String::from);
    let printed = json(&words.iter().chain(&inert).map(String::as_str).collect::<Vec<_>>());
    fs::write(at("SIM.JSON"), printed.to_string()).unwrap();
    let [from_json, from_record] = ["SIM.JSON", "records"].map(|input| {
        let report = json(&["report", &at(input), "--csv", &at("out.csv")]);
        (report["groups"].clone(), fs::read_to_string(at("out.csv")).unwrap())
    });
    assert!(from_json == from_record && from_json.1.contains("stalled"), "{from_json:?}\n{from_record:?}");
    let both = json(&["report", &at("")]);
    assert!(
        both["runs"] == 1 && both["repeats"] == 1 && both["skipped"][0].as_str().unwrap().contains("out.csv"),
        "{both}"
    );
}

#[test]
fn replay_checks_what_a_record_stores() {
    let folder = TempDir::new().unwrap();
    record(folder.path(), deadly(&[]), 1, |timeline| {
        finish_wave(timeline);
        timeline.step(Step::Again);
        finish_wave(timeline);
    });
    let file = folder.path().join("run.hlrec");
    let text = fs::read_to_string(&file).unwrap();
    let replay = |text: String| {
        fs::write(&file, text).unwrap();
        (
            json(&["replay", file.to_str().unwrap()]),
            String::from_utf8(run(&["replay", file.to_str().unwrap()]).stdout).unwrap(),
        )
    };
    let (sound, _) = replay(text.clone());
    assert!(sound["ok"] == true && sound["results_checked"] == true, "{sound}");
    let ended = text.split_inclusive('\n').find(|line| line.starts_with(r#"{"ended""#)).unwrap();
    for (from, to, what) in [
        (r#""outcome":"Died""#, r#""outcome":"Cleared""#, "result"),
        (ended, "", "result"),
        (ended, &ended.repeat(2), "result"),
        (r#""crit":false"#, r#""crit":true"#, "last hits"),
        (r#""retries":1"#, r#""retries":0"#, "start"),
    ] {
        let (report, _) = replay(text.replacen(from, to, 1));
        assert_eq!(report["misstated"], format!("The record misstates the {what} of wave 1 on azure."), "{to}");
        assert_eq!(report["ok"], false);
    }
    let (older, said) = replay(text.replacen(r#""simulation":"#, r#""simulation":9"#, 1));
    assert!(older["results_checked"] == false && said.contains("could not be checked"), "{said}");
    let (_, said) = replay(text.replacen(r#""build":""#, r#""build":"1\nForged"#, 1));
    assert!(said.contains("Forged") && !said.contains("\nForged"), "{said}");
}

/// Runs whose waves cleared are as lopsided as real ones: most win, and the rest die anywhere.
fn made_up(balance: &Arc<Provenance>, runs: u64, win_rate: f32, rng: &mut SeededRng) -> Batch {
    let run = |seed| {
        let waves_cleared = if rng.chance(win_rate) { 21 } else { rng.between(0.0, 21.0) as u32 };
        let checksum = rng.fork().peek().to_string();
        RunResult {
            seed,
            won: waves_cleared == 21,
            stalled: waves_cleared < 21,
            waves_cleared,
            checksum,
            ..Default::default()
        }
    };
    Batch {
        player: PlayedBy::Bot("skilled".into()),
        options: String::new(),
        runs: (0..runs).map(run).collect(),
        balance: balance.clone(),
    }
}

#[test]
fn at_most_1_command_in_20_gives_a_false_verdict_and_a_real_change_is_found() {
    const COMMANDS: usize = 1000;
    let (balance, mut rng) = (Arc::new(Provenance::of(&balance(&[]), 0)), SeededRng::new(1));
    let is_told = |verdict: Verdict| matches!(verdict, Verdict::Easier | Verdict::Harder);
    for (entries, runs, win_rate) in [(2, 100, 75.0), (2, 10, 20.0), (4, 50, 50.0), (23, 20, 75.0), (23, 5, 20.0)] {
        let mut false_verdicts = [0; 2];
        for _ in 0..COMMANDS {
            let batches: Vec<Batch> = (0..entries).map(|_| made_up(&balance, runs, win_rate, &mut rng)).collect();
            for (count, baseline) in false_verdicts.iter_mut().zip([0, Ladder::middle(&batches)]) {
                let ladder = Ladder::new(&batches[baseline], batches.iter().map(|batch| (String::new(), batch)));
                *count += usize::from(ladder.rungs.iter().any(|rung| is_told(rung.against.verdict)));
            }
        }
        assert!(false_verdicts.iter().all(|count| 20 * count <= COMMANDS), "{entries} × {runs}: {false_verdicts:?}");
    }
    let mut compare =
        || Comparison::new(&made_up(&balance, 100, 75.0, &mut rng), &made_up(&balance, 100, 45.0, &mut rng)).verdict;
    assert!((0..100).filter(|_| compare() == Verdict::Harder).count() >= 80);
}

#[test]
fn weapons_are_ranked_against_a_weapon() {
    let planet = one_planet(&["(duration: 2, draws_at_start: 1, draws_at_end: 1)"]);
    for among in ["sabre,maul,comet", "sabre"] {
        let report = json(&["rank", "weapons", "--among", among, "--runs", "1", "--set", &planet]);
        assert!(report["baseline"].as_str().unwrap().contains("--pin only="), "{report}");
    }
}

#[test]
fn a_batch_that_is_stopped_before_its_first_run_says_no_nan() {
    let balance = balance(&[]);
    let arm = Arm { run: Run::first(&balance, 1), balance, bot: BotKind::Idle };
    let (batches, _) = play_batches(&[arm.clone(), arm], 5, 1, None, &true.into(), || {});
    let ladder = Ladder::new(&batches[Ladder::middle(&batches)], [("B".into(), &batches[1])]);
    let comparison = Comparison::new(&batches[0], &batches[1]);
    let tables = vec![ladder.table("T".into(), "C", "A"), comparison.table(), report::overview(&batches)];
    let page =
        report::page(&Study { verdicts: vec![comparison.conclusion("A", "B")], tables, ..Study::default() }, &batches);
    assert!(!page.contains("NaN") && page.contains("has no finished run"));
}

#[test]
fn finished_runs_are_kept_when_the_record_folder_fails() {
    let (scratch, balance) = (TempDir::new().unwrap(), deadly(&[]));
    let (folder, arm) =
        (scratch.path().join("records"), Arm { run: Run::first(&balance, 1), balance, bot: BotKind::Idle });
    let spoil = || _ = fs::remove_dir_all(&folder).and_then(|()| fs::write(&folder, ""));
    let (batches, failure) = play_batches(&[arm], 5, 1, Some(&folder), &false.into(), spoil);
    assert!(batches[0].runs.len() == 1 && failure.is_some());
}

#[test]
fn a_csv_file_keeps_its_text_and_digits_in_excel() {
    let cells =
        ["Größe", "-5", "1/2", "1234567e89012345", "=1+1"].map(Cell::from).into_iter().chain([Cell::Whole(u64::MAX)]);
    let csv = Table::new("T", ["C"], cells.map(|cell| vec![cell])).csv();
    let expected = "\u{feff}C\r\nGröße\r\n-5\r\n'1/2\r\n'1234567e89012345\r\n'=1+1\r\n'18446744073709551615\r\n";
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
}
