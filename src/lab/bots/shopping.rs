//! A bot's choices between waves.

use super::worth::worth;
use crate::{
    balance::Balance,
    run::{Command, Run, SeededRng, StopPhase, Ware},
};

/// The number of draws, besides one for each boost taken, after which a bot leaves even a shop where all is free.
const MOST_DRAWS: u32 = 40;
/// The least worth that a thing must add for each 100 points of its base price.
const FAIR_DEAL: f32 = 0.035;

/// A purchase, with the sale or merge that makes room for it.
struct Deal {
    /// The command to give first: the sale or merge if there is one, or else the purchase.
    first: Command,
    /// The offer's position in the shop.
    position: usize,
    /// The worth that it adds for each 100 points of base price.
    value: f32,
    is_affordable: bool,
}

/// Gives the bot's next command between waves. It makes `careless` percent of its choices without weighing them.
pub fn choose(balance: &Balance, run: &Run, careless: f32, rng: &mut SeededRng) -> Command {
    let is_careless = rng.chance(careless);
    let worth_after = |command| run.after(balance, command).map_or(f32::MIN, |after| worth(balance, &after));
    match run.stop_phase() {
        StopPhase::Crate if is_careless || worth_after(Command::Keep) >= worth(balance, run) => Command::Keep,
        StopPhase::Crate => Command::Scrap,
        StopPhase::LevelUp if is_careless => Command::Boost(rng.pick(&run.stop.boosts, |_| 1.0).unwrap_or(0)),
        StopPhase::LevelUp => {
            let choices = (0..run.stop.boosts.len()).map(Command::Boost).map(|command| (worth_after(command), command));
            choices.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Command::NextWave, |best| best.1)
        }
        StopPhase::Shop if run.stop.draws > MOST_DRAWS + run.boosts.len() as u32 => Command::NextWave,
        StopPhase::Shop if is_careless => {
            let buys: Vec<_> =
                (0..run.stop.offers.len()).map(Command::Buy).filter(|&buy| run.after(balance, buy).is_ok()).collect();
            rng.pick(&buys, |_| 1.0).map_or(Command::NextWave, |drawn| buys[drawn])
        }
        StopPhase::Shop => shop(balance, run),
    }
}

/// Evolves a weapon, or takes the best deal that the run can afford. Failing that, it locks or unlocks an offer,
/// rerolls or leaves.
fn shop(balance: &Balance, run: &Run) -> Command {
    let is_a_gain =
        |evolve: &Command| run.after(balance, *evolve).is_ok_and(|after| worth(balance, &after) > worth(balance, run));
    if let Some(evolve) = run.weapons.iter().map(|&held| Command::Evolve(Ware::Weapon(held))).find(is_a_gain) {
        return evolve;
    }
    let mut deals = deals(balance, run);
    deals.retain(|deal| deal.value > FAIR_DEAL);
    deals.sort_by(|a, b| b.value.total_cmp(&a.value));
    if let Some(deal) = deals.iter().find(|deal| deal.is_affordable) {
        return deal.first;
    }
    // The bot locks a very good deal that it cannot afford, and unlocks it after one wave.
    let wants_lock = |position: usize, drawn_after: u32| {
        drawn_after == run.waves_cleared
            && deals.first().is_some_and(|best| best.position == position && best.value > 3.0 * FAIR_DEAL)
    };
    let mislocked = (0..).zip(&run.stop.offers).find(|(position, offer)| {
        offer.is_some_and(|offer| {
            !offer.is_locked && wants_lock(*position, offer.drawn_after)
                || offer.is_locked && offer.drawn_after < run.waves_cleared
        })
    });
    if let Some((position, _)) = mislocked {
        return Command::Lock(position);
    }
    let usual_price = balance.rules.shop.price(40.0, run.waves_cleared);
    let can_go_on =
        run.points >= run.reroll_price(balance) * 2.0 + usual_price && run.after(balance, Command::Reroll).is_ok();
    if can_go_on { Command::Reroll } else { Command::NextWave }
}

/// Whether `command` sells the last copy of a pinned weapon.
fn sells_a_pin(run: &Run, command: Command) -> bool {
    let Command::Sell(ware) = command else { return false };
    run.pinned.contains(&ware.entry())
        && run.weapons.iter().filter(|&&held| Ware::Weapon(held).entry() == ware.entry()).count() == 1
}

/// Lists every way to buy each offer. A weapon with no free slot is tried after each merge and each sale.
fn deals(balance: &Balance, run: &Run) -> Vec<Deal> {
    let now = worth(balance, run);
    let mut deals = Vec::new();
    for (position, offer) in (0..).zip(&run.stop.offers).filter_map(|(position, offer)| Some((position, (*offer)?))) {
        let needs_room = matches!(offer.ware, Ware::Weapon(_)) && !run.has_free_slot(balance);
        let held = run.weapons.iter().filter(|_| needs_room).map(|&held| Ware::Weapon(held));
        let ways = held
            .flat_map(|ware| [Command::Merge(ware), Command::Sell(ware)])
            .filter(|&command| !sells_a_pin(run, command))
            .map(Some)
            .chain([None]);
        for room in ways {
            let Ok(before) = room.map_or_else(|| Ok(run.clone()), |command| run.after(balance, command)) else {
                continue;
            };
            let Ok(after) = before.with(balance, offer.ware) else { continue };
            deals.push(Deal {
                first: room.unwrap_or(Command::Buy(position)),
                position,
                value: 100.0 * (worth(balance, &after) - now) / offer.ware.base_price(balance).unwrap_or(0.0).max(1.0),
                is_affordable: offer.price(balance, &before) <= before.points,
            });
        }
    }
    deals
}
