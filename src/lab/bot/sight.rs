//! What a person would see on the screen. Hidden bodies and hidden mines are left out.

use bevy::prelude::*;

use crate::{
    arena::*,
    balance::{Effect, Emission, Fires, Form, Path, Quirk},
    playthrough::Playthrough,
    rules::{TICK, seconds},
};

/// Metres within which a body is a threat.
const NEAR: f32 = 8.0;
/// Metres. Half the width of a usual window.
const FAR: f32 = 18.0;
const MOST_THREATS: usize = 20;

/// Something to keep out of: all within `radius` of a line from `at` to `at + extent`, which moves.
#[derive(Clone, Copy)]
pub struct Threat {
    pub at: Vec2,
    pub extent: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
}

impl Threat {
    fn disc(at: Vec2, velocity: Vec2, radius: f32) -> Self {
        Self { at, extent: Vec2::ZERO, velocity, radius }
    }

    /// Metres from its edge to `point`, in `seconds`.
    pub fn gap(&self, point: Vec2, seconds: f32) -> f32 {
        let offset = point - self.at - self.velocity * seconds;
        let along = offset.dot(self.extent) / self.extent.length_squared().max(1e-6);
        offset.distance(self.extent * along.clamp(0.0, 1.0)) - self.radius
    }
}

#[derive(Default)]
pub struct Scene {
    /// Nearest first.
    pub threats: Vec<Threat>,
    pub nearest: Option<Occupant>,
    pub rival: Option<Occupant>,
    pub boss: Option<Occupant>,
    /// The player's own bombs that wait for a press.
    pub bombs: Vec<(Attack, Trap, Position)>,
}

type Shots = QueryState<(&'static Attack, &'static Shot, &'static Position)>;
type Traps = QueryState<(&'static Attack, &'static Trap, &'static Position)>;

/// Queries that last as long as their arena, since making one costs more than using it.
#[derive(Default)]
pub struct Eyes {
    shots: Option<Shots>,
    traps: Option<Traps>,
    world: Option<bevy::ecs::world::WorldId>,
}

impl Eyes {
    pub fn look(&mut self, play: &Playthrough) -> Scene {
        let (arena, world, mut scene) = (play.arena(), play.arena().world(), Scene::default());
        if self.world.replace(world.id()) != Some(world.id()) || self.shots.is_none() || self.traps.is_none() {
            (self.shots, self.traps) = (world.try_query(), world.try_query());
        }
        let at = arena.player::<Position>().now;
        let is_blinkered = arena.player::<Quirks>().has(Quirk::ShortSighted);
        let sight = if is_blinkered { play.balance().rules.quirks.short_sight } else { FAR };
        arena.resource::<Grid>().candidates(
            Side::Enemies,
            Rect::from_center_half_size(at, Vec2::splat(sight)),
            |foe| // The grid still has those who died in the last tick.
 world.get_entity(foe.entity).into_iter().for_each(|body| scene.see(body, *foe, at)),
        );
        for (attack, shot, position) in self.shots.iter_mut().flat_map(|shots| shots.iter(world)) {
            if attack.who.side() == Side::Enemies && position.now.distance(at) < FAR {
                scene.threats.push(match shot.flight.path {
                    Path::Lob => Threat::disc(
                        position.now + shot.direction * shot.range_left,
                        Vec2::ZERO,
                        shot.emission.landing_radius(),
                    ),
                    _ => {
                        let velocity = shot.direction * shot.speed;
                        Threat {
                            extent: velocity * 10.0 * TICK,
                            ..Threat::disc(position.now - velocity * 5.0 * TICK, velocity, shot.flight.radius)
                        }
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
        scene.threats.retain(|threat| threat.gap(at, 0.0) < NEAR);
        scene.threats.sort_by_cached_key(|threat| (1e3 * threat.gap(at, 0.1)) as i32);
        scene.threats.truncate(MOST_THREATS);
        scene
    }
}

impl Scene {
    fn see(&mut self, body: EntityRef, foe: Occupant, player: Vec2) {
        let Ok((quirks, velocity, actions)) = body.get_components::<(&Quirks, &Velocity, &Actions)>() else { return };
        if quirks.has(Quirk::Hidden) {
            return;
        }
        let keep_nearer = |best: &mut Option<Occupant>| {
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
            slot.windup.inspect(|windup| self.read_omen(slot, windup, foe));
        }
    }

    /// A wind-up marks the ground that it will strike.
    fn read_omen(&mut self, slot: &Slot, windup: &Windup, foe: Occupant) {
        let lane = |extent: Vec2, radius: f32| Threat { extent, ..Threat::disc(foe.at, Vec2::ZERO, radius) };
        for effect in &slot.action.effects {
            match effect {
                Effect::Dash { speed, seconds, back: false } => {
                    self.threats.push(lane(windup.aim * speed * seconds, foe.radius))
                }
                Effect::Emit { emission: Emission { form: Form::Area { radius }, .. } } => {
                    self.threats.push(lane(Vec2::ZERO, *radius))
                }
                Effect::Emit { emission } if seconds(windup.ticks_left) < 0.6 => {
                    let half_width = match emission.form {
                        Form::Beam { width } => width / 2.0,
                        Form::Shot { flight } if flight.path != Path::Lob => flight.radius,
                        _ => continue,
                    };
                    let ways = emission.turns().take(32).map(|turn| Vec2::from_angle(turn).rotate(windup.aim));
                    self.threats.extend(ways.map(|way| lane(way * (foe.radius + slot.reach), half_width)));
                }
                _ => {}
            }
        }
    }
}
