//! Writes edits into the files' text, and nothing else: comments, layout and line ends stay.

use std::io;

use super::{folder::RawBalance, load::BalanceDraft};
use crate::{
    balance::Balance,
    disk::ZipBuilder,
    schema::{Override, Value, splice},
};

/// The reason why a balance could not be written.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// The named file has changed on disk since it was read.
    #[error("{0} has just been changed by another program. Nothing was saved: save again once it has reloaded")]
    ChangedMeanwhile(String),
    /// A copy would overwrite the file at this path.
    #[error("{0} already exists. Nothing was written")]
    Exists(String),
    /// Writing to this path failed.
    #[error("cannot write {0}: {1}")]
    Io(String, io::Error),
    /// The edit to the value at this path cannot be spliced into the files' text.
    #[error("`{0}` cannot be written into the files as they are. Nothing was saved")]
    NoPlace(String),
}

impl Balance {
    /// Gives one of this balance's overrides as a file would have it. Text needs no quotes in an override, and does
    /// there.
    pub fn as_written(&self, set: &Override) -> Override {
        match self.sheet.get(&set.path).map(|row| &row.value) {
            Some(text @ (Value::Text(_) | Value::Color(_) | Value::Id { .. })) => {
                Override { value: text.to_string(), ..set.clone() }
            }
            _ => set.clone(),
        }
    }
}

impl RawBalance {
    /// Gives the files with `edits` written into their text, in order. Nothing is written to disk.
    pub fn with_edits_written(&self, edits: &[Override]) -> Result<Self, SaveError> {
        let mut written = Self { overrides: Vec::new(), ..self.clone() };
        for edit in edits {
            let no_place = || SaveError::NoPlace(edit.path.clone());
            // A value inside a default takes one pass for each level that must be spelled out.
            let mut passes = 0..=edit.path.matches('.').count();
            let mut done = false;
            while !done {
                passes.next().ok_or_else(no_place)?;
                let draft = BalanceDraft::read(written.clone());
                let splice = splice(draft.reader.sheet(), &edit.path, &edit.value).ok_or_else(no_place)?;
                let mut files = written.files.iter_mut().chain(written.parts.values_mut()).flatten();
                let file = files.find(|file| file.name == splice.source.name).ok_or_else(no_place)?;
                *file = splice.source;
                done = splice.done;
            }
        }
        Ok(Self { overrides: self.overrides.clone(), ..written })
    }

    /// Gives the files as one zip, which serves wherever a balance folder does.
    pub fn pack(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipBuilder::default();
        for (name, source) in self.texts() {
            zip.add(&name, source.text.as_bytes())?;
        }
        zip.finish()
    }
}
