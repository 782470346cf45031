//! Moves points from the purse of a body that is struck to that of its attacker.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{damage::CombatLog, targeting::Fighters};
use crate::{
    arena::{
        attack::Attack,
        events::ArenaEvent,
        identity::{Serial, Side},
    },
    balance::Cue,
    rules::stolen,
};

/// The thefts so far, each as the attack's number and its victim. One is kept while any entity carries its attack.
#[derive(Resource, Reflect, Clone, Debug, Default)]
#[reflect(opaque, Clone, Debug)]
pub struct Thefts(pub BTreeSet<(u64, Serial)>);

/// Forgets the thefts of attacks that are over.
pub fn forget_thefts(mut thefts: ResMut<Thefts>, attacks: Query<&Attack>) {
    if !thefts.0.is_empty() {
        let live: BTreeSet<u64> = attacks.iter().map(|attack| attack.number).collect();
        thefts.0.retain(|(number, _)| live.contains(number));
    }
}

impl Thefts {
    /// Takes the attack's share of the points of `entity`. One attack robs a body only once.
    ///
    /// What the player's allies take goes to the player, and what a dead enemy's attack takes goes straight back.
    pub fn steal(&mut self, fighters: &mut Fighters, log: &mut CombatLog, attack: &Attack, entity: Entity, at: Vec2) {
        let Ok(mut target) = fighters.bodies.get_mut(entity) else { return };
        let thief = attack.who;
        let victim = target.identity.who;
        if !self.0.insert((attack.number, victim.serial)) {
            return;
        }
        let defense = target.powers.map_or(0.0, |powers| fighters.balance.defense(powers.0));
        let amount = stolen(target.purse.0, attack.steal, defense);
        target.purse.0 -= amount;
        let is_returned = thief.side() == Side::Enemies && !fighters.is_alive(attack.owner);
        let player = fighters.grid.player().filter(|_| is_returned || thief.side() == Side::Player);
        if let Ok(mut taker) = fighters.bodies.get_mut(player.map_or(attack.owner, |player| player.entity)) {
            taker.purse.0 += amount;
        }
        if amount > 0.0 {
            log.cues.raise_by(attack, attack.owner, Cue::Steal, Some(entity));
            log.cues.raise_by(attack, entity, Cue::Robbed, Some(attack.owner));
        }
        log.events.push(ArenaEvent::Stole { thief, victim, source: attack.source, amount, is_returned, at });
    }
}
