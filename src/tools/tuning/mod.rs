//! The tuning panel, which shows and edits every value of the balance.
//!
//! The panel lists the rows of the balance's `Sheet`, so a new field needs no code here. `fields` has a widget for each
//! kind of value, and `plots` charts the chosen entry. Edits go to the `BalanceEditor`, which validates them.

mod fields;
mod plots;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Button, Key, RichText, Ui},
};

use super::{
    is_held,
    saving::Saving,
    side_panel,
    style::{self, ERROR},
};
use crate::{
    balance::{Balance, BalanceEditor, FILES},
    game::{
        canvas::palette::GOLD,
        input::Covered,
        session::{Session, requests::SessionRequest},
        storage::balance_store::BalanceStore,
    },
    schema::{Origin, Row},
};

const ROW_HEIGHT: f32 = 38.0;
/// Edits to one value within this many seconds are undone as one.
const ONE_GESTURE: f32 = 0.7;
/// The seconds for which the reason for a refused edit is shown.
const REFUSAL_STAYS: f32 = 6.0;

/// The tuning panel's state.
#[derive(Resource, Default)]
pub struct Tuning {
    search: String,
    /// The position in `FILES` of the file that is shown.
    file: usize,
    /// The id of the entry that is shown.
    entry: String,
    /// The path of the latest edit, and its real time in seconds.
    last_edit: Option<(String, f32)>,
    /// Why the latest edit was refused.
    refusal: Option<String>,
}

/// Shows the panel, and applies the edit that was made in it.
pub fn show(
    mut contexts: EguiContexts,
    mut tuning: ResMut<Tuning>,
    mut store: ResMut<BalanceStore>,
    mut saving: ResMut<Saving>,
    mut covered: ResMut<Covered>,
    mut requests: MessageWriter<SessionRequest>,
    (session, time, keys): (Res<Session>, Res<Time<Real>>, Res<ButtonInput<KeyCode>>),
) -> Result {
    let Some(editor) = &mut store.bypass_change_detection().editor else { return Ok(()) };
    let command =
        is_held(&keys, [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight]);
    let chord = |ui: &Ui, key: Key| command && ui.input(|input| input.key_pressed(key));
    side_panel(contexts.ctx_mut()?, &mut covered, |ui| {
        ui.add_space(6.0);
        toolbar(ui, editor, &mut saving, &mut requests, chord);
        let balance = editor.balance().clone();
        let entry = tuning.choose_entry(ui, &balance, chord(ui, Key::F));

        egui::Panel::bottom("plots").resizable(false).exact_size(ui.available_height() * 0.38).show_inside(ui, |ui| {
            plots::show(ui, &balance, &entry, session.play().run());
        });
        let is_fresh = tuning.last_edit.as_ref().is_some_and(|(_, when)| time.elapsed_secs() - when < REFUSAL_STAYS);
        if let Some(message) = tuning.refusal.as_ref().filter(|_| is_fresh).or(saving.error.as_ref()) {
            egui::Panel::bottom("refusal").resizable(false).show_inside(ui, |ui| ui.colored_label(ERROR, message));
        }
        if let Some((path, value)) = tuning.list(ui, editor, &entry) {
            tuning.edit(editor, path, &value, time.elapsed_secs());
        }
    });
    Ok(())
}

/// Shows the buttons to undo, redo, save and play again. `pressed` says whether a key was pressed with Ctrl or Cmd.
fn toolbar(
    ui: &mut Ui,
    editor: &mut BalanceEditor,
    saving: &mut Saving,
    requests: &mut MessageWriter<SessionRequest>,
    pressed: impl Fn(&Ui, Key) -> bool,
) {
    let typing = ui.ctx().egui_wants_keyboard_input();
    ui.horizontal(|ui| {
        ui.heading("Tuning");
        let undo = ui.add_enabled(editor.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z");
        if undo.clicked() || (!typing && pressed(ui, Key::Z)) {
            editor.undo();
        }
        let redo = ui.add_enabled(editor.can_redo(), Button::new("Redo")).on_hover_text("Ctrl+Y");
        if redo.clicked() || (!typing && pressed(ui, Key::Y)) {
            editor.redo();
        }
        let label = match editor.edits().len() {
            0 if cfg!(browser) => RichText::new("Download"),
            0 => RichText::new("Saved"),
            count => RichText::new(format!("{} {count}", if cfg!(browser) { "Download" } else { "Save" }))
                .color(style::color(GOLD)),
        };
        let can_save = cfg!(browser) || !editor.edits().is_empty();
        let save = ui.add_enabled(can_save, Button::new(label)).on_hover_text("Ctrl+S");
        saving.wanted |= save.clicked() || (can_save && pressed(ui, Key::S));
        if cfg!(desktop) {
            saving.wants_pack |=
                ui.button("Pack").on_hover_text("One zip for testers, with these edits in it").clicked();
        }
        if ui.button("This wave again").on_hover_text("F5").clicked() {
            requests.write(SessionRequest::Again);
        }
    });
}

impl Tuning {
    /// Shows the search box, the files and their entries. Gives the path of the chosen entry.
    fn choose_entry(&mut self, ui: &mut Ui, balance: &Balance, wants_search: bool) -> String {
        let search_box = egui::TextEdit::singleline(&mut self.search).hint_text("Search every value (Ctrl+F)");
        let search = ui.add(search_box.desired_width(f32::INFINITY));
        if wants_search {
            search.request_focus();
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 2.5;
            for (index, (root, _)) in FILES.iter().enumerate() {
                if ui.selectable_label(self.file == index && self.search.is_empty(), balance.label(root)).clicked() {
                    self.file = index;
                    self.search = String::new();
                }
            }
        });
        let root = FILES[self.file].0;
        if balance.sheet.get(root).is_some_and(|row| !row.value.is_list()) {
            return root.into();
        }
        let path = |id: &str| format!("{root}.{id}");
        if balance.sheet.get(&path(&self.entry)).is_none() {
            self.entry = balance.sheet.children(root).next().map_or("", |(id, _)| id).into();
        }
        if self.search.is_empty() {
            let menu = egui::ComboBox::from_id_salt("entry").width(220.0).height(400.0);
            menu.selected_text(balance.label(&path(&self.entry))).show_ui(ui, |ui| {
                for (id, row) in balance.sheet.children(root) {
                    ui.selectable_value(&mut self.entry, id.into(), balance.label(&row.path));
                }
            });
        }
        path(&self.entry)
    }

    /// Shows the entry's values, or those that the search finds. Gives the one that was changed.
    fn list(&self, ui: &mut Ui, editor: &BalanceEditor, entry: &str) -> Option<(String, String)> {
        let balance = editor.balance();
        let search = self.search.to_lowercase();
        let rows: Vec<&Row> = match search.trim() {
            "" => balance.sheet.inside(entry).filter(|row| fields::is_shown(row)).collect(),
            words => balance.search(words).filter(|row| fields::is_shown(row)).collect(),
        };
        if rows.is_empty() {
            ui.weak("Nothing matches.");
        }
        let mut changed = None;
        let list = egui::ScrollArea::vertical().id_salt((entry, &search)).auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            for row in &rows[shown] {
                let label = balance.label_parts(&row.path)[usize::from(search.trim().is_empty())..].join(", ");
                let builder = egui::UiBuilder::new().id(egui::Id::new(&row.path));
                changed = changed.take().or(ui.scope_builder(builder, |ui| line(ui, editor, row, label)).inner);
            }
        });
        changed
    }

    /// Applies one edit, or keeps the reason why it was refused.
    fn edit(&mut self, editor: &mut BalanceEditor, path: String, value: &str, now: f32) {
        let continues = self.last_edit.as_ref().is_some_and(|(last, when)| *last == path && now - when < ONE_GESTURE);
        self.refusal =
            editor.edit(&path, value, continues).err().map(|errors| format!("Not changed: {}", errors.0[0].summary()));
        // The plots follow what was edited, also from a search.
        let mut parts = path.split('.');
        let root = parts.next();
        self.file = FILES.iter().position(|file| Some(file.0) == root).unwrap_or(self.file);
        self.entry = parts.next().unwrap_or("").into();
        self.last_edit = Some((path, now));
    }
}

/// Shows one value's name and widget over its meaning. Gives a path and its new value if that was changed.
fn line(ui: &mut Ui, editor: &BalanceEditor, row: &Row, label: String) -> Option<(String, String)> {
    ui.set_height(ROW_HEIGHT);
    ui.spacing_mut().item_spacing.y = 0.0;
    let is_fixed = (row.origin == Origin::Override || fields::is_whole(row)) && editor.is_overridden(&row.path);
    let (label, note) = match row.origin {
        _ if is_fixed => (RichText::new(label).weak(), "Held by --set. "),
        Origin::Override => (RichText::new(label).color(style::color(GOLD)), "Unsaved. "),
        Origin::Default => (RichText::new(label), "Default. "),
        Origin::File => (RichText::new(label), ""),
    };
    let meaning = row.meaning.split_whitespace().collect::<Vec<_>>().join(" ");
    let name = |ui: &mut Ui| ui.label(label).on_hover_text(&row.path);
    let widget =
        |ui: &mut Ui| ui.add_enabled_ui(!is_fixed, |ui| fields::widget(ui, row, &editor.balance().sheet)).inner;
    let changed = egui::Sides::new().shrink_left().truncate().show(ui, name, widget).1;
    ui.add(egui::Label::new(RichText::new(format!("{note}{meaning}")).size(11.0).weak()).truncate());
    changed
}
