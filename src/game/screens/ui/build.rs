//! The player's build: what it holds, and what its stats come to.

use bevy::prelude::*;

use super::{
    choice::Choice,
    page::Page,
    widgets::{
        Words, bold, framed, left_row, panel, plain, row, shortened, square, stack, tier_color, tiles, tint, unbroken,
    },
};
use crate::{
    balance::{Balance, Source, Tone, brief, numeral},
    game::canvas::palette::{BRIGHT, DIM, LINE},
    rules::{Stat, Stats},
    run::{BuildEstimate, Pace, Run, Ware},
};

/// The width of the stat sheet in points.
pub const SHEET_WIDTH: f32 = 250.0;

/// Adds an icon with its name beside it.
pub fn named(page: &mut Page, source: Source, side: f32) {
    page.nest(left_row(2.0), |page| {
        page.icon(source, side);
        page.add(unbroken(bold(shortened(&page.balance.title_of(source), 24), 16.0, BRIGHT)));
    });
}

/// Gives text such as "12 › 15", or the one value if both read the same.
pub fn change(before: String, after: String, is_better: bool, size: f32) -> Words {
    if before == after {
        plain(before, size, BRIGHT)
    } else {
        bold(format!("{before} › {after}"), size, tint(Tone::of(is_better)))
    }
}

fn number_change(page: &mut Page, name: &str, before: f32, after: f32) {
    page.entry(plain(name, 14.0, DIM), change(brief(before), brief(after), after > before, 14.0));
}

/// Adds the damage a second at each pace, before and after.
pub fn damage(page: &mut Page, before: &BuildEstimate, after: &BuildEstimate) {
    page.caption("Damage a second");
    for pace in Pace::ALL {
        let [from, to] = [before, after].map(|estimate| estimate.damage_per_second[pace as usize]);
        number_change(page, &format!("{pace:?}"), from, to);
    }
}

/// Adds the largest hit survived, the dodge chance and the healing, before and after.
pub fn survival(page: &mut Page, before: &BuildEstimate, after: &BuildEstimate) {
    page.caption("Survival");
    number_change(page, "Largest hit survived", before.largest_hit, after.largest_hit);
    let [from, to] = [before, after].map(|estimate| format!("{}%", brief(estimate.dodge)));
    page.entry(plain("Hits dodged", 14.0, DIM), change(from, to, after.dodge > before.dodge, 14.0));
    number_change(page, "Healing a second", before.healing, after.healing);
}

/// Adds the damage and survival figures, with their changes if there is an `after`.
pub fn estimate(page: &mut Page, before: &BuildEstimate, after: Option<&BuildEstimate>) {
    damage(page, before, after.unwrap_or(before));
    survival(page, before, after.unwrap_or(before));
}

/// Gives the text for a stat's capped value, before and after. It ends in "cap" if a cap holds the stat back.
pub fn stat_change(balance: &Balance, stat: Stat, before: &Stats, after: &Stats) -> Words {
    let [from, to] = [before, after].map(|stats| balance.rules.capped(stat, stats));
    let cap = if to == after[stat] { "" } else { " cap" };
    let words = change(brief(from), brief(to), (to > from) == stat.is_good(), 14.0);
    (Text(format!("{}{}{cap}", words.0.0, stat.unit())), words.1, words.2)
}

/// Adds the stat sheet: a panel of every stat that is not 0, with the changes that lead to `after`.
pub fn sheet(page: &mut Page, after: Option<&Run>) {
    let balance = page.balance;
    let run = page.run;
    let before = run.estimate(balance);
    let after = after.unwrap_or(run).estimate(balance);
    page.nest(panel(SHEET_WIDTH, 0.0), |page| {
        let level = balance.rules.levels.progress(page.cx.session.play().experience()).0 + 1;
        let name = shortened(&run.character(balance).name, 14);
        page.entry(bold(name, 18.0, BRIGHT), plain(format!("Level {level}"), 14.0, DIM));
        estimate(page, &before, Some(&after));
        page.caption("Stats");
        let [from, to] = [before, after].map(|estimate| balance.rules.move_speed(&estimate.stats));
        number_change(page, "Top speed, m/s", from, to);
        let multipliers = [before, after].map(|estimate| estimate.stats.perk_multiplier);
        if multipliers != [1.0; 2] {
            let [from, to] = multipliers.map(|multiplier| format!("×{multiplier:.2}"));
            page.entry(plain("Damage multiplier", 14.0, DIM), change(from, to, multipliers[1] > multipliers[0], 14.0));
        }
        for &stat in Stat::ALL.iter().filter(|&&stat| before.stats[stat] != 0.0 || after.stats[stat] != 0.0) {
            page.entry(plain(stat.label(), 14.0, DIM), stat_change(balance, stat, &before.stats, &after.stats));
        }
    });
}

fn badge(page: &mut Page, text: String, color: Srgba) {
    let corner = Node { position_type: PositionType::Absolute, right: px(3), bottom: px(0), ..default() };
    page.add((bold(text, 13.0, color), corner));
}

/// Adds the weapon slots and the perks, `width` points wide. With `action`, each is a choice.
pub fn inventory(page: &mut Page, width: f32, action: Option<fn(Ware) -> Choice>) {
    let balance = page.balance;
    let run = page.run;
    let weapons: Vec<_> = run.weapons.iter().copied().filter(|&held| balance.wield(held).is_some()).collect();
    let mut perks = run.perks.clone();
    perks.retain(|&perk| balance.perks.get(perk).is_some());
    perks.sort_by_key(|&perk| balance.perks.position(perk));
    perks.dedup();
    let tile = |page: &mut Page, ware: Ware, side: f32, label: String| {
        let contents = |page: &mut Page| {
            page.icon(ware.source(), side + 4.0);
            badge(page, label, if let Ware::Weapon(held) = ware { tier_color(held.tier) } else { BRIGHT });
        };
        let node = Node { width: px(side), height: px(side), ..row(0.0) };
        match action {
            Some(action) => page.choice(action(ware), node, contents),
            None => page.nest((framed(node), BorderColor::all(LINE)), contents),
        }
    };
    let side = if perks.len() > 12 { 34.0 } else { 44.0 };
    const SLOTS_WIDTH: f32 = 350.0;
    page.nest(Node { align_items: AlignItems::Start, ..row(10.0) }, |page| {
        page.nest(Node { width: px(SLOTS_WIDTH), ..stack(3.0) }, |page| {
            let slots = run.weapon_slots(balance);
            page.caption(&match weapons.len() {
                count if count > slots => format!("Weapons: only the first {slots} fight"),
                count => format!("Weapons, {count} of {slots}"),
            });
            page.nest(tiles(6, 6.0), |page| {
                for &held in &weapons {
                    tile(page, Ware::Weapon(held), 52.0, numeral(held.tier));
                }
                for _ in weapons.len()..slots {
                    page.add((framed(square(52.0)), BorderColor::all(LINE.with_alpha(0.35))));
                }
            });
        });
        page.nest(Node { width: px(width - SLOTS_WIDTH - 10.0), ..stack(3.0) }, |page| {
            page.caption(if perks.is_empty() { "No perks yet" } else { "Perks" });
            page.nest(tiles(((width - SLOTS_WIDTH - 5.0) / (side + 5.0)) as usize, 5.0), |page| {
                for ware in perks.iter().copied().map(Ware::Perk) {
                    let count = Some(run.count(ware)).filter(|&count| count > 1).map(|count| format!("×{count}"));
                    tile(page, ware, side, count.unwrap_or_default());
                }
            });
        });
    });
}
