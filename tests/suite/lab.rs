//! Batches, their statistics and the report.

use std::{fs, path::Path, sync::atomic::AtomicBool};
#[cfg(unix)]
use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use serde_json::{Value, json as value};
use tempfile::TempDir;

use crate::support::{Files, balance, headlong, json, one_planet, run};
use headlong::{
    lab::{BotKind, guarded, simulate, stats::Estimate},
    run::Run,
};

/// Three short waves, which the novice sometimes loses.
fn short_game() -> Files {
    let files = Files::new();
    let wave = "(duration: 8, draws_at_start: 7, draws_at_end: 7)";
    let planets = one_planet(&[wave; 3]);
    files.write("planets", planets.trim_start_matches("planets=").replace("roster", "size: (16, 14), roster"));
    files
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn sim(files: &Files, options: &str) -> Value {
    let folder = files.folder();
    json(&["sim", "--balance", text(&folder)].into_iter().chain(options.split(' ')).collect::<Vec<_>>())
}

#[track_caller]
fn assert_interval(found: Estimate, [value, low, high]: [f64; 3]) {
    let is_near =
        [(found.value, value), (found.low, low), (found.high, high)].iter().all(|(a, b)| (a - b).abs() < 6e-4);
    assert!(is_near, "{found:?}");
}

#[test]
fn intervals_match_known_values() {
    // Student's sleep data: the paired differences.
    assert_interval(Estimate::mean([1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4]), [1.58, 0.7001, 2.4599]);
    // Newcombe's examples of Wilson's interval.
    assert_interval(Estimate::share(81, 263), [0.308, 0.2553, 0.3662]);
    assert_interval(Estimate::share(0, 20), [0.0, 0.0, 0.1611]);
    // By hand: 10/102 ± 1.96 × √(21 − 100/102) / 102.
    assert_interval(Estimate::paired_share(15, 5, 100), [0.1, 0.0121, 0.184]);
    assert!(Estimate::mean([3.0]).low.is_nan());
}

#[test]
fn a_balance_differs_from_itself_by_exactly_0() {
    let (a, b) = (short_game(), short_game());
    b.replace("rules", "// The constants", "// A comment is no change. The constants");
    let report = json(&["compare", text(&a.folder()), text(&b.folder()), "--runs", "4", "--bot", "novice"]);
    assert_eq!(report["changes"], value!([]));
    for (name, metric) in report["metrics"].as_object().unwrap() {
        assert_eq!([&metric["delta"], &metric["low"], &metric["high"]], [0.0; 3], "{name}");
    }
}

#[test]
fn doubled_enemy_health_is_found_with_the_right_sign() {
    let (usual, tough) = (short_game(), short_game());
    for (files, health) in [(&usual, 15), (&tough, 30)] {
        let edits = [&format!("hp.base={health}"), "hp.per_wave=0", "damage.base=1", "damage.per_wave=0"]
            .map(|edit| format!("enemies.chaser.{edit}").parse().unwrap());
        let edited = files.load().raw.with_edits_written(&edits).unwrap();
        fs::remove_dir_all(files.folder()).unwrap();
        edited.copy_to(&files.folder()).unwrap();
    }
    let compare = |a: &Files, b: &Files| {
        json(&["compare", text(&a.folder()), text(&b.folder()), "--runs", "12", "--bot", "novice"])
    };
    let (harder, easier) = (compare(&usual, &tough), compare(&tough, &usual));
    assert_eq!(harder["changes"], value!([{ "path": "enemies.chaser.hp.base", "a": 15, "b": 30 }]), "{harder}");
    assert!(harder["metrics"]["damage_taken"]["low"].as_f64().unwrap() > 0.0, "{harder:#}");
    assert!(easier["metrics"]["damage_taken"]["high"].as_f64().unwrap() < 0.0, "{easier:#}");
    // Every run is won on both sides, and a verdict goes by waves cleared alone.
    assert_eq!(harder["verdict"], "unclear");
}

#[test]
fn a_deadly_enemy_makes_a_balance_harder() {
    let (usual, deadly) = (short_game(), short_game());
    deadly.replace(
        "enemies",
        "hp: (base: 12, per_wave: 2.4),\n        damage: (base: 5.6,",
        "hp: (base: 900),\n damage: (base: 900,",
    );
    for (a, b, verdict) in [(&usual, &deadly, "B is harder than A"), (&deadly, &usual, "B is easier than A")] {
        let report = json(&["compare", text(&a.folder()), text(&b.folder()), "--runs", "10", "--bot", "novice"]);
        assert!(report["verdicts"][0].as_str().unwrap().starts_with(verdict), "{report}");
    }
}

#[test]
fn jobs_do_not_change_a_batch() {
    let files = short_game();
    assert_eq!(sim(&files, "--runs 5 --jobs 1"), sim(&files, "--runs 5 --jobs 3"));
}

#[cfg(target_os = "linux")]
#[test]
fn parts_from_gnu_parallel_merge_into_the_whole() {
    let (files, scratch) = (short_game(), TempDir::new().unwrap());
    let at = |name: &str| scratch.path().join(name);
    fs::create_dir(at("parts")).unwrap();
    // The parts overlap by a seed each.
    let status = Command::new("parallel")
        .current_dir(scratch.path())
        .env("PARALLEL_HOME", scratch.path())
        .envs([("GAME", env!("CARGO_BIN_EXE_headlong")), ("BALANCE", text(&files.folder()))])
        .args([
            r#""$GAME" sim --balance "$BALANCE" --bot novice --seed {} --runs 3 --jobs 1 --json > parts/{}.json"#,
            ":::",
            "1",
            "3",
            "5",
        ])
        .status();
    assert!(status.unwrap().success());
    fs::write(at("whole.json"), sim(&files, "--bot novice --runs 7").to_string()).unwrap();
    let [parts, whole] = ["parts", "whole.json"].map(|input| {
        let (html, csv) = (at(&format!("{input}.html")), at(&format!("{input}.csv")));
        let report = json(&["report", text(&at(input)), "--html", text(&html), "--csv", text(&csv)]);
        (report, fs::read_to_string(html).unwrap(), fs::read_to_string(csv).unwrap())
    });
    assert_eq!((&parts.0["runs"], &parts.0["repeats"]), (&value!(7), &value!(2)));
    assert_eq!((&parts.0["groups"], &parts.2), (&whole.0["groups"], &whole.2));
    assert!(parts.1 == whole.1);
    fs::write(at("parts/other.json"), sim(&files, "--bot novice --set rules.base_move_speed=8").to_string()).unwrap();
    let groups = &json(&["report", text(&at("parts")), "--html", text(&at("both.html"))])["groups"];
    assert_eq!(groups.as_array().unwrap().len(), 2);
}

#[test]
fn a_run_can_be_watched_from_the_command_that_is_printed() {
    let files = short_game();
    let options =
        "--bot novice --character wisp --difficulty 1 --pin up=zap --pin perk=thorns --set rules.base_move_speed=8";
    let batch = sim(&files, &format!("--runs 3 {options}"));
    let folder = files.folder();
    let printed = run(&["sim", "--balance", text(&folder), "--seed", "3"]
        .into_iter()
        .chain(options.split(' '))
        .collect::<Vec<_>>())
    .stdout;
    let printed = String::from_utf8(printed).unwrap();
    let options = printed.lines().find_map(|line| line.strip_prefix("To watch: headlong play ")).unwrap();
    assert_eq!(json(&["sim"].into_iter().chain(options.split(' ')).collect::<Vec<_>>())["runs"][0], batch["runs"][2]);
}

#[test]
fn a_panic_is_a_result_with_its_seed() {
    let result = guarded(7, || panic!("the sky fell")).unwrap().unwrap();
    assert_eq!((result.seed, result.panic.as_deref(), result.counts()), (7, Some("the sky fell"), false));
}

#[test]
fn a_boss_that_cannot_die_stalls_a_run_and_the_batch_goes_on() {
    let planet =
        one_planet(&[r#"(duration: 1, draws_at_start: 0, draws_at_end: 0, scripted: [(at: 0, enemy: "matriarch")])"#]);
    let inert = ["stances=[]", "touch=None", "brain=Still", "stats.damage_taken=-90", "hp.base=1e9"]
        .map(|set| format!("--set=enemies.matriarch.{set}"));
    let words =
        ["sim", "--runs", "2", "--bot", "idle", "--set", &planet].into_iter().chain(inert.iter().map(String::as_str));
    let report = json(&words.collect::<Vec<_>>());
    assert_eq!([&report["runs"][0]["stalled"], &report["runs"][1]["stalled"]], [true; 2], "{report}");
    assert!(report["faults"][1].as_str().unwrap().starts_with("Seed 2 passed its tick limit"));
}

#[test]
fn a_stopped_run_is_no_result() {
    let balance = balance(&[]);
    let run = Run::first(&balance, 1);
    assert_eq!(simulate(balance, run, BotKind::Skilled, None, &AtomicBool::new(true)).unwrap(), None);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_runs() {
    let (files, records) = (short_game(), TempDir::new().unwrap());
    let mut child = headlong(&["sim", "--json", "--runs", "100000", "--jobs", "1", "--balance", text(&files.folder())])
        .args(["--record", text(records.path())])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    while !records.path().join("seed-3.hlrec").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let lines: String = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap).collect();
    let report: Value = serde_json::from_str(&lines).unwrap();
    assert_eq!((child.wait().unwrap().code(), &report["interrupted"]), (Some(1), &value!(true)));
    assert_eq!(report["runs"][1], sim(&files, "--seed 2")["runs"][0]);
}

#[test]
fn sweep_and_rank_order_what_is_plainly_better() {
    let (files, common) = (short_game(), ["--runs", "6", "--bot", "novice", "--balance"]);
    let (folder, ask) =
        (files.folder(), |words: &[&str], folder: &Path| json(&[words, &common, &[text(folder)]].concat()));
    let sweep = ask(
        &[
            "sweep",
            "enemies.chaser.damage.base=0,500",
            "--set",
            "enemies.chaser.hp.base=500",
            "--set",
            "enemies.chaser.damage.per_wave=0",
        ],
        &folder,
    );
    assert_eq!([&sweep["points"][0]["win_rate"], &sweep["points"][1]["win_rate"]], [1.0, 0.0]);
    let rank = ask(
        &[
            "rank",
            "perks",
            "--among",
            "afterburner,plating",
            "--set",
            "enemies.chaser.hp.base=500",
            "--set",
            "enemies.chaser.damage.base=50",
            "--set",
            "perks.plating.stats.max_hp=100000",
        ],
        &folder,
    );
    assert_eq!((&rank["entries"][0]["id"], &rank["entries"][0]["win_rate"]), (&value!("plating"), &value!(1.0)));
    assert_eq!(rank["verdicts"][0], "Stronger than the usual run: Plating.");
}

#[test]
fn a_testers_words_stay_text_and_a_retried_run_is_marked() {
    let (files, scratch) = (short_game(), TempDir::new().unwrap());
    let at = |name: &str| scratch.path().join(name);
    sim(&files, &format!("--runs 2 --record {}", text(scratch.path())));
    for (name, retries) in [("seed-1.hlrec", 0), ("seed-2.hlrec", 2)] {
        let record = fs::read_to_string(at(name)).unwrap();
        let record = record.replacen(r#""tester":"","bot":"skilled""#, r#""tester":"=cmd()<script>","bot":null"#, 1);
        let note = value!({ "note": { "text": "<img src=x>", "tick": 5, "hits": [], "stage": { "planet": "azure", "wave": 1, "difficulty": { "permanent": 0, "temporary": 0 } } } });
        fs::write(
            at(name),
            format!("{}{note}\n", record.replace(r#""retries":0"#, &format!(r#""retries":{retries}"#))),
        )
        .unwrap();
    }
    let report = json(&["report", text(scratch.path()), "--html", text(&at("r.html")), "--csv", text(&at("r.csv"))]);
    assert_eq!((&report["groups"][0]["runs"], &report["groups"][0]["counted"]), (&value!(2), &value!(1)), "{report}");
    let (html, csv) = (fs::read_to_string(at("r.html")).unwrap(), fs::read_to_string(at("r.csv")).unwrap());
    assert!(html.contains("&lt;img src=x&gt;") && html.contains("=cmd()&lt;script&gt;") && html.contains("retried"));
    assert!(!html.contains("<script") && !html.contains("<img") && !html.contains("src=\"http"));
    assert!(csv.contains("=cmd()") && !csv.contains(",=") && !csv.contains("\n="), "{csv}");
}

#[test]
fn no_interval_passes_the_last_wave() {
    let runs = [(true, 21), (true, 21), (false, 15)].map(|(won, waves_cleared)| headlong::lab::RunResult {
        won,
        waves_cleared,
        ..Default::default()
    });
    let waves = headlong::lab::study::Metric::WavesCleared.estimate(runs.iter());
    assert_eq!((waves.value, waves.high), (19.0, 21.0));
}
