//! Records and saves of runs on disk.
//!
//! A record is a timeline's log, with one JSON value on each line. [`Recorder`] appends to it during play, and
//! [`Record`] opens it even if its end is cut off. A [`Digest`] sums up a record without replaying it. A [`Save`] is
//! one checkpoint in a small JSON file, which [`Stored`] reads and replaces atomically. A [`Bundle`] is a zip
//! of records, which a tester sends.

mod bundle;
mod digest;

mod format;
mod reader;
mod save;
mod store;
mod writer;

pub use self::{
    bundle::Bundle,
    digest::Digest,
    format::{Header, SIMULATION},
    reader::{Record, RecordError},
    save::{SAVE_EXTENSION, Save, Saves, newest_first},
    store::{StoreError, Stored},
    writer::Recorder,
};

/// The file extension of a record.
pub const EXTENSION: &str = "hlrec";

/// The platform's folder for what the game stores.
#[cfg(desktop)]
pub fn default_data_folder() -> Option<std::path::PathBuf> {
    directories::ProjectDirs::from("", "", "headlong").map(|folders| folders.data_dir().into())
}
