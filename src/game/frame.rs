//! The system sets that order the work of a frame.

use bevy::prelude::*;

/// The parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Changed files and the tuning panel's edits become the balance.
    Reload,
    /// Input and the menus are read, and send their requests.
    Input,
    /// The playthrough takes its steps.
    Play,
    /// The view, the sound and the screens catch up with the playthrough.
    Show,
}
