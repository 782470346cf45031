//! The report's tables.

use std::collections::BTreeMap;

use super::cohort::Cohort;
use crate::{
    arena::{MULTIPLIER_STEP, MULTIPLIER_STEPS},
    balance::{capitalised, counted},
    lab::{
        runs::{
            batch::Batch,
            outcome::{PowerLine, RecordDetails, RunResult},
            provenance::{Draws, Provenance},
        },
        stats::Estimate,
        study::Metric,
        table::{Cell, Table},
    },
    rules::seconds,
};

/// Gives the batch's options without their dashes, which a spreadsheet would take for a formula.
fn start(batch: &Batch) -> Cell {
    batch.options.replace("--character ", "").replace(" --pin", ",").replace(" --", ", ").into()
}

/// Gives the cells for where the run died and what killed it.
fn ending(balance: &Provenance, run: &RunResult) -> [Cell; 2] {
    let place = run.fatal_wave().map(|wave| balance.place(wave.planet, wave.wave));
    [place.unwrap_or_default().into(), run.killed_by.as_ref().map_or("", |killer| balance.name(killer)).into()]
}

/// Gives the cell that tells of the run's restarts, retries and edits.
fn marks(run: &RunResult) -> Cell {
    let RecordDetails { restarts, later_tries, won_later, latest_waves, is_edited, is_partial, .. } = run.remarks;
    let later = match won_later {
        true => "won".into(),
        false => format!("cleared {}", counted(latest_waves, "wave")),
    };
    let marks = [
        (restarts > 0).then(|| format!("restarted a wave × {restarts}")),
        (later_tries > 0).then(|| format!("retried × {later_tries} and then {later}")),
        is_edited.then(|| "edited".into()),
        is_partial.then(|| "begun or retried in another record".into()),
    ];
    marks.into_iter().flatten().collect::<Vec<_>>().join(", ").into()
}

fn rating(run: &RunResult) -> Cell {
    run.remarks.rating.map_or(Cell::NONE, |stars| Cell::Whole(stars.into()))
}

/// Gives a table with a row for each batch.
pub fn overview(batches: &[Batch]) -> Table {
    let row = |batch: &Batch| {
        let own = [
            batch.balance.title().into(),
            capitalised(&batch.player.to_string()).into(),
            start(batch),
            batch.runs.len().into(),
            batch.counted().count().into(),
        ];
        let metrics = [Metric::WinRate, Metric::WavesCleared, Metric::DamageTaken];
        own.into_iter().chain(metrics.map(|metric| metric.cell(batch.counted()))).collect()
    };
    Table::new("Who played what", ["Balance", "Player", "Start", "Runs", "Counted", "Win rate %", "Waves cleared", "Damage taken a wave"], batches.iter().map(row))
        .noting("A run counts by its first try, which ends at its first death or its win. One that was edited or left before then is not counted. Brackets hold a 95% interval.")
}

/// Gives a table with a row for every run, which is the one that is written as CSV.
pub fn runs<'a>(batches: impl IntoIterator<Item = &'a Batch>) -> Table {
    let row = |batch: &Batch, run: &RunResult| {
        let notes: Vec<&str> = run.remarks.notes.iter().map(|note| &*note.3).collect();
        let own = [
            batch.balance.title().into(),
            batch.player.to_string().into(),
            start(batch),
            Cell::Whole(run.seed),
            run.verdict().into(),
            Cell::Whole(run.waves_cleared.into()),
        ];
        let rest = [
            Cell::Number(run.score.into(), 0),
            Cell::Whole(run.ticks),
            run.checksum.as_str().into(),
            marks(run),
            rating(run),
            notes.join("\n").into(),
        ];
        own.into_iter().chain(ending(&batch.balance, run)).chain(rest).collect()
    };
    let columns = [
        "Balance",
        "Player",
        "Start",
        "Seed",
        "Result",
        "Waves cleared",
        "Died on",
        "Killed by",
        "Score",
        "Ticks",
        "Checksum",
        "Marks",
        "Rating",
        "Notes",
    ];
    Table::new("Runs", columns, batches.into_iter().flat_map(|batch| batch.runs.iter().map(move |run| row(batch, run))))
}

/// Gives a table of a tester's runs, by record.
pub fn tester_runs(cohort: &Cohort) -> Table {
    let row = |batch: &Batch, run: &RunResult| {
        let own = [
            run.remarks.file.as_str().into(),
            start(batch),
            run.verdict().into(),
            Cell::Whole(run.waves_cleared.into()),
        ];
        own.into_iter().chain(ending(cohort.balance, run)).chain([marks(run), rating(run)]).collect()
    };
    let rows = cohort.batches.iter().flat_map(|batch| batch.runs.iter().map(|run| row(batch, run)));
    Table::new("Runs", ["Record", "Start", "Result", "Waves cleared", "Died on", "Killed by", "Marks", "Rating"], rows)
        .noting("To watch one: headlong play --replay RECORD")
}

/// Gives a table of a tester's notes.
pub fn notes(cohort: &Cohort) -> Table {
    let rows = cohort.runs().flat_map(|run| {
        run.remarks.notes.iter().map(|(planet, wave, tick, text)| {
            vec![
                text.as_str().into(),
                cohort.balance.place(*planet, *wave).into(),
                Cell::Number(seconds(*tick).into(), 0),
                run.remarks.file.as_str().into(),
            ]
        })
    });
    Table::new("Notes", ["Note", "Wave", "Second", "Record"], rows)
}

/// Gives a table of at most `most` runs: the shortest that were not won, and then the shortest that were.
pub fn shortest_runs(cohort: &Cohort, most: usize) -> Table {
    let mut runs: Vec<_> =
        cohort.batches.iter().flat_map(|batch| batch.counted().map(move |run| (*batch, run))).collect();
    runs.sort_by_key(|(_, run)| (run.won, run.ticks));
    let example = runs.first().and_then(|(batch, run)| batch.watch(run.seed)).unwrap_or_default();
    let row = |&(batch, run): &(&Batch, &RunResult)| {
        let own = [Cell::Whole(run.seed), start(batch), run.verdict().into()];
        own.into_iter().chain(ending(cohort.balance, run)).collect()
    };
    let columns = ["Seed", "Start", "Result", "Died on", "Killed by"];
    Table::new("The shortest runs", columns, runs.iter().take(most).map(row))
        .noting(format!("The CSV has every run. To watch the first, with the same --balance: {example}"))
}

/// Gives a table with a row for each wave that was fought.
pub fn waves(cohort: &Cohort) -> Table {
    let waves = cohort.waves();
    let deaths: usize = waves.iter().map(|wave| wave.deaths).sum();
    let rows = waves.iter().filter(|wave| !wave.fights.is_empty()).map(|wave| {
        vec![
            cohort.balance.place(wave.planet, wave.wave).into(),
            Cell::Number(100.0 * wave.survival, 0),
            Cell::Share(100.0 * wave.deaths as f64 / deaths as f64),
            Cell::Number(wave.mean(|wave| wave.damage_taken), 0),
            Cell::Number(wave.mean(|wave| wave.earned), 0),
            Cell::Number(wave.mean(|wave| wave.stolen), 0),
            Cell::Number(wave.mean(|wave| wave.lost), 0),
        ]
    });
    Table::new("Wave by wave", ["Wave", "Alive %", "Deaths %", "Damage taken", "Picked up", "Stolen", "Lost"], rows)
}

fn share_of(shares: &[(&str, f64)], path: &str) -> f64 {
    shares.iter().find(|share| share.0 == path).map_or(0.0, |share| share.1)
}

/// Gives a table of the enemies that killed the player or dealt at least 1% of the damage taken.
pub fn killers(cohort: &Cohort) -> Table {
    let killers = cohort.killers();
    let mut damage = cohort.damage_shares(|run| &run.taken);
    damage.retain(|&(path, share)| share >= 1.0 || share_of(&killers, path) > 0.0);
    damage.sort_by(|a, b| share_of(&killers, b.0).total_cmp(&share_of(&killers, a.0)));
    let deaths: f64 = killers.iter().map(|killer| killer.1).sum();
    let row = |&(path, share): &(&str, f64)| {
        let last_blows = 100.0 * share_of(&killers, path) / deaths;
        vec![cohort.balance.name(path).into(), Cell::Share(last_blows), Cell::Share(share)]
    };
    Table::new("What killed the player", ["Enemy", "Last blows %", "Damage taken %"], damage.iter().map(row))
        .noting(format!("Deaths: {deaths}."))
}

/// Gives a table of the entries whose paths begin with `root`, such as `weapons`. `kind` heads the first column.
pub fn wares(cohort: &Cohort, root: &str, kind: &str) -> Table {
    let runs = cohort.counted().count() as f64;
    let damage = cohort.damage_shares(|run| &run.dealt);
    let picks = cohort.totals(|run| run.held.iter().map(|path| (path, 1.0)));
    let mut paths: Vec<&String> = cohort.balance.names.keys().filter(|path| path.starts_with(root)).collect();
    paths.sort_by(|a, b| share_of(&picks, b).total_cmp(&share_of(&picks, a)));
    let row = |path: &&String| {
        let held = 100.0 * share_of(&picks, path) / runs;
        vec![cohort.balance.name(path).into(), Cell::Share(held), Cell::Share(share_of(&damage, path))]
    };
    Table::new(capitalised(root), [kind, "Held at the end %", "Damage dealt %"], paths.iter().map(row))
        .noting("What is often bought need not be strong. Only rank can tell that.")
}

/// Gives a table with a row for each power that was carried.
pub fn powers(cohort: &Cohort) -> Table {
    let mut carried: BTreeMap<&String, (PowerLine, Vec<&RunResult>)> = BTreeMap::new();
    for (run, (path, line)) in cohort.counted().flat_map(|run| run.powers.iter().map(move |power| (run, power))) {
        let (sum, runs) = carried.entry(path).or_default();
        sum.add(*line);
        runs.push(run);
    }
    let row = |(path, (sum, runs)): (&&String, &(PowerLine, Vec<&RunResult>))| {
        let per_wave = |amount: f32| Cell::Number(f64::from(amount) / f64::from(sum.waves), 1);
        let hit_rate = Estimate::share(sum.landed as usize, sum.uses as usize).value;
        vec![
            cohort.balance.name(path).into(),
            runs.len().into(),
            per_wave(sum.uses as f32),
            Cell::Share(if cohort.balance.striking.contains(*path) { 100.0 * hit_rate } else { f64::NAN }),
            Metric::WavesCleared.cell(runs.iter().copied()),
            Metric::WinRate.cell(runs.iter().copied()),
            per_wave(sum.gained),
            per_wave(sum.stolen),
            per_wave(sum.lost),
        ]
    };
    let columns = [
        "Power",
        "Runs",
        "Uses",
        "Hit rate %",
        "Waves survived",
        "Win rate %",
        "Points earned",
        "Stolen by it",
        "Points lost",
    ];
    Table::new("Powers", columns, carried.iter().map(row))
        .noting("Uses and points are for each wave in which it was carried, and later waves are richer. A use hits if it strikes any foe.")
}

/// Gives a table of the share of hits at each multiplier from speed.
pub fn multipliers(cohort: &Cohort) -> Table {
    let hits: [f64; MULTIPLIER_STEPS] =
        std::array::from_fn(|step| cohort.counted().map(|run| f64::from(run.multipliers[step])).sum());
    let row = |(step, count): (usize, &f64)| {
        let from = step as f32 * MULTIPLIER_STEP;
        let span = if step + 1 < MULTIPLIER_STEPS {
            format!("×{from:.2} to {:.2}", from + MULTIPLIER_STEP)
        } else {
            format!("×{from:.2} and up")
        };
        vec![span.into(), Cell::Share(100.0 * count / hits.iter().sum::<f64>())]
    };
    Table::new("What speed made of the player's hits", ["Multiplier", "Hits %"], hits.iter().enumerate().map(row))
        .noting("Beams, blasts and burns are left out.")
}

/// Gives a table for each planet, of each enemy's share of the draws in each wave.
pub fn spawn_shares(balance: &Provenance) -> Vec<Table> {
    let planet = |waves: &[Draws]| {
        let row = |(path, _): &(String, f32)| {
            let shares = waves.iter().map(|wave| {
                wave.shares.iter().find(|own| own.0 == *path).map_or(Cell::NONE, |own| Cell::Share(own.1.into()))
            });
            [balance.name(path).into()].into_iter().chain(shares).collect()
        };
        let columns = ["Enemy".to_string()].into_iter().chain(waves.iter().map(|wave| format!("Wave {}", wave.wave)));
        let title = format!("{}, % of draws", balance.planet(waves[0].planet));
        Table::new(title, columns, waves[waves.len() - 1].shares.iter().map(row))
    };
    balance.waves.chunk_by(|a, b| a.planet == b.planet).map(planet).collect()
}
