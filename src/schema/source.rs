//! Source text, and places in it.

use std::{io::ErrorKind, ops::Range, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::diagnostic::Diagnostic;
use crate::disk::Tree;

/// The size limit of a file that is read as source, in bytes.
pub const MAX_FILE_BYTES: u64 = 4 << 20;

/// A decoded file, or the text of an override.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// The name by which errors call the file.
    pub name: String,
    /// The whole text, without a byte order mark.
    pub text: String,
}

impl SourceFile {
    /// Wraps text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into() })
    }

    /// Reads a text file. Fails if the file is missing, too large or not valid text.
    pub fn read(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        Self::read_in(&Tree::default(), path)
    }

    /// Reads a text file of `tree`, as [`Self::read`] does.
    pub fn read_in(tree: &Tree, path: &Path) -> Result<Arc<Self>, Diagnostic> {
        let name = path.display().to_string();
        let bytes = tree.read(path, MAX_FILE_BYTES).map_err(|error| {
            let message = match error.kind() {
                ErrorKind::NotFound => "this file is missing".into(),
                ErrorKind::InvalidInput => "this is not a file".into(),
                ErrorKind::FileTooLarge => format!("this file is over the limit of {} MiB", MAX_FILE_BYTES >> 20),
                _ => format!("cannot read this file: {error}"),
            };
            Diagnostic::in_file(&name, message)
        })?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(&name, text);
        if malformed {
            let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let place = Place::new(&source, at..at);
            return Err(Diagnostic::at(&place, "these bytes are not UTF-8 text: save the file as UTF-8"));
        }
        Ok(source)
    }
}

/// A range of bytes in a source.
#[derive(Clone, Debug)]
pub struct Place {
    /// The file that the place is in.
    pub source: Arc<SourceFile>,
    /// The byte offsets into the file's text, on character boundaries.
    pub span: Range<usize>,
}

impl Place {
    /// Makes a place, moving each end of `span` back to a character boundary within the text.
    pub fn new(source: &Arc<SourceFile>, span: Range<usize>) -> Self {
        let snap = |offset| source.text.floor_char_boundary(offset);
        Self { source: source.clone(), span: snap(span.start)..snap(span.end.max(span.start)) }
    }

    /// Gives the text that the place covers.
    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    /// The bytes of the line on which the place starts, without its line end.
    pub fn line_span(&self) -> Range<usize> {
        let text = &self.source.text;
        let start = text[..self.span.start].rfind('\n').map_or(0, |end| end + 1);
        let rest = &text[self.span.start..];
        start..self.span.start + rest.find(['\r', '\n']).unwrap_or(rest.len())
    }

    /// Gives the line and column at which the place starts, both from 1. The column counts characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.source.text[..self.span.start];
        let column = before[self.line_span().start..].chars().count();
        (before.matches('\n').count() + 1, column + 1)
    }
}
