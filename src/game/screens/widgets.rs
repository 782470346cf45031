//! The pieces and the colours that every screen is made of.

use bevy::{asset::uuid_handle, prelude::*};

use crate::balance::Tone;

pub const BRIGHT: Srgba = Srgba::rgb(0.92, 0.97, 1.0);
pub const DIM: Srgba = Srgba::rgb(0.56, 0.64, 0.82);
pub const ACCENT: Srgba = Srgba::rgb(0.35, 0.85, 1.0);
pub const GOLD: Srgba = Srgba::rgb(1.0, 0.82, 0.29);
pub const GOOD: Srgba = Srgba::rgb(0.45, 1.0, 0.7);
pub const BAD: Srgba = Srgba::rgb(1.0, 0.52, 0.5);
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

pub fn tint(tone: Tone) -> Srgba {
    [BRIGHT, GOOD, BAD, DIM][tone as usize]
}

/// A tier's numeral always stands beside its colour.
pub fn tier_color(tier: u32) -> Srgba {
    [DIM, ACCENT, Srgba::rgb(0.8, 0.55, 1.0), Srgba::rgb(1.0, 0.6, 0.24)][tier.clamp(1, 4) as usize - 1]
}

pub type Words = (Text, TextFont, TextColor);

fn words(text: impl Into<String>, font: Handle<Font>, style: FontStyle, size: f32, color: Srgba) -> Words {
    let weight = if font == REGULAR { FontWeight::NORMAL } else { FontWeight::BOLD };
    (
        // This font draws a backtick as an accent on the next letter.
        Text::new(text.into().replace('`', "'")),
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

pub fn unbroken(words: Words) -> impl Bundle {
    (words, TextLayout::new(Justify::Center, LineBreak::NoWrap))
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

/// A column whose children are as wide as it is.
pub fn stack(gap: f32) -> Node {
    Node { align_items: AlignItems::Stretch, ..column(gap) }
}

/// A row whose children are pushed apart.
pub fn spread() -> Node {
    Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) }
}

/// Rows of `columns` children.
pub fn tiles(columns: usize, gap: f32) -> Node {
    let (grid_template_columns, gap) = (RepeatedGridTrack::max_content(columns as u16), px(gap));
    Node { display: Display::Grid, grid_template_columns, row_gap: gap, column_gap: gap, ..default() }
}

pub fn framed(node: Node) -> Node {
    Node { border: UiRect::all(px(2)), border_radius: BorderRadius::all(px(8)), ..node }
}

/// A framed stack that takes no focus.
pub fn panel(width: f32, gap: f32) -> impl Bundle {
    let node = Node { width: px(width), padding: UiRect::axes(px(14), px(10)), flex_shrink: 0.0, ..framed(stack(gap)) };
    (node, BackgroundColor(PANEL.into()), BorderColor::all(LINE.with_alpha(0.5)))
}

/// Takes the room that is left.
pub fn filler() -> Node {
    Node { flex_grow: 1.0, ..default() }
}

/// Dims the arena, and centres its child.
pub fn backdrop(darkness: f32) -> impl Bundle {
    let node = Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..whole_window() };
    (node, BackgroundColor(Srgba::new(0.01, 0.015, 0.05, darkness).into()), GlobalZIndex(1))
}

/// A number over its name.
pub fn figure(value: String, name: &str) -> impl Bundle + use<> {
    (Node { min_width: px(96), ..column(0.0) }, children![bold(value, 24.0, BRIGHT), plain(name, 14.0, DIM)])
}

/// A bar that is filled by `share`.
pub fn meter(width: f32, share: f32, color: Srgba) -> impl Bundle {
    let bar =
        |width| Node { width, height: px(8), border_radius: BorderRadius::all(px(3)), flex_shrink: 0.0, ..default() };
    (
        bar(px(width)),
        BackgroundColor(LINE.with_alpha(0.5).into()),
        children![(bar(percent(100.0 * share.clamp(0.0, 1.0))), BackgroundColor(color.into()))],
    )
}

/// At most `most` letters of a text that a person wrote.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.into() } else { text.chars().take(most - 1).chain(['…']).collect() }
}
