//! How good a bot takes a build to be. It goes by the entries' data alone, so it can judge a new one.

use crate::{
    balance::{Action, Balance, Condition, Cue, Effect, Emission, Form, Path, Quirk, Subject, Trigger},
    rules::Stats,
    run::{Bearing, Pace, Run},
};

/// Seconds of healing that count as health.
const HEALING_COUNTS_FOR: f32 = 20.0;
/// The share of a wave that it spends at each pace.
const PACES: [(Pace, f32); 2] = [(Pace::Fleeing, 0.35), (Pace::Charging, 0.65)];

/// Times a second, roughly, in a busy wave.
fn rate_of(cue: Cue, stats: &Stats) -> f32 {
    match cue {
        Cue::Hit => 10.0,
        Cue::Crit => 0.1 * (stats.crit_chance + 5.0).clamp(0.0, 100.0),
        Cue::Kill | Cue::Pickup => 4.0,
        Cue::Dodge => 0.003 * stats.dodge.clamp(0.0, 100.0),
        Cue::Hurt | Cue::Steal => 0.25,
        Cue::Power => 0.4,
        Cue::Robbed | Cue::WaveStart => 0.025,
        Cue::Death => 0.0,
    }
}

/// How many times what it deals to one foe it deals to a crowd, roughly. `reach` is in metres.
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
    let emissions =
        effects.iter().filter_map(|effect| if let Effect::Emit { emission } = effect { Some(emission) } else { None });
    emissions.map(factor).reduce(f32::max).unwrap_or(1.0)
}

/// Uses a second.
fn uses(balance: &Balance, bearing: &Bearing, action: &Action) -> f32 {
    let when_hurt = action.only_if.iter().any(|condition| matches!(condition, Condition::HealthBelow(_)));
    let odds = if when_hurt { 0.3 } else { bearing.odds(&action.only_if) };
    let paid_for = if action.aura > 0.0 { 0.5 * bearing.stats.aura_regen.max(0.0) / action.aura } else { f32::MAX };
    let most = (1.0 / action.cooldown(&balance.rules, &bearing.stats)).min(paid_for);
    odds * match action.when {
        _ if action.lacks_other_party() => 0.0,
        Trigger::Ready => most,
        Trigger::Press => 0.6 * most,
        Trigger::On(cue) => most.min(rate_of(cue, &bearing.stats)),
    }
}

/// What actions and stances give the player other than damage.
#[derive(Default)]
struct Favours {
    /// Health a second.
    healing: f32,
    /// Points a second.
    income: f32,
    /// Share of the time in which nothing can hit it.
    immunity: f32,
}

/// Adds each status that the player has part of the time to `stats`, by that part.
fn favours(balance: &Balance, bearing: &Bearing, stats: &mut Stats) -> Favours {
    let mut favours = Favours::default();
    let mut statuses = Vec::new();
    for action in bearing.actions(balance) {
        let uses = uses(balance, bearing, action);
        for effect in &action.effects {
            match *effect {
                Effect::Mint(points) => favours.income += points * uses,
                _ if action.on == Subject::Other => {}
                Effect::Heal(amount) => favours.healing += amount * uses,
                Effect::Refill(aura) => stats.aura_regen += aura * uses,
                Effect::Apply { status, seconds } => statuses.push((status, (seconds * uses).min(0.85))),
                _ => {}
            }
        }
    }
    let stances = bearing.givers.iter().filter_map(|&giver| balance.traits(giver)).flat_map(|traits| &traits.stances);
    let when_hurt =
        stances.filter(|stance| stance.only_if.iter().any(|condition| matches!(condition, Condition::HealthBelow(_))));
    statuses.extend(when_hurt.map(|stance| (stance.status, 0.2)));
    statuses.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    statuses.dedup_by_key(|status| status.0);
    for (traits, share) in statuses.iter().filter_map(|&(id, share)| Some((&balance.statuses.get(id)?.traits, share))) {
        traits.stats.iter().for_each(|(&stat, amount)| stats[stat] += amount * share);
        stats.multiply_damage(1.0 + (traits.damage_multiplier - 1.0) * share);
        let shields = traits.quirks.iter().any(|quirk| matches!(quirk, Quirk::Intangible | Quirk::Reflects));
        favours.immunity += if shields { share } else { 0.0 };
    }
    favours
}

/// A logarithm, so that a difference is a share by which one build is the stronger.
pub fn worth(balance: &Balance, run: &Run) -> f32 {
    let (rules, ln) = (&balance.rules, |value: f32| bevy::math::ops::ln(value.max(1e-3)));
    let at_pace = |(pace, share): (Pace, f32)| {
        let bearing = run.bearing(balance, pace);
        let mut stats = bearing.stats;
        let Favours { mut healing, income, immunity } = favours(balance, &bearing, &mut stats);
        let (bearing, mut offense) = (bearing.with(stats), 5.0);
        for action in bearing.actions(balance) {
            let (reach, uses) = (rules.reach(action.range, &stats), uses(balance, &bearing, action));
            let in_reach = if action.when == Trigger::Ready { (reach + 1.0) / (reach + 3.5) } else { 0.7 };
            let on_one = if uses > 0.0 {
                balance.damage_per_second_every(1.0 / uses, action, &stats, bearing.meeting)
            } else {
                0.0
            };
            let dealt = on_one * in_reach * crowd_factor(&action.effects, reach);
            offense += dealt;
            healing += 0.3 * dealt * rules.life_steal(action.strike.life_steal, &stats) / 100.0;
        }
        let health = stats.full_health() + HEALING_COUNTS_FOR * (healing + stats.hp_regen.max(0.0));
        let defense = health / rules.share_that_lands(&stats).max(0.01) / (1.0 - immunity.min(0.8));
        let fortune =
            0.04 * ln(rules.drops.reach(&stats) + 1.0) + 0.06 * ln(1.0 + stats.luck / 100.0) + 0.02 * income.min(10.0);
        share * (ln(offense) + 0.8 * ln(defense) + 0.5 * ln(rules.move_speed(&stats).min(13.0)) + fortune)
    };
    PACES.map(at_pace).iter().sum()
}
