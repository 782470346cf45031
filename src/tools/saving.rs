//! Saving the panel's edits: into the files, into a new folder, or on the way out.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::style::ERROR;
use crate::{
    balance::Folder,
    game::shelf::{Notice, Shelf},
};

#[derive(Resource, Default)]
pub struct Saving {
    pub wanted: bool,
    /// The folder to make, while that is being asked.
    new_folder: Option<String>,
    /// Why the latest save failed.
    pub error: Option<String>,
}

pub fn dialogs(
    mut contexts: EguiContexts,
    mut saving: ResMut<Saving>,
    mut shelf: ResMut<Shelf>,
    mut notices: MessageWriter<Notice>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if saving.new_folder.is_some() {
        ask_for_folder(context, &mut saving, &mut shelf);
    } else if shelf.quit_pending && ask_before_quitting(context, &mut saving, &mut shelf) {
        exit.write(AppExit::Success);
    }
    if !std::mem::take(&mut saving.wanted) {
        return Ok(());
    }
    if *shelf.folder() == Folder::BuiltIn {
        saving.new_folder = Some(std::env::current_dir().unwrap_or_default().join("balance").display().to_string());
        return Ok(());
    }
    saving.error = shelf.save().err();
    if saving.error.is_none() {
        info!("edits saved in {}", shelf.folder());
        notices.write(Notice::new(format!("Saved in {}", shelf.folder())));
        exit.write_batch(shelf.quit_pending.then_some(AppExit::Success));
    }
    Ok(())
}

fn dialog(context: &egui::Context, title: &str, error: Option<String>, contents: impl FnOnce(&mut egui::Ui)) -> bool {
    let modal = egui::Modal::new(egui::Id::new(title)).show(context, |ui| {
        ui.set_width(420.0);
        ui.heading(title);
        contents(ui);
        error.map(|error| ui.colored_label(ERROR, error));
    });
    modal.should_close()
}

fn ask_for_folder(context: &egui::Context, saving: &mut Saving, shelf: &mut Shelf) {
    let (mut confirmed, mut cancelled) = (false, false);
    let folder = saving.new_folder.get_or_insert_default();
    cancelled |= dialog(context, "Make a balance folder", saving.error.clone(), |ui| {
        ui.label("The built-in balance cannot be changed. Your edits go into a copy of it here, which --balance opens again:");
        ui.add(egui::TextEdit::singleline(folder).desired_width(f32::INFINITY));
        ui.horizontal(|ui| {
            (confirmed, cancelled) = (ui.button("Make it and save").clicked(), ui.button("Cancel").clicked())
        });
    });
    if confirmed {
        saving.error = shelf.move_to(folder.trim().into()).err().map(|error| error.to_string());
        saving.wanted = saving.error.is_none();
    }
    if cancelled || saving.wanted {
        (saving.new_folder, saving.error) = (None, None);
    }
}

/// Says whether to quit without saving.
fn ask_before_quitting(context: &egui::Context, saving: &mut Saving, shelf: &mut Shelf) -> bool {
    let (mut discard, mut stay) = (false, false);
    stay |= dialog(context, "Quit with unsaved edits?", saving.error.clone(), |ui| {
        for (bench, edit) in
            shelf.bench.iter().flat_map(|bench| bench.edits().iter().map(move |edit| (bench, edit))).take(10)
        {
            ui.label(format!("{} {}", bench.balance().label(&edit.path), edit.value));
        }
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            saving.wanted = ui.button("Save and quit").clicked();
            discard = ui.button("Quit without saving").clicked();
            stay = ui.button("Stay").clicked();
        });
    });
    shelf.quit_pending = !stay;
    discard
}
