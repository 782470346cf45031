//! The selection's components. It shows copies, and sends each edit as a step.

use bevy_egui::egui::{self, DragValue, Ui};

use super::{code, systems::toggle};
use crate::{
    arena::{Attack, Edit, Field, Identity, Scalar},
    game::{session::Session, stepping::Stepping},
};

pub fn show(ui: &mut Ui, session: &mut Session) -> Option<Stepping> {
    let Some(serial) = session.breakpoints.selection else {
        ui.weak("Click a body or a shot. Drag with the right button to pan, and scroll to zoom.");
        return None;
    };
    let Some(entity) = session.arena().find(serial) else {
        ui.weak(format!("#{} is not there at this moment.", serial.0));
        return None;
    };
    let body = entity.get::<Identity>().map(|identity| identity.who.name(session.balance()));
    let attack =
        entity.get::<Attack>().map(|attack| format!("#{} from {}", serial.0, session.balance().name_of(attack.giver)));
    ui.strong(body.or(attack).unwrap_or(format!("#{}", serial.0)));
    let mut edit = None;
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (component, fields) in
            session.arena().components(serial).into_iter().filter(|(_, fields)| !fields.is_empty())
        {
            let open = ["Health", "Position", "Velocity", "Shot"].contains(&&*component);
            let section = egui::collapsing_header::CollapsingState::load_with_default_open(
                ui.ctx(),
                ui.id().with(&component),
                open,
            );
            let header = section.show_header(ui, |ui| {
                let watch =
                    |ui: &mut Ui| toggle(ui, &mut session.breakpoints.components, component.clone(), "halt on change");
                egui::Sides::new().show(ui, |ui| ui.label(&component), watch);
            });
            header.body(|ui| {
                for Field { path, text, value } in fields {
                    let widget = |ui: &mut Ui| ui.push_id(&path, |ui| widget(ui, &text, value)).inner;
                    let changed = egui::Sides::new().shrink_left().truncate().show(ui, |ui| code(ui, &path), widget).1;
                    edit = edit.take().or(changed.map(|value| Edit::Set {
                        entity: serial,
                        component: component.clone(),
                        path,
                        value,
                    }));
                }
            });
        }
    });
    edit.map(Stepping::Edit)
}

fn widget(ui: &mut Ui, text: &str, value: Option<Scalar>) -> Option<Scalar> {
    match value {
        Some(Scalar::Switch(mut on)) => ui.checkbox(&mut on, "").changed().then_some(Scalar::Switch(on)),
        Some(Scalar::Number(before)) => {
            let mut number = before;
            let drag = DragValue::new(&mut number)
                .speed(0.05)
                .update_while_editing(false)
                .custom_formatter(|_, _| text.into());
            // Leaving the field as it is reads its text back, which is no edit.
            (ui.add(drag).changed() && number as f32 != before as f32).then_some(Scalar::Number(number))
        }
        None => {
            code(ui, text);
            None
        }
    }
}
