//! Brings bodies into the world.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Announced, Boss, Identity,
    action_slots::Powers,
    ally::{Ally, PlayerSide},
    derived_stats::{Bonus, DerivedStats, Particulars, Totals, derive_stats},
    dummy::Dummy,
    motion::{Course, Mind, Motion, Position, Steer, Velocity},
    player::{Player, StopsCrowd, ThePlayer},
    rigid::rigid_body,
    statuses::{ActiveStatus, Statuses},
    vitals::{Aura, Fate, Health, Purse},
};
use crate::{
    arena::{
        bargain::Bargain,
        caps::CapUsage,
        clock::WaveClock,
        events::{ArenaEvent, Events},
        identity::{Serials, Side, Species, Who},
        setup::{ActiveBalance, Lasting, Placed, Setup, Start},
        terrain::Terrain,
    },
    balance::{Enemy, EnemyId, Physique},
    rules::{Stat, ticks},
    run::Reserve,
};

/// The derived stats of each kind of enemy with no statuses or bonus, worked out once for a wave and a balance.
#[derive(Resource, Reflect, Clone, Default)]
#[reflect(opaque)]
pub struct SpawnCache(BTreeMap<EnemyId, Option<DerivedStats>>);

/// What a body arrives with, beyond its entry and its `Start`.
struct Arrival<'a> {
    points: f32,
    physique: Physique,
    /// Whether the body moves to the nearest ground where it fits.
    may_move: bool,
    /// What the body carries over from the last wave.
    reserve: &'a Reserve,
    has_tireless_weapons: bool,
}

/// Spawns bodies with all their components, gives each a serial, and reports it in an event.
#[derive(SystemParam)]
pub struct BodySpawner<'w, 's> {
    /// The commands that spawn the bodies.
    pub commands: Commands<'w, 's>,
    /// The balance that holds the bodies' entries.
    pub balance: Res<'w, ActiveBalance>,
    /// The terrain in which a body must find room.
    pub terrain: Res<'w, Terrain>,
    setup: Res<'w, Setup>,
    bargain: Res<'w, Bargain>,
    /// The wave's clock, which tells whether a body is late.
    pub clock: Res<'w, WaveClock>,
    cache: ResMut<'w, SpawnCache>,
    serials: ResMut<'w, Serials>,
    events: ResMut<'w, Events>,
    /// How much of the caps is in use.
    pub usage: ResMut<'w, CapUsage>,
}

impl BodySpawner<'_, '_> {
    /// Puts the player on the field, with the points, Aura and cooldowns that the run carries over.
    pub fn place_player(&mut self, start: &Start) {
        let reserve = self.setup.run.reserve.clone();
        let start = Start { aura: start.aura.or(reserve.aura), ..start.clone() };
        let arrival = Arrival {
            points: self.setup.run.points,
            physique: Physique::Rigid,
            may_move: true,
            reserve: &reserve,
            has_tireless_weapons: true,
        };
        let Some(entity) = self.spawn(Species::Player, &start, arrival) else { return };
        self.commands.entity(entity).insert((Player, Powers(self.setup.run.powers)));
        self.commands.insert_resource(ThePlayer(entity));
    }

    /// Puts an enemy on the field with no mark first. A rigid one that is over the cap joins the crowd.
    pub fn place(&mut self, placed: &Placed) {
        let Some(enemy) = self.balance.enemies.get(placed.enemy) else { return };
        let has_room = self.usage.room_for_rigid(enemy, &self.balance.rules.caps) > 0;
        let physique = if has_room { enemy.body } else { Physique::Crowd };
        self.usage.count(enemy, physique);
        self.spawn_enemy(enemy.id, placed.start.clone(), placed.course, physique, true);
    }

    /// Lands an enemy on its mark, which has been counted against the caps and given its own ground already.
    pub fn land(&mut self, id: EnemyId, at: Vec2) {
        let Some(enemy) = self.balance.enemies.get(id) else { return };
        self.spawn_enemy(id, Start { at, ..default() }, None, enemy.body, !enemy.boss);
    }

    /// Puts an ally on the field, with `damage` added to its Damage stat. It carries no points.
    pub fn deploy(&mut self, entry: &Enemy, side: Side, ally: Ally, damage: f32, at: Vec2) {
        // An enemy's attack has been scaled by difficulty already, and its ally's stats will be.
        let (species, scale) = match side {
            Side::Player => (Species::Ally(entry.id), 1.0),
            Side::Enemies => {
                (Species::Enemy(entry.id), self.balance.scaled_for(self.setup.run.stage, default()).damage_scale)
            }
        };
        let stats = (damage > 0.0).then_some((Stat::Damage, damage / scale.max(1e-6))).into_iter().collect();
        let Some(entity) = self.spawn_plain(species, &Start { at, stats, ..default() }) else { return };
        let mut body = self.commands.entity(entity);
        body.insert((ally, Mind { brain: entry.brain, is_armed: false }))
            .insert_if((PlayerSide, StopsCrowd), || side == Side::Player);
    }

    /// Puts a trial's dummy on the field, with this much health.
    pub fn place_dummy(&mut self, offset: Vec2, health: f32) {
        let stats = [(Stat::MaxHp, health), (Stat::KnockbackResistance, 1.0)].into();
        let start = Start { at: offset + offset.normalize(), stats, ..default() };
        let Some(entity) = self.spawn_plain(Species::Dummy, &start) else { return };
        self.commands.entity(entity).insert(Dummy { offset, next_kill: 0 });
    }

    /// Spawns a body that is not rigid and carries no points.
    fn spawn_plain(&mut self, species: Species, start: &Start) -> Option<Entity> {
        let arrival = Arrival {
            points: 0.0,
            physique: Physique::Crowd,
            may_move: true,
            reserve: &default(),
            has_tireless_weapons: false,
        };
        self.spawn(species, start, arrival)
    }

    fn spawn_enemy(&mut self, id: EnemyId, start: Start, course: Option<Vec2>, physique: Physique, may_move: bool) {
        let Some(enemy) = self.balance.enemies.get(id) else { return };
        let brain = enemy.brain;
        let boss = enemy.boss;
        let powers = enemy.is_rival().then_some(Powers(enemy.powers));
        let start = Start { velocity: course.unwrap_or(start.velocity), ..start };
        let arrival = Arrival {
            points: enemy.points * self.bargain.points,
            physique,
            may_move,
            reserve: &default(),
            has_tireless_weapons: false,
        };
        let Some(entity) = self.spawn(Species::Enemy(id), &start, arrival) else { return };
        let mut body = self.commands.entity(entity);
        match course {
            Some(velocity) => body.insert(Course(velocity)),
            None => body.insert(Mind { brain, is_armed: false }),
        };
        body.insert_if(Boss, || boss).insert_if(Announced, || boss || powers.is_some());
        if let Some(powers) = powers {
            body.insert(powers);
        }
    }

    /// Spawns what the player and enemies have in common. Gives `None` for an enemy whose entry is gone.
    fn spawn(&mut self, species: Species, start: &Start, arrival: Arrival) -> Option<Entity> {
        let Arrival { points, physique, may_move, reserve, has_tireless_weapons } = arrival;
        let run = &self.setup.run;
        let is_late = self.clock.is_overtime();
        let points = if is_late { 0.0 } else { points };
        let activate = |&Lasting { status, seconds, stacks }: &Lasting| {
            let most = self.balance.statuses.get(status).map_or(1, |status| status.max_stacks);
            ActiveStatus { status, ticks: ticks(seconds), stacks: stacks.min(most) }
        };
        let statuses: Vec<ActiveStatus> = start.statuses.iter().map(activate).collect();
        let body =
            Particulars { species, statuses: &statuses, bonus: Some(&start.stats), gains: &[], has_tireless_weapons };
        let make = || derive_stats(&self.balance, run, &self.bargain, body);
        let DerivedStats { body, stats, mut actions, origins, quirks, optional } = match species {
            Species::Enemy(id) if statuses.is_empty() && start.stats.is_empty() => {
                self.cache.0.entry(id).or_insert_with(make).clone()?
            }
            _ => make()?,
        };
        actions.resume(reserve);
        for (slot, &progress) in actions.iter_mut().zip(&start.cooldowns) {
            slot.cooldown.0 = progress.into();
        }
        let who = Who { serial: self.serials.issue(), species };
        let at = if may_move { self.terrain.nearest_ground(start.at, body.radius) } else { start.at };
        let walk = start.velocity;
        let heading = walk.try_normalize().or((-at).try_normalize()).unwrap_or(Vec2::X);
        let health = start.health.unwrap_or(f32::MAX).min(stats.full_health());
        let mut entity = self.commands.spawn((
            (who.serial, Identity { who, born: self.clock.tick, points, is_late }, body),
            (Position::at(at), Velocity(walk), Steer::default()),
            Motion { walk, knockback: Vec2::ZERO, drive: 1.0, heading, forced: None, surge: 0.0, blink: Vec2::ZERO },
            Health { current: health, fate: Fate::Alive, safe_ticks: 0, hurt_on: None },
            Aura(start.aura.unwrap_or(f32::MAX).min(stats.full_aura())),
            (Totals(stats), origins, Statuses(statuses), actions, quirks, Purse(start.points.unwrap_or(points))),
        ));
        if physique == Physique::Rigid {
            entity.insert(rigid_body(at, body.radius));
        }
        optional.insert_into(&mut entity);
        if !start.stats.is_empty() {
            entity.insert(Bonus(start.stats.clone()));
        }
        self.events.push(ArenaEvent::Spawned { who, at });
        Some(entity.id())
    }
}
