//! The pause menu, with the build so far.

use bevy::prelude::*;

use super::{dialog::Dialog, prompt::Question};
use crate::{
    balance::Source,
    game::{
        canvas::palette::{BAD, BRIGHT, DIM},
        screens::{
            Screen,
            menu::MenuAction,
            ui::{
                build, cards,
                choice::Choice,
                figures,
                page::Page,
                widgets::{heading, left_row, no_wrap, panel, plain, row, shortened, stack, unbroken},
            },
        },
        session::{pilot::Pilot, requests::SessionRequest},
    },
    run::Ware,
};

/// Draws the pause menu, the inventory and the stat sheet.
pub fn draw(page: &mut Page) {
    let session = &page.cx.session;
    let run = page.run;
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(600), ..row(24.0) }, |page| {
        page.nest(Node { width: px(860), ..stack(14.0) }, |page| {
            page.nest(stack(0.0), |page| {
                page.add(heading("Paused", 46.0, BRIGHT));
                let label = shortened(&page.balance.rules.label, 40);
                let stage = if session.is_live() { session.play().stage() } else { run.stage };
                let place = figures::place(page.balance, stage);
                let facts = format!("{place}  ·  Difficulty {}  ·  Seed {}  ·  {label}", run.difficulty, run.seed);
                page.add(no_wrap(plain(facts, 15.0, DIM)));
            });
            page.nest(Node { align_items: AlignItems::Start, flex_grow: 1.0, ..left_row(24.0) }, |page| {
                page.nest(Node { width: px(350), ..stack(9.0) }, buttons);
                details(page);
            });
            build::inventory(page, 860.0, Some(|ware| MenuAction::Look(ware.source()).into()));
        });
        build::sheet(page, None);
    });
}

/// Adds the menu's buttons, and under them whether the run is saved.
fn buttons(page: &mut Page) {
    let session = &page.cx.session;
    let is_saved = page.cx.save.key.is_some();
    page.button("Resume", Choice::from(SessionRequest::Resume).first(true), 350.0);
    let note = Choice::from(Screen::Prompt(Question::Note)).enabled(page.cx.recording.takes_notes(session));
    page.button("Leave a note", note, 350.0);
    page.button("Codex", Screen::Codex, 350.0);
    page.button("Settings", Screen::Settings, 350.0);
    if !matches!(session.pilot, Pilot::Replay) {
        let warning = "Its save goes, and a new run like it begins. Its record stays in the history.";
        let question = Dialog::asking("Give up this run?", warning, "Give up", SessionRequest::NewRun);
        page.button("Restart", if is_saved { question.open() } else { SessionRequest::NewRun.into() }, 350.0);
    }
    page.button("Title", SessionRequest::Title, 350.0);
    page.quit(350.0);
    if let Some(cause) = &page.cx.save.error {
        let words = format!("Not saved, and trying again. The game {}", shortened(cause, 200));
        let layout = TextLayout::linebreak(LineBreak::WordOrCharacter);
        page.add((plain(words, 13.0, BAD), layout, Node { width: px(350), ..default() }));
    } else if is_saved {
        let from = if session.is_live() { "the start of this wave" } else { "here" };
        page.add(unbroken(plain(format!("Saved. Continue goes on from {from}."), 13.0, DIM)));
    }
}

/// Adds the card of the weapon or perk that has the focus, or else the player's powers.
fn details(page: &mut Page) {
    let card = |page: &mut Page, ware| page.nest(panel(340.0, 1.0), |page| cards::ware(page, ware));
    match page.focus {
        Some(&MenuAction::Look(Source::Weapon(held))) => card(page, Ware::Weapon(held)),
        Some(&MenuAction::Look(Source::Perk(id))) => card(page, Ware::Perk(id)),
        _ => page.nest(stack(0.0), |page| {
            page.caption("Powers");
            for id in page.run.powers.ids() {
                build::named(page, Source::Power(id), 52.0);
            }
        }),
    }
}
