//! What the game does not show, painted over the field.

use std::{collections::BTreeSet, f32::consts::TAU};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::systems::toggle;
use crate::{
    arena::*,
    balance::{Effect, Form, Giver},
    game::{
        canvas::{Canvas, Ink},
        session::Session,
        view::heat,
    },
};

/// Seconds of travel that an arrow stands for.
const ARROW: f32 = 0.2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Overlay {
    Colliders,
    Grid,
    Velocities,
    Knockback,
    Ranges,
    Paths,
    Explosions,
    Cooldowns,
    Lottery,
}

const OVERLAYS: [(Overlay, &str); 9] = [
    (Overlay::Colliders, "Colliders: Rapier's are orange, the crowd's green"),
    (Overlay::Grid, "The grid's load"),
    (Overlay::Velocities, "Velocities, as 0.2 s of travel"),
    (Overlay::Knockback, "Knockback"),
    (Overlay::Ranges, "Ranges of the player and the selection"),
    (Overlay::Paths, "Shots' paths and next targets"),
    (Overlay::Explosions, "Explosion circles of shots in flight"),
    (Overlay::Cooldowns, "Cooldowns, innermost first"),
    (Overlay::Lottery, "The lottery's expected and drawn shares"),
];

#[derive(Resource, Default)]
pub struct Overlays(BTreeSet<Overlay>);

impl Overlays {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        for (overlay, name) in OVERLAYS {
            toggle(ui, &mut self.0, overlay, name);
        }
        let (census, tally) = (session.arena().resource::<Census>(), session.arena().resource::<Tally>());
        ui.separator();
        ui.label(format!(
            "Enemies: {}, of which rigid: {}. Shots, blades and traps: {}.",
            census.enemies,
            census.rigid,
            census.shots.iter().sum::<u32>()
        ));
        ui.label(format!(
            "Skipped at the caps: {} enemies, {} shots, {} effects.",
            tally.skipped_enemies, tally.skipped_shots, tally.skipped_effects
        ));
        if self.0.contains(&Overlay::Lottery) {
            ui.separator();
            lottery(ui, session);
        }
    }
}

fn lottery(ui: &mut Ui, session: &Session) {
    let lots = &session.arena().resource::<Lottery>().lots;
    let draws: u32 = lots.iter().map(|lot| lot.drawn).sum();
    egui::Grid::new("lottery").min_col_width(70.0).show(ui, |ui| {
        for title in ["Enemy", "Expected", &format!("Drawn, of {draws}")] {
            ui.strong(title);
        }
        ui.end_row();
        for lot in lots {
            ui.label(session.balance().name_of(Giver::Enemy(lot.enemy)));
            for share in [lot.share / 100.0, lot.drawn as f32 / draws.max(1) as f32] {
                ui.add(
                    egui::ProgressBar::new(share)
                        .desired_width(140.0)
                        .corner_radius(2)
                        .text(format!("{:.1}%", share * 100.0)),
                );
            }
            ui.end_row();
        }
    });
}

fn arrow(canvas: &mut Canvas, from: Vec2, velocity: Vec2, ink: Ink) {
    let (Some(way), tip) = (velocity.try_normalize(), from + velocity * ARROW) else { return };
    canvas.line(from, tip, ink);
    for side in [-0.1, 0.1] {
        canvas.line(tip, tip - way * 0.18 + way.perp() * side, ink);
    }
}

/// Half the width of a line, metres.
fn hairline(canvas: &Canvas) -> f32 {
    0.7 * canvas.pixel
}

fn pen(weight: f32, red: f32, green: f32, blue: f32) -> Ink {
    Ink::new(Srgba::rgb(red, green, blue)).weight(weight).glow(0.0, 0.0)
}

fn corners(area: Rect) -> [Vec2; 4] {
    [area.min, Vec2::new(area.max.x, area.min.y), area.max, Vec2::new(area.min.x, area.max.y)]
}

fn collider_pen(weight: f32, is_rapiers: bool) -> Ink {
    if is_rapiers { pen(weight, 1.0, 0.6, 0.1) } else { pen(weight, 0.2, 1.0, 0.4) }
}

pub fn paint(overlays: Res<Overlays>, session: Res<Session>, mut canvas: ResMut<Canvas>) {
    if overlays.0.contains(&Overlay::Grid) {
        grid(&mut canvas, &session);
    }
    if overlays.0.contains(&Overlay::Colliders) {
        terrain(&mut canvas, &session);
    }
    bodies(&mut canvas, &session, &overlays);
    shots(&mut canvas, &session, &overlays);
    selection(&mut canvas, &session);
}

fn grid(canvas: &mut Canvas, session: &Session) {
    let (arena, weight) = (session.arena(), hairline(canvas));
    for (cell, count) in
        arena.resource::<Grid>().load().filter(|(cell, _)| !cell.intersect(canvas.view).is_empty()).collect::<Vec<_>>()
    {
        canvas.solid(&corners(cell.inflate(-weight)), Ink::new(heat::color(0.5 * count as f32)).filled(0.12, 0.0));
        if cell.width() > 18.0 * canvas.pixel {
            canvas.text(
                &count.to_string(),
                cell.min + cell.size() * 0.2,
                cell.width() * 0.22,
                pen(weight, 1.0, 1.0, 1.0),
            );
        }
    }
}

fn terrain(canvas: &mut Canvas, session: &Session) {
    let (arena, weight) = (session.arena(), hairline(canvas));
    let ink = collider_pen(2.0 * weight, true);
    canvas.outline(&corners(arena.resource::<Terrain>().bounds), ink.filled(0.0, 1.0));
    for slab in session.balance().planet(session.play().stage()).rocks.iter().flat_map(|rock| rock.slabs()) {
        match slab.corners[..] {
            [from, to] => canvas.capsule(from, to, slab.rounding, ink.filled(0.0, 0.9)),
            _ => canvas.outline(&slab.corners, ink.filled(0.0, 1.0)),
        }
    }
}

fn bodies(canvas: &mut Canvas, session: &Session, overlays: &Overlays) {
    let (arena, weight) = (session.arena(), hairline(canvas));
    arena.each::<(&Serial, &Position, &Body, &Velocity, &Motion, &Actions, Has<Rigid>)>(
        |(&serial, position, body, velocity, motion, actions, is_rigid)| {
            let at = position.between(session.blend());
            if overlays.0.contains(&Overlay::Ranges)
                && (serial == Serial::PLAYER || Some(serial) == session.breakpoints.selection)
            {
                actions
                    .iter()
                    .filter(|slot| slot.action.aim == crate::balance::Aim::NearestFoe)
                    .for_each(|slot| canvas.ring(at, body.radius + slot.reach, pen(weight, 0.3, 0.7, 1.0)));
            }
            if !canvas.sees(at, body.radius + 3.0) {
                return;
            }
            if overlays.0.contains(&Overlay::Colliders) {
                canvas.ring(at, body.radius, collider_pen(weight, is_rigid));
            }
            for (overlay, velocity, ink) in [
                (Overlay::Velocities, velocity.0, pen(weight, 1.0, 1.0, 1.0)),
                (Overlay::Knockback, motion.knockback, pen(weight, 1.0, 0.3, 1.0)),
            ] {
                arrow(canvas, at, if overlays.0.contains(&overlay) { velocity } else { Vec2::ZERO }, ink);
            }
            for (index, slot) in actions
                .iter()
                .enumerate()
                .filter(|(_, slot)| overlays.0.contains(&Overlay::Cooldowns) && !slot.cooldown.is_ready())
            {
                canvas.arc(at, body.radius + 0.15 + 0.1 * index as f32, Vec2::Y, -TAU * slot.cooldown.0 as f32, |_| {
                    pen(weight, 1.0, 1.0, 0.3)
                });
            }
        },
    );
}

fn shots(canvas: &mut Canvas, session: &Session, overlays: &Overlays) {
    let (arena, weight) = (session.arena(), hairline(canvas));
    arena.each::<(&Shot, &Position)>(|(shot, position)| {
        let at = position.between(session.blend());
        if overlays.0.contains(&Overlay::Colliders) {
            canvas.ring(at, shot.flight.radius, collider_pen(weight, false));
        }
        if overlays.0.contains(&Overlay::Paths) {
            let far = at + shot.direction * shot.range_left;
            canvas.line(
                at,
                at.lerp(far, arena.resource::<Terrain>().cast(at, far).unwrap_or(1.0)),
                pen(weight, 0.3, 0.9, 0.9),
            );
            if let Some((position, body)) =
                shot.quarry.and_then(|quarry| arena.find(quarry)?.get_components::<(&Position, &Body)>().ok())
            {
                canvas.ring(position.now, body.radius + 0.25, pen(weight, 0.3, 0.9, 0.9));
            }
        }
        for effect in shot
            .emission
            .on_hit
            .iter()
            .chain(&shot.emission.on_end)
            .filter(|_| overlays.0.contains(&Overlay::Explosions))
        {
            if let Effect::Emit { emission } = effect
                && let Form::Area { radius } = emission.form
            {
                canvas.ring(at, radius, pen(weight, 1.0, 0.4, 0.3));
            }
        }
    });
}

fn selection(canvas: &mut Canvas, session: &Session) {
    let (arena, weight) = (session.arena(), hairline(canvas));
    if let Some(entity) = session.breakpoints.selection.and_then(|serial| arena.find(serial))
        && let Some(position) = entity.get::<Position>()
    {
        let reach = entity.get::<Body>().map_or(0.2, |body| body.radius) + 0.3;
        canvas.outline(
            &corners(Rect::from_center_half_size(position.between(session.blend()), Vec2::splat(reach))),
            pen(1.5 * weight, 1.0, 0.85, 0.3),
        );
    }
}
