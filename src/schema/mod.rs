//! Reads RON into reflected types, and says where and why a file is wrong.
//!
//! A type is its own schema. The doc comment is a field's meaning, and attributes give the rest:
//!
//! ```text
//! /// Seconds between two uses.
//! #[reflect(@Limits(0.001, 3600.0), @DefaultValue("1"))]
//! pub cooldown: f32,
//! ```
//!
//! Reading also fills a [`Sheet`]: one row for each value, under the path that `--set` takes.

mod attributes;
mod diagnostic;
mod id;
mod limits;
mod reading;
mod sheet;
mod source;
mod splice;
mod starter;

pub use self::{
    attributes::{
        DefaultValue, Flat, IdOf, Inherits, Items, Limits, SnakeCase, fields_of, optional_type, variant_spellings,
        written_fields,
    },
    diagnostic::{Diagnostic, Diagnostics, choices_help},
    id::Id,
    limits::check_limits,
    reading::{
        reader::{Override, Reader},
        scan::MAX_VALUES,
    },
    sheet::{Brackets, Origin, Row, Sheet, Value},
    source::{MAX_FILE_BYTES, SourceFile},
    splice::splice,
    starter::{starter, variant_starter},
};
