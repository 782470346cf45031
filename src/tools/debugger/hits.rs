//! The wave's latest hits, each of which opens into its eight steps.

use bevy_egui::egui::{self, RichText, Ui};

use super::code;
use crate::{
    arena::{ArenaEvent, Hit, Side},
    game::{screens::widgets::GOLD, session::Session},
    tools::style::{self, ERROR},
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Filter {
    #[default]
    Latest,
    Largest,
    OnPlayer,
    Selection,
    /// As the record has them, whether or not it still replays.
    BeforeDeath,
}

#[derive(Default)]
pub struct Hits {
    filter: Filter,
    opened: Option<Hit>,
}

impl Hits {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let death = session.timeline.hits_before_death();
        ui.horizontal(|ui| {
            let filters = [
                (Filter::Latest, "Latest"),
                (Filter::Largest, "Largest"),
                (Filter::OnPlayer, "On the player"),
                (Filter::Selection, "Selection"),
            ];
            for (filter, name) in filters.into_iter().chain(death.map(|_| (Filter::BeforeDeath, "Before the death"))) {
                ui.selectable_value(&mut self.filter, filter, name);
            }
        });
        let this_tick = session.arena().events().iter().filter_map(ArenaEvent::hit);
        let mut hits: Vec<&Hit> = session.timeline.hits().iter().chain(this_tick).rev().collect();
        match self.filter {
            Filter::Latest => {}
            Filter::Largest => hits.sort_by(|a, b| b.steps.damage.total_cmp(&a.steps.damage)),
            Filter::OnPlayer => hits.retain(|hit| hit.target.side() == Side::Player),
            Filter::Selection => hits.retain(|hit| {
                [hit.attacker, hit.target].iter().any(|who| Some(who.serial) == session.breakpoints.selection)
            }),
            Filter::BeforeDeath => hits = death.iter().flat_map(|hits| hits.iter()).rev().collect(),
        }
        let shown = self.opened.as_ref().filter(|opened| hits.contains(opened)).or(hits.first().copied()).cloned();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            egui::ScrollArea::vertical().id_salt("hits").max_height(140.0).auto_shrink(false).show_rows(
                ui,
                14.0,
                hits.len(),
                |ui, rows| {
                    for &hit in &hits[rows] {
                        let text = RichText::new(hit.headline(session.balance()));
                        let text = if Some(hit) == shown.as_ref() {
                            text.color(style::color(GOLD))
                        } else if hit.target.side() == Side::Player {
                            text.color(ERROR)
                        } else {
                            text
                        };
                        if code(ui, text).clicked() {
                            self.opened = Some(hit.clone());
                        }
                    }
                },
            );
        });
        ui.separator();
        let Some(hit) = shown else {
            ui.weak("There are no such hits yet.");
            return;
        };
        ui.label(RichText::new(hit.headline(session.balance())).color(style::color(GOLD)));
        egui::ScrollArea::vertical().id_salt("steps").auto_shrink(false).show(ui, |ui| {
            egui::Grid::new("steps").num_columns(2).striped(true).show(ui, |ui| {
                for (step, working) in hit.explained() {
                    ui.weak(step);
                    ui.add(egui::Label::new(working).wrap());
                    ui.end_row();
                }
            });
        });
    }
}
