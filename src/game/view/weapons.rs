//! Weapons in the hand: they track their target, recoil, thrust and swing.

use std::f32::consts::{PI, TAU};

use bevy::{math::ops, prelude::*};

use super::{heat::Heat, *};
use crate::{
    arena::{Actions, Body, Grid, Health, Identity, Motion, Position, Slot, Swing},
    game::{
        canvas::{Canvas, Ink},
        session::Session,
        settings::Comfort,
    },
    playthrough::Phase,
};

/// Half a weapon's length, metres.
const SIZE: f32 = 0.46;
/// Seconds that a weapon takes back to rest.
const RECOVERY: f32 = 0.18;

/// Where each of the player's weapons points.
#[derive(Resource, Default)]
pub struct Grips(Vec<Vec2>);

fn weapons(actions: &Actions) -> impl Iterator<Item = &Slot> {
    actions.iter().filter(|slot| matches!(slot.key.giver, Giver::Weapon(_)))
}

pub fn point(session: Res<Session>, mut grips: ResMut<Grips>) {
    let (arena, at) = (session.arena(), session.player_at());
    let (actions, heading) = (arena.player::<Actions>(), arena.player::<Motion>().heading);
    grips.0.resize(weapons(actions).count(), heading);
    for (grip, slot) in grips.0.iter_mut().zip(weapons(actions)) {
        let foe = arena
            .resource::<Grid>()
            .nearest(Side::Enemies, at, slot.reach + 3.0, |foe| session.is_live() && arena.can_be_seen(foe.entity));
        let wanted = foe.and_then(|foe| (foe.at - at).try_normalize()).unwrap_or(heading);
        *grip = grip.rotate_towards(wanted, 14.0 * session.delta).normalize_or(wanted);
    }
}

pub fn paint(session: Res<Session>, grips: Res<Grips>, heat: Res<Heat>, comfort: Comfort, mut canvas: ResMut<Canvas>) {
    let enemies_stand = matches!(session.play().phase(), Phase::Fighting | Phase::Lost);
    session.arena().each::<(&Identity, &Position, &Body, &Motion, &Health, &Actions)>(
        |(identity, position, body, motion, health, actions)| {
            let (at, side) = (position.between(session.blend()), identity.who.side());
            if !health.is_alive() || !canvas.sees(at, 8.0) || (side == Side::Enemies && !enemies_stand) {
                return;
            }
            let count = weapons(actions).count();
            for (index, slot) in weapons(actions).enumerate() {
                let look = look_of(session.balance(), slot.key.giver);
                let is_players = side == Side::Player;
                let pointing = grips.0.get(index).copied().filter(|_| is_players).unwrap_or(motion.heading);
                // They sit in a ring round the body.
                let seat = Vec2::from_angle(0.75 * PI + TAU * index as f32 / count as f32) * (body.radius + 0.55);
                let ink = Ink::new(attack_color(session.balance(), side, slot.key.giver))
                    .weight(0.022)
                    .glow(0.2, 0.3)
                    .filled(0.1, 0.9);
                let streak = Ink::new(if is_players { heat::color(heat.0) } else { DANGER });
                let pose = Pose {
                    body: at,
                    seat: at + seat,
                    pointing,
                    length: body.radius + slot.reach,
                    shape: look.shape,
                    ink,
                    streak,
                    flashes: comfort.flashes(),
                };
                pose.paint(&mut canvas, slot, slot.used.map(|(tick, aim)| (session.since(tick), aim)));
            }
        },
    );
}

struct Pose {
    body: Vec2,
    seat: Vec2,
    pointing: Vec2,
    /// Metres from the body's middle that the weapon reaches.
    length: f32,
    shape: Shape,
    ink: Ink,
    streak: Ink,
    flashes: f32,
}

impl Pose {
    /// `used` is the seconds since the latest use, and its aim.
    fn paint(&self, canvas: &mut Canvas, slot: &Slot, used: Option<(f32, Vec2)>) {
        let swing = slot.action.form().and_then(Swing::of);
        let seconds = swing.map_or(0.0, |(.., seconds)| seconds);
        let Some((since, aim)) = used.filter(|(since, _)| *since < seconds + RECOVERY) else {
            return canvas.glyph(self.shape, self.seat, self.pointing, Vec2::splat(SIZE), self.ink);
        };
        let (out, back) = ((since / seconds.max(1e-3)).clamp(0.0, 1.0), ((since - seconds) / RECOVERY).max(0.0));
        let streak = self.streak.faded(1.0 - back);
        let (at, facing, size) = match swing {
            Some((Swing::Thrust(width), ..)) => {
                let tip = self.body + aim * self.length * out;
                canvas.line(self.body, tip, streak.times(0.5).weight(0.03).glow(width * 0.6, 0.6));
                for side in [-0.5, 0.5] {
                    canvas.line(tip, tip - aim * 0.9 * out + aim.perp() * width * side, streak.times(0.7).weight(0.02));
                }
                (tip - aim * SIZE * 1.7, aim, SIZE * 1.7)
            }
            Some((Swing::Sweep(arc), ..)) => {
                let start = Vec2::from_angle(-arc / 2.0).rotate(aim);
                for (reach, weight) in [(1.0, 0.06), (0.82, 0.03), (0.64, 0.015)] {
                    canvas.arc(self.body, self.length * reach, start, arc * out, |along| {
                        streak.times(along * along).weight(weight * along)
                    });
                }
                let edge = Vec2::from_angle(arc * out).rotate(start);
                (self.body + edge * (self.length - SIZE * 1.7), edge, SIZE * 1.7)
            }
            Some((Swing::Ram, ..)) | None => {
                let muzzle = self.seat + aim * SIZE;
                canvas.ring(
                    muzzle,
                    0.0,
                    self.ink.whitened(0.6).faded((1.0 - back * 2.5).max(0.0) * self.flashes).weight(0.1).glow(0.5, 0.7),
                );
                (self.seat - aim * 0.32, aim, SIZE)
            }
        };
        let home = 0.5 - 0.5 * ops::cos(back * PI);
        let facing = facing.lerp(self.pointing, home).normalize_or(self.pointing);
        canvas.glyph(
            self.shape,
            at.lerp(self.seat, home),
            facing,
            Vec2::splat(size.lerp(SIZE, home)),
            self.ink.whitened(0.6 * (1.0 - home) * self.flashes),
        );
    }
}
