//! Makes a report: one HTML page that works offline, with what stands out and then the charts and tables behind it.
//!
//! `gather` reads batches from files, and `cohort` groups them by balance and player. `findings`, `tables` and `chart`
//! describe each group, and `page` puts those together.

mod chart;
mod cohort;
mod findings;
mod gather;
mod html;
mod tables;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::{
    cohort::Cohort,
    html::{table, table_of},
};
pub use self::{
    cohort::merge,
    findings::{faults, retried},
    gather::{Gathered, read_batches},
    tables::{overview, runs},
};
use super::{
    runs::batch::{Batch, PlayedBy},
    table::Table,
};
use crate::balance::{capitalised, counted};

/// The most runs of a bot that the page lists. The CSV has them all.
const RUNS_SHOWN: usize = 12;
const FAULTS_SHOWN: usize = 10;

/// What a command found, which goes at the top of the page.
#[derive(Default)]
pub struct Study {
    /// The page's title.
    pub title: String,
    /// The conclusions, a sentence or two each.
    pub verdicts: Vec<String>,
    /// The command's own tables. If there are none, the page shows an overview of the batches.
    pub tables: Vec<Table>,
}

/// Describes what stands out in how the runs went, in one paragraph for each of the largest cohorts.
pub fn patterns(batches: &[Batch]) -> Vec<String> {
    findings::patterns(&Cohort::all(batches))
}

/// Gives the whole report as HTML.
pub fn page(study: &Study, batches: &[Batch]) -> String {
    let cohorts = Cohort::all(batches);
    let mut balances: Vec<_> = cohorts.iter().map(|cohort| cohort.balance).collect();
    balances.dedup_by_key(|balance| &balance.fingerprint);
    let has_bots = batches.iter().any(|batch| matches!(batch.player, PlayedBy::Bot(_)));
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

/// Gives one cohort's tables.
fn details(cohort: &Cohort) -> Markup {
    let all_runs = runs(cohort.batches.iter().copied());
    let notes = tables::notes(cohort);
    html! {
        @if let PlayedBy::Tester(_) = cohort.player {
            (table(&tables::tester_runs(cohort)))
        }
        @if !notes.rows.is_empty() { (table(&notes)) }
        @if cohort.counted().next().is_some() {
            .pair { (table(&tables::killers(cohort))) (table(&tables::waves(cohort))) }
            .pair { (table(&tables::wares(cohort, "weapons", "Weapon"))) (table(&tables::wares(cohort, "perks", "Perk"))) }
            (table(&tables::powers(cohort)))
            .pair {
                (table(&tables::multipliers(cohort)))
                @if let PlayedBy::Bot(_) = cohort.player { (table_of(&tables::shortest_runs(cohort, RUNS_SHOWN), &all_runs)) }
            }
        }
    }
}
