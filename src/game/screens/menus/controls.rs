//! The screen on which keys and buttons are bound.

use bevy::prelude::*;

use crate::game::{
    canvas::palette::{BRIGHT, DIM},
    input::Press,
    screens::{
        HandleActions,
        menu::{Menu, MenuAction},
        ui::{
            choice::Choice,
            page::Page,
            widgets::{Words, bold, centred, no_wrap, plain, row, shortened, stack},
        },
    },
    storage::{
        bindings::{Control, Input, PAD_SLOT},
        profile::Profile,
    },
};

/// The seconds for which a slot waits for a press. It times out because a gamepad has no button to spare for
/// cancelling.
const LISTEN_SECONDS: f32 = 5.0;

/// The control and slot that wait for a press, and the real time in seconds at which they stop waiting.
#[derive(Resource, Default)]
pub struct Listening(pub Option<(Control, usize, f32)>);

/// Adds the system that rebinds controls.
pub fn plugin(app: &mut App) {
    app.init_resource::<Listening>().add_systems(Update, handle_actions.in_set(HandleActions));
}

fn handle_actions(
    (mut actions, mut presses): (MessageReader<MenuAction>, MessageReader<Press>),
    time: Res<Time<Real>>,
    (mut listening, mut profile, mut menu): (ResMut<Listening>, ResMut<Profile>, ResMut<Menu>),
) {
    let pressed: Vec<Input> = presses.read().filter(|press| !press.is_repeat).map(|press| press.input).collect();
    if let Some((control, slot, end)) = listening.0 {
        let answer = pressed.iter().find(|input| input.fits(slot) && !input.is_reserved());
        if let Some(&input) = answer {
            profile.bindings.bind(control, slot, input);
        }
        if answer.is_some() || pressed.contains(&Input::Key(KeyCode::Escape)) || time.elapsed_secs() > end {
            listening.0 = None;
            menu.is_stale = true;
        }
    }
    for action in actions.read() {
        match *action {
            MenuAction::Rebind(control, slot) => {
                listening.0 = Some((control, slot, time.elapsed_secs() + LISTEN_SECONDS))
            }
            MenuAction::ResetControls => profile.bindings.reset(),
            _ => {}
        }
    }
}

/// Draws a row of slots for each control.
pub fn draw(page: &mut Page) {
    let bindings = &page.cx.profile.bindings;
    let listening = page.cx.listening.0;
    let cell = |words: Words| (Node { width: px(190), ..row(0.0) }, children![words]);
    page.title("Controls");
    page.nest(stack(7.0), |page| {
        page.nest(row(8.0), |page| {
            for name in ["", "KEY OR CLICK", "ANOTHER", "GAMEPAD"] {
                page.add(cell(bold(name, 13.0, DIM)));
            }
        });
        for control in Control::ALL {
            page.nest(row(8.0), |page| {
                page.add((no_wrap(bold(control.label(), 17.0, BRIGHT)), Node { width: px(190), ..default() }));
                for (slot, input) in bindings.slots(control).into_iter().enumerate() {
                    let waits = listening.is_some_and(|(waiting, its_slot, _)| (waiting, its_slot) == (control, slot));
                    let label = match input {
                        _ if waits => if slot == PAD_SLOT { "Press a button" } else { "Press a key" }.into(),
                        Some(input) => shortened(&bindings.name(input), 16),
                        None => "–".into(),
                    };
                    page.button(label, Choice::from(MenuAction::Rebind(control, slot)).chosen(waits), 190.0);
                }
            });
        }
    });
    let hint = match listening {
        Some(_) => "Escape, or five seconds, leaves it as it is.\nEnter and the tools' function keys cannot be bound.",
        None => {
            "Keys go by their place, whatever the layout. Escape always pauses.\nThe left stick moves. The mouse or the right stick aims a power."
        }
    };
    page.add(centred(plain(hint, 15.0, DIM)));
    page.nest(row(10.0), |page| {
        page.button("Reset all", MenuAction::ResetControls, 255.0);
        page.button("Back", MenuAction::Back, 255.0);
    });
}
