//! The page's files, which `web/files.js` holds in memory and copies to IndexedDB.
//!
//! A folder exists for as long as a file's path begins with it. Only one tab runs the game, so no file is ever claimed
//! by another. A write always succeeds here, and the page itself says if the browser has refused to store it.

use std::{
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use super::Entry;

mod files {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./files.js")]
    extern "C" {
        /// Gives the paths of the files and folders that are directly in `folder`.
        pub fn children(folder: &str) -> Vec<String>;
        /// Gives a file's size, or `None` if there is no such file.
        pub fn size(path: &str) -> Option<u32>;
        /// Gives the ms from 1970 to a file's last write.
        pub fn modified(path: &str) -> f64;
        /// Gives a file's bytes, or `None` if there is no such file.
        pub fn read(path: &str) -> Option<Vec<u8>>;
        /// Keeps a file's first `offset` bytes, and puts `bytes` after them.
        pub fn write(path: &str, offset: u32, bytes: &[u8]);
        /// Removes a file.
        pub fn remove(path: &str);
    }
}

fn key(path: &Path) -> String {
    path.to_string_lossy().into()
}

/// A file that is open to be added to.
pub struct File {
    key: String,
    bytes: u32,
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        files::write(&self.key, self.bytes, bytes);
        self.bytes += bytes.len() as u32;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Describes what is at `path`.
pub fn entry(path: &Path) -> io::Result<Entry> {
    let key = key(path);
    let entry = Entry { path: path.into(), ..Entry::default() };
    match files::size(&key) {
        Some(bytes) => {
            let modified = Duration::from_millis(files::modified(&key) as u64);
            Ok(Entry { is_file: true, bytes: bytes.into(), modified, ..entry })
        }
        None if files::children(&key).is_empty() => Err(io::ErrorKind::NotFound.into()),
        None => Ok(Entry { is_folder: true, ..entry }),
    }
}

/// Lists `folder` in no set order.
pub fn list(folder: &Path) -> Vec<Entry> {
    files::children(&key(folder)).into_iter().flat_map(|path| entry(&PathBuf::from(path))).collect()
}

fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    files::read(&key(path)).ok_or(io::ErrorKind::NotFound.into())
}

/// Opens a file for reading.
pub(super) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    bytes_of(path).map(Cursor::new)
}

/// Does nothing, since a folder comes with its first file.
pub fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Makes an empty file, and fails with `AlreadyExists` if `path` is taken.
pub(super) fn create_empty(path: &Path) -> io::Result<()> {
    if entry(path).is_ok() { Err(io::ErrorKind::AlreadyExists.into()) } else { replace(path, &[]) }
}

/// Opens a file to add to it.
pub fn claim(path: &Path) -> io::Result<File> {
    Ok(File { key: key(path), bytes: entry(path)?.bytes as u32 })
}

/// Cuts a claimed file off after `bytes`, so that the next write follows those.
pub fn truncate(file: &mut File, bytes: u64) -> io::Result<()> {
    file.bytes = bytes as u32;
    file.write(&[]).map(drop)
}

/// Makes or replaces the file at `path`.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    files::write(&key(path), 0, bytes);
    Ok(())
}

/// Removes a file.
pub fn remove(path: &Path) -> io::Result<()> {
    entry(path).map(|_| files::remove(&key(path)))
}

/// Moves a file, in the place of any that is at `to`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, &bytes_of(from)?).and_then(|()| remove(from))
}
