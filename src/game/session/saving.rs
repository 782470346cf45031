//! Saves a person's run as each wave starts, and after each choice between waves. `Storage` writes the file.

use bevy::prelude::*;

use super::{
    Session,
    pilot::Pilot,
    recording::{self, Recording},
};
use crate::{
    balance::Stage,
    game::{
        notice::Notice,
        storage::{
            data_folder::{SaveKey, Storage},
            profile::Profile,
            retry::RetryTimer,
        },
    },
    playthrough::Phase,
};

/// Where the run is saved, and whether that save is up to date.
#[derive(Resource, Default)]
pub struct SaveState {
    /// The run's save, once it has one.
    pub key: Option<SaveKey>,
    /// Whether the run has moved on since it was saved.
    pub is_due: bool,
    /// Why the latest save failed, for as long as none has worked since.
    pub error: Option<String>,
}

impl SaveState {
    fn write(&mut self, storage: &Storage, session: &Session, recording: &mut Recording) {
        self.error = storage.write_save(session.play(), recording.recorder().as_deref(), &mut self.key).err();
    }

    /// Says why leaving this run would lose progress, if it still would after one more try at saving.
    pub fn unsaved_progress(
        &mut self,
        storage: &Storage,
        session: &Session,
        recording: &mut Recording,
    ) -> Option<String> {
        if self.error.is_some() {
            self.write(storage, session, recording);
        }
        self.error.clone().filter(|_| !session.play().is_over())
    }
}

/// Saves at the end of a frame, while the record is open, since a save takes its record's name.
pub fn plugin(app: &mut App) {
    let save_run = save_run.after(recording::write_record).before(recording::finish);
    app.init_resource::<SaveState>().add_systems(Last, save_run.run_if(resource_exists::<Session>));
}

/// Saves the run when that is due, and notes a win in the profile.
///
/// A save that fails is tried again until it works, and once more as the game quits.
fn save_run(
    (session, storage): (Res<Session>, Res<Storage>),
    (mut save, mut recording, mut profile): (ResMut<SaveState>, ResMut<Recording>, ResMut<Profile>),
    mut notices: MessageWriter<Notice>,
    mut retry: RetryTimer,
) {
    let is_persons_run = matches!(session.pilot, Pilot::Person) && session.balance().raw.scenario.is_none();
    let had_failed = save.error.is_some();
    let is_retry_due = had_failed && retry.is_due();
    if !(std::mem::take(&mut save.is_due) || is_retry_due) || !is_persons_run {
        return;
    }
    retry.restart();
    let play = session.play();
    let is_the_start = |stage: Stage| stage.wave == 1 && stage.planet == play.balance().planets[0].id;
    if play.phase() == Phase::Won && play.results().first().is_some_and(|first| is_the_start(first.stage)) {
        profile.note_win(play.run().character, play.run().difficulty);
    }
    save.write(&storage, &session, &mut recording);
    notices.write_batch(match (&save.error, had_failed) {
        (Some(cause), false) => Some(Notice::warning("This run is not being saved", cause)),
        (None, true) => Some(Notice::new("This run is being saved again")),
        _ => None,
    });
}
