//! The wave's latest hits, each of which opens into its eight steps.

use bevy_egui::egui::{self, RichText, Ui};

use super::code;
use crate::{
    arena::{ArenaEvent, Hit},
    game::{
        canvas::palette::GOLD,
        session::{Session, debugging::DebugState},
    },
    tools::style::{self, ERROR},
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Filter {
    #[default]
    Latest,
    Largest,
    OnPlayer,
    Selection,
    /// The last hits before the player's death, as the record has them, whether or not it still replays.
    BeforeDeath,
}

/// The state of the Hits tab.
#[derive(Default)]
pub struct HitList {
    filter: Filter,
    /// The hit that was last clicked. The first in the list is explained if this one is not there.
    opened: Option<Hit>,
}

impl HitList {
    /// Shows the filters, the hits that pass the chosen one, and the steps of the opened hit.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, state: &DebugState) {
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
            Filter::OnPlayer => hits.retain(|hit| hit.target.is_player()),
            Filter::Selection => hits.retain(|hit| {
                [hit.attacker, hit.target].iter().any(|who| Some(who.serial) == state.breakpoints.selection)
            }),
            Filter::BeforeDeath => hits = death.iter().flat_map(|hits| hits.iter()).map(|hit| &**hit).rev().collect(),
        }
        let shown = self.opened.as_ref().filter(|opened| hits.contains(opened)).or(hits.first().copied()).cloned();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = egui::ScrollArea::vertical().id_salt("hits").max_height(140.0).auto_shrink(false);
            list.show_rows(ui, 14.0, hits.len(), |ui, rows| {
                for &hit in &hits[rows] {
                    let text = RichText::new(hit.headline(session.balance()));
                    let text = if Some(hit) == shown.as_ref() {
                        text.color(style::color(GOLD))
                    } else if hit.target.is_player() {
                        text.color(ERROR)
                    } else {
                        text
                    };
                    if code(ui, text).clicked() {
                        self.opened = Some(hit.clone());
                    }
                }
            });
        });
        ui.separator();
        let Some(hit) = shown else {
            ui.weak("There are no such hits yet.");
            return;
        };
        ui.label(RichText::new(hit.headline(session.balance())).color(style::color(GOLD)));
        egui::ScrollArea::vertical().id_salt("steps").auto_shrink(false).show(ui, |ui| {
            egui::Grid::new("steps").num_columns(2).striped(true).show(ui, |ui| {
                let recorded = death.into_iter().flatten().find(|recorded| ***recorded == hit).cloned();
                for (step, working) in recorded.unwrap_or_else(|| hit.described(session.balance())).explained() {
                    ui.weak(step);
                    ui.add(egui::Label::new(working).wrap());
                    ui.end_row();
                }
            });
        });
    }
}
