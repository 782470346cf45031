//! How much of the balance's caps is in use, and what they have kept out.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{identity::Side, setup::ActiveBalance};
use crate::{
    balance::{Enemy, Physique},
    rules::{Caps, ROOM_FOR_BOSSES},
};

/// How much of each cap is in use. An enemy counts from the moment that its mark appears.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default)]
pub struct CapUsage {
    /// The number of enemies of all kinds.
    pub enemies: u32,
    /// The number of rigid enemies.
    pub rigid: u32,
    /// The number of bosses.
    pub bosses: u32,
    /// The number of shots, blades and traps, indexed by `Side`.
    pub shots: [u32; 2],
    /// The number of effects in this tick, indexed by `Side`.
    pub effects: [u32; 2],
    /// What the caps have kept out. Unlike the rest, it is not counted anew in each tick.
    pub skipped: Skipped,
}

impl CapUsage {
    /// Counts one more enemy, which arrives with this physique.
    pub(crate) fn count(&mut self, enemy: &Enemy, physique: Physique) {
        self.enemies += 1;
        self.rigid += u32::from(physique == Physique::Rigid);
        self.bosses += u32::from(enemy.boss);
    }

    /// Gives how many more of this enemy the caps allow.
    pub(crate) fn room_for(&self, enemy: &Enemy, caps: &Caps) -> u32 {
        let room = (caps.enemies + extra_room(enemy)).saturating_sub(self.enemies);
        if enemy.body == Physique::Rigid { room.min(self.room_for_rigid(enemy, caps)) } else { room }
    }

    /// Gives how many more of this enemy the cap on rigid enemies allows.
    pub(crate) fn room_for_rigid(&self, enemy: &Enemy, caps: &Caps) -> u32 {
        (caps.rigid_enemies + extra_room(enemy)).saturating_sub(self.rigid)
    }
}

/// Gives the room beyond the caps that is kept for bosses and rivals.
fn extra_room(enemy: &Enemy) -> u32 {
    if enemy.is_announced() { ROOM_FOR_BOSSES } else { 0 }
}

/// How much the caps have kept out of the wave so far.
#[derive(Reflect, Clone, Copy, Debug, Default)]
pub struct Skipped {
    /// The enemies that found no room.
    pub enemies: u64,
    /// The shots, blades and traps that found no room.
    pub shots: u64,
    /// The effects and strikes that came after a tick's cap was used up.
    pub effects: u64,
}

/// Holds each side to the caps on effects and shots, and counts what that keeps out.
#[derive(SystemParam)]
pub struct EffectBudget<'w> {
    balance: Res<'w, ActiveBalance>,
    usage: ResMut<'w, CapUsage>,
}

impl EffectBudget<'_> {
    /// Whether the side has used up this tick's effects. If so, one more counts as skipped.
    pub fn is_used_up(&mut self, side: Side) -> bool {
        let is_used_up = self.usage.effects[side as usize] >= self.balance.rules.caps.effects_per_tick;
        self.usage.skipped.effects += u64::from(is_used_up);
        is_used_up
    }

    /// Counts one effect against the tick's cap, and says whether there was room for it.
    pub fn spend(&mut self, side: Side) -> bool {
        let has_room = !self.is_used_up(side);
        self.usage.effects[side as usize] += u32::from(has_room);
        has_room
    }

    /// Counts the first of `wanted` shots, and says whether there was room for it. Without room, all count as skipped.
    pub fn add_shot(&mut self, side: Side, wanted: u64) -> bool {
        let has_room = self.usage.shots[side as usize] < self.balance.rules.caps.shots;
        self.usage.shots[side as usize] += u32::from(has_room);
        self.usage.skipped.shots += if has_room { 0 } else { wanted };
        has_room
    }
}
