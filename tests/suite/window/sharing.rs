//! One data folder with two games on it, or with somebody else's record opened in it.

use std::{fs, path::Path};

use tempfile::TempDir;

use super::stage::Stage;

use crate::support::project;
use headlong::{
    game::{
        launch::ReplayFrom,
        session::{debugging::DebugRequest, requests::SessionRequest, saving::SaveState},
        storage::{
            data_folder::{RecordKey, Storage},
            profile::Profile,
        },
    },
    record::Stored,
};

/// The folder that each file lies in, from `root`.
fn folders_of_files(root: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().parent().unwrap().strip_prefix(root).unwrap().display().to_string()).collect()
}

#[test]
fn each_window_keeps_the_settings_and_wins_of_the_other() {
    let data = TempDir::new().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Stage::open(data.path(), &[]));
    let mut profile = first.app.world_mut().resource_mut::<Profile>();
    (profile.settings.volume, profile.best) = (20, [("wisp".into(), 4), ("runner".into(), 3)].into());
    first.frames(1);
    let mut profile = second.app.world_mut().resource_mut::<Profile>();
    (profile.settings.shake, profile.best) = (0, [("jackal".into(), 0), ("runner".into(), 1)].into());
    second.frames(1);

    let stored = Profile::read(&data.path().join("settings.json")).unwrap();
    assert_eq!((stored.settings.volume, stored.settings.shake), (20, 0));
    assert_eq!(stored.best, [("jackal".into(), 0), ("runner".into(), 3), ("wisp".into(), 4)].into());
}

#[test]
fn giving_up_a_run_in_one_window_leaves_its_save_to_the_other() {
    let data = TempDir::new().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Stage::open(data.path(), &[]));
    first.send(SessionRequest::NewRun);
    let save = first.app.world().resource::<SaveState>().key.clone().unwrap();
    second.send(SessionRequest::Continue(save.clone()));
    assert!(second.text().contains("open in another window"));
    second.send(SessionRequest::NewRun);
    assert!(Storage::new(data.path().into()).read_save(&save).is_ok());
}

#[test]
fn a_record_chooses_no_file_name() {
    let scratch = TempDir::new().unwrap();
    let text = fs::read_to_string(project("tests/fixtures/format-1/run.hlrec")).unwrap();
    let mut lines: Vec<serde_json::Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    for key in ["build", "platform", "label", "tester", "bot"] {
        lines[0][key] = "../../escaped".into();
    }
    lines[1]["balance"]["files"]["../../escaped"] = "()".into();
    let label = serde_json::json!({ "path": "rules.label", "value": "../../escaped", "by": "../../escaped" });
    lines[1]["balance"]["overrides"].as_array_mut().unwrap().push(label);
    let record = scratch.path().join("theirs.hlrec");
    fs::write(&record, lines.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();

    let mut game = Stage::open(&scratch.path().join("home/data"), &[]);
    game.send(SessionRequest::Replay(RecordKey::new(record), ReplayFrom::Start));
    assert_eq!(game.session().balance().rules.label, "../../escaped");
    assert_eq!(folders_of_files(scratch.path()), [""]);
    game.send(DebugRequest::TakeOver);
    assert_eq!(folders_of_files(scratch.path()), ["home/data/runs", "home/data/saves", ""]);
}

#[test]
fn a_change_that_could_not_be_written_goes_with_the_next() {
    let scratch = TempDir::new().unwrap();
    let [data, away] = ["data", "away"].map(|name| scratch.path().join(name));
    Profile::default().write(&data.join("settings.json")).unwrap();
    let mut game = Stage::open(&data, &[]);
    fs::rename(&data, &away).and_then(|()| fs::write(&data, "in the way")).unwrap();
    game.app.world_mut().resource_mut::<Profile>().settings.volume = 20;
    game.frames(1);
    fs::remove_file(&data).and_then(|()| fs::rename(&away, &data)).unwrap();
    game.app.world_mut().resource_mut::<Profile>().settings.shake = 0;
    game.frames(1);

    let stored = Profile::read(&data.join("settings.json")).unwrap().settings;
    assert_eq!((stored.volume, stored.shake), (20, 0));
}
