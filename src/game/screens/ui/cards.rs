//! The parts of a card, which says what something is and what taking it would do to the build.

use bevy::prelude::*;

use super::{
    build,
    page::Page,
    widgets::{bold, filler, left_row, plain, shortened, square, stack, tier_color, unbroken},
};
use crate::{
    balance::{Look, TextLine, Tier, Tone, Trigger, brief, numeral},
    game::{
        canvas::palette::{ACCENT, BRIGHT, DIM},
        view::look_of,
    },
    rules::{Stat, Stats},
    run::{BuildEstimate, Run, Ware},
};

/// Gives the layout of a card that is `width` points wide.
pub fn node(width: f32) -> Node {
    Node { width: px(width), padding: UiRect::new(px(11), px(11), px(4), px(8)), flex_grow: 1.0, ..stack(1.0) }
}

/// Adds the top of a card: its icon, name, kind and tier.
pub fn head(page: &mut Page, look: Look, name: &str, kind: &str, tier: u32) {
    page.nest(Node { margin: UiRect::left(px(-8)), ..left_row(0.0) }, |page| {
        page.add((page.cx.icons.of(look.shape, look.color), square(64.0)));
        page.nest(stack(0.0), |page| {
            page.add(unbroken(bold(shortened(name, 17), 18.0, BRIGHT)));
            page.add(unbroken(bold(format!("{kind}  ·  TIER {}", numeral(tier)), 13.0, tier_color(tier))));
        });
    });
}

/// Adds a weapon's figures in the hands of a wielder with `stats`.
pub fn weapon(page: &mut Page, tier: &Tier, stats: &Stats, size: f32) {
    let rules = &page.balance.rules;
    let attack = rules.attack(&tier.base_numbers, stats);
    page.paragraph(plain(page.balance.describe_tier(tier), size, BRIGHT));
    let mut figure = |name, value: String| page.entry(plain(name, size, DIM), plain(value, size, BRIGHT));
    let cooldown = rules.weapon_cooldown(tier.cooldown, stats);
    figure("Damage", format!("{}, every {cooldown:.2} s", brief(attack.damage())));
    figure("Reach", format!("{:.1} m", rules.reach(tier.range, stats)));
    if attack.crit_chance > 0.0 {
        figure("Crit", format!("{}% for ×{}", brief(attack.crit_chance), brief(attack.crit_multiplier)));
    }
    if attack.life_steal > 0.0 {
        figure("Life Steal", format!("{}%", brief(attack.life_steal)));
    }
    for (position, scaling) in tier.base_numbers.scalings().enumerate() {
        page.entry(plain(if position == 0 { "Scales" } else { "" }, size, DIM), plain(scaling, size, ACCENT));
    }
}

/// Adds the head and the description of a weapon or a perk.
pub fn ware(page: &mut Page, ware: Ware) {
    let balance = page.balance;
    let kind = if matches!(ware, Ware::Weapon(_)) { "WEAPON" } else { "PERK" };
    head(page, look_of(balance, ware.source()), balance.name_of(ware.source()), kind, ware.tier(balance));
    match ware {
        Ware::Weapon(held) => {
            if let Some((_, tier)) = balance.wield(held) {
                let stats = page.run.stats_for(balance, ware.source());
                weapon(page, tier, &stats, 14.0);
            }
            page.lines(
                balance.weapons.get(held.id).into_iter().flat_map(|weapon| balance.describe_weapon(weapon)),
                14.0,
            );
        }
        Ware::Perk(id) => {
            let Some(perk) = balance.perks.get(id) else { return };
            page.lines(balance.describe_traits(&perk.traits), 14.0);
            page.lines(perk.limit.map(|limit| TextLine(format!("At most {limit} in a run."), Tone::Aside)), 13.0);
        }
    }
    let gains = page.run.gains.iter().filter(|gain| gain.source == ware.source().entry());
    let so_far = |TextLine(words, tone)| TextLine(format!("{words} so far"), tone);
    page.lines(gains.map(|gain| so_far(gain.stat.describe(gain.amount))), 14.0);
    let is_triggered = balance.actions(ware.source()).iter().any(|action| action.when != Trigger::Ready);
    page.lines(is_triggered.then(|| TextLine("Triggers are not in the figures.".into(), Tone::Aside)), 13.0);
}

/// Adds the run's figures before and after: damage and survival always, and each stat that changes.
pub fn changes(page: &mut Page, after: &Run) {
    let balance = page.balance;
    let [before, after]: [BuildEstimate; 2] = [page.run, after].map(|run| run.estimate(balance));
    page.add(Node { min_height: px(6), ..filler() });
    for &stat in Stat::ALL.iter().filter(|&&stat| before.stats[stat] != after.stats[stat]) {
        page.entry(plain(stat.label(), 14.0, DIM), build::stat_change(balance, stat, &before.stats, &after.stats));
    }
    build::estimate(page, &before, Some(&after));
}
