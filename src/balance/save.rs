//! Writes edits into the files, and nothing else: comments, layout, line ends and encoding stay.

use std::{fs, io, path::Path};

use tempfile::NamedTempFile;

use super::{listing::Listing, *};
use crate::{
    disk,
    schema::{Override, Source, splice},
};

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0} has just been changed by another program. Nothing was saved: save again once it has reloaded")]
    ChangedMeanwhile(String),
    #[error("{0} already exists. Nothing was written")]
    Exists(String),
    #[error("cannot write {0}: {1}")]
    Io(String, io::Error),
    #[error("`{0}` cannot be written into the files as they are. Nothing was saved")]
    NoPlace(String),
}

fn failed(path: &Path) -> impl Fn(io::Error) -> SaveError {
    move |error| SaveError::Io(path.display().to_string(), error)
}

impl Sources {
    fn texts(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.files.iter().flatten()
    }

    /// The files with `edits` written into their text, in order.
    pub fn with_edits_written(&self, edits: &[Override]) -> Result<Self, SaveError> {
        let mut written = Self { overrides: Vec::new(), ..self.clone() };
        for edit in edits {
            let no_place = || SaveError::NoPlace(edit.path.clone());
            // A value inside a default takes one pass for each level that must be spelled out.
            let mut passes = 0..=edit.path.matches('.').count();
            let mut done = false;
            while !done {
                passes.next().ok_or_else(no_place)?;
                let draft = Draft::read(written.clone());
                let splice = splice(draft.reader.sheet(), &edit.path, &edit.value).ok_or_else(no_place)?;
                let file = written
                    .files
                    .iter_mut()
                    .flatten()
                    .find(|file| file.name == splice.source.name)
                    .ok_or_else(no_place)?;
                (*file, done) = (splice.source, splice.done);
            }
        }
        Ok(Self { overrides: self.overrides.clone(), ..written })
    }

    /// Replaces each file of `folder` that `written` changes, atomically. They must still hold these sources.
    pub fn replace_in(&self, folder: &Path, written: &Self) -> Result<(), SaveError> {
        let (listing, mut ready) = (Listing::of(folder), Vec::new());
        for ((root, _), (old, new)) in
            FILES.iter().zip(self.texts().zip(written.texts())).filter(|(_, (old, new))| old != new)
        {
            // Through a link, the file that it points to is the one to replace.
            let path = listing.path_of(root);
            let path = path.canonicalize().map_err(failed(&path))?;
            ready.push((stage(&path, &new.text).map_err(failed(&path))?, path, old));
        }
        if let Some((.., old)) =
            ready.iter().find(|(_, path, old)| !Source::read(path).is_ok_and(|now| now.text == old.text))
        {
            return Err(SaveError::ChangedMeanwhile(old.name.clone()));
        }
        for (staged, path, _) in ready {
            staged.persist(&path).map_err(|error| failed(&path)(error.error))?;
        }
        Ok(())
    }

    /// Writes a copy of every file into `folder`. It overwrites nothing, and leaves nothing behind if it fails.
    pub fn copy_to(&self, folder: &Path) -> Result<(), SaveError> {
        let listing = Listing::of(folder);
        let paths = FILES.map(|(root, _)| listing.path_of(root));
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            return Err(SaveError::Exists(taken.display().to_string()));
        }
        let new_folders: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        let mut written = Vec::new();
        let mut write = || {
            fs::create_dir_all(folder).map_err(failed(folder))?;
            // Every file is whole on disk before the first one takes its name.
            let staged = paths
                .iter()
                .zip(self.texts())
                .map(|(path, source)| disk::stage(path, source.text.as_bytes()).map_err(failed(path)));
            for (file, path) in staged.collect::<Result<Vec<_>, _>>()?.into_iter().zip(&paths) {
                file.persist_noclobber(path).map_err(|error| failed(path)(error.error))?;
                written.push(path);
            }
            Ok(())
        };
        write().inspect_err(|_| {
            for path in written {
                fs::remove_file(path).ok();
            }
            for folder in new_folders {
                fs::remove_dir(folder).ok();
            }
        })
    }
}

/// A finished file beside `path`, with its encoding and permissions, ready to take its place.
fn stage(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let permissions = fs::metadata(path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let marked = || ['\u{feff}'.to_string(), text.into()].concat();
    let bytes: Vec<u8> = match encoding_rs::Encoding::for_bom(&fs::read(path)?).map(|(encoding, _)| encoding.name()) {
        Some("UTF-16LE") => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some("UTF-16BE") => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        Some(_) => marked().into(),
        None => text.into(),
    };
    let staged = disk::stage(path, &bytes)?;
    staged.as_file().set_permissions(permissions)?;
    Ok(staged)
}
