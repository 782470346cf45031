//! A card says what something is, and what taking it would really do.

use bevy::prelude::*;

use super::{Page, build, widgets::*};
use crate::{
    balance::{Balance, Held, Line, Look, Tone, Trigger, brief, numeral},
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
            page.add(bold(shortened(name, 32), 18.0, BRIGHT));
            page.add(bold(format!("{kind}  ·  TIER {}", numeral(tier)), 13.0, tier_color(tier)));
        });
    });
}

/// A weapon's figures in the hands of a wielder with `stats`.
pub fn weapon_lines(balance: &Balance, held: Held, stats: &Stats) -> Vec<Line> {
    let Some((_, tier)) = balance.wield(held) else { return Vec::new() };
    let (rules, attack) = (&balance.rules, balance.rules.attack(&tier.strike, stats));
    let (cooldown, reach) = (rules.weapon_cooldown(tier.cooldown, stats), rules.reach(tier.range, stats));
    let mut lines = vec![
        balance.describe_tier(tier),
        format!("{} damage, every {cooldown:.2} s, to {} m", brief(attack.damage()), brief(reach)),
    ];
    lines.extend(
        (attack.crit_chance > 0.0)
            .then(|| format!("{}% to crit for ×{}", brief(attack.crit_chance), brief(attack.crit_multiplier))),
    );
    lines.extend((tier.strike.life_steal != 0.0).then(|| Stat::LifeSteal.describe(tier.strike.life_steal).0));
    let scalings = tier.strike.scalings().map(|scaling| Line(scaling, Tone::Good));
    lines.into_iter().map(|words| Line(words, Tone::Plain)).chain(scalings).collect()
}

pub fn ware(page: &mut Page, ware: Ware) {
    let balance = page.balance;
    let (kind, lines) = match ware {
        Ware::Weapon(held) => ("WEAPON", weapon_lines(balance, held, &page.run.stats(balance))),
        Ware::Perk(id) => {
            ("PERK", balance.perks.get(id).map(|perk| balance.describe_traits(&perk.traits)).unwrap_or_default())
        }
    };
    head(page, look_of(balance, ware.giver()), balance.name_of(ware.giver()), kind, ware.tier(balance));
    page.lines(lines, 14.0);
    let is_triggered = balance.actions(ware.giver()).iter().any(|action| action.when != Trigger::Ready);
    page.lines(
        is_triggered.then(|| Line("What it sets off comes on top of the figures below.".into(), Tone::Aside)),
        13.0,
    );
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
