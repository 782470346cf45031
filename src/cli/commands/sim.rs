//! `headlong sim`, which has a bot play one batch.

use std::path::Path;

use serde_json::{Value, json};

use crate::{
    cli::{
        args::{Common, Sim},
        output::{Failure, Report, num, results, table},
    },
    lab::{
        Batch, WaveLine,
        report::{self, Study},
        study::Metric,
    },
    rules::seconds,
};

/// More runs than this are only summed up.
const MOST_LISTED: usize = 200;

/// Plays the batch, and lists its waves, its runs or only a summary, by how many runs there are.
pub fn run(common: &Common, Sim { trial, record }: &Sim) -> Result<Report, Failure> {
    let batches = trial.play(&[trial.choice.arm(common.load()?)?], 1, record.as_deref())?;
    let batch = &batches[0];
    let wins = Metric::WinRate.estimate(batch.counted());
    let mut json =
        json!({ "headlong_batch": Batch::FORMAT, "win_rate": wins.value, "low": wins.low, "high": wins.high });
    if let (Value::Object(fields), Value::Object(mut batch_fields)) = (&mut json, json!(batch)) {
        fields.append(&mut batch_fields);
    }
    let study = Study { title: format!("{}, played by {}", batch.balance.label, batch.player), ..Study::default() };
    let mut report = trial.conclude(study, &batches, &report::runs(&batches), json);
    let as_option = |folder: &Path| Some(format!(" --balance {}", shlex::try_quote(&folder.to_string_lossy()).ok()?));
    let folder = common.balance.as_deref().and_then(as_option).unwrap_or_default();
    let seed = if let [run] = &batch.runs[..] { run.seed.to_string() } else { "N".into() };
    let parts = [
        (batch.runs.len() == 1).then(|| wave_by_wave(&batch.runs[0].waves)),
        (batch.runs.len() <= MOST_LISTED).then(|| run_by_run(batch)),
        (batch.runs.len() > 1)
            .then(|| results(&report::overview(&batches).noting(report::patterns(&batches).join("\n")))),
        batch.watch(seed).map(|command| format!("To watch: {command}{folder}")),
        Some(report.text).filter(|text| !text.is_empty()),
    ];
    report.text = parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n");
    Ok(report)
}

/// Lays a run's waves out as a table.
pub fn wave_by_wave(waves: &[WaveLine]) -> String {
    let rows = waves.iter().map(|wave| {
        let whole = |value: f32| format!("{value:.0}");
        [
            wave.planet.to_string(),
            num(wave.wave),
            if wave.cleared { "cleared" } else { "died" }.into(),
            format!("{:.1}", seconds(wave.ticks)),
            num(wave.kills),
            whole(wave.damage_dealt),
            format!("{:.2}", wave.multiplier),
            whole(wave.damage_taken),
            whole(wave.earned),
            whole(wave.stolen),
            whole(wave.lost),
        ]
    });
    table(
        ["Planet", "Wave", "Outcome", "Seconds", "Kills", "Dealt", "Speed ×", "Taken", "Picked up", "Stolen", "Lost"],
        rows,
    )
}

fn run_by_run(batch: &Batch) -> String {
    let rows = batch.runs.iter().map(|run| {
        let killer = run.killed_by.as_ref().map_or("", |killer| batch.balance.name(killer));
        [
            run.seed.to_string(),
            run.verdict().into(),
            num(run.waves_cleared),
            killer.into(),
            format!("{:.0}", run.score),
            run.ticks.to_string(),
            run.checksum.clone(),
        ]
    });
    table(["Seed", "Result", "Waves cleared", "Killed by", "Score", "Ticks", "Checksum"], rows)
}
