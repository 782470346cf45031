//! The command line, as scripts use it.

use serde_json::json as value;

use crate::support::{assert_near, frozen, headlong, json, run};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn check_lists_the_ids() {
    let report = json(&["check"]);
    assert_eq!((&report["ok"], &report["errors"]), (&value!(true), &value!([])));
    assert!(report["ids"]["enemies"].as_array().unwrap().contains(&value!("egg")));
}

#[test]
fn init_writes_a_valid_folder_and_overwrites_nothing() {
    let scratch = tempfile::TempDir::new().unwrap();
    let folder = scratch.path().join("my balance");
    let (rules, folder) = (folder.join("rules.ron"), folder.to_str().unwrap());
    assert!(headlong(&["init", folder]).output().unwrap().status.success());
    std::fs::write(&rules, "(format: 1, base_move_speed: 9)").unwrap();
    assert_eq!(run(&["init", folder]).status.code(), Some(1));
    assert_eq!(json(&["explain", "stats", "--balance", folder])["move_speed"], 9.0);
}

#[test]
fn explain_stats_applies_the_caps() {
    let stats = "--stat speed=20 --stat armor=15 --stat damage_taken=-200 --stat dodge=90 --stat crit_chance=150 --stat life_steal=120 \
                 --stat attack_speed=100 --stat ability_cooldown=-300 --stat range=-100";
    let report = json(&words(&format!("explain stats {stats}")));
    let expected = [
        ("move_speed", 8.4),
        ("damage_taken_multiplier", 0.05),
        ("dodge", 75.0),
        ("crit_chance", 100.0),
        ("life_steal", 100.0),
        ("weapon_cooldown_multiplier", 0.5),
        ("ability_cooldown_multiplier", 10.0),
        ("range_multiplier", 0.01),
    ];
    for (key, expected) in expected {
        assert_near(report[key].as_f64().unwrap() as f32, expected);
    }
}

#[test]
fn explain_weapon_follows_overrides() {
    let report = json(&words(
        "explain weapon arc_rifle --stat ranged_damage=20 --stat damage=4 --stat attack_speed=100 --relative-speed 25 \
         --set weapons.arc_rifle.tiers.0.damage=10 --set weapons.arc_rifle.form.speed=20 --set weapons.arc_rifle.tiers.0.cooldown=1 \
         --set weapons.arc_rifle.crit_chance=50 --set weapons.arc_rifle.scaling.ranged_damage=90",
    ));
    assert_eq!((&report["kind"], &report["scaling"]), (&value!("projectile"), &value!({ "ranged_damage": 90.0 })));
    let expected = [
        ("base_damage", 10.0),
        ("damage", 32.0),
        ("crit_multiplier", 2.0),
        ("launch_speed", 20.0),
        ("velocity_multiplier", 1.5625),
        ("cooldown", 0.5),
        ("dps", 150.0),
    ];
    for (key, expected) in expected {
        assert_eq!(report[key], expected, "{key}");
    }
}

#[test]
fn explain_enemy_grows_it_by_wave_and_difficulty() {
    let line = "explain enemy chaser --planet azure --set enemies.chaser.hp=(base:10,per_wave:24) --set rules.difficulty.hp=(scale_pd:1.5,scale_td:1.1)";
    assert_near(json(&words(&format!("{line} --wave 1 --pd 2 --td 3")))["hp"].as_f64().unwrap() as f32, 101.8215);
    // Two waves cleared make TD 2.
    assert_near(json(&words(&format!("{line} --wave 3")))["hp"].as_f64().unwrap() as f32, 82.0 * 1.21);
}

#[test]
fn explain_wave_gives_shares_that_sum_to_100() {
    assert_eq!(json(&words("explain wave --planet azure --wave 1"))["shares"], value!({ "chaser": 100.0 }));
    let late = json(&words("explain wave --planet azure --wave 10000"));
    assert_near(late["shares"].as_object().unwrap().values().map(|share| share.as_f64().unwrap() as f32).sum(), 100.0);
}

#[test]
fn one_seed_gives_one_checksum_in_two_processes() {
    let together = json(&words("sim --seed 3 --runs 2 --jobs 2"));
    let alone = json(&words("sim --seed 4 --jobs 1"));
    assert_eq!(together["runs"][1], alone["runs"][0]);
    assert_ne!(together["runs"][0]["checksum"], together["runs"][1]["checksum"]);
}

#[test]
fn skill_wins_and_idling_loses() {
    let [skilled, idle] =
        ["skilled", "idle"].map(|bot| json(&["sim", "--runs", "6", "--bot", bot])["win_rate"].as_f64().unwrap());
    assert!(skilled > 0.0 && idle == 0.0, "{skilled} and {idle}");
}

#[test]
fn bench_dumps_the_horde() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for baseline in [&[][..], &["--baseline"]] {
        let report = json(
            &[&words("bench horde --enemies 200 --ticks 20 --dump")[..], &[file.path().to_str().unwrap()], baseline]
                .concat(),
        );
        let csv = std::fs::read_to_string(file.path()).unwrap();
        assert_eq!((csv.lines().next(), csv.lines().count()), (Some("x,y,radius"), 201));
        assert_eq!(report["systems"]["separate_crowd"].is_number(), baseline.is_empty());
    }
}

#[test]
fn a_mistake_is_named_and_never_a_panic() {
    for (line, status, message) in [
        ("explain weapon arc_rifel", 2, "did you mean `arc_rifle`"),
        ("explain weapon lance --tier 9", 2, "no tier 9"),
        ("explain weapon lance --tier 0", 2, "no tier 0"),
        ("explain stats --stat armour=3", 2, "did you mean `armor`"),
        ("explain stats --stat armor=NaN", 2, "`NaN` is not a number"),
        ("explain wave --planet mars --wave 1", 2, "unknown planet `mars`"),
        ("explain wave --wave 0", 2, "--wave"),
        ("sim --pin perk=nope", 2, "unknown perk `nope`"),
        ("sim --runs 0", 2, "--runs"),
        ("check --set rules", 2, "PATH=VALUE"),
        ("check --set rules.base_move_sped=9", 1, "did you mean `base_move_speed`"),
        ("check --set rules.armor_half_at=0", 1, "out of range"),
        ("check --set rules.base_move_speed=fast", 1, "must be a number"),
        ("check --set weapons.arc_rifle.damage=99", 1, "weapons.arc_rifle.tiers.0.damage"),
        ("sim --runs 0 --json", 2, "{\"ok\":false"),
        ("replay README.md", 1, "README.md is not a Headlong record"),
        ("play --replay README.md", 1, "README.md is not a Headlong record"),
        ("check --balance no/such/folder", 1, "no/such/folder"),
        ("scenario nothing.ron", 1, "nothing.ron"),
        ("bench horde --enemies 5 --ticks 1 --dump no/such/file.csv", 1, "no/such/file.csv"),
        ("play", 1, "headlong sim"),
    ] {
        let output = run(&words(line));
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(
            output.status.code() == Some(status) && said.contains(message) && !said.contains("panicked"),
            "{line}: {:?}\n{said}",
            output.status
        );
    }
}

#[test]
fn every_command_gives_an_example_in_its_help() {
    let simple =
        "play init pack check explain bench scenario sim compare sweep rank report replay".split(' ').map(String::from);
    let topics = "stats weapon enemy wave power".split(' ').map(|topic| format!("explain {topic}"));
    for command in
        simple.chain(topics).chain(["horde", "window", "tools", "sound"].map(|bench| format!("bench {bench}")))
    {
        let help = String::from_utf8(run(&words(&format!("{command} --help"))).stdout).unwrap();
        assert!(help.contains(&format!("Example: headlong {command}")) && !help.contains('\u{1b}'), "{help}");
    }
}

#[test]
fn a_closed_pipe_is_no_fault() {
    for line in ["--help", "check", "sim --bot idle --set rules.velocity.debug_log=true"] {
        let (_, pipe) = std::io::pipe().unwrap();
        let status = headlong(&words(line)).stdout(pipe.try_clone().unwrap()).stderr(pipe).status().unwrap();
        assert_eq!(status.code(), Some(0), "{line}");
    }
}

#[test]
fn nothing_that_goes_into_a_pipe_has_colour() {
    for line in ["check --set rules.format=x", "sim --bot idle --set rules.velocity.debug_log=true", "sim --bad"] {
        let output = run(&words(line));
        assert!(!output.stderr.is_empty() && ![output.stdout, output.stderr].concat().contains(&0x1b), "{line}");
    }
}

#[test]
fn hits_are_logged_only_on_request() {
    let log = |more: &str| run(&words(&format!("scenario assets/scenarios/speed/shot_closing.ron{more}"))).stderr;
    assert_eq!(log(""), b"");
    assert!(String::from_utf8(log(" --set rules.velocity.debug_log=true")).unwrap().contains("velocity: × 1.563"));
}

#[test]
fn explain_enemy_goes_by_the_planet_that_has_it() {
    assert_eq!(json(&words("explain enemy brute"))["planet"], "umbra");
    assert!(String::from_utf8(run(&words("explain enemy brute --planet azure")).stdout).unwrap().contains("neither"));
}

#[cfg(unix)]
#[test]
fn init_on_a_full_disk_leaves_nothing() {
    let scratch = tempfile::TempDir::new().unwrap();
    // The limit, in blocks of 512 bytes, lets the first files through and not the largest.
    let output = std::process::Command::new("sh")
        .args([
            "-c",
            r#"trap '' XFSZ; ulimit -f 30; exec "$0" init "$1/new/balance" --balance "$2""#,
            env!("CARGO_BIN_EXE_headlong"),
        ])
        .args([scratch.path(), &frozen()])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{output:?}");
    assert_eq!(std::fs::read_dir(scratch.path()).unwrap().count(), 0);
}

#[test]
fn explain_gives_no_multiplier_to_a_weapon_that_speed_does_not_scale() {
    assert_eq!(json(&words("explain weapon mortar --relative-speed 30"))["velocity_multiplier"], 1.0);
}
