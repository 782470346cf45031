//! Keeps a record of each run as it is played.

use bevy::prelude::*;

use super::{Session, pilot::Pilot};
use crate::{
    game::{
        notice::Notice,
        storage::{data_folder::Storage, profile::Profile},
    },
    playthrough::timeline::{LogEntry, Timeline},
    record::{Header, Recorder},
};

/// Whether the session is being recorded.
#[derive(Resource, Default)]
pub enum Recording {
    /// A record is to be begun at the end of this frame.
    Wanted {
        /// Whether a person took the run over from a bot, a replay or an earlier moment.
        took_over: bool,
    },
    /// The record is open.
    On(Box<Recorder>),
    /// The session needs no record, or its record has failed.
    #[default]
    Off,
}

impl Recording {
    /// Gives the open record, if there is one.
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        if let Self::On(recorder) = self { Some(recorder) } else { None }
    }

    /// Whether a tester's note would go into a record.
    pub fn takes_notes(&self, session: &Session) -> bool {
        matches!(self, Self::On(_)) && session.timeline.is_at_end()
    }

    /// Finishes the record.
    pub fn stop(&mut self, timeline: &mut Timeline) {
        if let Self::On(mut recorder) = std::mem::take(self) {
            recorder.finish(timeline).ok();
        }
    }

    /// Finishes the record, and asks for a new one that says that a person took over.
    pub fn restart(&mut self, timeline: &mut Timeline) {
        self.stop(timeline);
        *self = Self::Wanted { took_over: true };
    }

    /// In endless play, drops the timeline's log from before the planet that has just begun. The record keeps it all.
    pub fn shed(&mut self, Session { timeline, pilot }: &mut Session) {
        let is_new_planet = timeline.play().run().laps > 0 && timeline.play().stage().wave == 1;
        let has_just_begun = timeline.upcoming().is_none() && matches!(timeline.log().last(), Some(LogEntry::Wave(_)));
        if !is_new_planet || !has_just_begun || matches!(pilot, Pilot::Replay) {
            return;
        }
        match self {
            Self::On(recorder) => {
                if recorder.catch_up(timeline).is_ok() {
                    recorder.shed(timeline);
                }
            }
            Self::Off => timeline.forget_earlier_waves(),
            Self::Wanted { .. } => {}
        }
    }
}

/// Writes the record at the end of each frame, and finishes it as the game quits.
pub fn plugin(app: &mut App) {
    let finish = finish.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems);
    app.init_resource::<Recording>()
        .add_systems(Last, (write_record, finish).chain().run_if(resource_exists::<Session>));
}

/// Writes what is new in the log. A disk that is full or read-only is reported once for each run, and play goes on.
pub fn write_record(
    session: Res<Session>,
    storage: Res<Storage>,
    profile: Res<Profile>,
    mut recording: ResMut<Recording>,
    mut notices: MessageWriter<Notice>,
) {
    let mut write = || {
        if let Recording::Wanted { took_over } = *recording {
            let bot = match &session.pilot {
                Pilot::Bot(bot) => Some(bot.kind().to_string()),
                Pilot::Script(_) => Some("scenario".into()),
                _ => None,
            };
            let tester = profile.tester.clone().unwrap_or_default();
            let header = Header { tester, bot, took_over, ..Header::new(session.play()) };
            *recording = Recording::On(Box::new(storage.create_record(&header)?));
        }
        recording.recorder().map_or(Ok(()), |recorder| recorder.catch_up(&session.timeline))
    };
    if let Err(error) = write() {
        *recording = Recording::Off;
        notices.write(Notice::warning("This run is not being recorded", storage.record_failure(error)));
    }
}

/// Finishes the record with its last checksum.
pub fn finish(mut session: ResMut<Session>, mut recording: ResMut<Recording>) {
    recording.stop(&mut session.timeline);
}
