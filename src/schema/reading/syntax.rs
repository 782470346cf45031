//! Turns text into a syntax tree, and names the common typing mistakes when it does not parse.

use std::{ops::Range, sync::Arc};

use ron2::{
    ast::{Expr, parse_document},
    error::ErrorKind,
};

use super::scan::{Scan, Slip};
use crate::schema::{
    diagnostic::Diagnostic,
    source::{Place, SourceFile},
};

/// The most missing commas that are reported. Each one costs another parse of the file.
const MAX_MISSING_COMMAS: usize = 8;

/// Parses `source` from byte `start`. The tree gives only the structure: literals and names are read from their spans.
///
/// If the parser refuses the text, each slip is reported and then read as it was meant, so that the mistakes behind it
/// are found too.
pub fn parse(source: &Arc<SourceFile>, start: usize, report: &mut impl FnMut(Diagnostic)) -> Option<Expr<'static>> {
    let Scan { mut text, mut slips } = match Scan::of(source, start) {
        Ok(scan) => scan,
        Err(error) => {
            report(error);
            return None;
        }
    };
    for _ in 0..=MAX_MISSING_COMMAS + 1 {
        let error = match parse_document(&text).map(|document| document.value) {
            Ok(Some(expr)) => return Some(expr.into_owned()),
            Ok(None) => {
                report(Diagnostic::at(&Place::new(source, start..start), "there is no value here"));
                return None;
            }
            Err(error) => error,
        };
        if !slips.is_empty() {
            for Slip { span, kind } in slips.drain(..) {
                report(kind.diagnostic(&Place::new(source, span.clone())));
                let filler = kind.filler()?.repeat(span.len());
                text.replace_range(span, &filler);
            }
            continue;
        }
        let span = error.span().start_offset..error.span().end_offset;
        let Some(gap) = missing_comma(&text, &span, error.kind()) else {
            report(explain(&Place::new(source, span), error.kind()));
            return None;
        };
        report(Diagnostic::at(&Place::new(source, gap - 1..gap), "a comma is missing after this"));
        text.replace_range(gap..=gap, ",");
    }
    None
}

/// The offset of the blank where a comma belongs, if the parser stopped for the lack of one.
fn missing_comma(text: &str, span: &Range<usize>, kind: &ErrorKind) -> Option<usize> {
    let starts_value = |c: char| c.is_alphanumeric() || "([{\"-".contains(c);
    let ends_value = |c: char| c.is_alphanumeric() || ")]}\"".contains(c);
    let before = text.get(..span.start)?.trim_end();
    let between_values = before.ends_with(ends_value) && text[span.start..].starts_with(starts_value);
    let wanted = matches!(kind, ErrorKind::Expected { expected, .. }
        if ["comma", "`,`", "closing"].iter().any(|word| expected.contains(word)));
    (wanted && between_values && text.as_bytes()[before.len()].is_ascii_whitespace()).then_some(before.len())
}

/// Turns a parse error into a diagnostic, with advice that depends on the character at which the parser stopped.
fn explain(place: &Place, kind: &ErrorKind) -> Diagnostic {
    let error = Diagnostic::at(place, kind.to_string());
    match place.source.text[place.span.start..].chars().next() {
        Some('“' | '”' | '„' | '‘' | '’' | '\'') => {
            error.help("text goes in straight double quotes: \"like this\"")
        }
        Some('=') => error.help("a field is written `name: value`"),
        Some(';') => error.help("values are separated by commas"),
        Some('#') => error.help("a comment starts with `//`, and a colour goes in quotes"),
        Some('−' | '–') => error.help("a negative number starts with a plain hyphen: -5"),
        None => error.help("the text ends too soon: look for a bracket or a quote that is not closed"),
        _ => error.help("look here and just above for a bracket that is missing or one too many"),
    }
}
