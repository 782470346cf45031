//! A widget for each kind of value.

use bevy::reflect::TypeInfo;
use bevy_egui::egui::{self, DragValue, Ui};

use crate::schema::{
    Brackets, IdOf, Limits, Row, Sheet, Value, optional_type, starter, variant_spellings, variant_starter,
};

/// Whether the row gets a line in the panel. Lists and structs do not, nor an entry's own id, nor the format's version.
pub fn is_shown(row: &Row) -> bool {
    let is_own_id = row.path.ends_with(".id") && row.path.matches('.').count() == 2;
    !is_own_id && row.path != "rules.format" && !matches!(row.value, Value::Group(Brackets::Round | Brackets::Square))
}

/// Whether the row's widget replaces all that is inside it.
pub fn is_whole(row: &Row) -> bool {
    matches!(row.value, Value::Choice { .. } | Value::Absent)
}

/// Shows the row's widget. Gives a path and its new value as RON, if the designer changed something.
pub fn widget(ui: &mut Ui, row: &Row, sheet: &Sheet) -> Option<(String, String)> {
    let mut value = row.value.clone();
    let changed = match &mut value {
        Value::Number { value, limits, whole } => {
            return Some((row.path.clone(), number(ui, *value, *limits, *whole)?));
        }
        Value::Switch(on) => ui.checkbox(on, "").changed(),
        Value::Text(text) => ui.add(egui::TextEdit::singleline(text).desired_width(150.0)).changed(),
        Value::Color(color) => ui.color_edit_button_srgb(color).changed(),
        // The row is laid out from the right.
        Value::Point(point) => [&mut point.y, &mut point.x]
            .map(|part| ui.add(DragValue::new(part).speed(0.1).max_decimals(2).update_while_editing(false)).changed())
            .contains(&true),
        Value::Id { root, id } => {
            let chosen = menu(ui, id.as_str(), || sheet.children(root).map(|(id, _)| id.into()).collect())?;
            return Some((row.path.clone(), format!("\"{}\"", chosen.1)));
        }
        Value::Choice { chosen, among } => {
            let (index, _) = menu(ui, chosen, || variant_spellings(among)).filter(|(_, name)| name != chosen)?;
            return Some((row.path.clone(), variant_starter(among.variant_at(index)?, sheet)));
        }
        Value::Absent => {
            let added = ui.button("None: add").clicked().then_some(optional_type(row.ty)?)?;
            return Some((row.path.clone(), starter(added, &Default::default(), sheet)));
        }
        Value::Group(_) => {
            let is_new = |key: &String| sheet.get(&format!("{}.{key}", row.path)).is_none();
            let (_, key) = menu(ui, "Add", || keys(row.ty, sheet).into_iter().filter(is_new).collect())?;
            return Some((format!("{}.{key}", row.path), "1".into()));
        }
    };
    changed.then(|| (row.path.clone(), value.to_string()))
}

/// Shows a number, and gives its new text if it was changed. Each point of a drag moves it by about a hundredth of its
/// size, and the result is rounded to three decimals at most.
fn number(ui: &mut Ui, before: f64, Limits(least, most): Limits, whole: bool) -> Option<String> {
    let mut value = before;
    let typed = std::cell::Cell::new(None);
    let speed = (value.abs() / 100.0).max(if whole { 0.1 } else { 0.01 });
    // What is typed goes to validation as it is, so that a mistake is explained as in a file.
    let keep_typed = |text: &str| {
        typed.set(Some(text.trim().to_string()));
        None
    };
    let drag = DragValue::new(&mut value)
        .speed(speed)
        .update_while_editing(false)
        .custom_formatter(|value, _| value.to_string());
    let response =
        ui.add_sized([72.0, 18.0], drag.custom_parser(keep_typed)).on_hover_text(format!("{least} to {most}"));
    let steps = if whole { 1.0 } else { 1000.0 };
    let dragged = (response.changed() && value != before)
        .then(|| ((value * steps).round() / steps).clamp(least, most).to_string());
    typed.take().or(dragged).filter(|text| *text != before.to_string())
}

/// Shows a menu, and gives the position and the name of what was picked.
fn menu(ui: &mut Ui, current: &str, names: impl FnOnce() -> Vec<String>) -> Option<(usize, String)> {
    let picked = egui::ComboBox::from_id_salt("menu").selected_text(current).height(360.0).show_ui(ui, |ui| {
        names().into_iter().enumerate().filter(|(_, name)| ui.selectable_label(name == current, name).clicked()).last()
    });
    picked.inner?
}

/// Gives every key that a map of this type can have.
fn keys(map: &'static TypeInfo, sheet: &Sheet) -> Vec<String> {
    match map.as_map().ok().and_then(|map| map.key_info()) {
        Some(TypeInfo::Enum(info)) => variant_spellings(info),
        key => key
            .and_then(IdOf::find)
            .map(|of| sheet.children(of.root).map(|(id, _)| id.into()).collect())
            .unwrap_or_default(),
    }
}
