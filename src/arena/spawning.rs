//! Where enemies arrive. Drawn, scripted or summoned, each is marked on the ground first.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{nursery::Nursery, *};
use crate::{
    balance::{EnemyId, Physique},
    rules::ticks,
    run::Dice,
};

/// Bosses and rivals may pass the caps by this many, so that a full field cannot keep one away.
const ROOM_FOR_BOSSES: u32 = 8;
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

/// What `Spawn` effects have asked for this tick.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct Summons(Vec<Summon>);

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Summon {
    pub enemy: EnemyId,
    pub count: u32,
    pub at: Vec2,
}

#[derive(SystemParam)]
pub struct Marker<'w, 's> {
    commands: Commands<'w, 's>,
    book: Res<'w, Book>,
    terrain: Res<'w, Terrain>,
    census: ResMut<'w, Census>,
    tally: ResMut<'w, Tally>,
    serials: ResMut<'w, Serials>,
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

impl Marker<'_, '_> {
    /// Marks a pack round `centre`, or anywhere. What finds no room is skipped and counted.
    pub(super) fn mark(&mut self, enemy: EnemyId, count: u32, centre: Option<Vec2>, dice: &mut Dice) {
        let Some(enemy) = self.book.enemies.get(enemy) else { return };
        let (rules, caps) = (&self.book.rules.spawning, &self.book.rules.caps);
        // What hatches was announced by its parent, and stays close to it.
        let (ticks, distance) = match centre {
            Some(_) => (ticks(rules.mark_time / 3.0), rules.landing_distance),
            None => (ticks(rules.mark_time), rules.mark_distance),
        };
        let extra = if enemy.is_announced() { ROOM_FOR_BOSSES } else { 0 };
        let mut room = (caps.enemies + extra).saturating_sub(self.census.enemies);
        if enemy.body == Physique::Rigid {
            room = room.min((caps.rigid_enemies + extra).saturating_sub(self.census.rigid));
        }
        let spread = 1.5 * enemy.radius * (count as f32).sqrt();
        let (mut centre, mut marked) = (centre, 0);
        while marked < count.min(room) {
            let mut find = |distance| {
                find_ground(&self.terrain, *self.player, centre.map(|at| (at, spread)), enemy.radius, distance, dice)
            };
            // A small field may have no place that far from the player.
            let Some(at) = find(distance).or_else(|| find(rules.landing_distance)) else { break };
            centre.get_or_insert(at);
            self.commands.spawn((self.serials.issue(), Mark { enemy: enemy.id, at, ticks_left: ticks, ticks }));
            self.census.count(enemy);
            marked += 1;
        }
        self.tally.skipped_enemies += u64::from(count - marked);
    }
}

pub fn mark_summons(mut summons: ResMut<Summons>, mut dice: ResMut<Scatter>, mut marker: Marker) {
    for summon in summons.drain(..) {
        marker.mark(summon.enemy, summon.count, Some(summon.at), &mut dice);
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
        let radius = nursery.book.enemies.get(mark.enemy).map_or(0.0, |enemy| enemy.radius);
        let distance = nursery.book.rules.spawning.landing_distance;
        if mark.at.distance(player.0.now) >= player.1.radius + radius + distance {
            nursery.commands.entity(entity).despawn();
            // Else it would pay to keep a boss alive.
            let points = (nursery.clock.tick > nursery.clock.length).then_some(0.0);
            nursery.place(&Placed {
                enemy: mark.enemy,
                start: Start { at: mark.at, points, ..default() },
                course: None,
            });
        } else {
            let wanted = Some((mark.at, radius + distance));
            mark.at = find_ground(&nursery.terrain, *player, wanted, radius, distance, &mut dice).unwrap_or(mark.at);
            mark.ticks_left = mark.ticks;
        }
    }
}
