//! Saves. Each run has its own, so no run and no new game ever overwrites another's.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::store::{StoreError, Stored};
use crate::{
    disk::{self, has_extension},
    playthrough::Checkpoint,
    schema::check_limits,
};

/// The file extension of a save.
pub const SAVE_EXTENSION: &str = "hlsave";

/// A run that can be continued.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    /// The label of the balance that the run was saved under.
    pub label: String,
    /// The point from which the run goes on.
    pub checkpoint: Checkpoint,
}

impl Stored for Save {
    const KIND: &str = "headlong_save";
    const FORMAT: u32 = 1;

    fn check(&self) -> Result<(), String> {
        let Checkpoint { setup, results, ticks, .. } = &self.checkpoint;
        check_limits(setup, "setup")?;
        check_limits(ticks, "ticks")?;
        for (index, result) in results.iter().enumerate() {
            check_limits(&**result, &format!("results.{index}"))?;
        }
        match setup.run.powers.up.filter(|&up| Some(up) == setup.run.powers.down) {
            Some(power) => Err(format!("`{power}` is both the Up and the Down power")),
            None => Ok(()),
        }
    }
}

/// The files of `folder` with this extension, the latest written first.
pub fn newest_first(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = disk::list(folder).into_iter().filter(|entry| has_extension(&entry.path, extension));
    let mut files: Vec<_> = entries.map(|entry| (entry.modified, entry.path)).collect();
    files.sort_unstable();
    files.into_iter().rev().map(|file| file.1).collect()
}

/// The saves that Continue finds in a folder.
#[derive(Debug, Default)]
pub struct Saves {
    /// The newest save that can be read, with its path.
    pub latest: Option<(PathBuf, Save)>,
    /// The saves newer than `latest` that cannot be read, each with the reason. They are left as they are.
    pub unreadable: Vec<(PathBuf, StoreError)>,
}

impl Saves {
    /// Tries the saves in `folder` from the newest, until one can be read.
    pub fn find(folder: &Path) -> Self {
        let mut unreadable = Vec::new();
        for path in newest_first(folder, SAVE_EXTENSION) {
            match Save::read(&path) {
                Ok(save) => return Self { latest: Some((path, save)), unreadable },
                Err(error) => unreadable.push((path, error)),
            }
        }
        Self { latest: None, unreadable }
    }
}
