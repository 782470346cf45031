//! Writes a balance's files into a folder, each whole or not at all, and in the encoding that it had.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::{folder::RawBalance, listing::Listing, save::SaveError};
use crate::{
    disk::{self, Tree},
    schema::SourceFile,
};

/// Gives a function that turns an I/O error at `path` into a [`SaveError`].
fn failed(path: &Path) -> impl Fn(io::Error) -> SaveError {
    move |error| SaveError::Io(path.display().to_string(), error)
}

impl RawBalance {
    /// Replaces each file of `folder` that `written` changes, atomically. Fails if one differs on disk from `self`.
    pub fn replace_in(&self, folder: &Path, written: &Self) -> Result<(), SaveError> {
        let tree = Tree::default();
        let listing = Listing::of(&tree, folder);
        let mut ready = Vec::new();
        for ((name, old), (_, new)) in self.texts().zip(written.texts()).filter(|(old, new)| old != new) {
            // If the path is a link, the file that it points to is the one to replace.
            let path = listing.locate(&name);
            let path = path.canonicalize().map_err(failed(&path))?;
            ready.push((stage(&path, &new.text).map_err(failed(&path))?, path, old));
        }
        for (_, path, old) in &ready {
            if !SourceFile::read(path).is_ok_and(|on_disk| on_disk.text == old.text) {
                return Err(SaveError::ChangedMeanwhile(old.name.clone()));
            }
        }
        for (staged, path, _) in ready {
            disk::persist(staged, &path).map_err(failed(&path))?;
        }
        Ok(())
    }

    /// Writes a copy of every file into `folder`. It overwrites nothing, and leaves nothing behind if it fails.
    pub fn copy_to(&self, folder: &Path) -> Result<(), SaveError> {
        let tree = Tree::default();
        let listing = Listing::of(&tree, folder);
        let paths: Vec<PathBuf> = self.texts().map(|(name, _)| listing.locate(&name)).collect();
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            return Err(SaveError::Exists(taken.display().to_string()));
        }
        // The deepest come first, so that each is empty when its turn comes to be removed.
        let folders = paths.iter().rev().filter_map(|path| path.parent()).chain(folder.ancestors());
        let new_folders: Vec<&Path> =
            folders.filter(|folder| !folder.exists() && !folder.as_os_str().is_empty()).collect();
        let mut written = Vec::new();
        let mut write = || {
            new_folders.iter().rev().try_for_each(|folder| fs::create_dir_all(folder).map_err(failed(folder)))?;
            // Every file is whole on disk before the first one takes its name.
            let mut staged = Vec::new();
            for (path, (_, source)) in paths.iter().zip(self.texts()) {
                staged.push((disk::stage(path, source.text.as_bytes()).map_err(failed(path))?, path));
            }
            for (file, path) in staged {
                file.persist_noclobber(path).map_err(|error| failed(path)(error.error))?;
                written.push(path);
            }
            Ok(())
        };
        let result = write();
        if result.is_err() {
            for path in written {
                fs::remove_file(path).ok();
            }
            for folder in new_folders {
                fs::remove_dir(folder).ok();
            }
        }
        result
    }
}

/// Writes `text` to a temporary file beside `path`, with the same encoding and permissions, ready to replace it.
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
