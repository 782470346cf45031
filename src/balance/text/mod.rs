//! Puts entries and numbers into words for cards, the codex and the terminal.
//!
//! `describe` builds an entry's lines from its data, with the help of `actions` and `effects`. `words` formats numbers
//! and lists. Nothing parses these words.

mod actions;
mod describe;
mod effects;
pub mod words;
