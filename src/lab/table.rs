//! A table of results, which the terminal, the report and CSV files all show.

use std::fmt;

use super::stats::Estimate;

/// One value in a table. A number that is not finite shows as a dash.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Text, which is aligned to the left.
    Text(String),
    /// A whole number.
    Whole(u64),
    /// A number, and how many decimals of it people see.
    Number(f64, usize),
    /// A percentage, which a page draws as a bar.
    Share(f64),
    /// A value with its interval.
    Estimate(Estimate),
    /// A difference with its interval, which is shown with its sign and drawn against 0.
    Change(Estimate),
}

/// Rows of cells under a title.
#[derive(Clone, Debug)]
pub struct Table {
    /// The title, which also names the CSV file that a page offers.
    pub title: String,
    /// The text under the table, which may be empty.
    pub note: String,
    /// The heading of each column.
    pub columns: Vec<String>,
    /// The rows, each with one cell for each column.
    pub rows: Vec<Vec<Cell>>,
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Whole(count as u64)
    }
}

impl Cell {
    /// A cell without a value.
    pub const NONE: Self = Self::Number(f64::NAN, 0);

    /// Gives the text of the value, and of its interval if it has one.
    pub fn parts(&self) -> (String, Option<String>) {
        // Adding 0.0 turns -0.0 into 0.0.
        let tenths = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
        match *self {
            Self::Text(ref text) => (text.clone(), None),
            Self::Whole(whole) => (whole.to_string(), None),
            Self::Number(value, _)
            | Self::Share(value)
            | Self::Estimate(Estimate { value, .. })
            | Self::Change(Estimate { value, .. })
                if !value.is_finite() =>
            {
                ("–".into(), None)
            }
            Self::Number(value, decimals) => (format!("{:.decimals$}", value + 0.0), None),
            Self::Share(value) => (format!("{value:.1}"), None),
            Self::Estimate(Estimate { value, low, high }) => {
                (format!("{value:.1}"), low.is_finite().then(|| format!("[{:.1}, {:.1}]", tenths(low), tenths(high))))
            }
            Self::Change(Estimate { value, low, high }) => (
                format!("{:+.1}", tenths(value)),
                low.is_finite().then(|| format!("[{:+.1}, {:+.1}]", tenths(low), tenths(high))),
            ),
        }
    }

    /// Gives the estimate that the cell holds, if it holds one.
    pub fn estimate(&self) -> Option<Estimate> {
        if let Self::Estimate(estimate) | Self::Change(estimate) = self { Some(*estimate) } else { None }
    }

    /// Gives the cell's fields in a CSV file: three for an estimate, and otherwise one.
    fn fields(&self) -> Vec<String> {
        let number = |value: f64| {
            if value.is_finite() { ((value * 1e4).round() / 1e4 + 0.0).to_string() } else { String::new() }
        };
        match *self {
            Self::Text(ref text) => vec![kept_as_text(text)],
            Self::Whole(whole) => vec![kept_as_text(&whole.to_string())],
            Self::Number(value, _) | Self::Share(value) => vec![number(value)],
            Self::Estimate(estimate) | Self::Change(estimate) => {
                [estimate.value, estimate.low, estimate.high].map(number).into()
            }
        }
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula, round, or take for a date.
fn kept_as_text(text: &str) -> String {
    /// A spreadsheet keeps this many digits of a number.
    const DIGITS: usize = 15;
    let is_a_number = text.len() <= DIGITS && text.parse::<f64>().is_ok_and(|number| number.to_string() == text);
    let is_a_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let looks_numeric = text.starts_with(|letter: char| letter.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_digit() || "eE+-/:.,% ".contains(letter));
    if (is_a_formula || looks_numeric) && !is_a_number { format!("'{text}") } else { text.into() }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.parts() {
            (value, Some(interval)) => write!(f, "{value} {interval}"),
            (value, None) => f.write_str(&value),
        }
    }
}

impl Table {
    /// Makes a table without a note.
    pub fn new(
        title: impl Into<String>,
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self {
            title: title.into(),
            note: String::new(),
            columns: columns.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// Gives the table with `note` under it.
    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Whether any cell of the column is text.
    pub fn is_text(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)))
    }

    /// Gives the table as CSV, where an interval takes two more columns. A byte-order mark tells Excel that it is
    /// UTF-8.
    pub fn csv(&self) -> Vec<u8> {
        let mut headings = Vec::new();
        for (column, name) in self.columns.iter().enumerate() {
            headings.push(Cell::Text(name.clone()));
            if self.rows.first().is_some_and(|row| row[column].estimate().is_some()) {
                headings.extend(["low", "high"].map(|end| Cell::Text(format!("{name}, {end}"))));
            }
        }
        let mut file = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
        for row in [&headings].into_iter().chain(&self.rows) {
            file.write_record(row.iter().flat_map(Cell::fields)).expect("every row has the same cells");
        }
        file.into_inner().expect("memory can be written to")
    }
}
