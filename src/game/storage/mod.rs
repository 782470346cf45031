//! Everything that the window reads from or writes to a disk. No other layer names a path or opens a file.
//!
//! `Storage` holds the data folder, with its records and saves. It hands out keys in place of paths, and gives the
//! session a `Recorder` that appends to the run's record. The profile is kept there too. `BalanceStore` holds the
//! balance folder, and sends a message when that changes. `opening` takes files in, and `outbox` gives them out.

pub mod balance_store;
pub mod bindings;
pub mod data_folder;
mod file_dialog;
pub mod opening;
mod outbox;
pub mod profile;
pub mod profile_file;
pub mod retry;
pub mod settings;
mod unsaved_edits;

use bevy::prelude::*;

/// Reads the profile, and watches the balance's files and what is opened in the window.
pub fn plugin(app: &mut App) {
    app.add_plugins((balance_store::plugin, profile_file::plugin, opening::plugin, unsaved_edits::plugin));
}
