//! What a reload changed, its warnings, and the errors that keep one out.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText, text::LayoutJob},
};

use super::{
    Panel,
    style::{self, ERROR},
};
use crate::{
    balance::counted,
    game::{
        screens::widgets::{ACCENT, GOLD},
        shelf::{Notice, Shelf},
        view::camera::Covered,
    },
    schema::Diagnostic,
};

/// Seconds for which a notice stays.
const STAY: f32 = 8.0;
/// Seconds for which warnings stay, unless the tuning panel is open.
const WARNINGS_STAY: f32 = 20.0;
const MOST_LINES: usize = 12;

#[derive(Resource, Default)]
pub struct Shown {
    /// With the time at which it came.
    notice: Option<(Notice, f32)>,
    /// The shelf's errors, or else its warnings.
    findings: Vec<Finding>,
    /// The time at which those last changed.
    found_at: f32,
}

/// An error or a warning, ready to be laid out.
#[derive(PartialEq)]
struct Finding {
    message: String,
    place: String,
    excerpt: Option<[String; 3]>,
    help: Option<String>,
}

impl Finding {
    fn of(diagnostic: &Diagnostic) -> Self {
        let (line, column) = diagnostic.line_and_column();
        let position = diagnostic.place.as_ref().map(|_| format!(":{line}:{column}")).unwrap_or_default();
        Self {
            message: diagnostic.message.clone(),
            place: format!("{}{position}", diagnostic.file),
            excerpt: diagnostic.excerpt().map(|parts| parts.map(String::from)),
            help: diagnostic.help.clone(),
        }
    }

    /// The mistake is marked within its own line, so that the mark goes with it wherever the line wraps.
    fn show(&self, ui: &mut egui::Ui, color: egui::Color32) {
        ui.add_space(8.0);
        ui.add(egui::Label::new(RichText::new(&self.message).color(color)).wrap());
        ui.add(egui::Label::new(RichText::new(&self.place).weak()).wrap());
        if let Some([before, marked, after]) = &self.excerpt {
            let marked = RichText::new(if marked.is_empty() { " " } else { marked })
                .color(egui::Color32::BLACK)
                .background_color(color);
            let mut line = LayoutJob::default();
            for part in [RichText::new(before), marked, RichText::new(after)] {
                part.monospace().append_to(&mut line, ui.style(), egui::FontSelection::Default, egui::Align::Center);
            }
            ui.add(egui::Label::new(line).wrap());
        }
        if let Some(help) = &self.help {
            ui.add(egui::Label::new(format!("Help: {help}")).wrap());
        }
    }
}

pub fn show(
    mut contexts: EguiContexts,
    mut shown: ResMut<Shown>,
    mut notices: MessageReader<Notice>,
    shelf: Res<Shelf>,
    (covered, panel): (Res<Covered>, Res<Panel>),
    time: Res<Time<Real>>,
) -> Result {
    let (context, now) = (contexts.ctx_mut()?, time.elapsed_secs());
    if let Some(notice) = notices.read().last() {
        shown.notice = Some((notice.clone(), now));
    }
    if shelf.is_changed() {
        let findings: Vec<Finding> =
            shelf.errors.as_ref().unwrap_or(&shelf.warnings).0.iter().map(Finding::of).collect();
        if findings != shown.findings {
            (shown.findings, shown.found_at) = (findings, now);
        }
    }
    shown.notice.take_if(|(_, since)| shelf.errors.is_some() || now - *since >= STAY);
    let free = context.content_rect().size() - egui::vec2(covered.0, 0.0);
    let count = shown.findings.len();
    let (title, state, color, height) = match (&shelf.errors, &shelf.bench) {
        (Some(_), Some(_)) => (
            format!("Balance rejected: {}", counted(count, "error")),
            "The last good balance is still running.",
            ERROR,
            free.y * 0.45,
        ),
        (Some(_), None) => (
            format!("Balance rejected: {}", counted(count, "error")),
            "The game starts as soon as the files are good.",
            ERROR,
            free.y - 170.0,
        ),
        (None, _) => (
            format!("The balance has {}", counted(count, "warning")),
            "It is in use all the same. F2 keeps these in view.",
            style::color(GOLD),
            free.y * 0.3,
        ),
    };
    let shows_findings =
        count > 0 && (shelf.errors.is_some() || *panel == Panel::Tuning || now - shown.found_at < WARNINGS_STAY);
    if !shows_findings && shown.notice.is_none() {
        return Ok(());
    }
    egui::Area::new(egui::Id::new("notices")).anchor(Align2::LEFT_TOP, [10.0, 90.0]).fade_in(false).show(
        context,
        |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let card = egui::Frame::popup(ui.style()).inner_margin(10);
            if let Some((notice, _)) = &shown.notice {
                card.show(ui, |ui| show_notice(ui, notice, (free.x - 50.0).min(520.0)));
            }
            if shows_findings {
                card.show(ui, |ui| {
                    ui.label(RichText::new(title).size(17.0).color(color));
                    ui.weak(state);
                    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                        ui.set_width((free.x - 50.0).min(820.0));
                        for finding in &shown.findings {
                            finding.show(ui, color);
                        }
                    });
                });
            }
        },
    );
    Ok(())
}

fn show_notice(ui: &mut egui::Ui, Notice { title, lines }: &Notice, width: f32) {
    ui.label(RichText::new(title).size(16.0).color(style::color(ACCENT)));
    ui.set_max_width(width);
    for line in lines.iter().take(MOST_LINES) {
        ui.add(egui::Label::new(line).wrap());
    }
    if lines.len() > MOST_LINES {
        ui.weak(format!("and {} more", lines.len() - MOST_LINES));
    }
}
