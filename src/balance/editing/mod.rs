//! Changes to a balance: unsaved edits with undo, and what differs between two balances.
//!
//! A balance never changes. An edit is an override on top of the files, and makes a new balance.

pub mod diff;
pub mod editor;
pub mod labels;
pub mod renames;
