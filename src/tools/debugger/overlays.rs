//! What the game does not show, painted over the field.

use std::{collections::BTreeSet, f32::consts::TAU};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::systems::toggle;
use crate::{
    arena::{
        Actions, Body, CapUsage, Grid, Lottery, Motion, Position, Rigid, Serial, Shot, Terrain, Velocity, WaveCounters,
    },
    balance::{Aim, Effect, Form, Source},
    game::{
        canvas::{Canvas, Ink},
        session::{Session, pacing::Playback},
        view::heat,
    },
};

/// The seconds of travel that an arrow stands for.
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

/// The overlays that are switched on.
#[derive(Resource, Default)]
pub struct Overlays(BTreeSet<Overlay>);

impl Overlays {
    /// Shows a check box for each overlay, the use of the caps, and the lottery's table if that is on.
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        for (overlay, name) in OVERLAYS {
            toggle(ui, &mut self.0, overlay, name);
        }
        let usage = session.arena().resource::<CapUsage>();
        let counters = session.arena().resource::<WaveCounters>();
        ui.separator();
        let shots: u32 = usage.shots.iter().sum();
        ui.label(format!(
            "Enemies: {}, of which rigid: {}. Shots, blades and traps: {shots}.",
            usage.enemies, usage.rigid
        ));
        ui.label(format!(
            "Skipped at the caps: {} enemies, {} shots, {} effects.",
            counters.skipped_enemies, counters.skipped_shots, counters.skipped_effects
        ));
        if self.0.contains(&Overlay::Lottery) {
            ui.separator();
            lottery(ui, session);
        }
    }
}

/// Shows each enemy's expected share of the spawns beside the share that it has drawn.
fn lottery(ui: &mut Ui, session: &Session) {
    let lots = &session.arena().resource::<Lottery>().lots;
    let draws: u32 = lots.iter().map(|lot| lot.drawn).sum();
    egui::Grid::new("lottery").min_col_width(70.0).show(ui, |ui| {
        for title in ["Enemy", "Expected", &format!("Drawn, of {draws}")] {
            ui.strong(title);
        }
        ui.end_row();
        for lot in lots {
            ui.label(session.balance().name_of(Source::Enemy(lot.enemy)));
            for share in [lot.share / 100.0, lot.drawn as f32 / draws.max(1) as f32] {
                let bar = egui::ProgressBar::new(share).desired_width(140.0).corner_radius(2);
                ui.add(bar.text(format!("{:.1}%", share * 100.0)));
            }
            ui.end_row();
        }
    });
}

fn arrow(canvas: &mut Canvas, from: Vec2, velocity: Vec2, ink: Ink) {
    let Some(way) = velocity.try_normalize() else { return };
    let tip = from + velocity * ARROW;
    canvas.line(from, tip, ink);
    for side in [-0.1, 0.1] {
        canvas.line(tip, tip - way * 0.18 + way.perp() * side, ink);
    }
}

/// Gives half the width of a thin line, in metres.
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

/// Paints the overlays that are on, and a box round the selection.
pub fn paint(overlays: Res<Overlays>, playback: Playback, mut canvas: ResMut<Canvas>) {
    if overlays.0.contains(&Overlay::Grid) {
        grid(&mut canvas, &playback);
    }
    if overlays.0.contains(&Overlay::Colliders) {
        terrain(&mut canvas, &playback);
    }
    bodies(&mut canvas, &playback, &overlays);
    shots(&mut canvas, &playback, &overlays);
    selection(&mut canvas, &playback);
}

fn grid(canvas: &mut Canvas, playback: &Playback) {
    let arena = playback.arena();
    let weight = hairline(canvas);
    let view = canvas.view;
    for (cell, count) in arena.resource::<Grid>().load().filter(|(cell, _)| !cell.intersect(view).is_empty()) {
        canvas.solid(&corners(cell.inflate(-weight)), Ink::new(heat::color(0.5 * count as f32)).filled(0.12, 0.0));
        if cell.width() > 18.0 * canvas.pixel {
            let at = cell.min + cell.size() * 0.2;
            canvas.text(&count.to_string(), at, cell.width() * 0.22, pen(weight, 1.0, 1.0, 1.0));
        }
    }
}

fn terrain(canvas: &mut Canvas, playback: &Playback) {
    let arena = playback.arena();
    let weight = hairline(canvas);
    let ink = collider_pen(2.0 * weight, true);
    canvas.outline(&corners(arena.resource::<Terrain>().bounds), ink.filled(0.0, 1.0));
    for slab in playback.balance().planet(playback.play().stage()).rocks.iter().flat_map(|rock| rock.slabs()) {
        match slab.corners[..] {
            [from, to] => canvas.capsule(from, to, slab.rounding, ink.filled(0.0, 0.9)),
            _ => canvas.outline(&slab.corners, ink.filled(0.0, 1.0)),
        }
    }
}

fn bodies(canvas: &mut Canvas, playback: &Playback, overlays: &Overlays) {
    let arena = playback.arena();
    let weight = hairline(canvas);
    arena.each::<(&Serial, &Position, &Body, &Velocity, &Motion, &Actions, Has<Rigid>)>(
        |(&serial, position, body, velocity, motion, actions, is_rigid)| {
            let at = position.between(playback.blend());
            if overlays.0.contains(&Overlay::Ranges)
                && (serial == Serial::PLAYER || Some(serial) == playback.debugger.breakpoints.selection)
            {
                for slot in actions.iter().filter(|slot| slot.action.aim == Aim::NearestFoe) {
                    canvas.ring(at, body.radius + slot.reach, pen(weight, 0.3, 0.7, 1.0));
                }
            }
            if !canvas.sees(at, body.radius + 3.0) {
                return;
            }
            if overlays.0.contains(&Overlay::Colliders) {
                canvas.ring(at, body.radius, collider_pen(weight, is_rigid));
            }
            if overlays.0.contains(&Overlay::Velocities) {
                arrow(canvas, at, velocity.0, pen(weight, 1.0, 1.0, 1.0));
            }
            if overlays.0.contains(&Overlay::Knockback) {
                arrow(canvas, at, motion.knockback, pen(weight, 1.0, 0.3, 1.0));
            }
            if overlays.0.contains(&Overlay::Cooldowns) {
                for (index, slot) in actions.iter().enumerate().filter(|(_, slot)| !slot.cooldown.is_ready()) {
                    let radius = body.radius + 0.15 + 0.1 * index as f32;
                    canvas.arc(at, radius, Vec2::Y, -TAU * slot.cooldown.0 as f32, |_| pen(weight, 1.0, 1.0, 0.3));
                }
            }
        },
    );
}

fn shots(canvas: &mut Canvas, playback: &Playback, overlays: &Overlays) {
    let arena = playback.arena();
    let weight = hairline(canvas);
    arena.each::<(&Shot, &Position)>(|(shot, position)| {
        let at = position.between(playback.blend());
        if overlays.0.contains(&Overlay::Colliders) {
            canvas.ring(at, shot.flight.radius, collider_pen(weight, false));
        }
        if overlays.0.contains(&Overlay::Paths) {
            let far = at + shot.direction * shot.range_left;
            let end = at.lerp(far, arena.resource::<Terrain>().cast(at, far).unwrap_or(1.0));
            canvas.line(at, end, pen(weight, 0.3, 0.9, 0.9));
            if let Some((position, body)) =
                shot.quarry.and_then(|quarry| arena.find(quarry)?.get_components::<(&Position, &Body)>().ok())
            {
                canvas.ring(position.now, body.radius + 0.25, pen(weight, 0.3, 0.9, 0.9));
            }
        }
        if overlays.0.contains(&Overlay::Explosions) {
            for effect in shot.emission.on_hit.iter().chain(&shot.emission.on_end) {
                if let Effect::Emit { emission } = effect
                    && let Form::Area { radius } = emission.form
                {
                    canvas.ring(at, radius, pen(weight, 1.0, 0.4, 0.3));
                }
            }
        }
    });
}

fn selection(canvas: &mut Canvas, playback: &Playback) {
    let arena = playback.arena();
    let weight = hairline(canvas);
    if let Some(entity) = playback.debugger.breakpoints.selection.and_then(|serial| arena.find(serial))
        && let Some(position) = entity.get::<Position>()
    {
        let reach = entity.get::<Body>().map_or(0.2, |body| body.radius) + 0.3;
        let area = Rect::from_center_half_size(position.between(playback.blend()), Vec2::splat(reach));
        canvas.outline(&corners(area), pen(1.5 * weight, 1.0, 0.85, 0.3));
    }
}
