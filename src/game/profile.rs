//! What the game remembers of its player, in `settings.json`.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Launch, bindings::Bindings, recording::RETRY_AFTER, settings::Settings, shelf::Notice};
use crate::{
    balance::{Balance, Character, CharacterId, Pair},
    record::{Stored, create_new},
    run::Run,
};

const FILE: &str = "settings.json";

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub settings: Settings,
    pub bindings: Bindings,
    /// Absent until it has been asked for.
    pub tester: Option<String>,
    /// The first wave's lesson has been seen.
    pub has_learned: bool,
    /// The highest difficulty that each character has won at.
    pub best: BTreeMap<CharacterId, u32>,
    pub lobby: Lobby,
    /// The balance folder that was dropped on the window.
    pub balance: Option<StoredPath>,
}

/// A path as JSON can hold it, whether or not it is UTF-8.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredPath {
    Text(String),
    Native(OsString),
}

impl From<&Path> for StoredPath {
    fn from(path: &Path) -> Self {
        path.to_str().map_or_else(|| Self::Native(path.into()), |text| Self::Text(text.into()))
    }
}

impl From<&StoredPath> for PathBuf {
    fn from(stored: &StoredPath) -> Self {
        match stored {
            StoredPath::Text(text) => text.into(),
            StoredPath::Native(native) => native.into(),
        }
    }
}

impl Stored for Profile {
    const KIND: &str = "headlong_settings";
    const FORMAT: u32 = 1;
}

impl Profile {
    /// Another window may have written since this one had `before`, and what it changed stays.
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

    pub fn note_win(&mut self, character: CharacterId, difficulty: u32) {
        let best = self.best.entry(character).or_default();
        *best = difficulty.max(*best);
    }
}

/// `ours` where that differs from `before`, and else `theirs`. Below `depth` a value goes whole, as the bindings must.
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

/// What the next run is to be. What is absent, or gone from the balance, takes its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lobby {
    pub character: Option<CharacterId>,
    pub powers: Option<Pair>,
    pub difficulty: u32,
    #[serde(skip)]
    pub seed: Option<u64>,
}

impl Lobby {
    pub fn character(self, balance: &Balance) -> &Character {
        self.character.and_then(|id| balance.characters.get(id)).unwrap_or(&balance.characters[0])
    }

    pub fn run(self, balance: &Balance, any_seed: u64) -> Run {
        let run =
            Run::new(self.seed.unwrap_or(any_seed), self.character(balance), balance.stage(balance.planets[0].id, 1));
        let powers =
            self.powers.filter(|pair| pair.up != pair.down && pair.ids().all(|id| balance.powers.get(id).is_some()));
        Run { powers: powers.unwrap_or(run.powers), ..run }.at_difficulty(self.difficulty.min(balance.rules.hardest))
    }
}

/// What is known of the settings on disk.
#[derive(Resource)]
pub struct Written {
    /// The profile as this window last read or wrote it.
    profile: Profile,
    /// Why the latest write failed, for as long as none has worked since.
    pub error: Option<String>,
}

pub fn plugin(app: &mut App) {
    let path = app.world().resource::<Launch>().data_folder.join(FILE);
    let mut profile = Profile::default();
    match Profile::read(&path) {
        Ok(read) => profile = read,
        Err(error) if error.is_missing() => {}
        Err(error) => {
            let kept = set_aside(&path);

            let lines = vec![
                format!("{} {error}", path.display()),
                format!("It is kept as {}", kept.unwrap_or(path).display()),
            ];
            warn!("the settings are back to their defaults: {}", lines.join(". "));
            app.world_mut().write_message(Notice { lines, ..Notice::new("The settings are back to their defaults") });
        }
    }
    profile.settings.keep_within_limits();
    app.insert_resource(Written { profile: profile.clone(), error: None })
        .insert_resource(profile)
        .add_systems(Last, write.after(bevy::window::ExitSystems));
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let (kept, _) = create_new(path.parent().unwrap_or(path), "settings-unreadable", "json")?;
    fs::rename(path, &kept).map(|()| kept.clone()).inspect_err(|_| _ = fs::remove_file(&kept))
}

/// A write that fails is tried again until it works, and once more as the game quits.
fn write(
    (profile, launch): (Res<Profile>, Res<Launch>),
    (time, exits): (Res<Time<Real>>, MessageReader<AppExit>),
    mut written: ResMut<Written>,
    mut notices: MessageWriter<Notice>,
    mut tried_at: Local<f32>,
) {
    let is_retry_due = written.error.is_some() && (time.elapsed_secs() >= *tried_at + RETRY_AFTER || !exits.is_empty());
    if !(is_retry_due || (profile.is_changed() && written.profile != *profile)) {
        return;
    }
    *tried_at = time.elapsed_secs();
    let path = launch.data_folder.join(FILE);
    match profile.write_changes(&written.profile, &path) {
        Ok(()) => *written = Written { profile: profile.clone(), error: None },
        Err(error) => {
            let cause = format!("{}: {error}", path.display());
            if written.error.replace(cause.clone()).is_none() {
                notices.write(Notice::warning("The settings are not being saved", cause));
            }
        }
    }
}
