//! Files on every platform, and in zips.
//!
//! `desktop` has the real file system, and `browser` has the same functions over the page's storage. A [`Tree`] reads
//! from either, and treats a zip as a folder, so that `runs.zip/seed-1.hlrec` is a path like any other. Nothing is ever
//! unpacked to disk, so a zip cannot choose a file to write.

mod archive;
#[cfg(browser)]
mod browser;
#[cfg(desktop)]
mod desktop;
mod tree;

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

#[cfg(browser)]
pub use self::browser::*;
#[cfg(desktop)]
pub use self::desktop::*;
pub use self::{
    archive::{ZIP_EXTENSION, ZipBuilder},
    tree::{Tree, read, zip_around},
};

/// A file or a folder, as it was when it was listed. Writing or replacing a file makes its entry differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// Where it is.
    pub path: PathBuf,
    /// Whether it is a plain file. A pipe or a broken link is neither a file nor a folder.
    pub is_file: bool,
    /// Whether it is a folder.
    pub is_folder: bool,
    /// A file's size.
    pub bytes: u64,
    /// The time from 1970 to its last write.
    pub modified: Duration,
    /// A number that changes when another file takes its place, even one with the same size and date.
    pub generation: u64,
}

/// Whether `path` ends in this extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether the operating system or an editor made this file for itself, as with hidden files and backups.
pub fn is_housekeeping(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with(['.', '#']) || name.ends_with('~') || ["thumbs.db", "desktop.ini", "__macosx"].contains(&&*name)
}

/// The folder that holds `path`, which is the current one for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether there is a file or a folder at `path`.
pub fn exists(path: &Path) -> bool {
    entry(path).is_ok()
}

/// Makes an empty file, and `folder` if need be, and gives its path. If `name` is taken, a number is added to it.
pub fn create_new(folder: &Path, name: &str, extension: &str) -> io::Result<PathBuf> {
    create_folder(folder)?;
    let mut number = 1;
    loop {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{name}{suffix}.{extension}"));
        match create_empty(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|()| path),
        }
    }
}

/// Writes a new file as [`create_new`] names it, and gives its path. A failure leaves no file.
pub fn write_new(folder: &Path, name: &str, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let path = create_new(folder, name, extension)?;
    replace(&path, bytes).inspect_err(|_| drop(remove(&path)))?;
    Ok(path)
}
