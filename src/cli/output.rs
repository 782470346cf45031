//! What a command answers, as tables for people or as JSON, and its exit status.

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use annotate_snippets::{Renderer, renderer::DEFAULT_TERM_WIDTH};
use comfy_table::{CellAlignment, Row, Table, presets};
use serde_json::{Value, json};

use crate::{balance::one_line, lab, schema::Diagnostics};

/// The result of a command that ran.
#[derive(Default)]
pub struct Report {
    /// The result for people.
    pub text: String,
    /// The result for `--json`.
    pub json: Value,
    /// Whether the exit status is 1, as when a check ran and did not hold.
    pub failed: bool,
}

impl Report {
    /// Makes the report of a command that succeeded.
    pub fn new(text: String, json: Value) -> Self {
        Self { text, json, failed: false }
    }
}

/// Why a command could not run.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Errors in balance or scenario files. The exit status is 1.
    #[error(transparent)]
    Files(#[from] Diagnostics),
    /// Any other error, as its message. The exit status is 1.
    #[error("{0}")]
    Other(String),
    /// A mistake on the command line. The exit status is 2.
    #[error("{0}")]
    Usage(String),
}

/// Whether standard error is a terminal that may have colour.
pub fn stderr_has_colour() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Renders errors or warnings for standard error. A long line is cut to the terminal, so that its `^^^` stay under it.
pub fn rendered(diagnostics: &Diagnostics) -> String {
    let renderer = if stderr_has_colour() { Renderer::styled() } else { Renderer::plain() };
    let width = console::Term::stderr().size_checked().map_or(DEFAULT_TERM_WIDTH, |(_, columns)| columns.into());
    diagnostics.render(&renderer.term_width(width))
}

/// Prints a command's result as text or as JSON, and gives the exit status.
pub fn print(result: Result<Report, Failure>, as_json: bool) -> ExitCode {
    let (mut report, status) = match result {
        Ok(report) => {
            let status = u8::from(report.failed);
            (report, status)
        }
        Err(failure) => (print_failure(&failure), if matches!(failure, Failure::Usage(_)) { 2 } else { 1 }),
    };
    shorten_floats(&mut report.json);
    let text = if as_json { report.json.to_string() } else { printable(&report.text) };
    match if text.is_empty() { Ok(()) } else { writeln!(io::stdout(), "{text}") } {
        // A reader that has seen enough, such as `head`, is no fault.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            print_failure(&Failure::Other(format!("cannot write the output: {error}")));
            ExitCode::FAILURE
        }
        _ => ExitCode::from(status),
    }
}

/// Prints the failure to standard error, and gives a report with its JSON form.
fn print_failure(failure: &Failure) -> Report {
    let (message, errors) = match failure {
        Failure::Files(errors) => (rendered(errors), json!(errors)),
        other => (printable(&format!("error: {other}")), json!([{ "message": other.to_string() }])),
    };
    writeln!(io::stderr(), "{message}").ok();
    Report::new(String::new(), json!({ "ok": false, "errors": errors }))
}

/// An `f32` of 0.9 becomes 0.8999999761581421 in JSON's `f64`. This makes it 0.9 again.
fn shorten_floats(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                shorten_floats(item);
            }
        }
        Value::Object(fields) => {
            for field in fields.values_mut() {
                shorten_floats(field);
            }
        }
        Value::Number(number) if number.is_f64() => {
            let single = number.as_f64().filter(|&wide| f64::from(wide as f32) == wide).map(|wide| wide as f32);
            if let Some(short) = single.and_then(|single| single.to_string().parse::<f64>().ok()) {
                *value = json!(short);
            }
        }
        _ => {}
    }
}

/// Formats a number for people: at most three decimals, and no trailing zeros.
pub fn num(value: impl Into<f64>) -> String {
    ((value.into() * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// Lays rows out as text, with columns of numbers aligned to the right.
pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = rows.into_iter().collect();
    let is_numeric: [bool; N] =
        std::array::from_fn(|column| rows.iter().all(|row| row[column].trim_end_matches('%').parse::<f64>().is_ok()));
    aligned(header, rows, is_numeric)
}

/// Lays a table of results out as text, with its title and its note.
pub fn results(table: &lab::table::Table) -> String {
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| one_line(&cell.to_string())));
    let body = aligned(&table.columns, rows, (0..table.columns.len()).map(|column| !table.is_text(column)));
    [&*table.title, &body, &table.note].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Replaces control characters with spaces, so that text from someone else's file cannot control the terminal.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

fn aligned(
    header: impl Into<Row>,
    rows: impl IntoIterator<Item = impl Into<Row>>,
    is_numeric: impl IntoIterator<Item = bool>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(header).add_rows(rows);
    for (column, is_numeric) in table.column_iter_mut().zip(is_numeric) {
        let alignment = if is_numeric { CellAlignment::Right } else { CellAlignment::Left };
        column.set_padding((0, 2)).set_cell_alignment(alignment);
    }
    table.trim_fmt()
}
