//! The shop, and the layout that the crate and level-up screens share with it.

use bevy::prelude::*;

use crate::{
    balance::{Shape, Source, counted},
    game::{
        canvas::palette::{BAD, BRIGHT, DIM, GOLD, GOOD, LINE},
        screens::{
            Screen,
            menu::MenuAction,
            ui::{
                build, cards,
                choice::Choice,
                figures,
                page::Page,
                widgets::{bold, filler, framed, heading, plain, row, shortened, square, stack, unbroken},
            },
        },
        session::requests::SessionRequest,
    },
    run::{Command, Offer, Refusal, Run, StopPhase, Ware},
};

/// The width of a card in points. A narrower one cannot hold its figures, so more than four widen the screen.
pub const CARD_WIDTH: f32 = 240.0;
const GAP: f32 = 10.0;

/// Gives the width in points of all the cards on this screen together, with room for at least four.
pub fn cards_width(run: &Run) -> f32 {
    let cards = match run.stop_phase() {
        StopPhase::Crate => 1,
        StopPhase::LevelUp => run.stop.boosts.len(),
        StopPhase::Shop => run.stop.offers.len(),
    };
    cards.max(4) as f32 * (CARD_WIDTH + GAP) - GAP
}

impl Page<'_, '_, '_> {
    /// Gives a choice for `command`, which is enabled if the run would obey it.
    pub fn command(&self, command: Command) -> Choice {
        Choice::from(command).enabled(self.run.after(self.balance, command).is_ok())
    }
}

/// Adds a title and a line of text, with the player's points and the reroll button at the right.
pub fn header(page: &mut Page, title: &str, line: String, can_reroll: bool) {
    page.nest(Node { width: px(cards_width(page.run)), ..row(14.0) }, |page| {
        page.add(unbroken(heading(title, 32.0, BRIGHT)));
        page.add((plain(shortened(&line, 66), 15.0, DIM), TextLayout::no_wrap(), filler()));
        page.add(unbroken(bold(format!("{:.0} points", page.run.points.floor()), 24.0, GOLD)));
        if can_reroll {
            let price = page.run.reroll_price(page.balance);
            let label = if price > 0.0 { format!("Reroll for {price:.0}") } else { "Reroll for free".into() };
            let is_sold_out =
                page.run.stop_phase() == StopPhase::Shop && page.run.stop.offers.iter().all(Option::is_none);
            let reroll = page.command(Command::Reroll).key(KeyCode::KeyR).pad(GamepadButton::West).first(is_sold_out);
            page.button(label, reroll, 170.0);
        }
    });
}

/// Draws `contents` at the left, and at the right the stats as the choice in focus would leave them.
pub fn with_sheet(page: &mut Page, contents: impl FnOnce(&mut Page)) {
    let after = match page.focus {
        Some(&MenuAction::Request(SessionRequest::Choose(Command::Buy(position)))) => {
            page.run.stop.offers.get(position).copied().flatten().map(|offer| owning(page, offer.ware))
        }
        Some(&MenuAction::Request(SessionRequest::Choose(command))) => page.run.after(page.balance, command).ok(),
        _ => None,
    };
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(690), ..row(14.0) }, |page| {
        page.nest(Node { width: px(cards_width(page.run)), ..stack(GAP) }, contents);
        build::sheet(page, after.as_ref());
    });
}

/// Gives the run with `ware` in it, after a merge or a sale if it has no room. Its points stay the same.
fn owning(page: &Page, ware: Ware) -> Run {
    let balance = page.balance;
    let run = page.run;
    let swapped = || run.after(balance, run.way_to_free_a_slot(balance)?).ok()?.with(balance, ware).ok();
    let after = run.with(balance, ware).ok().or_else(swapped);
    Run { points: run.points, ..after.unwrap_or_else(|| run.clone()) }
}

/// Draws the offers, the inventory, and the buttons for the powers and the next wave.
pub fn draw(page: &mut Page) {
    let balance = page.balance;
    let run = page.run;
    with_sheet(page, |page| {
        header(page, "Shop", format!("Next: {}", figures::forecast(balance, run)), true);
        page.nest(Node { align_items: AlignItems::Stretch, flex_grow: 1.0, ..row(GAP) }, |page| {
            let first = run.stop.offers.iter().position(Option::is_some);
            for (position, offer) in run.stop.offers.iter().enumerate() {
                page.nest(Node { width: px(CARD_WIDTH), ..stack(6.0) }, |page| match offer {
                    Some(offer) => self::offer(page, position, *offer, first == Some(position)),
                    None => {
                        page.add((Node { flex_grow: 1.0, ..framed(default()) }, BorderColor::all(LINE.with_alpha(0.3))))
                    }
                });
            }
        });
        build::inventory(page, cards_width(page.run), Some(|ware| Screen::Item(ware).into()));
        page.nest(row(GAP), |page| {
            let powers: Vec<&str> = run.powers.ids().map(|id| balance.name_of(Source::Power(id))).collect();
            let picker = Choice::from(Screen::Picker).enabled(page.cx.session.is_person_in_control());
            page.button(format!("Powers: {}", shortened(&powers.join(", "), 32)), picker, 0.0);
            let hint = match page.focus {
                Some(MenuAction::Open(Screen::Item(ware))) => format!(
                    "{}: open it to {}sell",
                    balance.title_of(ware.source()),
                    [(Command::Evolve(*ware), "evolve or "), (Command::Merge(*ware), "merge or ")]
                        .into_iter()
                        .find(|(command, _)| run.after(balance, *command).is_ok())
                        .map_or("", |(_, verb)| verb)
                ),
                Some(MenuAction::Request(SessionRequest::Choose(Command::Lock(_)))) => {
                    "It stays, at this price, through rerolls and waves".into()
                }
                Some(MenuAction::Request(SessionRequest::Choose(Command::Ban(_)))) => {
                    format!("A ban keeps it out of this run. {} left", counted(run.bans_left(balance), "ban"))
                }
                _ => format!(
                    "Unspent, your points earn {:.0} after the next wave",
                    balance.rules.points.interest_on(run.points)
                ),
            };
            page.add((Node { flex_grow: 1.0, ..row(0.0) }, children![unbroken(plain(hint, 14.0, DIM))]));
            let next_wave = Choice::from(Command::NextWave).key(KeyCode::KeyN).pad(GamepadButton::North);
            page.button("Next wave", next_wave, 200.0);
        });
    });
}

/// Adds an offer's card, with its lock and ban buttons under it.
fn offer(page: &mut Page, position: usize, offer: Offer, is_first: bool) {
    let balance = page.balance;
    let run = page.run;
    let buy = page.command(Command::Buy(position)).digit(position).first(is_first);
    let purchase = run.after(balance, Command::Buy(position));
    page.choice(buy.clone(), cards::node(CARD_WIDTH), |page| {
        cards::ware(page, offer.ware);
        cards::changes(page, &owning(page, offer.ware));
        let is_weapon = matches!(offer.ware, Ware::Weapon(_));
        let note = match purchase {
            Err(Refusal::SlotsFull)
                if let Some(way @ (Command::Merge(ware) | Command::Sell(ware))) = run.way_to_free_a_slot(balance) =>
            {
                let verb = if way == Command::Merge(ware) { "merge" } else { "sell" };
                plain(format!("If you first {verb} {}", shortened(&balance.title_of(ware.source()), 16)), 13.0, BAD)
            }
            Err(refusal @ (Refusal::Short(_) | Refusal::SlotsFull | Refusal::AtLimit | Refusal::Forbidden)) => {
                plain(refusal.to_string(), 13.0, BAD)
            }
            _ if is_weapon && !run.has_free_slot(balance) => plain("Merges into the one you hold", 13.0, GOOD),
            _ if is_weapon && run.count(offer.ware) > 0 => plain("Can merge with the one you hold", 13.0, GOOD),
            _ if run.count(offer.ware) > 0 => plain(format!("You have {}", run.count(offer.ware)), 13.0, DIM),
            _ => plain(" ", 13.0, DIM),
        };
        page.nest(Node { margin: UiRect::top(px(4)), ..row(8.0) }, |page| {
            let label = format!("Buy for {:.0}", offer.price(balance, run));
            page.add(unbroken(bold(label, 19.0, if buy.is_enabled { GOLD } else { DIM })));
            page.shortcut(&buy);
        });
        page.add((row(0.0), children![unbroken(note)]));
    });
    let own = [Command::Buy, Command::Lock, Command::Ban].map(|command| MenuAction::from(command(position)));
    let has_focus = page.focus.is_some_and(|focus| own.contains(focus));
    let [lock, ban] = [(Command::Lock(position), KeyCode::KeyL), (Command::Ban(position), KeyCode::KeyB)]
        .map(|(command, key)| if has_focus { page.command(command).key(key) } else { page.command(command) });
    page.nest(row(6.0), |page| {
        let small = Node { height: px(30), flex_basis: px(0), flex_grow: 1.0, ..row(4.0) };
        page.choice(lock.clone().chosen(offer.is_locked), small.clone(), |page| {
            if offer.is_locked {
                page.add((page.cx.icons.of(Shape::Lock, GOLD), square(26.0)));
            }
            page.add(if offer.is_locked { bold("Locked", 15.0, GOLD) } else { bold("Lock", 15.0, BRIGHT) });
            page.shortcut(&lock);
        });
        page.choice(ban.clone(), small, |page| {
            page.add(bold("Ban", 15.0, if run.bans_left(balance) > 0 { BRIGHT } else { DIM }));
            page.shortcut(&ban);
        });
    });
}
