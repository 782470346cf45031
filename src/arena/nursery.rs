//! Brings bodies into the world.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    brains::{Course, Mind},
    events::Events,
    outfit::{Fit, fit},
    *,
};
use crate::{
    balance::{EnemyId, Physique},
    rules::ticks,
};

/// The fit of each kind of enemy as it comes, which is made once for a wave and a balance.
#[derive(Resource, Reflect, Clone, Default)]
#[reflect(opaque)]
pub struct Moulds(BTreeMap<EnemyId, Option<Fit>>);

#[derive(SystemParam)]
pub struct Nursery<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub book: Res<'w, Book>,
    pub terrain: Res<'w, Terrain>,
    setup: Res<'w, Setup>,
    pub clock: Res<'w, WaveClock>,
    moulds: ResMut<'w, Moulds>,
    serials: ResMut<'w, Serials>,
    events: ResMut<'w, Events>,
    census: ResMut<'w, Census>,
}

impl Nursery<'_, '_> {
    pub fn place_player(&mut self, start: &Start) {
        let Some(entity) = self.spawn(Species::Player, start, self.setup.run.points, Physique::Rigid, true) else {
            return;
        };
        self.commands.entity(entity).insert((Player, Powers(self.setup.run.powers)));
        self.commands.insert_resource(ThePlayer(entity));
    }

    /// Puts an enemy on the field with no mark first. A rigid one that is over the cap joins the crowd.
    pub fn place(&mut self, placed: &Placed) {
        let Some(enemy) = self.book.enemies.get(placed.enemy) else { return };
        let has_room = self.census.room_for_rigid(enemy, &self.book.rules.caps) > 0;
        let physique = if has_room { enemy.body } else { Physique::Crowd };
        self.census.count(enemy, physique);
        self.spawn_enemy(enemy.id, placed.start.clone(), placed.course, physique, true);
    }

    /// Lands a mark, which the census has counted and which stands on its own ground already.
    pub fn land(&mut self, mark: &Mark) {
        let Some(enemy) = self.book.enemies.get(mark.enemy) else { return };
        self.spawn_enemy(mark.enemy, Start { at: mark.at, ..default() }, None, enemy.body, !enemy.boss);
    }

    fn spawn_enemy(&mut self, id: EnemyId, start: Start, course: Option<Vec2>, physique: Physique, may_move: bool) {
        let Some(enemy) = self.book.enemies.get(id) else { return };
        let (brain, boss, powers) = (enemy.brain, enemy.boss, enemy.is_rival().then_some(Powers(enemy.powers)));
        let start = Start { velocity: course.unwrap_or(start.velocity), ..start };
        let Some(entity) = self.spawn(Species::Enemy(id), &start, enemy.points, physique, may_move) else { return };
        let mut body = self.commands.entity(entity);
        match course {
            Some(velocity) => body.insert(Course(velocity)),
            None => body.insert(Mind { brain, is_armed: false }),
        };
        body.insert_if(Boss, || boss).insert_if(Announced, || boss || powers.is_some());
        powers.map(|powers| body.insert(powers));
    }

    /// If it `may_move`, the body goes to the nearest ground that it fits.
    fn spawn(
        &mut self,
        species: Species,
        start: &Start,
        points: f32,
        physique: Physique,
        may_move: bool,
    ) -> Option<Entity> {
        let (run, is_late) = (&self.setup.run, self.clock.is_overtime());
        let points = if is_late { 0.0 } else { points };
        let doses: Vec<Dose> = start
            .statuses
            .iter()
            .map(|lasting| Dose { status: lasting.status, ticks: ticks(lasting.seconds) })
            .collect();
        let make = || fit(&self.book, run, species, &doses, Some(&start.stats));
        let Fit { body, stats, mut actions, origins, quirks, stances } = match species {
            Species::Enemy(id) if doses.is_empty() && start.stats.is_empty() => {
                self.moulds.0.entry(id).or_insert_with(make).clone()?
            }
            _ => make()?,
        };
        let mut aura = start.aura;
        if species == Species::Player {
            actions.resume(&run.reserve.abilities);
            aura = aura.or(run.reserve.aura);
        }
        actions.iter_mut().zip(&start.cooldowns).for_each(|(slot, &progress)| slot.cooldown.0 = progress.into());
        let who = Who { serial: self.serials.issue(), species };
        let at = if may_move { self.terrain.nearest_ground(start.at, body.radius) } else { start.at };
        let heading = start.velocity.try_normalize().or((-at).try_normalize()).unwrap_or(Vec2::X);
        let health = start.health.unwrap_or(f32::MAX).min(stats.full_health());
        let mut entity = self.commands.spawn((
            (who.serial, Identity { who, born: self.clock.tick, points, is_late }, body),
            (Position::at(at), Velocity(start.velocity), Steer::default()),
            Motion {
                walk: start.velocity,
                knockback: Vec2::ZERO,
                drive: 1.0,
                heading,
                forced: None,
                surge: 0.0,
                blink: Vec2::ZERO,
            },
            Health { current: health, fate: Fate::Alive, safe_ticks: 0, hurt_on: None },
            Aura(aura.unwrap_or(f32::MAX).min(stats.full_aura())),
            (Totals(stats), origins, Statuses(doses), actions, quirks, Purse(start.points.unwrap_or(points))),
        ));
        if physique == Physique::Rigid {
            entity.insert(physics::rigid_body(at, body.radius));
        }
        stances.map(|stances| entity.insert(stances));
        if !start.stats.is_empty() {
            entity.insert(Bonus(start.stats.clone()));
        }
        self.events.push(ArenaEvent::Spawned { who, at });
        Some(entity.id())
    }
}
