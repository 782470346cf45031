//! Reads, checks, watches and saves a balance folder.
//!
//! `folder` reads the text, `load` parses it, and `checks` refuses what does not fit together. `warnings` finds what is
//! valid but useless. `watch` does all that again on each save, `save` puts edits into the text, and `write`
//! puts that on disk.

pub mod checks;
pub mod folder;
pub mod listing;
pub mod load;
pub mod save;
pub mod warnings;
pub mod watch;
#[cfg(desktop)]
mod write;
