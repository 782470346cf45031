//! The real file system.
//!
//! A file is written beside its target and then renamed, so a reader never sees half of it. The writer holds a lock on
//! the staged file. A staged file that nobody has locked was left by a killed process, and the next write to its folder
//! removes it.

pub use std::fs::{File, create_dir_all as create_folder, remove_file as remove, rename};
use std::{
    fs::{self, Metadata},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use tempfile::NamedTempFile;

use super::{Entry, folder_of};

const STAGED_PREFIX: &str = ".headlong-";
const STAGED_SUFFIX: &str = ".tmp";
/// The ms between the tries of a rename. Windows refuses one while another program, such as a scanner, has the target open.
const RENAME_PAUSES: &[u64] = if cfg!(windows) { &[2, 5, 10, 20, 40, 80, 160] } else { &[] };

fn entry_of(path: PathBuf, metadata: &Metadata) -> Entry {
    #[cfg(unix)]
    let generation = {
        use std::os::unix::fs::MetadataExt;
        metadata.ino().rotate_left(32) ^ (metadata.ctime() * 1_000_000_000 + metadata.ctime_nsec()) as u64
    };
    #[cfg(windows)]
    let generation = std::os::windows::fs::MetadataExt::creation_time(metadata);
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    Entry {
        path,
        is_file: metadata.is_file(),
        is_folder: metadata.is_dir(),
        bytes: metadata.len(),
        modified: modified.unwrap_or_default(),
        generation,
    }
}

/// Describes what is at `path`, through any link.
pub fn entry(path: &Path) -> io::Result<Entry> {
    Ok(entry_of(path.into(), &fs::metadata(path)?))
}

/// Lists `folder` in no set order, without opening its files. One that cannot be listed seems empty.
pub fn list(folder: &Path) -> Vec<Entry> {
    let describe = |listed: fs::DirEntry| match listed.metadata() {
        Ok(metadata) if !metadata.is_symlink() => entry_of(listed.path(), &metadata),
        _ => entry(&listed.path()).unwrap_or_else(|_| Entry { path: listed.path(), ..Entry::default() }),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(describe).collect()
}

/// Opens a file for reading.
pub(super) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Makes an empty file, and fails with `AlreadyExists` if `path` is taken.
pub(super) fn create_empty(path: &Path) -> io::Result<()> {
    File::create_new(path).map(drop)
}

/// Opens a file to add to it, and fails with `WouldBlock` if another writer has claimed it. Readers are not kept out.
#[cfg(unix)]
pub fn claim(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).open(path)?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        // A file system without locks still records.
        _ => Ok(file),
    }
}

/// Opens a file to add to it, and fails with `WouldBlock` if another writer has claimed it. This uses a share mode,
/// since a lock on Windows would keep readers out too.
#[cfg(windows)]
pub fn claim(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_AND_DELETE: u32 = 1 | 4;
    const SHARING_VIOLATION: i32 = 32;
    File::options().write(true).share_mode(SHARE_READ_AND_DELETE).open(path).map_err(|error| {
        if error.raw_os_error() == Some(SHARING_VIOLATION) { io::ErrorKind::WouldBlock.into() } else { error }
    })
}

/// Cuts a claimed file off after `bytes`, so that the next write follows those.
pub fn truncate(file: &mut File, bytes: u64) -> io::Result<()> {
    file.set_len(bytes)?;
    io::Seek::seek(file, io::SeekFrom::End(0)).map(drop)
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

/// Puts a staged file in the place of the one at `path`.
pub fn persist(mut staged: NamedTempFile, path: &Path) -> io::Result<()> {
    for &pause in RENAME_PAUSES {
        let Err(refused) = staged.persist(path) else { return Ok(()) };
        staged = refused.file;
        thread::sleep(Duration::from_millis(pause));
    }
    staged.persist(path).map(drop).map_err(|refused| refused.error)
}

/// Makes or replaces the file at `path` atomically.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    persist(stage(path, bytes)?, path)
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
