//! The screen for typing a line: a note, a name or a seed. It has on-screen keys for a mouse or a gamepad.

use bevy::{
    input_focus::AutoFocus,
    prelude::*,
    text::{EditableText, EditableTextFilter, TextCursorStyle, TextEdit},
};

use crate::{
    game::{
        canvas::palette::{ACCENT, BRIGHT, DIM, LINE, PANEL},
        screens::{
            HandleActions, Screen,
            menu::{Menu, MenuAction},
            ui::{
                choice::Choice,
                page::Page,
                widgets::{column, framed, plain, row},
            },
        },
        session::Session,
        storage::profile::Profile,
    },
    playthrough::timeline::Rating,
};

/// What a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// A note for the run's record.
    Note,
    /// The tester's name, with what waits for that name.
    Name(Option<AfterName>),
    /// The seed of the next run.
    Seed,
}

/// What is done once the tester has given a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AfterName {
    /// The run is rated with this many stars.
    Rate(u8),
    /// The runs are zipped.
    SendRuns,
}

/// Adds the systems that edit and submit the prompt's text, and that rate a run.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, handle_actions.in_set(HandleActions));
}

fn handle_actions(
    mut actions: ParamSet<(MessageReader<MenuAction>, MessageWriter<MenuAction>)>,
    screen: Res<State<Screen>>,
    mut field: Option<Single<&mut EditableText>>,
    (mut menu, mut session, mut profile): (ResMut<Menu>, ResMut<Session>, ResMut<Profile>),
) {
    for action in &actions.p0().read().cloned().collect::<Vec<_>>() {
        let text = field.as_ref().map(|field| field.value().to_string().trim().to_string()).unwrap_or_default();
        let mut stars = None;
        match (action, screen.get(), &mut field) {
            (&MenuAction::Type(letter), _, Some(field)) => {
                field.queue_edit(TextEdit::Insert(letter.to_string().into()))
            }
            (MenuAction::Erase, _, Some(field)) => field.queue_edit(TextEdit::Backspace),
            (MenuAction::Submit, &Screen::Prompt(question), _) => {
                match question {
                    Question::Note if !text.is_empty() && session.timeline.remark(text.clone()) => {
                        info!("note left at tick {}", session.play().ticks())
                    }
                    Question::Note => {}
                    Question::Name(waiting) => {
                        profile.tester = Some(text);
                        match waiting {
                            Some(AfterName::Rate(given)) => stars = Some(given),
                            Some(AfterName::SendRuns) => drop(actions.p1().write(MenuAction::SendRuns)),
                            None => {}
                        }
                    }
                    Question::Seed => profile.lobby.seed = text.parse().ok(),
                }
                menu.back();
            }
            (&MenuAction::Rate(given), ..) => {
                stars = Some(given);
                if profile.tester.is_none() {
                    menu.open(Screen::Prompt(Question::Name(Some(AfterName::Rate(given)))));
                }
            }
            _ => {}
        }
        if let Some(stars) = stars {
            session.timeline.rate(Rating { stars, tester: profile.tester.clone().unwrap_or_default() });
        }
    }
}

/// Draws the question, the text field and the on-screen keys.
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
            "It goes with your runs, ratings and notes. You are asked only once.",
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
    let is_allowed =
        move |letter: char| if question == Question::Seed { letter.is_ascii_digit() } else { !letter.is_control() };
    let node = framed(Node { width: px(900), padding: UiRect::axes(px(14), px(10)), ..default() });
    page.add((
        (field, font, color, AutoFocus, TextLayout::no_wrap()),
        EditableTextFilter::new(is_allowed),
        TextCursorStyle { color: ACCENT.into(), selection_color: LINE.into(), ..default() },
        (node, BorderColor::all(ACCENT), BackgroundColor(PANEL.into())),
    ));
    page.nest(column(7.0), |page| {
        for keys in keys {
            page.nest(row(7.0), |page| {
                for letter in keys.chars() {
                    page.button(letter, MenuAction::Type(letter), 50.0);
                }
            });
        }
        page.nest(row(7.0), |page| {
            if question != Question::Seed {
                page.button("Space", Choice::from(MenuAction::Type(' ')).pad(GamepadButton::North), 335.0);
            }
            page.button("Erase", Choice::from(MenuAction::Erase).pad(GamepadButton::West), 221.0);
        });
    });
    page.nest(row(10.0), |page| {
        let submit = Choice::from(MenuAction::Submit).key(KeyCode::Enter).pad(GamepadButton::Start).first(true);
        page.button("Done", submit, 220.0);
        page.button("Cancel", MenuAction::Back, 220.0);
    });
}
