//! The screen on which keys and buttons are bound.

use bevy::prelude::*;

use super::{Act, Choice, Menu, Obey, Page, widgets::*};
use crate::game::{
    bindings::{Control, Input, PAD_SLOT},
    input::Press,
    profile::Profile,
};

/// Seconds for which a slot waits. A gamepad has no button to spare for giving up.
const PATIENCE: f32 = 5.0;

/// The slot that waits for a press, and the time at which it gives up.
#[derive(Resource, Default)]
pub struct Listening(pub Option<(Control, usize, f32)>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Listening>().add_systems(Update, obey.in_set(Obey));
}

fn obey(
    (mut acts, mut presses): (MessageReader<Act>, MessageReader<Press>),
    time: Res<Time<Real>>,
    (mut listening, mut profile, mut menu): (ResMut<Listening>, ResMut<Profile>, ResMut<Menu>),
) {
    let pressed: Vec<Input> = presses.read().filter(|press| !press.is_repeat).map(|press| press.input).collect();
    if let Some((control, slot, end)) = listening.0 {
        let answer = pressed.iter().find(|input| input.fits(slot) && !input.is_reserved());
        answer.inspect(|&&input| profile.bindings.bind(control, slot, input));
        if answer.is_some() || pressed.contains(&Input::Key(KeyCode::Escape)) || time.elapsed_secs() > end {
            (listening.0, menu.is_stale) = (None, true);
        }
    }
    for act in acts.read() {
        match *act {
            Act::Rebind(control, slot) => listening.0 = Some((control, slot, time.elapsed_secs() + PATIENCE)),
            Act::ResetControls => profile.bindings.reset(),
            _ => {}
        }
    }
}

pub fn draw(page: &mut Page) {
    let (bindings, listening) = (&page.cx.profile.bindings, page.cx.listening.0);
    let cell = |words: Words| (Node { width: px(190), ..row(0.0) }, children![words]);
    page.title("Controls");
    page.nest(stack(7.0), |page| {
        page.nest(row(8.0), |page| {
            ["", "KEY OR CLICK", "ANOTHER", "GAMEPAD"]
                .into_iter()
                .for_each(|name| page.add(cell(bold(name, 13.0, DIM))))
        });
        for control in Control::ALL {
            page.nest(row(8.0), |page| {
                page.add((
                    bold(control.label(), 17.0, BRIGHT),
                    TextLayout::no_wrap(),
                    Node { width: px(190), ..default() },
                ));
                for (slot, input) in bindings.slots(control).into_iter().enumerate() {
                    let waits = listening.is_some_and(|(waiting, its_slot, _)| (waiting, its_slot) == (control, slot));
                    let label = match input {
                        _ if waits => if slot == PAD_SLOT { "Press a button" } else { "Press a key" }.into(),
                        Some(input) => shortened(&bindings.name(input), 16),
                        None => "–".into(),
                    };
                    page.button(label, Choice::from(Act::Rebind(control, slot)).chosen(waits), 190.0);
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
        page.button("Reset all", Act::ResetControls, 255.0);
        page.button("Back", Act::Back, 255.0);
    });
}
