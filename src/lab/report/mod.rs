//! One page that works offline: what stands out, and then the charts and tables behind it.

mod chart;
mod cohort;
mod findings;
mod gather;
mod html;
mod tables;

pub use cohort::merge;
pub use findings::{faults, retried};
pub use gather::{Gathered, gather};
use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use tables::{overview, runs};

use self::{
    cohort::Cohort,
    html::{table, table_of},
};
use super::{Batch, Player, table::Table};
use crate::balance::{capitalised, counted};

/// Rows of a bot's runs on the page. The CSV has them all.
const RUNS_SHOWN: usize = 12;
const FAULTS_SHOWN: usize = 10;

/// What a command found, which goes before all else.
#[derive(Default)]
pub struct Study {
    pub title: String,
    pub verdicts: Vec<String>,
    pub tables: Vec<Table>,
}

/// What stands out in how the runs went.
pub fn patterns(batches: &[Batch]) -> Vec<String> {
    findings::patterns(&Cohort::all(batches))
}

pub fn page(study: &Study, batches: &[Batch]) -> String {
    let cohorts = Cohort::all(batches);
    let mut balances: Vec<_> = cohorts.iter().map(|cohort| cohort.balance).collect();
    balances.dedup_by_key(|balance| &balance.fingerprint);
    let has_bots = batches.iter().any(|batch| matches!(batch.player, Player::Bot(_)));
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Headlong: " (study.title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (study.title) }
                p.note {
                    (counted(batches.iter().map(|batch| batch.runs.len()).sum::<usize>(), "run")) " of Headlong."
                    @if has_bots { " A bot's figures are not a person's: use them to compare one balance with another." }
                }
                section.lead {
                    h2 { "What stands out" }
                    ul {
                        @for verdict in &study.verdicts { li { strong { (verdict) } } }
                        @for finding in faults(batches).take(FAULTS_SHOWN).chain(findings::patterns(&cohorts)) { li { (finding) } }
                    }
                }
                @for own in &study.tables { (table(own)) }
                @if study.tables.is_empty() { (table(&overview(batches))) }
                .pair { (chart::survival(&cohorts)) (chart::points(&cohorts)) }
                @for balance in &balances {
                    h2 { "Balance: " (balance.title()) }
                    @for set in &balance.overrides { p.note { code { "--set " (set) } } }
                    @for cohort in cohorts.iter().filter(|cohort| cohort.balance.fingerprint == balance.fingerprint) {
                        details open[cohorts.len() <= 2] {
                            summary { (capitalised(&cohort.player.to_string())) ", " (counted(cohort.runs().count(), "run")) }
                            (details(cohort))
                        }
                    }
                    details open[balances.len() == 1] {
                        summary { "Spawn shares" }
                        .pair { @for planet in tables::spawn_shares(balance) { (table(&planet)) } }
                    }
                }
            }
        }
    };
    markup.into_string()
}

fn details(cohort: &Cohort) -> Markup {
    let all_runs = runs(cohort.batches.iter().copied());
    let notes = tables::notes(cohort);
    html! {
        @if let Player::Tester(_) = cohort.player {
            (table(&tables::tester_runs(cohort)))
        }
        @if !notes.rows.is_empty() { (table(&notes)) }
        @if cohort.counted().next().is_some() {
            .pair { (table(&tables::killers(cohort))) (table(&tables::waves(cohort))) }
            .pair { (table(&tables::wares(cohort, "weapons", "Weapon"))) (table(&tables::wares(cohort, "perks", "Perk"))) }
            (table(&tables::powers(cohort)))
            .pair {
                (table(&tables::multipliers(cohort)))
                @if let Player::Bot(_) = cohort.player { (table_of(&tables::shortest_runs(cohort, RUNS_SHOWN), &all_runs)) }
            }
        }
    }
}
