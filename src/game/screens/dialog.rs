//! Something to be told, or a question that has to be answered with yes.

use bevy::prelude::*;

use super::{Act, Choice, Page, Screen, widgets::*};

const MOST_LINES: usize = 14;

#[derive(Clone, Debug, PartialEq)]
pub struct Dialog {
    title: String,
    text: String,
    yes: Option<(&'static str, Act)>,
}

impl Dialog {
    pub fn telling(title: impl Into<String>, text: impl ToString) -> Self {
        Self { title: title.into(), text: text.to_string(), yes: None }
    }

    pub fn asking(title: impl Into<String>, text: impl ToString, yes: &'static str, act: impl Into<Act>) -> Self {
        Self { yes: Some((yes, act.into())), ..Self::telling(title, text) }
    }

    pub fn open(self) -> Act {
        Act::Open(Screen::Dialog(Box::new(self)))
    }

    pub(super) fn draw(&self, page: &mut Page) {
        page.nest(Node { width: px(860), ..stack(6.0) }, |page| {
            page.add(centred(heading(shortened(&self.title, 120), 30.0, BRIGHT)));
            let more =
                self.text.lines().count().checked_sub(MOST_LINES + 1).map(|more| format!("and {} more", more + 1));
            for line in self.text.lines().take(MOST_LINES).map(|line| shortened(line, 300)).chain(more) {
                page.add((plain(line, 17.0, BRIGHT), TextLayout::new(Justify::Center, LineBreak::WordOrCharacter)));
            }
        });
        page.nest(row(12.0), |page| {
            if let Some((yes, act)) = &self.yes {
                page.button(*yes, Act::Close(Box::new(act.clone())), 200.0);
            }
            page.button(if self.yes.is_some() { "Cancel" } else { "OK" }, Choice::from(Act::Back).first(true), 200.0);
        });
    }
}
