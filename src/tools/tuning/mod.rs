//! The tuning panel: every value of the balance, straight from its sheet.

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
    balance::{Balance, FILES, Workbench},
    game::{orders::Order, screens::widgets::GOLD, session::Session, shelf::Shelf, view::camera::Covered},
    schema::{Origin, Row},
};

const ROW_HEIGHT: f32 = 38.0;
/// Edits to one value within this many seconds are undone as one.
const ONE_GESTURE: f32 = 0.7;
/// Seconds.
const REFUSAL_STAYS: f32 = 6.0;

#[derive(Resource, Default)]
pub struct Tuning {
    search: String,
    /// A position in `FILES`.
    file: usize,
    /// The id of the entry that is shown.
    entry: String,
    /// The path and time of the latest edit.
    last_edit: Option<(String, f32)>,
    /// Why the latest edit was refused.
    refusal: Option<String>,
}

pub fn show(
    mut contexts: EguiContexts,
    mut tuning: ResMut<Tuning>,
    mut shelf: ResMut<Shelf>,
    mut saving: ResMut<Saving>,
    mut covered: ResMut<Covered>,
    mut orders: MessageWriter<Order>,
    (session, time, keys): (Res<Session>, Res<Time<Real>>, Res<ButtonInput<KeyCode>>),
) -> Result {
    let Some(bench) = &mut shelf.bypass_change_detection().bench else { return Ok(()) };
    let command =
        is_held(&keys, [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight]);
    let chord = |ui: &Ui, key: Key| command && ui.input(|input| input.key_pressed(key));
    side_panel(contexts.ctx_mut()?, &mut covered, |ui| {
        ui.add_space(6.0);
        toolbar(ui, bench, &mut saving, &mut orders, chord);
        let balance = bench.balance().clone();
        let entry = tuning.choose_entry(ui, &balance, chord(ui, Key::F));

        egui::Panel::bottom("plots").resizable(false).exact_size(ui.available_height() * 0.38).show_inside(ui, |ui| {
            plots::show(ui, &balance, &entry, session.play().run());
        });
        let is_fresh = tuning.last_edit.as_ref().is_some_and(|(_, when)| time.elapsed_secs() - when < REFUSAL_STAYS);
        if let Some(message) = tuning.refusal.as_ref().filter(|_| is_fresh).or(saving.error.as_ref()) {
            egui::Panel::bottom("refusal").resizable(false).show_inside(ui, |ui| ui.colored_label(ERROR, message));
        }
        if let Some((path, value)) = tuning.list(ui, bench, &entry) {
            tuning.edit(bench, path, &value, time.elapsed_secs());
        }
    });
    Ok(())
}

fn toolbar(
    ui: &mut Ui,
    bench: &mut Workbench,
    saving: &mut Saving,
    orders: &mut MessageWriter<Order>,
    pressed: impl Fn(&Ui, Key) -> bool,
) {
    let typing = ui.ctx().egui_wants_keyboard_input();
    ui.horizontal(|ui| {
        ui.heading("Tuning");
        if ui.add_enabled(bench.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked()
            || (!typing && pressed(ui, Key::Z))
        {
            bench.undo();
        }
        if ui.add_enabled(bench.can_redo(), Button::new("Redo")).on_hover_text("Ctrl+Y").clicked()
            || (!typing && pressed(ui, Key::Y))
        {
            bench.redo();
        }
        let label = match bench.edits().len() {
            0 => RichText::new("Saved"),
            count => RichText::new(format!("Save {count}")).color(style::color(GOLD)),
        };
        let unsaved = !bench.edits().is_empty();
        saving.wanted |= ui.add_enabled(unsaved, Button::new(label)).on_hover_text("Ctrl+S").clicked()
            || (unsaved && pressed(ui, Key::S));
        orders.write_batch(ui.button("This wave again").on_hover_text("F5").clicked().then_some(Order::Again));
    });
}

impl Tuning {
    /// Shows the search box, the files and their entries. Gives the path of the chosen entry.
    fn choose_entry(&mut self, ui: &mut Ui, balance: &Balance, wants_search: bool) -> String {
        let search = ui.add(
            egui::TextEdit::singleline(&mut self.search)
                .hint_text("Search every value (Ctrl+F)")
                .desired_width(f32::INFINITY),
        );
        if wants_search {
            search.request_focus();
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 2.5;
            for (index, (root, _)) in FILES.iter().enumerate() {
                if ui.selectable_label(self.file == index && self.search.is_empty(), balance.label(root)).clicked() {
                    (self.file, self.search) = (index, String::new());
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
            egui::ComboBox::from_id_salt("entry")
                .width(220.0)
                .height(400.0)
                .selected_text(balance.label(&path(&self.entry)))
                .show_ui(ui, |ui| {
                    for (id, row) in balance.sheet.children(root) {
                        ui.selectable_value(&mut self.entry, id.into(), balance.label(&row.path));
                    }
                });
        }
        path(&self.entry)
    }

    /// Shows the entry's values, or those that the search finds. Gives the one that was changed.
    fn list(&self, ui: &mut Ui, bench: &Workbench, entry: &str) -> Option<(String, String)> {
        let (balance, search) = (bench.balance(), self.search.to_lowercase());
        let rows: Vec<&Row> = match search.trim() {
            "" => balance.sheet.inside(entry).filter(|row| fields::is_shown(row)).collect(),
            words => balance.search(words).filter(|row| fields::is_shown(row)).collect(),
        };
        if rows.is_empty() {
            ui.weak("Nothing matches.");
        }
        let mut changed = None;
        egui::ScrollArea::vertical().id_salt((entry, &search)).auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, shown| {
                for row in &rows[shown] {
                    let label = balance.label_parts(&row.path)[usize::from(search.trim().is_empty())..].join(", ");
                    let builder = egui::UiBuilder::new().id(egui::Id::new(&row.path));
                    changed = changed.take().or(ui.scope_builder(builder, |ui| line(ui, bench, row, label)).inner);
                }
            },
        );
        changed
    }

    fn edit(&mut self, bench: &mut Workbench, path: String, value: &str, now: f32) {
        let continues = self.last_edit.as_ref().is_some_and(|(last, when)| *last == path && now - when < ONE_GESTURE);
        self.refusal =
            bench.edit(&path, value, continues).err().map(|errors| format!("Not changed: {}", errors.0[0].summary()));
        // The plots follow what was edited, also from a search.
        let mut parts = path.split('.');
        let root = parts.next();
        self.file = FILES.iter().position(|file| Some(file.0) == root).unwrap_or(self.file);
        self.entry = parts.next().unwrap_or("").into();
        self.last_edit = Some((path, now));
    }
}

/// One value: its name and widget, over its meaning.
fn line(ui: &mut Ui, bench: &Workbench, row: &Row, label: String) -> Option<(String, String)> {
    ui.set_height(ROW_HEIGHT);
    ui.spacing_mut().item_spacing.y = 0.0;
    let is_fixed = (row.origin == Origin::Override || fields::is_whole(row)) && bench.is_overridden(&row.path);
    let (label, note) = match row.origin {
        _ if is_fixed => (RichText::new(label).weak(), "Held by --set. "),
        Origin::Override => (RichText::new(label).color(style::color(GOLD)), "Unsaved. "),
        Origin::Default => (RichText::new(label), "Default. "),
        Origin::File => (RichText::new(label), ""),
    };
    let meaning = row.meaning.split_whitespace().collect::<Vec<_>>().join(" ");
    let name = |ui: &mut Ui| ui.label(label).on_hover_text(&row.path);
    let widget = |ui: &mut Ui| ui.add_enabled_ui(!is_fixed, |ui| fields::widget(ui, row, &bench.balance().sheet)).inner;
    let changed = egui::Sides::new().shrink_left().truncate().show(ui, name, widget).1;
    ui.add(egui::Label::new(RichText::new(format!("{note}{meaning}")).size(11.0).weak()).truncate());
    changed
}
