//! `headlong replay`, which plays a record again and checks it.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::sim::wave_by_wave;
use crate::{
    arena::{ArenaEvent, DescribedHit},
    balance::{Balance, Stage, one_line},
    cli::{
        args::Replay,
        output::{Failure, Report},
    },
    disk::{Tree, ZIP_EXTENSION, has_extension},
    lab::WaveLine,
    playthrough::{
        WaveResult,
        timeline::{Breakpoints, LogEntry, Remark, StepSize, Timeline},
    },
    record::{Bundle, Header, Record, RecordError},
    rules::TICKS_PER_SECOND,
};

const CHANGED: &str = "The simulation has changed since this was recorded, so its stored results could not be checked. \
`play --replay` starts any of its waves.";

/// Gives the function that turns an error in the record `file` into a failure that names it.
pub fn refusal(file: &Path) -> impl Fn(RecordError) -> Failure {
    move |error| Failure::Other(format!("{} {error}", file.display()))
}

fn describe(hit: &DescribedHit, balance: &Balance) -> String {
    let steps: String =
        hit.explained().iter().map(|(step, working)| format!("    {step:<18} {}\n", one_line(working))).collect();
    format!("{}\n{steps}", hit.headline(balance))
}

/// A record that has been played to its end.
struct Replayed {
    header: Header,
    /// Whether the record was made by another version of the simulation.
    is_older: bool,
    timeline: Timeline,
    /// Why the replay stopped short, if it did.
    stopped: Option<String>,
    /// The hits with their descriptions, if `--hits` asked for them.
    hits: Option<Vec<(DescribedHit, String)>>,
}

/// Opens a zip, and lists its records. There is at least one.
fn records_in(zip: &Path) -> Result<(Tree, Vec<PathBuf>), Failure> {
    let tree =
        Tree::of(zip).and_then(|tree| tree.entry(zip).map(|_| tree)).map_err(|error| refusal(zip)(error.into()))?;
    let records: Vec<PathBuf> = Bundle::records_in(&tree).into_iter().map(|file| file.path).collect();
    if records.is_empty() {
        Err(Failure::Other(format!("{} holds no record", zip.display())))
    } else {
        Ok((tree, records))
    }
}

/// Gives `file`, or the one record in it if it is a zip.
#[cfg(feature = "window")]
pub fn only_record(file: &Path) -> Result<PathBuf, Failure> {
    if !has_extension(file, ZIP_EXTENSION) {
        return Ok(file.into());
    }
    match &records_in(file)?.1[..] {
        [only] => Ok(only.clone()),
        all => Err(Failure::Usage(format!(
            "{} holds {} records: name one, as in {}, or choose Open on the title",
            file.display(),
            all.len(),
            all[0].display()
        ))),
    }
}

/// Plays a record, or each record of a zip, and reports whether its checksums and stored results hold.
pub fn run(options: &Replay) -> Result<Report, Failure> {
    let file = &options.file;
    if !has_extension(file, ZIP_EXTENSION) {
        return play(Record::open(file), file, options);
    }
    let (tree, files) = records_in(file)?;
    let report = |file: &PathBuf| {
        let mut report = play(Record::open_in(&tree, file), file, options).unwrap_or_else(|failure| {
            let json = json!({ "ok": false, "errors": [{ "message": failure.to_string() }] });
            Report { text: failure.to_string(), json, failed: true }
        });
        report.json["file"] = file.display().to_string().into();
        Report { text: format!("== {}\n\n{}", one_line(&file.display().to_string()), report.text), ..report }
    };
    let reports: Vec<Report> = files.par_iter().map(report).collect();
    let good = reports.iter().filter(|report| !report.failed).count();
    let texts: String = reports.iter().map(|report| report.text.clone() + "\n\n").collect();
    let failed = good < reports.len();
    let text = format!("{texts}Records that replay as they were played: {good} of {}.", reports.len());
    let records: Vec<Value> = reports.into_iter().map(|report| report.json).collect();
    Ok(Report { text, json: json!({ "ok": !failed, "records": records }), failed })
}

/// Plays the record that was read from `file` to its end.
fn play(
    record: Result<Record, RecordError>,
    file: &Path,
    Replay { stepped, hits, at_least, .. }: &Replay,
) -> Result<Report, Failure> {
    let record = record.map_err(refusal(file))?;
    let header = record.header.clone();
    let is_older = record.is_from_another_simulation();
    let mut timeline = record.timeline().map_err(refusal(file))?;
    let step_size = if *stepped { StepSize::System } else { StepSize::Step };
    let breakpoints = Breakpoints::default();
    let mut listed = Vec::new();
    let mut stopped = None;
    while stopped.is_none()
        && let Some((progress, reason)) = breakpoints.run(&mut timeline, step_size)
    {
        stopped = reason;
        let play = timeline.play();
        let landed = play.events().iter().filter(|_| *hits && progress.ended_tick).filter_map(ArenaEvent::hit);
        for hit in landed.filter(|hit| at_least.is_none_or(|least| hit.steps.damage >= least)) {
            let Stage { planet, wave, .. } = play.stage();
            let hit = hit.described(play.balance());
            let words = format!("On {planet}, wave {wave}, {}", describe(&hit, play.balance()));
            listed.push((hit, words));
        }
    }
    let replayed = Replayed { header, is_older, timeline, stopped, hits: hits.then_some(listed) };
    Ok(Report { text: replayed.text(), json: replayed.json(), failed: !replayed.is_ok() })
}

impl Replayed {
    /// Says what the record stores wrongly, if anything.
    fn misstatement(&self) -> Option<&str> {
        let is_another_seed =
            self.timeline.play().run().seed != self.header.seed && self.timeline.diverged_at().is_none();
        self.timeline.misstatement().or(is_another_seed.then_some("The record misstates its seed."))
    }

    fn is_ok(&self) -> bool {
        self.timeline.diverged_at().is_none() && self.misstatement().is_none()
    }

    /// Says whether the replay matches the record, in a sentence or two.
    fn conclusion(&self) -> String {
        let play = self.timeline.play();
        match (self.misstatement(), self.timeline.divergence()) {
            _ if self.is_older => CHANGED.into(),
            (Some(misstatement), _) => format!("{misstatement} Its steps come to something else."),
            (None, Some(divergence)) => format!("{divergence} The stored results from there on could not be checked."),
            (None, None) => format!(
                "The replay matches the record, and its stored results: {} ticks, checksum {:016x}.",
                play.ticks(),
                play.checksum()
            ),
        }
    }

    fn results(&self) -> impl Iterator<Item = &WaveResult> {
        let log = self.timeline.log().iter();
        log.filter_map(|entry| if let LogEntry::Ended(result) = entry { Some(&**result) } else { None })
    }

    fn changes(&self) -> impl Iterator<Item = &String> {
        let log = self.timeline.log().iter();
        log.flat_map(|entry| if let LogEntry::Reload(version) = entry { &version.changes[..] } else { &[] })
    }

    fn text(&self) -> String {
        let Self { header, timeline, stopped, .. } = self;
        let play = timeline.play();
        let in_full = self.hits.is_some();
        let waves: Vec<WaveLine> = self.results().map(WaveLine::of).collect();
        let note = |(_, Remark { text, stage, tick, hits }): (_, &Remark)| {
            let hits: String = hits.iter().filter(|_| in_full).map(|hit| describe(hit, play.balance())).collect();
            format!("Note on {}, wave {}, tick {tick}: {text:?}\n{hits}", stage.planet, stage.wave)
        };
        let last_hit = |hit: &DescribedHit| {
            if in_full { describe(hit, play.balance()) } else { hit.headline(play.balance()) + "\n" }
        };
        let last_hits = timeline
            .hits_before_death()
            .filter(|hits| !hits.is_empty())
            .map(|hits| hits.iter().map(last_hit).collect::<String>());
        let is_cut_short = !play.is_over() && stopped.is_none() && timeline.diverged_at().is_none();
        let parts = [
            Some(self.hits.iter().flatten().map(|(_, words)| words.as_str()).collect()),
            Some(format!(
                "Seed {} under {:?}, recorded by version {} on {}.",
                header.seed, header.label, header.build, header.platform
            )),
            (!waves.is_empty()).then(|| wave_by_wave(&waves)),
            Some(self.changes().map(|change| format!("Reloaded: {change}\n")).collect()),
            Some(timeline.remarks().map(note).collect()),
            timeline.rating().map(|rating| format!("Rated {} of 5 by {:?}.", rating.stars, rating.tester)),
            last_hits.map(|hits| format!("The hits before the death, as recorded:\n{hits}")),
            stopped.as_ref().map(|reason| format!("{reason}\nThe replay stopped just before that system.")),
            is_cut_short.then(|| format!("The record stops in wave {}, before the run's end.", play.stage().wave)),
            Some(self.conclusion()),
        ];
        let parts = parts.iter().flatten().map(|part: &String| part.trim_end()).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("\n\n")
    }

    fn json(&self) -> Value {
        let timeline = &self.timeline;
        let diverged_at = self.timeline.diverged_at();
        json!({
            "ok": self.is_ok(),
            "results_checked": !self.is_older && diverged_at.is_none(),
            "misstated": self.misstatement(),
            "ticks": timeline.play().ticks(),
            "checksum": format!("{:016x}", timeline.play().checksum()),
            "diverged_at": diverged_at.map(|tick| tick.div_ceil(TICKS_PER_SECOND.into())),
            "diverged_at_tick": diverged_at,
            "record": self.header,
            "simulation_changed": self.is_older,
            "waves": self.results().collect::<Vec<_>>(),
            "reloads": self.changes().collect::<Vec<_>>(),
            "last_hits": timeline.hits_before_death().unwrap_or_default(),
            "notes": timeline.remarks().map(|(_, remark)| remark).collect::<Vec<_>>(),
            "rating": timeline.rating(),
            "panic": timeline.fault().map(|(_, fault)| fault),
            "hits": self.hits.as_ref().map(|hits| hits.iter().map(|(hit, _)| hit).collect::<Vec<_>>()),
        })
    }
}
