//! The records, saves and captured scenarios in the data folder. A run's record and its save have one name.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{balance_store::BalanceStore, outbox::deliver};
use crate::{
    disk,
    playthrough::Playthrough,
    record::{
        EXTENSION, Header, Record, RecordError, Recorder, SAVE_EXTENSION, Save, Saves, StoreError, Stored, newest_first,
    },
};

/// The data folder. Its errors are sentences for a player, which say where the trouble is.
#[derive(Resource)]
pub struct Storage {
    /// The data folder's path.
    pub(super) folder: PathBuf,
    /// The folder for files that the player is to pass on.
    pub(super) downloads: PathBuf,
}

/// Names a record, which only [`Storage`] can open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RecordKey(PathBuf);

/// Names a save, which only [`Storage`] can open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveKey(PathBuf);

impl RecordKey {
    /// Names the record in `file`, which need not be in the data folder.
    pub fn new(file: PathBuf) -> Self {
        Self(file)
    }

    /// Gives the file's name without its folder.
    pub fn short_name(&self) -> impl fmt::Display {
        self.0.file_name().unwrap_or_default().display()
    }
}

impl fmt::Display for RecordKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

impl fmt::Display for SaveKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

/// The saves that the title screen offers or warns of.
#[derive(Resource, Default)]
pub struct FoundSaves {
    /// The latest save that can be read.
    pub latest: Option<(SaveKey, Save)>,
    /// The saves that are newer than `latest` and cannot be read, each with its error.
    pub unreadable: Vec<(SaveKey, StoreError)>,
}

fn name_of(header: &Header) -> String {
    format!("{}-seed-{}", header.started, header.seed)
}

/// Removes a file and logs why, so that the log says what became of every file that is gone.
fn remove(path: &Path, why: &str) -> io::Result<()> {
    disk::remove(path)?;
    info!("removed {}: {why}", path.display());
    Ok(())
}

impl Storage {
    /// Uses `folder`, which is made when something is first written.
    pub fn new(folder: PathBuf) -> Self {
        Self { downloads: folder.clone(), folder }
    }

    /// Has files that the player is to pass on put in `downloads`, if there is such a folder.
    pub fn with_downloads(self, downloads: Option<PathBuf>) -> Self {
        Self { downloads: downloads.filter(|folder| disk::exists(folder)).unwrap_or(self.downloads), ..self }
    }

    /// Gives the folder of records.
    pub(super) fn runs(&self) -> PathBuf {
        self.folder.join("runs")
    }

    fn saves(&self) -> PathBuf {
        self.folder.join("saves")
    }

    fn save_named(&self, record: &Path) -> SaveKey {
        SaveKey(self.saves().join(record.file_name().unwrap_or_default()).with_extension(SAVE_EXTENSION))
    }

    fn record_of(&self, save: &SaveKey) -> PathBuf {
        self.runs().join(save.0.file_name().unwrap_or_default()).with_extension(EXTENSION)
    }

    /// Lists the records, newest first, each with its size in bytes.
    pub fn records(&self) -> Vec<(RecordKey, u64)> {
        let sized = |path: PathBuf| (RecordKey(path.clone()), disk::entry(&path).map_or(0, |file| file.bytes));
        newest_first(&self.runs(), EXTENSION).into_iter().map(sized).collect()
    }

    /// Reads a record.
    pub fn read_record(&self, record: &RecordKey) -> Result<Record, RecordError> {
        Record::open(&record.0)
    }

    /// Begins a new record.
    pub fn create_record(&self, header: &Header) -> io::Result<Recorder> {
        let recorder = Recorder::create(&self.runs(), &name_of(header), header)?;
        info!("recording in {}", recorder.path().display());
        Ok(recorder)
    }

    /// Says why a record could not be written.
    pub fn record_failure(&self, error: io::Error) -> String {
        format!("cannot write in {}: {error}", self.runs().display())
    }

    /// Opens the record of a saved run to add to it, if that is possible.
    pub fn reopen_record(&self, save: &SaveKey) -> Option<Recorder> {
        Recorder::reopen(&self.record_of(save))
    }

    /// Whether another window is playing that saved run.
    pub fn is_in_use(&self, save: &SaveKey) -> bool {
        Recorder::is_in_use(&self.record_of(save))
    }

    /// Deletes a record, and its save if it has one.
    pub fn delete_run(&self, record: &RecordKey) -> Result<(), String> {
        let save = self.save_of(record).map(|save| save.0);
        let deleted = save.iter().chain([&record.0]).try_for_each(|path| remove(path, "it was deleted in History"));
        deleted.map_err(|error| format!("{}\n{error}", self.runs().display()))
    }

    /// Shows the records in the system's file manager.
    pub fn show_records(&self) -> Result<(), String> {
        Self::show(&self.runs())
    }

    /// Shows `folder` in the system's file manager, which a page cannot do.
    pub(super) fn show(folder: &Path) -> Result<(), String> {
        #[cfg(desktop)]
        let shown = disk::create_folder(folder).and_then(|()| open::that_detached(folder));
        #[cfg(browser)]
        let shown = Err(io::Error::from(io::ErrorKind::Unsupported));
        shown.map_err(|error| format!("{}\n{error}", folder.display()))
    }

    /// Whether the record is in the data folder, and not one that was opened from elsewhere.
    pub fn owns(&self, record: &RecordKey) -> bool {
        record.0.parent() == Some(&self.runs())
    }

    /// Names the save of a record's run, if that run can be continued.
    pub fn save_of(&self, record: &RecordKey) -> Option<SaveKey> {
        Some(self.save_named(&record.0)).filter(|save| self.owns(record) && disk::exists(&save.0))
    }

    /// Finds the save that Continue takes.
    pub fn find_saves(&self) -> FoundSaves {
        let Saves { latest, unreadable } = Saves::find(&self.saves());
        FoundSaves {
            latest: latest.map(|(path, save)| (SaveKey(path), save)),
            unreadable: unreadable.into_iter().map(|(path, error)| (SaveKey(path), error)).collect(),
        }
    }

    /// Reads a save.
    pub fn read_save(&self, save: &SaveKey) -> Result<Save, String> {
        Save::read(&save.0).map_err(|error| format!("{save} {error}"))
    }

    /// Saves a run under its record's name, or else under its `earlier` save's, and puts the key in `earlier`.
    ///
    /// If the run is over, its save is removed instead.
    pub fn write_save(
        &self,
        play: &Playthrough,
        recorder: Option<&Recorder>,
        earlier: &mut Option<SaveKey>,
    ) -> Result<(), String> {
        let Some(checkpoint) = play.checkpoint() else { return self.remove_save(earlier) };
        let key = match (recorder, &*earlier) {
            (Some(recorder), _) => self.save_named(recorder.path()),
            (None, Some(key)) => key.clone(),
            (None, None) => self.save_named(name_of(&Header::new(play)).as_ref()),
        };
        let save = Save { label: play.balance().rules.label.clone(), checkpoint };
        save.write(&key.0).map_err(|error| self.save_failure(error))?;
        debug!("saved in {key}");
        if let Some(old) = earlier.replace(key.clone()).filter(|old| *old != key) {
            remove(&old.0, "its run goes on in a new record").ok();
        }
        Ok(())
    }

    /// Removes the save of a run that is over, and then forgets its key.
    pub fn remove_save(&self, save: &mut Option<SaveKey>) -> Result<(), String> {
        if let Some(key) = save.as_ref().filter(|key| disk::exists(&key.0)) {
            remove(&key.0, "its run is over").map_err(|error| self.save_failure(error))?;
        }
        *save = None;
        Ok(())
    }

    fn save_failure(&self, error: io::Error) -> String {
        format!("cannot write in {}: {error}", self.saves().display())
    }

    /// Writes a scenario under a name that is not taken, and says where it is.
    pub fn write_scenario(&self, name: &str, text: &str) -> Result<String, String> {
        deliver(&self.folder.join("scenarios"), name, "ron", text.as_bytes())
    }

    /// Keeps a pack of the balance that is in use, and gives its path.
    pub(super) fn keep_balance(&self, store: &BalanceStore) -> Result<PathBuf, String> {
        let path = self.folder.join("opened-balance.zip");
        let kept = store.balance().map_or(Ok(()), |balance| disk::replace(&path, &balance.raw.pack()?));
        kept.map(|()| path).map_err(|error| error.to_string())
    }
}
