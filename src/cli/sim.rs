//! `headlong sim`.

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::json;

use super::{
    Failure, Report,
    args::{Common, Sim},
    output::{num, table},
};
use crate::{
    arena::Outcome,
    lab::{BotKind, RunResult, simulate},
    playthrough::WaveResult,
    rules::TICK,
    run::Run,
};

/// Sets how many threads parallel work may use. The default is one for each core.
pub fn use_threads(count: Option<u16>) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from)).build_global();
    pool.map_err(|error| Failure::Other(format!("cannot start threads: {error}")))
}

pub fn run(common: &Common, args: &Sim) -> Result<Report, Failure> {
    let balance = common.load()?;
    let first = args.choice.run(&balance, args.choice.seed.unwrap_or(1)).map_err(Failure::Usage)?;
    let bot = args.choice.bot.unwrap_or(BotKind::Skilled);
    use_threads(args.jobs)?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left").expect("the template is valid");
    let progress = ProgressBar::new(args.runs).with_style(style);
    let play = |offset: u64| {
        simulate(
            balance.clone(),
            Run { seed: first.seed.wrapping_add(offset), ..first.clone() },
            bot,
            args.record.as_deref(),
        )
    };
    let runs: std::io::Result<Vec<RunResult>> =
        (0..args.runs).into_par_iter().map(play).inspect(|_| progress.inc(1)).collect();
    progress.finish_and_clear();
    let folder = args.record.clone().unwrap_or_default();
    let runs = runs.map_err(|error| Failure::Other(format!("cannot record in {}: {error}", folder.display())))?;
    let wins = runs.iter().filter(|run| run.won).count();
    let win_rate = wins as f64 / runs.len() as f64;
    let text = match &runs[..] {
        [run] => format!("{}\n\n{}", wave_by_wave(&run.waves), run_by_run(&runs)),
        _ => format!("{}\n\nWon {wins} of {}: {:.1}%", run_by_run(&runs), runs.len(), 100.0 * win_rate),
    };
    Ok(Report::new(text, json!({ "win_rate": win_rate, "runs": runs })))
}

pub fn wave_by_wave(waves: &[WaveResult]) -> String {
    let rows = waves.iter().map(|wave| {
        let tally = &wave.tally;
        [
            wave.stage.planet.to_string(),
            num(wave.stage.wave),
            if wave.outcome == Outcome::Cleared { "cleared" } else { "died" }.into(),
            format!("{:.1}", wave.ticks as f32 * TICK),
            num(tally.kills),
            format!("{:.0}", tally.damage_dealt),
            format!("{:.2}", tally.mean_multiplier().unwrap_or(1.0)),
            format!("{:.0}", tally.damage_taken),
            format!("{:.0}", wave.health_left),
            format!("{:.0}", tally.earned),
            format!("{:.0}", tally.stolen),
            format!("{:.0}", tally.lost),
        ]
    });
    table(
        [
            "Planet",
            "Wave",
            "Outcome",
            "Seconds",
            "Kills",
            "Dealt",
            "Speed ×",
            "Taken",
            "Health left",
            "Earned",
            "Stolen",
            "Lost",
        ],
        rows,
    )
}

fn run_by_run(runs: &[RunResult]) -> String {
    let rows = runs.iter().map(|run| {
        let result = if run.won {
            "won"
        } else if run.stalled {
            "stalled"
        } else {
            "lost"
        };
        [
            run.seed.to_string(),
            result.into(),
            num(run.waves_cleared),
            format!("{:.0}", run.score),
            run.ticks.to_string(),
            run.checksum.clone(),
        ]
    });
    table(["Seed", "Result", "Waves cleared", "Score", "Ticks", "Checksum"], rows)
}
