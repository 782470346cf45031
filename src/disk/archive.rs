//! Reads and writes zips, within limits that keep a stranger's zip from taking much time or memory.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use zip::{DateTime, SUPPORTED_COMPRESSION_METHODS, ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::{
    Entry, is_housekeeping,
    tree::{Tree, read_at_most},
};

/// The file extension of a zip.
pub const ZIP_EXTENSION: &str = "zip";
const MOST_BYTES: u64 = 128 << 20;
const MOST_UNPACKED_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 5000;
/// The most levels of folders in a zip.
const DEEPEST: usize = 16;
/// The bytes that begin each file's line in a zip's directory.
const DIRECTORY_SIGNATURE: &[u8] = b"PK\x01\x02";

/// A zip in memory. Its paths begin with the zip's own.
pub struct Archive {
    zip: ZipArchive<Cursor<Arc<[u8]>>>,
    /// Each file and folder, with a file's index in the zip.
    entries: BTreeMap<PathBuf, (Entry, usize)>,
}

fn refusal(cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}

fn over_the_limit() -> io::Error {
    refusal(format_args!(
        "the zip is over the limit of 128 MiB, 1 GiB unpacked, {MOST_FILES} files or {DEEPEST} levels of folders"
    ))
}

fn explained(error: ZipError) -> io::Error {
    refusal(format_args!("the zip is damaged or cut short, or is no zip at all ({error})"))
}

impl Archive {
    /// Reads the zip at `path` into memory, and lists what it holds.
    pub fn open(path: &Path) -> io::Result<Self> {
        let bytes = Tree::default().read(path, MOST_BYTES);
        let bytes = bytes
            .map_err(|error| if error.kind() == io::ErrorKind::FileTooLarge { over_the_limit() } else { error })?;
        // Counting before parsing refuses a million empty files as quickly as one large one.
        if bytes.windows(4).filter(|&window| window == DIRECTORY_SIGNATURE).nth(MOST_FILES).is_some() {
            return Err(over_the_limit());
        }
        let zip = ZipArchive::new(Cursor::new(Arc::from(bytes))).map_err(explained)?;
        let folder = |path: &Path| (Entry { path: path.into(), is_folder: true, ..Entry::default() }, 0);
        let mut entries = BTreeMap::from([(path.to_owned(), folder(path))]);
        let mut unpacked = 0_u64;
        for index in 0..zip.len() {
            let file = zip.by_index_data(index).map_err(explained)?;
            let name = file.name().map_err(explained)?;
            if file.encrypted() {
                return Err(refusal("the zip has a password: zip it without one"));
            }
            if !SUPPORTED_COMPRESSION_METHODS.contains(&file.compression()) {
                return Err(refusal(
                    "the zip is packed by an unusual method: zip it with Deflate, which is the usual one",
                ));
            }
            // Some Windows tools part folders with `\`. A drive or `..` would lead out of the zip.
            let parts: Vec<&str> =
                name.split(['/', '\\', ':']).filter(|part| !["", ".", ".."].contains(part)).collect();
            unpacked = unpacked.saturating_add(file.size());
            if unpacked > MOST_UNPACKED_BYTES || parts.len() > DEEPEST + 1 {
                return Err(over_the_limit());
            }
            if name.ends_with(['/', '\\'])
                || parts.is_empty()
                || parts.iter().any(|part| is_housekeeping(part.as_ref()))
            {
                continue;
            }
            let mut inner = path.to_owned();
            for part in parts {
                entries.entry(inner.clone()).or_insert_with(|| folder(&inner));
                inner.push(part);
            }
            let entry = Entry { path: inner.clone(), is_file: true, bytes: file.size(), ..Entry::default() };
            if entries.insert(inner, (entry, index)).is_some() {
                return Err(refusal(format_args!("the zip holds {name:?} twice")));
            }
        }
        Ok(Self { zip, entries })
    }

    /// Describes what is at `path`.
    pub fn entry(&self, path: &Path) -> io::Result<Entry> {
        Ok(self.entries.get(path).ok_or(io::ErrorKind::NotFound)?.0.clone())
    }

    /// Lists what is directly in `folder`.
    pub fn list(&self, folder: &Path) -> Vec<Entry> {
        let within = self.entries.range(folder.to_owned()..).take_while(|(path, _)| path.starts_with(folder));
        within.filter(|(path, _)| path.parent() == Some(folder)).map(|(_, (entry, _))| entry.clone()).collect()
    }

    /// Lists every file.
    pub fn files(&self) -> impl Iterator<Item = Entry> {
        self.entries.values().map(|(entry, _)| entry).filter(|entry| entry.is_file).cloned()
    }

    /// Unpacks one file, and no more of it than the zip's directory says that there is.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (entry, index) = self.entries.get(path).ok_or(io::ErrorKind::NotFound)?;
        let mut zip = self.zip.clone();
        let file = zip.by_index(*index).map_err(explained)?;
        read_at_most(file, entry.bytes).map_err(|error| explained(error.into()))
    }
}

/// Makes a zip in memory, within the limits of those that are read.
pub struct ZipBuilder {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    options: SimpleFileOptions,
    files: usize,
    unpacked: u64,
}

impl Default for ZipBuilder {
    fn default() -> Self {
        let now = jiff::Zoned::now();
        let [month, day, hour, minute, second] =
            [now.month(), now.day(), now.hour(), now.minute(), now.second()].map(|part| part as u8);
        let now = DateTime::from_date_and_time(now.year() as u16, month, day, hour, minute, second);
        let options = SimpleFileOptions::default().last_modified_time(now.unwrap_or_default());
        Self { zip: ZipWriter::new(Cursor::default()), options, files: 0, unpacked: 0 }
    }
}

impl ZipBuilder {
    /// Whether a text file of this size fits, with room left for a small one.
    pub fn has_room_for(&self, bytes: u64) -> bool {
        // Records pack to under a quarter of their size.
        self.files + 2 < MOST_FILES && (self.unpacked + bytes) / 4 < MOST_BYTES
    }

    /// Adds a file.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.files += 1;
        self.unpacked += bytes.len() as u64;
        self.zip.start_file(name, self.options)?;
        self.zip.write_all(bytes)
    }

    /// Gives the zip's bytes.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        Ok(self.zip.finish()?.into_inner())
    }
}
