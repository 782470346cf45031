//! The screen at the end of a run, won or lost, or of a scenario.

use bevy::prelude::*;

use crate::{
    arena::{Side, SourceDamage, WaveClock},
    balance::{Shape, Source, brief, counted},
    game::{
        canvas::palette::{BAD, BRIGHT, DANGER, DIM, GOLD, GOOD},
        screens::{
            Screen,
            menu::MenuAction,
            menus::prompt::Question,
            ui::{
                choice::Choice,
                figures,
                page::Page,
                widgets::{bold, column, heading, panel, plain, row, square, stack},
            },
        },
        session::{pilot::Pilot, requests::SessionRequest},
    },
    playthrough::{Phase, scenario::ScenarioRunner},
    rules::seconds,
    run::Command,
};

const HITS_SHOWN: usize = 5;

/// Draws how the run ended, its totals, the rating and the ways to go on. A scenario shows its verdicts instead.
pub fn draw(page: &mut Page) {
    let session = &page.cx.session;
    let balance = page.balance;
    let run = page.run;
    if let Pilot::Script(runner) = &session.pilot {
        return verdicts(page, runner);
    }
    let play = session.play();
    let has_won = session.play().phase() == Phase::Won;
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
        let facts = format!("Score {:.0}  ·  Difficulty {}  ·  Seed {}", run.score.floor(), run.difficulty, run.seed);
        page.add(plain(format!("{line}  ·  {facts}{retried}"), 17.0, BRIGHT));
    });
    figures::counters(page, &play.results().iter().map(|wave| wave.counters).sum());
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(270), ..row(14.0) }, |page| {
        let totals = |of: fn(&crate::arena::DamageBySource) -> &Vec<SourceDamage>| {
            SourceDamage::totals(play.results().iter().flat_map(|wave| of(&wave.by_source)), Source::entry)
        };
        let name = |source| balance.name_of(source).to_string();
        page.nest(panel(500.0, 1.0), |page| {
            figures::damage_bars(page, "Damage by weapon, over the run", &totals(|by_source| &by_source.dealt), 9, name)
        });
        match has_won {
            true => page.nest(panel(500.0, 1.0), |page| {
                figures::damage_bars(page, "Damage taken", &totals(|by_source| &by_source.taken), 9, name)
            }),
            false => page.nest(panel(660.0, 3.0), last_hits),
        }
    });
    if page.cx.recording.takes_notes(session) {
        rating(page);
    }
    page.nest(row(10.0), |page| {
        match (session.is_person_in_control(), has_won) {
            (true, true) => page.button("Go on without end", Choice::from(Command::GoOn).first(true), 220.0),
            (true, false) => page.button("Retry the wave", Choice::from(SessionRequest::Again).first(true), 220.0),
            _ => {}
        }
        if !matches!(session.pilot, Pilot::Replay) {
            page.button("Play again", Choice::from(SessionRequest::NewRun).key(KeyCode::KeyR).first(true), 220.0);
        }
        page.button("Title", SessionRequest::Title, 160.0);
        page.quit(160.0);
    });
}

/// Adds the last hits that the player took, the latest first.
fn last_hits(page: &mut Page) {
    let session = &page.cx.session;
    let balance = page.balance;
    let hits = session.timeline.last_hits_on(Side::Player);
    let now = session.arena().resource::<WaveClock>().tick;
    let scale = balance.rules.difficulty.damage.at(session.play().stage().difficulty);
    let scaling = format!("Difficulty makes every attack here ×{scale:.2}");
    page.entry(bold("THE LAST HITS", 13.0, DIM), plain(scaling, 14.0, DIM));
    for hit in hits.iter().rev().take(HITS_SHOWN) {
        let attacker = hit.attacker.species.source(page.run).unwrap_or(hit.source);
        page.nest(row(6.0), |page| {
            page.icon(attacker, 46.0);
            page.nest(Node { flex_basis: px(0), flex_grow: 1.0, ..stack(0.0) }, |page| {
                let mut cause = balance.name_of(attacker).to_string();
                if hit.source != attacker {
                    cause += &format!(", with {}", balance.name_of(hit.source));
                }
                let when = if hit.tick == now {
                    "the last".into()
                } else {
                    format!("{} s before", brief(seconds(now.saturating_sub(hit.tick))))
                };
                page.entry(bold(cause, 16.0, BRIGHT), plain(when, 14.0, DIM));
                page.add(plain(hit.reasons(balance), 14.0, DIM));
            });
            let cell = Node { width: px(64), justify_content: JustifyContent::End, ..default() };
            page.add((cell, children![bold(brief(hit.steps.damage), 20.0, BAD)]));
        });
    }
}

/// Adds the five stars to rate the run with, and the buttons to leave a note and to send the runs.
fn rating(page: &mut Page) {
    let given = page.cx.session.timeline.rating();
    page.nest(row(7.0), |page| {
        page.add(plain("How was this run? ", 17.0, BRIGHT));
        for stars in 1..=5 {
            let is_lit = given.is_some_and(|rating| rating.stars >= stars);
            let choice = Choice::from(MenuAction::Rate(stars)).digit(stars as usize - 1).chosen(is_lit);
            page.choice(choice, Node { width: px(62), height: px(40), ..row(0.0) }, |page| {
                page.add(bold(stars.to_string(), 16.0, if is_lit { GOLD } else { DIM }));
                page.add((page.cx.icons.of(Shape::Star, if is_lit { GOLD } else { DIM }), square(34.0)));
            });
        }
        let thanks =
            given.map_or(" If you like. ".into(), |rating| format!(" {} of 5 is in the record. ", rating.stars));
        page.add((plain(thanks, 15.0, DIM), Node { min_width: px(180), ..default() }));
        page.button("Leave a note", Screen::Prompt(Question::Note), 0.0);
        page.button("Send my runs", MenuAction::SendRuns, 0.0);
    });
}

/// Draws whether a scenario passed, with its failed checks first.
fn verdicts(page: &mut Page, runner: &ScenarioRunner) {
    const SHOWN: usize = 12;
    let mut verdicts: Vec<_> = runner.verdicts().collect();
    verdicts.sort_by_key(|verdict| verdict.ok);
    page.add(match verdicts.first().map(|verdict| verdict.ok) {
        Some(true) => heading("Scenario passed", 46.0, GOOD),
        Some(false) => heading("Scenario failed", 46.0, DANGER),
        None => heading("Scenario over", 46.0, BRIGHT),
    });
    page.nest(column(2.0), |page| {
        for verdict in verdicts.iter().take(SHOWN) {
            page.add(plain(verdict.to_string(), 16.0, if verdict.ok { BRIGHT } else { DANGER }));
        }
    });
    page.button("Watch again", Choice::from(SessionRequest::NewRun).key(KeyCode::KeyR), 260.0);
    page.quit(260.0);
}
