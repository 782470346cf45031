//! Keeps the profile in `settings.json`. Two windows may share that file, so each writes only what it has changed.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde_json::{Value, json};

use super::{data_folder::Storage, profile::Profile, retry::RetryTimer};
use crate::{disk, game::notice::Notice, record::Stored};

const FILE: &str = "settings.json";

/// What is known of the settings on disk.
#[derive(Resource)]
pub struct ProfileFile {
    /// The profile as this window last read or wrote it.
    profile: Profile,
    /// Why the latest write failed, for as long as none has worked since.
    pub error: Option<String>,
}

/// Reads the profile, and writes it back whenever it changes. A file that cannot be read is set aside.
pub fn plugin(app: &mut App) {
    let path = app.world().resource::<Storage>().folder.join(FILE);
    let mut profile = Profile::default();
    match Profile::read(&path) {
        Ok(read) => profile = read,
        Err(error) if error.is_missing() => {}
        Err(error) => {
            let cause = format!("{} {error}", path.display());
            let kept = set_aside(&path).unwrap_or(path);
            let lines = vec![cause, format!("It is kept as {}", kept.display())];
            warn!("the settings are back to their defaults: {}", lines.join(". "));
            app.world_mut().write_message(Notice { lines, ..Notice::new("The settings are back to their defaults") });
        }
    }
    profile.settings.keep_within_limits();
    app.insert_resource(ProfileFile { profile: profile.clone(), error: None })
        .insert_resource(profile)
        .add_systems(Last, write.after(bevy::window::ExitSystems));
}

/// Renames an unreadable settings file to a name that is not taken, and gives its new path.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let kept = disk::create_new(path.parent().unwrap_or(path), "settings-unreadable", "json")?;
    if let Err(error) = disk::rename(path, &kept) {
        disk::remove(&kept).ok();
        return Err(error);
    }
    Ok(kept)
}

/// Writes the profile if it has changed. A write that fails is tried again until it works, and as the game quits.
fn write(
    (profile, storage): (Res<Profile>, Res<Storage>),
    mut written: ResMut<ProfileFile>,
    mut notices: MessageWriter<Notice>,
    mut retry: RetryTimer,
) {
    let is_retry_due = written.error.is_some() && retry.is_due();
    if !(is_retry_due || (profile.is_changed() && written.profile != *profile)) {
        return;
    }
    retry.restart();
    let path = storage.folder.join(FILE);
    match profile.write_changes(&written.profile, &path) {
        Ok(()) => *written = ProfileFile { profile: profile.clone(), error: None },
        Err(error) => {
            let cause = format!("{}: {error}", path.display());
            if written.error.replace(cause.clone()).is_none() {
                notices.write(Notice::warning("The settings are not being saved", cause));
            }
        }
    }
}

impl Profile {
    /// Writes what has changed since `before`, and keeps what another window has changed in the file meanwhile.
    fn write_changes(&self, before: &Self, path: &Path) -> io::Result<()> {
        let stored = match Self::read(path) {
            Ok(stored) => stored,
            Err(error) if error.is_missing() => before.clone(),
            Err(_) => set_aside(path).map(|_| before.clone())?,
        };
        let mut merged: Self = serde_json::from_value(merge(&json!(before), &json!(self), &json!(stored), 2))?;
        for (character, difficulty) in stored.best {
            merged.note_win(character, difficulty);
        }
        merged.write(path)
    }
}

/// Gives `ours` where that differs from `before`, and `theirs` elsewhere.
///
/// Objects are merged field by field, down to `depth` levels. A deeper value is taken whole, because a mix of two
/// windows' bindings could give one input to two controls.
fn merge(before: &Value, ours: &Value, theirs: &Value, depth: u32) -> Value {
    match (ours, theirs) {
        _ if ours == before => theirs.clone(),
        (Value::Object(own), Value::Object(other)) if depth > 0 => {
            let field = |key: &String| (key.clone(), merge(&before[key], &ours[key], &theirs[key], depth - 1));
            own.keys().chain(other.keys()).map(field).collect()
        }
        _ => ours.clone(),
    }
}
