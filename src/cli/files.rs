//! The page and the table that a command writes.

use std::path::Path;

use super::{args::Files, output::Failure};
use crate::{
    disk,
    lab::{
        Batch,
        report::{self, Study},
        table::Table,
    },
};

fn check(path: &Path) -> Result<(), Failure> {
    match disk::stage(path, b"") {
        _ if path.exists() && !path.is_file() => Err(unwritable(path, "it is not a plain file")),
        _ if !disk::folder_of(path).is_dir() => Err(unwritable(path, "its folder does not exist")),
        staged => staged.map(drop).map_err(|error| unwritable(path, error.kind())),
    }
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Other(format!("cannot write {}: {cause}", path.display()))
}

impl Files {
    /// Gives the paths that `--html` and `--csv` name.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.html.iter().chain(&self.csv).map(AsRef::as_ref)
    }

    /// Finds out before a long batch whether its files can be written.
    pub fn check(&self) -> Result<(), Failure> {
        if self.html.is_some() && self.html == self.csv {
            return Err(Failure::Usage("--html and --csv name the same file".into()));
        }
        self.paths().try_for_each(check)
    }

    /// Writes the page for `--html` and `main_table` for `--csv`, where they were asked for.
    pub fn write(&self, study: &Study, batches: &[Batch], main_table: &Table) -> Result<(), Failure> {
        let write = |path: &Path, bytes: &[u8]| disk::replace(path, bytes).map_err(|error| unwritable(path, error));
        self.html.iter().try_for_each(|path| write(path, report::page(study, batches).as_bytes()))?;
        self.csv.iter().try_for_each(|path| write(path, &main_table.csv()))
    }
}
