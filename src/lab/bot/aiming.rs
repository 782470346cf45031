//! When a bot uses a power, and on whom.

use bevy::prelude::*;

use super::sight::Scene;
use crate::{arena::*, balance::Hand, playthrough::Playthrough};

/// Where to aim a power, if its advice says to use it now. A purse worth robbing is the better mark.
pub fn aim_for(play: &Playthrough, scene: &Scene, hand: Hand) -> Option<Vec2> {
    let (arena, at) = (play.arena(), play.arena().player::<Position>().now);
    let slot = arena.player::<Actions>().of_power(arena.player(), hand)?;
    if scene.bombs.is_empty() && (!slot.cooldown.is_ready() || arena.player::<Aura>().0 < slot.action.aura) {
        return None;
    }
    let (who, radius) = (arena.player::<Identity>().who, arena.player::<Body>().radius);
    let can_see = |foe: &Occupant| arena.can_be_seen(foe.entity);
    let adviser = Adviser {
        balance: play.balance(),
        grid: arena.resource(),
        terrain: arena.resource(),
        who,
        at,
        radius,
        can_see: &can_see,
    };
    let advise = |foe| adviser.advise(slot, foe, scene.bombs.iter().map(|(attack, trap, at)| (attack, trap, at)));
    match scene.rival.or(scene.boss).filter(|_| slot.action.steal > 0.0) {
        // It saves the power for a mark that is nearly in reach.
        Some(mark) if mark.gap(at) < 6.0 => advise(Some(mark)),
        Some(mark) => advise(Some(mark)).or_else(|| advise(scene.nearest)),
        None => advise(scene.nearest),
    }
}
