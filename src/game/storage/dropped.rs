//! Handles what is dropped on the window: a record to watch, or a balance to play by.

use std::path::Path;

use bevy::prelude::*;

use super::{balance_store::BalanceStore, data_folder::RecordKey, profile::Profile};
use crate::{
    balance::Folder,
    disk::has_extension,
    game::{frame::Frame, notice::Alert},
    record::EXTENSION,
};

/// A record was dropped on the window.
#[derive(Message)]
pub struct RecordDropped(pub RecordKey);

/// Asks for the balance that the game was opened with, in place of one that was dropped.
#[derive(Message)]
pub struct UseUsualBalance;

/// Handles what is dropped before the frame's input is read.
pub fn plugin(app: &mut App) {
    app.add_message::<RecordDropped>()
        .add_message::<UseUsualBalance>()
        .add_systems(Update, take_drops.before(Frame::Input));
}

fn take_drops(
    mut drops: MessageReader<FileDragAndDrop>,
    mut returns: MessageReader<UseUsualBalance>,
    (mut store, mut profile): (ResMut<BalanceStore>, ResMut<Profile>),
    (mut records, mut alerts): (MessageWriter<RecordDropped>, MessageWriter<Alert>),
) {
    let dropped = drops.read().filter_map(|drop| {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop { Some(path_buf) } else { None }
    });
    let wanted = match dropped.last() {
        Some(path) if has_extension(path, EXTENSION) => {
            records.write(RecordDropped(RecordKey::new(path.clone())));
            return;
        }
        Some(path) => Folder::around(path).ok_or_else(|| no_balance_in(path)),
        None if returns.read().count() > 0 => Ok(store.home.clone()),
        None => return,
    };
    let alert = match wanted.and_then(|folder| store.switch_to(folder)) {
        Ok(()) => {
            profile.balance = match store.folder() {
                Folder::At(folder) if *store.folder() != store.home => Some(folder.as_path().into()),
                _ => None,
            };
            let label = store.balance().map_or("", |balance| &balance.rules.label);
            info!("playing by {label:?}, from {}", store.folder());
            Alert::new(format!("The balance is now “{label}”"), store.folder())
        }
        Err(cause) => {
            warn!("that cannot be played: {cause}");
            Alert::new("That cannot be played, so nothing has changed", cause)
        }
    };
    alerts.write(alert);
}

fn no_balance_in(path: &Path) -> String {
    let path = path.display();
    format!("{path} is not a balance folder or a record.\nIf it is an archive, unpack it and drop the folder.")
}
