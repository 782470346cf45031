//! What the game remembers of its player, in `settings.json`.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Launch, bindings::Bindings, settings::Settings, shelf::Notice};
use crate::{
    balance::{Balance, Character, CharacterId, Pair},
    record::{StoreError, Stored, create_new},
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
    pub balance: Option<PathBuf>,
}

impl Stored for Profile {
    const KIND: &str = "headlong_settings";
    const FORMAT: u32 = 1;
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

/// The profile as it is on disk. None if what is there cannot be read, and so must not be overwritten.
#[derive(Resource)]
struct Written(Option<Profile>);

pub fn plugin(app: &mut App) {
    let path = app.world().resource::<Launch>().data_folder.join(FILE);
    let (mut profile, mut is_safe) = (Profile::default(), true);
    match Profile::read(&path) {
        Ok(read) => profile = read,
        Err(StoreError::Io(error))
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
        Err(error) => {
            let kept = set_aside(&path);
            is_safe = kept.is_ok();
            let lines = vec![
                format!("{} {error}", path.display()),
                format!("It is kept as {}", kept.unwrap_or(path).display()),
            ];
            warn!("the settings are back to their defaults: {}", lines.join(". "));
            app.world_mut().write_message(Notice { lines, ..Notice::new("The settings are back to their defaults") });
        }
    }
    profile.settings.keep_within_limits();
    app.insert_resource(Written(is_safe.then(|| profile.clone())))
        .insert_resource(profile)
        .add_systems(Last, write.run_if(resource_changed::<Profile>));
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let (kept, _) = create_new(path.parent().unwrap_or(path), "settings-unreadable", "json")?;
    fs::rename(path, &kept).map(|()| kept.clone()).inspect_err(|_| _ = fs::remove_file(&kept))
}

fn write(
    profile: Res<Profile>,
    launch: Res<Launch>,
    mut written: ResMut<Written>,
    mut notices: MessageWriter<Notice>,
    mut has_complained: Local<bool>,
) {
    let Some(written) = written.0.as_mut().filter(|written| **written != *profile) else { return };
    *written = profile.clone();
    let path = launch.data_folder.join(FILE);
    if let Err(error) = profile.write(&path)
        && !std::mem::replace(&mut *has_complained, true)
    {
        notices.write(Notice::warning("The settings are not being saved", format!("{}: {error}", path.display())));
    }
}
