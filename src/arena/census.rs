//! How much is on the field, for the caps.

use bevy::prelude::*;

use super::*;
use crate::{
    balance::{Enemy, Physique},
    rules::{Caps, ROOM_FOR_BOSSES},
};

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
    pub(super) fn count(&mut self, enemy: &Enemy, physique: Physique) {
        self.enemies += 1;
        self.rigid += u32::from(physique == Physique::Rigid);
        self.bosses += u32::from(enemy.boss);
    }

    /// How many more of this enemy the caps allow.
    pub(super) fn room_for(&self, enemy: &Enemy, caps: &Caps) -> u32 {
        let room = (caps.enemies + extra_room(enemy)).saturating_sub(self.enemies);
        if enemy.body == Physique::Rigid { room.min(self.room_for_rigid(enemy, caps)) } else { room }
    }

    pub(super) fn room_for_rigid(&self, enemy: &Enemy, caps: &Caps) -> u32 {
        (caps.rigid_enemies + extra_room(enemy)).saturating_sub(self.rigid)
    }
}

fn extra_room(enemy: &Enemy) -> u32 {
    if enemy.is_announced() { ROOM_FOR_BOSSES } else { 0 }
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
        census.count(enemy, enemy.body);
    }
    for attack in &attacks {
        census.shots[attack.who.side() as usize] += 1;
    }
}
