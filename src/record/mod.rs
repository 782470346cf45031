//! Records and saves of runs on disk. A record is a timeline's log, one JSON value a line, so it can be
//! written as it goes and opens whatever is cut off its end.

mod digest;
mod files;
mod format;
mod reader;
mod save;
mod store;
mod writer;

use std::path::PathBuf;

pub use digest::Digest;
pub use files::create_new;
pub use format::{FORMAT, Header, SIMULATION};
pub use reader::{Record, RecordError};
pub use save::{SAVE_EXTENSION, Save, Saves, newest_first};
pub use store::{StoreError, Stored};
pub use writer::Recorder;

pub const EXTENSION: &str = "hlrec";

/// The platform's folder for what the game stores.
pub fn default_data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "headlong").map(|folders| folders.data_dir().into())
}
