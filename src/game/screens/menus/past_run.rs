//! The screen for one past run, with its notes.

use bevy::prelude::*;

use super::{
    dialog::Dialog,
    history::{date, outcome},
};
use crate::{
    balance::Source,
    game::{
        canvas::palette::{BAD, BRIGHT, DIM},
        launch::ReplayFrom,
        screens::{
            menu::MenuAction,
            ui::{
                choice::Choice,
                figures,
                page::Page,
                widgets::{plain, row, shortened, stack},
            },
        },
        session::requests::SessionRequest,
        storage::data_folder::RecordKey,
    },
    rules::seconds,
};

const NOTES_PER_PAGE: usize = 5;

/// Draws the run's totals and notes, or why its record does not open, and the buttons to watch or delete it.
pub fn draw(page: &mut Page, record: &RecordKey) {
    let cx = page.cx;
    let save = cx.storage.save_of(record);
    let digest = cx.history.read.get(record).map(Result::as_ref);
    let wide = |words| {
        (words, TextLayout::new(Justify::Center, LineBreak::WordOrCharacter), Node { width: px(1000), ..default() })
    };
    match digest {
        Some(Ok(digest)) => {
            let run = &digest.latest.run;
            let character = page.balance.name_of(Source::Character(run.character));
            page.title(format!("{character}: {}", outcome(page, record, digest)));
            let rating = digest.rating.as_ref().map(|rating| format!("{} of 5", rating.stars));
            let facts = [
                date(digest),
                format!("Difficulty {}", run.difficulty),
                format!("Seed {}", run.seed),
                shortened(&digest.header.label, 40),
                shortened(digest.tester(), 30),
            ];
            let facts: Vec<_> = facts.into_iter().chain(rating).filter(|fact| !fact.is_empty()).collect();
            page.add(wide(plain(facts.join("  ·  "), 16.0, BRIGHT)));
            figures::counters(page, &digest.latest.results.iter().map(|wave| wave.counters).sum());
            let notes: Vec<_> = digest.remarks.iter().enumerate().collect();
            page.nest(Node { width: px(1000), ..stack(7.0) }, |page| {
                page.caption(if notes.is_empty() { "" } else { "Notes: choose one to watch the seconds before it" });
                for &(position, remark) in page.items_on_page(&notes, NOTES_PER_PAGE) {
                    let watch = SessionRequest::Replay(record.clone(), ReplayFrom::Note(position));
                    page.choice(watch, Node { padding: UiRect::axes(px(12), px(5)), ..stack(0.0) }, |page| {
                        let place = figures::place(page.balance, remark.stage);
                        page.add(plain(format!("{place}, after {:.0} s", seconds(remark.tick)), 13.0, DIM));
                        let text = plain(shortened(&remark.text, 220), 16.0, BRIGHT);
                        page.add((text, TextLayout::linebreak(LineBreak::WordOrCharacter)));
                    });
                }
            });
            page.page_turner(notes.len(), NOTES_PER_PAGE);
        }
        other => {
            page.title("This record does not open");
            let cause = other.and_then(Result::err).map_or("is gone", String::as_str);
            page.add(wide(plain(shortened(&format!("It {cause}"), 400), 16.0, BAD)));
        }
    }
    page.add(wide(plain(record.to_string(), 14.0, DIM)));
    page.nest(row(10.0), |page| {
        let opens = matches!(digest, Some(Ok(_)));
        let watch = Choice::from(SessionRequest::Replay(record.clone(), ReplayFrom::Start));
        page.button("Watch", watch.enabled(opens).first(opens), 160.0);
        if let Some(save) = &save {
            page.button("Continue it", SessionRequest::Continue(save.clone()), 160.0);
        }
        if !cx.storage.owns(record) {
            return page.back();
        }
        if cfg!(desktop) {
            page.button("Open the folder", MenuAction::OpenRunsFolder, 160.0);
        }
        let text = if save.is_some() {
            "Its notes, its rating and its save go with it."
        } else {
            "Its notes and its rating go with it."
        };
        let question = Dialog::asking("Delete this run?", text, "Delete it", MenuAction::Delete(Some(record.clone())));
        page.button("Delete", question.open(), 160.0);
        page.back();
    });
}
