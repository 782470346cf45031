//! What came of the wave that was just cleared.

use bevy::prelude::*;

use super::{Act, Page, figures, widgets::*};
use crate::{arena::Account, balance::Giver, run::Ware};

pub fn draw(page: &mut Page) {
    let (balance, run) = (page.balance, page.run);
    let Some(wave) = page.cx.session.play().results().last() else { return };
    let (tally, planet) = (&wave.tally, balance.planet(wave.stage));
    page.nest(column(0.0), |page| {
        let title = if run.stage.wave == 1 {
            format!("{} is cleared", planet.name)
        } else {
            format!("Wave {} cleared", wave.stage.wave)
        };
        page.add(heading(title, 46.0, BRIGHT));
        let mut purse =
            format!("You have {:.0} points, {:.0} of them interest.", run.points.floor(), wave.interest.floor());
        purse.extend(
            (tally.left_behind >= 1.0)
                .then(|| format!(" Leaving some on the ground cost you {:.0}.", tally.left_behind)),
        );
        purse.extend((tally.escaped >= 1.0).then(|| format!(" A rival got away with {:.0}.", tally.escaped)));
        page.add(plain(purse, 17.0, GOLD));
    });
    figures::tally(page, tally);
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(200), ..row(14.0) }, |page| {
        let name = |giver| match giver {
            Giver::Weapon(held) if run.count(Ware::Weapon(held)) > 1 => {
                format!("{} ×{}", balance.title_of(giver), run.count(Ware::Weapon(held)))
            }
            _ => balance.title_of(giver),
        };
        for (caption, accounts) in [("Damage by weapon", &wave.ledger.dealt), ("Damage taken", &wave.ledger.taken)] {
            page.nest(panel(500.0, 1.0), |page| {
                figures::damage_bars(page, caption, &Account::totals(accounts, |giver| giver), 11, name)
            });
        }
    });
    page.add(plain(format!("Next: {}", figures::forecast(balance, run)), 16.0, DIM));
    page.button("Continue", Act::SumUp, 280.0);
}
