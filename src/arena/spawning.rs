//! Where enemies arrive. Drawn, scripted or summoned, each is marked on the ground first.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    boss_ground::{self, Disc},
    nursery::Nursery,
    *,
};
use crate::{
    balance::{Effect, Enemy, EnemyId},
    rules::ticks,
    run::Dice,
};

/// Places tried for one enemy.
const TRIES: usize = 24;

/// An enemy will arrive here.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Mark {
    pub enemy: EnemyId,
    pub at: Vec2,
    pub ticks_left: u32,
    pub ticks: u32,
}

#[derive(Resource, Reflect, Deref, DerefMut)]
pub struct Scatter(pub Dice);

/// What `Spawn` effects have asked for this tick, and the bosses that wait for room under the caps.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct Summons(Vec<Summon>);

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Summon {
    pub enemy: EnemyId,
    pub count: u32,
    /// Where it is called to, if it may not come anywhere.
    pub at: Option<Vec2>,
}

#[derive(SystemParam)]
pub struct Marker<'w, 's> {
    commands: Commands<'w, 's>,
    book: Res<'w, Book>,
    terrain: Res<'w, Terrain>,
    census: ResMut<'w, Census>,
    tally: ResMut<'w, Tally>,
    serials: ResMut<'w, Serials>,
    summons: ResMut<'w, Summons>,
    player: Single<'w, 's, (&'static Position, &'static Body), With<Player>>,
}

/// Finds ground for a disc that is `distance` metres from the player: near `wanted` if that is
/// given, and ever further from it as tries fail.
fn find_ground(
    terrain: &Terrain,
    player: (&Position, &Body),
    wanted: Option<(Vec2, f32)>,
    radius: f32,
    distance: f32,
    dice: &mut Dice,
) -> Option<Vec2> {
    let reach = terrain.bounds.max - radius;
    let mut places = (0..TRIES).map(|attempt| match wanted {
        Some((centre, spread)) => centre + dice.in_disc(spread + attempt as f32 * 0.25),
        None => reach * Vec2::new(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0)),
    });
    places.find(|&at| terrain.fits(at, radius) && at.distance(player.0.now) >= player.1.radius + radius + distance)
}

/// Finds ground for a boss: the nearest to `wanted`, or else any. It keeps `distance` metres from the player if it can.
fn find_boss_ground(
    terrain: &Terrain,
    player: (&Position, &Body),
    boss: &Enemy,
    wanted: Option<Vec2>,
    distances: [f32; 2],
    dice: &mut Dice,
) -> Vec2 {
    let places =
        boss_ground::places(terrain, Disc { at: player.0.now, radius: player.1.radius }, boss.radius, distances);
    match wanted.map(|centre| centre + dice.in_disc(boss.radius)) {
        Some(centre) => {
            places.into_iter().min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre))).unwrap_or(centre)
        }
        None => places[dice.pick(&places, |_| 1.0).unwrap_or(0)],
    }
}

impl Marker<'_, '_> {
    /// Marks a pack round `centre`, or anywhere. Without room, a boss and what brings one wait, and the rest are skipped.
    pub(super) fn mark(&mut self, enemy: EnemyId, count: u32, centre: Option<Vec2>, dice: &mut Dice) {
        let Some(enemy) = self.book.enemies.get(enemy) else { return };
        let (rules, caps) = (&self.book.rules.spawning, &self.book.rules.caps);
        // What hatches was announced by its parent, and stays close to it.
        let (ticks, distance) = match centre {
            Some(_) => (ticks(rules.mark_time / 3.0), rules.landing_distance),
            None => (ticks(rules.mark_time), rules.mark_distance),
        };
        let room = self.census.room_for(enemy, caps);
        let spread = 1.5 * enemy.radius * (count as f32).sqrt();
        let (mut centre, mut marked) = (centre, 0);
        while marked < count.min(room) {
            // A small field may have no place that far from the player.
            let distances = [distance, rules.landing_distance];
            let found = match enemy.boss {
                true => Some(find_boss_ground(&self.terrain, *self.player, enemy, centre, distances, dice)),
                false => distances.into_iter().find_map(|distance| {
                    find_ground(
                        &self.terrain,
                        *self.player,
                        centre.map(|at| (at, spread)),
                        enemy.radius,
                        distance,
                        dice,
                    )
                }),
            };
            let Some(at) = found else { break };
            // Bosses that come together are too large to share one spot.
            centre = centre.or((!enemy.boss).then_some(at));
            self.commands.spawn((self.serials.issue(), Mark { enemy: enemy.id, at, ticks_left: ticks, ticks }));
            self.census.count(enemy, enemy.body);
            marked += 1;
        }
        let left = count - marked;
        if left == 0 {
            return;
        }
        if !self.book.brings_a_boss(&[Effect::Spawn { enemy: enemy.id, count: 1 }]) {
            self.tally.skipped_enemies += u64::from(left);
        } else if let Some(waiting) = self.summons.iter_mut().find(|summon| summon.enemy == enemy.id) {
            waiting.count = waiting.count.saturating_add(left);
        } else {
            self.summons.push(Summon { enemy: enemy.id, count: left, at: centre });
        }
    }
}

pub fn mark_summons(mut dice: ResMut<Scatter>, mut marker: Marker) {
    for summon in std::mem::take(&mut marker.summons.0) {
        marker.mark(summon.enemy, summon.count, summon.at, &mut dice);
    }
}

/// A mark that is due with the player on it moves aside and starts again.
pub fn land_marks(
    mut nursery: Nursery,
    mut dice: ResMut<Scatter>,
    player: Single<(&Position, &Body), With<Player>>,
    mut marks: Query<(Entity, &Serial, &mut Mark)>,
) {
    let mut due = Vec::new();
    for (entity, &serial, mut mark) in &mut marks {
        mark.ticks_left = mark.ticks_left.saturating_sub(1);
        if mark.ticks_left == 0 {
            due.push((serial, entity, mark));
        }
    }
    due.sort_unstable_by_key(|(serial, ..)| *serial);
    for (_, entity, mut mark) in due {
        let Some(enemy) = nursery.book.enemies.get(mark.enemy) else { continue };
        let (terrain, distance) = (&nursery.terrain, nursery.book.rules.spawning.landing_distance);
        let is_clear = |at: Vec2| at.distance(player.0.now) >= player.1.radius + enemy.radius + distance;
        if !is_clear(mark.at) {
            let wanted = Some((mark.at, enemy.radius + distance));
            mark.at = match enemy.boss {
                true => find_boss_ground(terrain, *player, enemy, Some(mark.at), [distance; 2], &mut dice),
                false => find_ground(terrain, *player, wanted, enemy.radius, distance, &mut dice).unwrap_or(mark.at),
            };
            // A boss with nowhere else to go lands all the same, or its wave could never end.
            if is_clear(mark.at) || !enemy.boss {
                mark.ticks_left = mark.ticks;
                continue;
            }
        }
        nursery.commands.entity(entity).despawn();
        nursery.land(&mark);
    }
}
