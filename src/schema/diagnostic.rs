//! Errors and warnings in the compiler's style.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::{Serialize, Serializer};

use super::source::Place;

/// The most bytes of a line that an excerpt shows in and on each side of its marked part.
const EXCERPT_BYTES: usize = 160;

/// Whether a diagnostic keeps its files from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The files are refused.
    Error,
    /// The files are used, but something in them cannot do what it says.
    Warning,
}

/// One mistake in a file.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Whether this is an error or a warning.
    pub severity: Severity,
    /// The name of the file, or of whatever else supplied the text.
    pub file: String,
    /// The text at fault. `None` when there is none to point at, as for a file that cannot be read.
    pub place: Option<Place>,
    /// The statement of what is wrong.
    pub message: String,
    /// Advice on how to fix the mistake, if there is any.
    pub help: Option<String>,
}

impl Diagnostic {
    /// Makes an error that points at `place`.
    pub fn at(place: &Place, message: impl Into<String>) -> Self {
        Self { place: Some(place.clone()), ..Self::in_file(&place.source.name, message) }
    }

    /// Makes an error about a file as a whole.
    pub fn in_file(file: &str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, file: file.into(), place: None, message: message.into(), help: None }
    }

    /// Makes this a warning.
    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Gives the line at fault in three parts: before the marked text, that text, and after it.
    pub fn excerpt(&self) -> Option<[&str; 3]> {
        let place = self.place.as_ref()?;
        let text = &place.source.text;
        let line = place.line_span();
        let from = text.floor_char_boundary(line.start.max(place.span.start.saturating_sub(EXCERPT_BYTES)));
        // An empty span marks the character that follows it.
        let end = place.span.end.clamp(place.span.start + 1, place.span.start + EXCERPT_BYTES);
        let end = text.ceil_char_boundary(end.min(line.end));
        let to = text.floor_char_boundary(line.end.min(end + EXCERPT_BYTES));
        Some([text[from..place.span.start].trim_start(), &text[place.span.start..end], &text[end..to]])
    }

    /// Adds advice on how to fix the mistake.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The message and its help, on one line.
    pub fn summary(&self) -> String {
        self.help.iter().fold(self.message.clone(), |message, help| format!("{message}; {help}"))
    }

    /// Gives the line and column of the mistake, both from 1. A diagnostic without a place gives `(1, 1)`.
    pub fn line_and_column(&self) -> (usize, usize) {
        self.place.as_ref().map_or((1, 1), Place::line_and_column)
    }

    /// Formats the message as a compiler would, with the line at fault underlined.
    pub fn render(&self, renderer: &Renderer) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let group = Group::with_title(level.primary_title(&self.message));
        let group = match &self.place {
            None => group.element(Origin::path(&self.file)),
            Some(place) => {
                let line = place.line_span();
                let marked = place.span.start - line.start..place.span.end.min(line.end) - line.start;
                let snippet = Snippet::source(&place.source.text[line]).line_start(place.line_and_column().0);
                group.element(snippet.path(&self.file).annotation(AnnotationKind::Primary.span(marked)))
            }
        };
        renderer.render(&[group.elements(self.help.iter().map(|help| Level::HELP.message(help)))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (line, column) = self.line_and_column();

        serde_json::json!({ "file": self.file, "line": line, "column": column, "message": self.summary() })
            .serialize(serializer)
    }
}

/// Every mistake that one reading found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// Formats every diagnostic in full, with blank lines between them.
    pub fn render(&self, renderer: &Renderer) -> String {
        let each: Vec<String> = self.0.iter().map(|error| error.render(renderer)).collect();
        each.join("\n\n")
    }

    /// Gives one line for each of the first few diagnostics, without excerpts, and counts the rest.
    pub fn summary(&self) -> String {
        const SHOWN: usize = 5;
        let line = |error: &Diagnostic| {
            let name = std::path::Path::new(&error.file).file_name().unwrap_or_default().display();
            let line =
                error.place.as_ref().map(|place| format!(", line {}", place.line_and_column().0)).unwrap_or_default();
            format!("{name}{line}: {}", error.summary())
        };
        let more = (self.0.len() > SHOWN).then(|| format!("and {} more", self.0.len() - SHOWN));
        self.0.iter().take(SHOWN).map(line).chain(more).collect::<Vec<_>>().join("\n")
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostics {}

/// Suggests the choice nearest to `typed`, and lists what is allowed.
pub fn choices_help<S: AsRef<str>>(typed: &str, choices: impl IntoIterator<Item = S>) -> String {
    const LISTED: usize = 30;
    let choices: Vec<S> = choices.into_iter().collect();
    let names = || choices.iter().map(AsRef::as_ref);
    let mut list = names().take(LISTED).collect::<Vec<_>>().join(", ");
    if choices.len() > LISTED {
        list += ", …";
    }
    match nearest(typed, names()) {
        Some(name) => format!("did you mean `{name}`? Allowed: {list}"),
        None if choices.is_empty() => "there are none to choose from".into(),
        None => format!("allowed: {list}"),
    }
}

/// Gives the name most like `typed`, ignoring case, if any is close enough to suggest.
pub(super) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = clipped(typed).to_lowercase();
    names
        .map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// As much of a user's text as a message should quote.
pub(super) fn clipped(text: &str) -> &str {
    let line = text.lines().next().unwrap_or("");
    &line[..line.floor_char_boundary(80)]
}
