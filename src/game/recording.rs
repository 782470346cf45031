//! Keeps a record of each run in the data folder, and a save of each one that a person has not finished.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{
    Launch,
    profile::Profile,
    session::{Pilot, Recording, Session},
    shelf::Notice,
};
use crate::{
    playthrough::Phase,
    record::{EXTENSION, Header, Recorder, SAVE_EXTENSION, Save, Stored},
};

impl Launch {
    pub fn runs_folder(&self) -> PathBuf {
        self.data_folder.join("runs")
    }

    pub fn saves_folder(&self) -> PathBuf {
        self.data_folder.join("saves")
    }

    /// A run's record and its save have one name.
    pub fn save_of(&self, record: &Path) -> PathBuf {
        self.saves_folder().join(record.file_name().unwrap_or_default()).with_extension(SAVE_EXTENSION)
    }

    pub fn record_of(&self, save: &Path) -> PathBuf {
        self.runs_folder().join(save.file_name().unwrap_or_default()).with_extension(EXTENSION)
    }
}

/// The seconds after which a write that failed is tried again.
pub const RETRY_AFTER: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        (record, save, finish.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems))
            .chain()
            .run_if(resource_exists::<Session>),
    );
}

/// A disk that is full or read-only is reported once for each run, and play goes on.
fn record(
    mut session: ResMut<Session>,
    (launch, profile): (Res<Launch>, Res<Profile>),
    mut notices: MessageWriter<Notice>,
) {
    let Session { recording, timeline, pilot, .. } = session.bypass_change_detection();
    let folder = launch.runs_folder();
    let mut write = || {
        if let Recording::Wanted { took_over } = *recording {
            let bot = match pilot {
                Pilot::Bot(bot) => Some(bot.kind().to_string()),
                Pilot::Script(_) => Some("scenario".into()),
                _ => None,
            };
            let header = Header {
                tester: profile.tester.clone().unwrap_or_default(),
                bot,
                took_over,
                ..Header::new(timeline.play())
            };
            let recorder = Recorder::create(&folder, &format!("{}-seed-{}", header.started, header.seed), &header)?;
            info!("recording in {}", recorder.path().display());
            *recording = Recording::On(Box::new(recorder));
        }
        if let Recording::On(recorder) = recording { recorder.catch_up(timeline) } else { Ok(()) }
    };
    let Err(error) = write() else { return };
    *recording = Recording::Off;
    notices.write(Notice::warning(
        "This run is not being recorded",
        format!("cannot write in {}: {error}", folder.display()),
    ));
}

/// A save that fails is tried again until it works, and once more as the game quits.
fn save(
    mut session: ResMut<Session>,
    (launch, mut profile): (Res<Launch>, ResMut<Profile>),
    (time, exits): (Res<Time<Real>>, MessageReader<AppExit>),
    mut notices: MessageWriter<Notice>,
    mut tried_at: Local<f32>,
) {
    let is_real = matches!(session.pilot, Pilot::Person) && session.balance().sources.scenario.is_none();
    let had_failed = session.save_error.is_some();
    let is_retry_due = had_failed && (time.elapsed_secs() >= *tried_at + RETRY_AFTER || !exits.is_empty());
    if !(std::mem::take(&mut session.is_save_due) || is_retry_due) || !is_real {
        return;
    }
    *tried_at = time.elapsed_secs();
    let (play, run) = (session.play(), session.play().run());
    if play.phase() == Phase::Won
        && play
            .results()
            .first()
            .is_some_and(|first| first.stage.wave == 1 && first.stage.planet == play.balance().planets[0].id)
    {
        profile.note_win(run.character, run.difficulty);
    }
    session.try_to_save(&launch);
    match (&session.save_error, had_failed) {
        (Some(cause), false) => _ = notices.write(Notice::warning("This run is not being saved", cause)),
        (None, true) => _ = notices.write(Notice::new("This run is being saved again")),
        _ => {}
    }
}

impl Session {
    fn try_to_save(&mut self, launch: &Launch) {
        let failure = self.write_save(launch).err();
        self.save_error = failure.map(|error| format!("cannot write in {}: {error}", launch.saves_folder().display()));
    }

    /// Says why leaving this run would lose progress, if it still would after one more try at saving.
    pub fn unsaved_progress(&mut self, launch: &Launch) -> Option<&str> {
        if self.save_error.is_some() {
            self.try_to_save(launch);
        }
        self.save_error.as_deref().filter(|_| !self.play().is_over())
    }
    /// A run that is over has no save.
    fn write_save(&mut self, launch: &Launch) -> io::Result<()> {
        let Some(checkpoint) = self.play().checkpoint() else { return self.drop_save() };
        let path = match (&self.recording, &self.save) {
            (Recording::On(recorder), _) => launch.save_of(recorder.path()),
            (_, Some(path)) => path.clone(),
            (_, None) => {
                let header = Header::new(self.play());
                launch.save_of(format!("{}-seed-{}", header.started, header.seed).as_ref())
            }
        };
        Save { label: self.balance().rules.label.clone(), checkpoint }.write(&path)?;
        debug!("saved in {}", path.display());
        // A run that has gone on in a new record takes its save along.
        self.save
            .replace(path.clone())
            .filter(|old| *old != path)
            .map(|old| remove(&old, "its run goes on in a new record"));
        Ok(())
    }

    pub fn drop_save(&mut self) -> io::Result<()> {
        self.save.iter().filter(|path| path.exists()).try_for_each(|path| remove(path, "its run is over"))?;
        self.save = None;
        Ok(())
    }
}

/// The log says what became of every file that is gone.
pub fn remove(path: &Path, why: &str) -> io::Result<()> {
    fs::remove_file(path).inspect(|()| info!("removed {}: {why}", path.display()))
}

fn finish(mut session: ResMut<Session>) {
    session.stop_recording();
}
