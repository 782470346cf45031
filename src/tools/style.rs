//! Makes the tools look like the game.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32, FontData, FontDefinitions, FontFamily},
};

use crate::game::canvas::palette::{BRIGHT, DIM, LINE, PANEL};

/// The colour of error messages.
pub const ERROR: Color32 = Color32::from_rgb(255, 110, 110);

/// Converts a Bevy colour to an opaque egui one.
pub fn color(color: Srgba) -> Color32 {
    let [red, green, blue] = color.to_u8_array_no_alpha();
    Color32::from_rgb(red, green, blue)
}

/// Gives egui the game's font and palette.
pub fn apply(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert("Noto Sans".into(), FontData::from_static(notosans::REGULAR_TTF).into());
    // The monospaced font has the arrows that the others lack.
    let fallbacks = fonts.families[&FontFamily::Monospace].clone();
    fonts.families.insert(FontFamily::Proportional, ["Noto Sans".into()].into_iter().chain(fallbacks).collect());
    context.set_fonts(fonts);
    let mut visuals = egui::Visuals::dark();
    let panel = color(PANEL.mix(&LINE, 0.12));
    visuals.panel_fill = panel;
    visuals.window_fill = panel;
    visuals.extreme_bg_color = color(PANEL);
    visuals.window_stroke.color = color(LINE);
    visuals.widgets.noninteractive.bg_stroke.color = color(LINE);
    visuals.widgets.noninteractive.fg_stroke.color = color(BRIGHT.mix(&DIM, 0.3));
    visuals.widgets.inactive.fg_stroke.color = color(BRIGHT);
    visuals.widgets.inactive.weak_bg_fill = color(LINE.mix(&PANEL, 0.3));
    visuals.widgets.inactive.bg_fill = visuals.widgets.inactive.weak_bg_fill;
    visuals.weak_text_color = Some(color(DIM));
    context.set_theme(egui::Theme::Dark);
    context.set_visuals(visuals);
    Ok(())
}
