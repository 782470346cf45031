//! `headlong scenario`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;

use super::{Failure, Report, args::Common};
use crate::{
    balance::Balance,
    playthrough::scenario::{Rehearsal, Scenario, Verdict},
    schema::{Diagnostics, Source},
};

pub fn run(common: &Common, paths: &[PathBuf]) -> Result<Report, Failure> {
    let sources = common.sources()?;
    // A broken balance is reported once, not for every scenario.
    Balance::load(crate::balance::Sources { overrides: Vec::new(), ..sources.clone() })?;
    let files: Vec<PathBuf> = paths.iter().map(|path| files_in(path)).collect::<Result<Vec<_>, _>>()?.concat();
    let play = |file: &PathBuf| Ok(Rehearsal::play(Scenario::load(Source::read(file)?, sources.clone())?));
    let results: Vec<Result<Vec<Verdict>, Diagnostics>> = files.par_iter().map(play).collect();
    let (mut text, mut scenarios, mut failures) = (String::new(), Vec::new(), 0);
    for (file, result) in files.iter().map(|file| file.display().to_string()).zip(&results) {
        let verdicts = result.as_deref().unwrap_or(&[]);
        let ok = result.is_ok() && verdicts.iter().all(|verdict| verdict.ok);
        failures += usize::from(!ok);
        text += &format!(
            "{}  {file}{}\n",
            if ok { "ok  " } else { "FAIL" },
            if ok && verdicts.is_empty() { " (it expects nothing)" } else { "" }
        );
        text.extend(
            verdicts
                .iter()
                .filter(|verdict| !verdict.ok)
                .map(|verdict| format!("      line {}: {verdict}\n", verdict.line)),
        );
        text.extend(result.as_ref().err().map(|errors| format!("{errors}\n\n")));
        let errors = result.as_ref().err().cloned().unwrap_or_default();
        scenarios.push(json!({ "file": file, "ok": ok, "expectations": verdicts, "errors": errors }));
    }
    text += &format!("{} passed, {failures} failed", files.len() - failures);
    Ok(Report { text, json: json!({ "ok": failures == 0, "scenarios": scenarios }), failed: failures > 0 })
}

/// The path itself, or every `.ron` file below it.
fn files_in(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        let entry = entry.map_err(|error| Failure::Other(error.to_string()))?;
        files.extend(
            Some(entry.into_path()).filter(|file| file.extension().is_some_and(|extension| extension == "ron")),
        );
    }
    if files.is_empty() {
        Err(Failure::Other(format!("there is no .ron file in {}", path.display())))
    } else {
        Ok(files)
    }
}
