//! The page and the table that a command writes.

use std::{io::Write, path::Path};

use tempfile::NamedTempFile;

use super::{Failure, args::Files};
use crate::lab::{
    Batch,
    report::{self, Study},
    table::Table,
};

fn staged(path: &Path) -> Result<NamedTempFile, Failure> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any other file is, so that others may read it.
    match tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path)) {
        _ if path.exists() && !path.is_file() => Err(unwritable(path, "it is not a plain file")),
        _ if !folder.is_dir() => Err(unwritable(path, "its folder does not exist")),
        file => file.map_err(|error| unwritable(path, error.kind())),
    }
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Other(format!("cannot write {}: {cause}", path.display()))
}

impl Files {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.html.iter().chain(&self.csv).map(AsRef::as_ref)
    }

    /// Finds out before a long batch whether its files can be written.
    pub fn check(&self) -> Result<(), Failure> {
        if self.html.is_some() && self.html == self.csv {
            return Err(Failure::Usage("--html and --csv name the same file".into()));
        }
        self.paths().try_for_each(|path| staged(path).map(drop))
    }

    pub fn write(&self, study: &Study, batches: &[Batch], main_table: &Table) -> Result<(), Failure> {
        let write = |path: &Path, bytes: &[u8]| {
            let mut file = staged(path)?;
            file.write_all(bytes)
                .and_then(|()| file.persist(path).map(drop).map_err(|error| error.error))
                .map_err(|error| unwritable(path, error))
        };
        self.html.iter().try_for_each(|path| write(path, report::page(study, batches).as_bytes()))?;
        self.csv.iter().try_for_each(|path| write(path, &main_table.csv()))
    }
}
