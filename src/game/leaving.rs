//! A player who turns away or leaves: the game pauses, or quits.

use bevy::{
    input::gamepad::GamepadConnectionEvent,
    prelude::*,
    window::{WindowCloseRequested, WindowFocused},
};

use super::{
    Frame, Launch,
    orders::Order,
    screens::{Act, Menu, Screen},
    session::Session,
    shelf::Shelf,
    view::camera::Covered,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, ((pause_on_lost_focus, pause_on_lost_pad).in_set(Frame::Input), quit));
}

/// A new window is told that it has no focus before it gets it, so only a real loss counts.
fn pause_on_lost_focus(
    mut changes: MessageReader<WindowFocused>,
    session: Res<Session>,
    covered: Res<Covered>,
    mut orders: MessageWriter<Order>,
    mut had_focus: Local<bool>,
) {
    // With a panel open, a designer who turns to the editor wants to see the game go on.
    let is_playing = session.is_in_hand() && session.is_live() && covered.0 == 0.0;
    for change in changes.read() {
        if std::mem::replace(&mut *had_focus, change.focused) && !change.focused && is_playing {
            orders.write(Order::Pause);
        }
    }
}

fn pause_on_lost_pad(
    mut changes: MessageReader<GamepadConnectionEvent>,
    session: Res<Session>,
    mut orders: MessageWriter<Order>,
) {
    if changes.read().any(GamepadConnectionEvent::disconnected) && session.takes_controls() {
        orders.write(Order::Pause);
    }
}

fn quit(
    mut orders: MessageReader<Order>,
    mut closes: MessageReader<WindowCloseRequested>,
    (mut shelf, mut session, launch, menu): (ResMut<Shelf>, Option<ResMut<Session>>, Res<Launch>, Res<Menu>),
    (mut acts, mut exit): (MessageWriter<Act>, MessageWriter<AppExit>),
) {
    let (mut is_asked, mut is_confirmed) = (closes.read().count() > 0, false);
    for order in orders.read() {
        is_asked |= *order == Order::Quit;
        is_confirmed |= matches!(order, Order::Anyway(order) if **order == Order::Quit);
    }
    if !is_asked && !is_confirmed {
        return;
    }
    if let Some(question) =
        session.as_mut().filter(|_| !is_confirmed).and_then(|session| Order::Quit.question(session, &launch))
    {
        info!("this run is not saved: asking before quitting");
        let is_asking = matches!(&menu.shown, Screen::Dialog(shown) if **shown == question);
        acts.write_batch((!is_asking).then(|| question.open()));
    } else if shelf.has_unsaved_edits() {
        shelf.quit_pending = true;
        info!("there are unsaved edits: asking before quitting");
    } else {
        exit.write(AppExit::Success);
    }
}
