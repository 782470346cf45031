//! The pieces and the colours that every screen is made of.

use bevy::{asset::uuid_handle, prelude::*};

use super::Screen;

pub const BRIGHT: Srgba = Srgba::rgb(0.92, 0.97, 1.0);
pub const DIM: Srgba = Srgba::rgb(0.56, 0.64, 0.82);
pub const ACCENT: Srgba = Srgba::rgb(0.35, 0.85, 1.0);
pub const GOLD: Srgba = Srgba::rgb(1.0, 0.82, 0.29);
pub const LINE: Srgba = Srgba::rgb(0.16, 0.22, 0.45);
pub const PANEL: Srgba = Srgba::new(0.03, 0.045, 0.11, 0.96);

const REGULAR: Handle<Font> = uuid_handle!("7b0f6f0e-52c1-4d0c-9a55-0c6f3a1d8e01");
const BOLD: Handle<Font> = uuid_handle!("7b0f6f0e-52c1-4d0c-9a55-0c6f3a1d8e02");
const SLANTED: Handle<Font> = uuid_handle!("7b0f6f0e-52c1-4d0c-9a55-0c6f3a1d8e03");

pub fn plugin(app: &mut App) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    for (handle, bytes) in
        [(REGULAR, notosans::REGULAR_TTF), (BOLD, notosans::BOLD_TTF), (SLANTED, notosans::BOLD_ITALIC_TTF)]
    {
        fonts.insert(&handle, Font::from_bytes(bytes.into())).expect("a handle with a UUID is always valid");
    }
}

pub type Words = (Text, TextFont, TextColor);

fn words(text: impl Into<String>, font: Handle<Font>, style: FontStyle, size: f32, color: Srgba) -> Words {
    let weight = if font == REGULAR { FontWeight::NORMAL } else { FontWeight::BOLD };
    (
        Text::new(text),
        TextFont { font: font.into(), font_size: FontSize::Px(size), weight, style, ..default() },
        TextColor(color.into()),
    )
}

pub fn plain(text: impl Into<String>, size: f32, color: Srgba) -> Words {
    words(text, REGULAR, FontStyle::Normal, size, color)
}

pub fn bold(text: impl Into<String>, size: f32, color: Srgba) -> Words {
    words(text, BOLD, FontStyle::Normal, size, color)
}

pub fn heading(text: impl Into<String>, size: f32, color: Srgba) -> Words {
    words(text, SLANTED, FontStyle::Italic, size, color)
}

pub fn centred(words: Words) -> impl Bundle {
    (words, TextLayout::justify(Justify::Center))
}

pub fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, align_items: AlignItems::Center, row_gap: px(gap), ..default() }
}

pub fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, column_gap: px(gap), ..default() }
}

pub fn square(side: f32) -> Node {
    Node { width: px(side), height: px(side), flex_shrink: 0.0, ..default() }
}

pub fn whole_window() -> Node {
    Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() }
}

/// Dims the arena, and centres its children in a column for as long as `screen` lasts.
pub fn backdrop(screen: Screen, darkness: f32) -> impl Bundle {
    let Node { flex_direction, align_items, row_gap, .. } = column(22.0);
    let node = Node { flex_direction, align_items, row_gap, justify_content: JustifyContent::Center, ..whole_window() };
    (DespawnOnExit(screen), node, BackgroundColor(Srgba::new(0.01, 0.015, 0.05, darkness).into()), GlobalZIndex(1))
}

/// A number over its name.
pub fn figure(value: String, name: &str) -> impl Bundle + use<> {
    (Node { min_width: px(110), ..column(0.0) }, children![bold(value, 28.0, BRIGHT), plain(name, 14.0, DIM)])
}
