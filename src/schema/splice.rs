//! Changes one value in a file's text, and leaves every other byte as it is.

use std::sync::Arc;

use super::{
    sheet::{Origin, Row, Sheet},
    source::{Place, SourceFile},
};

/// The result of one call of [`splice`].
pub struct Splice {
    /// The file with its new text.
    pub source: Arc<SourceFile>,
    /// Whether the value is written. If not, only an enclosing default was spelled out: read the file and splice again.
    pub done: bool,
}

/// Writes `value` at `path`. `sheet` must have been read without overrides.
pub fn splice(sheet: &Sheet, path: &str, value: &str) -> Option<Splice> {
    let written = |path: &str| sheet.get(path).filter(|row| row.origin == Origin::File);
    if let Some(Row { place, .. }) = written(path) {
        let mut text = place.source.text.clone();
        text.replace_range(place.span.clone(), value);
        return Some(Splice { source: SourceFile::new(&place.source.name, text), done: true });
    }
    let (parent_path, name) = path.rsplit_once('.')?;
    let Some(parent) = written(parent_path) else {
        let default = sheet.get(parent_path).and_then(|row| row.default).unwrap_or("()");
        return splice(sheet, parent_path, default).map(|splice| Splice { done: false, ..splice });
    };
    let siblings = sheet.children(parent_path).filter(|(_, row)| row.origin == Origin::File);
    let last = siblings.map(|(_, row)| &row.place).max_by_key(|place| place.span.end);
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.is_ascii();
    let field = if is_plain { format!("{name}: {value}") } else { format!("\"{name}\": {value}") };
    let text = with_field(&parent.place, last, &field);
    Some(Splice { source: SourceFile::new(&parent.place.source.name, text), done: true })
}

/// The text with `field` added after `last` in the brackets at `parent`, laid out as its neighbours are.
fn with_field(parent: &Place, last: Option<&Place>, field: &str) -> String {
    let mut text = parent.source.text.clone();
    let close = parent.span.end - 1;
    let Some(last) = last else {
        match text.as_bytes()[close] {
            b')' => text.insert_str(close, field),
            b'}' => text.insert_str(close, &format!(" {field} ")),
            // A variant that was written without parentheses.
            _ => text.insert_str(parent.span.end, &format!("({field})")),
        }
        return text;
    };
    // A value that follows a parenthesis and not a colon is inside `Some(…)`, which the new field must follow.
    let is_wrapped = text[..last.span.start].trim_end().ends_with('(');
    let wrapper = text[last.span.end..close].find(')').filter(|_| is_wrapped).map_or(0, |at| at + 1);
    let last = Place::new(&last.source, last.span.start..last.span.end + wrapper);
    let tail = &parent.source.text[last.span.end..close];
    let Some(newline) = tail.rfind('\n') else {
        text.insert_str(last.span.end, &format!(", {field}"));
        return text;
    };
    let line = &parent.source.text[last.line_span()];
    let indent = &line[..line.len() - line.trim_start().len()];
    let line_end = if tail.contains("\r\n") { "\r\n" } else { "\n" };
    text.insert_str(last.span.end + newline + 1, &format!("{indent}{field},{line_end}"));
    if !tail.trim_start().starts_with(',') {
        text.insert(last.span.end, ',');
    }
    text
}
