//! Paints the bodies of the enemies, the player and its allies, with their health and statuses.

use std::f32::consts::TAU;

use bevy::{ecs::query::QueryData, math::ops, prelude::*};

use crate::{
    arena::{Body, Health, Identity, Motion, Position, Quirks, Species, Statuses, ThePlayer, Totals, Velocity},
    balance::{Quirk, Source},
    game::{
        canvas::{
            Canvas, Glyph, Ink,
            palette::{ACCENT, DANGER},
        },
        comfort::Comfort,
        session::pacing::Playback,
        view::{body_look, ease_out, fevers::Fevers, look_of},
    },
    playthrough::Phase,
    rules::TICK,
};

/// The seconds for which a body flashes after a hit.
const FLASH: f32 = 0.14;
/// The seconds in which a new body grows to its full size.
const POP_IN: f32 = 0.2;

/// The components that a body is painted from.
#[derive(QueryData)]
struct Seen {
    identity: &'static Identity,
    position: &'static Position,
    body: &'static Body,
    motion: &'static Motion,
    velocity: &'static Velocity,
    health: &'static Health,
    totals: &'static Totals,
    statuses: &'static Statuses,
    quirks: &'static Quirks,
}

impl SeenItem<'_, '_> {
    /// Gives half the body's length and width in metres. The faster it goes, the longer and narrower it is.
    fn half_size(&self, playback: &Playback) -> Vec2 {
        let stretch = 1.0 + (self.velocity.dot(self.motion.heading).abs() * 0.024).min(0.5);
        let grown = if self.identity.born == 0 { 1.0 } else { ease_out(playback.since(self.identity.born) / POP_IN) };
        Vec2::new(stretch, 1.0 / stretch)
            * self.body.radius
            * grown
            * (1.0 + 0.5 * self.lift())
            * (1.0 + 0.2 * self.flash(playback))
    }

    /// Gives the body's height in a leap, from 0 to 1. The body comes down over the leap's last fifth of a second.
    fn lift(&self) -> f32 {
        let is_leaping = self.quirks.has(Quirk::Intangible) && self.motion.forced.is_none();
        let ticks_left =
            || self.statuses.iter().map(|status| status.ticks).filter(|&ticks| ticks > 1).min().unwrap_or(0);
        if is_leaping { ease_out(ticks_left() as f32 / 12.0) } else { 0.0 }
    }

    /// Paints the shadow of a leaping body, and gives the place at which to paint the body itself.
    fn place(&self, canvas: &mut Canvas, playback: &Playback) -> Vec2 {
        let ground = self.position.between(playback.blend());
        let lift = self.lift();
        if lift > 0.0 {
            canvas.ring(ground, self.body.radius, Ink::new(Srgba::WHITE).times(0.08).weight(0.015).filled(0.0, 0.7));
        }
        ground + Vec2::Y * 0.8 * lift
    }

    /// Gives the strength of the body's flash: 1 as it is hit, and 0 after `FLASH` seconds.
    fn flash(&self, playback: &Playback) -> f32 {
        self.health.hurt_on.map_or(0.0, |tick| (1.0 - playback.since(tick) / FLASH).clamp(0.0, 1.0))
    }

    /// Paints a hexagon round a body that reflects, and orbiting icons for its statuses.
    fn paint_statuses(&self, canvas: &mut Canvas, playback: &Playback, at: Vec2) {
        if self.quirks.has(Quirk::Reflects) {
            let corners: [Vec2; 6] = std::array::from_fn(|corner| {
                at + Vec2::from_angle(TAU * corner as f32 / 6.0 + playback.now() * TICK) * (self.body.radius + 0.75)
            });
            canvas.outline(&corners, Ink::new(Srgba::rgb(0.35, 0.85, 1.0)).weight(0.04));
        }
        for (index, active) in self.statuses.iter().enumerate() {
            let look = look_of(playback.balance(), Source::Status(active.status));
            let marks = if self.statuses.len() > 2 || self.body.radius < 0.4 { 1 } else { 3 };
            for third in 0..marks {
                let outward = Vec2::from_angle(playback.now() * TICK * 3.0 + index as f32 + TAU * third as f32 / 3.0);
                let ink = Ink::new(look.color).weight(0.018).filled(0.2, 0.8);
                let size = Vec2::splat(0.12 + 0.1 * self.body.radius);
                canvas.glyph(look.shape, at + outward * (self.body.radius + 0.45), outward.perp(), size, ink);
            }
        }
    }
}

/// Paints the enemies and allies in view, with their statuses and a health bar over each large one that is hurt.
pub fn paint_others(playback: Playback, fevers: Res<Fevers>, comfort: Comfort, mut canvas: ResMut<Canvas>) {
    // Once a wave is cleared, `sparks` shows its enemies bursting instead.
    if matches!(playback.play().phase(), Phase::Choosing | Phase::Won) {
        return;
    }
    let balance = playback.balance();
    let blend = playback.blend();
    let player = playback.player_at();
    // Each species is looked up in the balance only once in a frame.
    let mut inks: Vec<(Species, Glyph, Ink)> = Vec::new();
    playback.arena().each::<Seen>(|seen| {
        let at = seen.position.between(blend);
        let species = seen.identity.who.species;
        if species == Species::Player || !canvas.sees(at, 3.0 * seen.body.radius) {
            return;
        }
        let known = inks.iter().position(|known| known.0 == species).unwrap_or_else(|| {
            let (look, radius) = body_look(balance, playback.play().run(), species);
            inks.push((species, look.shape, Ink::new(look.color).weight(0.018 + 0.022 * radius).glow(0.5, 0.17)));
            inks.len() - 1
        });
        let (_, shape, ink) = inks[known];
        if let Species::Ally(_) = species {
            // An ally is filled and ringed as the player is, so that it is not taken for an enemy.
            let ink = ink.whitened(0.25 + 0.5 * seen.flash(&playback) * comfort.flashes()).filled(0.25, 0.85);
            canvas.ring(at, seen.body.radius * 1.45, Ink::new(ACCENT).times(0.14).weight(0.012).glow(0.25, 0.3));
            return canvas.glyph(shape, at, seen.motion.heading, seen.half_size(&playback), ink);
        }
        let clarity = fevers.clarity(at.distance(player) - balance.rules.quirks.short_sight)
            * if seen.quirks.has(Quirk::Hidden) { 0.12 } else { 1.0 };
        let flash = seen.flash(&playback) * comfort.flashes() / (1.0 + seen.body.radius * seen.body.radius);
        let at = seen.place(&mut canvas, &playback);
        let body_ink = ink.whitened(0.75 * flash).filled(0.02 + 0.35 * flash, 0.85).faded(clarity);
        canvas.glyph(shape, at, seen.motion.heading, seen.half_size(&playback) * 1.05, body_ink);
        if clarity < 0.5 {
            return;
        }
        let left = seen.health.current / seen.totals.full_health();
        if left < 1.0 && seen.body.radius >= 0.55 {
            let from = at + Vec2::new(-0.7, 1.35) * seen.body.radius;
            let width = Vec2::X * 1.4 * seen.body.radius;
            let bar = ink.weight(0.035).glow(0.0, 0.0);
            canvas.line(from, from + width, bar.times(0.08).filled(0.0, 1.0));
            canvas.line(from, from + width * left, bar);
        }
        seen.paint_statuses(&mut canvas, &playback, at);
    });
}

/// Paints the player as the only solid, white thing on the field, on a dark disc with a health arc round it.
pub fn paint_player(playback: Playback, comfort: Comfort, mut canvas: ResMut<Canvas>) {
    let arena = playback.arena();
    let Ok(seen) = arena.world().entity(arena.resource::<ThePlayer>().0).get_components::<Seen>() else { return };
    if !seen.health.is_alive() {
        return;
    }
    let at = seen.place(&mut canvas, &playback);
    let radius = seen.body.radius;
    let look = body_look(playback.balance(), playback.play().run(), Species::Player).0;
    let is_safe = seen.health.safe_ticks > 0 && playback.is_live();
    let color = if is_safe {
        look.color.mix(&DANGER, 0.6 + 0.4 * comfort.flashes() * ops::cos(playback.now() * 0.6))
    } else {
        look.color
    };
    let ink = Ink::new(color).faded(if seen.quirks.has(Quirk::Hidden) { 0.25 } else { 1.0 });
    let halo = Ink::new(color.mix(&Srgba::rgb(0.2, 0.7, 1.0), 0.7)).times(0.3);
    canvas.ring(at, radius * 1.55, halo.weight(0.014).glow(0.6, 0.3).filled(0.0, 0.55));
    let solid = ink.weight(0.04).glow(0.3, 0.35).filled(0.55, 1.0);
    canvas.glyph(look.shape, at, seen.motion.heading, seen.half_size(&playback) * 1.2, solid);
    let left = seen.health.current / seen.totals.full_health();
    if left < 0.999 {
        let ink = Ink::new(DANGER.mix(&Srgba::rgb(0.4, 1.0, 0.75), left)).weight(0.03).glow(0.1, 0.3);
        canvas.arc(at, radius * 1.55, Vec2::Y, TAU * left, |_| ink);
    }
    seen.paint_statuses(&mut canvas, &playback, at);
}
