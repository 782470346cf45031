//! The pause menu, with the build so far.

use bevy::prelude::*;

use super::{Act, Choice, Dialog, Page, Question, Screen, build, cards, figures, widgets::*};
use crate::{
    balance::Giver,
    game::{orders::Order, session::Pilot},
    run::Ware,
};

pub fn draw(page: &mut Page) {
    let (session, run) = (&page.cx.session, page.run);
    let is_saved = session.save.is_some();
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(600), ..row(24.0) }, |page| {
        page.nest(Node { width: px(860), ..stack(14.0) }, |page| {
            page.nest(stack(0.0), |page| {
                page.add(heading("Paused", 46.0, BRIGHT));
                let label = shortened(&page.balance.rules.label, 40);
                let place =
                    figures::place(page.balance, if session.is_live() { session.play().stage() } else { run.stage });
                page.add((
                    plain(
                        format!("{place}  ·  Difficulty {}  ·  Seed {}  ·  {label}", run.difficulty, run.seed),
                        15.0,
                        DIM,
                    ),
                    TextLayout::no_wrap(),
                ));
            });
            page.nest(
                Node {
                    align_items: AlignItems::Start,
                    flex_grow: 1.0,
                    justify_content: JustifyContent::Start,
                    ..row(24.0)
                },
                |page| {
                    page.nest(Node { width: px(350), ..stack(9.0) }, |page| {
                        page.button("Resume", Choice::from(Order::Resume).first(true), 350.0);
                        page.button(
                            "Leave a note",
                            Choice::from(Screen::Prompt(Question::Note)).enabled(session.takes_notes()),
                            350.0,
                        );
                        page.button("Codex", Screen::Codex, 350.0);
                        page.button("Settings", Screen::Settings, 350.0);
                        let restart = Dialog::asking(
                            "Give up this run?",
                            "Its save goes, and a new run like it begins. Its record stays in the history.",
                            "Give up",
                            Order::NewRun,
                        );
                        if !matches!(session.pilot, Pilot::Replay) {
                            page.button("Restart", if is_saved { restart.open() } else { Order::NewRun.into() }, 350.0);
                        }
                        page.button("Title", Order::Title, 350.0);
                        page.button("Quit", Order::Quit, 350.0);
                        if let Some(cause) = &session.save_error {
                            let words = format!("Not saved, and trying again. The game {}", shortened(cause, 200));
                            page.add((
                                plain(words, 13.0, BAD),
                                TextLayout::linebreak(LineBreak::WordOrCharacter),
                                Node { width: px(350), ..default() },
                            ));
                        } else if is_saved {
                            let from = if session.is_live() { "the start of this wave" } else { "here" };
                            page.add(unbroken(plain(format!("Saved. Continue goes on from {from}."), 13.0, DIM)));
                        }
                    });
                    let looked_at = match page.focus {
                        Some(&Act::Look(Giver::Weapon(held))) => Some(Ware::Weapon(held)),
                        Some(&Act::Look(Giver::Perk(id))) => Some(Ware::Perk(id)),
                        _ => None,
                    };
                    match looked_at {
                        Some(ware) => page.nest(panel(340.0, 1.0), |page| cards::ware(page, ware)),
                        None => page.nest(stack(0.0), |page| {
                            page.caption("Powers");
                            run.powers.ids().for_each(|id| build::named(page, Giver::Power(id), 52.0));
                        }),
                    }
                },
            );
            build::inventory(page, 860.0, Some(|ware| Act::Look(ware.giver()).into()));
        });
        build::sheet(page, None);
    });
}
