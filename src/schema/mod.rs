//! Reads RON into reflected types, and says where and why a file is wrong.
//!
//! A type is its own schema. The doc comment is a field's meaning, and attributes give the rest:
//!
//! ```text
//! /// Seconds between two uses.
//! #[reflect(@Limits(0.001, 3600.0), @Or("1"))]
//! pub cooldown: f32,
//! ```
//!
//! Reading also fills a [`Sheet`]: one row for each value, under the path that `--set` takes.

mod attributes;
mod compound;
mod diagnostic;
mod id;
mod limits;
mod reader;
mod scalar;
mod scan;
mod sheet;
mod source;
mod splice;
mod starter;
mod syntax;

pub use attributes::*;
pub use diagnostic::{Diagnostic, Diagnostics, Severity, choices_help};
pub use id::Id;
pub use limits::check_limits;
pub use reader::{Override, Reader};
pub use scan::MAX_VALUES;
pub use sheet::{Brackets, Origin, Row, Sheet, Value};
pub use source::{MAX_FILE_BYTES, Place, Source};
pub use splice::splice;
pub use starter::{starter, variant_starter};
