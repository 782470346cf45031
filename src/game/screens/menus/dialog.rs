//! The dialog screen, which shows a message or asks the player to confirm an action.

use bevy::prelude::*;

use crate::game::{
    canvas::palette::BRIGHT,
    frame::Frame,
    notice::Alert,
    screens::{
        Screen,
        menu::{self, MenuAction},
        ui::{
            choice::Choice,
            page::Page,
            widgets::{centred, heading, plain, row, shortened, stack},
        },
    },
};

const MOST_LINES: usize = 14;

/// A message with an OK button, or a question with buttons to confirm and to cancel.
#[derive(Clone, Debug, PartialEq)]
pub struct Dialog {
    title: String,
    text: String,
    /// The label and the action of the button that confirms or offers more, if there is one.
    yes: Option<(&'static str, MenuAction)>,
    /// The label of the button that only closes the dialog.
    close: &'static str,
}

/// Shows each alert as a dialog.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, show_alerts.before(menu::handle_actions).in_set(Frame::Input));
}

fn show_alerts(mut alerts: MessageReader<Alert>, mut actions: MessageWriter<MenuAction>) {
    actions.write_batch(alerts.read().map(|alert| Dialog::telling(&alert.title, &alert.text).open()));
}

impl Dialog {
    /// Makes a dialog that only shows a message.
    pub fn telling(title: impl Into<String>, text: impl ToString) -> Self {
        Self { title: title.into(), text: text.to_string(), yes: None, close: "OK" }
    }

    /// Makes a dialog whose button labelled `yes` takes `action`.
    pub fn asking(
        title: impl Into<String>,
        text: impl ToString,
        yes: &'static str,
        action: impl Into<MenuAction>,
    ) -> Self {
        Self { close: "Cancel", ..Self::telling(title, text).offering(yes, action.into()) }
    }

    /// Adds a button that closes the dialog and takes `action`.
    pub fn offering(self, label: &'static str, action: MenuAction) -> Self {
        Self { yes: Some((label, action)), ..self }
    }

    /// Gives the action that opens this dialog.
    pub fn open(self) -> MenuAction {
        MenuAction::Open(Screen::Dialog(Box::new(self)))
    }

    /// Draws the dialog. The focus starts on the button that only closes it.
    pub fn draw(&self, page: &mut Page) {
        page.nest(Node { width: px(860), ..stack(6.0) }, |page| {
            page.add(centred(heading(shortened(&self.title, 120), 30.0, BRIGHT)));
            let more =
                self.text.lines().count().checked_sub(MOST_LINES + 1).map(|more| format!("and {} more", more + 1));
            for line in self.text.lines().take(MOST_LINES).map(|line| shortened(line, 300)).chain(more) {
                page.add((plain(line, 17.0, BRIGHT), TextLayout::new(Justify::Center, LineBreak::WordOrCharacter)));
            }
        });
        page.nest(row(12.0), |page| {
            if let Some((yes, action)) = &self.yes {
                page.button(*yes, MenuAction::Close(Box::new(action.clone())), 200.0);
            }
            page.button(self.close, Choice::from(MenuAction::Back).first(true), 200.0);
        });
    }
}
