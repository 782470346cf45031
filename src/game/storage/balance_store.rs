//! The balance in the window: watched on disk, edited in the panel, and handed to the session when it changes.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use crate::{
    balance::{Balance, BalanceEditor, Folder, Loaded, Watcher},
    game::frame::Frame,
    schema::{Diagnostics, Override},
};

/// The balance folder, and the balance that was read from it with the tuning panel's edits on top.
#[derive(Resource)]
pub struct BalanceStore {
    folder: Folder,
    /// The folder that the game was opened with.
    pub home: Folder,
    /// The command line's overrides, which are applied each time that the files are read.
    overrides: Vec<Override>,
    watcher: Mutex<Watcher>,
    /// The balance and its unsaved edits. `None` until the files have once loaded without errors.
    pub editor: Option<BalanceEditor>,
    /// The errors in the files as they are on disk, or `None` if they load.
    pub errors: Option<Diagnostics>,
    /// The warnings about the balance that was last read from the files.
    pub warnings: Diagnostics,
    /// The balance that the session was last given.
    published: Option<Arc<Balance>>,
    /// Whether the player wants to quit, and is being asked about unsaved edits.
    pub quit_pending: bool,
}

/// There is a new balance to play by.
#[derive(Message)]
pub struct Reloaded(pub Arc<Balance>);

/// The files on disk have changed, and have loaded without errors.
#[derive(Message)]
pub struct FilesChanged {
    /// The balance before, if there was one.
    pub before: Option<Arc<Balance>>,
    /// The balance after the change.
    pub after: Arc<Balance>,
    /// The labels of the unsaved edits that the files have replaced.
    pub dropped_edits: Vec<String>,
}

/// Takes up changed files and edits at the start of each frame.
pub fn plugin(app: &mut App) {
    app.add_message::<Reloaded>()
        .add_message::<FilesChanged>()
        .add_systems(Update, (take_saves, publish).chain().in_set(Frame::Reload));
}

impl BalanceStore {
    /// Loads the balance in `folder` with `overrides`, and starts to watch its files. Any errors go into `errors`.
    pub fn open(folder: Folder, overrides: Vec<Override>) -> Self {
        let (loaded, watcher) = Watcher::start(folder.clone(), overrides.clone());
        let mut store = Self {
            home: folder.clone(),
            folder,
            overrides,
            watcher: watcher.into(),
            editor: None,
            errors: None,
            warnings: Diagnostics::default(),
            published: None,
            quit_pending: false,
        };
        store.take(loaded);
        store
    }

    /// Gives the folder that is being played by.
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Gives the balance with its unsaved edits, or `None` until the files have once loaded without errors.
    pub fn balance(&self) -> Option<&Arc<Balance>> {
        self.editor.as_ref().map(BalanceEditor::balance)
    }

    /// Whether the tuning panel has edits that are not in the files.
    pub fn has_unsaved_edits(&self) -> bool {
        self.editor.as_ref().is_some_and(|editor| !editor.edits().is_empty())
    }

    /// Drops the unsaved edits.
    pub fn discard_edits(&mut self) {
        self.editor = self.editor.as_ref().map(|editor| BalanceEditor::new(editor.saved().clone()));
    }

    /// Takes up the result of loading the files. Gives the labels of the unsaved edits that the files have replaced.
    fn take(&mut self, loaded: Loaded) -> Vec<String> {
        self.errors = loaded.as_ref().err().cloned();
        if let Ok(balance) = &loaded {
            self.warn_of(balance);
        }
        match (loaded, &mut self.editor) {
            (Err(errors), _) => warn!("balance rejected\n{errors}"),
            (Ok(balance), Some(editor)) => return editor.rebase(balance),
            (Ok(balance), None) => self.editor = Some(BalanceEditor::new(balance)),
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
    #[cfg(desktop)]
    pub fn save(&mut self) -> Result<(), String> {
        match (self.folder.writable(), &mut self.editor) {
            _ if self.errors.is_some() => {
                Err("The files have errors. Fix those first, and your edits will still be here.".into())
            }
            (Some(folder), Some(editor)) => editor.save(folder).map_err(|error| error.to_string()),
            _ => Err("This balance cannot be changed where it is. Make a folder for it first.".into()),
        }
    }

    /// Switches to the balance in `folder`. Nothing changes if that has errors, or if unsaved edits would be lost.
    pub fn switch_to(&mut self, folder: Folder) -> Result<(), String> {
        let (loaded, watcher) = Watcher::start(folder.clone(), self.overrides.clone());
        let balance = loaded.map_err(|errors| errors.summary())?;
        if self.has_unsaved_edits() && self.balance().is_some_and(|edited| !edited.changes(&balance).is_empty()) {
            let remedy = if cfg!(desktop) { "Save or undo them" } else { "Undo them" };
            return Err(format!("The tuning panel (F2) has unsaved edits. {remedy} first."));
        }
        self.warn_of(&balance);
        self.folder = folder;
        self.watcher = watcher.into();
        self.editor = Some(BalanceEditor::new(balance));
        self.errors = None;
        Ok(())
    }

    /// Copies the files into a new folder, and watches that folder in place of the old one.
    #[cfg(desktop)]
    pub fn move_to(&mut self, folder: std::path::PathBuf) -> Result<(), crate::balance::SaveError> {
        self.editor.iter().try_for_each(|editor| editor.saved().raw.copy_to(&folder))?;
        self.folder = Folder::At(folder);
        let (loaded, watcher) = Watcher::start(self.folder.clone(), self.overrides.clone());
        self.watcher = watcher.into();
        self.take(loaded);
        Ok(())
    }
}

/// Takes up files that have changed on disk, and announces the change unless it is this window's own save.
fn take_saves(mut store: ResMut<BalanceStore>, mut changes: MessageWriter<FilesChanged>) {
    let Some(loaded) = store.watcher.get_mut().ok().and_then(|watcher| watcher.take()) else { return };
    // Files that hold the text that was last saved or read are no change, as after this window's own save.
    if let Ok(balance) = &loaded
        && store.errors.is_none()
        && store.editor.as_ref().is_some_and(|editor| editor.saved().raw.same_text(&balance.raw))
    {
        store.warn_of(balance);
        return;
    }
    let before = store.balance().cloned();
    let dropped_edits = store.take(loaded);
    if let Some(after) = store.balance().filter(|_| store.errors.is_none()).cloned() {
        changes.write(FilesChanged { before, after, dropped_edits });
    }
}

/// Sends `Reloaded` if the balance is not the one that the session was last given.
fn publish(mut store: ResMut<BalanceStore>, mut reloads: MessageWriter<Reloaded>) {
    if let Some(balance) = store.balance().cloned()
        && store.published.as_ref().is_none_or(|published| !Arc::ptr_eq(published, &balance))
    {
        store.published = Some(balance.clone());
        reloads.write(Reloaded(balance));
    }
}
