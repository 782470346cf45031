//! A zip of records, with their notes and ratings repeated as text for a reader who has no game at hand.

use std::{
    fmt::Write,
    io,
    path::{Path, PathBuf},
};

use super::{
    Digest, EXTENSION,
    reader::{MAX_BYTES, Record},
};
use crate::{
    balance::one_line,
    disk::{self, Tree, ZipBuilder, has_extension},
    rules::seconds,
};

/// Records as one zip.
pub struct Bundle {
    /// The zip.
    pub bytes: Vec<u8>,
    /// The number of records in it.
    pub runs: usize,
    /// The number of notes in those.
    pub notes: usize,
    /// The number of records that could not be read, or that did not fit within a zip's limits.
    pub left_out: usize,
}

impl Bundle {
    /// The name of the file of notes.
    pub const NOTES: &str = "notes.txt";

    /// Zips `records`, the first ones first. A damaged record goes in too, since it may show a fault.
    ///
    /// Those that were played before the tester gave a name get `tester`.
    pub fn of(records: &[PathBuf], tester: &str) -> io::Result<Self> {
        let mut zip = ZipBuilder::default();
        let (mut runs, mut notes) = (0, 0);
        let mut text = String::from("Each .hlrec file is one run. `headlong report` reads this zip as it is.\n");
        for path in records {
            let Ok(bytes) = disk::read(path, MAX_BYTES) else { continue };
            if !zip.has_room_for(bytes.len() as u64) {
                continue;
            }
            let bytes = signed(&bytes, tester).unwrap_or(bytes);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            zip.add(&name, &bytes)?;
            runs += 1;
            if let Ok(digest) = Record::parse(&bytes).map(Record::digest) {
                notes += digest.remarks.len();
                describe(&mut text, &name, &digest).map_err(io::Error::other)?;
            }
        }
        zip.add(Self::NOTES, text.as_bytes())?;
        Ok(Self { bytes: zip.finish()?, runs, notes, left_out: records.len() - runs })
    }

    /// Lists the records in a zip, in the order of their names.
    pub fn records_in(zip: &Tree) -> Vec<disk::Entry> {
        let is_record = |path: &Path| has_extension(path, EXTENSION);
        zip.zipped_files().into_iter().filter(|file| is_record(&file.path)).collect()
    }
}

/// Gives the record with `tester` in its header, or `None` if that has a name already or cannot be read.
fn signed(record: &[u8], tester: &str) -> Option<Vec<u8>> {
    let (first_line, rest) = record.split_at(record.iter().position(|&byte| byte == b'\n')?);
    let mut header: serde_json::Value = serde_json::from_slice(first_line).ok()?;
    *header.get_mut("tester").filter(|name| **name == "")? = tester.into();
    Some([header.to_string().as_bytes(), rest].concat())
}

/// Adds a paragraph on one run to `text`.
fn describe(text: &mut String, file: &str, digest: &Digest) -> std::fmt::Result {
    let run = &digest.latest.run;
    writeln!(text, "\n{file}")?;
    let tester = Some(digest.tester()).filter(|name| !name.is_empty()).unwrap_or("A tester");
    let (character, label) = (run.character, &digest.header.label);
    let line = format!("{tester} as {character}, under \"{label}\", as far as {} {}", run.stage.planet, run.stage.wave);
    writeln!(text, "  {}", one_line(&line))?;
    if let Some(rating) = &digest.rating {
        writeln!(text, "  Rated {} of 5", rating.stars)?;
    }
    for note in &digest.remarks {
        let line =
            format!("On {} {}, after {:.0} s: {}", note.stage.planet, note.stage.wave, seconds(note.tick), note.text);
        writeln!(text, "  {}", one_line(&line))?;
    }
    Ok(())
}
