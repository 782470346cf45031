//! What the game remembers of its player: settings, bindings, wins and the choices of the last run.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{bindings::Bindings, settings::Settings};
use crate::{
    balance::{Balance, Character, CharacterId, Pair},
    record::Stored,
    run::Run,
};

/// All that is remembered of the player. `profile_file` writes it to disk whenever it changes.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// The choices on the settings screen.
    pub settings: Settings,
    /// The keys and buttons for each control.
    pub bindings: Bindings,
    /// The tester's name, which goes into records. `None` until it has been asked for.
    pub tester: Option<String>,
    /// Whether the player has seen the first wave's lesson.
    pub has_learned: bool,
    /// The highest difficulty that each character has won at.
    pub best: BTreeMap<CharacterId, u32>,
    /// The choices that were last made in the lobby.
    pub lobby: Lobby,
    /// The balance that was opened in the window, or `None` if the usual balance is in use.
    pub balance: Option<StoredPath>,
    /// In a browser, the fingerprint of the balance that the page last came with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page_balance: Option<u64>,
}

/// A path as JSON can hold it, whether or not it is UTF-8.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredPath {
    /// A path that is valid UTF-8.
    Text(String),
    /// Any other path, in the platform's own encoding.
    #[cfg(desktop)]
    Native(std::ffi::OsString),
}

impl From<&Path> for StoredPath {
    fn from(path: &Path) -> Self {
        #[cfg(desktop)]
        if path.to_str().is_none() {
            return Self::Native(path.into());
        }
        Self::Text(path.to_string_lossy().into())
    }
}

impl From<&StoredPath> for PathBuf {
    fn from(stored: &StoredPath) -> Self {
        match stored {
            StoredPath::Text(text) => text.into(),
            #[cfg(desktop)]
            StoredPath::Native(native) => native.into(),
        }
    }
}

impl Stored for Profile {
    const KIND: &str = "headlong_settings";
    const FORMAT: u32 = 1;
}

impl Profile {
    /// Raises the character's best difficulty to `difficulty`, unless it is already higher.
    pub fn note_win(&mut self, character: CharacterId, difficulty: u32) {
        let best = self.best.entry(character).or_default();
        *best = difficulty.max(*best);
    }
}

/// The choices for the next run. A choice that is `None`, or is gone from the balance, takes its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lobby {
    /// The character to play. The default is the balance's first.
    pub character: Option<CharacterId>,
    /// The two powers. The default is the character's own.
    pub powers: Option<Pair>,
    /// The difficulty, which a run limits to the balance's hardest.
    pub difficulty: u32,
    /// The seed that the player has typed, or `None` for a random one. It is not kept on disk.
    #[serde(skip)]
    pub seed: Option<u64>,
}

impl Lobby {
    /// Gives the chosen character, or else the balance's first.
    pub fn character(self, balance: &Balance) -> &Character {
        self.character.and_then(|id| balance.characters.get(id)).unwrap_or(&balance.characters[0])
    }

    /// Makes a run of these choices, at the first wave of the first planet. `any_seed` is used if none was chosen.
    pub fn run(self, balance: &Balance, any_seed: u64) -> Run {
        let first_stage = balance.stage(balance.planets[0].id, 1);
        let run = Run::new(self.seed.unwrap_or(any_seed), self.character(balance), first_stage);
        let is_known = |id| balance.powers.get(id).is_some();
        let powers = self.powers.filter(|pair| pair.up != pair.down && pair.ids().all(is_known));
        Run { powers: powers.unwrap_or(run.powers), ..run }.at_difficulty(self.difficulty.min(balance.rules.hardest))
    }
}
