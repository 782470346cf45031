//! What the commands that play batches share: progress, Ctrl-C, and the files that they write.

use std::{
    io::Write,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use bevy::log::warn;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::{
    Failure, Report,
    args::{Files, RunChoice, Trial},
    output::{printable, results},
};
use crate::{
    balance::Balance,
    lab::{
        Arm, Batch, BotKind, play_batches,
        report::{self, Study},
        table::Table,
    },
};

static STOP: AtomicBool = AtomicBool::new(false);

/// Sets how many threads parallel work may use, and gives that. The default is one for each core.
pub fn use_threads(count: Option<u16>) -> Result<usize, Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from)).build_global();
    pool.map(|()| rayon::current_num_threads())
        .map_err(|error| Failure::Other(format!("cannot start threads: {error}")))
}

impl RunChoice {
    pub fn arm(&self, balance: Arc<Balance>) -> Result<Arm, Failure> {
        let run = self.run(&balance, self.seed.unwrap_or(1)).map_err(Failure::Usage)?;
        Ok(Arm { balance, run, bot: self.bot.unwrap_or(BotKind::Skilled) })
    }
}

impl Trial {
    /// Ctrl-C ends it early, with the runs that have finished.
    pub fn play(&self, arms: &[Arm], usual_runs: u64, record_in: Option<&Path>) -> Result<Vec<Batch>, Failure> {
        self.files.check()?;
        let (jobs, runs) = (use_threads(self.jobs)?, self.runs.unwrap_or(usual_runs));
        ctrlc::set_handler(|| STOP.store(true, Relaxed)).map_err(|error| Failure::Other(error.to_string()))?;
        let style =
            ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left").expect("the template is valid");
        let progress = ProgressBar::new(runs * arms.len() as u64).with_style(style);
        progress.tick();
        let batches = play_batches(arms, runs, jobs, record_in, &STOP, || progress.inc(1));
        progress.finish_and_clear();
        batches.map_err(|error| {
            Failure::Other(format!("cannot record in {}: {error}", record_in.unwrap_or(Path::new("")).display()))
        })
    }

    /// The study's tables and verdicts for the terminal, with what went wrong in any run.
    pub fn conclude(&self, study: Study, batches: &[Batch], main_table: &Table, mut json: Value) -> Report {
        let (is_stopped, faults) = (STOP.load(Relaxed), report::faults(batches).collect::<Vec<_>>());
        let finished: usize = batches.iter().map(|batch| batch.runs.len()).sum();
        let stopped = is_stopped.then(|| format!("Stopped early, with the {finished} runs that had finished."));
        let study = Study { verdicts: stopped.into_iter().chain(study.verdicts).collect(), ..study };
        let lines: Vec<String> = study.verdicts.iter().chain(&faults).map(|line| printable(line)).collect();
        let text = study.tables.iter().map(results).chain([lines.join("\n")]).collect::<Vec<_>>().join("\n\n");
        (json["interrupted"], json["faults"], json["verdicts"]) =
            (json!(is_stopped), json!(faults), json!(study.verdicts));
        // The results are printed even so, since they took long to get.
        let written = self.files.write(&study, batches, main_table).inspect_err(|error| warn!("{error}"));
        Report { text: text.trim().into(), json, failed: is_stopped || written.is_err() }
    }
}

fn staged(path: &Path) -> Result<NamedTempFile, Failure> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new();
    #[cfg(unix)]
    file.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    match file.tempfile_in(folder) {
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
