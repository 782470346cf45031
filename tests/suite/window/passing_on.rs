//! A pack comes in, a zip of runs goes out, and unsaved edits outlast the game.

use std::{fs, path::Path};

use bevy::prelude::*;
use tempfile::TempDir;

use super::stage::Stage;

use crate::support::{Files, balance, json};
use headlong::{
    game::{
        screens::{Screen, menu::MenuAction},
        session::{Session, pilot::Pilot, requests::SessionRequest},
        storage::balance_store::BalanceStore,
    },
    record::newest_first,
};

fn edit(game: &mut Stage, path: &str, value: &str) {
    let mut store = game.app.world_mut().resource_mut::<BalanceStore>();
    store.editor.as_mut().unwrap().edit(path, value, false).unwrap();
    game.frames(4);
}

#[test]
fn a_pack_is_played_by_and_remembered() {
    let scratch = TempDir::new().unwrap();
    let [data, pack] = ["data", "trial.zip"].map(|name| scratch.path().join(name));
    json(&["pack", pack.to_str().unwrap(), "--set", "rules.label=Trial 7"]);
    Stage::open(&data, &[]).drop_on_window(&pack);
    assert!(Stage::open(&data, &[]).text().contains("Balance: Trial 7"));
}

#[test]
fn sent_runs_are_read_by_report_and_open_as_a_list() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(data.path(), &[]);
    for note in ["Too slow", "Too fast"] {
        game.send(SessionRequest::NewRun);
        assert!(game.app.world_mut().resource_mut::<Session>().timeline.remark(note.into()));
        game.send(SessionRequest::Title);
    }
    game.take(Screen::History);
    game.take(MenuAction::SendRuns);
    for letter in "../A: B".chars() {
        game.send(MenuAction::Type(letter));
    }
    game.send(MenuAction::Submit);
    assert!(game.text().contains("It holds 2 runs and 2 notes."), "{}", game.text());
    game.fits();
    let zip = newest_first(data.path(), "zip").remove(0);
    assert!(zip.to_str().unwrap().ends_with("-a-b.zip"), "{zip:?}");
    let notes = String::from_utf8(headlong::disk::read(&zip.join("notes.txt"), 1000).unwrap()).unwrap();
    assert!(notes.contains("s: Too slow") && notes.contains("s: Too fast"), "{notes}");
    let report = json(&["report", zip.to_str().unwrap()]);
    assert_eq!((&report["runs"], &report["skipped"]), (&2.into(), &serde_json::json!([])));
    assert!(report["groups"][0]["player"].to_string().contains("../A: B"), "{report}");

    let elsewhere = TempDir::new().unwrap();
    let mut game = Stage::open(elsewhere.path(), &[]);
    game.drop_on_window(&zip);
    assert_eq!((game.screen(), game.text().matches("1 note").count()), (Screen::History, 2));
    game.choose(|action| matches!(action, MenuAction::Open(Screen::PastRun(_))));
    assert!(!game.text().contains("Delete"));
    game.press(GamepadButton::South);
    assert!(matches!(game.session().pilot, Pilot::Replay));
}

#[test]
fn unsaved_edits_come_back_unless_the_files_have_changed_them_or_they_were_discarded() {
    let (data, files) = (TempDir::new().unwrap(), Files::new());
    let edit_files = |folder: &Path| fs::read_dir(folder.join("edits")).unwrap().count();
    let values = |game: &Stage| {
        let rules = &game.session().balance().rules;
        (rules.base_move_speed, rules.label.clone())
    };
    let mut game = Stage::open(data.path(), &[]);
    game.drop_on_window(&files.folder());
    edit(&mut game, "rules.base_move_speed", "9");
    edit(&mut game, "rules.label", "\"Mine\"");
    drop(game);
    assert_eq!(values(&Stage::open(data.path(), &[])), (9.0, "Mine".into()));

    files.replace("rules", &balance(&[]).rules.label, "Theirs");
    let mut game = Stage::open(data.path(), &[]);
    assert_eq!((values(&game), edit_files(data.path())), ((9.0, "Theirs".into()), 1));
    game.app.world_mut().resource_mut::<BalanceStore>().discard_edits();
    game.send(AppExit::Success);
    assert_eq!((values(&Stage::open(data.path(), &[])), edit_files(data.path())), ((7.0, "Theirs".into()), 0));
}
