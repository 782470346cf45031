//! The lines of a card, which says what something is and what taking it would do to the build.

use super::{
    cache::Build,
    figure::{Figure, change},
};
use crate::{
    arena::Trial,
    balance::{Action, Balance, Condition, Cue, Effect, Form, TextLine, Tier, Tone, Trigger, brief},
    rules::{Stat, Stats},
    run::{Pace, Run, Ware},
};

/// One line of a card.
#[derive(Clone, Debug)]
pub enum CardLine {
    /// A small heading.
    Caption(&'static str),
    /// A paragraph.
    Words(TextLine),
    /// A name and its value.
    Value(&'static str, TextLine),
    /// A name and a value that has to be measured.
    Measured(&'static str, Figure),
}

fn value(name: &'static str, value: String) -> CardLine {
    CardLine::Value(name, TextLine(value, Tone::Plain))
}

/// Describes a weapon's attack in the hands of a wielder with `stats`.
pub fn attack(balance: &Balance, tier: &Tier, stats: &Stats) -> Vec<CardLine> {
    let rules = &balance.rules;
    let attack = rules.attack(&tier.base_numbers, stats);
    let mut lines = vec![
        CardLine::Words(TextLine(balance.describe_tier(tier), Tone::Plain)),
        value(
            "Damage",
            format!("{}, every {:.2} s", brief(attack.damage()), rules.weapon_cooldown(tier.cooldown, stats)),
        ),
        value("Reach", format!("{:.1} m", rules.reach(tier.range, stats))),
    ];
    let crit = || value("Crit", format!("{}% for ×{}", brief(attack.crit_chance), brief(attack.crit_multiplier)));
    lines.extend((attack.crit_chance > 0.0).then(crit));
    lines.extend((attack.life_steal > 0.0).then(|| value("Life Steal", format!("{}%", brief(attack.life_steal)))));
    let names = ["Scales"].into_iter().chain(std::iter::repeat(""));
    lines.extend(names.zip(tier.base_numbers.scalings()).map(|(name, scaling)| value(name, scaling)));
    lines
}

/// Whether an action could change the figures, but is never used in a trial or has worn off by its end.
fn is_left_out(action: &Action) -> bool {
    let is_for_good = |effect: &Effect| match *effect {
        Effect::Apply { seconds, .. } | Effect::Deploy { seconds, .. } => seconds >= 600.0,
        Effect::Emit { ref emission } => matches!(emission.form, Form::Zone { lasts: 600.0.., .. }),
        _ => false,
    };
    let is_never_used = match action.when {
        Trigger::On(Cue::WaveStart) => !action.effects.iter().any(is_for_good),
        Trigger::On(cue) => !cue.comes_in_a_trial(),
        Trigger::Ready | Trigger::Press => false,
    };
    let needs_more = action.only_if.iter().any(|condition| matches!(condition, Condition::HealthBelow(_)))
        || action.only_if_other.iter().any(|condition| matches!(condition, Condition::Boss | Condition::Tagged(_)));
    let could_count = |effect: &Effect| !matches!(effect, Effect::Mint(_) | Effect::Gain(_) | Effect::Plus { .. });
    (is_never_used || needs_more) && action.effects.iter().any(could_count)
}

/// Describes a weapon or a perk as `run` would have it, with what it has gained so far.
pub fn ware(balance: &Balance, run: &Run, ware: Ware) -> Vec<CardLine> {
    let source = ware.source();
    let aside = |words: String| TextLine(words, Tone::Aside);
    let (mut lines, mut words) = (Vec::new(), Vec::new());
    if let Ware::Weapon(held) = ware
        && let (Some(weapon), Some((_, tier))) = (balance.weapons.get(held.id), balance.wield(held))
    {
        lines = attack(balance, tier, &run.stats_for(balance, source));
        words = balance.describe_weapon(weapon);
        // The written line comes above the figures.
        lines.splice(..0, words.drain(..usize::from(weapon.traits.about.is_some())).map(CardLine::Words));
    }
    if let Ware::Perk(id) = ware
        && let Some(perk) = balance.perks.get(id)
    {
        words = balance.describe_traits(&perk.traits);
        words.extend(perk.limit.map(|limit| aside(format!("At most {limit} in a run."))));
    }
    let gains =
        run.gains.iter().filter(|gain| gain.source == source.entry()).map(|gain| gain.stat.describe(gain.amount));
    words.extend(gains.map(|TextLine(words, tone)| TextLine(format!("{words} so far"), tone)));
    let gains_more =
        |action: &Action| Effect::all_in(&action.effects).iter().any(|effect| matches!(effect, Effect::Gain(_)));
    let will_gain = balance.actions(source).iter().any(|action| gains_more(action));
    words.extend(will_gain.then(|| aside("The figures leave out gains that are still to come.".into())));
    let has_more = balance.actions(source).iter().any(|action| is_left_out(action));
    words.extend(has_more.then(|| aside("The figures leave out what a dummy cannot set off.".into())));
    lines.into_iter().chain(words.into_iter().map(CardLine::Words)).collect()
}

/// Gives a stat's capped value, before and after. It ends in "cap" if a cap holds the stat back.
fn stat_line(balance: &Balance, stat: Stat, stats: &[Stats; 2]) -> CardLine {
    let capped = stats.each_ref().map(|stats| balance.rules.capped(stat, stats));
    let TextLine(words, tone) = change(capped, brief, stat.is_good());
    let cap = if capped[1] == stats[1][stat] { "" } else { " cap" };
    CardLine::Value(stat.label(), TextLine(format!("{words}{}{cap}", stat.unit()), tone))
}

/// Gives the damage and survival figures of a run, before and after.
pub fn figures(balance: &Balance, runs: [&Run; 2]) -> Vec<CardLine> {
    let rules = &balance.rules;
    let builds = runs.map(|run| Build::of(balance, run));
    let by_pace = runs.map(|run| Pace::ALL.map(|pace| run.stats_at(balance, pace).stats));
    let largest_hit =
        by_pace.map(|stats| stats.iter().map(|stats| rules.largest_hit_survived(stats)).fold(f32::MAX, f32::min));
    let dodge = by_pace.map(|stats| rules.dodge(&stats[Pace::Charging as usize]));
    let mut lines = vec![CardLine::Caption("Damage a second")];
    lines.extend(Trial::ALL.map(|trial| CardLine::Measured(trial.label(), Figure::Damage(builds.clone(), trial))));
    lines.extend([
        CardLine::Caption("Survival"),
        CardLine::Value("Largest hit survived", change(largest_hit, brief, true)),
        CardLine::Value("Hits dodged", change(dodge, |dodge| format!("{}%", brief(dodge)), true)),
        CardLine::Measured("Healing a second", Figure::Healing(builds)),
    ]);
    lines
}

/// Gives each stat that changes from one run to the other, and then their [`figures`].
pub fn changes(balance: &Balance, runs: [&Run; 2]) -> Vec<CardLine> {
    let stats = runs.map(|run| run.stats(balance));
    let changed = Stat::ALL.iter().filter(|&&stat| stats[0][stat] != stats[1][stat]);
    changed.map(|&stat| stat_line(balance, stat, &stats)).chain(figures(balance, runs)).collect()
}

/// Gives the [`figures`], and then every stat that is not 0, before and after.
pub fn sheet(balance: &Balance, runs: [&Run; 2]) -> Vec<CardLine> {
    let stats = runs.map(|run| run.stats(balance));
    let speeds = stats.each_ref().map(|stats| balance.rules.move_speed(stats));
    let multipliers = stats.map(|stats| stats.perk_multiplier);
    let mut lines = figures(balance, runs);
    lines.extend([CardLine::Caption("Stats"), CardLine::Value("Top speed, m/s", change(speeds, brief, true))]);
    let multiplier = change(multipliers, |multiplier| format!("×{multiplier:.2}"), true);
    lines.extend((multipliers != [1.0; 2]).then_some(CardLine::Value("Damage multiplier", multiplier)));
    let shown = Stat::ALL.iter().filter(|&&stat| stats.iter().any(|stats| stats[stat] != 0.0));
    lines.into_iter().chain(shown.map(|&stat| stat_line(balance, stat, &stats))).collect()
}
