//! `headlong sweep`.

use std::sync::Arc;

use serde_json::json;

use super::{
    Failure, Report,
    args::{Common, Trial},
    compare::as_json,
};
use crate::{
    balance::Balance,
    lab::{report::Study, study::Ladder},
    schema::Override,
};

const MOST_VALUES: usize = 100;

/// Commas within brackets or quotes belong to their value.
fn split(values: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted) = (0, false);
    let is_a_gap = |letter| {
        is_quoted ^= letter == '"';
        depth += if is_quoted { 0 } else { i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter)) };
        letter == ',' && depth == 0 && !is_quoted
    };
    values.split(is_a_gap).map(str::trim).filter(|value| !value.is_empty()).collect()
}

pub fn run(common: &Common, Override { path, value, .. }: &Override, trial: &Trial) -> Result<Report, Failure> {
    let values = split(value);
    if !(1..=MOST_VALUES).contains(&values.len()) {
        return Err(Failure::Usage(format!("give 1 to {MOST_VALUES} values, such as {path}=1,2,3")));
    }
    let sources = common.sources()?;
    let arm = |value: &&str| {
        let mut sources = sources.clone();
        sources.overrides.push(Override { by: "sweep".into(), ..Override::new(path, *value) });
        trial.choice.arm(Arc::new(Balance::load(sources)?))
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
    let (title, first) = (arms[0].balance.label(path), format!("the value {}", values[0]));
    let table = ladder.table(title.clone(), "Value", &first);
    ladder.rungs.remove(0);
    let study =
        Study { title, verdicts: ladder.verdicts(&first, ["Easier than", "Harder than"]), tables: vec![table.clone()] };
    Ok(trial.conclude(study, &batches, &table, json))
}
