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
    // Each is the other's fallback, since only the monospaced one has arrows.
    let own = [("Hack", epaint_default_fonts::HACK_REGULAR), ("Noto Sans", notosans::REGULAR_TTF)];
    for (name, file) in own {
        fonts.font_data.insert(name.into(), FontData::from_static(file).into());
    }
    for (family, first) in
        [(FontFamily::Monospace, ["Hack", "Noto Sans"]), (FontFamily::Proportional, ["Noto Sans", "Hack"])]
    {
        fonts.families.entry(family).or_default().splice(..0, first.map(String::from));
    }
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
