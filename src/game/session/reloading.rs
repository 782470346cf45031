//! Switches the session to each new balance, and tells the designer what has changed.

use bevy::prelude::*;

use super::{
    Session,
    driver::Driver,
    pilot::Pilot,
    requests::{SessionRequest, handle_requests},
    starting,
};
use crate::game::{
    frame::Frame,
    launch::Launch,
    notice::Notice,
    storage::balance_store::{FilesChanged, Reloaded},
};

/// Follows the balance store's messages, before the frame's requests are handled.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, (announce_changes, follow_reloads).chain().after(Frame::Input).before(handle_requests));
}

fn announce_changes(
    mut changes: MessageReader<FilesChanged>,
    session: Option<Res<Session>>,
    mut notices: MessageWriter<Notice>,
) {
    for FilesChanged { before, after, dropped_edits } in changes.read() {
        let mut lines: Vec<String> =
            dropped_edits.iter().map(|label| format!("The files replace your unsaved edit to {label}")).collect();
        if let Some(before) = before {
            lines.extend(before.changes(after).iter().map(ToString::to_string));
            lines.extend(before.share_changes(after, session.as_ref().map(|session| session.play().run().stage)));
        }
        info!("balance reloaded{}", lines.iter().take(20).map(|line| format!("\n  {line}")).collect::<String>());
        let title = if lines.is_empty() { "Balance reloaded, with the same values" } else { "Balance reloaded" };
        notices.write(Notice { lines, ..Notice::new(title) });
    }
}

/// Opens the session with the first balance that loads, and switches it to each later one.
fn follow_reloads(
    mut commands: Commands,
    mut reloads: MessageReader<Reloaded>,
    driver: Option<Driver>,
    launch: Res<Launch>,
    mut requests: MessageWriter<SessionRequest>,
) {
    let Some(Reloaded(balance)) = reloads.read().last() else { return };
    let Some(mut driver) = driver else {
        commands.insert_resource(starting::attract(balance));
        let replay = launch.replay.clone().map(|(record, from)| SessionRequest::Replay(record, from));
        requests.write_batch(replay.or(launch.skips_title.then_some(SessionRequest::NewRun)));
        return;
    };
    match &driver.session.pilot {
        // The range starts afresh, because figures from before the change would spoil its measurement.
        Pilot::Range(open) => {
            let mut setup = open.setup.clone();
            setup.follow(&driver.session.balance().renames(balance));
            requests.write(SessionRequest::Range(Box::new(setup)));
        }
        // A record plays by its own balances.
        Pilot::Replay => {}
        _ => driver.reload(balance),
    }
}
