//! `headlong init`.

use std::path::Path;

use serde_json::json;

use super::{Failure, Report, args::Common};
use crate::balance::FILES;

pub fn run(common: &Common, folder: &Path) -> Result<Report, Failure> {
    common.load()?.sources.copy_to(folder).map_err(|error| Failure::Other(error.to_string()))?;
    let (folder, files) = (folder.display().to_string(), FILES.map(|(root, _)| format!("{root}.ron")));
    let text = format!(
        "Copied {} into {folder}.\nThey came from: {}\nTo play with them, and see each save at once: headlong --balance {folder:?}",
        files.join(", "),
        common.folder()
    );
    Ok(Report::new(text, json!({ "ok": true, "folder": folder, "files": files })))
}
