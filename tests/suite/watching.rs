//! The watcher reads only what has changed, and misses no change.

use std::{
    fs::{self, File},
    sync::Arc,
    thread,
    time::Duration,
};

use crate::support::Files;
use headlong::balance::{Balance, Folder, Watcher};

pub fn next(watcher: &Watcher) -> Arc<Balance> {
    let take = |_| {
        thread::sleep(Duration::from_millis(10));
        watcher.take()
    };
    (0..6000).find_map(take).expect("nothing was reloaded").unwrap()
}

fn label(files: &Files, label: &str) -> String {
    files.text("rules").replace(&files.load().rules.label, label)
}

#[test]
fn a_file_that_has_not_changed_is_not_read_again() {
    let files = Files::new();
    let (first, watcher) = Watcher::start(Folder::At(files.folder()), Vec::new());
    files.write("rules", label(&files, "Trial 1"));
    let [before, after] = [first.unwrap(), next(&watcher)].map(|balance| balance.raw.files.clone().map(Result::unwrap));
    let is_shared: Vec<bool> = before.iter().zip(&after).map(|(before, after)| Arc::ptr_eq(before, after)).collect();
    assert_eq!(is_shared, [false, true, true, true, true, true, true, true]);
}

#[cfg(unix)]
#[test]
fn a_save_that_keeps_the_size_and_the_date_or_goes_through_a_link_reloads() {
    let files = Files::new();
    let elsewhere = files.folder().with_file_name("shared.ron");
    fs::write(&elsewhere, label(&files, "Trial 1")).unwrap();
    fs::remove_file(files.path("rules")).unwrap();
    std::os::unix::fs::symlink(&elsewhere, files.path("rules")).unwrap();
    let date = fs::metadata(&elsewhere).unwrap().modified().unwrap();
    let (_, watcher) = Watcher::start(Folder::At(files.folder()), Vec::new());
    fs::write(&elsewhere, label(&files, "Trial 2")).unwrap();
    File::open(&elsewhere).unwrap().set_modified(date).unwrap();
    assert_eq!(next(&watcher).rules.label, "Trial 2");
}

#[test]
fn a_pack_that_is_written_again_reloads() {
    let files = Files::new();
    let pack = files.folder().with_file_name("pack.zip");
    let write = || fs::write(&pack, files.load().raw.pack().unwrap()).unwrap();
    write();
    let (_, watcher) = Watcher::start(Folder::At(pack.clone()), Vec::new());
    files.write("rules", label(&files, "Trial 2"));
    write();
    assert_eq!(next(&watcher).rules.label, "Trial 2");
}
