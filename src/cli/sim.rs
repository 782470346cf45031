//! `headlong sim`.

use serde_json::json;

use super::{
    Failure, Report,
    args::{Common, Sim},
    output::{num, results, table},
};
use crate::{
    lab::{
        Batch, WaveLine,
        report::{self, Study},
        study::Metric,
    },
    rules::seconds,
};

/// More runs than this are only summed up.
const MOST_LISTED: usize = 200;

pub fn run(common: &Common, Sim { trial, record }: &Sim) -> Result<Report, Failure> {
    let batches = trial.play(&[trial.choice.arm(common.load()?)?], 1, record.as_deref())?;
    let (batch, wins) = (&batches[0], Metric::WinRate.estimate(batches[0].counted()));
    let mut json =
        json!({ "headlong_batch": Batch::FORMAT, "win_rate": wins.value, "low": wins.low, "high": wins.high });
    json.as_object_mut().into_iter().zip(json!(batch).as_object_mut()).for_each(|(json, batch)| json.append(batch));
    let study = Study { title: format!("{}, played by {}", batch.balance.label, batch.player), ..Study::default() };
    let mut report = trial.conclude(study, &batches, &report::runs(&batches), json);
    let folder = common
        .balance
        .as_ref()
        .and_then(|folder| Some(format!(" --balance {}", shlex::try_quote(&folder.to_string_lossy()).ok()?)));
    let folder = folder.unwrap_or_default();
    let parts = [
        (batch.runs.len() == 1).then(|| wave_by_wave(&batch.runs[0].waves)),
        (batch.runs.len() <= MOST_LISTED).then(|| run_by_run(batch)),
        (batch.runs.len() > 1)
            .then(|| results(&report::overview(&batches).noting(report::patterns(&batches).join("\n")))),
        batch
            .watch(if let [run] = &batch.runs[..] { run.seed.to_string() } else { "N".into() })
            .map(|command| format!("To watch: {command}{folder}")),
        Some(report.text).filter(|text| !text.is_empty()),
    ];
    report.text = parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n");
    Ok(report)
}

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
