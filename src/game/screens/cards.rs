//! A card says what something is, and what taking it would really do.

use bevy::prelude::*;

use super::{Page, build, widgets::*};
use crate::{
    balance::{Line, Look, Tier, Tone, Trigger, brief, numeral},
    game::view::look_of,
    rules::{Stat, Stats},
    run::{Outlook, Run, Ware},
};

pub fn node(width: f32) -> Node {
    Node { width: px(width), padding: UiRect::new(px(11), px(11), px(4), px(8)), flex_grow: 1.0, ..stack(1.0) }
}

pub fn head(page: &mut Page, look: Look, name: &str, kind: &str, tier: u32) {
    page.nest(Node { justify_content: JustifyContent::Start, margin: UiRect::left(px(-8)), ..row(0.0) }, |page| {
        page.add((page.cx.icons.of(look.shape, look.color), square(64.0)));
        page.nest(stack(0.0), |page| {
            page.add(unbroken(bold(shortened(name, 17), 18.0, BRIGHT)));
            page.add(unbroken(bold(format!("{kind}  ·  TIER {}", numeral(tier)), 13.0, tier_color(tier))));
        });
    });
}

/// A weapon's figures in the hands of a wielder with `stats`.
pub fn weapon(page: &mut Page, tier: &Tier, stats: &Stats, size: f32) {
    let rules = &page.balance.rules;
    let attack = rules.attack(&tier.strike, stats);
    page.paragraph(plain(page.balance.describe_tier(tier), size, BRIGHT));
    let figures = [
        (
            "Damage",
            Some(format!("{}, every {:.2} s", brief(attack.damage()), rules.weapon_cooldown(tier.cooldown, stats))),
        ),
        ("Reach", Some(format!("{:.1} m", rules.reach(tier.range, stats)))),
        (
            "Crit",
            (attack.crit_chance > 0.0)
                .then(|| format!("{}% for ×{}", brief(attack.crit_chance), brief(attack.crit_multiplier))),
        ),
        ("Life Steal", (attack.life_steal > 0.0).then(|| format!("{}%", brief(attack.life_steal)))),
    ];
    for (name, value) in figures.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        page.entry(plain(name, size, DIM), plain(value, size, BRIGHT));
    }
    for (position, scaling) in tier.strike.scalings().enumerate() {
        page.entry(plain(if position == 0 { "Scales" } else { "" }, size, DIM), plain(scaling, size, ACCENT));
    }
}

pub fn ware(page: &mut Page, ware: Ware) {
    let balance = page.balance;
    let kind = if matches!(ware, Ware::Weapon(_)) { "WEAPON" } else { "PERK" };
    head(page, look_of(balance, ware.giver()), balance.name_of(ware.giver()), kind, ware.tier(balance));
    match ware {
        Ware::Weapon(held) => {
            _ = balance.wield(held).map(|(_, tier)| weapon(page, tier, &page.run.stats(balance), 14.0))
        }
        Ware::Perk(id) => {
            let Some(perk) = balance.perks.get(id) else { return };
            page.lines(balance.describe_traits(&perk.traits), 14.0);
            page.lines(perk.limit.map(|limit| Line(format!("At most {limit} in a run."), Tone::Aside)), 13.0);
        }
    }
    let is_triggered = balance.actions(ware.giver()).iter().any(|action| action.when != Trigger::Ready);
    page.lines(is_triggered.then(|| Line("Triggers are not in the figures.".into(), Tone::Aside)), 13.0);
}

/// The run's figures before and after: damage and survival always, and each stat that moves.
pub fn changes(page: &mut Page, after: &Run) {
    let balance = page.balance;
    let [before, after]: [Outlook; 2] = [page.run, after].map(|run| run.outlook(balance));
    page.add(Node { min_height: px(6), ..filler() });
    for &stat in Stat::ALL.iter().filter(|&&stat| before.stats[stat] != after.stats[stat]) {
        page.entry(plain(stat.label(), 14.0, DIM), build::stat_change(balance, stat, &before.stats, &after.stats));
    }
    build::outlook(page, &before, Some(&after));
}
