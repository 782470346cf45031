//! The system's dialog for picking a file. The game goes on drawing while it is open.

use std::path::PathBuf;

use bevy::prelude::*;
#[cfg(desktop)]
use bevy::tasks::{IoTaskPool, Task, futures::check_ready};

/// The picked file, or why none can be picked.
type Picked = Result<PathBuf, String>;

/// The dialog, while it is open.
#[cfg(desktop)]
#[derive(Resource, Default)]
pub struct FileDialog(Option<Task<Option<Picked>>>);

#[cfg(desktop)]
impl FileDialog {
    /// Opens the dialog, unless it is open. macOS allows this only on the main thread, where `Update` runs.
    pub fn show(&mut self) {
        use std::time::{Duration, Instant};

        use crate::{disk::ZIP_EXTENSION, record::EXTENSION};

        /// `rfd` answers alike when it is cancelled and when there is no dialog, but nobody cancels this soon.
        const AT_ONCE: Duration = Duration::from_millis(300);
        const NO_DIALOG: &str = "This desktop has no file dialog. Install xdg-desktop-portal or zenity,\n\
            or start the game with --balance FILE or play --replay FILE.";
        self.0.get_or_insert_with(|| {
            let shown = Instant::now();
            let picking = rfd::AsyncFileDialog::new()
                .set_title("Open a balance or a record")
                .add_filter("A zip, a record, or any file of a balance folder", &[ZIP_EXTENSION, EXTENSION, "ron"])
                .pick_file();
            IoTaskPool::get().spawn(async move {
                let picked = picking.await.map(|file| Ok(file.path().into()));
                picked.or_else(|| (shown.elapsed() < AT_ONCE).then(|| Err(NO_DIALOG.into())))
            })
        });
    }

    /// Takes the answer once the dialog has closed, unless it was cancelled.
    pub fn take_picked(&mut self) -> Option<Picked> {
        let answer = check_ready(self.0.as_mut()?)?;
        self.0 = None;
        answer
    }
}

/// The page's dialog. A file that is dropped on the page arrives as one that was picked.
#[cfg(browser)]
#[derive(Resource, Default)]
pub struct FileDialog;

#[cfg(browser)]
impl FileDialog {
    /// Opens the dialog.
    pub fn show(&mut self) {
        crate::game::page::pick_files();
    }

    /// Takes the file that the page has read since the last call, if it has.
    pub fn take_picked(&mut self) -> Option<Picked> {
        let picked = crate::game::page::take_picked();
        picked.map_err(|error| error.message().into()).transpose().map(|picked| picked.map(PathBuf::from))
    }
}
