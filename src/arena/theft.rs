//! Points, and how a hit moves them from one purse to another.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{combat::Combat, *};
use crate::{balance::Cue, rules::stolen};

#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Purse(pub f32);

/// Which uses have robbed which bodies, for as long as something of the use is on the field.
#[derive(Resource, Reflect, Clone, Debug, Default)]
#[reflect(opaque, Clone, Debug)]
pub struct Thefts(pub BTreeSet<(u64, Serial)>);

pub fn forget_thefts(mut thefts: ResMut<Thefts>, attacks: Query<&Attack>) {
    if !thefts.0.is_empty() {
        let live: BTreeSet<u64> = attacks.iter().map(|attack| attack.number).collect();
        thefts.0.retain(|(number, _)| live.contains(number));
    }
}

impl Combat<'_, '_> {
    /// One use robs a body once. What a dead enemy's shot takes goes into its drop, and so to the player.
    pub fn steal(&mut self, attack: &Attack, entity: Entity, at: Vec2) {
        let Ok(mut target) = self.bodies.get_mut(entity) else { return };
        let (thief, victim) = (attack.who, target.identity.who);
        if attack.steal <= 0.0 || !self.thefts.0.insert((attack.number, victim.serial)) {
            return;
        }
        let defense = target.powers.map_or(0.0, |powers| self.book.defense(powers.0));
        let amount = stolen(target.purse.0, attack.steal, defense);
        target.purse.0 -= amount;
        *if victim.side() == Side::Player { &mut self.tally.lost } else { &mut self.tally.stolen } += amount;
        let is_dropped = thief.side() == Side::Enemies && !self.is_alive(attack.owner);
        self.tally.earned += if is_dropped { amount } else { 0.0 };
        if let Ok(mut taker) = self.bodies.get_mut(if is_dropped { entity } else { attack.owner }) {
            taker.purse.0 += amount;
        }
        self.ledger.count_theft(attack, amount);
        if amount > 0.0 {
            self.cues.raise_by(attack, attack.owner, Cue::Steal, Some(entity));
            self.cues.raise_by(attack, entity, Cue::Robbed, Some(attack.owner));
        }
        self.events.push(ArenaEvent::Stole { thief, victim, amount, at });
    }
}
