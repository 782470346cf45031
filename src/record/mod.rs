//! Records and saves of runs on disk.
//!
//! A record is a timeline's log, with one JSON value on each line. [`Recorder`] appends to it during play, and
//! [`Record`] opens it even if its end is cut off. A [`Digest`] sums up a record without replaying it. A [`Save`] is
//! one checkpoint in a small JSON file, which [`Stored`] reads and replaces atomically.

mod digest;
mod files;
mod format;
mod reader;
mod save;
mod store;
mod writer;

use std::path::PathBuf;

pub use self::{
    digest::Digest,
    files::create_new,
    format::{Header, SIMULATION},
    reader::{Record, RecordError},
    save::{SAVE_EXTENSION, Save, Saves, newest_first},
    store::{StoreError, Stored},
    writer::Recorder,
};

/// The file extension of a record.
pub const EXTENSION: &str = "hlrec";

/// The platform's folder for what the game stores.
pub fn default_data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "headlong").map(|folders| folders.data_dir().into())
}
