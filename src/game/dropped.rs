//! What is dropped on the window: a record to watch, or a balance to play by.

use std::path::Path;

use bevy::prelude::*;

use super::{
    Frame, Launch,
    orders::{Order, ReplayFrom},
    profile::Profile,
    screens::{Act, Dialog},
    shelf::{Notice, Shelf},
};
use crate::{balance::Folder, disk::has_extension, record::EXTENSION};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, take_up_last_balance).add_systems(Update, take_drops.before(Frame::Input));
}

fn take_up_last_balance(
    launch: Res<Launch>,
    profile: Res<Profile>,
    mut shelf: ResMut<Shelf>,
    mut notices: MessageWriter<Notice>,
) {
    if let Some(folder) = profile.balance.as_ref().filter(|_| launch.takes_dropped_balance)
        && let Err(cause) = shelf.switch_to(Folder::At(folder.into()))
    {
        notices.write(Notice::warning("The balance that you dropped cannot be used, so this is the usual one", cause));
    }
}

fn take_drops(
    mut drops: MessageReader<FileDragAndDrop>,
    mut acts: ParamSet<(MessageReader<Act>, MessageWriter<Act>)>,
    (mut shelf, mut profile): (ResMut<Shelf>, ResMut<Profile>),
    mut orders: MessageWriter<Order>,
) {
    let dropped = drops.read().filter_map(|drop| {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop { Some(path_buf) } else { None }
    });
    let wanted = match dropped.last() {
        Some(path) if has_extension(path, EXTENSION) => {
            orders.write(Order::Replay(path.clone(), ReplayFrom::Start));
            return;
        }
        Some(path) => Folder::around(path).ok_or_else(|| no_balance_in(path)),
        None if acts.p0().read().any(|act| *act == Act::UsualBalance) => Ok(shelf.home.clone()),
        None => return,
    };
    let dialog = match wanted.and_then(|folder| shelf.switch_to(folder)) {
        Ok(()) => {
            profile.balance = match shelf.folder() {
                Folder::At(folder) if *shelf.folder() != shelf.home => Some(folder.as_path().into()),
                _ => None,
            };
            let label = shelf.balance().map_or("", |balance| &balance.rules.label);
            info!("playing by {label:?}, from {}", shelf.folder());
            Dialog::telling(format!("The balance is now “{label}”"), shelf.folder())
        }
        Err(cause) => {
            warn!("that cannot be played: {cause}");
            Dialog::telling("That cannot be played, so nothing has changed", cause)
        }
    };
    acts.p1().write(dialog.open());
}

fn no_balance_in(path: &Path) -> String {
    format!(
        "{} is not a balance folder or a record.\nIf it is an archive, unpack it and drop the folder.",
        path.display()
    )
}
