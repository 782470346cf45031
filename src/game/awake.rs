//! Keeps the screen from blanking during a wave. A gamepad's input does not count as activity to a screen saver.

use bevy::prelude::*;

use super::{frame::Frame, session::pacing::Playback};

/// Asks the system to stay awake while a wave is being fought or watched.
pub fn plugin(app: &mut App) {
    let mut keep_awake = keeper();
    let follow = move |playback: Playback, mut was_wanted: Local<bool>| {
        let is_running = !playback.pacing.paused && playback.debugger.halted.is_none();
        let is_wanted = playback.is_live() && is_running && !playback.is_attract();
        if std::mem::replace(&mut *was_wanted, is_wanted) != is_wanted {
            keep_awake(is_wanted);
        }
    };
    app.add_systems(Update, follow.in_set(Frame::Show));
}

#[cfg(browser)]
fn keeper() -> impl FnMut(bool) + Send + Sync {
    super::page::keep_awake
}

/// Starts a thread that holds the request. On Linux making one waits for D-Bus, and on Windows it belongs to its thread.
#[cfg(desktop)]
fn keeper() -> impl FnMut(bool) + Send + Sync {
    let (send, wishes) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let request = || {
            let mut wish = keepawake::Builder::default();
            let made =
                wish.display(true).app_name("Headlong").app_reverse_domain("Headlong").reason("A wave is on").create();
            made.inspect_err(|error| debug!("the screen may blank: {error}")).ok()
        };
        let mut _held = None;
        for is_wanted in wishes {
            _held = if is_wanted { request() } else { None };
        }
    });
    move |is_wanted| send.send(is_wanted).unwrap_or_default()
}
