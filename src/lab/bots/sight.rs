//! What a person would see on the screen. Hidden bodies and hidden mines are left out.

use bevy::prelude::*;

use crate::{
    arena::{
        Actions, ActiveZone, Attack, Boss, Grid, GridBody, Position, Powers, Quirks, Shot, Side, Slot, Trap, Velocity,
        Windup,
    },
    balance::{Effect, Emission, Fires, Form, Path, Quirk, Zone},
    playthrough::Playthrough,
    rules::{TICK, seconds},
};

/// The distance in metres within which a threat counts.
const NEAR: f32 = 8.0;
/// How far a bot sees in metres, which is half the width of a usual window.
const FAR: f32 = 18.0;
const MOST_THREATS: usize = 20;

/// A moving capsule to keep out of: all within `radius` of the line from `at` to `at + extent`.
#[derive(Clone, Copy)]
pub struct Threat {
    /// The start of the line, in metres.
    pub at: Vec2,
    /// The offset from the line's start to its end, which is zero for a disc.
    pub extent: Vec2,
    /// The velocity in m/s.
    pub velocity: Vec2,
    /// The radius in metres.
    pub radius: f32,
}

impl Threat {
    fn disc(at: Vec2, velocity: Vec2, radius: f32) -> Self {
        Self { at, extent: Vec2::ZERO, velocity, radius }
    }

    /// Gives the metres from the threat's edge to `point`, `seconds` from now.
    pub fn gap(&self, point: Vec2, seconds: f32) -> f32 {
        let offset = point - self.at - self.velocity * seconds;
        let along = offset.dot(self.extent) / self.extent.length_squared().max(1e-6);
        offset.distance(self.extent * along.clamp(0.0, 1.0)) - self.radius
    }
}

/// What a bot sees at one moment.
#[derive(Default)]
pub struct Scene {
    /// The nearest threats, nearest first.
    pub threats: Vec<Threat>,
    /// The nearest enemy.
    pub nearest: Option<GridBody>,
    /// The nearest enemy that has powers.
    pub rival: Option<GridBody>,
    /// The nearest boss.
    pub boss: Option<GridBody>,
    /// The player's own bombs that wait for a press.
    pub bombs: Vec<(Attack, Trap, Position)>,
}

type Shots = QueryState<(&'static Attack, &'static Shot, &'static Position)>;
type Zones = QueryState<(&'static Attack, &'static ActiveZone, &'static Position)>;
type Traps = QueryState<(&'static Attack, &'static Trap, &'static Position)>;

/// Queries that last as long as their arena, since making one costs more than using it.
#[derive(Default)]
pub struct SceneQueries {
    shots: Option<Shots>,
    traps: Option<Traps>,
    zones: Option<Zones>,
    world: Option<bevy::ecs::world::WorldId>,
}

impl SceneQueries {
    /// Gives what the player can see of the arena now.
    pub fn look(&mut self, play: &Playthrough) -> Scene {
        let arena = play.arena();
        let world = arena.world();
        let mut scene = Scene::default();
        if self.world.replace(world.id()) != Some(world.id()) || self.shots.is_none() || self.traps.is_none() {
            self.shots = world.try_query();
            self.traps = world.try_query();
            self.zones = world.try_query();
        }
        let at = arena.player::<Position>().now;
        let is_short_sighted = arena.player::<Quirks>().has(Quirk::ShortSighted);
        let sight = if is_short_sighted { play.balance().rules.quirks.short_sight } else { FAR };
        let in_view = Rect::from_center_half_size(at, Vec2::splat(sight));
        arena.resource::<Grid>().candidates(Side::Enemies, in_view, |foe| {
            // The grid still holds the bodies that died in the last tick.
            if let Ok(body) = world.get_entity(foe.entity) {
                scene.see(body, *foe, at);
            }
        });
        for (attack, shot, position) in self.shots.iter_mut().flat_map(|shots| shots.iter(world)) {
            if attack.who.side() == Side::Enemies && position.now.distance(at) < FAR {
                scene.threats.push(match shot.flight.path {
                    Path::Lob => {
                        let landing = position.now + shot.direction * shot.range_left;
                        Threat::disc(landing, Vec2::ZERO, shot.emission.landing_radius())
                    }
                    _ => {
                        let velocity = shot.direction * shot.speed;
                        // A shot is a line from where it was 5 ticks ago to where it will be in 5.
                        let at = position.now - velocity * 5.0 * TICK;
                        Threat { at, extent: velocity * 10.0 * TICK, velocity, radius: shot.flight.radius }
                    }
                });
            }
        }
        for (attack, trap, position) in self.traps.iter_mut().flat_map(|traps| traps.iter(world)) {
            match (attack.who.side(), trap.snare.fires) {
                (Side::Player, Fires::OnPress) => scene.bombs.push((attack.clone(), trap.clone(), *position)),
                (Side::Enemies, fires) if !trap.snare.hidden => {
                    let radius = if fires == Fires::OnContact { trap.snare.trigger } else { trap.snare.blast };
                    scene.threats.push(Threat::disc(position.now, Vec2::ZERO, radius));
                }
                _ => {}
            }
        }
        for (attack, zone, position) in self.zones.iter_mut().flat_map(|zones| zones.iter(world)) {
            if zone.is_a_danger(attack) {
                scene.threats.push(Threat::disc(position.now, Vec2::ZERO, zone.zone.radius));
            }
        }
        scene.threats.retain(|threat| threat.gap(at, 0.0) < NEAR);
        scene.threats.sort_by_cached_key(|threat| (1e3 * threat.gap(at, 0.1)) as i32);
        scene.threats.truncate(MOST_THREATS);
        scene
    }
}

impl Scene {
    /// Adds an enemy and its wind-ups to the scene, unless it is hidden.
    fn see(&mut self, body: EntityRef, foe: GridBody, player: Vec2) {
        let Ok((quirks, velocity, actions)) = body.get_components::<(&Quirks, &Velocity, &Actions)>() else { return };
        if quirks.has(Quirk::Hidden) {
            return;
        }
        let keep_nearer = |best: &mut Option<GridBody>| {
            *best = best.filter(|best| best.gap(player) <= foe.gap(player)).or(Some(foe));
        };
        keep_nearer(&mut self.nearest);
        if body.contains::<Powers>() {
            keep_nearer(&mut self.rival);
        }
        if body.contains::<Boss>() {
            keep_nearer(&mut self.boss);
        }
        if !actions.is_empty() {
            self.threats.push(Threat::disc(foe.at, velocity.0, foe.radius));
        }
        for slot in actions.iter() {
            if let Some(windup) = &slot.windup {
                self.see_windup(slot, windup, foe);
            }
        }
    }

    /// Adds the ground that a wind-up is about to strike to the threats.
    fn see_windup(&mut self, slot: &Slot, windup: &Windup, foe: GridBody) {
        let lane = |extent: Vec2, radius: f32| Threat { extent, ..Threat::disc(foe.at, Vec2::ZERO, radius) };
        for effect in &slot.action.effects {
            match effect {
                Effect::Dash { speed, seconds, back: false } => {
                    self.threats.push(lane(windup.aim * speed * seconds, foe.radius))
                }
                Effect::Emit {
                    emission:
                        Emission { form: Form::Area { radius } | Form::Zone { zone: Zone { radius, .. }, .. }, .. },
                } => self.threats.push(lane(Vec2::ZERO, *radius)),
                Effect::Emit { emission } if seconds(windup.ticks_left) < 0.6 => {
                    let half_width = match emission.form {
                        Form::Beam { width } => width / 2.0,
                        Form::Shot { flight } if flight.path != Path::Lob => flight.radius,
                        Form::Touch { .. } | Form::Thrust { .. } | Form::Sweep { .. } | Form::Ram { .. } => continue,
                        Form::Shot { .. } | Form::Trap { .. } | Form::Area { .. } | Form::Zone { .. } => continue,
                    };
                    let ways = emission.turns().take(32).map(|turn| Vec2::from_angle(turn).rotate(windup.aim));
                    self.threats.extend(ways.map(|way| lane(way * (foe.radius + slot.reach), half_width)));
                }
                Effect::Emit { .. } | Effect::Apply { .. } | Effect::Rally { .. } | Effect::Spawn { .. } => {}
                Effect::Damage(_) | Effect::Heal(_) | Effect::Refill(_) | Effect::Mint(_) | Effect::Die => {}
                Effect::Dash { .. } | Effect::Blink(_) | Effect::Brake { .. } => {}
                Effect::Remove { .. }
                | Effect::Gain(_)
                | Effect::Plus { .. }
                | Effect::Push(_)
                | Effect::Deploy { .. } => {}
            }
        }
    }
}
