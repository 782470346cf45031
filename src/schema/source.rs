//! Source text, and places in it.

use std::{fs::File, io::Read, ops::Range, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::diagnostic::Diagnostic;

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
        let name = path.display().to_string();
        let refuse = |message: String| Diagnostic::in_file(&name, message);
        // Opening a named pipe would wait for ever.
        if path.exists() && !path.is_file() {
            return Err(refuse("this is not a file".into()));
        }
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)).map_err(|error| {
            match error.kind() {
                std::io::ErrorKind::NotFound => refuse("this file is missing".into()),
                _ => refuse(format!("cannot read this file: {error}")),
            }
        })?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(refuse(format!("this file is over the limit of {} MiB", MAX_FILE_BYTES >> 20)));
        }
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
