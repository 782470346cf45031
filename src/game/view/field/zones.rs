//! Zones on the ground. The pattern inside one shows which way it sends a body.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    arena::{ActiveZone, Attack, PlanetFixture, Position},
    balance::{Effect, Shape, Way},
    game::{
        canvas::{Canvas, Ink, palette::DANGER},
        comfort::Comfort,
        session::pacing::Playback,
        view::{ease_out, look_of},
    },
    rules::{TICK, seconds},
};

/// The seconds in which a zone opens, and in which it fades at its end.
const FADE: f32 = 0.25;

/// Paints each zone: in red if it can hurt the player, and else in the colour of its fixture or its source.
pub fn paint(playback: Playback, comfort: Comfort, mut canvas: ResMut<Canvas>) {
    let balance = playback.balance();
    let fixtures = &balance.planet(playback.play().stage()).fixtures;
    let phase = playback.now() * TICK * 0.8 * comfort.flashes();
    playback.arena().each::<(&Attack, &ActiveZone, &Position, Option<&PlanetFixture>)>(
        |(attack, zone, position, fixture)| {
            let at = position.between(playback.blend());
            let fixture = fixture.and_then(|fixture| fixtures.get(fixture.0));
            if !canvas.sees(at, zone.zone.radius + 1.0) {
                return;
            }
            let own_color = fixture.map_or_else(|| look_of(balance, attack.source).color, |fixture| fixture.color);
            let color = if zone.is_a_danger(attack) { DANGER } else { own_color };
            let radius = zone.zone.radius * if fixture.is_some() { 1.0 } else { ease_out(seconds(zone.age) / FADE) };
            let left = (seconds(zone.ticks.saturating_sub(zone.age)) / FADE).min(1.0);
            let ink = Ink::new(color).times(0.4 * left).weight(0.02).glow(0.2, 0.25);
            canvas.ring(at, radius, ink.filled(0.035, 0.0));
            let moves_bodies =
                |effect: &Effect| matches!(effect, Effect::Push(_) | Effect::Dash { .. } | Effect::Blink(_));
            let Some(effect) = zone.emission.on_hit.iter().find(|effect| moves_bodies(effect)) else {
                return stipple(&mut canvas, at, radius, ink);
            };
            let sign = if matches!(effect, Effect::Push(..0.0)) { -1.0 } else { 1.0 };
            match zone.zone.way {
                Way::Outward => ripples(&mut canvas, at, radius, sign * phase, ink),
                Way::Inward => ripples(&mut canvas, at, radius, -sign * phase, ink),
                Way::Ahead => {
                    canvas.glyph(Shape::Chevrons, at, sign * zone.aim, Vec2::splat(0.6 * radius), ink.weight(0.04))
                }
                Way::Onward => canvas.glyph(Shape::Flash, at, Vec2::X, Vec2::splat(0.6 * radius), ink.weight(0.04)),
                Way::Reflected => canvas.ring(at, 0.8 * radius, ink.times(1.5).weight(0.06)),
            }
        },
    );
}

/// Paints rings that run outward as `phase` rises, and inward as it falls.
fn ripples(canvas: &mut Canvas, at: Vec2, radius: f32, phase: f32, ink: Ink) {
    for ring in 0..3 {
        let share = (phase + (ring as f32 + 0.5) / 3.0).rem_euclid(1.0);
        canvas.arc(at, radius * share, Vec2::X, TAU, |_| ink.times(2.0 * share * (1.0 - share)).weight(0.014));
    }
}

/// Paints dots that are spread evenly over a pool, as the seeds of a sunflower are.
fn stipple(canvas: &mut Canvas, at: Vec2, radius: f32, ink: Ink) {
    let dots = (2.5 * radius * radius).clamp(3.0, 40.0);
    for dot in (0..dots as u32).map(|dot| dot as f32 + 0.5) {
        let place = at + Vec2::from_angle(2.4 * dot) * radius * 0.9 * (dot / dots).sqrt();
        canvas.ring(place, 0.05, ink.times(0.6).weight(0.012).glow(0.06, 0.2));
    }
}
