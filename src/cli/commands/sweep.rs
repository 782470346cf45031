//! `headlong sweep`, which plays the same seeds at each of several values.

use std::sync::Arc;

use serde_json::json;

use super::compare::as_json;
use crate::{
    balance::Balance,
    cli::{
        args::{Common, Trial},
        output::{Failure, Report},
    },
    lab::{report::Study, study::Ladder},
    schema::Override,
};

const MOST_VALUES: usize = 100;

/// Splits a list at its commas. Those within brackets or quotes belong to their value.
fn split(values: &str) -> Vec<&str> {
    let mut depth = 0;
    let mut is_quoted = false;
    let is_a_gap = |letter| {
        is_quoted ^= letter == '"';
        depth += if is_quoted { 0 } else { i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter)) };
        letter == ',' && depth == 0 && !is_quoted
    };
    values.split(is_a_gap).map(str::trim).filter(|value| !value.is_empty()).collect()
}

/// Plays a batch at each value, and compares each with the first.
pub fn run(common: &Common, Override { path, value, .. }: &Override, trial: &Trial) -> Result<Report, Failure> {
    let values = split(value);
    if !(1..=MOST_VALUES).contains(&values.len()) {
        return Err(Failure::Usage(format!("give 1 to {MOST_VALUES} values, such as {path}=1,2,3")));
    }
    let raw = common.raw()?;
    let arm = |value: &&str| {
        let mut raw = raw.clone();
        raw.overrides.push(Override { by: "sweep".into(), ..Override::new(path, *value) });
        trial.choice.arm(Arc::new(Balance::load(raw)?))
    };
    let arms = values.iter().map(arm).collect::<Result<Vec<_>, _>>()?;
    let batches = trial.play(&arms, 50, None)?;
    let mut ladder = Ladder::new(&batches[0], values.iter().map(ToString::to_string).zip(&batches));
    let points = ladder.rungs.iter().map(|rung| {
        let mut point = rung.json();
        point["value"] = as_json(&rung.name);
        point
    });
    let json = json!({ "path": path, "points": points.collect::<Vec<_>>() });
    let first = format!("the value {}", values[0]);
    let title = arms[0].balance.label(path);
    let table = ladder.table(title.clone(), "Value", &first);
    ladder.rungs.remove(0);
    let study =
        Study { title, verdicts: ladder.verdicts(&first, ["Easier than", "Harder than"]), tables: vec![table.clone()] };
    Ok(trial.conclude(study, &batches, &table, json))
}
