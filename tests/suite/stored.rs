//! What users have stored: files of format 1 open in every later version, and a damaged one is refused or plays, but never panics.

use std::{fs, path::PathBuf};

use proptest::{prelude::*, sample::Index};
use tempfile::TempDir;

use crate::support::{assert_near, balance, json, project, raw, seeded};
use headlong::{
    arena::Intent,
    lab::{Bot, BotKind},
    playthrough::{Playthrough, Step, scenario::Scenario, timeline::StepSize},
    record::{Record, Save, Stored},
    schema::SourceFile,
};

fn fixture(name: &str) -> PathBuf {
    project("tests/fixtures/format-1").join(name)
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let checkpoint = Save::read(&fixture("run.hlsave")).unwrap().checkpoint;
    let play = Playthrough::resume(balance(&[]), checkpoint);
    let (run, locks) = (play.run(), play.run().stop.offers.iter().flatten().map(|offer| offer.is_locked));
    assert_eq!((run.seed, run.stage.wave, run.weapons.len(), run.boosts.len()), (899_619, 2, 4, 1));
    assert_eq!(locks.collect::<Vec<_>>(), [false, true]);
    assert_near(run.points, 79.1);
}

#[test]
fn a_record_of_format_1_opens_whole() {
    let report = json(&["replay", fixture("run.hlrec").to_str().unwrap()]);
    assert_eq!(
        (&report["notes"][0]["text"], &report["waves"][0]["ticks"]),
        (&"Größe: is this too dear?".into(), &240.into())
    );
    assert_eq!(report["simulation_changed"], true, "the record is of simulation 1");
}

#[cfg(feature = "window")]
#[test]
fn settings_of_format_1_open_whole() {
    use headlong::game::storage::profile::Profile;
    let mut stored: serde_json::Value = serde_json::from_slice(&fs::read(fixture("settings.json")).unwrap()).unwrap();
    assert_eq!(serde_json::json!(Profile::read(&fixture("settings.json")).unwrap())["bindings"], stored["bindings"]);
    // Most of the stored values are the defaults, which a field that is no longer read would have too.
    for value in stored["settings"].as_object_mut().unwrap().values_mut() {
        *value = value.as_bool().map_or(90.into(), |is_on| (!is_on).into());
    }
    let (_folder, path) = written(stored.to_string().into());
    let read = serde_json::json!(Profile::read(&path).unwrap());
    for (key, value) in stored["settings"].as_object().unwrap() {
        assert_eq!(&read["settings"][key], value, "{key}");
    }
    assert_eq!(read["has_learned"], true);
}

#[derive(Clone, Debug)]
enum Harm {
    Cut(Index),
    Byte(Index, u8),
    /// Takes the place of one of the file's numbers.
    Number(Index, &'static str),
}

fn harms() -> impl Strategy<Value = Vec<Harm>> {
    let numbers = prop::sample::select(
        &["0", "-1", "4294967295", "18446744073709551615", "1e38", "-1e38", "1e300", "2000000000"][..],
    );
    let harm = prop_oneof![
        1 => any::<Index>().prop_map(Harm::Cut),
        1 => any::<(Index, u8)>().prop_map(|(at, byte)| Harm::Byte(at, byte)),
        8 => (any::<Index>(), numbers).prop_map(|(at, number)| Harm::Number(at, number)),
    ];
    prop::collection::vec(harm, 1..3)
}

/// Only what follows the first `spared` bytes is harmed.
fn harmed(mut bytes: Vec<u8>, spared: usize, harms: &[Harm]) -> Vec<u8> {
    let mut rest = bytes.split_off(spared);
    for harm in harms {
        let is_in_a_number = |at: usize| rest[at].is_ascii_digit() || b".-".contains(&rest[at]);
        let starts: Vec<usize> =
            (1..rest.len()).filter(|&at| is_in_a_number(at) && b":[,( ".contains(&rest[at - 1])).collect();
        match *harm {
            _ if starts.is_empty() => {}
            Harm::Cut(at) => rest.truncate(at.index(rest.len())),
            Harm::Byte(at, byte) => *at.get_mut(&mut rest) = byte,
            Harm::Number(at, number) => {
                let start = *at.get(&starts);
                let end = (start..rest.len()).find(|&at| !is_in_a_number(at)).unwrap_or(rest.len());
                rest.splice(start..end, number.bytes());
            }
        }
    }
    [bytes, rest].concat()
}

fn written(bytes: Vec<u8>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_save_is_refused_or_plays(harms in harms()) {
        static BALANCE: std::sync::LazyLock<std::sync::Arc<headlong::balance::Balance>> = std::sync::LazyLock::new(|| balance(&[]));
        let (_folder, path) = written(harmed(fs::read(fixture("run.hlsave")).unwrap(), 0, &harms));
        match Save::read(&path) {
            Ok(save) => {
                let (mut play, mut bot) = (Playthrough::resume(BALANCE.clone(), save.checkpoint), Bot::new(BotKind::Skilled));
                (0..150).for_each(|_| play.step(bot.next_step(&play)));
                prop_assert!(play.points().is_finite());
            }
            Err(error) => prop_assert!(["is damaged", "has ", "holds "].iter().any(|start| error.to_string().starts_with(start))),
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_damaged_record_is_refused_or_plays(harms in harms()) {
        let bytes = fs::read(fixture("run.hlrec")).unwrap();
        // A damaged balance is the reader's business, and is tested with it.
        let header_and_balance = bytes.split_inclusive(|&byte| byte == b'\n').take(2).map(<[u8]>::len).sum();
        let (_folder, path) = written(harmed(bytes, header_and_balance, &harms));
        match Record::open(&path).and_then(Record::timeline) {
            Ok(mut timeline) => {
                let entries = timeline.log().len();
                let steps = std::iter::from_fn(|| timeline.run(StepSize::Step)).take(entries).count();
                prop_assert!(steps < entries, "it does not end");
                prop_assert!(timeline.play().points().is_finite());
            }
            Err(error) => prop_assert!(["is damaged", "is over", "ends before"].iter().any(|start| error.to_string().starts_with(start)), "{error}"),
        }
    }

    #[test]
    fn a_damaged_scenario_is_refused_or_plays(harms in harms()) {
        let bytes = harmed(fs::read(project("assets/scenarios/waves/round_a_u_shaped_rock.ron")).unwrap(), 0, &harms);
        match Scenario::load(SourceFile::new("damaged.ron", String::from_utf8_lossy(&bytes)), raw(&[])) {
            Ok(scenario) => {
                let mut play = scenario.start();
                (0..30).for_each(|_| play.step(Step::Tick(Intent::default())));
                prop_assert!(play.ticks() > 0);
            }
            Err(errors) => prop_assert!(!errors.0.is_empty()),
        }
    }

    #[cfg(feature = "window")]
    #[test]
    fn damaged_settings_are_refused_or_kept_within_limits(harms in harms()) {
        let (_folder, path) = written(harmed(fs::read(fixture("settings.json")).unwrap(), 0, &harms));
        if let Ok(mut profile) = headlong::game::storage::profile::Profile::read(&path) {
            profile.settings.keep_within_limits();
            prop_assert!((0..=100).contains(&profile.settings.volume) && (70..=140).contains(&profile.settings.ui_scale));
        }
    }
}
