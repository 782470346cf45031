//! The tab with the selected entity's components. The tab shows copies, and sends each edit as a request.

use bevy_egui::egui::{self, DragValue, Ui, collapsing_header::CollapsingState};

use super::{code, systems::toggle};
use crate::{
    arena::{Attack, Edit, Field, Identity, Scalar},
    game::session::{
        Session,
        debugging::{DebugRequest, DebugState},
    },
};

/// Shows the selection's components, and gives the request for a field that was edited.
pub fn show(ui: &mut Ui, session: &Session, state: &mut DebugState) -> Option<DebugRequest> {
    let Some(serial) = state.breakpoints.selection else {
        ui.weak("Click a body or a shot. Drag with the right button to pan, and scroll to zoom.");
        return None;
    };
    let Some(entity) = session.arena().find(serial) else {
        ui.weak(format!("#{} is not there at this moment.", serial.0));
        return None;
    };
    let body = entity.get::<Identity>().map(|identity| identity.who.name(session.balance()));
    let attack =
        entity.get::<Attack>().map(|attack| format!("#{} from {}", serial.0, session.balance().name_of(attack.source)));
    ui.strong(body.or(attack).unwrap_or(format!("#{}", serial.0)));
    let mut edit = None;
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let components = session.arena().components(serial);
        for (component, fields) in components.into_iter().filter(|(_, fields)| !fields.is_empty()) {
            let open = ["Health", "Position", "Velocity", "Shot"].contains(&&*component);
            let section = CollapsingState::load_with_default_open(ui.ctx(), ui.id().with(&component), open);
            let header = section.show_header(ui, |ui| {
                let watch =
                    |ui: &mut Ui| toggle(ui, &mut state.breakpoints.components, component.clone(), "halt on change");
                egui::Sides::new().show(ui, |ui| ui.label(&component), watch);
            });
            header.body(|ui| {
                for Field { path, text, value } in fields {
                    let widget = |ui: &mut Ui| ui.push_id(&path, |ui| widget(ui, &text, value)).inner;
                    let changed = egui::Sides::new().shrink_left().truncate().show(ui, |ui| code(ui, &path), widget).1;
                    if let Some(value) = changed {
                        edit.get_or_insert(Edit::Set { entity: serial, component: component.clone(), path, value });
                    }
                }
            });
        }
    });
    edit.map(DebugRequest::Edit)
}

/// Shows a field, as plain text if it cannot be edited. Gives its new value if that was changed.
fn widget(ui: &mut Ui, text: &str, value: Option<Scalar>) -> Option<Scalar> {
    match value {
        Some(Scalar::Switch(mut on)) => ui.checkbox(&mut on, "").changed().then_some(Scalar::Switch(on)),
        Some(Scalar::Number(before)) => {
            let mut number = before;
            let drag = DragValue::new(&mut number)
                .speed(0.05)
                .update_while_editing(false)
                .custom_formatter(|_, _| text.into());
            // Leaving the text box parses its text again, which must not count as an edit.
            (ui.add(drag).changed() && number as f32 != before as f32).then_some(Scalar::Number(number))
        }
        None => {
            code(ui, text);
            None
        }
    }
}
