//! `headlong init`, which writes an editable copy of the balance files.

use std::path::Path;

use serde_json::json;

use crate::cli::{
    args::Common,
    output::{Failure, Report},
};

/// Copies the balance into `folder`, if the balance is valid.
pub fn run(common: &Common, folder: &Path) -> Result<Report, Failure> {
    let balance = common.load()?;
    balance.raw.copy_to(folder).map_err(|error| Failure::Other(error.to_string()))?;
    let files: Vec<String> = balance.raw.texts().map(|(name, _)| name).collect();
    let folder = folder.display().to_string();
    let text = format!(
        "Copied {} into {folder}.\nThey came from: {}\nTo play with them, and see each save at once: headlong --balance {folder:?}",
        files.join(", "),
        common.folder()
    );
    Ok(Report::new(text, json!({ "ok": true, "folder": folder, "files": files })))
}
