//! Reads and lists files, whether they are on disk or in a zip.

use std::{
    io::{self, Read},
    path::Path,
};

use super::{
    Entry,
    archive::{Archive, ZIP_EXTENSION},
    has_extension, is_housekeeping,
};

/// Where some paths lead: to the disk, or into one zip that has been opened.
#[derive(Default)]
pub struct Tree(Option<Archive>);

/// Gives the zip that `path` is or lies in, if there is one.
pub fn zip_around(path: &Path) -> Option<&Path> {
    path.ancestors().find(|path| has_extension(path, ZIP_EXTENSION) && super::entry(path).is_ok_and(|zip| zip.is_file))
}

impl Tree {
    /// Opens the zip that `path` is or lies in, if there is one. Fails if that is damaged or over a limit.
    pub fn of(path: &Path) -> io::Result<Self> {
        zip_around(path).map(Archive::open).transpose().map(Self)
    }

    /// Whether the paths lead into a zip.
    pub fn is_zip(&self) -> bool {
        self.0.is_some()
    }

    /// Describes what is at `path`.
    pub fn entry(&self, path: &Path) -> io::Result<Entry> {
        self.0.as_ref().map_or_else(|| super::entry(path), |archive| archive.entry(path))
    }

    /// Lists `folder` by name, without housekeeping files. One that cannot be listed seems empty.
    pub fn list(&self, folder: &Path) -> Vec<Entry> {
        let mut entries = self.0.as_ref().map_or_else(|| super::list(folder), |archive| archive.list(folder));
        entries.retain(|entry| !is_housekeeping(&entry.path));
        entries.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        entries
    }

    /// Lists all that is in `folder`, down to `depth` levels, the nearest first. It stops soon after `most` entries.
    pub fn walk(&self, folder: &Path, depth: usize, most: usize) -> Vec<Entry> {
        let mut all = self.list(folder);
        let mut level = 0..all.len();
        for _ in 1..depth {
            for index in level.clone() {
                if all[index].is_folder && all.len() < most {
                    all.extend(self.list(&all[index].path));
                }
            }
            level = level.end..all.len();
        }
        all
    }

    /// Lists every file of a zip by its path, without housekeeping files. The disk has none.
    pub fn zipped_files(&self) -> Vec<Entry> {
        self.0.iter().flat_map(Archive::files).collect()
    }

    /// Reads a whole file. Fails with `FileTooLarge` if it is over `most_bytes`, and with `InvalidInput` if it is no file.
    pub fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        match (self.entry(path)?, &self.0) {
            // Opening a named pipe would wait for ever.
            (entry, _) if !entry.is_file => Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a file")),
            (entry, _) if entry.bytes > most_bytes => Err(io::ErrorKind::FileTooLarge.into()),
            (_, Some(archive)) => archive.read(path),
            (_, None) => read_at_most(super::open(path)?, most_bytes),
        }
    }
}

/// Reads to the end, or fails with `FileTooLarge` once more than `most_bytes` have come.
pub(super) fn read_at_most(reader: impl Read, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let count = reader.take(most_bytes + 1).read_to_end(&mut bytes)?;
    if count as u64 > most_bytes { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

/// Reads one whole file, as [`Tree::read`] does.
pub fn read(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    Tree::of(path)?.read(path, most_bytes)
}
