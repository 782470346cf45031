//! The tick's systems under the cursor, breakpoints, and what the latest step changed.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, RichText, Ui};

use super::code;
use crate::{
    arena::{ArenaEvent, Difference, Field, Serial, fields},
    game::{screens::widgets::GOLD, session::Session, stepping::LastStep},
    playthrough::timeline::Happening,
    tools::style,
};

const LINE: f32 = 14.0;

#[derive(Default)]
pub struct Systems {
    only_selection: bool,
}

/// A check box for whether `set` has `item`.
pub fn toggle<T: Ord>(ui: &mut Ui, set: &mut BTreeSet<T>, item: T, label: &str) -> egui::Response {
    let mut is_in = set.contains(&item);
    let response = ui.checkbox(&mut is_in, label);
    _ = if is_in { set.insert(item) } else { set.remove(&item) };
    response
}

impl Systems {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, last: &LastStep) {
        let Session { timeline, breakpoints, halted, .. } = session;
        let pipeline = timeline.play().arena().pipeline();
        let systems: Vec<_> = pipeline.systems().enumerate().collect();
        ui.columns(2, |columns| {
            for (ui, half) in columns.iter_mut().zip(systems.chunks(systems.len().div_ceil(2))) {
                let spacing = ui.spacing_mut();
                (spacing.item_spacing.y, spacing.interact_size.y, spacing.icon_width) = (0.0, LINE, 11.0);
                spacing.item_spacing.x = 0.0;
                for &(position, (name, took)) in half {
                    ui.horizontal(|ui| {
                        toggle(ui, &mut breakpoints.systems, name, "").on_hover_text("Halt before this system");
                        let is_next = halted.is_some() && position == pipeline.cursor();
                        let text = RichText::new(format!(
                            "{}{name:<18}{:>6.1} µs",
                            if is_next { "▶" } else { " " },
                            took.as_secs_f32() * 1e6
                        ));
                        code(
                            ui,
                            if is_next {
                                text.color(style::color(GOLD))
                            } else if position < pipeline.cursor() {
                                text.weak()
                            } else {
                                text
                            },
                        );
                    });
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.label("Halt on");
            for kind in Happening::ALL {
                toggle(ui, &mut breakpoints.events, kind, &format!("{kind:?}").to_lowercase());
            }
            ui.checkbox(&mut breakpoints.only_selection, "selected");
        });
        ui.separator();
        self.changes(ui, session, last);
    }

    fn changes(&mut self, ui: &mut Ui, session: &mut Session, last: &LastStep) {
        if last.what.is_empty() {
            ui.weak("Step a system or a tick to see what it changes.");
            return;
        }
        let selection = session.breakpoints.selection;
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
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            LINE,
            last.events.len() + shown.len(),
            |ui, rows| {
                for row in rows {
                    match last.events.get(row) {
                        Some(ArenaEvent::Hit(hit)) => {
                            _ = code(ui, RichText::new(hit.headline(session.balance())).color(style::color(GOLD)))
                        }
                        Some(event) => _ = code(ui, RichText::new(brief(event)).color(style::color(GOLD))),
                        None => {
                            let Difference { serial, what } = shown[row - last.events.len()];
                            if code(
                                ui,
                                format!(
                                    "{:<6}{what}",
                                    serial.map_or(String::new(), |Serial(number)| format!("#{number}"))
                                ),
                            )
                            .clicked()
                            {
                                session.breakpoints.selection = serial.or(selection);
                            }
                        }
                    }
                }
            },
        );
    }
}

/// An event's name and its telling values: who, what and how much.
fn brief(event: &ArenaEvent) -> String {
    let is_telling =
        |field: &Field| !field.path.ends_with(".x") && !field.path.ends_with(".y") && !field.path.ends_with(".species");
    let word = |field: Field| {
        if field.path.ends_with(".serial.0") { format!("#{}", field.text) } else { field.text.replace('"', "") }
    };
    fields(event).into_iter().filter(is_telling).map(word).collect::<Vec<_>>().join(" ")
}
