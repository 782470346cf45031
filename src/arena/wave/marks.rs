//! Chooses where enemies arrive. Whether drawn, scripted or summoned, each is marked on the ground before it lands.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::boss_ground::{self, Disc};
use crate::{
    arena::{
        body::{Body, motion::Position, player::Player, spawner::BodySpawner},
        caps::CapUsage,
        combat::effects::{Summon, Summons},
        identity::{Serial, Serials},
        setup::ActiveBalance,
        terrain::Terrain,
    },
    balance::{Enemy, EnemyId},
    rules::ticks,
    run::SeededRng,
};

/// How many places are tried for one enemy.
const TRIES: usize = 24;

/// A mark on the ground where an enemy is about to arrive.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Mark {
    /// The kind of enemy that will arrive.
    pub enemy: EnemyId,
    /// Where the enemy will land.
    pub at: Vec2,
    /// The ticks until the enemy lands.
    pub ticks_left: u32,
    /// The ticks of the whole countdown.
    pub ticks: u32,
}

/// The rolls that place scripted and summoned enemies, and marks that move aside.
#[derive(Resource, Reflect, Deref, DerefMut)]
pub struct PlacementRng(pub SeededRng);

/// Finds ground for enemies and marks it, within the caps.
#[derive(SystemParam)]
pub struct MarkPlacer<'w, 's> {
    commands: Commands<'w, 's>,
    balance: Res<'w, ActiveBalance>,
    terrain: Res<'w, Terrain>,
    usage: ResMut<'w, CapUsage>,
    serials: ResMut<'w, Serials>,
    summons: ResMut<'w, Summons>,
    player: Single<'w, 's, (&'static Position, &'static Body), With<Player>>,
}

/// Finds ground for a disc that is at least `distance` metres from the player, edge to edge.
///
/// `wanted` is a centre and a spread in metres, which widens as tries fail. Without it, any place will do.
fn find_ground(
    terrain: &Terrain,
    player: (&Position, &Body),
    wanted: Option<(Vec2, f32)>,
    radius: f32,
    distance: f32,
    rng: &mut SeededRng,
) -> Option<Vec2> {
    let reach = terrain.bounds.max - radius;
    let mut places = (0..TRIES).map(|attempt| match wanted {
        Some((centre, spread)) => centre + rng.in_disc(spread + attempt as f32 * 0.25),
        None => reach * Vec2::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)),
    });
    places.find(|&at| terrain.fits(at, radius) && at.distance(player.0.now) >= player.1.radius + radius + distance)
}

/// Finds ground for a boss: the nearest to `wanted`, or else any. It keeps the first of `distances` that it can.
fn find_boss_ground(
    terrain: &Terrain,
    player: (&Position, &Body),
    boss: &Enemy,
    wanted: Option<Vec2>,
    distances: [f32; 2],
    rng: &mut SeededRng,
) -> Vec2 {
    let player = Disc { at: player.0.now, radius: player.1.radius };
    let places = boss_ground::places(terrain, player, boss.radius, distances);
    match wanted.map(|centre| centre + rng.in_disc(boss.radius)) {
        Some(centre) => {
            places.into_iter().min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre))).unwrap_or(centre)
        }
        None => places[rng.pick(&places, |_| 1.0).unwrap_or(0)],
    }
}

impl MarkPlacer<'_, '_> {
    /// Marks a pack round `centre`, or anywhere.
    ///
    /// Without room, bosses and enemies that bring one wait in `Summons`. Other enemies are skipped.
    pub(crate) fn mark(&mut self, enemy: EnemyId, count: u32, centre: Option<Vec2>, rng: &mut SeededRng) {
        let Some(enemy) = self.balance.enemies.get(enemy) else { return };
        let rules = &self.balance.rules.spawning;
        let caps = &self.balance.rules.caps;
        // A summoned enemy gets a shorter mark and may land closer, since its summoner is already in view.
        let (ticks, distance) = match centre {
            Some(_) => (ticks(rules.mark_time / 3.0), rules.landing_distance),
            None => (ticks(rules.mark_time), rules.mark_distance),
        };
        let room = self.usage.room_for(enemy, caps);
        let spread = 1.5 * enemy.radius * (count as f32).sqrt();
        let mut centre = centre;
        let mut marked = 0;
        while marked < count.min(room) {
            // A small field may have no place that far from the player.
            let distances = [distance, rules.landing_distance];
            let found = match enemy.boss {
                true => Some(find_boss_ground(&self.terrain, *self.player, enemy, centre, distances, rng)),
                false => distances.into_iter().find_map(|distance| {
                    find_ground(&self.terrain, *self.player, centre.map(|at| (at, spread)), enemy.radius, distance, rng)
                }),
            };
            let Some(at) = found else { break };
            // Bosses that come together are too large to share one spot.
            centre = centre.or((!enemy.boss).then_some(at));
            self.commands.spawn((self.serials.issue(), Mark { enemy: enemy.id, at, ticks_left: ticks, ticks }));
            self.usage.count(enemy, enemy.body);
            marked += 1;
        }
        let left = count - marked;
        if left == 0 {
            return;
        }
        if !self.balance.is_or_brings_a_boss(enemy.id) {
            self.usage.skipped.enemies += u64::from(left);
        } else if let Some(waiting) = self.summons.iter_mut().find(|summon| summon.enemy == enemy.id) {
            waiting.count = waiting.count.saturating_add(left);
        } else {
            self.summons.push(Summon { enemy: enemy.id, count: left, at: centre });
        }
    }
}

/// Marks the enemies that `Spawn` effects have asked for, and tries again for those that wait for room.
pub fn mark_summons(mut rng: ResMut<PlacementRng>, mut placer: MarkPlacer) {
    for summon in std::mem::take(&mut placer.summons.0) {
        placer.mark(summon.enemy, summon.count, summon.at, &mut rng);
    }
}

/// Counts the marks down and lands their enemies. A mark that is due with the player on it moves aside and starts
/// again.
pub fn land_marks(
    mut spawner: BodySpawner,
    mut rng: ResMut<PlacementRng>,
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
        let Some(enemy) = spawner.balance.enemies.get(mark.enemy) else { continue };
        let terrain = &spawner.terrain;
        let distance = spawner.balance.rules.spawning.landing_distance;
        let is_clear = |at: Vec2| at.distance(player.0.now) >= player.1.radius + enemy.radius + distance;
        if !is_clear(mark.at) {
            let wanted = Some((mark.at, enemy.radius + distance));
            mark.at = match enemy.boss {
                true => find_boss_ground(terrain, *player, enemy, Some(mark.at), [distance; 2], &mut rng),
                false => find_ground(terrain, *player, wanted, enemy.radius, distance, &mut rng).unwrap_or(mark.at),
            };
            // A boss with nowhere else to go lands all the same, or its wave could never end.
            if is_clear(mark.at) || !enemy.boss {
                mark.ticks_left = mark.ticks;
                continue;
            }
        }
        spawner.commands.entity(entity).despawn();
        spawner.land(mark.enemy, mark.at);
    }
}
