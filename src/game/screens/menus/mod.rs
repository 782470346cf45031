//! The title, the pause menu and all that opens from them.
//!
//! Each file has one screen's `draw`, and a `plugin` if the screen keeps state or handles `MenuAction`s of its own.

pub mod article;
pub mod codex;
pub mod controls;
pub mod dialog;
pub mod history;
pub mod lobby;
pub mod past_run;
pub mod pause;
pub mod picker;
pub mod prompt;
pub mod settings;
pub mod title;
