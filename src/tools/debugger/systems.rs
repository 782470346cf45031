//! The tick's systems under the cursor, breakpoints, and what the latest step changed.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, RichText, Ui};

use super::code;
use crate::{
    arena::{ArenaEvent, Difference, Field, Serial, fields},
    game::{
        canvas::palette::GOLD,
        session::{
            Session,
            debugging::{DebugState, LastStep},
        },
    },
    playthrough::timeline::EventKind,
    tools::style,
};

/// The height of a row in points.
const LINE: f32 = 14.0;

/// The state of the Systems tab.
#[derive(Default)]
pub struct Systems {
    /// Whether the list of changes keeps to the selected entity.
    only_selection: bool,
}

/// Shows a check box that puts `item` into `set` or takes it out.
pub fn toggle<T: Ord>(ui: &mut Ui, set: &mut BTreeSet<T>, item: T, label: &str) -> egui::Response {
    let mut is_in = set.contains(&item);
    let response = ui.checkbox(&mut is_in, label);
    if is_in {
        set.insert(item);
    } else {
        set.remove(&item);
    }
    response
}

impl Systems {
    /// Shows the tick's systems with their times and breakpoints, the events to halt on, and the latest step's changes.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, state: &mut DebugState, last: &LastStep) {
        let timeline = &session.timeline;
        let DebugState { breakpoints, halted } = state;
        let pipeline = timeline.play().arena().pipeline();
        let systems: Vec<_> = pipeline.systems().enumerate().collect();
        ui.columns(2, |columns| {
            for (ui, half) in columns.iter_mut().zip(systems.chunks(systems.len().div_ceil(2))) {
                let spacing = ui.spacing_mut();
                spacing.item_spacing.y = 0.0;
                spacing.interact_size.y = LINE;
                spacing.icon_width = 11.0;
                spacing.item_spacing.x = 0.0;
                for &(position, (name, took)) in half {
                    ui.horizontal(|ui| {
                        toggle(ui, &mut breakpoints.systems, name, "").on_hover_text("Halt before this system");
                        let is_next = halted.is_some() && position == pipeline.cursor();
                        let marker = if is_next { "▶" } else { " " };
                        let text = RichText::new(format!("{marker}{name:<18}{:>6.1} µs", took.as_secs_f32() * 1e6));
                        let text = if is_next {
                            text.color(style::color(GOLD))
                        } else if position < pipeline.cursor() {
                            text.weak()
                        } else {
                            text
                        };
                        code(ui, text);
                    });
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.label("Halt on");
            for kind in EventKind::ALL {
                toggle(ui, &mut breakpoints.events, kind, &format!("{kind:?}").to_lowercase());
            }
            ui.checkbox(&mut breakpoints.only_selection, "selected");
        });
        ui.separator();
        self.changes(ui, session, state, last);
    }

    /// Lists the latest step's events and then its changes. A click on a change selects its entity.
    fn changes(&mut self, ui: &mut Ui, session: &Session, state: &mut DebugState, last: &LastStep) {
        if last.what.is_empty() {
            ui.weak("Step a system or a tick to see what it changes.");
            return;
        }
        let selection = state.breakpoints.selection;
        let shown: Vec<&Difference> = last
            .differences
            .iter()
            .filter(|difference| !self.only_selection || difference.serial == selection)
            .collect();
        ui.horizontal(|ui| {
            ui.label(RichText::new(&last.what).color(style::color(GOLD)));
            ui.label(format!("changes: {}, events: {}", last.differences.len(), last.events.len()));
            ui.checkbox(&mut self.only_selection, "selection only");
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = egui::ScrollArea::vertical().auto_shrink(false);
        list.show_rows(ui, LINE, last.events.len() + shown.len(), |ui, rows| {
            for row in rows {
                if let Some(event) = last.events.get(row) {
                    let text = match event {
                        ArenaEvent::Hit(hit) => hit.headline(session.balance()),
                        _ => brief(event),
                    };
                    code(ui, RichText::new(text).color(style::color(GOLD)));
                } else {
                    let Difference { serial, what } = shown[row - last.events.len()];
                    let entity = serial.map_or(String::new(), |Serial(number)| format!("#{number}"));
                    if code(ui, format!("{entity:<6}{what}")).clicked() {
                        state.breakpoints.selection = serial.or(selection);
                    }
                }
            }
        });
    }
}

/// Gives an event's name and its values on one line, without coordinates and species.
fn brief(event: &ArenaEvent) -> String {
    let is_shown =
        |field: &Field| !field.path.ends_with(".x") && !field.path.ends_with(".y") && !field.path.ends_with(".species");
    let word = |field: Field| {
        if field.path.ends_with(".serial.0") { format!("#{}", field.text) } else { field.text.replace('"', "") }
    };
    fields(event).into_iter().filter(is_shown).map(word).collect::<Vec<_>>().join(" ")
}
