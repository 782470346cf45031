//! What the commands that play batches share: threads, progress, Ctrl-C and the conclusion.

use std::{
    path::Path,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use bevy::log::warn;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::{
    args::Trial,
    output::{Failure, Report, results},
};
use crate::{
    balance::{counted, one_line},
    lab::{
        Arm, Batch, play_batches,
        report::{self, Study},
        table::Table,
    },
};

/// Whether Ctrl-C or a failure to record has stopped the batch.
static STOP: AtomicBool = AtomicBool::new(false);
/// Why the batch stopped, if Ctrl-C is not the reason.
static CAUSE: OnceLock<String> = OnceLock::new();

/// Sets how many threads parallel work may use, and gives that. The default is one for each core.
pub fn use_threads(count: Option<u16>) -> Result<usize, Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from)).build_global();
    pool.map(|()| rayon::current_num_threads())
        .map_err(|error| Failure::Other(format!("cannot start threads: {error}")))
}

impl Trial {
    /// Plays every arm with a progress bar, on `usual_runs` seeds unless `--runs` is given. Ctrl-C or a record that
    /// cannot be written ends it early, with the runs that have finished.
    pub fn play(&self, arms: &[Arm], usual_runs: u64, record_in: Option<&Path>) -> Result<Vec<Batch>, Failure> {
        self.files.check()?;
        let jobs = use_threads(self.jobs)?;
        let runs = self.runs.unwrap_or(usual_runs);
        ctrlc::set_handler(|| STOP.store(true, Relaxed)).map_err(|error| Failure::Other(error.to_string()))?;
        let style =
            ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left").expect("the template is valid");
        let progress = ProgressBar::new(runs * arms.len() as u64).with_style(style);
        progress.tick();
        let (batches, failure) = play_batches(arms, runs, jobs, record_in, &STOP, || progress.inc(1));
        progress.finish_and_clear();
        if let Some((error, folder)) = failure.zip(record_in) {
            let cause = CAUSE.get_or_init(|| format!("cannot record in {}: {error}", folder.display()));
            if batches.iter().all(|batch| batch.runs.is_empty()) {
                return Err(Failure::Other(cause.clone()));
            }
            warn!("{cause}");
        }
        Ok(batches)
    }

    /// Writes the files that were asked for, and gives a report of the study's tables, its verdicts and any run's
    /// faults.
    pub fn conclude(&self, study: Study, batches: &[Batch], main_table: &Table, mut json: Value) -> Report {
        let is_stopped = STOP.load(Relaxed);
        let faults = report::faults(batches).collect::<Vec<_>>();
        let finished: usize = batches.iter().map(|batch| batch.runs.len()).sum();
        let cause = CAUSE.get().map(|cause| format!(" The cause: {cause}")).unwrap_or_default();
        let stopped = is_stopped
            .then(|| format!("Stopped early, with the {} that had finished.{cause}", counted(finished, "run")));
        let study = Study { verdicts: stopped.into_iter().chain(study.verdicts).collect(), ..study };
        let lines: Vec<String> = study.verdicts.iter().chain(&faults).map(|line| one_line(line)).collect();
        let text = study.tables.iter().map(results).chain([lines.join("\n")]).collect::<Vec<_>>().join("\n\n");
        json["interrupted"] = json!(is_stopped);
        json["faults"] = json!(faults);
        json["verdicts"] = json!(study.verdicts);
        // The results are printed even if a file cannot be written, since they took long to get.
        let written = self.files.write(&study, batches, main_table).inspect_err(|error| warn!("{error}"));
        Report { text: text.trim().into(), json, failed: is_stopped || written.is_err() }
    }
}
