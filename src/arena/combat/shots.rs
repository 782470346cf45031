//! Flies shots. Each tick's step is tested along its whole length against bodies and terrain, so none is passed
//! through.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    damage::CombatLog,
    effects::{EffectRunner, EffectSite},
    targeting::Fighters,
};
use crate::{
    arena::{
        attack::Attack,
        body::{Body, motion::Position},
        crowd::grid::GridBody,
        events::ArenaEvent,
        identity::{Serial, Side},
    },
    balance::{Emission, Flight, Path, Quirk},
    rules::{BaseNumbers, SpeedLaw, TICK, ticks},
};

/// The metres by which a stopped shot is moved back, so that what follows starts outside the wall that stopped it.
const CLEAR_OF_WALL: f32 = 0.01;
/// A foe that a homing shot finds within this many metres may lie inside its turning circle, where it would be orbited.
const POINT_BLANK: f32 = 6.0;
/// A homing shot turns toward a foe at point-blank range at up to this many times its own rate.
const TIGHTEST_TURN: f32 = 8.0;

/// A projectile in flight. Its entity also has the `Attack` and a `Position`.
#[derive(Component, Reflect, Clone, Debug)]
pub struct Shot {
    /// The emission that fired the shot, with its effects on a hit and at the end.
    pub emission: Arc<Emission>,
    /// The flight that the shot was fired with. Its pierces and bounces count down.
    pub flight: Flight,
    /// The direction of travel, as a unit vector.
    pub direction: Vec2,
    /// The speed in m/s.
    pub speed: f32,
    /// The metres that the shot may still fly.
    pub range_left: f32,
    /// The ticks since the shot was launched, reflected or aimed at a new foe after a hit.
    pub age: u32,
    /// The bodies that the shot passes through, sorted: after a pierce all that it has hit, after a bounce the last.
    pub ignored: Vec<Serial>,
    /// The foe that the shot last turned toward.
    pub quarry: Option<Serial>,
    /// Whether the quarry was within `POINT_BLANK` when the shot found it.
    pub is_point_blank: bool,
    /// Whether the shot is on its way back to its user.
    pub returning: bool,
}

/// Makes a shot that leaves `site` along its aim. One that leaves its user carries the user's speed.
pub fn new_shot(
    fighters: &Fighters,
    attack: &Attack,
    site: EffectSite,
    flight: Flight,
    emission: Arc<Emission>,
) -> (Shot, Position) {
    let from_user = site.body == Some(attack.owner);
    let carried = if from_user { site.velocity.dot(site.aim) } else { 0.0 };
    let struck = site.body.and_then(|body| fighters.bodies.get(body).ok()).filter(|_| !from_user);
    let shot = Shot {
        emission,
        flight,
        direction: site.aim,
        speed: fighters.balance.rules.shot_speed(flight.speed, carried),
        range_left: attack.distance.filter(|_| flight.path == Path::Lob).unwrap_or(site.edge + attack.reach),
        age: 0,
        ignored: struck.map(|body| body.identity.who.serial).into_iter().collect(),
        quarry: None,
        is_point_blank: false,
        returning: false,
    };
    (shot, Position::at(site.at))
}

/// Finds the first body that a shot meets on its step, and the share of the step, from 0 to 1, at which they meet.
fn first_met(fighters: &Fighters, foes: Side, shot: &Shot, from: Vec2, step: Vec2) -> Option<(f32, GridBody)> {
    // A shot that was fired this tick meets bodies where they stand. An older or re-aimed one is swept against their
    // movement.
    let body_motion_share = if shot.age == 0 && shot.quarry.is_none() { 0.0 } else { 1.0 };
    let area = Rect::from_corners(from, from + step).inflate(shot.flight.radius + fighters.grid.stride);
    let mut first: Option<(f32, GridBody)> = None;
    let middle = from + step / 2.0;
    let sweep = step.length() / 2.0 + shot.flight.radius;
    fighters.grid.candidates(foes, area, |body| {
        // A cheap test of bounding circles rules out most bodies.
        let reach = sweep + body.radius + body.moved.abs().element_sum();
        if body.at.distance_squared(middle) > reach * reach {
            return;
        }
        // The exact test is made relative to the body, so that the body's own movement counts.
        let moved = body.moved * body_motion_share;
        if let Some(share) = contact(from - (body.at - moved), step - moved, body.radius + shot.flight.radius)
            && first.is_none_or(|(least, leader)| (share, body.serial) < (least, leader.serial))
            && shot.ignored.binary_search(&body.serial).is_err()
            && fighters.can_be_hit(body.entity)
        {
            first = Some((share, *body));
        }
    });
    first
}

/// Moves a shot by one tick, and says whether it flies on.
fn fly(runner: &mut EffectRunner, attack: &mut Attack, shot: &mut Shot, position: &mut Position) -> bool {
    let fighters = &runner.fighters;
    let from = position.now;
    steer(fighters, attack, shot, from);
    let length = (shot.speed * TICK).min(shot.range_left);
    let step = shot.direction * length;
    let is_lobbed = shot.flight.path == Path::Lob;
    let wall = if is_lobbed {
        (!fighters.terrain.bounds.contains(from + step)).then_some(0.0)
    } else {
        fighters.terrain.cast(from, from + step)
    };
    let met = first_met(fighters, attack.foes(), shot, from, step)
        .filter(|(share, _)| !is_lobbed && wall.is_none_or(|wall| *share <= wall));
    let share = met.map(|(share, _)| share).or(wall).unwrap_or(1.0);
    *position = Position { before: from, now: from + step * share };
    shot.range_left -= length * share;
    shot.age += 1;
    let Some((_, body)) = met else {
        let is_spent = wall.is_some() || shot.range_left <= 0.0;
        let turns_back = is_spent && shot.flight.path == Path::Return && !shot.returning;
        if turns_back {
            position.now -= shot.direction * CLEAR_OF_WALL;
            shot.returning = true;
            shot.direction = -shot.direction;
            shot.range_left = attack.reach;
            shot.ignored.clear();
        }
        return (!is_spent || turns_back) && shot.age < ticks(fighters.balance.rules.shot_lifetime);
    };
    if reflect(fighters, &mut runner.log, attack, shot, position.now, body.entity) {
        return true;
    }
    shot.ignored.insert(shot.ignored.partition_point(|&serial| serial < body.serial), body.serial);
    let speed_law = SpeedLaw::Projectile { launch_speed: shot.flight.speed };
    let site = EffectSite::on(&body, shot.direction, speed_law, shot.direction * shot.speed);
    // A dodge cancels the hit, so the shot flies on with its count unspent.
    !runner.strike(attack, site, &shot.emission.on_hit)
        || shot.flight.path == Path::Return
        || pierce_or_bounce(&runner.fighters, attack, shot, position.now, body.serial)
}

/// Turns a returning shot toward its user, and a homing shot toward the nearest foe.
fn steer(fighters: &Fighters, attack: &Attack, shot: &mut Shot, from: Vec2) {
    if shot.returning
        && let Ok(user) = fighters.bodies.get(attack.owner)
    {
        shot.direction = (user.position.now - from).normalize_or(shot.direction);
        shot.range_left = user.position.now.distance(from);
    }
    if let Path::Homing(degrees) = shot.flight.path
        && let Some(foe) = fighters.grid.nearest(attack.foes(), from, f32::MAX, |foe| {
            fighters.can_be_seen(foe.entity) && shot.ignored.binary_search(&foe.serial).is_err()
        })
        && let Some(toward) = (foe.at - from).try_normalize()
    {
        let distance = foe.at.distance(from);
        if shot.quarry.replace(foe.serial) != Some(foe.serial) || shot.age == 0 {
            shot.is_point_blank = distance < POINT_BLANK;
        }
        // A circle that leaves along the heading and passes through the foe turns by 2 sin θ / distance a metre.
        let sine = if shot.direction.dot(toward) > 0.0 { shot.direction.perp_dot(toward).abs() } else { 1.0 };
        let own = degrees.to_radians();
        let needed = 2.0 * shot.speed * sine / distance;
        let rate = if shot.is_point_blank { needed.clamp(own, own * TIGHTEST_TURN) } else { own };
        shot.direction = shot.direction.rotate_towards(toward, rate * TICK).normalize();
    }
}

/// Turns the shot back and makes it `body`'s own, if `body` reflects shots. Says whether it did.
fn reflect(
    fighters: &Fighters,
    log: &mut CombatLog,
    attack: &mut Attack,
    shot: &mut Shot,
    at: Vec2,
    body: Entity,
) -> bool {
    let Some(shield) = fighters.bodies.get(body).ok().filter(|body| body.quirks.has(Quirk::Reflects)) else {
        return false;
    };
    let shooter = fighters.bodies.get(attack.owner).ok().filter(|_| fighters.can_be_seen(attack.owner));
    let back = shooter.and_then(|shooter| (shooter.position.now - at).try_normalize());
    log.events.push(ArenaEvent::Blocked { attacker: attack.who, target: shield.identity.who, at });
    attack.owner = body;
    attack.who = shield.identity.who;
    if let Some(ally) = shield.ally.filter(|_| attack.who.side() == Side::Player) {
        attack.source = ally.source;
    }
    // The player's weapons fire by themselves, so a shot that an enemy reflects must not carry the player's damage.
    if !shield.reflects_in_full {
        attack.numbers = fighters.balance.rules.attack(&BaseNumbers::default(), shield.totals);
        attack.origins = shield.origins.clone();
        attack.crit = false;
    }
    shot.direction = back.unwrap_or(-shot.direction);
    shot.range_left = attack.reach;
    shot.age = 0;
    true
}

/// Spends a pierce, or else a bounce, and turns the shot toward the next foe. Says whether there was one to spend.
fn pierce_or_bounce(fighters: &Fighters, attack: &mut Attack, shot: &mut Shot, at: Vec2, just_hit: Serial) -> bool {
    let flight = &mut shot.flight;
    let falloff = if flight.pierce > 0 {
        flight.pierce -= 1;
        flight.pierce_falloff
    } else if flight.bounce > 0 {
        flight.bounce -= 1;
        shot.ignored.retain(|&serial| serial == just_hit);
        flight.bounce_falloff
    } else {
        return false;
    };
    attack.share *= fighters.balance.rules.kept_after_falloff(falloff);
    let eligible =
        |body: &GridBody| shot.ignored.binary_search(&body.serial).is_err() && fighters.can_be_seen(body.entity);
    if let Some(next) = fighters.grid.nearest(attack.foes(), at, f32::MAX, eligible) {
        shot.direction = (next.at - at).normalize_or(shot.direction);
        shot.range_left = attack.reach;
        shot.age = 0;
        shot.quarry = Some(next.serial);
    }
    true
}

/// Gives the share of `step`, from 0 to 1, after which a point at `offset` from a circle's centre touches the circle.
fn contact(offset: Vec2, step: Vec2, radius: f32) -> Option<f32> {
    let outside = offset.length_squared() - radius * radius;
    if outside <= 0.0 {
        return Some(0.0);
    }
    let closing = -offset.dot(step);
    // Written with the cross product, the discriminant keeps its precision for a long, fast step.
    let miss = offset.perp_dot(step);
    let discriminant = step.length_squared() * radius * radius - miss * miss;
    (closing > 0.0 && discriminant >= 0.0)
        .then(|| outside / (closing + discriminant.sqrt()))
        .filter(|&share| share <= 1.0)
}

type Flying<'a> = (Entity, &'a Serial, &'a mut Attack, &'a mut Shot, &'a mut Position);

/// Moves each shot by one tick, the player's first. A shot that ends is despawned and runs its `on_end` effects.
pub fn fly_shots(mut shots: Query<Flying, Without<Body>>, mut runner: EffectRunner) {
    let mut shots: Vec<_> = shots.iter_mut().collect();
    shots.sort_by_cached_key(|(_, serial, attack, ..)| (attack.who.side(), **serial));
    for (entity, _, mut attack, mut shot, mut position) in shots {
        if !fly(&mut runner, &mut attack, &mut shot, &mut position) {
            runner.commands.entity(entity).despawn();
            let ended = ArenaEvent::ShotEnded { side: attack.who.side(), source: attack.source, at: position.now };
            runner.log.events.push(ended);
            let site = EffectSite::ground(position.now - shot.direction * CLEAR_OF_WALL, shot.direction);
            runner.run_effects(&attack, site, &shot.emission.on_end);
        }
    }
}
