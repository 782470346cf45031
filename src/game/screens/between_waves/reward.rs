//! The screens for crates and level-ups.

use bevy::prelude::*;

use super::shop;
use crate::{
    balance::{Shape, counted},
    game::{
        canvas::palette::{BRIGHT, GOLD},
        screens::ui::{
            build, cards,
            page::Page,
            widgets::{bold, centred, filler, row, stack, tier_color},
        },
        view::Emblem,
    },
    rules::Stat,
    run::{Command, Ware},
};

fn icon_shape(stat: Stat) -> Shape {
    use Stat::*;
    match stat {
        MaxHp => Shape::Heart,
        HpRegen => Shape::Plus,
        Damage | CritDamage => Shape::Burst,
        MeleeDamage => Shape::Sabre,
        RangedDamage => Shape::Rifle,
        AttackSpeed => Shape::Flash,
        AbilityCooldown => Shape::Hourglass,
        CritChance => Shape::Star,
        Dodge => Shape::Wisp,
        Armor | DamageTaken | KnockbackResistance => Shape::Shield,
        LifeSteal => Shape::Drop,
        Knockback => Shape::Hammer,
        Range => Shape::Target,
        Speed => Shape::Chevrons,
        MaxAura | AuraRegen => Shape::Coil,
        PickupRange => Shape::Magnet,
        Luck | Prices | RerollPrice | Offers | EnemyPoints => Shape::Clover,
        Pierce | Bounce | Pellets | ShotSpeed | WeaponSlots => Shape::Rifle,
        Area => Shape::Burst,
        Duration => Shape::Hourglass,
        EnemyCount | EnemyHealth => Shape::Jaws,
    }
}

/// Draws `contents` as a row in the middle of the room above the inventory, and then the inventory.
fn above_inventory(page: &mut Page, contents: impl FnOnce(&mut Page)) {
    page.add(filler());
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(320), ..row(10.0) }, contents);
    page.add(filler());
    build::inventory(page, shop::cards_width(page.run), None);
}

/// Says how many of `count` things are left after this one, if any are.
fn still_to_go(count: u32, thing: &str) -> String {
    if count > 1 { format!(" Then {} to go.", counted(count - 1, thing)) } else { String::new() }
}

/// Draws a card for each stat that the level-up offers.
pub fn draw_level_up(page: &mut Page) {
    let balance = page.balance;
    let run = page.run;
    shop::with_sheet(page, |page| {
        let line = format!("Take one. It is free.{}", still_to_go(run.levels_due(balance), "level"));
        shop::header(page, &format!("Level {}", run.boosts.len() + 2), line, true);
        above_inventory(page, |page| {
            for (position, boost) in run.stop.boosts.iter().enumerate() {
                let choice = page.command(Command::Boost(position)).digit(position).first(position == 0);
                let node = Node { flex_grow: 0.0, ..cards::node(shop::CARD_WIDTH) };
                page.choice(choice.clone(), node, |page| {
                    let look = Emblem::new(icon_shape(boost.stat), tier_color(boost.tier).mix(&BRIGHT, 0.3));
                    cards::head(page, look, boost.stat.label(), "STAT", boost.tier);
                    page.lines([boost.stat.describe(boost.amount(balance))], 18.0);
                    if let Ok(after) = run.after(balance, Command::Boost(position)) {
                        cards::changes(page, &after);
                    }
                    page.nest(Node { margin: UiRect::top(px(6)), ..row(8.0) }, |page| {
                        page.add(bold("Take", 19.0, GOLD));
                        page.shortcut(&choice);
                    });
                });
            }
        });
    });
}

/// Draws the crate's perk, to keep or to sell.
pub fn draw_crate(page: &mut Page) {
    let balance = page.balance;
    let run = page.run;
    let Some(ware) = run.stop.prize.map(Ware::Perk) else { return };
    shop::with_sheet(page, |page| {
        let line = format!("Keep what is in it, or sell it.{}", still_to_go(run.crates, "crate"));
        shop::header(page, "A crate", line, false);
        above_inventory(page, |page| {
            page.nest(stack(10.0), |page| {
                page.choice(page.command(Command::Keep), cards::node(320.0), |page| {
                    cards::ware(page, ware);
                    if let Ok(after) = run.after(balance, Command::Keep) {
                        cards::changes(page, &after);
                    }
                    page.add((centred(bold("Keep", 19.0, GOLD)), Node { margin: UiRect::top(px(6)), ..default() }));
                });
                page.button(format!("Sell for {:.0}", ware.refund(balance)), Command::Scrap, 320.0);
            });
        });
    });
}
