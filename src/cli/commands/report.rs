//! `headlong report`, which sums up batches and records that were played before.

use std::path::PathBuf;

use serde_json::json;

use crate::{
    balance::one_line,
    cli::{
        args::Files,
        output::{Failure, Report, results},
    },
    lab::{
        Batch, RunResult,
        report::{self, Gathered, Study},
        study::Metric,
    },
};

/// Reads and merges the runs in `paths`, writes `files`, and reports what stands out.
pub fn run(paths: &[PathBuf], files: &Files) -> Result<Report, Failure> {
    files.check()?;
    let Gathered { batches, files: inputs, skipped } = report::read_batches(paths).map_err(Failure::Other)?;
    let is_an_input =
        |path: &PathBuf| inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == *path));
    if let Some(path) = files.paths().filter_map(|path| path.canonicalize().ok()).find(is_an_input) {
        return Err(Failure::Usage(format!(
            "{} is one of the files to be read, so it is not overwritten",
            path.display()
        )));
    }
    let count = |batches: &[Batch]| batches.iter().map(|batch| batch.runs.len()).sum::<usize>();
    let given = count(&batches);
    let batches = report::merge(batches);
    let left_out = skipped.iter().map(|cause| one_line(&format!("Left out: {cause}")));
    let runs = count(&batches);
    if runs == 0 {
        return Err(Failure::Other(
            ["there is no run in those paths".into()].into_iter().chain(left_out).collect::<Vec<_>>().join("\n"),
        ));
    }
    let repeats =
        (given > runs).then(|| format!("Runs that were given more than once, and count once: {}.", given - runs));
    // The page names no path, since it may be passed on.
    let on_the_page = (!skipped.is_empty())
        .then(|| format!("Files that are not runs, or could not be read, are left out: {}.", skipped.len()));
    let study =
        Study { title: "Balance report".into(), verdicts: on_the_page.into_iter().collect(), ..Study::default() };
    files.write(&study, &batches, &report::runs(&batches))?;
    let findings = report::patterns(&batches).into_iter().chain(report::faults(&batches));
    let lines = findings.map(|line| one_line(&line)).chain(repeats).chain(left_out);
    let groups = batches.iter().map(|batch| {
        let [wins, waves] = [Metric::WinRate, Metric::WavesCleared].map(|metric| metric.estimate(batch.counted()));
        let (retried, won_later) = report::retried(batch.counted());
let death = |run: &RunResult| {
let wave = run.fatal_wave()?;
Some(json!({ "seed": run.seed, "planet": wave.planet, "wave": wave.wave, "killed_by": run.killed_by }))
};
json!({
            "label": batch.balance.label, "fingerprint": batch.balance.fingerprint, "player": batch.player, "options": batch.options,
            "runs": batch.runs.len(), "counted": batch.counted().count(), "win_rate": wins.value, "low": wins.low, "high": wins.high, "waves_cleared": waves.value,
            "edited": batch.runs.iter().filter(|run| run.remarks.is_edited).count(), "retried": retried, "won_later": won_later,
            "deaths": batch.counted().filter_map(death).collect::<Vec<_>>(),
        })
    });
    let json = json!({ "ok": true, "runs": runs, "repeats": given - runs, "skipped": skipped, "groups": groups.collect::<Vec<_>>() });
    let text = format!("{}\n\n{}", results(&report::overview(&batches)), lines.collect::<Vec<_>>().join("\n"));
    Ok(Report::new(text, json))
}
