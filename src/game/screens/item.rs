//! A weapon or a perk that the player holds, to merge or to sell.

use bevy::prelude::*;

use super::{Act, Choice, Page, cards, widgets::*};
use crate::{
    balance::{Giver, Held},
    run::{Command, Ware},
};

pub fn draw(page: &mut Page, ware: Ware) {
    let (balance, run) = (page.balance, page.run);
    let dealt = page
        .cx
        .session
        .play()
        .results()
        .last()
        .and_then(|wave| wave.ledger.dealt.iter().find(|account| account.giver == ware.giver()));
    let better =
        if let Ware::Weapon(held) = ware { Giver::Weapon(Held { tier: held.tier + 1, ..held }) } else { ware.giver() };
    page.title(balance.title_of(ware.giver()));
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(300), ..row(14.0) }, |page| {
        page.nest(panel(300.0, 1.0), |page| {
            cards::ware(page, ware);
            page.add(filler());
            page.entry(plain("You have", 14.0, DIM), plain(run.count(ware).to_string(), 14.0, BRIGHT));
            dealt.inspect(|account| {
                page.entry(
                    plain("Dealt in the last wave", 14.0, DIM),
                    plain(format!("{:.0}", account.damage), 14.0, BRIGHT),
                )
            });
        });
        let deals = [
            (Command::Merge(ware), format!("Merge two into {}", balance.title_of(better))),
            (Command::Sell(ware), format!("Sell for {:.0}", ware.refund(balance))),
        ];
        for (command, label) in deals {
            let Ok(after) = run.after(balance, command) else { continue };
            let choice = Choice::from(Act::Close(Box::new(command.into()))).first(matches!(command, Command::Merge(_)));
            page.choice(choice, Node { padding: UiRect::all(px(12)), ..cards::node(280.0) }, |page| {
                page.add(bold(label, 19.0, GOLD));
                page.add(plain(if matches!(ware, Ware::Weapon(_)) { "Frees a slot" } else { "" }, 14.0, DIM));
                cards::changes(page, &after);
            });
        }
    });
    page.button("Keep it", Choice::from(Act::Back).first(true), 200.0);
}
