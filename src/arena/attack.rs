//! One use of an action, as data. Shots, blades, traps, zones and burns carry it, so it outlives its user.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    identity::{Serial, Side, Who},
    stat_origins::StatOrigins,
};
use crate::{
    balance::{Action, Source},
    rules::AttackNumbers,
    run::ActionKey,
};

/// One use of an action, with its owner's stats at that moment. It may outlive the owner.
#[derive(Component, Reflect, Clone, Debug)]
pub struct Attack {
    /// The entity of the body that attacks, which may be gone. A shot that is turned back changes owner.
    pub owner: Entity,
    /// The owner's serial and species, which stay valid once it is gone.
    pub who: Who,
    /// The entry that the action belongs to. For an ally of the player's, it is the entry that deployed it.
    pub source: Source,
    /// The damage and the other numbers of the strike, at the user's stats.
    pub numbers: AttackNumbers,
    /// Where the user's stats came from.
    pub origins: StatOrigins,
    /// Whether the attack is critical. All its pellets, pierces, bounces and explosions share the one roll.
    pub crit: bool,
    /// The share of the damage that falloff has left, starting at 1.
    pub share: f32,
    /// What `Plus` effects have added to the base damage, which each `Heal`, `Refill` and `Mint` also gains.
    pub bonus: f32,
    /// The part of `bonus` that follows the health which the target has left.
    pub bonus_from_health: f32,
    /// The action's reach in metres, at the user's stats.
    pub reach: f32,
    /// The metres to the point that the attack was aimed at, if it was aimed at a point.
    pub distance: Option<f32>,
    /// The percentage of a target's points that the attack steals, before the target's defense.
    pub steal: f32,
    /// The attack's number among the wave's uses, from 1.
    pub number: u64,
    /// The procs that led to the attack.
    pub lineage: Lineage,
    /// Whether `Mint` still pays after time is up. Only the death of a body that arrived in time sets off such an
    /// attack.
    pub mints_late: bool,
}

impl Attack {
    /// Makes a plain attack that reaches `reach` metres. It is not critical, steals nothing, and nothing has led to it.
    pub fn new(
        owner: Entity,
        who: Who,
        source: Source,
        numbers: AttackNumbers,
        reach: f32,
        origins: StatOrigins,
    ) -> Self {
        Self {
            owner,
            who,
            source,
            numbers,
            origins,
            crit: false,
            share: 1.0,
            bonus: 0.0,
            bonus_from_health: 0.0,
            reach,
            distance: None,
            steal: 0.0,
            number: 0,
            lineage: Lineage::default(),
            mints_late: false,
        }
    }

    /// Gives the side that the attack can hit.
    pub fn foes(&self) -> Side {
        self.who.side().foes()
    }
}

/// An action that has been paid for and aimed.
#[derive(Reflect, Clone, Debug)]
pub struct PreparedAction {
    /// The attack that the action's effects carry.
    pub attack: Attack,
    /// The action, as the balance defines it.
    pub action: Arc<Action>,
    /// The body that the action's effects act on.
    pub subject: Entity,
    /// Where the subject stood, in case it is gone when the action takes effect.
    pub at: Vec2,
    /// The direction of the use, as a unit vector.
    pub aim: Vec2,
}

/// The procs that led to an attack, latest first. It is empty for an action that goes by its clock or a press.
#[derive(Reflect, Clone, Debug, Default)]
#[reflect(opaque, Clone, Debug)]
pub struct Lineage(Option<Arc<(Serial, ActionKey, Lineage)>>);

impl Lineage {
    /// Gives this lineage with one more proc in front.
    pub fn then(&self, user: Serial, key: ActionKey) -> Self {
        Self(Some(Arc::new((user, key, self.clone()))))
    }

    /// Whether this action of this body is among the procs.
    pub fn contains(&self, user: Serial, key: ActionKey) -> bool {
        std::iter::successors(self.0.as_ref(), |link| link.2.0.as_ref()).any(|link| (link.0, link.1) == (user, key))
    }
}
