//! Draws cards, and fills in their measured figures over a few frames.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::{
    page::Page,
    widgets::{
        Words, bold, filler, left_row, no_wrap, plain, shortened, spread, square, stack, tier_color, tint, unbroken,
    },
};
use crate::{
    balance::{TextLine, Tone, numeral},
    game::{
        canvas::palette::{BRIGHT, DIM},
        session::Session,
        view::{Emblem, look_of},
    },
    lab::measuring::{
        Figure, Measurements, SHORTEST_SLICE,
        card::{self, CardLine},
    },
    run::{Run, Ware},
};

/// Gives the layout of a card that is `width` points wide.
pub fn node(width: f32) -> Node {
    Node { width: px(width), padding: UiRect::new(px(11), px(11), px(4), px(8)), flex_grow: 1.0, ..stack(1.0) }
}

/// Adds the top of a card: its icon, name, kind and tier.
pub fn head(page: &mut Page, look: Emblem, name: &str, kind: &str, tier: u32) {
    page.nest(Node { margin: UiRect::left(px(-8)), ..left_row(0.0) }, |page| {
        page.add((page.cx.icons.of(look.shape, look.color), square(64.0)));
        page.nest(stack(0.0), |page| {
            page.add(unbroken(bold(shortened(name, 17), 18.0, BRIGHT)));
            page.add(unbroken(bold(format!("{kind}  ·  TIER {}", numeral(tier)), 13.0, tier_color(tier))));
        });
    });
}

/// Gives the text of a value, which is bold if it changes.
fn value(TextLine(words, tone): TextLine, size: f32) -> Words {
    if tone == Tone::Plain { plain(words, size, BRIGHT) } else { bold(words, size, tint(tone)) }
}

/// A text that waits for its figure.
#[derive(Component)]
pub struct Pending {
    figure: Figure,
    size: f32,
    /// Its place in the order in which the page was drawn.
    position: usize,
}

/// Adds the text of a figure, which is filled in once it has been measured.
pub fn figure(page: &mut Page, figure: Figure, size: f32) {
    page.figures += 1;
    let pending = Pending { figure, size, position: page.figures };
    page.add((no_wrap(plain("…", size, DIM)), Node { flex_shrink: 0.0, ..default() }, pending));
}

/// Gives the moment until which this frame may measure. A slow machine gets a longer time, and so no more frames.
pub fn deadline(time: &Time<Real>) -> Instant {
    Instant::now() + (time.delta() / 3).clamp(SHORTEST_SLICE, Duration::from_millis(40))
}

/// Fills in each figure that is known, and measures the next ones for a part of the frame.
pub fn fill_figures(
    mut commands: Commands,
    (session, time): (Res<Session>, Res<Time<Real>>),
    mut measurements: ResMut<Measurements>,
    pending: Query<(Entity, &Pending)>,
) {
    let deadline = deadline(&time);
    for (entity, pending) in pending.iter().sort_by_key::<&Pending, _>(|pending| pending.position) {
        if let Some(text) = pending.figure.text(session.play().balance(), &mut measurements, Some(deadline)) {
            commands.entity(entity).insert(value(text, pending.size)).remove::<Pending>();
        }
    }
}

/// Adds the lines of a card.
pub fn lines(page: &mut Page, lines: Vec<CardLine>, size: f32) {
    for line in lines {
        match line {
            CardLine::Caption(caption) => page.caption(caption),
            CardLine::Words(words) => page.lines([words], size),
            CardLine::Value(name, text) => page.entry(plain(name, size, DIM), value(text, size)),
            CardLine::Measured(name, measured) => page.nest(spread(), |page| {
                page.add(no_wrap(plain(name, size, DIM)));
                figure(page, measured, size);
            }),
        }
    }
}

/// Adds the head and the description of a weapon or a perk.
pub fn ware(page: &mut Page, ware: Ware) {
    let balance = page.balance;
    let kind = ware.kind().to_uppercase();
    head(page, look_of(balance, ware.source()), balance.name_of(ware.source()), &kind, ware.tier(balance));
    lines(page, card::ware(balance, page.run, ware), 14.0);
}

/// Adds the run's figures before and after: damage and survival always, and each stat that changes.
pub fn changes(page: &mut Page, after: &Run) {
    page.add(Node { min_height: px(6), ..filler() });
    lines(page, card::changes(page.balance, [page.run, after]), 14.0);
}
