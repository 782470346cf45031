//! Mines and bombs on the ground.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::*;
use crate::{
    arena::{Attack, Position, Trap},
    balance::Fires,
    game::{
        canvas::{Canvas, Ink},
        session::Session,
    },
    playthrough::Phase,
    rules::seconds,
};

pub fn paint(session: Res<Session>, mut canvas: ResMut<Canvas>) {
    if session.play().phase() != Phase::Fighting {
        return;
    }
    session.arena().each::<(&Attack, &Trap, &Position)>(|(attack, trap, &Position { now: at, .. })| {
        let (side, snare, age) = (attack.who.side(), trap.snare, seconds(trap.age));
        if snare.hidden && side == Side::Enemies {
            return;
        }
        // An enemy's own charge must not look like that enemy.
        let is_own = side == Side::Enemies && !matches!(attack.giver, Giver::Power(_));
        let look =
            if is_own { Look { shape: Shape::Mine, color: DANGER } } else { look_of(session.balance(), attack.giver) };
        let brightness = if snare.hidden || !trap.is_armed() { 0.3 } else { 1.0 };
        let ring = Ink::new(attack_color(session.balance(), side, attack.giver))
            .times(0.5 * brightness)
            .weight(0.022)
            .glow(0.15, 0.25);
        match snare.fires {
            Fires::OnContact => {
                canvas.arc(at, snare.trigger, Vec2::Y, -TAU * (age / snare.arm.max(1e-3)).min(1.0), |_| ring)
            }
            Fires::AfterFuse(fuse) => {
                canvas.ring(at, snare.blast, ring.times(0.4));
                canvas.ring(at, snare.blast * (age / fuse.max(1e-3)).min(1.0), ring.filled(0.05, 0.0));
            }
            Fires::OnPress => (0..12).for_each(|dash| {
                canvas.arc(at, snare.blast, Vec2::from_angle(TAU * dash as f32 / 12.0 + age * 0.4), 0.26, |_| ring)
            }),
        }
        canvas.glyph(
            look.shape,
            at,
            Vec2::X,
            Vec2::splat(0.4 * ease_out(age / 0.15)),
            Ink::new(look.color).times(brightness).glow(0.3, 0.2).filled(0.05, 0.8),
        );
    });
}
