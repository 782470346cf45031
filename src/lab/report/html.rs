//! A table as HTML, with its bars and intervals drawn. `maud` escapes all text.

use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};

use crate::lab::{
    stats::Estimate,
    table::{Cell, Table},
};

/// Shows a table, and offers it as CSV.
pub fn table(shown: &Table) -> Markup {
    table_of(shown, shown)
}

/// Shows one table, and offers another as CSV.
pub fn table_of(shown: &Table, whole: &Table) -> Markup {
    let csv = format!("data:text/csv;charset=utf-8,{}", percent_encode(&whole.csv(), NON_ALPHANUMERIC));
    let title = whole.title.to_lowercase();
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let file = words.collect::<Vec<_>>().join("-");
    let (spans, is_text): (Vec<_>, Vec<_>) =
        (0..shown.columns.len()).map(|column| (span(shown, column), shown.is_text(column))).unzip();
    html! {
        figure {
            figcaption { (shown.title) a href=(csv) download={ (file) ".csv" } { "CSV" } }
            .scroll tabindex="0" {
                table {
                    thead { tr { @for (name, is_text) in shown.columns.iter().zip(&is_text) { th.text[*is_text] { (name) } } } }
                    tbody { @for row in &shown.rows { tr { @for (own, span) in row.iter().zip(&spans) { (cell(own, *span)) } } } }
                }
            }
            @if !shown.note.is_empty() { p.note { (shown.note) } }
        }
    }
}

/// Gives the least and the most that a column draws. The span always includes 0.
fn span(table: &Table, column: usize) -> (f64, f64) {
    let values = table.rows.iter().flat_map(|row| match row[column] {
        Cell::Share(value) => [value; 2],
        Cell::Estimate(estimate) | Cell::Change(estimate) => [estimate.low, estimate.high],
        _ => [0.0; 2],
    });
    values
        .filter(|value| value.is_finite())
        .fold((0.0, 1e-9), |(least, most), value| (value.min(least), value.max(most)))
}

/// Shows a cell, with its bar or interval placed within the column's span.
fn cell(cell: &Cell, (least, most): (f64, f64)) -> Markup {
    let (value, interval) = cell.parts();
    let at = |value: f64| 100.0 * (value - least) / (most - least);
    match *cell {
        Cell::Text(_) => html! { td.text { (value) } },
        Cell::Share(share) if share.is_finite() => {
            html! { td.share style={ "--share:" (format!("{:.0}%", at(share))) } { (value) } }
        }
        Cell::Estimate(estimate @ Estimate { low, high, .. }) | Cell::Change(estimate @ Estimate { low, high, .. })
            if interval.is_some() =>
        {
            let is_change = matches!(cell, Cell::Change(_));
            let [low, middle, high, zero] = [low, estimate.value, high, 0.0].map(at);
            let style = format!("--low:{low:.1}%;--value:{middle:.1}%;--high:{high:.1}%;--zero:{zero:.1}%");
            html! { td { (value) " " small { (interval.unwrap_or_default()) } .whisker.change[is_change] style=(style) {} } }
        }
        _ => html! { td { (value) } },
    }
}
