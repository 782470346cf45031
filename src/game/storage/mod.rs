//! Everything that the window reads from or writes to a disk. No other layer names a path or opens a file.
//!
//! `Storage` holds the data folder, with its records and saves. It hands out keys in place of paths, and gives the
//! session a `Recorder` that appends to the run's record. The profile is kept there too. `BalanceStore` holds the
//! balance folder, and sends a message when that changes.

pub mod balance_store;
pub mod bindings;
pub mod data_folder;
pub mod dropped;
pub mod profile;
pub mod profile_file;
pub mod retry;
pub mod settings;

use bevy::prelude::*;

/// Reads the profile, and watches the balance's files and what is dropped on the window.
pub fn plugin(app: &mut App) {
    app.add_plugins((balance_store::plugin, profile_file::plugin, dropped::plugin));
}
