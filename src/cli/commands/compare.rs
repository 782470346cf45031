//! `headlong compare`, which plays the same seeds under two balances.

use std::{path::PathBuf, sync::Arc};

use serde_json::{Value, json};

use crate::{
    balance::{Balance, Folder},
    cli::{
        args::{Common, Trial},
        output::{Failure, Report},
    },
    lab::{report::Study, study::Comparison, table::Table},
};

/// Plays a batch under each folder's balance, and reports the values that differ and what they change.
pub fn run(common: &Common, folders: [PathBuf; 2], trial: &Trial) -> Result<Report, Failure> {
    let load =
        |folder: &PathBuf| Ok::<_, Failure>(Arc::new(Balance::load(Folder::At(folder.clone()).read(&common.set)?)?));
    let a = load(&folders[0])?;
    let b = load(&folders[1])?;
    let changes = a.changes(&b);
    // Both sides begin as A does, whichever entries come first in B.
    let mut choice = trial.choice.clone();
    choice.character.get_or_insert(a.characters[0].id.to_string());
    choice.planet.get_or_insert(a.planets[0].id.to_string());
    let arm = |balance, folder: &PathBuf| {
        choice.arm(balance).map_err(|error| Failure::Usage(format!("in {}: {error}", folder.display())))
    };
    let batches = trial.play(&[arm(a, &folders[0])?, arm(b, &folders[1])?], 100, None)?;
    let comparison = Comparison::new(&batches[0], &batches[1]);
    let side = |value: &Option<String>| value.as_deref().unwrap_or("absent").into();
    let rows = changes.iter().map(|change| {
        vec![change.label.as_str().into(), side(&change.before), side(&change.after), change.path.as_str().into()]
    });
    let sides = format!("A is {}, and B is {}.", batches[0].balance.title(), batches[1].balance.title());
    let title = if changes.is_empty() { "No value differs" } else { "The values that differ" };
    let differences = Table::new(title, ["Value", "A", "B", "Path"], rows).noting(sides);
    let study = Study {
        title: format!("What B changes, for {}", batches[0].player),
        verdicts: vec![comparison.conclusion("A", "B")],
        tables: vec![differences, comparison.table()],
    };
    let changes: Vec<Value> = changes.iter().map(|change| json!({ "path": change.path, "a": change.before.as_deref().map(as_json), "b": change.after.as_deref().map(as_json) })).collect();
    let json = json!({ "changes": changes, "runs": comparison.pairs, "metrics": comparison.json(), "verdict": comparison.verdict });
    Ok(trial.conclude(study, &batches, &comparison.table(), json))
}

/// Gives a RON number, switch or string as the same in JSON, and any other RON as its text.
pub fn as_json(ron: &str) -> Value {
    serde_json::from_str(ron).unwrap_or_else(|_| ron.into())
}
