//! Saves the tuning panel's edits: into the balance's files, into a new folder, or as a pack.
//!
//! A page has no files to save into and cannot quit, so there every save is a pack, and there are no dialogs.

#[cfg(desktop)]
mod dialogs;

use bevy::prelude::*;

use crate::game::{
    notice::Notice,
    storage::{balance_store::BalanceStore, data_folder::Storage},
};

/// The state of a save and its dialogs.
#[derive(Resource, Default)]
pub struct Saving {
    /// Whether a save has been asked for.
    pub wanted: bool,
    /// Whether a pack has been asked for.
    pub wants_pack: bool,
    /// The path typed into the dialog for a new folder, while that dialog is open.
    #[cfg(desktop)]
    new_folder: Option<String>,
    /// Why the latest save failed.
    pub error: Option<String>,
}

/// Gives the systems that carry out what has been asked for.
pub fn systems() -> impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, ()> {
    #[cfg(desktop)]
    let save = dialogs::save;
    #[cfg(browser)]
    let save = |mut saving: ResMut<Saving>| saving.wants_pack |= std::mem::take(&mut saving.wanted);
    (save, pack).chain()
}

fn pack(
    mut saving: ResMut<Saving>,
    store: Res<BalanceStore>,
    storage: Res<Storage>,
    mut notices: MessageWriter<Notice>,
) {
    if !std::mem::take(&mut saving.wants_pack) {
        return;
    }
    let packed = storage.send_pack(&store);
    saving.error = packed.as_ref().err().cloned();
    if let Ok(place) = packed {
        info!("balance packed in {place}");
        notices.write(Notice { lines: vec![place], ..Notice::new("Packed, with your edits") });
    }
}
