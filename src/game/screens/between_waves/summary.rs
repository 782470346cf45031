//! The summary of the wave that was just cleared.

use bevy::prelude::*;

use crate::{
    arena::SourceDamage,
    balance::Source,
    game::{
        canvas::palette::{BRIGHT, DIM, GOLD},
        screens::{
            menu::MenuAction,
            ui::{
                figures,
                page::Page,
                widgets::{column, heading, panel, plain, row},
            },
        },
    },
    run::Ware,
};

/// Draws the wave's figures, the damage dealt and taken, and what the next wave brings.
pub fn draw(page: &mut Page) {
    let balance = page.balance;
    let run = page.run;
    let Some(wave) = page.cx.session.play().results().last() else { return };
    let counters = &wave.counters;
    let planet = balance.planet(wave.stage);
    page.nest(column(0.0), |page| {
        let title = if run.stage.wave == 1 {
            format!("{} is cleared", planet.name)
        } else {
            format!("Wave {} cleared", wave.stage.wave)
        };
        page.add(heading(title, 46.0, BRIGHT));
        let mut points =
            format!("You have {:.0} points, {:.0} of them interest.", run.points.floor(), wave.interest.floor());
        if counters.left_behind >= 1.0 {
            points += &format!(" Leaving some on the ground cost you {:.0}.", counters.left_behind);
        }
        if counters.escaped >= 1.0 {
            points += &format!(" A rival got away with {:.0}.", counters.escaped);
        }
        page.add(plain(points, 17.0, GOLD));
    });
    figures::counters(page, counters);
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(200), ..row(14.0) }, |page| {
        let name = |source| match source {
            Source::Weapon(held) if run.count(Ware::Weapon(held)) > 1 => {
                format!("{} ×{}", balance.title_of(source), run.count(Ware::Weapon(held)))
            }
            _ => balance.title_of(source),
        };
        let panels = [("Damage by weapon", &wave.by_source.dealt), ("Damage taken", &wave.by_source.taken)];
        for (caption, damage) in panels {
            page.nest(panel(500.0, 1.0), |page| {
                figures::damage_bars(page, caption, &SourceDamage::totals(damage, |source| source), 11, name)
            });
        }
    });
    page.add(plain(format!("Next: {}", figures::forecast(balance, run)), 16.0, DIM));
    page.button("Continue", MenuAction::CloseSummary, 280.0);
}
