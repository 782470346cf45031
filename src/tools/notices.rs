//! The cards at the top left: the latest notice, and the balance's warnings or the errors that got it rejected.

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
        canvas::palette::{ACCENT, GOLD},
        input::Covered,
        notice::Notice,
        storage::balance_store::BalanceStore,
    },
    schema::Diagnostic,
};

/// The seconds for which a notice stays.
const STAY: f32 = 8.0;
/// The seconds for which warnings stay, unless the tuning panel is open.
const WARNINGS_STAY: f32 = 20.0;
const MOST_LINES: usize = 12;

/// What the cards show.
#[derive(Resource, Default)]
pub struct Shown {
    /// The latest notice, and the real time in seconds at which it came.
    notice: Option<(Notice, f32)>,
    /// The `BalanceStore`'s errors, or else its warnings.
    findings: Vec<Finding>,
    /// The real time in seconds at which the findings last changed.
    found_at: f32,
}

/// An error or a warning, ready to be laid out.
#[derive(PartialEq)]
struct Finding {
    message: String,
    place: String,
    /// The line's text before the mistake, the mistake, and the text after it.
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

    /// Shows the finding. The mistake is highlighted within its line, so that the mark follows it when the line wraps.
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

/// Shows the latest notice and the balance's findings. Errors stay until they are mended, and hide any notice.
pub fn show(
    mut contexts: EguiContexts,
    mut shown: ResMut<Shown>,
    mut notices: MessageReader<Notice>,
    store: Res<BalanceStore>,
    (covered, panel): (Res<Covered>, Res<Panel>),
    time: Res<Time<Real>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let now = time.elapsed_secs();
    if let Some(notice) = notices.read().last() {
        shown.notice = Some((notice.clone(), now));
    }
    if store.is_changed() {
        let findings: Vec<Finding> =
            store.errors.as_ref().unwrap_or(&store.warnings).0.iter().map(Finding::of).collect();
        if findings != shown.findings {
            shown.findings = findings;
            shown.found_at = now;
        }
    }
    shown.notice.take_if(|(_, since)| store.errors.is_some() || now - *since >= STAY);
    let free = context.content_rect().size() - egui::vec2(covered.0 / context.zoom_factor(), 0.0);
    let count = shown.findings.len();
    let (title, color) = match store.errors {
        Some(_) => (format!("Balance rejected: {}", counted(count, "error")), ERROR),
        None => (format!("The balance has {}", counted(count, "warning")), style::color(GOLD)),
    };
    let (state, height) = match (&store.errors, &store.editor) {
        (Some(_), Some(_)) => ("The last good balance is still running.", free.y * 0.45),
        (Some(_), None) if cfg!(browser) => ("Upload good files, and then reload the page.", free.y - 170.0),
        (Some(_), None) => ("The game starts as soon as the files are good.", free.y - 170.0),
        (None, _) => ("It is in use all the same. F2 keeps these in view.", free.y * 0.3),
    };
    let shows_findings =
        count > 0 && (store.errors.is_some() || *panel == Panel::Tuning || now - shown.found_at < WARNINGS_STAY);
    if !shows_findings && shown.notice.is_none() {
        return Ok(());
    }
    let area = egui::Area::new(egui::Id::new("notices")).anchor(Align2::LEFT_TOP, [10.0, 90.0]).fade_in(false);
    area.show(context, |ui| {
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
    });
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
