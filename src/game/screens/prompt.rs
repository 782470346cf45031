//! A line to type: a note, a name or a seed. A mouse or a gamepad has keys on the screen.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::{AutoFocus, FocusedInput},
    prelude::*,
    text::{EditableText, EditableTextFilter, TextCursorStyle, TextEdit},
};

use super::{Act, Choice, Menu, Obey, Page, Screen, widgets::*};
use crate::{
    game::{profile::Profile, session::Session},
    playthrough::timeline::Rating,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Note,
    /// With the rating that waits for it.
    Name(Option<u8>),
    Seed,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, obey.in_set(Obey)).add_observer(keep_shifted_space);
}

/// Bevy's field drops a space that is typed with Shift still down, as it often is after "I" or "?".
fn keep_shifted_space(
    press: On<FocusedInput<KeyboardInput>>,
    keys: Res<ButtonInput<Key>>,
    mut fields: Query<&mut EditableText>,
) {
    if let Ok(mut field) = fields.get_mut(press.focused_entity)
        && press.input.state.is_pressed()
        && press.input.logical_key == Key::Space
        && keys.pressed(Key::Shift)
    {
        field.queue_edit(TextEdit::Insert(" ".into()));
    }
}

fn obey(
    mut acts: MessageReader<Act>,
    mut field: Option<Single<&mut EditableText>>,
    (mut menu, mut session, mut profile): (ResMut<Menu>, ResMut<Session>, ResMut<Profile>),
) {
    for act in acts.read() {
        let text = field.as_ref().map(|field| field.value().to_string().trim().to_string()).unwrap_or_default();
        let mut stars = None;
        match (act, &menu.shown, &mut field) {
            (&Act::Type(letter), _, Some(field)) => field.queue_edit(TextEdit::Insert(letter.to_string().into())),
            (Act::Erase, _, Some(field)) => field.queue_edit(TextEdit::Backspace),
            (Act::Submit, &Screen::Prompt(question), _) => {
                match question {
                    Question::Note if !text.is_empty() && session.timeline.remark(text.clone()) => {
                        info!("note left at tick {}", session.play().ticks())
                    }
                    Question::Note => {}
                    Question::Name(waiting) => (profile.tester, stars) = (Some(text), waiting),
                    Question::Seed => profile.lobby.seed = text.parse().ok(),
                }
                menu.back();
            }
            (&Act::Rate(given), ..) => {
                stars = Some(given);
                if profile.tester.is_none() {
                    menu.open(Screen::Prompt(Question::Name(stars)));
                }
            }
            _ => {}
        }
        if let Some(stars) = stars {
            session.timeline.rate(Rating { stars, tester: profile.tester.clone().unwrap_or_default() });
        }
    }
}

pub fn draw(page: &mut Page, question: Question) {
    const LETTERS: &[&str] = &["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.?"];
    let profile = &page.cx.profile;
    let (title, about, text, most, keys) = match question {
        Question::Note => (
            "Leave a note",
            "It goes into this run's record, at this moment and with the last hits.",
            None,
            500,
            LETTERS,
        ),
        Question::Name(_) => (
            "Your name",
            "It goes with your ratings and notes. You are asked only once.",
            profile.tester.clone(),
            40,
            LETTERS,
        ),
        // Any 19 digits fit 64 bits.
        Question::Seed => (
            "Seed",
            "One seed gives the same spawns and offers. Leave it empty for a new one.",
            profile.lobby.seed.map(|seed| seed.to_string()),
            19,
            &LETTERS[..1],
        ),
    };
    page.nest(column(0.0), |page| {
        page.title(title);
        page.add(plain(about, 16.0, DIM));
    });
    let (_, font, color) = plain("", 22.0, BRIGHT);
    let mut field = EditableText::new(text.unwrap_or_default());
    field.max_characters = Some(most);
    field.queue_edit(TextEdit::SelectAll);
    page.add((
        (field, font, color, AutoFocus, TextLayout::no_wrap()),
        EditableTextFilter::new(move |letter| {
            if question == Question::Seed { letter.is_ascii_digit() } else { !letter.is_control() }
        }),
        TextCursorStyle { color: ACCENT.into(), selection_color: LINE.into(), ..default() },
        (
            framed(Node { width: px(900), padding: UiRect::axes(px(14), px(10)), ..default() }),
            BorderColor::all(ACCENT),
            BackgroundColor(PANEL.into()),
        ),
    ));
    page.nest(column(7.0), |page| {
        for keys in keys {
            page.nest(row(7.0), |page| keys.chars().for_each(|letter| page.button(letter, Act::Type(letter), 50.0)));
        }
        page.nest(row(7.0), |page| {
            if question != Question::Seed {
                page.button("Space", Choice::from(Act::Type(' ')).pad(GamepadButton::North), 335.0);
            }
            page.button("Erase", Choice::from(Act::Erase).pad(GamepadButton::West), 221.0);
        });
    });
    page.nest(row(10.0), |page| {
        page.button("Done", Choice::from(Act::Submit).key(KeyCode::Enter).pad(GamepadButton::Start).first(true), 220.0);
        page.button("Cancel", Act::Back, 220.0);
    });
}
