//! What every file that the game reads or writes has in common: how it is recognised, and how it is replaced.
//!
//! A file is written beside its target and then renamed, so a reader never sees half of it. The writer holds a lock on
//! the staged file. A staged file that nobody has locked was left by a killed process, and the next write to its folder
//! removes it.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

const STAGED_PREFIX: &str = ".headlong-";
const STAGED_SUFFIX: &str = ".tmp";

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

/// Writes `bytes` into a temporary file beside `path`, ready to be persisted there. Dropping the result removes it.
pub fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    remove_abandoned(folder);
    let mut staged = loop {
        // `File::create_new` gives the usual permissions, where a temporary file's would keep other users from reading.
        let mut builder = tempfile::Builder::new();
        let staged =
            builder.prefix(STAGED_PREFIX).suffix(STAGED_SUFFIX).make_in(folder, |path| File::create_new(path))?;
        // Another process may have removed the file before it was locked. A file system without locks still writes.
        if staged.as_file().lock().is_err() || staged.path().exists() {
            break staged;
        }
    };
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

/// Makes or replaces the file at `path` atomically.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    stage(path, bytes)?.persist(path).map(drop).map_err(|error| error.error)
}

/// Removes the staged files in `folder` that no process has locked.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(STAGED_PREFIX) && name.ends_with(STAGED_SUFFIX))
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}
