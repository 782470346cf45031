//! The end of a run, won or lost, or of a scenario.

use bevy::prelude::*;

use super::{Act, Choice, Page, Question, Screen, figures, widgets::*};
use crate::{
    arena::{Account, Hit, Side, Species, WaveClock},
    balance::{Giver, Shape, brief, counted},
    game::{orders::Order, session::Pilot, view::DANGER},
    playthrough::{Phase, scenario::Rehearsal},
    rules::seconds,
    run::Command,
};

const HITS_SHOWN: usize = 5;

pub fn draw(page: &mut Page) {
    let (session, balance, run) = (&page.cx.session, page.balance, page.run);
    if let Pilot::Script(rehearsal) = &session.pilot {
        return verdicts(page, rehearsal);
    }
    let (play, has_won) = (session.play(), session.play().phase() == Phase::Won);
    page.nest(column(0.0), |page| {
        let place = figures::place(balance, play.stage());
        let (title, line) = match (has_won, run.laps) {
            (true, _) => (heading("Victory", 56.0, GOLD), "Every planet is cleared".into()),
            (false, 0) => (heading("Stopped dead", 56.0, DANGER), format!("On {place}")),
            (false, laps) => {
                (heading("Stopped at last", 56.0, GOLD), format!("After the win, on lap {} of {place}", laps + 1))
            }
        };
        let retried =
            if run.retries > 0 { format!("  ·  {} retried", counted(run.retries, "wave")) } else { String::new() };
        page.add(title);
        page.add(plain(
            format!(
                "{line}  ·  Score {:.0}  ·  Difficulty {}  ·  Seed {}{retried}",
                run.score.floor(),
                run.difficulty,
                run.seed
            ),
            17.0,
            BRIGHT,
        ));
    });
    figures::tally(page, &play.results().iter().map(|wave| wave.tally).sum());
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(270), ..row(14.0) }, |page| {
        let totals = |of: fn(&crate::arena::Ledger) -> &Vec<Account>| {
            Account::totals(play.results().iter().flat_map(|wave| of(&wave.ledger)), Giver::entry)
        };
        let name = |giver| balance.name_of(giver).to_string();
        page.nest(panel(500.0, 1.0), |page| {
            figures::damage_bars(page, "Damage by weapon, over the run", &totals(|ledger| &ledger.dealt), 9, name)
        });
        match has_won {
            true => page.nest(panel(500.0, 1.0), |page| {
                figures::damage_bars(page, "Damage taken", &totals(|ledger| &ledger.taken), 9, name)
            }),
            false => page.nest(panel(660.0, 3.0), last_hits),
        }
    });
    if session.takes_notes() {
        rating(page);
    }
    page.nest(row(10.0), |page| {
        match (session.is_in_hand(), has_won) {
            (true, true) => page.button("Go on without end", Choice::from(Command::GoOn).first(true), 220.0),
            (true, false) => page.button("Retry the wave", Choice::from(Order::Again).first(true), 220.0),
            _ => {}
        }
        if !matches!(session.pilot, Pilot::Replay) {
            page.button("Play again", Choice::from(Order::NewRun).key(KeyCode::KeyR).first(true), 220.0);
        }
        page.button("Title", Order::Title, 160.0);
        page.button("Quit", Order::Quit, 160.0);
    });
}

fn last_hits(page: &mut Page) {
    let (session, balance) = (&page.cx.session, page.balance);
    let (hits, now) = (session.timeline.last_hits_on(Side::Player), session.arena().resource::<WaveClock>().tick);
    let scale = balance.rules.difficulty.damage.at(session.play().stage().difficulty);
    page.entry(
        bold("THE LAST HITS", 13.0, DIM),
        plain(format!("Difficulty makes every attack here ×{scale:.2}"), 14.0, DIM),
    );
    for hit in hits.iter().rev().take(HITS_SHOWN) {
        let attacker = match hit.attacker.species {
            Species::Enemy(id) => Giver::Enemy(id),
            Species::Player => Giver::Character(page.run.character),
        };
        page.nest(row(6.0), |page| {
            page.icon(attacker, 46.0);
            page.nest(Node { flex_basis: px(0), flex_grow: 1.0, ..stack(0.0) }, |page| {
                let with = if hit.giver == attacker {
                    String::new()
                } else {
                    format!(", with {}", balance.name_of(hit.giver))
                };
                let when = if hit.tick == now {
                    "the last".into()
                } else {
                    format!("{} s before", brief(seconds(now.saturating_sub(hit.tick))))
                };
                page.entry(bold(format!("{}{with}", balance.name_of(attacker)), 16.0, BRIGHT), plain(when, 14.0, DIM));
                page.add(plain(Hit::reasons(hit), 14.0, DIM));
            });
            page.add((
                Node { width: px(64), justify_content: JustifyContent::End, ..default() },
                children![bold(brief(hit.steps.damage), 20.0, BAD)],
            ));
        });
    }
}

fn rating(page: &mut Page) {
    let given = page.cx.session.timeline.rating();
    page.nest(row(7.0), |page| {
        page.add(plain("How was this run? ", 17.0, BRIGHT));
        for stars in 1..=5 {
            let is_lit = given.is_some_and(|rating| rating.stars >= stars);
            page.choice(
                Choice::from(Act::Rate(stars)).digit(stars as usize - 1).chosen(is_lit),
                Node { width: px(62), height: px(40), ..row(0.0) },
                |page| {
                    page.add(bold(stars.to_string(), 16.0, if is_lit { GOLD } else { DIM }));
                    page.add((page.cx.icons.of(Shape::Star, if is_lit { GOLD } else { DIM }), square(34.0)));
                },
            );
        }
        let thanks =
            given.map_or(" If you like. ".into(), |rating| format!(" {} of 5 is in the record. ", rating.stars));
        page.add((plain(thanks, 15.0, DIM), Node { min_width: px(180), ..default() }));
        page.button("Leave a note", Screen::Prompt(Question::Note), 0.0);
    });
}

fn verdicts(page: &mut Page, rehearsal: &Rehearsal) {
    const SHOWN: usize = 12;
    let mut verdicts: Vec<_> = rehearsal.verdicts().collect();
    verdicts.sort_by_key(|verdict| verdict.ok);
    page.add(match verdicts.first().map(|verdict| verdict.ok) {
        Some(true) => heading("Scenario passed", 46.0, GOOD),
        Some(false) => heading("Scenario failed", 46.0, DANGER),
        None => heading("Scenario over", 46.0, BRIGHT),
    });
    page.nest(column(2.0), |page| {
        verdicts
            .iter()
            .take(SHOWN)
            .for_each(|verdict| page.add(plain(verdict.to_string(), 16.0, if verdict.ok { BRIGHT } else { DANGER })));
    });
    page.button("Watch again", Choice::from(Order::NewRun).key(KeyCode::KeyR), 260.0);
    page.button("Quit", Order::Quit, 260.0);
}
