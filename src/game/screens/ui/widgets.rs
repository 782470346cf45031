//! The pieces and the colours that every screen is made of.

use bevy::{asset::uuid_handle, prelude::*};

use crate::{
    balance::Tone,
    game::canvas::palette::{ACCENT, BAD, BRIGHT, DIM, GOOD, LINE, PANEL},
};

const REGULAR: Handle<Font> = uuid_handle!("7b0f6f0e-52c1-4d0c-9a55-0c6f3a1d8e01");
const BOLD: Handle<Font> = uuid_handle!("7b0f6f0e-52c1-4d0c-9a55-0c6f3a1d8e02");
const SLANTED: Handle<Font> = uuid_handle!("7b0f6f0e-52c1-4d0c-9a55-0c6f3a1d8e03");

/// Loads the three built-in fonts.
pub fn plugin(app: &mut App) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    let files = [(REGULAR, notosans::REGULAR_TTF), (BOLD, notosans::BOLD_TTF), (SLANTED, notosans::BOLD_ITALIC_TTF)];
    for (handle, bytes) in files {
        fonts.insert(&handle, Font::from_bytes(bytes.into())).expect("a handle with a UUID is always valid");
    }
}

/// Gives the colour of text in this tone.
pub fn tint(tone: Tone) -> Srgba {
    [BRIGHT, GOOD, BAD, DIM][tone as usize]
}

/// Gives the colour of a tier. Show the tier's numeral too, so that it does not show by colour alone.
pub fn tier_color(tier: u32) -> Srgba {
    [DIM, ACCENT, Srgba::rgb(0.8, 0.55, 1.0), Srgba::rgb(1.0, 0.6, 0.24)][tier.clamp(1, 4) as usize - 1]
}

/// The components of a piece of text.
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

/// Gives text in the regular font.
pub fn plain(text: impl Into<String>, size: f32, color: Srgba) -> Words {
    words(text, REGULAR, FontStyle::Normal, size, color)
}

/// Gives text in the bold font.
pub fn bold(text: impl Into<String>, size: f32, color: Srgba) -> Words {
    words(text, BOLD, FontStyle::Normal, size, color)
}

/// Gives text in the bold italic font.
pub fn heading(text: impl Into<String>, size: f32, color: Srgba) -> Words {
    words(text, SLANTED, FontStyle::Italic, size, color)
}

/// Centres the lines of a text.
pub fn centred(words: Words) -> impl Bundle {
    (words, TextLayout::justify(Justify::Center))
}

/// Centres a text, and keeps it from wrapping.
pub fn unbroken(words: Words) -> impl Bundle {
    (words, TextLayout::new(Justify::Center, LineBreak::NoWrap))
}

/// Keeps a text from wrapping.
pub fn no_wrap(words: Words) -> impl Bundle {
    (words, TextLayout::no_wrap())
}

/// Gives a column that centres its children, `gap` points apart.
pub fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, align_items: AlignItems::Center, row_gap: px(gap), ..default() }
}

/// Gives a row that centres its children, `gap` points apart.
pub fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, column_gap: px(gap), ..default() }
}

/// Gives a row whose children start at the left.
pub fn left_row(gap: f32) -> Node {
    Node { justify_content: JustifyContent::Start, ..row(gap) }
}

/// Gives a square node that does not shrink.
pub fn square(side: f32) -> Node {
    Node { width: px(side), height: px(side), flex_shrink: 0.0, ..default() }
}

/// Gives a node that covers the window.
pub fn whole_window() -> Node {
    Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() }
}

/// Gives a column whose children are as wide as it is.
pub fn stack(gap: f32) -> Node {
    Node { align_items: AlignItems::Stretch, ..column(gap) }
}

/// Gives a row whose children are pushed apart.
pub fn spread() -> Node {
    Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) }
}

/// Gives a grid with `columns` children in each row.
pub fn tiles(columns: usize, gap: f32) -> Node {
    let grid_template_columns = RepeatedGridTrack::max_content(columns as u16);
    let gap = px(gap);
    Node { display: Display::Grid, grid_template_columns, row_gap: gap, column_gap: gap, ..default() }
}

/// Gives `node` with a rounded border.
pub fn framed(node: Node) -> Node {
    Node { border: UiRect::all(px(2)), border_radius: BorderRadius::all(px(8)), ..node }
}

/// Gives a framed stack that takes no focus.
pub fn panel(width: f32, gap: f32) -> impl Bundle {
    let node = Node { width: px(width), padding: UiRect::axes(px(14), px(10)), flex_shrink: 0.0, ..framed(stack(gap)) };
    (node, BackgroundColor(PANEL.into()), BorderColor::all(LINE.with_alpha(0.5)))
}

/// Gives a node that takes the room that is left.
pub fn filler() -> Node {
    Node { flex_grow: 1.0, ..default() }
}

/// Gives a node that dims the arena and centres its child. `darkness` is its opacity.
pub fn backdrop(darkness: f32) -> impl Bundle {
    let node = Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..whole_window() };
    (node, BackgroundColor(Srgba::new(0.01, 0.015, 0.05, darkness).into()), GlobalZIndex(1))
}

/// Gives a number over its name.
pub fn figure(value: String, name: &str) -> impl Bundle + use<> {
    (Node { min_width: px(96), ..column(0.0) }, children![bold(value, 24.0, BRIGHT), plain(name, 14.0, DIM)])
}

/// Gives a bar that is filled by `share`, from 0 to 1.
pub fn meter(width: f32, share: f32, color: Srgba) -> impl Bundle {
    let bar =
        |width| Node { width, height: px(8), border_radius: BorderRadius::all(px(3)), flex_shrink: 0.0, ..default() };
    let fill = (bar(percent(100.0 * share.clamp(0.0, 1.0))), BackgroundColor(color.into()));
    (bar(px(width)), BackgroundColor(LINE.with_alpha(0.5).into()), children![fill])
}

/// Cuts a text to at most `most` letters, with an ellipsis where it was cut.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.into() } else { text.chars().take(most - 1).chain(['…']).collect() }
}
