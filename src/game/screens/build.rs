//! The player's build: what it holds, and what its stats come to.

use bevy::prelude::*;

use super::{Choice, Page, widgets::*};
use crate::{
    balance::{Balance, Giver, Tone, brief, numeral},
    rules::{Stat, Stats},
    run::{Outlook, Pace, Run, Ware},
};

pub const SHEET_WIDTH: f32 = 250.0;

/// An emblem with its name beside it.
pub fn named(page: &mut Page, giver: Giver, side: f32) {
    page.nest(Node { justify_content: JustifyContent::Start, ..row(2.0) }, |page| {
        page.icon(giver, side);
        page.add(unbroken(bold(shortened(&page.balance.title_of(giver), 24), 16.0, BRIGHT)));
    });
}

/// "12 › 15", or the one value if both read the same.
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

pub fn damage(page: &mut Page, before: &Outlook, after: &Outlook) {
    page.caption("Damage a second");
    for pace in Pace::ALL {
        number_change(
            page,
            &format!("{pace:?}"),
            before.damage_per_second[pace as usize],
            after.damage_per_second[pace as usize],
        );
    }
}

pub fn survival(page: &mut Page, before: &Outlook, after: &Outlook) {
    page.caption("Survival");
    number_change(page, "Largest hit survived", before.largest_hit, after.largest_hit);
    let [from, to] = [before, after].map(|outlook| format!("{}%", brief(outlook.dodge)));
    page.entry(plain("Hits dodged", 14.0, DIM), change(from, to, after.dodge > before.dodge, 14.0));
    number_change(page, "Healing a second", before.healing, after.healing);
}

pub fn outlook(page: &mut Page, before: &Outlook, after: Option<&Outlook>) {
    damage(page, before, after.unwrap_or(before));
    survival(page, before, after.unwrap_or(before));
}

/// What a stat counts as, before and after. One that a cap holds back says so.
pub fn stat_change(balance: &Balance, stat: Stat, before: &Stats, after: &Stats) -> Words {
    let [from, to] = [before, after].map(|stats| balance.rules.capped(stat, stats));
    let cap = if to == after[stat] { "" } else { " cap" };
    let words = change(brief(from), brief(to), (to > from) == stat.is_good(), 14.0);
    (Text(format!("{}{}{cap}", words.0.0, stat.unit())), words.1, words.2)
}

/// The panel of every stat that is not 0, as they would be `after`.
pub fn sheet(page: &mut Page, after: Option<&Run>) {
    let (balance, run) = (page.balance, page.run);
    let (before, after) = (run.outlook(balance), after.unwrap_or(run).outlook(balance));
    page.nest(panel(SHEET_WIDTH, 0.0), |page| {
        let level = balance.rules.levels.progress(page.cx.session.play().experience()).0 + 1;
        page.entry(
            bold(shortened(&run.character(balance).name, 14), 18.0, BRIGHT),
            plain(format!("Level {level}"), 14.0, DIM),
        );
        outlook(page, &before, Some(&after));
        page.caption("Stats");
        let [from, to] = [before, after].map(|outlook| balance.rules.move_speed(&outlook.stats));
        number_change(page, "Top speed, m/s", from, to);
        let multipliers = [before, after].map(|outlook| outlook.stats.perk_multiplier);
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
    page.add((
        bold(text, 13.0, color),
        Node { position_type: PositionType::Absolute, right: px(3), bottom: px(0), ..default() },
    ));
}

/// The weapon slots and the perks, in `width`. With `act`, each takes the focus.
pub fn inventory(page: &mut Page, width: f32, act: Option<fn(Ware) -> Choice>) {
    let (balance, run) = (page.balance, page.run);
    let weapons: Vec<_> = run.weapons.iter().copied().filter(|&held| balance.wield(held).is_some()).collect();
    let mut perks = run.perks.clone();
    perks.retain(|&perk| balance.perks.get(perk).is_some());
    perks.sort_by_key(|&perk| balance.perks.position(perk));
    perks.dedup();
    let tile = |page: &mut Page, ware: Ware, side: f32, label: String| {
        let contents = |page: &mut Page| {
            page.icon(ware.giver(), side + 4.0);
            badge(page, label, if let Ware::Weapon(held) = ware { tier_color(held.tier) } else { BRIGHT });
        };
        let node = Node { width: px(side), height: px(side), ..row(0.0) };
        match act {
            Some(act) => page.choice(act(ware), node, contents),
            None => page.nest((framed(node), BorderColor::all(LINE)), contents),
        }
    };
    let side = if perks.len() > 12 { 34.0 } else { 44.0 };
    const SLOTS_WIDTH: f32 = 350.0;
    page.nest(Node { align_items: AlignItems::Start, ..row(10.0) }, |page| {
        page.nest(Node { width: px(SLOTS_WIDTH), ..stack(3.0) }, |page| {
            let slots = balance.rules.weapon_slots as usize;
            page.caption(&match weapons.len() {
                count if count > slots => format!("Weapons: only the first {slots} fight"),
                count => format!("Weapons, {count} of {slots}"),
            });
            page.nest(tiles(6, 6.0), |page| {
                weapons.iter().for_each(|&held| tile(page, Ware::Weapon(held), 52.0, numeral(held.tier)));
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
