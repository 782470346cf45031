//! Points on the move: steals fly from victim to thief, and rivals and bosses show their purse, or where they are.

use bevy::prelude::*;

use super::{numbers::short, *};
use crate::{
    arena::{Announced, ArenaEvent, Body, Identity, Position, Purse, Quirks, Serial},
    balance::Quirk,
    game::{
        canvas::{Canvas, Ink},
        screens::widgets::GOLD,
        session::{News, Session},
    },
    playthrough::Phase,
};

/// Seconds.
const FLIGHT: f32 = 0.9;
const MOST_IN_FLIGHT: usize = 12;
/// Metres inside the edge of the view at which an unseen rival is pointed out.
const INSET: f32 = 0.9;

#[derive(Resource, Default)]
pub struct Hauls(Vec<Haul>);

struct Haul {
    from: Vec2,
    /// Where the thief is, or was last.
    to: Vec2,
    thief: Serial,
    amount: f32,
    /// Seconds.
    age: f32,
}

pub fn react(session: Res<Session>, mut news: MessageReader<News>, mut hauls: ResMut<Hauls>) {
    let hauls = &mut hauls.0;
    for news in news.read() {
        match *news {
            News::Event(ArenaEvent::Stole { thief, amount, at, .. }) if amount > 0.0 => {
                let has_room = hauls.len() < MOST_IN_FLIGHT;
                match hauls.iter_mut().find(|haul| {
                    haul.thief == thief.serial && haul.age < 0.1 && (haul.from.distance(at) < 4.0 || !has_room)
                }) {
                    Some(haul) => haul.amount += amount,
                    None => hauls.extend(has_room.then_some(Haul {
                        from: at,
                        to: at,
                        thief: thief.serial,
                        amount,
                        age: 0.0,
                    })),
                }
            }
            _ if news.is_a_cut() => hauls.clear(),
            _ => {}
        }
    }
    hauls.retain_mut(|haul| {
        let thief = session.arena().find(haul.thief).and_then(|thief| thief.get::<Position>());
        (haul.to, haul.age) =
            (thief.map_or(haul.to, |position| position.between(session.blend())), haul.age + session.delta);
        haul.age < FLIGHT
    });
}

fn coin(canvas: &mut Canvas, at: Vec2, radius: f32, ink: Ink) {
    canvas.ring(at, radius, ink.weight(0.02).glow(0.2, 0.3).filled(0.5, 1.0));
}

pub fn paint(session: Res<Session>, hauls: Res<Hauls>, mut canvas: ResMut<Canvas>) {
    let gold = Ink::new(GOLD);
    for haul in &hauls.0 {
        let along = |share: f32| haul.from.lerp(haul.to, share * share) + Vec2::Y * 7.0 * share * (1.0 - share);
        let (share, is_gain) = (haul.age / FLIGHT, haul.thief == Serial::PLAYER);
        for behind in 0..(1.0 + haul.amount.sqrt()).min(7.0) as u32 {
            coin(&mut canvas, along((share - 0.035 * behind as f32).max(0.0)), 0.13 - 0.01 * behind as f32, gold);
        }
        let text = format!("{}{}", if is_gain { "+" } else { "-" }, short(haul.amount));
        canvas.label(
            &text,
            along(share) + Vec2::Y * 0.5,
            if haul.amount < 5.0 { 0.28 } else { 0.48 },
            if is_gain { gold } else { Ink::new(DANGER) },
        );
    }
    if session.play().phase() != Phase::Fighting {
        return;
    }
    session.arena().each::<(&Identity, &Position, &Body, &Purse, &Quirks, &Announced)>(
        |(identity, position, body, purse, quirks, _)| {
            let Some(rival) = announced(session.balance(), identity.who).filter(|_| !quirks.has(Quirk::Hidden)) else {
                return;
            };
            let at = position.between(session.blend());
            let inside = at.clamp(
                canvas.view.min + INSET.min(canvas.view.half_size().min_element()),
                canvas.view.max - INSET.min(canvas.view.half_size().min_element()),
            );
            if !canvas.sees(at, body.radius) {
                return canvas.glyph(
                    Shape::Chevrons,
                    inside,
                    (at - inside).normalize_or(Vec2::X),
                    Vec2::splat(0.35),
                    Ink::new(rival.look.color).filled(0.4, 1.0),
                );
            }
            let (text, above) = (short(purse.0), at + Vec2::Y * (body.radius * 1.35 + 0.45));
            coin(&mut canvas, above - Vec2::X * (0.14 * text.len() as f32 + 0.1), 0.11, gold);
            canvas.label(&text, above + Vec2::X * 0.15, 0.36, gold);
        },
    );
}
