//! The screen for a weapon or a perk that the player holds, to evolve, merge or sell.

use bevy::prelude::*;

use crate::{
    balance::{Held, Source},
    game::{
        canvas::palette::{BRIGHT, DIM, GOLD},
        screens::{
            menu::MenuAction,
            ui::{
                cards,
                choice::Choice,
                page::Page,
                widgets::{bold, filler, panel, plain, row},
            },
        },
    },
    run::{Command, Ware},
};

/// Draws the ware's card, and a card each for evolving, merging and selling it where the run allows that.
pub fn draw(page: &mut Page, ware: Ware) {
    let balance = page.balance;
    let run = page.run;
    let last_wave = page.cx.session.play().results().last();
    let dealt = last_wave.and_then(|wave| wave.by_source.dealt.iter().find(|dealt| dealt.source == ware.source()));
    let merged = match ware {
        Ware::Weapon(held) => Source::Weapon(Held { tier: held.tier + 1, ..held }),
        Ware::Perk(_) => ware.source(),
    };
    page.title(balance.title_of(ware.source()));
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(300), ..row(14.0) }, |page| {
        page.nest(panel(300.0, 1.0), |page| {
            cards::ware(page, ware);
            page.add(filler());
            page.entry(plain("You have", 14.0, DIM), plain(run.count(ware).to_string(), 14.0, BRIGHT));
            if let Some(dealt) = dealt {
                let damage = format!("{:.0}", dealt.damage);
                page.entry(plain("Dealt in the last wave", 14.0, DIM), plain(damage, 14.0, BRIGHT));
            }
        });
        let options = [
            (Command::Evolve(ware), "Evolve".into()),
            (Command::Merge(ware), format!("Merge two into {}", balance.title_of(merged))),
            (Command::Sell(ware), format!("Sell for {:.0}", ware.refund(balance))),
        ];
        for (command, label) in options {
            let Ok(after) = run.after(balance, command) else { continue };
            let choice =
                Choice::from(MenuAction::Close(Box::new(command.into()))).first(!matches!(command, Command::Sell(_)));
            page.choice(choice, Node { padding: UiRect::all(px(12)), ..cards::node(280.0) }, |page| {
                page.add(bold(label, 19.0, GOLD));
                let frees_a_slot = after.weapons.len() < run.weapons.len();
                page.add(plain(if frees_a_slot { "Frees a slot" } else { "" }, 14.0, DIM));
                cards::changes(page, &after);
            });
        }
    });
    page.button("Keep it", Choice::from(MenuAction::Back).first(true), 200.0);
}
