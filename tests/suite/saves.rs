//! Saves, and the record that goes on when one is loaded.

use std::fs;

use tempfile::TempDir;

use crate::support::{balance, json, one_planet, utf16};
use headlong::{
    arena::Setup,
    lab::{Bot, BotKind},
    playthrough::{
        Phase, Playthrough,
        timeline::{Rating, StepSize, Timeline},
    },
    record::{Header, Record, Recorder, Save, Saves, Stored},
    run::{Run, Ware},
};

const SHORT: &str = "(duration: 4, draws_at_start: 9, draws_at_end: 9)";

fn start() -> Timeline {
    let balance = balance(&[&one_planet(&[SHORT; 3])]);
    Timeline::new(Playthrough::new(balance.clone(), Setup::wave(Run::first(&balance, 5))))
}

fn play_until(timeline: &mut Timeline, is_done: impl Fn(&Playthrough) -> bool) {
    let mut bot = Bot::new(BotKind::Skilled);
    while !is_done(timeline.play()) {
        timeline.step(bot.next_step(timeline.play()));
    }
}

fn save_of(timeline: &Timeline) -> Save {
    Save { label: "A".into(), checkpoint: timeline.play().checkpoint().unwrap() }
}

#[test]
fn a_run_that_is_left_in_a_wave_and_in_a_shop_has_one_record_that_replays() {
    let (folder, mut timeline) = (TempDir::new().unwrap(), start());
    let mut recorder = Recorder::create(folder.path(), "run", &Header::new(timeline.play())).unwrap();
    let path = recorder.path().to_owned();
    let stops: [fn(&Playthrough) -> bool; 2] = [|play| play.ticks() == 300, |play| play.phase() == Phase::Choosing];
    for stop in stops {
        play_until(&mut timeline, stop);
        assert!(timeline.remark("=1+1 <b>".into()));
        recorder.finish(&mut timeline).unwrap();
        assert!(Recorder::reopen(&path).is_none(), "two windows write to one record");
        drop(recorder);
        fs::write(&path, fs::read_to_string(&path).unwrap() + "{\"ticks\":[1,").unwrap();
        timeline = Timeline::new(Playthrough::resume(timeline.play().balance().clone(), save_of(&timeline).checkpoint));
        recorder = Recorder::reopen(&path).unwrap();
    }
    play_until(&mut timeline, Playthrough::is_over);
    assert!(timeline.rate(Rating { stars: 4, tester: "T".into() }));
    recorder.finish(&mut timeline).unwrap();

    let report = json(&["replay", path.to_str().unwrap()]);
    assert_eq!(
        (&report["ok"], &report["checksum"]),
        (&true.into(), &format!("{:016x}", timeline.play().checksum()).into())
    );
    let note = &report["notes"][0];
    assert_eq!(
        (&note["text"], &note["stage"]["wave"], &report["rating"]["stars"]),
        (&"=1+1 <b>".into(), &2.into(), &4.into())
    );
    assert!(!report["notes"][1]["hits"].as_array().unwrap().is_empty());
    let digest = Record::open(&path).unwrap().digest();
    assert_eq!((digest.has_won(), digest.first_try.results.len(), digest.tester()), (true, 3, "T"));
    assert_eq!(digest.header.label, timeline.play().balance().rules.label);

    let mut replay = Record::open(&path).unwrap().timeline().unwrap();
    let noted = replay.remarks().nth(1).unwrap().0;
    assert!(replay.go_to(replay.shortly_before(noted, 100)));
    assert_eq!(replay.play().arena().resource::<headlong::arena::WaveClock>().tick, 242 - 100);
    while replay.run(StepSize::Step).is_some() {}
    assert_eq!((replay.diverged_at(), replay.play().checksum()), (None, timeline.play().checksum()));
}

#[test]
fn a_save_that_cannot_be_read_is_named_and_left_as_it_is() {
    let (folder, good) = (TempDir::new().unwrap(), save_of(&start()));
    let (old, new) = (folder.path().join("1.hlsave"), folder.path().join("2.hlsave"));
    good.write(&old).unwrap();
    let text = fs::read_to_string(&old).unwrap();
    for (bad, cause) in [
        (text[..text.len() / 2].to_string(), "is damaged"),
        (String::new(), "is damaged"),
        (text.replace("\"headlong_save\": 1", "\"headlong_save\": 2"), "update the game"),
        (text.replace("\"points\": 0.0", "\"points\": \"many\""), "is damaged"),
        ("[]".into(), "this game did not write it"),
    ] {
        fs::write(&new, &bad).unwrap();
        let Saves { latest, unreadable } = Saves::find(folder.path());
        assert_eq!((latest, &unreadable[0].0), (Some((old.clone(), good.clone())), &new));
        assert!(unreadable[0].1.to_string().contains(cause), "{}", unreadable[0].1);
        assert_eq!(fs::read_to_string(&new).unwrap(), bad);
    }
    fs::write(&new, utf16(&text)).unwrap();
    assert_eq!(Save::read(&new).unwrap(), good);
}

#[test]
fn a_save_that_names_removed_entries_says_which_and_plays_on() {
    let mut timeline = start();
    play_until(&mut timeline, |play| play.phase() == Phase::Choosing);
    let mut checkpoint = save_of(&timeline).checkpoint;
    let run = &mut checkpoint.setup.run;
    (run.character, run.stage.planet, run.weapons[0].id, run.weapons[1].tier) =
        ("who".into(), "where".into(), "what".into(), 9);
    run.add(Ware::Perk("why".into()));
    run.powers.up = Some("how".into());
    assert_eq!(
        run.missing(timeline.play().balance()),
        [
            "the character `who`",
            "the perk `why`",
            "the planet `where`",
            "the power `how`",
            "the weapon `what`",
            "tier 9 of `arc_rifle`"
        ]
    );
    let mut timeline = Timeline::new(Playthrough::resume(timeline.play().balance().clone(), checkpoint));
    play_until(&mut timeline, Playthrough::is_over);
    assert!(timeline.play().run().perks.contains(&"why".into()));
}

#[test]
fn a_save_with_an_impossible_value_is_refused() {
    let folder = TempDir::new().unwrap();
    let (path, mut timeline) = (folder.path().join("1.hlsave"), start());
    play_until(&mut timeline, |play| play.phase() == Phase::Choosing);
    save_of(&timeline).write(&path).unwrap();
    let good: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    for (place, value, cause) in [
        ("setup/player/velocity/0", serde_json::json!(3e38), "`setup.player.velocity.x` is 3e38"),
        ("setup/run/points", (-1).into(), "`setup.run.points` is -1"),
        ("setup/run/stage/wave", 0.into(), "`setup.run.stage.wave` is 0"),
        ("setup/run/weapons/0/tier", 0.into(), "`setup.run.weapons.0.tier` is 0"),
        ("setup/run/crates", u32::MAX.into(), "`setup.run.crates`"),
        ("setup/run/reserve/abilities/0/1", 1e9.into(), "`setup.run.reserve.abilities.0.1`"),
        ("setup/run/powers/up", "power_dash".into(), "both the Up and the Down power"),
        ("results/0/ticks", u32::MAX.into(), "`results.0.ticks`"),
    ] {
        let mut bad = good.clone();
        *bad["checkpoint"].pointer_mut(&format!("/{place}")).unwrap() = value;
        fs::write(&path, bad.to_string()).unwrap();
        let error = Save::read(&path).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_write_removes_what_a_killed_one_left_and_spares_one_in_progress() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("1.hlsave");
    let in_progress = headlong::disk::stage(&path, b"new").unwrap();
    // A kill closes the file and leaves it where it is.
    let (_, abandoned) =
        headlong::disk::stage(&path, b"half").unwrap().keep().map(|(file, path)| (drop(file), path)).unwrap();
    save_of(&start()).write(&path).unwrap();
    assert!(!abandoned.exists() && in_progress.path().exists());
}
