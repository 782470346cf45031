//! What came of a wave or a run, and what the next wave brings.

use bevy::prelude::*;

use super::{Page, widgets::*};
use crate::{
    arena::{Account, Tally},
    balance::{Balance, Giver, Stage},
    game::view::look_of,
    run::Run,
};

pub fn tally(page: &mut Page, tally: &Tally) {
    page.nest(row(20.0), |page| {
        page.add(figure(tally.kills.to_string(), "kills"));
        page.add(figure(format!("{:.0}", tally.best_hit), "best hit"));
        page.add(figure(format!("×{:.2}", tally.mean_multiplier().unwrap_or(1.0)), "from speed"));
        page.add(figure(format!("{:.0}", tally.damage_taken), "damage taken"));
        page.add(figure(format!("{:.0}", tally.earned.floor()), "points picked up"));
        page.add(figure(format!("{:.0}", tally.stolen), "stolen"));
        page.add(figure(format!("{:.0}", tally.lost), "lost to thieves"));
    });
}

/// A bar for each of the `most` that did the most damage. `accounts` are in order.
pub fn damage_bars(page: &mut Page, caption: &str, accounts: &[Account], most: usize, name: impl Fn(Giver) -> String) {
    page.caption(caption);
    let accounts: Vec<&Account> = accounts.iter().filter(|account| account.damage > 0.0).collect();
    let total: f64 = accounts.iter().map(|account| account.damage).sum();
    let cell = |words, width| {
        (
            Node { width: px(width), justify_content: JustifyContent::End, ..default() },
            children![(words, TextLayout::no_wrap())],
        )
    };
    for account in accounts.iter().take(most) {
        page.nest(Node { height: px(27), ..row(6.0) }, |page| {
            page.icon(account.giver, 32.0);
            page.add((plain(shortened(&name(account.giver), 18), 16.0, BRIGHT), TextLayout::no_wrap(), filler()));
            page.add(meter(
                150.0,
                (account.damage / accounts[0].damage) as f32,
                look_of(page.balance, account.giver).color,
            ));
            page.add(cell(bold(crate::balance::brief(account.damage.round() as f32), 16.0, BRIGHT), 66.0));
            page.add(cell(plain(format!("{:.0}%", 100.0 * account.damage / total), 14.0, DIM), 38.0));
        });
    }
    match accounts.get(most..).unwrap_or_default() {
        [] if accounts.is_empty() => page.add(plain("None", 16.0, DIM)),
        [] => {}
        rest => page.add(plain(
            format!("and {:.0} from {} more", rest.iter().map(|account| account.damage).sum::<f64>(), rest.len()),
            14.0,
            DIM,
        )),
    }
}

pub fn place(balance: &Balance, stage: Stage) -> String {
    format!("{}, wave {}", shortened(&balance.planet(stage).name, 24), stage.wave)
}

/// With the lap, in endless play.
pub fn whereabouts(balance: &Balance, run: &Run) -> String {
    let lap = (run.laps > 0).then(|| format!("Lap {}, ", run.laps + 1));
    lap.unwrap_or_default() + &place(balance, run.stage)
}

/// The wave, with the bosses, rivals and new enemies in it.
pub fn forecast(balance: &Balance, run: &Run) -> String {
    let (stage, planet) = (run.stage, balance.planet(run.stage));
    let scripted = planet.wave(stage.wave).scripted.iter().filter_map(|scripted| balance.enemies.get(scripted.enemy));
    let announced = scripted
        .filter(|enemy| enemy.is_announced())
        .map(|enemy| format!("{} {}", if enemy.boss { "boss" } else { "rival" }, enemy.name));
    let new = planet.roster.iter().filter(|recruit| recruit.first_wave == stage.wave);
    let new = new.map(|recruit| format!("new: {}", balance.name_of(Giver::Enemy(recruit.enemy))));
    shortened(
        &[whereabouts(balance, run)].into_iter().chain(announced).chain(new).collect::<Vec<_>>().join("  ·  "),
        110,
    )
}
