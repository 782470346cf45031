//! Opens files so that two copies of the game never write to one.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// Opens a file that did not exist, making `folder` if need be. If `name` is taken, a number is added to it.
pub fn create_new(folder: &Path, name: &str, extension: &str) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let mut number = 1;
    loop {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{name}{suffix}.{extension}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => return Ok((path, file?)),
        }
    }
}

/// Opens a file for writing, and fails with `WouldBlock` if another writer has claimed it. Readers are not kept out.
#[cfg(not(windows))]
pub fn claim(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).open(path)?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        // A file system without locks still records.
        _ => Ok(file),
    }
}

/// Opens a file for writing, and fails with `WouldBlock` if another writer has claimed it. This uses a share mode,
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
