//! Lists a balance folder, finds the eight balance files in it, and warns of what else it holds.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::folder::FILES;
use crate::{
    balance::text::words::one_line,
    disk::is_housekeeping,
    schema::{Diagnostic, SourceFile},
};

/// The most entries other than the eight files that are looked at or reported.
const MOST_LISTED: usize = 200;

/// The entries of one folder.
pub struct Listing<'a> {
    folder: &'a Path,
    /// The paths in the folder, sorted by name.
    entries: Vec<PathBuf>,
}

fn name_of(path: &Path) -> String {
    one_line(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// Whether `path` looks like a copy or a misnaming of the file for `root`, as `weapons (1).ron` does.
fn resembles(path: &Path, root: &str) -> bool {
    let name = name_of(path).to_lowercase();
    (name.contains(root) && name.contains(".ron")) || (name.split('.').next() == Some(root) && path.is_file())
}

impl<'a> Listing<'a> {
    /// Lists `folder`. One that cannot be listed seems empty, and its files then say why they cannot be read.
    pub fn of(folder: &'a Path) -> Self {
        let all = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut entries: Vec<PathBuf> = all.filter(|path| !is_housekeeping(path)).collect();
        entries.sort_unstable();
        Self { folder, entries }
    }

    /// Gives the path of the file for `root`, in any letter case. If several match, the one in lower case wins.
    pub fn path_of(&self, root: &str) -> PathBuf {
        let usual = format!("{root}.ron");
        let matches = |path: &&PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(&usual));
        self.entries.iter().rfind(matches).cloned().unwrap_or_else(|| self.folder.join(usual))
    }

    /// Whether any of the eight files is there.
    pub fn holds_a_balance(&self) -> bool {
        FILES.iter().any(|(root, _)| self.path_of(root).is_file())
    }

    fn others(&self) -> impl Iterator<Item = &PathBuf> {
        let own = FILES.map(|(root, _)| self.path_of(root));
        self.entries.iter().filter(move |path| !own.contains(path)).take(MOST_LISTED)
    }

    /// Reads the eight files. Where one is missing, its error names what may have been meant for it.
    pub fn read(&self) -> Result<[Result<Arc<SourceFile>, Diagnostic>; FILES.len()], Diagnostic> {
        let folder_error = |message: &str| Diagnostic::in_file(&self.folder.display().to_string(), message);
        if !self.folder.is_dir() {
            return Err(folder_error("there is no such balance folder"));
        }
        if !self.holds_a_balance()
            && let Some(inner) = self.others().find(|path| Listing::of(path).holds_a_balance())
        {
            let message = format!("the balance files are not in this folder, but in `{}` inside it", name_of(inner));
            return Err(folder_error(&message).help(format!("use {}", inner.display())));
        }
        Ok(FILES.map(|(root, _)| {
            let path = self.path_of(root);
            SourceFile::read(&path).map_err(|error| match path.exists() {
                true => error,
                false => Diagnostic { help: self.hint_for_missing(root), ..error },
            })
        }))
    }

    /// Gives a hint at where the missing file for `root` may be: under another name, or in a subfolder.
    fn hint_for_missing(&self, root: &str) -> Option<String> {
        self.others().find_map(|path| match resembles(path, root) {
            true => Some(format!("`{}` is here: if that is the one, rename it to `{root}.ron`", name_of(path))),
            false => (Listing::of(path).path_of(root).is_file())
                .then(|| format!("there is one in the folder `{}`: move it up", name_of(path))),
        })
    }

    /// Gives a warning for each subfolder, and for each file that looks like RON and is not read.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.others().filter_map(|path| warning_for(path)).collect()
    }

    /// Gives the names of the files that are neither read nor warned of.
    pub fn unrelated(&self) -> Vec<String> {
        self.others().filter(|path| warning_for(path).is_none()).map(|path| name_of(path)).collect()
    }
}

fn warning_for(path: &Path) -> Option<Diagnostic> {
    let name = name_of(path);
    let (message, help) = match FILES.iter().find(|(root, _)| resembles(path, root)) {
        _ if path.is_dir() => {
            (format!("the folder `{name}` is not read"), "only the files directly in a balance folder are".into())
        }
        Some((root, _)) => (
            format!("`{name}` is not read, and `{root}.ron` is"),
            format!("if this is the newer one, put it in the place of `{root}.ron`"),
        ),
        None if name.to_lowercase().contains(".ron") => (
            format!("`{name}` is not read"),
            format!("a balance has only these files: {}", FILES.map(|(root, _)| format!("{root}.ron")).join(", ")),
        ),
        None => return None,
    };
    Some(Diagnostic::in_file(&path.display().to_string(), message).help(help).warning())
}
