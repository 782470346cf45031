//! Saves. Each run has its own, so no run and no new game ever overwrites another's.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{StoreError, Stored};
use crate::playthrough::Checkpoint;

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
}

/// The files of `folder` with this extension, the latest written first.
pub fn newest_first(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| entry.path().extension().is_some_and(|own| own == extension))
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
