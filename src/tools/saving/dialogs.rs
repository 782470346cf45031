//! Saves edits into the balance's files, and asks for a folder first or before quitting.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::Saving;
use crate::{
    game::{notice::Notice, storage::balance_store::BalanceStore},
    tools::style::ERROR,
};

/// Shows the dialog that is open, if any, and carries out a wanted save.
pub fn save(
    mut contexts: EguiContexts,
    mut saving: ResMut<Saving>,
    mut store: ResMut<BalanceStore>,
    mut notices: MessageWriter<Notice>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if saving.new_folder.is_some() {
        ask_for_folder(context, &mut saving, &mut store);
    } else if store.quit_pending && ask_before_quitting(context, &mut saving, &mut store) {
        store.discard_edits();
        exit.write(AppExit::Success);
    }
    if !std::mem::take(&mut saving.wanted) {
        return Ok(());
    }
    if store.folder().writable().is_none() {
        saving.new_folder = Some(std::env::current_dir().unwrap_or_default().join("balance").display().to_string());
        return Ok(());
    }
    saving.error = store.save().err();
    if saving.error.is_none() {
        info!("edits saved in {}", store.folder());
        notices.write(Notice::new(format!("Saved in {}", store.folder())));
        exit.write_batch(store.quit_pending.then_some(AppExit::Success));
    }
    Ok(())
}

/// Shows a modal dialog, and gives whether it was dismissed by Escape or a click outside.
fn dialog(context: &egui::Context, title: &str, error: Option<String>, contents: impl FnOnce(&mut egui::Ui)) -> bool {
    let modal = egui::Modal::new(egui::Id::new(title)).show(context, |ui| {
        ui.set_width(420.0);
        ui.heading(title);
        contents(ui);
        if let Some(error) = error {
            ui.colored_label(ERROR, error);
        }
    });
    modal.should_close()
}

/// Asks where to copy a balance that is built in or zipped, and asks for a save once the copy is made.
fn ask_for_folder(context: &egui::Context, saving: &mut Saving, store: &mut BalanceStore) {
    let mut confirmed = false;
    let mut cancelled = false;
    let folder = saving.new_folder.get_or_insert_default();
    cancelled |= dialog(context, "Make a balance folder", saving.error.clone(), |ui| {
        ui.label("This balance is built in or zipped, and cannot be changed there. Your edits go into a copy of it here, which --balance opens again:");
        ui.add(egui::TextEdit::singleline(folder).desired_width(f32::INFINITY));
        ui.horizontal(|ui| {
            confirmed = ui.button("Make it and save").clicked();
            cancelled = ui.button("Cancel").clicked();
        });
    });
    if confirmed {
        saving.error = store.move_to(folder.trim().into()).err().map(|error| error.to_string());
        saving.wanted = saving.error.is_none();
    }
    if cancelled || saving.wanted {
        saving.new_folder = None;
        saving.error = None;
    }
}

/// Asks what to do with unsaved edits, and gives whether to quit without saving.
fn ask_before_quitting(context: &egui::Context, saving: &mut Saving, store: &mut BalanceStore) -> bool {
    let mut discard = false;
    let mut stay = false;
    stay |= dialog(context, "Quit with unsaved edits?", saving.error.clone(), |ui| {
        if let Some(editor) = &store.editor {
            for edit in editor.edits().iter().take(10) {
                ui.label(format!("{} {}", editor.balance().label(&edit.path), edit.value));
            }
        }
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            saving.wanted = ui.button("Save and quit").clicked();
            discard = ui.button("Quit without saving").clicked();
            stay = ui.button("Stay").clicked();
        });
    });
    store.quit_pending = !stay;
    discard
}
