//! Pressing a power: the player by its intent, and rivals and bots by each power's advice.

use bevy::prelude::*;

use super::{brains::Mind, *};
use crate::balance::{Fires, Giver, Hand, Pair, Quirk};

/// The player has one, and so has every rival.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Powers(pub Pair);

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Aimed {
    /// A unit vector.
    pub aim: Vec2,
    /// Metres to the point that it is aimed at, if it is aimed at a point.
    pub distance: Option<f32>,
}

impl Aimed {
    pub fn at(offset: Vec2, otherwise: Vec2) -> Self {
        Self { aim: offset.normalize_or(otherwise), distance: Some(offset.length()) }
    }
}

impl Actions {
    pub fn of_power(&self, powers: &Powers, hand: Hand) -> Option<&Slot> {
        let giver = Giver::Power(powers.0.get(hand)?);
        self.iter().find(|slot| slot.key.giver == giver)
    }
}

impl Trap {
    /// Whether `user`'s next press of that power sets it off.
    pub fn waits_for(&self, attack: &Attack, user: Serial, giver: Giver) -> bool {
        self.snare.fires == Fires::OnPress && attack.who.serial == user && attack.giver == giver
    }
}

/// What a rival or a bot goes by.
pub struct Adviser<'a> {
    pub balance: &'a Balance,
    pub grid: &'a Grid,
    pub terrain: &'a Terrain,
    pub who: Who,
    pub at: Vec2,
    pub radius: f32,
    /// Says whether a foe is in view, and not hidden.
    pub can_see: &'a dyn Fn(&Occupant) -> bool,
}

impl Adviser<'_> {
    /// Where to aim this power now, from the user, if now is a good time. `foe` is where it sees its foe.
    pub fn advise<'t>(
        &self,
        slot: &Slot,
        foe: Option<Occupant>,
        mut traps: impl Iterator<Item = (&'t Attack, &'t Trap, &'t Position)>,
    ) -> Option<Vec2> {
        let Giver::Power(id) = slot.key.giver else { return None };
        if let Some((_, trap, position)) =
            traps.find(|(attack, trap, _)| trap.waits_for(attack, self.who.serial, slot.key.giver))
        {
            return self
                .grid
                .nearest(self.who.side().foes(), position.now, trap.snare.blast, self.can_see)
                .map(|_| Vec2::X);
        }
        let (advice, foe) = (self.balance.powers.get(id)?.advice, foe?);
        let is_lobbed = slot.action.form().is_some_and(|form| form.is_lobbed());
        let in_range =
            (advice.beyond..=advice.within.unwrap_or(slot.reach)).contains(&(foe.gap(self.at) - self.radius).max(0.0));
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
);

/// A press sets off the user's own bomb if one waits for it, and otherwise asks for the power.
pub fn press_powers(
    (book, grid, terrain): (Res<Book>, Res<Grid>, Res<Terrain>),
    (intent, lure): (Res<Intent>, Res<Lure>),
    mut users: Query<User>,
    mut traps: Query<(&Attack, &mut Trap, &Position)>,
) {
    for (&Identity { who, .. }, powers, position, body, motion, aura, quirks, mut actions, mind) in &mut users {
        let (at, radius, can_see) = (position.now, body.radius, &|_: &Occupant| !lure.is_stale);
        let adviser = Adviser { balance: &book, grid: &grid, terrain: &terrain, who, at, radius, can_see };
        let seen = lure.seen_from(position.now, *quirks, &book.rules.quirks).filter(|_| !lure.is_stale);
        let foe = grid.player.zip(seen).map(|(player, at)| Occupant { at, ..player });
        let mut is_armed = false;
        for (hand, power) in powers.0.by_hand() {
            let giver = Giver::Power(power);
            let Some(slot) = actions.iter_mut().find(|slot| slot.key.giver == giver) else { continue };
            is_armed |= slot.cooldown.is_ready() && aura.0 >= slot.action.aura && slot.action.steal > 0.0
                || slot.windup.is_some();
            slot.pressed = match who.species {
                Species::Player => intent.presses[hand as usize].then(|| intent.press(motion.heading)),
                Species::Enemy(_) => {
                    adviser.advise(slot, foe, traps.iter()).map(|offset| Aimed::at(offset, motion.heading))
                }
            };
            slot.pressed = slot.pressed.filter(|_| !quirks.has(Quirk::Stunned));
            if slot.pressed.is_some() {
                for (_, mut trap, _) in
                    traps.iter_mut().filter(|(attack, trap, _)| trap.waits_for(attack, who.serial, giver))
                {
                    (trap.is_set_off, slot.pressed) = (true, None);
                }
            }
        }
        mind.into_iter().for_each(|mut mind| mind.is_armed = is_armed);
    }
}
