//! Finds a balance folder and reads the text of its files.

use std::{
    collections::BTreeMap,
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::listing::Listing;
use crate::{
    disk::{self, Entry, Tree, ZIP_EXTENSION, has_extension},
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

/// A file's text, or the reason why it cannot be read.
pub type File = Result<Arc<SourceFile>, Diagnostic>;

/// Whether a folder of this name, in any letter case, holds more entries of a kind. Gives that kind's root.
pub fn kind_of_folder(path: &Path) -> Option<&'static str> {
    FILES[1..]
        .iter()
        .map(|(root, _)| *root)
        .find(|root| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(root)))
}

/// Where the balance files come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folder {
    /// The copy that is built into the binary.
    BuiltIn,
    /// A folder, or a zip of one.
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

    /// Finds the balance that `path` is, lies in or holds up to two levels down, as an unpacked zip may.
    pub fn around(path: &Path) -> Option<Self> {
        if has_extension(path, ZIP_EXTENSION) {
            return Some(Self::At(path.into()));
        }
        let folder = if has_extension(path, "ron") { path.parent()? } else { path };
        let is_of_a_kind = kind_of_folder(folder).is_some() && !Listing::of(&Tree::default(), folder).holds_a_balance();
        let folder = if is_of_a_kind { folder.parent()? } else { folder };
        let tree = Tree::default();
        let within = tree.walk(folder, 2, 1000).into_iter().filter(|entry| entry.is_folder).map(|entry| entry.path);
        [folder.into()]
            .into_iter()
            .chain(within)
            .find(|folder| Listing::of(&tree, folder).holds_a_balance())
            .map(Self::At)
    }

    /// Gives the path of a plain folder, which edits can be saved into. A zip and the built-in copy have none.
    pub fn writable(&self) -> Option<&Path> {
        let Self::At(path) = self else { return None };
        disk::zip_around(path).is_none().then_some(path)
    }

    /// Lists the folder's RON files and subfolders, with those in its kinds' folders, or else the zip. They change
    /// whenever the balance may have.
    pub fn entries(&self) -> Vec<Entry> {
        match (self, self.writable()) {
            (_, Some(folder)) => {
                let is_ron = |entry: &Entry| {
                    entry.path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains(".ron"))
                };
                let tree = Tree::default();
                let own = tree.list(folder);
                let kinds = own.iter().filter(|entry| entry.is_folder && kind_of_folder(&entry.path).is_some());
                let inner: Vec<Entry> = kinds.flat_map(|entry| tree.list(&entry.path)).collect();
                own.into_iter().chain(inner).filter(|entry| entry.is_folder || is_ron(entry)).collect()
            }
            (Self::At(path), None) => disk::zip_around(path).into_iter().flat_map(disk::entry).collect(),
            (Self::BuiltIn, None) => Vec::new(),
        }
    }

    /// Reads the files' text. Fails only for a wrong folder: a file that cannot be read keeps its error in `files`.
    pub fn read(&self, overrides: &[Override]) -> Result<RawBalance, Diagnostics> {
        self.read_again(overrides, None, &[])
    }

    /// Reads the files as [`Self::read`] does, but takes each from `earlier` unless it is or lies in a `changed` path.
    pub fn read_again(
        &self,
        overrides: &[Override],
        earlier: Option<&RawBalance>,
        changed: &[PathBuf],
    ) -> Result<RawBalance, Diagnostics> {
        let unchanged = |path: &Path| {
            let mut known = earlier?.texts().map(|(_, file)| file);
            let is_changed = changed.iter().any(|changed| path.starts_with(changed));
            known.find(|file| !is_changed && file.name == path.display().to_string()).cloned()
        };
        let (files, parts, strays) = match self {
            Self::BuiltIn => (
                FILES.map(|(root, text)| Ok(SourceFile::new(format!("{root}.ron"), text))),
                BTreeMap::new(),
                Vec::new(),
            ),
            Self::At(path) => {
                let tree = Tree::of(path).map_err(|error| Diagnostic::in_file(&self.to_string(), error.to_string()))?;
                let listing = Listing::find(&tree, path)?;
                (listing.read(unchanged)?, listing.read_parts(unchanged)?, listing.warnings())
            }
        };
        Ok(RawBalance { files, parts, strays, overrides: overrides.to_vec(), scenario: None })
    }

    /// Gives the names of the folder's other files, such as notes, which are neither read nor warned of.
    pub fn unread_files(&self) -> Vec<String> {
        let Self::At(path) = self else { return Vec::new() };
        let unrelated = |tree| Some(Listing::find(&tree, path).ok()?.unrelated());
        Tree::of(path).ok().and_then(unrelated).unwrap_or_default()
    }
}

/// The text of a balance, not yet parsed.
#[derive(Clone, Debug)]
pub struct RawBalance {
    /// Each file's text, or the reason why it cannot be read, in the order of [`FILES`].
    pub files: [File; FILES.len()],
    /// The further files of each kind, by their paths in the folder, such as `weapons/blades.ron`.
    pub parts: BTreeMap<String, File>,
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
    /// Gives every file with its path in the folder: the eight, and then the parts.
    pub fn all_files(&self) -> impl Iterator<Item = (String, &File)> {
        let own = FILES.iter().map(|(root, _)| format!("{root}.ron")).zip(&self.files);
        own.chain(self.parts.iter().map(|(name, file)| (name.clone(), file)))
    }

    /// Gives each file that could be read, with its path in the folder.
    pub fn texts(&self) -> impl Iterator<Item = (String, &Arc<SourceFile>)> {
        self.all_files().filter_map(|(name, file)| Some((name, file.as_ref().ok()?)))
    }

    /// Whether every file reads the same or fails in the same way, with the same strays beside them.
    pub fn same_text(&self, other: &Self) -> bool {
        self.strays.iter().map(|stray| &stray.file).eq(other.strays.iter().map(|stray| &stray.file))
            && self.parts.keys().eq(other.parts.keys())
            && self.all_files().zip(other.all_files()).all(|((_, a), (_, b))| match (a, b) {
                (Ok(a), Ok(b)) => a.text == b.text,
                (Err(a), Err(b)) => a.summary() == b.summary() && a.line_and_column() == b.line_and_column(),
                _ => false,
            })
    }
}
