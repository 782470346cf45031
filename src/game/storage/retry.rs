//! Says when a write that failed is tried again.

use bevy::{ecs::system::SystemParam, prelude::*};

/// The seconds between two tries.
const RETRY_AFTER: f32 = 2.0;

/// Times the tries of one system that writes a file.
#[derive(SystemParam)]
pub struct RetryTimer<'w, 's> {
    time: Res<'w, Time<Real>>,
    exits: MessageReader<'w, 's, AppExit>,
    tried_at: Local<'s, f32>,
}

impl RetryTimer<'_, '_> {
    /// Whether the wait since the last try is over, or the game is quitting.
    pub fn is_due(&self) -> bool {
        self.time.elapsed_secs() >= *self.tried_at + RETRY_AFTER || !self.exits.is_empty()
    }

    /// Starts the wait again, because a write is tried now.
    pub fn restart(&mut self) {
        *self.tried_at = self.time.elapsed_secs();
    }
}
