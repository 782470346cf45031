//! Stolen points fly from victim to thief.

use bevy::prelude::*;

use super::{numbers::short, *};
use crate::{
    arena::{ArenaEvent, Position, Serial},
    game::{
        canvas::{Canvas, Ink},
        screens::widgets::GOLD,
        session::{News, Session},
    },
};

/// Seconds.
const FLIGHT: f32 = 0.9;
const MOST_IN_FLIGHT: usize = 12;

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

pub fn coin(canvas: &mut Canvas, at: Vec2, radius: f32, ink: Ink) {
    canvas.ring(at, radius, ink.weight(0.02).glow(0.2, 0.3).filled(0.5, 1.0));
}

pub fn paint(hauls: Res<Hauls>, mut canvas: ResMut<Canvas>) {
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
}
