//! A kind's entries in several files, through reloads, the panel, records and packs.

use std::{fs, sync::Arc};

use crate::{
    support::{Files, json},
    watching::next,
};
use headlong::{
    arena::{Intent, Setup},
    balance::{Balance, BalanceEditor, Folder, Watcher},
    playthrough::{Playthrough, Step, timeline::Timeline},
    record::{Header, Recorder},
    run::Run,
};

const DIRK: &str = r#"[
    // Short, and quick.
    (id: "dirk", name: "Dirk", form: Thrust(), tiers: [(damage: 6, cooldown: 0.5, range: 80)]),
]"#;

fn split() -> Files {
    let files = Files::new();
    fs::create_dir(files.folder().join("weapons")).unwrap();
    files.write("weapons/blades", DIRK);
    files
}

fn dirk(balance: &Balance) -> Option<f32> {
    Some(balance.weapons.get("dirk".into())?.tiers[0].base_numbers.damage)
}

#[test]
fn a_file_in_a_kinds_folder_reloads_as_it_comes_changes_and_goes() {
    let files = Files::new();
    let (_, watcher) = Watcher::start(Folder::At(files.folder()), Vec::new());
    fs::create_dir(files.folder().join("weapons")).unwrap();
    files.write("weapons/blades", DIRK);
    assert_eq!(dirk(&next(&watcher)), Some(6.0));
    files.replace("weapons/blades", "damage: 6", "damage: 7");
    assert_eq!(dirk(&next(&watcher)), Some(7.0));
    fs::remove_file(files.path("weapons/blades")).unwrap();
    assert_eq!(dirk(&next(&watcher)), None);
}

#[test]
fn an_error_names_its_own_file_and_an_id_is_unique_across_files() {
    let files = split();
    files.write("weapons/more", DIRK.replace("0.5", "-1"));
    let errors = files.try_load().unwrap_err().to_string();
    assert!(["more.ron:3", "`dirk`", "blades.ron"].iter().all(|words| errors.contains(words)), "{errors}");
}

#[test]
fn the_panel_saves_into_the_file_that_has_the_entry() {
    let files = split();
    let main = files.text("weapons");
    let mut editor = BalanceEditor::new(files.load());
    editor.edit("weapons.dirk.tiers.0.damage", "9", false).unwrap();
    editor.save(&files.folder()).unwrap();
    assert_eq!((files.text("weapons/blades"), files.text("weapons")), (DIRK.replace("damage: 6", "damage: 9"), main));
}

#[test]
fn a_pack_and_a_copy_hold_every_file() {
    let files = split();
    let [folder, pack, copy] =
        ["balance", "pack.zip", "copy"].map(|name| files.folder().with_file_name(name).display().to_string());
    assert_eq!(json(&["pack", &pack, "--balance", &folder])["ok"], true);
    assert_eq!(json(&["init", &copy, "--balance", &pack])["ok"], true);
    assert_eq!(fs::read_to_string(format!("{copy}/weapons/blades.ron")).unwrap(), DIRK);
    assert_eq!(Folder::around(&files.path("weapons/blades")), Some(Folder::At(files.folder())));
}

#[test]
fn a_record_replays_with_files_that_came_changed_and_went() {
    let files = split();
    files.replace("characters", r#"(id: "lance")"#, r#"(id: "dirk")"#);
    let start = |balance: Arc<Balance>| Playthrough::new(balance.clone(), Setup::wave(Run::first(&balance, 1)));
    let mut timeline = Timeline::new(start(files.load()));
    let mut recorder = Recorder::create(&files.folder(), "run", &Header::new(timeline.play())).unwrap();
    let changes: [&dyn Fn(); 3] = [
        &|| files.replace("weapons/blades", "damage: 6", "damage: 60"),
        &|| fs::rename(files.path("weapons/blades"), files.path("weapons/knives")).unwrap(),
        &|| files.replace("weapons/knives", "range: 80", "range: 800"),
    ];
    for change in changes {
        change();
        timeline.step(Step::Reload(files.load()));
        (0..240).for_each(|_| timeline.step(Step::Tick(Intent::default())));
        recorder.catch_up(&timeline).unwrap();
    }
    let report = json(&["replay", recorder.path().to_str().unwrap()]);
    assert_eq!(
        (&report["ok"], &report["checksum"]),
        (&true.into(), &format!("{:016x}", timeline.play().checksum()).into())
    );
}
