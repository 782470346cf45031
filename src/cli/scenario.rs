//! `headlong scenario`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;

use super::{Failure, Report, args::Common};
use crate::{
    balance::{Balance, one_line},
    disk::{has_extension, is_housekeeping},
    playthrough::scenario::{Rehearsal, Scenario, Verdict},
    schema::{Diagnostics, Source},
};

pub fn run(common: &Common, paths: &[PathBuf]) -> Result<Report, Failure> {
    let sources = common.sources()?;
    // A broken balance is reported once, not for every scenario.
    Balance::load(crate::balance::Sources { overrides: Vec::new(), ..sources.clone() })?;
    let (mut files, mut skipped) = (Vec::new(), Vec::new());
    for path in paths {
        let (own, others) = files_in(path)?;
        files.extend(own);
        skipped.extend(others.iter().map(|file| one_line(&file.display().to_string())));
    }
    let play = |file: &PathBuf| Ok(Rehearsal::play(Scenario::load(Source::read(file)?, sources.clone())?));
    let results: Vec<Result<Vec<Verdict>, Diagnostics>> = files.par_iter().map(play).collect();
    let (mut text, mut scenarios, mut failures) = (String::new(), Vec::new(), 0);
    for (file, result) in files.iter().map(|file| one_line(&file.display().to_string())).zip(&results) {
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
    text.extend(skipped.iter().map(|file| format!("skip  {file} (it is not a .ron file)\n")));
    text += &format!("{} passed, {failures} failed", files.len() - failures);
    Ok(Report {
        text,
        json: json!({ "ok": failures == 0, "scenarios": scenarios, "skipped": skipped }),
        failed: failures > 0,
    })
}

/// The path itself or every `.ron` file below it, and then the other files below it.
fn files_in(path: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Failure> {
    if !path.is_dir() {
        return Ok((vec![path.into()], Vec::new()));
    }
    let mut all = Vec::new();
    for entry in walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let file = entry.map_err(|error| Failure::Other(error.to_string()))?.into_path();
        all.extend(Some(file).filter(|file| !file.is_dir() && !is_housekeeping(file)));
    }
    match all.into_iter().partition::<Vec<_>, _>(|file| has_extension(file, "ron")) {
        (files, _) if files.is_empty() => Err(Failure::Other(format!("there is no .ron file in {}", path.display()))),
        found => Ok(found),
    }
}
