//! Mines and bombs on the ground.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    arena::{Attack, Position, Side, Trap},
    balance::{Fires, Shape, Source},
    game::{
        canvas::{Canvas, Ink, palette::DANGER},
        session::pacing::Playback,
        view::{Emblem, attack_color, ease_out, look_of},
    },
    playthrough::Phase,
    rules::seconds,
};

/// Paints each trap with a ring that shows how it fires. The enemies' hidden traps are left out.
pub fn paint(playback: Playback, mut canvas: ResMut<Canvas>) {
    if playback.play().phase() != Phase::Fighting {
        return;
    }
    let balance = playback.balance();
    playback.arena().each::<(&Attack, &Trap, &Position)>(|(attack, trap, &Position { now: at, .. })| {
        let side = attack.who.side();
        let snare = trap.snare;
        let age = seconds(trap.age);
        if snare.hidden && side == Side::Enemies {
            return;
        }
        // A trap that an enemy lays without a power is shown as a mine, so that it does not look like that enemy.
        let is_plain_mine = side == Side::Enemies && !matches!(attack.source, Source::Power(_));
        let look = if is_plain_mine { Emblem::new(Shape::Mine, DANGER) } else { look_of(balance, attack.source) };
        let brightness = if snare.hidden || !trap.is_armed() { 0.3 } else { 1.0 };
        let color = attack_color(balance, side, attack.source);
        let ring = Ink::new(color).times(0.5 * brightness).weight(0.022).glow(0.15, 0.25);
        match snare.fires {
            Fires::OnContact => {
                canvas.arc(at, snare.trigger, Vec2::Y, -TAU * (age / snare.arm.max(1e-3)).min(1.0), |_| ring)
            }
            Fires::AfterFuse(fuse) => {
                canvas.ring(at, snare.blast, ring.times(0.4));
                canvas.ring(at, snare.blast * (age / fuse.max(1e-3)).min(1.0), ring.filled(0.05, 0.0));
            }
            Fires::OnPress => {
                for dash in 0..12 {
                    canvas.arc(at, snare.blast, Vec2::from_angle(TAU * dash as f32 / 12.0 + age * 0.4), 0.26, |_| ring);
                }
            }
        }
        let ink = Ink::new(look.color).times(brightness).glow(0.3, 0.2).filled(0.05, 0.8);
        canvas.glyph(look.shape, at, Vec2::X, Vec2::splat(0.4 * ease_out(age / 0.15)), ink);
    });
}
