//! The settings screen.

use bevy::prelude::*;

use super::{Act, Obey, Page, Question, Screen, widgets::*};
use crate::game::{profile::Profile, settings::SETTINGS};

const WIDTH: f32 = 520.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, obey.in_set(Obey));
}

fn obey(mut acts: MessageReader<Act>, mut profile: ResMut<Profile>) {
    for act in acts.read() {
        if let Act::Adjust(position, step) = *act {
            SETTINGS[position].turn(&mut profile.settings, step);
        }
    }
}

pub fn draw(page: &mut Page) {
    let profile = &page.cx.profile;
    page.title("Settings");
    page.nest(stack(6.0), |page| {
        for (position, setting) in SETTINGS.iter().enumerate() {
            page.stepper(setting.label, setting.shown(profile.settings), WIDTH, |step| Act::Adjust(position, step));
        }
        page.choice(
            Screen::Prompt(Question::Name(None)),
            Node { height: px(40), padding: UiRect::horizontal(px(14)), ..spread() },
            |page| {
                page.add(bold("Tester name", 17.0, BRIGHT));
                page.add(bold(
                    shortened(profile.tester.as_deref().filter(|name| !name.is_empty()).unwrap_or("None"), 24),
                    17.0,
                    GOLD,
                ));
            },
        );
    });
    let about = match page.focus {
        Some(&Act::Adjust(position, _)) => SETTINGS[position].about,
        Some(Act::Open(Screen::Prompt(_))) => "It goes into the records of your runs.",
        _ => " ",
    };
    page.add(plain(about, 15.0, DIM));
    page.nest(row(10.0), |page| {
        page.button("Controls", Screen::Controls, 255.0);
        page.button("Back", Act::Back, 255.0);
    });
}
