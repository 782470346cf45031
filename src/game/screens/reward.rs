//! Crates and level-ups.

use bevy::prelude::*;

use super::{Page, build, cards, shop, widgets::*};
use crate::{
    balance::{Look, Shape, counted},
    rules::Stat,
    run::{Command, Ware},
};

fn emblem(stat: Stat) -> Shape {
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
        Luck => Shape::Clover,
    }
}

/// Puts `contents` in the middle of the room above the build.
fn stage(page: &mut Page, contents: impl FnOnce(&mut Page)) {
    page.add(filler());
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(320), ..row(10.0) }, contents);
    page.add(filler());
    build::inventory(page, shop::counter_width(page.run), None);
}

fn more(count: u32, thing: &str) -> String {
    if count > 1 { format!(" Then {} to go.", counted(count - 1, thing)) } else { String::new() }
}

pub fn draw_level_up(page: &mut Page) {
    let (balance, run) = (page.balance, page.run);
    shop::with_sheet(page, |page| {
        let line = format!("Take one. It is free.{}", more(run.levels_due(balance), "level"));
        shop::header(page, &format!("Level {}", run.boosts.len() + 2), line, true);
        stage(page, |page| {
            for (position, boost) in run.stop.boosts.iter().enumerate() {
                let choice = page.command(Command::Boost(position)).digit(position).first(position == 0);
                let node = Node { flex_grow: 0.0, ..cards::node(shop::CARD_WIDTH) };
                page.choice(choice.clone(), node, |page| {
                    let look = Look { shape: emblem(boost.stat), color: tier_color(boost.tier).mix(&BRIGHT, 0.3) };
                    cards::head(page, look, boost.stat.label(), "STAT", boost.tier);
                    page.lines([boost.stat.describe(boost.amount(balance))], 18.0);
                    run.after(balance, Command::Boost(position)).iter().for_each(|after| cards::changes(page, after));
                    page.nest(Node { margin: UiRect::top(px(6)), ..row(8.0) }, |page| {
                        page.add(bold("Take", 19.0, GOLD));
                        page.shortcut(&choice);
                    });
                });
            }
        });
    });
}

pub fn draw_crate(page: &mut Page) {
    let (balance, run) = (page.balance, page.run);
    let Some(ware) = run.stop.prize.map(Ware::Perk) else { return };
    shop::with_sheet(page, |page| {
        shop::header(page, "A crate", format!("Keep what is in it, or sell it.{}", more(run.crates, "crate")), false);
        stage(page, |page| {
            page.nest(stack(10.0), |page| {
                page.choice(page.command(Command::Keep), cards::node(320.0), |page| {
                    cards::ware(page, ware);
                    run.after(balance, Command::Keep).iter().for_each(|after| cards::changes(page, after));
                    page.add((centred(bold("Keep", 19.0, GOLD)), Node { margin: UiRect::top(px(6)), ..default() }));
                });
                page.button(format!("Sell for {:.0}", ware.refund(balance)), Command::Scrap, 320.0);
            });
        });
    });
}
