//! The player's build: what it holds, and what its stats come to.

use bevy::prelude::*;

use super::{
    cards,
    choice::Choice,
    page::Page,
    widgets::{bold, framed, left_row, panel, plain, row, shortened, square, stack, tier_color, tiles, unbroken},
};
use crate::{
    balance::{Source, numeral},
    game::canvas::palette::{BRIGHT, DIM, LINE},
    lab::measuring::card,
    run::{Run, Ware},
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

/// Adds the stat sheet: a panel of every stat that is not 0, with the changes that lead to `after`.
pub fn sheet(page: &mut Page, after: Option<&Run>) {
    let balance = page.balance;
    let run = page.run;
    page.nest(panel(SHEET_WIDTH, 0.0), |page| {
        let level = balance.rules.levels.progress(page.cx.session.play().experience()).0 + 1;
        let name = shortened(&run.character(balance).name, 14);
        page.entry(bold(name, 18.0, BRIGHT), plain(format!("Level {level}"), 14.0, DIM));
        cards::lines(page, card::sheet(balance, [run, after.unwrap_or(run)]), 14.0);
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
