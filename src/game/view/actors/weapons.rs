//! Weapons in the hand: they track their target, recoil, thrust and swing.

use std::f32::consts::{PI, TAU};

use bevy::{math::ops, prelude::*};

use crate::{
    arena::{Actions, Body, Grid, Health, Identity, Motion, Position, Side, Slot, Swing},
    game::{
        canvas::{Canvas, Glyph, Ink, palette::DANGER},
        comfort::Comfort,
        session::pacing::Playback,
        view::{
            attack_color,
            heat::{self, Heat},
            look_of,
        },
    },
    playthrough::Phase,
};

/// Half a weapon's length in metres.
const SIZE: f32 = 0.46;
/// The seconds in which a weapon returns to rest after a use.
const RECOVERY: f32 = 0.18;

/// The unit vector along which each of the player's weapons points.
#[derive(Resource, Default)]
pub struct WeaponAngles(Vec<Vec2>);

fn weapons(actions: &Actions) -> impl Iterator<Item = &Slot> {
    actions.iter().filter(|slot| slot.key.is_a_weapons_attack())
}

/// Turns each of the player's weapons towards the nearest foe in or near its reach, or else along the player's heading.
pub fn point(playback: Playback, mut angles: ResMut<WeaponAngles>) {
    let arena = playback.arena();
    let at = playback.player_at();
    let actions = arena.player::<Actions>();
    let heading = arena.player::<Motion>().heading;
    angles.0.resize(weapons(actions).count(), heading);
    for (angle, slot) in angles.0.iter_mut().zip(weapons(actions)) {
        let foe = arena
            .resource::<Grid>()
            .nearest(Side::Enemies, at, slot.reach + 3.0, |foe| playback.is_live() && arena.can_be_seen(foe.entity));
        let wanted = foe.and_then(|foe| (foe.at - at).try_normalize()).unwrap_or(heading);
        *angle = angle.rotate_towards(wanted, 14.0 * playback.pacing.delta).normalize_or(wanted);
    }
}

/// Paints the weapons of every living body in view.
pub fn paint(
    playback: Playback,
    angles: Res<WeaponAngles>,
    heat: Res<Heat>,
    comfort: Comfort,
    mut canvas: ResMut<Canvas>,
) {
    let enemies_stand = matches!(playback.play().phase(), Phase::Fighting | Phase::Lost);
    playback.arena().each::<(&Identity, &Position, &Body, &Motion, &Health, &Actions)>(
        |(identity, position, body, motion, health, actions)| {
            let at = position.between(playback.blend());
            let side = identity.who.side();
            if !health.is_alive() || !canvas.sees(at, 8.0) || (side == Side::Enemies && !enemies_stand) {
                return;
            }
            let count = weapons(actions).count();
            for (index, slot) in weapons(actions).enumerate() {
                let look = look_of(playback.balance(), slot.key.source);
                let is_players = side == Side::Player;
                let pointing =
                    angles.0.get(index).copied().filter(|_| identity.who.is_player()).unwrap_or(motion.heading);
                // The weapons rest in a ring round the body.
                let seat = Vec2::from_angle(0.75 * PI + TAU * index as f32 / count as f32) * (body.radius + 0.55);
                let color = attack_color(playback.balance(), side, slot.key.source);
                let ink = Ink::new(color).weight(0.022).glow(0.2, 0.3).filled(0.1, 0.9);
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
                pose.paint(&mut canvas, slot, slot.used.map(|(tick, aim)| (playback.since(tick), aim)));
            }
        },
    );
}

/// What one weapon is painted from in this frame.
struct Pose {
    /// The centre of the body that holds the weapon.
    body: Vec2,
    /// The place at which the weapon rests.
    seat: Vec2,
    /// The unit vector along which the weapon points at rest.
    pointing: Vec2,
    /// The metres from the body's centre that the weapon reaches.
    length: f32,
    shape: Glyph,
    ink: Ink,
    /// The ink of the streak that a thrust or a sweep leaves.
    streak: Ink,
    /// 1 if the comfort settings allow flashes, and 0 if not.
    flashes: f32,
}

impl Pose {
    /// Paints the weapon at rest, in its swing or recoil, or on its way back. `used` is the seconds since its latest
    /// use, and the aim of that use.
    fn paint(&self, canvas: &mut Canvas, slot: &Slot, used: Option<(f32, Vec2)>) {
        let swing = slot.action.form().and_then(Swing::of);
        let seconds = swing.map_or(0.0, |(.., seconds)| seconds);
        let Some((since, aim)) = used.filter(|(since, _)| *since < seconds + RECOVERY) else {
            return canvas.glyph(self.shape, self.seat, self.pointing, Vec2::splat(SIZE), self.ink);
        };
        // `out` goes from 0 to 1 over the swing, and `back` does so over the recovery that follows.
        let out = (since / seconds.max(1e-3)).clamp(0.0, 1.0);
        let back = ((since - seconds) / RECOVERY).max(0.0);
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
                let flash = self.ink.whitened(0.6).faded((1.0 - back * 2.5).max(0.0) * self.flashes);
                canvas.ring(muzzle, 0.0, flash.weight(0.1).glow(0.5, 0.7));
                (self.seat - aim * 0.32, aim, SIZE)
            }
        };
        let home = 0.5 - 0.5 * ops::cos(back * PI);
        let facing = facing.lerp(self.pointing, home).normalize_or(self.pointing);
        let ink = self.ink.whitened(0.6 * (1.0 - home) * self.flashes);
        canvas.glyph(self.shape, at.lerp(self.seat, home), facing, Vec2::splat(size.lerp(SIZE, home)), ink);
    }
}
