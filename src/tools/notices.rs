//! What a reload changed, and the errors that keep one out.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText},
};

use super::style::{self, ERROR};
use crate::{
    balance::counted,
    game::{
        screens::widgets::ACCENT,
        shelf::{Notice, Shelf},
        view::camera::Covered,
    },
};

/// Seconds for which a notice stays.
const STAY: f32 = 8.0;
const MOST_LINES: usize = 12;

#[derive(Resource, Default)]
pub struct Shown {
    /// With the time at which it came.
    notice: Option<(Notice, f32)>,
    /// The shelf's errors, as `check` prints them.
    errors: Vec<String>,
}

pub fn show(
    mut contexts: EguiContexts,
    mut shown: ResMut<Shown>,
    mut notices: MessageReader<Notice>,
    shelf: Res<Shelf>,
    covered: Res<Covered>,
    time: Res<Time<Real>>,
) -> Result {
    let (context, now) = (contexts.ctx_mut()?, time.elapsed_secs());
    if let Some(notice) = notices.read().last() {
        shown.notice = Some((notice.clone(), now));
    }
    let free = context.content_rect().size() - egui::vec2(covered.0, 0.0);
    let card = |id: &str, anchor: Align2, offset: [f32; 2], contents: &mut dyn FnMut(&mut egui::Ui)| {
        egui::Area::new(egui::Id::new(id)).anchor(anchor, offset).fade_in(false).show(context, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            egui::Frame::popup(ui.style()).inner_margin(10).show(ui, contents);
        });
    };
    if let Some(errors) = &shelf.errors {
        if shelf.is_changed() || shown.errors.is_empty() {
            shown.errors = errors.0.iter().map(ToString::to_string).collect();
        }
        shown.notice = None;
        let (state, height) = match shelf.bench {
            Some(_) => ("The last good balance is still running.", free.y * 0.45),
            None => ("The game starts as soon as the files are good.", free.y - 170.0),
        };
        card("errors", Align2::LEFT_TOP, [10.0, 90.0], &mut |ui| {
            ui.label(
                RichText::new(format!("Balance rejected: {}", counted(shown.errors.len(), "error")))
                    .size(17.0)
                    .color(ERROR),
            );
            ui.weak(state);
            let width = (free.x - 50.0).min(820.0);
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.set_width(width);
                for error in &shown.errors {
                    let (title, rest) = error.split_once('\n').unwrap_or((error, ""));
                    ui.add_space(6.0);
                    ui.add(egui::Label::new(RichText::new(title).monospace().color(ERROR)).wrap());
                    ui.add(egui::Label::new(RichText::new(rest).monospace()).wrap());
                }
            });
        });
    } else if let Some((Notice { title, lines }, _)) = shown.notice.as_ref().filter(|(_, since)| now - since < STAY) {
        card("notice", Align2::LEFT_TOP, [10.0, 90.0], &mut |ui| {
            ui.label(RichText::new(title).size(16.0).color(style::color(ACCENT)));
            ui.set_max_width((free.x - 50.0).min(520.0));
            lines.iter().take(MOST_LINES).for_each(|line| _ = ui.add(egui::Label::new(line).wrap()));
            if lines.len() > MOST_LINES {
                ui.weak(format!("and {} more", lines.len() - MOST_LINES));
            }
        });
    }
    Ok(())
}
