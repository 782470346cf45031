//! Puts entries and numbers into words for cards, the codex and the terminal.
//!
//! `describe` builds sentences from an entry's data, and `words` formats numbers and lists. Nothing parses these words.

pub mod describe;
pub mod words;
