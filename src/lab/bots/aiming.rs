//! When a bot uses a power, and on whom.

use bevy::prelude::*;

use super::sight::Scene;
use crate::{
    arena::{Actions, Aura, Body, GridBody, Identity, Position, PowerAdviser},
    balance::Hand,
    playthrough::Playthrough,
};

/// Gives the offset from the player at which to aim the power in `hand`, if its advice says to use it now. A power that
/// steals prefers a rival or a boss to the nearest enemy.
pub fn aim_for(play: &Playthrough, scene: &Scene, hand: Hand) -> Option<Vec2> {
    let arena = play.arena();
    let at = arena.player::<Position>().now;
    let slot = arena.player::<Actions>().of_power(arena.player(), hand)?;
    if scene.bombs.is_empty() && (!slot.cooldown.is_ready() || arena.player::<Aura>().0 < slot.action.aura) {
        return None;
    }
    let who = arena.player::<Identity>().who;
    let radius = arena.player::<Body>().radius;
    let can_see = |foe: &GridBody| arena.can_be_seen(foe.entity);
    let adviser = PowerAdviser {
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
        // The bot saves the power for a preferred target that is nearly in reach.
        Some(target) if target.gap(at) < 6.0 => advise(Some(target)),
        Some(target) => advise(Some(target)).or_else(|| advise(scene.nearest)),
        None => advise(scene.nearest),
    }
}
