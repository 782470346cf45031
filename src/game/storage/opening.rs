//! Opens what the player picks or drops on the window: a balance to play by, a record to watch, or a zip of records.

use std::path::Path;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    balance_store::BalanceStore,
    data_folder::{RecordKey, Storage},
    file_dialog::FileDialog,
    profile::Profile,
};
use crate::{
    balance::Folder,
    disk::{Tree, has_extension},
    game::{frame::Frame, notice::Alert},
    record::{Bundle, EXTENSION},
};

/// What the title asks to have opened.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum OpenRequest {
    /// Whatever the player picks in the system's file dialog.
    File,
    /// The balance that the game was opened with, in place of one that was picked or dropped.
    UsualBalance,
}

/// A record was opened.
#[derive(Message)]
pub struct RecordOpened(pub RecordKey);

/// A zip of records was opened.
#[derive(Message)]
pub struct BundleOpened {
    /// The zip's name, without its folder.
    pub name: String,
    /// Each record with its size in bytes, the newest first.
    pub records: Vec<(RecordKey, u64)>,
}

/// Opens files before the frame's input is read.
pub fn plugin(app: &mut App) {
    app.add_message::<OpenRequest>()
        .add_message::<RecordOpened>()
        .add_message::<BundleOpened>()
        .init_resource::<FileDialog>()
        .add_systems(Update, open_files.before(Frame::Input));
}

#[derive(SystemParam)]
struct Opener<'w> {
    store: ResMut<'w, BalanceStore>,
    storage: Res<'w, Storage>,
    profile: ResMut<'w, Profile>,
    records: MessageWriter<'w, RecordOpened>,
    bundles: MessageWriter<'w, BundleOpened>,
    alerts: MessageWriter<'w, Alert>,
}

impl Opener<'_> {
    fn open(&mut self, path: &Path) -> Result<(), String> {
        if has_extension(path, EXTENSION) {
            self.records.write(RecordOpened(RecordKey::new(path.into())));
            return Ok(());
        }
        let name = path.file_name().unwrap_or_default().display().to_string();
        let tree = Tree::of(path).map_err(|error| format!("{name}: {error}"))?;
        // The game's own names for records begin with the time.
        let records = Bundle::records_in(&tree).into_iter().rev();
        let records: Vec<_> = records.map(|file| (RecordKey::new(file.path), file.bytes)).collect();
        if records.is_empty() {
            return self
                .play_by(Folder::around(path).ok_or(format!("{name} is not a balance, a record or a zip of those."))?);
        }
        self.bundles.write(BundleOpened { name, records });
        Ok(())
    }

    /// Switches to `folder`, and remembers it for the next time.
    fn play_by(&mut self, folder: Folder) -> Result<(), String> {
        let from = folder.to_string();
        self.store.switch_to(folder)?;
        if cfg!(browser) && *self.store.folder() != self.store.home {
            // A page cannot open the player's file again, so it keeps a copy.
            let copy = self.storage.keep_balance(&self.store)?;
            self.store.switch_to(Folder::At(copy))?;
        }
        self.profile.balance = match self.store.folder() {
            Folder::At(folder) if *self.store.folder() != self.store.home => Some(folder.as_path().into()),
            _ => None,
        };
        let label = self.store.balance().map_or("", |balance| &balance.rules.label);
        info!("playing by {label:?}, from {from}");
        let source = if cfg!(browser) { "It stays in use until you go back to the usual one." } else { &from };
        self.alerts.write(Alert::new(format!("The balance is now “{label}”"), source));
        Ok(())
    }
}

fn open_files(
    (mut drops, mut requests): (MessageReader<FileDragAndDrop>, MessageReader<OpenRequest>),
    mut dialog: ResMut<FileDialog>,
    mut opener: Opener,
) {
    let dropped = drops.read().filter_map(|drop| {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop { Some(Ok(path_buf.clone())) } else { None }
    });
    let opened = match (dropped.last().or_else(|| dialog.take_picked()), requests.read().last()) {
        (Some(picked), _) => picked.and_then(|path| opener.open(&path)),
        (None, Some(OpenRequest::UsualBalance)) => opener.play_by(opener.store.home.clone()),
        (None, Some(OpenRequest::File)) => return dialog.show(),
        (None, None) => return,
    };
    if let Err(cause) = opened {
        warn!("that cannot be played: {cause}");
        opener.alerts.write(Alert::new("That cannot be played, so nothing has changed", cause));
    }
}
