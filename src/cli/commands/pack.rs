//! `headlong pack`, which writes the balance as one zip.

use std::path::Path;

use serde_json::json;

use crate::{
    balance::{Balance, FILES, RawBalance, kind_of_folder},
    cli::{
        args::Common,
        output::{Failure, Report},
    },
    disk::{self, Tree, ZIP_EXTENSION, has_extension},
    schema::Override,
};

/// Whether `file` is a zip with nothing in it but balance files, as an earlier pack is.
fn is_a_pack(file: &Path) -> bool {
    let is_a_part = |path: &Path| {
        has_extension(path, "ron")
            && path.parent().is_some_and(|folder| folder.parent() == Some(file) && kind_of_folder(folder).is_some())
    };
    let is_own = |entry: &disk::Entry| {
        is_a_part(&entry.path) || FILES.iter().any(|(root, _)| entry.path == file.join(format!("{root}.ron")))
    };
    Tree::of(file).is_ok_and(|zip| zip.is_zip() && zip.zipped_files().iter().all(is_own))
}

/// Zips the balance into `file` with the values of `--set` written in, if that is valid. It replaces only a pack.
pub fn run(common: &Common, file: &Path) -> Result<Report, Failure> {
    if !has_extension(file, ZIP_EXTENSION) {
        return Err(Failure::Usage(format!("{} does not end in .zip, so the game would not open it", file.display())));
    }
    let unwritable =
        |cause: &dyn std::fmt::Display| Failure::Other(format!("cannot write {}: {cause}", file.display()));
    let balance = common.load()?;
    let edits: Vec<Override> = common.set.iter().map(|set| balance.as_written(set)).collect();
    let written = balance.raw.with_edits_written(&edits).map_err(|error| unwritable(&error))?;
    let written = Balance::load(RawBalance { overrides: Vec::new(), ..written })?;
    if let Some(change) = balance.changes(&written).first() {
        return Err(unwritable(&format_args!("`{}` cannot be written into the files as they are", change.path)));
    }
    if disk::exists(file) && !is_a_pack(file) {
        return Err(unwritable(&"it exists, and is not a pack"));
    }
    if !disk::folder_of(file).is_dir() {
        return Err(unwritable(&"its folder does not exist"));
    }
    let pack = written.raw.pack().map_err(|error| unwritable(&error))?;
    disk::replace(file, &pack).map_err(|error| unwritable(&error))?;
    let (label, warnings) = (&balance.rules.label, balance.warnings().0.len());
    let warned = if warnings > 0 { "\nIt has warnings, which `headlong check` lists." } else { "" };
    let text = format!(
        "Packed “{label}” into {}, {} kB.\nIt came from: {}{warned}\nA tester opens it from the title, or drops it on the game.",
        file.display(),
        pack.len().div_ceil(1000),
        common.folder(),
    );
    Ok(Report::new(
        text,
        json!({ "ok": true, "file": file.display().to_string(), "label": label, "bytes": pack.len() }),
    ))
}
