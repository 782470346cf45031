//! The settings screen.

use bevy::prelude::*;

use super::prompt::Question;
use crate::game::{
    canvas::palette::DIM,
    screens::{
        HandleActions, Screen,
        menu::MenuAction,
        ui::{
            page::Page,
            widgets::{plain, row, shortened, stack},
        },
    },
    storage::{profile::Profile, settings::SETTINGS},
};

const WIDTH: f32 = 520.0;

/// Adds the system that changes settings.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, handle_actions.in_set(HandleActions));
}

fn handle_actions(mut actions: MessageReader<MenuAction>, mut profile: ResMut<Profile>) {
    for action in actions.read() {
        if let MenuAction::Adjust(position, step) = *action {
            SETTINGS[position].turn(&mut profile.settings, step);
        }
    }
}

/// Draws a stepper for each setting, and explains the one in focus.
pub fn draw(page: &mut Page) {
    let profile = &page.cx.profile;
    page.title("Settings");
    page.nest(stack(6.0), |page| {
        for (position, setting) in SETTINGS.iter().enumerate() {
            let adjust = |step| MenuAction::Adjust(position, step);
            page.stepper(setting.label, setting.shown(profile.settings), WIDTH, adjust);
        }
        let name = profile.tester.as_deref().filter(|name| !name.is_empty()).unwrap_or("None");
        page.typed_value("Tester name", shortened(name, 24), Screen::Prompt(Question::Name(None)));
    });
    let about = match page.focus {
        Some(&MenuAction::Adjust(position, _)) => SETTINGS[position].about,
        Some(MenuAction::Open(Screen::Prompt(_))) => "It goes into the records of your runs.",
        _ => " ",
    };
    page.add(plain(about, 15.0, DIM));
    page.nest(row(10.0), |page| {
        page.button("Controls", Screen::Controls, 255.0);
        page.button("Back", MenuAction::Back, 255.0);
    });
}
