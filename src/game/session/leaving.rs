//! Pauses the game when the player turns away from it, and quits when the player asks to.

use bevy::{
    input::gamepad::GamepadConnectionEvent,
    prelude::*,
    window::{WindowCloseRequested, WindowFocused, WindowOccluded},
};

use super::{
    Session,
    debugging::DebugState,
    recording::Recording,
    requests::{SessionRequest, UnsavedRun},
    saving::SaveState,
};
use crate::game::{
    frame::Frame,
    input::Covered,
    storage::{balance_store::BalanceStore, data_folder::Storage},
};

/// Pauses when the window loses focus or is hidden, or a gamepad is disconnected, and handles requests to quit.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, ((pause_on_lost_focus, pause_when_hidden, pause_on_lost_pad).in_set(Frame::Input), quit));
}

/// Pauses when the window loses focus. A new window is told that it has none before it gets any, which is no loss.
fn pause_on_lost_focus(
    mut changes: MessageReader<WindowFocused>,
    session: Res<Session>,
    covered: Res<Covered>,
    mut requests: MessageWriter<SessionRequest>,
    mut had_focus: Local<bool>,
) {
    // With a panel open, a designer who turns to the editor wants to see the game go on.
    let is_playing = session.is_person_in_control() && session.is_live() && covered.0 == 0.0;
    for change in changes.read() {
        if std::mem::replace(&mut *had_focus, change.focused) && !change.focused && is_playing {
            requests.write(SessionRequest::Pause);
        }
    }
}

/// Pauses when the window is minimised or its tab is left, also with a panel open.
fn pause_when_hidden(
    mut changes: MessageReader<WindowOccluded>,
    session: Res<Session>,
    debugger: Res<DebugState>,
    mut requests: MessageWriter<SessionRequest>,
) {
    let is_playing = session.is_person_in_control() && session.is_live() && debugger.halted.is_none();
    if changes.read().filter(|change| change.occluded).count() > 0 && is_playing {
        requests.write(SessionRequest::Pause);
    }
}

fn pause_on_lost_pad(
    mut changes: MessageReader<GamepadConnectionEvent>,
    session: Res<Session>,
    mut requests: MessageWriter<SessionRequest>,
) {
    if changes.read().any(GamepadConnectionEvent::disconnected) && session.takes_controls() {
        requests.write(SessionRequest::Pause);
    }
}

/// Quits on request, but first has the player asked about a run or edits that are not saved.
fn quit(
    mut requests: MessageReader<SessionRequest>,
    mut closes: MessageReader<WindowCloseRequested>,
    (mut store, storage, session): (ResMut<BalanceStore>, Res<Storage>, Option<Res<Session>>),
    (mut save, mut recording): (ResMut<SaveState>, ResMut<Recording>),
    (mut questions, mut exit): (MessageWriter<UnsavedRun>, MessageWriter<AppExit>),
) {
    let mut is_asked = closes.read().count() > 0;
    let mut is_confirmed = false;
    for request in requests.read() {
        is_asked |= *request == SessionRequest::Quit;
        is_confirmed |= matches!(request, SessionRequest::Anyway(request) if **request == SessionRequest::Quit);
    }
    if !is_asked && !is_confirmed {
        return;
    }
    if let Some(session) = session.filter(|_| !is_confirmed)
        && let Some(cause) = save.unsaved_progress(&storage, &session, &mut recording)
    {
        info!("this run is not saved: asking before quitting");
        questions.write(UnsavedRun { request: SessionRequest::Quit, cause });
    } else if store.has_unsaved_edits() {
        store.quit_pending = true;
        info!("there are unsaved edits: asking before quitting");
    } else {
        exit.write(AppExit::Success);
    }
}
