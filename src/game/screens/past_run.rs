//! One past run, with its notes.

use std::path::Path;

use bevy::prelude::*;

use super::{
    Act, Choice, Dialog, Page, figures,
    history::{date, outcome},
    widgets::*,
};
use crate::{
    balance::Giver,
    game::orders::{Order, ReplayFrom},
    rules::seconds,
};

const NOTES_PER_PAGE: usize = 5;

pub fn draw(page: &mut Page, path: &Path) {
    let (cx, save) = (page.cx, page.cx.launch.save_of(path));
    let digest = cx.history.read.get(path).map(Result::as_ref);
    let wide = |words| {
        (words, TextLayout::new(Justify::Center, LineBreak::WordOrCharacter), Node { width: px(1000), ..default() })
    };
    match digest {
        Some(Ok(digest)) => {
            let run = &digest.latest.run;
            page.title(format!(
                "{}: {}",
                page.balance.name_of(Giver::Character(run.character)),
                outcome(page, path, digest)
            ));
            let rating = digest.rating.as_ref().map(|rating| format!("{} of 5", rating.stars));
            let facts = [
                date(digest),
                format!("Difficulty {}", run.difficulty),
                format!("Seed {}", run.seed),
                shortened(&digest.header.label, 40),
                shortened(digest.tester(), 30),
            ];
            page.add(wide(plain(
                facts.into_iter().chain(rating).filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join("  ·  "),
                16.0,
                BRIGHT,
            )));
            figures::tally(page, &digest.latest.results.iter().map(|wave| wave.tally).sum());
            let notes: Vec<_> = digest.remarks.iter().enumerate().collect();
            page.nest(Node { width: px(1000), ..stack(7.0) }, |page| {
                page.caption(if notes.is_empty() { "" } else { "Notes: choose one to watch the seconds before it" });
                for &(position, remark) in page.leaf(&notes, NOTES_PER_PAGE) {
                    page.choice(
                        Order::Replay(path.into(), ReplayFrom::Note(position)),
                        Node { padding: UiRect::axes(px(12), px(5)), ..stack(0.0) },
                        |page| {
                            page.add(plain(
                                format!(
                                    "{}, after {:.0} s",
                                    figures::place(page.balance, remark.stage),
                                    seconds(remark.tick)
                                ),
                                13.0,
                                DIM,
                            ));
                            page.add((
                                plain(shortened(&remark.text, 220), 16.0, BRIGHT),
                                TextLayout::linebreak(LineBreak::WordOrCharacter),
                            ));
                        },
                    );
                }
            });
            page.turner(notes.len(), NOTES_PER_PAGE);
        }
        other => {
            page.title("This record does not open");
            page.add(wide(plain(
                shortened(&format!("It {}", other.and_then(Result::err).map_or("is gone", String::as_str)), 400),
                16.0,
                BAD,
            )));
        }
    }
    page.add(wide(plain(path.display().to_string(), 14.0, DIM)));
    page.nest(row(10.0), |page| {
        let opens = matches!(digest, Some(Ok(_)));
        page.button(
            "Watch",
            Choice::from(Order::Replay(path.into(), ReplayFrom::Start)).enabled(opens).first(opens),
            160.0,
        );
        if save.exists() {
            page.button("Continue it", Order::Continue(save.clone()), 160.0);
        }
        page.button("Open the folder", Act::OpenRunsFolder, 160.0);
        let text = if save.exists() {
            "Its notes, its rating and its save go with it."
        } else {
            "Its notes and its rating go with it."
        };
        page.button(
            "Delete",
            Dialog::asking("Delete this run?", text, "Delete it", Act::Delete(Some(path.into()))).open(),
            160.0,
        );
        page.back();
    });
}
