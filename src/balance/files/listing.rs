//! Lists a balance folder, finds the eight balance files and their parts in it, and warns of what else it holds.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::folder::{FILES, File, kind_of_folder};
use crate::{
    balance::text::words::one_line,
    disk::{Entry, Tree, ZIP_EXTENSION, has_extension},
    schema::{Diagnostic, MAX_FILE_BYTES, SourceFile},
};

/// The most entries other than the eight files that are looked at or reported.
const MOST_LISTED: usize = 200;

/// The most files in the kinds' folders, all together.
const MOST_PARTS: usize = 500;

/// The entries of one folder.
pub struct Listing<'a> {
    tree: &'a Tree,
    folder: PathBuf,
    /// What is in the folder, sorted by name.
    entries: Vec<Entry>,
}

fn name_of(path: &Path) -> String {
    one_line(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// Whether `entry` looks like a copy or a misnaming of the file for `root`, as `weapons (1).ron` does.
fn resembles(entry: &Entry, root: &str) -> bool {
    let name = name_of(&entry.path).to_lowercase();
    (name.contains(root) && name.contains(".ron")) || (name.split('.').next() == Some(root) && entry.is_file)
}

impl<'a> Listing<'a> {
    /// Lists `folder`. One that cannot be listed seems empty, and its files then say why they cannot be read.
    pub fn of(tree: &'a Tree, folder: &Path) -> Self {
        Self { tree, folder: folder.into(), entries: tree.list(folder) }
    }

    /// Lists `path`. In a zip, it lists the folder under `path` that has most of the eight files, and of those the nearest.
    pub fn find(tree: &'a Tree, path: &Path) -> Result<Self, Diagnostic> {
        if !tree.is_zip() {
            return Ok(Self::of(tree, path));
        }
        let files = tree.zipped_files();
        let mut folders: Vec<&Path> = files.iter().filter_map(|file| file.path.parent()).collect();
        folders.retain(|folder| folder.starts_with(path));
        folders.sort_unstable();
        folders.dedup();
        let mut listings: Vec<Self> = folders.into_iter().map(|folder| Self::of(tree, folder)).collect();
        let rank = |listing: &Self| (Reverse(listing.files_present()), listing.folder.components().count());
        listings.retain(Self::holds_a_balance);
        listings.sort_by_cached_key(rank);
        let error = |message: String| Diagnostic::in_file(&path.display().to_string(), message);
        match &listings[..] {
            [] => {
                let inner = files.iter().find(|file| has_extension(&file.path, ZIP_EXTENSION));
                let help = inner.map_or_else(
                    || format!("a balance has {}", file_names()),
                    |inner| format!("it holds another zip, `{}`: take that out", name_of(&inner.path)),
                );
                Err(error("there is no balance in this zip".into()).help(help))
            }
            [a, b, ..] if rank(a) == rank(b) => {
                let [first, second] = [a, b].map(|listing| name_of(&listing.folder));
                let by_path = format!(", or name it as in {}", one_line(&a.folder.display().to_string()));
                let help = format!("zip only one{}", if cfg!(desktop) { &by_path } else { "" });
                Err(error(format!("this zip holds several balances, such as `{first}` and `{second}`")).help(help))
            }
            _ => Ok(listings.swap_remove(0)),
        }
    }

    /// Gives the path of the file for `root`, in any letter case. If several match, the one in lower case wins.
    pub fn path_of(&self, root: &str) -> PathBuf {
        let usual = format!("{root}.ron");
        let matches = |path: &&PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(&usual));
        self.entries.iter().map(|entry| &entry.path).rfind(matches).cloned().unwrap_or_else(|| self.folder.join(usual))
    }

    /// Gives the path of a file that the balance knows as `name`, such as `weapons.ron` or `weapons/blades.ron`.
    #[cfg(desktop)]
    pub fn locate(&self, name: &str) -> PathBuf {
        let part = || self.in_kinds_folders().find(|(own, _)| own == name).map(|(_, entry)| entry.path);
        match name.strip_suffix(".ron").filter(|root| !root.contains('/')) {
            Some(root) => self.path_of(root),
            None => part().unwrap_or_else(|| self.folder.join(name)),
        }
    }

    fn has_file(&self, root: &str) -> bool {
        let path = self.path_of(root);
        self.entries.iter().any(|entry| entry.is_file && entry.path == path)
    }

    fn files_present(&self) -> usize {
        FILES.iter().filter(|(root, _)| self.has_file(root)).count()
    }

    /// Whether any of the eight files is there.
    pub fn holds_a_balance(&self) -> bool {
        self.files_present() > 0
    }

    fn others(&self) -> impl Iterator<Item = &Entry> {
        let own = FILES.map(|(root, _)| self.path_of(root));
        let is_read =
            move |entry: &Entry| own.contains(&entry.path) || entry.is_folder && kind_of_folder(&entry.path).is_some();
        self.entries.iter().filter(move |entry| !is_read(entry)).take(MOST_LISTED)
    }

    /// Reads the eight files, but for those that are `known`. Where one is missing, its error names what may have been
    /// meant for it.
    pub fn read(&self, known: impl Fn(&Path) -> Option<Arc<SourceFile>>) -> Result<[File; FILES.len()], Diagnostic> {
        let folder_error = |message: &str| Diagnostic::in_file(&self.folder.display().to_string(), message);
        match self.tree.entry(&self.folder) {
            Ok(entry) if entry.is_folder => {}
            Ok(_) => return Err(folder_error("this is neither a balance folder nor a .zip of one")),
            Err(_) => return Err(folder_error("there is no such balance folder")),
        }
        if !self.holds_a_balance()
            && let Some(inner) =
                self.others().map(|entry| &entry.path).find(|path| Listing::of(self.tree, path).holds_a_balance())
        {
            let message = format!("the balance files are not in this folder, but in `{}` inside it", name_of(inner));
            return Err(folder_error(&message).help(format!("use {}", inner.display())));
        }
        Ok(FILES.map(|(root, _)| {
            let path = self.path_of(root);
            let known = known(&path).filter(|_| self.has_file(root));
            known.map_or_else(|| SourceFile::read_in(self.tree, &path), Ok).map_err(|error| {
                match self.tree.entry(&path).is_ok() {
                    true => error,
                    false => Diagnostic { help: self.hint_for_missing(root), ..error },
                }
            })
        }))
    }

    /// Lists what is in each kind's folder, each with the path by which the balance knows it.
    fn in_kinds_folders(&self) -> impl Iterator<Item = (String, Entry)> {
        let folders = self.entries.iter().filter(|entry| entry.is_folder);
        folders.filter_map(|folder| Some((kind_of_folder(&folder.path)?, self.tree.list(&folder.path)))).flat_map(
            |(root, entries)| entries.into_iter().map(move |entry| (format!("{root}/{}", name_of(&entry.path)), entry)),
        )
    }

    /// Reads the RON files in each kind's folder, but for those that are `known`.
    pub fn read_parts(
        &self,
        known: impl Fn(&Path) -> Option<Arc<SourceFile>>,
    ) -> Result<BTreeMap<String, File>, Diagnostic> {
        let found: Vec<(String, Entry)> = self.in_kinds_folders().filter(|(_, entry)| is_a_part(entry)).collect();
        let error = |message: String| Diagnostic::in_file(&self.folder.display().to_string(), message);
        if found.len() > MOST_PARTS || found.iter().map(|(_, entry)| entry.bytes).sum::<u64>() > MAX_FILE_BYTES {
            let limit = format!("{MOST_PARTS} files or {} MiB", MAX_FILE_BYTES >> 20);
            return Err(error(format!("the kinds' folders together are over the limit of {limit}")));
        }
        let mut parts = BTreeMap::new();
        for (name, Entry { path, .. }) in found {
            let file = known(&path).map_or_else(|| SourceFile::read_in(self.tree, &path), Ok);
            if parts.insert(name.clone(), file).is_some() {
                return Err(error(format!("`{name}` is there twice, in folders that differ only in letter case")));
            }
        }
        Ok(parts)
    }

    /// Gives a hint at where the missing file for `root` may be: under another name, or in a subfolder.
    fn hint_for_missing(&self, root: &str) -> Option<String> {
        self.others().find_map(|entry @ Entry { path, .. }| match resembles(entry, root) {
            true => Some(format!("`{}` is here: if that is the one, rename it to `{root}.ron`", name_of(path))),
            false => (Listing::of(self.tree, path).has_file(root))
                .then(|| format!("there is one in the folder `{}`: move it up", name_of(path))),
        })
    }

    /// Gives a warning for each folder that is not read, and for each file that looks like RON and is not read.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let inner = self
            .in_kinds_folders()
            .filter(|(name, entry)| !is_a_part(entry) && (entry.is_folder || name.to_lowercase().contains(".ron")));
        let inner = inner.take(MOST_LISTED).map(|(name, entry)| {
            let help = "only the files directly in a kind's folder are, if their names end in `.ron`";
            Diagnostic::in_file(&entry.path.display().to_string(), format!("`{name}` is not read")).help(help).warning()
        });
        self.others().filter_map(warning_for).chain(inner).collect()
    }

    /// Gives the names of the files that are neither read nor warned of.
    pub fn unrelated(&self) -> Vec<String> {
        self.others().filter(|entry| warning_for(entry).is_none()).map(|entry| name_of(&entry.path)).collect()
    }
}

/// Whether something in a kind's folder is read. An editor's hidden copies are not.
fn is_a_part(entry: &Entry) -> bool {
    !entry.is_folder && has_extension(&entry.path, "ron") && !name_of(&entry.path).starts_with(['.', '~'])
}

fn file_names() -> String {
    FILES.map(|(root, _)| format!("{root}.ron")).join(", ")
}

fn warning_for(entry @ Entry { path, .. }: &Entry) -> Option<Diagnostic> {
    let name = name_of(path);
    let (message, help) = match FILES.iter().find(|(root, _)| resembles(entry, root)) {
        _ if entry.is_folder => (
            format!("the folder `{name}` is not read"),
            "only a folder that is named for a kind is, such as `weapons`".into(),
        ),
        Some((root, _)) => (
            format!("`{name}` is not read, and `{root}.ron` is"),
            format!("if this is the newer one, put it in the place of `{root}.ron`"),
        ),
        None if name.to_lowercase().contains(".ron") => (
            format!("`{name}` is not read"),
            format!("a balance has {}. More entries of a kind go into its folder, as `weapons/{name}`", file_names()),
        ),
        None => return None,
    };
    Some(Diagnostic::in_file(&path.display().to_string(), message).help(help).warning())
}
