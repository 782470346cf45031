//! Makes the tools look like the game.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32, FontData, FontDefinitions, FontFamily},
};

use crate::game::screens::widgets;

pub const ERROR: Color32 = Color32::from_rgb(255, 110, 110);

pub fn color(color: Srgba) -> Color32 {
    let [red, green, blue] = color.to_u8_array_no_alpha();
    Color32::from_rgb(red, green, blue)
}

pub fn apply(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert("Noto Sans".into(), FontData::from_static(notosans::REGULAR_TTF).into());
    // The monospaced font has the arrows that the others lack.
    let fallbacks = fonts.families[&FontFamily::Monospace].clone();
    fonts.families.insert(FontFamily::Proportional, ["Noto Sans".into()].into_iter().chain(fallbacks).collect());
    context.set_fonts(fonts);
    let mut visuals = egui::Visuals::dark();
    let panel = color(widgets::PANEL.mix(&widgets::LINE, 0.12));
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel, panel, color(widgets::PANEL));
    visuals.window_stroke.color = color(widgets::LINE);
    visuals.widgets.noninteractive.bg_stroke.color = color(widgets::LINE);
    visuals.widgets.noninteractive.fg_stroke.color = color(widgets::BRIGHT.mix(&widgets::DIM, 0.3));
    visuals.widgets.inactive.fg_stroke.color = color(widgets::BRIGHT);
    visuals.widgets.inactive.weak_bg_fill = color(widgets::LINE.mix(&widgets::PANEL, 0.3));
    visuals.widgets.inactive.bg_fill = visuals.widgets.inactive.weak_bg_fill;
    visuals.weak_text_color = Some(color(widgets::DIM));
    context.set_theme(egui::Theme::Dark);
    context.set_visuals(visuals);
    Ok(())
}
