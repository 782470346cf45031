//! How enemies arrive: drawn, scripted or summoned, and always marked on the ground first.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{outfit::Nursery, *};
use crate::{
    balance::{Enemy, EnemyId, Physique, Stage},
    rules::{TICKS_PER_SECOND, ticks},
    run::{Dice, Run, Stream},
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

#[derive(Resource, Reflect, Clone, Debug)]
pub struct Lottery {
    pub lots: Vec<Lot>,
    dice: Dice,
    /// The part of a draw that has built up.
    due: f64,
    /// Positions of the wave's scripted spawns that have come.
    scripted: Vec<usize>,
}

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Lot {
    pub enemy: EnemyId,
    pub pack: u32,
    /// Percent.
    pub share: f32,
    pub drawn: u32,
}

impl Lottery {
    pub fn new(balance: &Balance, run: &Run) -> Self {
        let mut lottery = Self { lots: Vec::new(), dice: run.dice(Stream::Lottery), due: 0.0, scripted: Vec::new() };
        lottery.weigh(balance, run.stage);
        lottery
    }

    /// Takes the shares from `balance`, and keeps the count of draws.
    pub(super) fn weigh(&mut self, balance: &Balance, stage: Stage) {
        let drawn = |enemy| self.lots.iter().find(|lot| lot.enemy == enemy).map_or(0, |lot| lot.drawn);
        let shares = balance.shares(balance.planet(stage), stage.wave).into_iter();
        self.lots = shares
            .map(|(recruit, share)| Lot {
                enemy: recruit.enemy,
                pack: recruit.pack,
                share,
                drawn: drawn(recruit.enemy),
            })
            .collect();
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.dice.peek()
    }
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

/// What the caps count. Enemies include those that are only marked.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default)]
pub struct Census {
    pub enemies: u32,
    pub rigid: u32,
    pub bosses: u32,
    /// Shots, blades and traps, by side.
    pub shots: [u32; 2],
    /// Effects this tick, by side.
    pub effects: [u32; 2],
}

impl Census {
    fn count(&mut self, enemy: &Enemy) {
        self.enemies += 1;
        self.rigid += u32::from(enemy.body == Physique::Rigid);
        self.bosses += u32::from(enemy.boss);
    }
}

pub fn take_census(
    mut census: ResMut<Census>,
    book: Res<Book>,
    enemies: Query<(), (With<Body>, Without<Player>)>,
    rigid: Query<(), (With<Rigid>, Without<Player>)>,
    bosses: Query<(), With<Boss>>,
    marks: Query<&Mark>,
    attacks: Query<&Attack>,
) {
    let [enemies, rigid, bosses] = [enemies.count(), rigid.count(), bosses.count()].map(|count| count as u32);
    *census = Census { enemies, rigid, bosses, ..default() };
    for enemy in marks.iter().filter_map(|mark| book.enemies.get(mark.enemy)) {
        census.count(enemy);
    }
    for attack in &attacks {
        census.shots[attack.who.side() as usize] += 1;
    }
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
    fn mark(&mut self, enemy: EnemyId, count: u32, centre: Option<Vec2>, dice: &mut Dice) {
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

pub fn draw_lottery(
    mut lottery: ResMut<Lottery>,
    setup: Res<Setup>,
    clock: Res<WaveClock>,
    book: Res<Book>,
    mut marker: Marker,
) {
    if !setup.spawning {
        return;
    }
    let lottery = &mut *lottery;
    let wave = book.planet(setup.run.stage).wave(setup.run.stage.wave);
    for (index, scripted) in wave.scripted.iter().enumerate() {
        if clock.progress() >= scripted.at / wave.duration && !lottery.scripted.contains(&index) {
            lottery.scripted.push(index);
            marker.mark(scripted.enemy, scripted.count, None, &mut lottery.dice.fork());
        }
    }
    lottery.due +=
        f64::from(wave.draws_at_start.lerp(wave.draws_at_end, clock.progress())) / f64::from(TICKS_PER_SECOND);
    while lottery.due >= 1.0 {
        lottery.due -= 1.0;
        // How long a place takes to find depends on the player. The draws must not.
        let mut dice = lottery.dice.fork();
        let Some(drawn) = dice.pick(&lottery.lots, |lot| lot.share) else { continue };
        let lot = &mut lottery.lots[drawn];
        lot.drawn += 1;
        marker.mark(lot.enemy, lot.pack, None, &mut dice);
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
