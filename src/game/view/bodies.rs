//! Enemies and the player.

use std::f32::consts::TAU;

use bevy::{ecs::query::QueryData, math::ops, prelude::*};

use super::{fevers::Fevers, *};
use crate::{
    arena::{Body, Health, Identity, Motion, Position, Quirks, Statuses, ThePlayer, Totals, Velocity},
    balance::Quirk,
    game::{
        canvas::{Canvas, Ink},
        session::Session,
        settings::Comfort,
    },
    playthrough::Phase,
    rules::TICK,
};

/// Seconds.
const FLASH: f32 = 0.14;
const POP_IN: f32 = 0.2;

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
    /// Longer along its heading and narrower across, the faster it goes.
    fn half_size(&self, session: &Session) -> Vec2 {
        let stretch = 1.0 + (self.velocity.dot(self.motion.heading).abs() * 0.024).min(0.5);
        let grown = if self.identity.born == 0 { 1.0 } else { ease_out(session.since(self.identity.born) / POP_IN) };
        Vec2::new(stretch, 1.0 / stretch)
            * self.body.radius
            * grown
            * (1.0 + 0.5 * self.lift())
            * (1.0 + 0.2 * self.flash(session))
    }

    /// From 0 to 1: how high it is in a leap. It comes down over its last fifth of a second.
    fn lift(&self) -> f32 {
        let is_leaping = self.quirks.has(Quirk::Intangible) && self.motion.forced.is_none();
        let ticks_left = || self.statuses.iter().map(|dose| dose.ticks).filter(|&ticks| ticks > 1).min().unwrap_or(0);
        if is_leaping { ease_out(ticks_left() as f32 / 12.0) } else { 0.0 }
    }

    /// Where it is drawn, which in a leap is above its shadow.
    fn place(&self, canvas: &mut Canvas, session: &Session) -> Vec2 {
        let (ground, lift) = (self.position.between(session.blend()), self.lift());
        if lift > 0.0 {
            canvas.ring(ground, self.body.radius, Ink::new(Srgba::WHITE).times(0.08).weight(0.015).filled(0.0, 0.7));
        }
        ground + Vec2::Y * 0.8 * lift
    }

    /// 1 as it is hit, and 0 soon after.
    fn flash(&self, session: &Session) -> f32 {
        self.health.hurt_on.map_or(0.0, |tick| (1.0 - session.since(tick) / FLASH).clamp(0.0, 1.0))
    }

    fn paint_statuses(&self, canvas: &mut Canvas, session: &Session, at: Vec2) {
        if self.quirks.has(Quirk::Reflects) {
            let corners: [Vec2; 6] = std::array::from_fn(|corner| {
                at + Vec2::from_angle(TAU * corner as f32 / 6.0 + session.now() * TICK) * (self.body.radius + 0.75)
            });
            canvas.outline(&corners, Ink::new(Srgba::rgb(0.35, 0.85, 1.0)).weight(0.04));
        }
        for (index, dose) in self.statuses.iter().enumerate() {
            let look = look_of(session.balance(), Giver::Status(dose.status));
            let marks = if self.statuses.len() > 2 || self.body.radius < 0.4 { 1 } else { 3 };
            for third in 0..marks {
                let outward = Vec2::from_angle(session.now() * TICK * 3.0 + index as f32 + TAU * third as f32 / 3.0);
                let ink = Ink::new(look.color).weight(0.018).filled(0.2, 0.8);
                canvas.glyph(
                    look.shape,
                    at + outward * (self.body.radius + 0.45),
                    outward.perp(),
                    Vec2::splat(0.12 + 0.1 * self.body.radius),
                    ink,
                );
            }
        }
    }
}

pub fn paint_enemies(session: Res<Session>, fevers: Res<Fevers>, comfort: Comfort, mut canvas: ResMut<Canvas>) {
    // A cleared wave's enemies have burst.
    if matches!(session.play().phase(), Phase::Choosing | Phase::Won) {
        return;
    }
    let (balance, blend) = (session.balance(), session.blend());
    let player = session.player_at();
    let mut inks: Vec<(Species, Shape, Ink)> = Vec::new();
    session.arena().each::<Seen>(|seen| {
        let (at, species) = (seen.position.between(blend), seen.identity.who.species);
        if species == Species::Player || !canvas.sees(at, 3.0 * seen.body.radius) {
            return;
        }
        let known = inks.iter().position(|known| known.0 == species).unwrap_or_else(|| {
            let (look, radius) = body_look(balance, session.play().run(), species);
            inks.push((species, look.shape, Ink::new(look.color).weight(0.018 + 0.022 * radius).glow(0.5, 0.17)));
            inks.len() - 1
        });
        let (_, shape, ink) = inks[known];
        let clarity = fevers.clarity(at.distance(player) - balance.rules.quirks.short_sight)
            * if seen.quirks.has(Quirk::Hidden) { 0.12 } else { 1.0 };
        let (flash, at) = (
            seen.flash(&session) * comfort.flashes() / (1.0 + seen.body.radius * seen.body.radius),
            seen.place(&mut canvas, &session),
        );
        canvas.glyph(
            shape,
            at,
            seen.motion.heading,
            seen.half_size(&session) * 1.05,
            ink.whitened(0.75 * flash).filled(0.02 + 0.35 * flash, 0.85).faded(clarity),
        );
        if clarity < 0.5 {
            return;
        }
        let left = seen.health.current / seen.totals.full_health();
        if left < 1.0 && seen.body.radius >= 0.55 {
            let (from, width) = (at + Vec2::new(-0.7, 1.35) * seen.body.radius, Vec2::X * 1.4 * seen.body.radius);
            let bar = ink.weight(0.035).glow(0.0, 0.0);
            canvas.line(from, from + width, bar.times(0.08).filled(0.0, 1.0));
            canvas.line(from, from + width * left, bar);
        }
        seen.paint_statuses(&mut canvas, &session, at);
    });
}

/// The only solid, white thing on the field, in a clearing of its own.
pub fn paint_player(session: Res<Session>, comfort: Comfort, mut canvas: ResMut<Canvas>) {
    let arena = session.arena();
    let Ok(seen) = arena.world().entity(arena.resource::<ThePlayer>().0).get_components::<Seen>() else { return };
    if !seen.health.is_alive() {
        return;
    }
    let (at, radius) = (seen.place(&mut canvas, &session), seen.body.radius);
    let look = body_look(session.balance(), session.play().run(), Species::Player).0;
    let is_safe = seen.health.safe_ticks > 0 && session.is_live();
    let color = if is_safe {
        look.color.mix(&DANGER, 0.6 + 0.4 * comfort.flashes() * ops::cos(session.now() * 0.6))
    } else {
        look.color
    };
    let ink = Ink::new(color).faded(if seen.quirks.has(Quirk::Hidden) { 0.25 } else { 1.0 });
    canvas.ring(
        at,
        radius * 1.55,
        Ink::new(color.mix(&Srgba::rgb(0.2, 0.7, 1.0), 0.7)).times(0.3).weight(0.014).glow(0.6, 0.3).filled(0.0, 0.55),
    );
    canvas.glyph(
        look.shape,
        at,
        seen.motion.heading,
        seen.half_size(&session) * 1.2,
        ink.weight(0.04).glow(0.3, 0.35).filled(0.55, 1.0),
    );
    let left = seen.health.current / seen.totals.full_health();
    if left < 0.999 {
        let ink = Ink::new(DANGER.mix(&Srgba::rgb(0.4, 1.0, 0.75), left)).weight(0.03).glow(0.1, 0.3);
        canvas.arc(at, radius * 1.55, Vec2::Y, TAU * left, |_| ink);
    }
    seen.paint_statuses(&mut canvas, &session, at);
}
