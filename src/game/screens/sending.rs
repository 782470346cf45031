//! The button that gives a tester one zip of all their runs.

use bevy::prelude::*;

use super::{
    HandleActions, Screen,
    menu::{Menu, MenuAction},
    menus::{
        dialog::Dialog,
        prompt::{AfterName, Question},
    },
};
use crate::game::storage::{data_folder::Storage, profile::Profile};

/// Handles the button's action, and that of the dialog which follows it.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, handle_actions.in_set(HandleActions));
}

fn handle_actions(
    mut actions: MessageReader<MenuAction>,
    (storage, profile): (Res<Storage>, Res<Profile>),
    mut menu: ResMut<Menu>,
) {
    for action in actions.read() {
        let dialog = match action {
            MenuAction::SendRuns if profile.tester.is_none() => {
                menu.open(Screen::Prompt(Question::Name(Some(AfterName::SendRuns))));
                continue;
            }
            MenuAction::SendRuns => match storage.send_runs(profile.tester.as_deref().unwrap_or_default()) {
                Ok(text) => {
                    info!("runs zipped in {}", text.replace('\n', ". "));
                    let dialog = Dialog::telling("Send this file to the designer", text);
                    if cfg!(desktop) { dialog.offering("Show the folder", MenuAction::ShowDownloads) } else { dialog }
                }
                Err(cause) => Dialog::telling("Your runs could not be zipped", cause),
            },
            MenuAction::ShowDownloads => match storage.show_downloads() {
                Ok(()) => continue,
                Err(cause) => Dialog::telling("The folder could not be opened", cause),
            },
            _ => continue,
        };
        menu.open(Screen::Dialog(Box::new(dialog)));
    }
}
