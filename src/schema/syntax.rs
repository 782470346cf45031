//! Text to a syntax tree, with the common slips of the hand named for what they are.

use std::{ops::Range, sync::Arc};

use ron2::{
    ast::{Expr, parse_document},
    error::ErrorKind,
};

use super::{Diagnostic, Place, Source};

const MAX_NESTING: usize = 32;
/// In one file, counted as its commas and opening brackets.
pub const MAX_VALUES: usize = 250_000;
/// Each one found costs another parse of the file.
const MAX_MISSING_COMMAS: usize = 8;

/// Parses `source` from byte `start`. A slip is reported and then read as it was meant,
/// so that the mistakes behind it are found too.
pub fn parse(source: &Arc<Source>, start: usize, report: &mut impl FnMut(Diagnostic)) -> Option<Expr<'static>> {
    let mut text = mend_slips(source, start, report)?;
    for _ in 0..=MAX_MISSING_COMMAS {
        let error = match parse_document(&text).map(|document| document.value) {
            Ok(Some(expr)) => return Some(expr.into_owned()),
            Ok(None) => {
                report(Diagnostic::at(&Place::new(source, start..start), "there is no value here"));
                return None;
            }
            Err(error) => error,
        };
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

/// The text with comments and all before `start` blanked, and with decimal commas and percent
/// signs put right. Every byte keeps its offset.
fn mend_slips(source: &Arc<Source>, start: usize, report: &mut impl FnMut(Diagnostic)) -> Option<String> {
    let text = &source.text;
    let mut bytes = text.clone().into_bytes();
    bytes[..start].fill(b' ');
    let (mut depth, mut values) = (0_usize, 0);
    // Where the field's value began, while it has been nothing but a number.
    let mut number = Some(start);
    let mut at = start;
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut length = letter.len_utf8();
        let after_digit = text[start..at].ends_with(|c: char| c.is_ascii_digit());
        match letter {
            '"' => {
                let Some(closed) = string_length(rest) else {
                    report(Diagnostic::at(&Place::new(source, at..at + 1), "this quote is not closed on its line"));
                    return None;
                };
                length = closed;
            }
            '/' if rest.starts_with("//") => {
                length = rest.find(['\r', '\n']).unwrap_or(rest.len());
                bytes[at..at + length].fill(b' ');
            }
            '/' if rest.starts_with("/*") => length = rest.find("*/").map_or(rest.len(), |end| end + 2),
            // A no-break space, as pasted from a page.
            '\u{a0}' | '\u{202f}' => bytes[at..at + length].fill(b' '),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            ',' if after_digit && rest[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                if let Some(from) = number {
                    let end = at + 1 + rest[1..].bytes().take_while(u8::is_ascii_digit).count();
                    let written = text[from..end].trim_start();
                    report(decimal_comma(&Place::new(source, end - written.len()..end)));
                    bytes[at] = b'.';
                }
            }
            '%' => {
                let place = Place::new(source, at..at + 1);
                report(Diagnostic::at(&place, "a number takes no `%` sign").help("write 25 for 25%"));
                bytes[at] = b' ';
            }
            _ => {}
        }
        values += usize::from(",([{".contains(letter));
        if depth > MAX_NESTING || values > MAX_VALUES {
            let message = match depth > MAX_NESTING {
                true => format!("brackets nest deeper than the limit of {MAX_NESTING}"),
                false => format!("this file has more than the limit of {MAX_VALUES} values"),
            };
            report(Diagnostic::at(&Place::new(source, at..at + 1), message));
            return None;
        }
        at += length;
        number = match letter {
            ':' => Some(at),
            '0'..='9' | '-' | '+' | ' ' | '\t' => number,
            _ => None,
        };
    }
    String::from_utf8(bytes).ok()
}

pub fn decimal_comma(place: &Place) -> Diagnostic {
    let written = super::diagnostic::clipped(place.text());
    Diagnostic::at(place, format!("`{written}` has a decimal comma"))
        .help("write decimals with a point, as in 0.9, and thousands with no separator")
}

/// Bytes up to and with the quote that closes the string at the start of `text`.
fn string_length(text: &str) -> Option<usize> {
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1).take_while(|(_, byte)| *byte != b'\n') {
        if byte == b'"' && !escaped {
            return Some(at + 1);
        }
        escaped = byte == b'\\' && !escaped;
    }
    None
}
