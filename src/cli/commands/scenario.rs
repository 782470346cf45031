//! `headlong scenario`, which checks scenarios' expectations.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;

use crate::{
    balance::{Balance, one_line},
    cli::{
        args::Common,
        output::{Failure, Report},
    },
    disk::{has_extension, is_housekeeping},
    playthrough::scenario::{ExpectationResult, Scenario, ScenarioRunner},
    schema::{Diagnostics, SourceFile},
};

/// Plays the scenarios in `paths` in parallel, and reports each expectation that does not hold.
pub fn run(common: &Common, paths: &[PathBuf]) -> Result<Report, Failure> {
    let raw = common.raw()?;
    // A broken balance is reported once, not for every scenario.
    Balance::load(crate::balance::RawBalance { overrides: Vec::new(), ..raw.clone() })?;
    let mut files = Vec::new();
    let mut skipped = Vec::new();
    for path in paths {
        let (own, others) = files_in(path)?;
        files.extend(own);
        skipped.extend(others.iter().map(|file| one_line(&file.display().to_string())));
    }
    let play = |file: &PathBuf| Ok(ScenarioRunner::play(Scenario::load(SourceFile::read(file)?, raw.clone())?));
    let results: Vec<Result<Vec<ExpectationResult>, Diagnostics>> = files.par_iter().map(play).collect();
    let mut text = String::new();
    let mut scenarios = Vec::new();
    let mut failures = 0;
    for (file, result) in files.iter().map(|file| one_line(&file.display().to_string())).zip(&results) {
        let verdicts = result.as_deref().unwrap_or(&[]);
        let ok = result.is_ok() && verdicts.iter().all(|verdict| verdict.ok);
        failures += usize::from(!ok);
        text += &format!(
            "{}  {file}{}\n",
            if ok { "ok  " } else { "FAIL" },
            if ok && verdicts.is_empty() { " (it expects nothing)" } else { "" }
        );
        for verdict in verdicts.iter().filter(|verdict| !verdict.ok) {
            text += &format!("      line {}: {verdict}\n", verdict.line);
        }
        text.extend(result.as_ref().err().map(|errors| format!("{errors}\n\n")));
        let errors = result.as_ref().err().cloned().unwrap_or_default();
        scenarios.push(json!({ "file": file, "ok": ok, "expectations": verdicts, "errors": errors }));
    }
    text.extend(skipped.iter().map(|file| format!("skip  {file} (it is not a .ron file)\n")));
    text += &format!("{} passed, {failures} failed", files.len() - failures);
    let json = json!({ "ok": failures == 0, "scenarios": scenarios, "skipped": skipped });
    Ok(Report { text, json, failed: failures > 0 })
}

/// Gives the path itself or every `.ron` file below it, and then the other files below it.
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
