//! Presses powers: the player's by its `Intent`, and those of rivals and bots by each power's advice.

use bevy::prelude::*;

use super::traps::Trap;
use crate::{
    arena::{
        attack::Attack,
        body::{
            Body, Identity,
            action_slots::{Actions, Powers, Slot},
            motion::{Mind, Motion, Position},
            player::IntentDriven,
            quirks::Quirks,
            vitals::Aura,
        },
        crowd::grid::{Grid, GridBody},
        identity::{Serial, Who},
        intent::{Aimed, Intent},
        movement::brains::LastSeenPlayer,
        setup::ActiveBalance,
        terrain::Terrain,
    },
    balance::{Balance, Fires, Hand, Quirk, Source},
};

impl Actions {
    /// Gives the slot of the power in `hand`, if that hand holds one.
    pub fn of_power(&self, powers: &Powers, hand: Hand) -> Option<&Slot> {
        let source = Source::Power(powers.0.get(hand)?);
        self.iter().find(|slot| slot.key.source == source)
    }
}

impl Trap {
    /// Whether `user`'s next press of the power `source` sets this trap off. `attack` is the attack that laid the trap.
    pub fn waits_for(&self, attack: &Attack, user: Serial, source: Source) -> bool {
        self.snare.fires == Fires::OnPress && attack.who.serial == user && attack.source == source
    }
}

/// Decides for a rival or a bot when to press a power, and where to aim it.
pub struct PowerAdviser<'a> {
    /// The balance, which holds each power's advice.
    pub balance: &'a Balance,
    /// The bodies by place.
    pub grid: &'a Grid,
    /// The walls and rocks, which block the line of sight.
    pub terrain: &'a Terrain,
    /// The user of the powers.
    pub who: Who,
    /// The user's position.
    pub at: Vec2,
    /// The user's radius in metres.
    pub radius: f32,
    /// Says whether a foe is in view, and not hidden.
    pub can_see: &'a dyn Fn(&GridBody) -> bool,
}

impl PowerAdviser<'_> {
    /// Gives the offset from the user at which to aim the slot's power, or `None` if this is no time to press it.
    ///
    /// `foe` is the user's foe, placed where the user sees it.
    pub fn advise<'t>(
        &self,
        slot: &Slot,
        foe: Option<GridBody>,
        mut traps: impl Iterator<Item = (&'t Attack, &'t Trap, &'t Position)>,
    ) -> Option<Vec2> {
        let Source::Power(id) = slot.key.source else { return None };
        // A trap that waits for this press is set off once a foe is within its blast. The aim does not matter then.
        let waiting = traps.find(|(attack, trap, _)| trap.waits_for(attack, self.who.serial, slot.key.source));
        if let Some((_, trap, position)) = waiting {
            let in_blast = self.grid.nearest(self.who.side().foes(), position.now, trap.snare.blast, self.can_see);
            return in_blast.map(|_| Vec2::X);
        }
        let advice = self.balance.powers.get(id)?.advice;
        let foe = foe?;
        let is_lobbed = slot.action.form().is_some_and(|form| form.is_lobbed());
        let gap = (foe.gap(self.at) - self.radius).max(0.0);
        let in_range = (advice.beyond..=advice.within.unwrap_or(slot.reach)).contains(&gap);
        let is_good = slot.cooldown.is_ready() && in_range && (is_lobbed || self.terrain.in_sight(self.at, foe.at));
        is_good.then(|| Vec2::from_angle(advice.turn.to_radians()).rotate(foe.at - self.at))
    }
}

type User<'a> = (
    &'a Identity,
    &'a Powers,
    &'a Position,
    &'a Body,
    &'a Motion,
    &'a Aura,
    &'a Quirks,
    &'a mut Actions,
    Option<&'a mut Mind>,
    Has<IntentDriven>,
);

/// Passes each press to its power's slot, unless a trap of the user's waits for that press, which it sets off instead.
pub fn press_powers(
    (balance, grid, terrain): (Res<ActiveBalance>, Res<Grid>, Res<Terrain>),
    (intent, last_seen): (Res<Intent>, Res<LastSeenPlayer>),
    mut users: Query<User>,
    mut traps: Query<(&Attack, &mut Trap, &Position)>,
) {
    for (identity, powers, position, body, motion, aura, quirks, mut actions, mind, is_intent_driven) in &mut users {
        let who = identity.who;
        let at = position.now;
        let radius = body.radius;
        let can_see = &|_: &GridBody| !last_seen.is_stale;
        let adviser = PowerAdviser { balance: &balance, grid: &grid, terrain: &terrain, who, at, radius, can_see };
        let seen = last_seen.seen_from(position.now, *quirks, &balance.rules.quirks).filter(|_| !last_seen.is_stale);
        let foe = grid.player().zip(seen).map(|(player, at)| GridBody { at, ..player });
        let mut is_armed = false;
        for (hand, power) in powers.0.by_hand() {
            let source = Source::Power(power);
            let Some(slot) = actions.iter_mut().find(|slot| slot.key.source == source) else { continue };
            let can_steal = slot.cooldown.is_ready() && aura.0 >= slot.action.aura && slot.action.steal > 0.0;
            is_armed |= can_steal || slot.windup.is_some();
            slot.pressed = match is_intent_driven {
                true => intent.presses[hand as usize].then(|| intent.press(motion.heading)),
                false => adviser.advise(slot, foe, traps.iter()).map(|offset| Aimed::at(offset, motion.heading)),
            };
            slot.pressed = slot.pressed.filter(|_| !quirks.has(Quirk::Stunned));
            if slot.pressed.is_some() {
                let waiting = traps.iter_mut().filter(|(attack, trap, _)| trap.waits_for(attack, who.serial, source));
                for (_, mut trap, _) in waiting {
                    trap.is_set_off = true;
                    slot.pressed = None;
                }
            }
        }
        if let Some(mut mind) = mind {
            mind.is_armed = is_armed;
        }
    }
}
