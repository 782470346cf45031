//! Shots in flight. Enemies' are red, and lie on top of everything.

use bevy::prelude::*;

use crate::{
    arena::{Attack, Position, Shot, Side},
    balance::{Path, Shape, Source},
    game::{
        canvas::{Canvas, Glyph, Ink, palette::DANGER},
        session::pacing::Playback,
        view::look_of,
    },
    playthrough::Phase,
    rules::TICK,
};

/// Calls `show` for each of `side`'s shots, with the place at which to paint it and the end of its tail.
fn each_shot(playback: &Playback, side: Side, mut show: impl FnMut(&Attack, &Shot, &Position, Vec2, Vec2)) {
    if playback.play().phase() != Phase::Fighting {
        return;
    }
    playback.arena().each::<(&Attack, &Shot, &Position)>(|(attack, shot, position)| {
        if attack.who.side() == side {
            let at = position.between(playback.blend());
            let flown = (shot.age as f32 - 1.0 + playback.blend()).max(0.0) * TICK;
            // A lob rises and falls over its path.
            let flown_share = flown * shot.speed / (flown * shot.speed + shot.range_left).max(1e-3);
            let height = if shot.flight.path == Path::Lob { 6.0 * flown_share * (1.0 - flown_share) } else { 0.0 };
            let at = at + Vec2::Y * height;
            show(attack, shot, position, at, at - shot.direction * shot.speed * flown.min(0.06));
        }
    });
}

/// Paints the player's shots in the shape and colour of their source.
pub fn paint_friendly(playback: Playback, mut canvas: ResMut<Canvas>) {
    let balance = playback.balance();
    each_shot(&playback, Side::Player, |attack, shot, _, at, tail| {
        let shape = match attack.source {
            Source::Weapon(held) => balance.weapons.get(held.id).map(|weapon| &weapon.shot_shape),
            Source::Power(id) => balance.powers.get(id).map(|power| &power.shot_shape),
            _ => None,
        };
        let shape = shape.unwrap_or(&Shape::Bolt);
        let spins = matches!(shape, Shape::Saw | Shape::Boomerang | Shape::Pinwheel | Shape::Star);
        let facing = if spins { Vec2::from_angle(playback.now() * 0.45) } else { shot.direction };
        let ink = Ink::new(look_of(balance, attack.source).color);
        canvas.line(tail, at, ink.times(0.3).weight(0.025).glow(0.22, 0.5));
        let size = Vec2::splat(0.2 + shot.flight.radius);
        canvas.glyph(Glyph::of(balance, shape), at, facing, size, ink.whitened(0.3).weight(0.025).filled(0.5, 0.0));
    });
}

/// Paints the enemies' shots as red balls, and marks where each lob will land.
pub fn paint_hostile(playback: Playback, mut canvas: ResMut<Canvas>) {
    each_shot(&playback, Side::Enemies, |_, shot, position, at, tail| {
        let ink = Ink::new(DANGER);
        let radius = shot.flight.radius.max(0.14);
        if shot.flight.path == Path::Lob {
            let landing = position.now + shot.direction * shot.range_left;
            let blast = shot.emission.landing_radius();
            let closing = 1.0 / (1.0 + 2.0 * shot.range_left / shot.speed.max(1e-3));
            canvas.ring(landing, blast, ink.times(0.45).weight(0.018).glow(0.1, 0.2));
            canvas.ring(landing, blast * closing, ink.times(0.3).weight(0.012).glow(0.0, 0.0).filled(0.15, 0.0));
        }
        canvas.line(tail, at, ink.times(0.5).weight(radius * 0.4).glow(0.2, 0.4));
        canvas.ring(at, radius + 0.08, ink.times(0.0).weight(0.0).filled(0.0, 0.9));
        canvas.ring(at, radius, ink.weight(0.05).glow(0.55, 0.6).filled(1.0, 1.0));
        canvas.ring(at, 0.0, ink.whitened(0.9).weight(radius * 0.45).glow(0.0, 0.0));
    });
}
