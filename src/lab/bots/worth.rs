//! A bot's estimate of a build's strength. It uses only the entries' data, so it can judge a new entry.

use crate::{
    balance::{Action, Balance, Condition, Cue, Effect, Emission, Form, Path, Quirk, Subject, Trigger},
    rules::{Stats, factor},
    run::{Pace, Run, StatsAtPace},
};

/// The seconds of healing that count as health.
const HEALING_COUNTS_FOR: f32 = 20.0;
/// The seconds of play whose lasting gains count as gained already.
const GAINS_COUNT_FOR: f32 = 200.0;
/// The share of foes that are taken to meet any conditions on them.
const FOES_THAT_QUALIFY: f32 = 0.25;
/// The share of a wave that the bot is taken to spend at each pace.
const PACES: [(Pace, f32); 2] = [(Pace::Fleeing, 0.35), (Pace::Charging, 0.65)];

/// Gives roughly how many times a second `cue` happens in a busy wave.
fn rate_of(cue: Cue, stats: &Stats) -> f32 {
    match cue {
        Cue::Hit => 10.0,
        Cue::Crit => 0.1 * (stats.crit_chance + 5.0).clamp(0.0, 100.0),
        Cue::Kill | Cue::Pickup => 4.0,
        Cue::Dodge => 0.003 * stats.dodge.clamp(0.0, 100.0),
        Cue::Hurt | Cue::Steal => 0.25,
        Cue::Power => 0.4,
        Cue::Robbed | Cue::WaveStart | Cue::WaveEnd | Cue::LevelUp | Cue::Reroll => 0.025,
        Cue::Attack => 4.0,
        Cue::NearMiss | Cue::SharpTurn => 0.8,
        Cue::Purchase | Cue::WallStruck => 0.07,
        Cue::Death | Cue::Spared => 0.0,
    }
}

/// Gives roughly how many times more `effects` deal to a crowd than to one foe. `reach` is in metres.
fn crowd_factor(effects: &[Effect], reach: f32) -> f32 {
    let area = |radius: f32| 1.0 + 0.22 * radius * radius;
    let factor = |emission: &Emission| {
        let own = match emission.form {
            Form::Touch { .. } => 1.0,
            Form::Thrust { width, .. } => 1.0 + 0.2 * reach * width,
            Form::Sweep { arc, .. } => 1.0 + (area(reach + 0.5) - 1.0) * arc / 360.0,
            Form::Ram { .. } => area(reach + 1.0),
            Form::Beam { width } => 1.0 + 0.08 * reach.min(15.0) * (width + 0.8),
            Form::Area { radius } => area(radius),
            Form::Trap { snare } => 0.6 * area(snare.blast),
            Form::Shot { flight } if flight.path == Path::Return => 1.0 + 0.1 * reach,
            Form::Shot { flight } => 1.0 + 0.6 * (flight.pierce + flight.bounce).min(10) as f32,
        };
        own * crowd_factor(&emission.on_hit, reach).max(crowd_factor(&emission.on_end, reach))
    };
    effects.iter().filter_map(Effect::emission).map(factor).reduce(f32::max).unwrap_or(1.0)
}

/// Whether one of the conditions asks for low health.
fn needs_low_health(only_if: &[Condition]) -> bool {
    only_if.iter().any(|condition| matches!(condition, Condition::HealthBelow(_)))
}

/// Estimates how many times a second `action` is used, by the `stats` that count for it.
fn uses(balance: &Balance, at_pace: &StatsAtPace, stats: &Stats, action: &Action) -> f32 {
    let odds = if needs_low_health(&action.only_if) { 0.3 } else { at_pace.odds(balance, &action.only_if) };
    let odds = odds * if action.only_if_other.is_empty() { 1.0 } else { FOES_THAT_QUALIFY } / action.every as f32;
    let paid_for = if action.aura > 0.0 { 0.5 * at_pace.stats.aura_regen.max(0.0) / action.aura } else { f32::MAX };
    let most = (1.0 / action.cooldown(&balance.rules, stats)).min(paid_for);
    odds * match action.when {
        _ if action.lacks_other_party() => 0.0,
        Trigger::Ready => most,
        Trigger::Press => 0.6 * most,
        Trigger::On(cue) => most.min(rate_of(cue, &at_pace.stats)),
    }
}

/// What actions and stances give the player other than damage.
#[derive(Default)]
struct SupportEstimate {
    /// The health restored each second.
    healing: f32,
    /// The points gained each second.
    income: f32,
    /// The share of the time in which nothing can hit the player.
    immunity: f32,
}

/// Estimates the build's support, and adds each status to `stats` by the share of the time that the player has it.
fn support(balance: &Balance, at_pace: &StatsAtPace, stats: &mut Stats) -> SupportEstimate {
    let mut support = SupportEstimate::default();
    let mut statuses = Vec::new();
    for (_, action) in at_pace.actions(balance) {
        let uses = uses(balance, at_pace, &at_pace.stats, action);
        for effect in &action.effects {
            match *effect {
                Effect::Mint(points) => support.income += points * uses,
                _ if action.on == Subject::Other => {}
                Effect::Heal(amount) => support.healing += amount * uses,
                Effect::Refill(aura) => stats.aura_regen += aura * uses,
                Effect::Apply { status, seconds, stacks } => {
                    let most = balance.statuses.get(status).map_or(1, |status| status.max_stacks) as f32;
                    statuses.push((status, (seconds * uses * stacks as f32).min(0.85 * most)))
                }
                Effect::Gain(ref amounts) => {
                    for (&stat, amount) in amounts {
                        stats.add_one(stat, amount * uses * GAINS_COUNT_FOR);
                    }
                }
                Effect::Remove { .. } | Effect::Plus { .. } => {}
                Effect::Emit { .. } | Effect::Damage(_) | Effect::Rally { .. } | Effect::Spawn { .. } => {}
                Effect::Dash { .. } | Effect::Blink(_) | Effect::Brake { .. } | Effect::Die => {}
            }
        }
    }
    let stances =
        at_pace.sources.iter().filter_map(|&source| balance.traits(source)).flat_map(|traits| &traits.stances);
    let when_hurt = stances.filter(|stance| needs_low_health(&stance.only_if));
    statuses.extend(when_hurt.map(|stance| (stance.status, 0.2)));
    // A status with several sources counts once, at its largest share.
    statuses.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    statuses.dedup_by_key(|status| status.0);
    for (traits, share) in statuses.iter().filter_map(|&(id, share)| Some((&balance.statuses.get(id)?.traits, share))) {
        for (&stat, amount) in traits.stats.iter() {
            stats[stat] += amount * share;
        }
        stats.multiply_damage(1.0 + (traits.damage_multiplier - 1.0) * share);
        let shields = traits.quirks.iter().any(|quirk| matches!(quirk, Quirk::Intangible | Quirk::Reflects));
        support.immunity += if shields { share.min(1.0) } else { 0.0 };
    }
    support
}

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
        let at_pace = run.stats_at(balance, pace);
        let mut stats = at_pace.stats;
        let SupportEstimate { mut healing, income, immunity } = support(balance, &at_pace, &mut stats);
        let at_pace = at_pace.with(stats);
        let mut offense = 5.0;
        for (source, action) in at_pace.actions(balance) {
            let stats = at_pace.stats_for(balance, source);
            let reach = rules.reach(action.range, &stats);
            let uses = uses(balance, &at_pace, &stats, action);
            let in_reach = if action.when == Trigger::Ready { (reach + 1.0) / (reach + 3.5) } else { 0.7 };
            let on_one = if uses > 0.0 { at_pace.damage_every(balance, 1.0 / uses, source, action) } else { 0.0 };
            let dealt =
                on_one * in_reach * crowd_factor(&action.shaped(&stats).as_ref().unwrap_or(action).effects, reach);
            offense += dealt;
            healing += 0.3 * dealt * rules.life_steal(action.base_numbers.life_steal, &stats) / 100.0;
        }
        let health = stats.full_health() + HEALING_COUNTS_FOR * (healing + stats.hp_regen.max(0.0));
        let defense = health / rules.share_that_lands(&stats).max(0.01) / (1.0 - immunity.min(0.8));
        let fortune =
            0.04 * ln(rules.drops.reach(&stats) + 1.0) + 0.06 * ln(1.0 + stats.luck / 100.0) + 0.02 * income.min(10.0);
        share
            * (ln(offense)
                + 0.8 * ln(defense)
                + 0.5 * ln(rules.move_speed(&stats).min(13.0))
                + fortune
                + bargains(&stats))
    };
    PACES.map(at_pace).iter().sum()
}
