//! Finds a balance folder and reads the text of its files.

use std::{
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::listing::Listing;
use crate::{
    disk::has_extension,
    schema::{Diagnostic, Diagnostics, Override, SourceFile},
};

/// Pairs each file's root with the text of that file in `assets/balance`, at compile time.
macro_rules! built_in {
    ($($root:literal),+) => {
        [$(($root, include_str!(concat!("../../../assets/balance/", $root, ".ron")))),+]
    };
}

/// Each file's name without `.ron`, which is the root of its paths, and the copy built into the binary.
pub const FILES: [(&str, &str); 8] =
    built_in!("rules", "statuses", "weapons", "powers", "perks", "characters", "enemies", "planets");

/// Where the balance files come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folder {
    /// The copy that is built into the binary.
    BuiltIn,
    /// A folder on disk.
    At(PathBuf),
}

impl Folder {
    /// Finds the `assets/balance` of the package or checkout that this program came from, or else uses `BuiltIn`.
    pub fn find() -> Self {
        let program = env::current_exe().ok();
        let Some(beside_program) = program.as_deref().and_then(Path::parent) else { return Self::BuiltIn };
        // A program that still lies where Cargo built it belongs to its checkout. An installed one does not.
        let checkout = beside_program.join(".cargo-lock").exists().then(|| Path::new(env!("CARGO_MANIFEST_DIR")));
        let mut folders = [beside_program].into_iter().chain(checkout).map(|root| root.join("assets").join("balance"));
        folders.find(|folder| folder.is_dir()).map_or(Self::BuiltIn, Self::At)
    }

    /// Finds the balance folder that `path` is, lies in or holds up to two levels down, as an unpacked archive may.
    pub fn around(path: &Path) -> Option<Self> {
        let folder = if has_extension(path, "ron") { path.parent()? } else { path };
        let within = walkdir::WalkDir::new(folder).max_depth(2).sort_by_file_name().into_iter().flatten().take(1000);
        let is_one = |folder: &PathBuf| Listing::of(folder).holds_a_balance();
        within.map(walkdir::DirEntry::into_path).find(is_one).map(Self::At)
    }

    /// Reads the files' text. Fails only for a wrong folder: a file that cannot be read keeps its error in `files`.
    pub fn read(&self, overrides: &[Override]) -> Result<RawBalance, Diagnostics> {
        let (files, strays) = match self {
            Self::BuiltIn => (FILES.map(|(root, text)| Ok(SourceFile::new(format!("{root}.ron"), text))), Vec::new()),
            Self::At(folder) => {
                let listing = Listing::of(folder);
                (listing.read()?, listing.warnings())
            }
        };
        Ok(RawBalance { files, strays, overrides: overrides.to_vec(), scenario: None })
    }

    /// Gives the names of the folder's other files, such as notes, which are neither read nor warned of.
    pub fn unread_files(&self) -> Vec<String> {
        match self {
            Self::BuiltIn => Vec::new(),
            Self::At(folder) => Listing::of(folder).unrelated(),
        }
    }
}

/// The text of a balance, not yet parsed.
#[derive(Clone, Debug)]
pub struct RawBalance {
    /// Each file's text, or the reason why it cannot be read, in the order of [`FILES`].
    pub files: [Result<Arc<SourceFile>, Diagnostic>; FILES.len()],
    /// A warning for each thing in the folder that looks like part of the balance, and is not read.
    pub strays: Vec<Diagnostic>,
    /// The values that replace those in the files, from the command line or the tuning panel.
    pub overrides: Vec<Override>,
    /// The scenario whose entries were added to the files' own, if one was.
    pub scenario: Option<Arc<SourceFile>>,
}

impl std::fmt::Display for Folder {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::BuiltIn => f.write_str("The built-in balance"),
            Self::At(folder) => folder.display().fmt(f),
        }
    }
}

impl RawBalance {
    /// Whether every file reads the same or fails in the same way, with the same strays beside them.
    pub fn same_text(&self, other: &Self) -> bool {
        self.strays.iter().map(|stray| &stray.file).eq(other.strays.iter().map(|stray| &stray.file))
            && self.files.iter().zip(&other.files).all(|files| match files {
                (Ok(a), Ok(b)) => a.text == b.text,
                (Err(a), Err(b)) => a.summary() == b.summary() && a.line_and_column() == b.line_and_column(),
                _ => false,
            })
    }
}
