//! Turns RON text into reflected values.
//!
//! `scan` refuses a file that is too large or deep, and `syntax` parses the rest. `reader` then walks the tree beside
//! the type's reflection data, with `scalar` for single values and `compound` for those that hold others. It goes on
//! after an error, so that one reading reports them all.

pub mod compound;
pub mod reader;
pub mod scalar;
pub mod scan;
pub mod syntax;
