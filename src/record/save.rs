//! Saves. Each run has its own, so no run and no new game ever overwrites another's.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{StoreError, Stored};
use crate::{disk::has_extension, playthrough::Checkpoint, schema::check_limits};

pub const SAVE_EXTENSION: &str = "hlsave";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    /// Of the balance that it was saved under.
    pub label: String,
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
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| has_extension(&entry.path(), extension))
        .map(|entry| (entry.metadata().and_then(|file| file.modified()).ok(), entry.path()))
        .collect();
    files.sort_unstable();
    files.into_iter().rev().map(|file| file.1).collect()
}

/// What Continue finds.
#[derive(Debug, Default)]
pub struct Saves {
    /// The latest that can be read.
    pub latest: Option<(PathBuf, Save)>,
    /// Those that were written after it. They are left as they are.
    pub unreadable: Vec<(PathBuf, StoreError)>,
}

impl Saves {
    pub fn find(folder: &Path) -> Self {
        let mut unreadable = Vec::new();
        let latest = newest_first(folder, SAVE_EXTENSION).into_iter().find_map(|path| match Save::read(&path) {
            Ok(save) => Some((path, save)),
            Err(error) => {
                unreadable.push((path, error));
                None
            }
        });
        Self { latest, unreadable }
    }
}
