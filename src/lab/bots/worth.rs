//! A bot's estimate of a build's strength. It uses only the entries' data, so it can judge a new entry.

use crate::{
    balance::Balance,
    rules::{Stats, factor},
    run::{BuildEstimate, Pace, Run, Setting},
};

/// The seconds of healing that count as health.
const HEALING_COUNTS_FOR: f32 = 20.0;
/// The share of the foes near the player that its slows, stuns, pushes and lures are taken to reach.
const FOES_HINDERED: f32 = 0.1;
/// The share of a wave that the bot is taken to spend at each pace.
const PACES: [(Pace, f32); 2] = [(Pace::Fleeing, 0.35), (Pace::Charging, 0.65)];

/// Gives what the stats of the shop and of the enemies are worth, on the scale of `worth`.
fn bargains(stats: &Stats) -> f32 {
    let ln = |percent: f32| bevy::math::ops::ln(factor(percent).max(0.2));
    let income = ln(stats.enemy_points) + ln(stats.enemy_count) - ln(stats.prices) - 0.1 * ln(stats.reroll_price);
    0.6 * income - ln(stats.enemy_health) - 0.5 * ln(stats.enemy_count) + 0.03 * stats.offers + 0.1 * stats.weapon_slots
}

/// Gives the build's strength as a logarithm, so that a difference is the share by which one build is stronger.
///
/// It is a weighted sum of the logarithms of offense, defense and speed, with a little for pickup reach, luck and
/// income, averaged over the paces.
pub fn worth(balance: &Balance, run: &Run) -> f32 {
    let rules = &balance.rules;
    let ln = |value: f32| bevy::math::ops::ln(value.max(1e-3));
    let at_pace = |(pace, share): (Pace, f32)| {
        let BuildEstimate { stats, damage, healing, life_stolen, income, immunity, hindrance } =
            run.estimate(balance, pace, Setting::Wave);
        // Most stolen life comes when health is full.
        let health = stats.full_health() + HEALING_COUNTS_FOR * (healing + 0.3 * life_stolen + stats.hp_regen.max(0.0));
        let exposure = (1.0 - immunity.min(0.8)) * (1.0 - FOES_HINDERED * hindrance);
        let defense = health / rules.share_that_lands(&stats).max(0.01) / exposure;
        let fortune =
            0.04 * ln(rules.drops.reach(&stats) + 1.0) + 0.06 * ln(1.0 + stats.luck / 100.0) + 0.02 * income.min(10.0);
        share
            * (ln(5.0 + damage)
                + 0.8 * ln(defense)
                + 0.5 * ln(rules.move_speed(&stats).min(13.0))
                + fortune
                + bargains(&stats))
    };
    PACES.map(at_pace).iter().sum()
}
