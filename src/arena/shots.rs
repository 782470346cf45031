//! Projectiles: swept through bodies and terrain, and turned by pierces and bounces.

use bevy::prelude::*;

use super::{combat::Combat, effects::Site, *};
use crate::{
    balance::{Emission, Flight, Path, Quirk},
    rules::{Kind, Strike, TICK, ticks},
};

/// Metres back from where a shot stopped, at which what follows is outside the wall that stopped it.
const CLEAR_OF_WALL: f32 = 0.01;
/// A foe that a homing shot finds within this many metres may lie inside its turning circle, where it would be orbited.
const POINT_BLANK: f32 = 6.0;
/// For such a foe, a homing shot turns up to this many times its own rate.
const TIGHTEST_TURN: f32 = 8.0;

#[derive(Component, Reflect, Clone, Debug)]
pub struct Shot {
    pub emission: Arc<Emission>,
    /// As it was fired. Its pierces and bounces count down.
    pub flight: Flight,
    pub direction: Vec2,
    /// m/s.
    pub speed: f32,
    /// Metres.
    pub range_left: f32,
    /// Ticks since its launch or its last turn.
    pub age: u32,
    /// Bodies that it passes through, sorted: after a pierce all that it has hit, after a bounce the last.
    pub ignored: Vec<Serial>,
    /// The foe that it last turned toward.
    pub quarry: Option<Serial>,
    /// Its quarry was at point-blank range when it found it.
    pub is_point_blank: bool,
    /// It is on its way back to its user.
    pub returning: bool,
}

impl Combat<'_, '_> {
    pub fn launch(&mut self, attack: &Attack, site: Site, flight: Flight, emission: Arc<Emission>) {
        let from_user = site.body == Some(attack.owner);
        let carried = if from_user { site.velocity.dot(site.aim) } else { 0.0 };
        let struck = site.body.and_then(|body| self.bodies.get(body).ok()).filter(|_| !from_user);
        let shot = Shot {
            emission,
            flight,
            direction: site.aim,
            speed: self.book.rules.shot_speed(flight.speed, carried),
            range_left: attack.distance.filter(|_| flight.path == Path::Lob).unwrap_or(site.edge + attack.reach),
            age: 0,
            ignored: struck.map(|body| body.identity.who.serial).into_iter().collect(),
            quarry: None,
            is_point_blank: false,
            returning: false,
        };
        self.commands.spawn((self.serials.issue(), attack.clone(), shot, Position::at(site.at)));
    }

    /// The first body that a shot meets on its step, with the share of the step.
    fn first_met(&self, foes: Side, shot: &Shot, from: Vec2, step: Vec2) -> Option<(f32, Occupant)> {
        // A new shot starts after the bodies have moved. Later it moves at the same time as they.
        let lag = if shot.age == 0 && shot.quarry.is_none() { 0.0 } else { 1.0 };
        let area = Rect::from_corners(from, from + step).inflate(shot.flight.radius + self.grid.stride);
        let mut first: Option<(f32, Occupant)> = None;
        let (middle, sweep) = (from + step / 2.0, step.length() / 2.0 + shot.flight.radius);
        self.grid.candidates(foes, area, |body| {
            let reach = sweep + body.radius + body.moved.abs().element_sum();
            if body.at.distance_squared(middle) > reach * reach {
                return;
            }
            let moved = body.moved * lag;
            if let Some(share) = contact(from - (body.at - moved), step - moved, body.radius + shot.flight.radius)
                && first.is_none_or(|(least, leader)| (share, body.serial) < (least, leader.serial))
                && shot.ignored.binary_search(&body.serial).is_err()
                && self.can_be_hit(body.entity)
            {
                first = Some((share, *body));
            }
        });
        first
    }

    /// Moves a shot by one tick, and says whether it flies on.
    fn fly(&mut self, attack: &mut Attack, shot: &mut Shot, position: &mut Position) -> bool {
        let from = position.now;
        self.steer(attack, shot, from);
        let length = (shot.speed * TICK).min(shot.range_left);
        let step = shot.direction * length;
        let is_lobbed = shot.flight.path == Path::Lob;
        let wall = if is_lobbed {
            (!self.terrain.bounds.contains(from + step)).then_some(0.0)
        } else {
            self.terrain.cast(from, from + step)
        };
        let met = self
            .first_met(attack.foes(), shot, from, step)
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
                (shot.returning, shot.direction, shot.range_left) = (true, -shot.direction, attack.reach);
                shot.ignored.clear();
            }
            return (!is_spent || turns_back) && shot.age < ticks(self.book.rules.shot_lifetime);
        };
        if self.reflect(attack, shot, position.now, body.entity) {
            return true;
        }
        shot.ignored.insert(shot.ignored.partition_point(|&serial| serial < body.serial), body.serial);
        let kind = Kind::Projectile { launch_speed: shot.flight.speed };
        let site = Site::on(&body, shot.direction, kind, shot.direction * shot.speed);
        // A dodge cancels the hit, so the shot flies on with its count unspent.
        !self.strike(attack, site, &shot.emission.on_hit)
            || shot.flight.path == Path::Return
            || self.turn(attack, shot, position.now, body.serial)
    }

    /// A shot on its way back makes for its user, and a homing one for the nearest foe.
    fn steer(&self, attack: &Attack, shot: &mut Shot, from: Vec2) {
        if shot.returning
            && let Ok(user) = self.bodies.get(attack.owner)
        {
            shot.direction = (user.position.now - from).normalize_or(shot.direction);
            shot.range_left = user.position.now.distance(from);
        }
        if let Path::Homing(degrees) = shot.flight.path
            && let Some(foe) = self.grid.nearest(attack.foes(), from, f32::MAX, |foe| {
                self.can_be_seen(foe.entity) && shot.ignored.binary_search(&foe.serial).is_err()
            })
            && let Some(toward) = (foe.at - from).try_normalize()
        {
            let distance = foe.at.distance(from);
            if shot.quarry.replace(foe.serial) != Some(foe.serial) || shot.age == 0 {
                shot.is_point_blank = distance < POINT_BLANK;
            }
            // A circle that leaves along the heading and passes through the foe turns by 2 sin θ / distance a metre.
            let sine = if shot.direction.dot(toward) > 0.0 { shot.direction.perp_dot(toward).abs() } else { 1.0 };
            let (own, needed) = (degrees.to_radians(), 2.0 * shot.speed * sine / distance);
            let rate = if shot.is_point_blank { needed.clamp(own, own * TIGHTEST_TURN) } else { own };
            shot.direction = shot.direction.rotate_towards(toward, rate * TICK).normalize();
        }
    }

    /// Turns the shot back, if `body` is shielded. Says whether it is.
    fn reflect(&mut self, attack: &mut Attack, shot: &mut Shot, at: Vec2, body: Entity) -> bool {
        let Some(shield) = self.bodies.get(body).ok().filter(|body| body.quirks.has(Quirk::Reflects)) else {
            return false;
        };
        let shooter = self.bodies.get(attack.owner).ok().filter(|_| self.can_be_seen(attack.owner));
        let back = shooter.and_then(|shooter| (shooter.position.now - at).try_normalize());
        self.events.push(ArenaEvent::Blocked { attacker: attack.who, target: shield.identity.who, at });
        (attack.owner, attack.who) = (body, shield.identity.who);
        // Weapons fire by themselves, so a player cannot help this, and must not die of a strong build.
        if attack.who.side() == Side::Enemies {
            attack.numbers = self.book.rules.attack(&Strike::default(), shield.totals);
            (attack.origins, attack.crit) = (shield.origins.clone(), false);
        }
        (shot.direction, shot.range_left, shot.age) = (back.unwrap_or(-shot.direction), attack.reach, 0);
        true
    }

    /// Spends a pierce or a bounce. Says whether there was one.
    fn turn(&self, attack: &mut Attack, shot: &mut Shot, at: Vec2, just_hit: Serial) -> bool {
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
        attack.share *= self.book.rules.kept_after_falloff(falloff);
        let eligible =
            |body: &Occupant| shot.ignored.binary_search(&body.serial).is_err() && self.can_be_seen(body.entity);
        if let Some(next) = self.grid.nearest(attack.foes(), at, f32::MAX, eligible) {
            shot.direction = (next.at - at).normalize_or(shot.direction);
            (shot.range_left, shot.age, shot.quarry) = (attack.reach, 0, Some(next.serial));
        }
        true
    }
}

/// The share of `step` after which a point at `offset` from a circle's centre touches it.
fn contact(offset: Vec2, step: Vec2, radius: f32) -> Option<f32> {
    let outside = offset.length_squared() - radius * radius;
    if outside <= 0.0 {
        return Some(0.0);
    }
    let closing = -offset.dot(step);
    // Written with the cross product, this keeps its digits for a long, fast step.
    let miss = offset.perp_dot(step);
    let discriminant = step.length_squared() * radius * radius - miss * miss;
    (closing > 0.0 && discriminant >= 0.0)
        .then(|| outside / (closing + discriminant.sqrt()))
        .filter(|&share| share <= 1.0)
}

type Flying<'a> = (Entity, &'a Serial, &'a mut Attack, &'a mut Shot, &'a mut Position);

pub fn fly_shots(mut shots: Query<Flying, Without<Body>>, mut combat: Combat) {
    let mut shots: Vec<_> = shots.iter_mut().collect();
    shots.sort_by_cached_key(|(_, serial, attack, ..)| (attack.who.side(), **serial));
    for (entity, _, mut attack, mut shot, mut position) in shots {
        if !combat.fly(&mut attack, &mut shot, &mut position) {
            combat.commands.entity(entity).despawn();
            combat.events.push(ArenaEvent::ShotEnded {
                side: attack.who.side(),
                giver: attack.giver,
                at: position.now,
            });
            let site = Site::ground(position.now - shot.direction * CLEAR_OF_WALL, shot.direction);
            combat.run_effects(&attack, site, &shot.emission.on_end);
        }
    }
}
