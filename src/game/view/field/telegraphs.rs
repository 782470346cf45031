//! What is marked on the ground before it happens: spawns, charges, shots and hatchings.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    arena::{Actions, Body, Identity, Mark, Position, Procs, Side, Species, Terrain, Windup},
    balance::{Action, Effect, Emission, Form, Shape, Source, Trigger, Zone},
    game::{
        canvas::{Canvas, Ink, palette::DANGER},
        session::pacing::Playback,
        view::{body_look, ease_out, look_of},
    },
    playthrough::Phase,
};

/// Paints the spawn marks, every wind-up, and a timer round each body that will spawn others or die on a cooldown.
pub fn paint(playback: Playback, mut canvas: ResMut<Canvas>) {
    if playback.play().phase() != Phase::Fighting {
        return;
    }
    let arena = playback.arena();
    let balance = playback.balance();
    let blend = playback.blend();
    let progress = |left: u32, ticks: u32| (1.0 - (left as f32 - blend) / ticks.max(1) as f32).clamp(0.0, 1.0);
    arena.each::<&Mark>(|mark| {
        let (look, radius) = body_look(balance, playback.play().run(), Species::Enemy(mark.enemy));
        spawn_mark(&mut canvas, mark.at, radius, look.color, progress(mark.ticks_left, mark.ticks));
    });
    arena.each::<(&Identity, &Position, &Body, &Actions)>(|(identity, position, body, actions)| {
        let at = position.between(blend);
        if !canvas.sees(at, 24.0) {
            return;
        }
        for slot in actions.iter() {
            let color = || body_look(balance, playback.play().run(), identity.who.species).0.color;
            if let Some(windup) = slot.windup {
                // An action on the other party to its trigger is shown where that party is.
                let subject = slot.pending.as_ref().and_then(|pending| arena.world().get::<Position>(pending.subject));
                let at = subject.map_or(at, |subject| subject.between(blend));
                let progress = progress(windup.ticks_left, windup.ticks);
                let (radius, side) = (body.radius, identity.who.side());
                let telegraph =
                    Telegraph { at, radius, side, windup, progress, reach: slot.reach, distance: slot.distance };
                telegraph.paint(&mut canvas, arena.resource(), &slot.action, color());
                if let Source::Power(_) = slot.key.source {
                    let power = look_of(balance, slot.key.source);
                    let above = at + Vec2::Y * (body.radius * 1.35 + 1.25);
                    let size = Vec2::splat(0.3 + 0.2 * progress);
                    canvas.glyph(power.shape, above, Vec2::X, size, Ink::new(power.color));
                }
            } else if slot.action.when == Trigger::Ready
                && slot.action.windup == 0.0
                && slot.action.effects.iter().any(|effect| matches!(effect, Effect::Spawn { .. } | Effect::Die))
            {
                let ink = Ink::new(color()).weight(0.035).glow(0.15, 0.3);
                canvas.ring(at, body.radius * 1.45, ink.times(0.08).glow(0.0, 0.0));
                canvas.arc(at, body.radius * 1.45, Vec2::Y, -TAU * slot.cooldown.0.clamp(0.0, 1.0) as f32, |_| ink);
            }
        }
    });
    for proc in arena.resource::<Procs>().iter() {
        let Some(windup) = proc.windup else { continue };
        let attack = &proc.action.attack;
        let progress = progress(windup.ticks_left, windup.ticks);
        let (look, radius) = body_look(balance, playback.play().run(), attack.who.species);
        let telegraph = Telegraph {
            at: proc.action.at,
            radius,
            side: attack.who.side(),
            windup,
            progress,
            reach: attack.reach,
            distance: attack.distance,
        };
        telegraph.paint(&mut canvas, arena.resource(), &proc.action.action, look.color);
    }
}

/// Paints a spawn mark: four brackets that close in on a cross as `progress` goes from 0 to 1.
fn spawn_mark(canvas: &mut Canvas, at: Vec2, radius: f32, color: Srgba, progress: f32) {
    let ink = Ink::new(color).times(0.12 + 0.5 * progress * progress).weight(0.022).glow(0.12, 0.25);
    let distance = radius * (2.0 - ease_out(progress));
    for quarter in 0..4 {
        let outward = Vec2::from_angle(TAU * (quarter as f32 + 0.5) / 4.0);
        canvas.line(at, at + outward * radius * 0.45, ink);
        canvas.arc(at, distance, outward, 0.3, |_| ink);
        canvas.arc(at, distance, outward, -0.3, |_| ink);
    }
}

/// The warning of one action that is winding up.
struct Telegraph {
    at: Vec2,
    /// The acting body's radius in metres.
    radius: f32,
    side: Side,
    windup: Windup,
    /// How much of the wind-up has passed, from 0 to 1.
    progress: f32,
    /// The action's reach in metres.
    reach: f32,
    /// The metres to the point that the action is aimed at, if it is aimed at one.
    distance: Option<f32>,
}

impl Telegraph {
    /// Paints where each of the action's effects will land, and a ring in `color` that closes in on the body.
    fn paint(&self, canvas: &mut Canvas, terrain: &Terrain, action: &Action, color: Srgba) {
        let Self { at, radius, side, windup: Windup { aim, .. }, progress, reach, distance } = *self;
        let until_terrain = |aim: Vec2, metres: f32| metres * terrain.cast(at, at + aim * metres).unwrap_or(1.0);
        let ray = |aim: Vec2| (at + aim * radius, at + aim * until_terrain(aim, radius + reach), aim);
        let rays = |emission: &Emission| {
            Vec::from_iter(emission.turns().take(32).map(|angle| ray(Vec2::from_angle(angle).rotate(aim))))
        };
        let danger = if side == Side::Enemies { DANGER } else { color };
        let warning = Ink::new(danger).times(0.1 + 0.5 * progress * progress).weight(0.018).glow(0.1, 0.2);
        for effect in &action.effects {
            match effect {
                Effect::Dash { speed, seconds, back: false } => {
                    self.lane(canvas, until_terrain(aim, speed * seconds), danger)
                }
                Effect::Blink(metres) => {
                    canvas.ring(at + aim * *metres, radius, Ink::new(color).times(0.1 + 0.4 * progress).weight(0.02))
                }
                Effect::Brake { radius, .. } => canvas.ring(at, *radius, warning),
                Effect::Emit { emission } => match emission.form {
                    Form::Area { radius } | Form::Zone { zone: Zone { radius, .. }, .. } => {
                        canvas.ring(at, radius, warning);
                        canvas.ring(at, radius * progress, warning.filled(0.1, 0.0));
                    }
                    Form::Trap { snare } => canvas.ring(at, snare.trigger, warning),
                    Form::Ram { .. } => {}
                    Form::Beam { width } => {
                        for (from, to, _) in rays(emission) {
                            canvas.capsule(from, to, width / 2.0, warning.filled(0.25 * progress, 0.0));
                        }
                    }
                    Form::Shot { .. } if emission.form.is_lobbed() => {
                        for (.., aim) in rays(emission) {
                            let landing = at + aim * distance.unwrap_or(reach);
                            canvas.glyph(Shape::Target, landing, Vec2::X, Vec2::splat(0.8), warning);
                        }
                    }
                    Form::Shot { .. } | Form::Touch { .. } | Form::Thrust { .. } | Form::Sweep { .. } => {
                        for (from, to, _) in rays(emission) {
                            canvas.line(from, to, warning);
                        }
                    }
                },
                Effect::Dash { .. } | Effect::Apply { .. } | Effect::Rally { .. } | Effect::Spawn { .. } => {}
                Effect::Damage(_) | Effect::Heal(_) | Effect::Refill(_) | Effect::Mint(_) | Effect::Die => {}
                Effect::Remove { .. }
                | Effect::Gain(_)
                | Effect::Plus { .. }
                | Effect::Push(_)
                | Effect::Deploy { .. } => {}
            }
        }
        canvas.ring(at, radius * (2.2 - 1.1 * progress), Ink::new(color).times(0.5 * progress).weight(0.02));
    }

    /// Paints the ground that a dash will cover, with arrows that light up as the wind-up runs.
    fn lane(&self, canvas: &mut Canvas, length: f32, color: Srgba) {
        let aim = self.windup.aim;
        let ink = Ink::new(color).weight(0.02).glow(0.12, 0.2);
        let outline = ink.times(0.1 + 0.25 * self.progress).filled(0.1, 0.0);
        canvas.capsule(self.at, self.at + aim * length, self.radius, outline);
        for metre in (1..length.min(60.0) as u32).map(|metre| metre as f32) {
            let lit = if metre <= length * self.progress { 0.8 } else { 0.1 };
            let tip = self.at + aim * (metre + 0.4);
            for side in [-0.6, 0.6] {
                canvas.line(tip, tip - aim * 0.35 + aim.perp() * self.radius * side, ink.times(lit).weight(0.03));
            }
        }
    }
}
