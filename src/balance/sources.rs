//! Where the balance files come from.

use std::{
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::listing::Listing;
use crate::{
    disk::has_extension,
    schema::{Diagnostic, Diagnostics, Override, Source},
};

macro_rules! built_in {
    ($($root:literal),+) => {
        [$(($root, include_str!(concat!("../../assets/balance/", $root, ".ron")))),+]
    };
}

/// Each file's name without `.ron`, which is the root of its paths, and the copy built into the binary.
pub const FILES: [(&str, &str); 8] =
    built_in!("rules", "statuses", "weapons", "powers", "perks", "characters", "enemies", "planets");

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folder {
    BuiltIn,
    At(PathBuf),
}

impl Folder {
    /// The `assets/balance` of the package or checkout that this program came from.
    pub fn find() -> Self {
        let Some(beside_program) = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_path_buf()))
        else {
            return Self::BuiltIn;
        };
        // A program that still lies where Cargo built it belongs to its checkout. An installed one does not.
        let checkout = beside_program.join(".cargo-lock").exists().then(|| PathBuf::from(env!("CARGO_MANIFEST_DIR")));
        let mut folders = [beside_program].into_iter().chain(checkout).map(|root| root.join("assets").join("balance"));
        folders.find(|folder| folder.is_dir()).map_or(Self::BuiltIn, Self::At)
    }

    /// The balance that `path` is, lies in or holds, as a folder that was sent or unpacked may.
    pub fn around(path: &Path) -> Option<Self> {
        let folder = if has_extension(path, "ron") { path.parent()? } else { path };
        let within = walkdir::WalkDir::new(folder).max_depth(2).sort_by_file_name().into_iter().flatten().take(1000);
        let is_one = |folder: &PathBuf| Listing::of(folder).holds_a_balance();
        within.map(walkdir::DirEntry::into_path).find(is_one).map(Self::At)
    }

    pub fn read(&self, overrides: &[Override]) -> Result<Sources, Diagnostics> {
        let (files, strays) = match self {
            Self::BuiltIn => (FILES.map(|(root, text)| Ok(Source::new(format!("{root}.ron"), text))), Vec::new()),
            Self::At(folder) => {
                let listing = Listing::of(folder);
                (listing.read()?, listing.warnings())
            }
        };
        Ok(Sources { files, strays, overrides: overrides.to_vec(), scenario: None })
    }

    /// The names of the folder's other files, such as notes, which are neither read nor warned of.
    pub fn unread_files(&self) -> Vec<String> {
        match self {
            Self::BuiltIn => Vec::new(),
            Self::At(folder) => Listing::of(folder).unrelated(),
        }
    }
}

/// The text of a balance, not yet parsed.
#[derive(Clone, Debug)]
pub struct Sources {
    /// In the order of [`FILES`].
    pub files: [Result<Arc<Source>, Diagnostic>; FILES.len()],
    /// A warning for each thing in the folder that looks like part of the balance, and is not read.
    pub strays: Vec<Diagnostic>,
    pub overrides: Vec<Override>,
    /// The scenario whose entries were added to the files' own, if one was.
    pub scenario: Option<Arc<Source>>,
}

impl std::fmt::Display for Folder {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::BuiltIn => f.write_str("The built-in balance"),
            Self::At(folder) => folder.display().fmt(f),
        }
    }
}

impl Sources {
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
