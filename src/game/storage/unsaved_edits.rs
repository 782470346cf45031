//! Keeps a copy of the tuning panel's unsaved edits, so that they outlast a quit that the game cannot refuse.
//!
//! Each balance folder has its own file, which exists only while there are such edits. An edit is restored only if the
//! balance files still have the value that it replaced.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{balance_store::BalanceStore, data_folder::Storage};
use crate::{
    balance::{Balance, BalanceEditor, Folder, counted},
    disk,
    game::{frame::Frame, notice::Notice},
    record::Stored,
    run::mix,
    schema::Override,
};

/// The least seconds between two writes, since a drag changes a value in every frame.
const BETWEEN_WRITES: f32 = 0.25;

#[derive(Serialize, Deserialize)]
struct UnsavedEdits {
    edits: Vec<KeptEdit>,
}

#[derive(Serialize, Deserialize)]
struct KeptEdit {
    path: String,
    value: String,
    /// The value in the balance files when the edit was kept.
    replaces: Option<String>,
}

impl Stored for UnsavedEdits {
    const KIND: &str = "headlong_edits";
    const FORMAT: u32 = 1;
}

/// What this window last read from a file of edits, or wrote there.
#[derive(Resource, Default)]
struct Kept {
    /// The balance folder and the file of its edits, once those have been restored.
    place: Option<(Folder, PathBuf)>,
    edits: Vec<Override>,
    /// The real time in seconds before which nothing is written.
    next_write: f32,
    has_failed: bool,
}

/// Restores a folder's edits when it comes into use, and writes them whenever they change.
pub fn plugin(app: &mut App) {
    app.init_resource::<Kept>()
        .add_systems(Update, restore.before(Frame::Reload))
        .add_systems(Last, write.after(bevy::window::ExitSystems));
}

/// Gives the value at `path` as text, with all that is inside it.
fn value_in(balance: &Balance, path: &str) -> Option<String> {
    let rows = [balance.sheet.get(path)?].into_iter().chain(balance.sheet.inside(path));
    Some(rows.map(|row| row.value.to_string()).collect::<Vec<_>>().join(" "))
}

fn file_for(storage: &Storage, folder: &Folder) -> PathBuf {
    let name = match folder {
        Folder::At(path) => std::path::absolute(path).unwrap_or(path.clone()).components().collect(),
        Folder::BuiltIn => PathBuf::new(),
    };
    let hash = name.to_string_lossy().bytes().map(u64::from).fold(0, mix);
    storage.folder.join("edits").join(format!("{hash:016x}.json"))
}

/// Makes the kept edits again, as one step that can be undone. Gives a line for each that no longer applies.
fn apply(editor: &mut BalanceEditor, edits: &[KeptEdit]) -> Vec<String> {
    let mut dropped = Vec::new();
    for KeptEdit { path, value, replaces } in edits {
        let now = value_in(editor.saved(), path);
        let applies = now == *replaces && !editor.is_overridden(path);
        if !(applies && editor.edit(path, value, true).is_ok()) && now.as_ref() != Some(value) {
            dropped.push(format!("{} is no longer as it was, so your {value} is dropped", editor.saved().label(path)));
        }
    }
    dropped
}

fn restore(
    mut store: ResMut<BalanceStore>,
    storage: Res<Storage>,
    mut kept: ResMut<Kept>,
    mut notices: MessageWriter<Notice>,
) {
    if store.editor.is_none() || kept.place.as_ref().is_some_and(|(folder, _)| folder == store.folder()) {
        return;
    }
    // The store leaves a folder only once its edits are saved or have moved with it.
    if let Some((_, file)) = kept.place.as_ref().filter(|_| !kept.edits.is_empty()) {
        disk::remove(file).ok();
    }
    let file = file_for(&storage, store.folder());
    let read = UnsavedEdits::read(&file);
    *kept = Kept { place: Some((store.folder().clone(), file.clone())), ..default() };
    match (read, &mut store.editor) {
        (Ok(UnsavedEdits { edits }), Some(editor)) => {
            let mut lines = apply(editor, &edits);
            let count = editor.edits().len();
            info!("restored {}", counted(count, "unsaved edit"));
            if count == 0 {
                disk::remove(&file).ok();
            } else {
                lines.insert(0, "The game plays by them. F2 shows them, and Undo there drops them.".into());
            }
            let title = format!("Back from last time: {}", counted(count, "unsaved edit"));
            notices.write_batch((!lines.is_empty()).then(|| Notice { lines, ..Notice::new(title) }));
        }
        (Err(error), _) if !error.is_missing() => {
            notices
                .write(Notice::warning("Unsaved edits could not be restored", format!("{} {error}", file.display())));
        }
        _ => {}
    }
}

fn write(
    (store, time): (Res<BalanceStore>, Res<Time<Real>>),
    exits: MessageReader<AppExit>,
    mut kept: ResMut<Kept>,
    mut notices: MessageWriter<Notice>,
) {
    let (Some(editor), Some((folder, file))) = (&store.editor, &kept.place) else { return };
    let is_due = time.elapsed_secs() >= kept.next_write || !exits.is_empty();
    if editor.edits() == kept.edits || folder != store.folder() || !is_due {
        return;
    }
    let keep = |edit: &Override| KeptEdit {
        path: edit.path.clone(),
        value: edit.value.clone(),
        replaces: value_in(editor.saved(), &edit.path),
    };
    let written = match editor.edits() {
        [] if disk::exists(file) => disk::remove(file),
        [] => Ok(()),
        edits => UnsavedEdits { edits: edits.iter().map(keep).collect() }.write(file),
    };
    match &written {
        Ok(()) => kept.edits = editor.edits().into(),
        Err(_) if kept.has_failed => {}
        Err(error) => drop(notices.write(Notice::warning("Unsaved edits would not outlast a crash", error))),
    }
    kept.has_failed = written.is_err();
    kept.next_write = time.elapsed_secs() + BETWEEN_WRITES;
}
