//! The balance in the window: watched on disk, edited in the panel, and handed to the session when it changes.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use bevy::prelude::*;

use super::{Frame, session::Session};
use crate::{
    balance::{Balance, Folder, Loaded, SaveError, Watcher, Workbench},
    schema::{Diagnostics, Override},
};

#[derive(Resource)]
pub struct Shelf {
    folder: Folder,
    /// The one that the game was opened with.
    pub home: Folder,
    overrides: Vec<Override>,
    watcher: Mutex<Watcher>,
    /// Absent until the files have been good once.
    pub bench: Option<Workbench>,
    /// What is wrong with the files as they are now.
    pub errors: Option<Diagnostics>,
    /// What cannot do what it says, in the balance that was last read from the files.
    pub warnings: Diagnostics,
    /// The balance that the session was last given.
    published: Option<Arc<Balance>>,
    /// The player wants to quit, and has been asked about unsaved edits.
    pub quit_pending: bool,
}

/// There is a new balance to play by.
#[derive(Message)]
pub struct Reloaded(pub Arc<Balance>);

/// A few lines for the designer, which go away by themselves.
#[derive(Message, Clone)]
pub struct Notice {
    pub title: String,
    pub lines: Vec<String>,
}

impl Notice {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), lines: Vec::new() }
    }

    /// It goes into the log as well.
    pub fn warning(title: &str, cause: impl ToString) -> Self {
        let cause = cause.to_string();
        warn!("{title}: {cause}");
        Self { lines: cause.lines().map(String::from).collect(), ..Self::new(title) }
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Reloaded>()
        .add_message::<Notice>()
        .add_systems(Update, (take_saves, publish).chain().in_set(Frame::Reload));
}

impl Shelf {
    pub fn open(folder: Folder, overrides: Vec<Override>) -> Self {
        let (loaded, watcher) = Watcher::start(folder.clone(), overrides.clone());
        let mut shelf = Self {
            home: folder.clone(),
            folder,
            overrides,
            watcher: watcher.into(),
            bench: None,
            errors: None,
            warnings: Diagnostics::default(),
            published: None,
            quit_pending: false,
        };
        shelf.take(loaded);
        shelf
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn balance(&self) -> Option<&Arc<Balance>> {
        self.bench.as_ref().map(Workbench::balance)
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.bench.as_ref().is_some_and(|bench| !bench.edits().is_empty())
    }

    /// Gives the labels of the edits that the files have displaced.
    fn take(&mut self, loaded: Loaded) -> Vec<String> {
        self.errors = loaded.as_ref().err().cloned();
        if let Ok(balance) = &loaded {
            self.warn_of(balance);
        }
        match (loaded, &mut self.bench) {
            (Err(errors), _) => warn!("balance rejected\n{errors}"),
            (Ok(balance), Some(bench)) => return bench.rebase(balance),
            (Ok(balance), None) => self.bench = Some(Workbench::new(balance)),
        }
        Vec::new()
    }

    fn warn_of(&mut self, balance: &Balance) {
        self.warnings = balance.warnings();
        if !self.warnings.0.is_empty() {
            warn!("the balance has warnings\n{}", self.warnings);
        }
    }

    /// Writes the edits into the files.
    pub fn save(&mut self) -> Result<(), String> {
        match (&self.folder, &mut self.bench) {
            _ if self.errors.is_some() => {
                Err("The files have errors. Fix those first, and your edits will still be here.".into())
            }
            (Folder::At(folder), Some(bench)) => bench.save(folder).map_err(|error| error.to_string()),
            _ => Err("The built-in balance cannot be changed. Make a folder for it first.".into()),
        }
    }

    /// Plays by another folder from now on. If that has a mistake in it, nothing changes.
    pub fn switch_to(&mut self, folder: Folder) -> Result<(), String> {
        if self.has_unsaved_edits() {
            return Err("The tuning panel has unsaved edits. Save or undo them first.".into());
        }
        let (loaded, watcher) = Watcher::start(folder.clone(), self.overrides.clone());
        let balance = loaded.map_err(|errors| errors.summary())?;
        self.warn_of(&balance);
        (self.folder, self.watcher, self.bench, self.errors) =
            (folder, watcher.into(), Some(Workbench::new(balance)), None);
        Ok(())
    }

    /// Copies the files into a new folder, and watches that from now on.
    pub fn move_to(&mut self, folder: PathBuf) -> Result<(), SaveError> {
        self.bench.iter().try_for_each(|bench| bench.saved().sources.copy_to(&folder))?;
        self.folder = Folder::At(folder);
        let (loaded, watcher) = Watcher::start(self.folder.clone(), self.overrides.clone());
        self.watcher = watcher.into();
        self.take(loaded);
        Ok(())
    }
}

fn take_saves(mut shelf: ResMut<Shelf>, session: Option<Res<Session>>, mut notices: MessageWriter<Notice>) {
    let Some(loaded) = shelf.watcher.get_mut().ok().and_then(|watcher| watcher.take()) else { return };
    let is_own_save = loaded
        .as_ref()
        .is_ok_and(|new| shelf.bench.as_ref().is_some_and(|bench| bench.saved().sources.same_text(&new.sources)));
    if let Some(balance) = loaded.as_ref().ok().filter(|_| is_own_save && shelf.errors.is_none()) {
        shelf.warn_of(balance);
        return;
    }
    let before = shelf.balance().cloned();
    let dropped = shelf.take(loaded);
    let Some(after) = shelf.balance().filter(|_| shelf.errors.is_none()) else { return };
    let mut lines = Vec::new();
    if let Some(before) = before {
        lines.extend(before.changes(after).iter().map(ToString::to_string));
        lines.extend(before.share_changes(after, session.map(|session| session.play().run().stage)));
    }
    lines.splice(..0, dropped.iter().map(|label| format!("The files replace your unsaved edit to {label}")));
    info!("balance reloaded{}", lines.iter().take(20).map(|line| format!("\n  {line}")).collect::<String>());
    let title = if lines.is_empty() { "Balance reloaded, with the same values" } else { "Balance reloaded" };
    notices.write(Notice { lines, ..Notice::new(title) });
}

fn publish(mut shelf: ResMut<Shelf>, mut reloads: MessageWriter<Reloaded>) {
    if let Some(balance) = shelf.balance().cloned()
        && shelf.published.as_ref().is_none_or(|published| !Arc::ptr_eq(published, &balance))
    {
        shelf.published = Some(balance.clone());
        reloads.write(Reloaded(balance));
    }
}
