//! One pass over a file before it is parsed.
//!
//! `ron2` gives a tree with spans, but knows fewer literals than RON has: it refuses `.5`, `30.` and some escapes. So
//! this pass masks each literal with a plain one of the same length, and the `ron` crate later reads the real one. The
//! pass also checks the file's limits, and notes slips (likely typing mistakes), which are reported only if the parser
//! refuses the file.

use std::{ops::Range, sync::Arc};

use crate::schema::{
    diagnostic::{Diagnostic, clipped},
    source::{Place, SourceFile},
};

const MAX_NESTING: usize = 32;
/// The most values in one file, counted as its commas and opening brackets.
pub const MAX_VALUES: usize = 250_000;

/// A file that is ready for the parser.
pub struct Scan {
    /// The text with its literals masked and its comments blanked. Every byte keeps its offset.
    pub text: String,
    /// The places that may have been mistyped, in file order.
    pub slips: Vec<Slip>,
}

/// A likely reason why a file does not parse.
pub struct Slip {
    /// The bytes of the file that look mistyped.
    pub span: Range<usize>,
    /// The mistake that those bytes look like.
    pub kind: SlipKind,
}

/// A typing mistake that the scan can recognise.
#[derive(Clone, Copy, PartialEq)]
pub enum SlipKind {
    /// A number such as `0,9`.
    DecimalComma,
    /// A `%` outside text, as in `25%`.
    PercentSign,
    /// A string that does not close on the line where it opens.
    OpenQuote,
}

impl SlipKind {
    /// Makes the error that describes this mistake at `place`.
    pub fn diagnostic(self, place: &Place) -> Diagnostic {
        match self {
            Self::DecimalComma => Diagnostic::at(place, format!("`{}` has a decimal comma", clipped(place.text())))
                .help("write decimals with a point, as in 0.9, and thousands with no separator"),
            Self::PercentSign => Diagnostic::at(place, "a number takes no `%` sign").help("write 25 for 25%"),
            Self::OpenQuote => Diagnostic::at(place, "this quote is not closed on its line"),
        }
    }

    /// The character that covers the slip so that parsing can go on, if it can.
    pub fn filler(self) -> Option<&'static str> {
        match self {
            Self::DecimalComma => Some("0"),
            Self::PercentSign => Some(" "),
            Self::OpenQuote => None,
        }
    }
}

impl Scan {
    /// Scans `source` from byte `start`. Fails if the file nests too deep or has too many values.
    pub fn of(source: &Arc<SourceFile>, start: usize) -> Result<Self, Diagnostic> {
        let mut scan = Self { text: " ".repeat(start), slips: Vec::new() };
        let mut depth = 0_usize;
        let mut values = 0;
        // Only a field's value can have a decimal comma. In a list or a point, `1,5` is two numbers.
        let mut follows_colon = true;
        while let Some(letter) = source.text[scan.text.len()..].chars().next() {
            let at = scan.text.len();
            let rest = &source.text[at..];
            if let Some(length) = blank_length(rest) {
                scan.mask(' ', length);
                continue;
            }
            scan.token(rest, letter, follows_colon);
            follows_colon = letter == ':';
            depth = (depth + usize::from("([{".contains(letter))).saturating_sub(usize::from(")]}".contains(letter)));
            values += usize::from(",([{".contains(letter));
            if depth > MAX_NESTING || values > MAX_VALUES {
                let message = match depth > MAX_NESTING {
                    true => format!("brackets nest deeper than the limit of {MAX_NESTING}"),
                    false => format!("this file has more than the limit of {MAX_VALUES} values"),
                };
                // After an open quote, brackets in text were counted and real ones were not.
                return Err(match scan.slips.iter().find(|slip| slip.kind == SlipKind::OpenQuote) {
                    Some(slip) => slip.kind.diagnostic(&Place::new(source, slip.span.clone())),
                    None => Diagnostic::at(&Place::new(source, at..at + 1), message),
                });
            }
        }
        Ok(scan)
    }

    fn mask(&mut self, filler: char, length: usize) {
        self.text.extend(std::iter::repeat_n(filler, length));
    }

    /// Takes the token at the start of `rest`, whose first character is `letter`.
    fn token(&mut self, rest: &str, letter: char, follows_colon: bool) {
        let at = self.text.len();
        if let Some((length, is_suspect)) = string_length(rest) {
            self.slips.extend(is_suspect.then_some(Slip { span: at..at + 1, kind: SlipKind::OpenQuote }));
            self.text.push('"');
            match length {
                Some(length) => self.text.extend(["_".repeat(length - 2), "\"".into()]),
                None => self.mask('_', rest.len() - 1),
            }
        } else if let Some(length) = number_length(rest) {
            let decimals =
                rest[length..].strip_prefix(',').map_or(0, |after| run_length(after, |c| c.is_ascii_digit()));
            if follows_colon && decimals > 0 && !rest[..length].contains('.') {
                self.slips.push(Slip { span: at..at + length + 1 + decimals, kind: SlipKind::DecimalComma });
            }
            self.mask('0', length);
        } else if letter.is_alphabetic() || letter == '_' {
            // As a plain name, `Some` may hold fields directly, as the extension `unwrap_variant_newtypes` writes them.
            let word = &rest[..run_length(rest, |c| c.is_alphanumeric() || c == '_')];
            self.text.push_str(if word == "Some" { "Som_" } else { word });
        } else {
            self.slips.extend((letter == '%').then_some(Slip { span: at..at + 1, kind: SlipKind::PercentSign }));
            self.text.push(letter);
        }
    }
}

/// The bytes at the start of `text` whose characters all pass `test`.
fn run_length(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !test(letter)).unwrap_or(text.len())
}

/// The bytes of the comment or the spaces at the start of `text`. A no-break space, as pasted from a page, is a space.
fn blank_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(run_length(text, |letter| !"\r\n".contains(letter)));
    }
    if text.starts_with("/*") {
        let mut depth = 0;
        let mut at = 0;
        loop {
            // A comment that never closes is blanked to the end, and the parser then says that the text ends too soon.
            match text.as_bytes().get(at..at + 2) {
                None => return Some(text.len()),
                Some(b"/*") => {
                    depth += 1;
                    at += 2;
                }
                Some(b"*/") if depth == 1 => return Some(at + 2),
                Some(b"*/") => {
                    depth -= 1;
                    at += 2;
                }
                Some(_) => at += 1,
            }
        }
    }
    let length = run_length(text, |letter| letter.is_ascii_whitespace() || "\u{a0}\u{202f}".contains(letter));
    (length > 0).then_some(length)
}

/// The bytes of the number at the start of `text`, with any letters that directly follow it.
fn number_length(text: &str) -> Option<usize> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let bytes = text.as_bytes();
    let goes_on = |at: usize| match bytes[at] {
        b'+' | b'-' => b"eE".contains(&bytes[at - 1]),
        byte => byte.is_ascii_alphanumeric() || b"._".contains(&byte),
    };
    Some((1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len()))
}

/// If `text` starts with a string: its bytes, unless it never closes, and whether its closing quote may be missing.
fn string_length(text: &str) -> Option<(Option<usize>, bool)> {
    if let Some(raw) = text.strip_prefix('r') {
        let hashes = run_length(raw, |letter| letter == '#');
        let end = raw[hashes..].strip_prefix('"')?.find(&format!("\"{}", &raw[..hashes]));
        return Some((end.map(|end| end + 2 * hashes + 3), end.is_none()));
    }
    let mut bytes = text.strip_prefix('"')?.bytes().enumerate().peekable();
    let mut crosses_a_line = false;
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => return Some((Some(at + 2), crosses_a_line)),
            b'\\' if bytes.next().is_some_and(|(_, escaped)| escaped == b'\r') => {
                // A backslash escapes both bytes of a CRLF line end.
                bytes.next_if(|next| next.1 == b'\n');
            }
            b'\n' | b'\r' => crosses_a_line = true,
            _ => {}
        }
    }
    Some((None, true))
}
