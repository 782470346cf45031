//! The messages by which any layer can tell the user something. A higher layer shows them.

use bevy::prelude::*;

/// A few lines for the designer, which go away by themselves.
#[derive(Message, Clone)]
pub struct Notice {
    /// The notice's heading.
    pub title: String,
    /// The lines below the heading.
    pub lines: Vec<String>,
}

impl Notice {
    /// Makes a notice that has only a heading.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), lines: Vec::new() }
    }

    /// Makes a notice with the lines of `cause`, and logs it as a warning.
    pub fn warning(title: &str, cause: impl ToString) -> Self {
        let cause = cause.to_string();
        warn!("{title}: {cause}");
        Self { lines: cause.lines().map(String::from).collect(), ..Self::new(title) }
    }
}

/// Something that the player must read and dismiss, which the screens show as a dialog.
#[derive(Message, Clone, Debug)]
pub struct Alert {
    /// The dialog's heading.
    pub title: String,
    /// The text below the heading.
    pub text: String,
}

impl Alert {
    /// Makes an alert of any text.
    pub fn new(title: impl Into<String>, text: impl ToString) -> Self {
        Self { title: title.into(), text: text.to_string() }
    }
}
