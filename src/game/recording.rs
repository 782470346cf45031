//! Keeps a record of each run in the data folder.

use std::time::SystemTime;

use bevy::prelude::*;

use super::{
    Launch,
    session::{Recording, Session},
    shelf::Notice,
};
use crate::record::Recorder;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        (record, finish.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems))
            .chain()
            .run_if(resource_exists::<Session>),
    );
}

/// A disk that is full or read-only is reported once, and play goes on.
fn record(
    mut session: ResMut<Session>,
    launch: Res<Launch>,
    mut notices: MessageWriter<Notice>,
    mut has_complained: Local<bool>,
) {
    let Session { recording, timeline, .. } = session.bypass_change_detection();
    let folder = launch.data_folder.join("runs");
    let mut write = || {
        if matches!(recording, Recording::Wanted) {
            let (seed, now) =
                (timeline.play().run().seed, SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
            let recorder = Recorder::create(&folder, &format!("{now}-seed-{seed}"), seed)?;
            info!("recording in {}", recorder.path().display());
            *recording = Recording::On(Box::new(recorder));
        }
        if let Recording::On(recorder) = recording { recorder.catch_up(timeline) } else { Ok(()) }
    };
    let Err(error) = write() else { return };
    *recording = Recording::Off;
    if !std::mem::replace(&mut *has_complained, true) {
        let line = format!("cannot write in {}: {error}", folder.display());
        warn!("this run is not being recorded: {line}");
        notices.write(Notice { lines: vec![line], ..Notice::new("This run is not being recorded") });
    }
}

fn finish(mut session: ResMut<Session>) {
    session.stop_recording();
}
