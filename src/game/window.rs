//! Opens the window, or says why there can be none.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    log::LogPlugin,
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    window::{PresentMode, WindowMode, WindowResizeConstraints},
};

use super::storage::{profile::Profile, settings::Settings};
use crate::playthrough::timeline::PanicReport;

/// Why the window could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum NoWindow {
    /// There is no display server to connect to.
    #[error("there is no display to open a window on")]
    Display,
    /// There is no graphics adapter that Bevy can use.
    #[error("there is no graphics adapter to draw with: install a Vulkan, Metal or DirectX 12 driver")]
    Adapter,
    /// Bevy panicked for another reason, with this message.
    #[error("the window could not be opened: {0}")]
    Other(String),
}

/// Makes an app with a window. Bevy reports a missing display or adapter only by a panic, which is caught here.
///
/// If `draws_alongside`, a frame is drawn while the next one runs. Timed runs turn that off, so that drawing does not
/// compete with the frame that is being timed.
pub fn open_window(draws_alongside: bool) -> Result<App, NoWindow> {
    let window = Window {
        title: "Headlong".into(),
        resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 360.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .disable::<LogPlugin>();
    let plugins = if draws_alongside { plugins } else { plugins.disable::<PipelinedRenderingPlugin>() };
    let mut app = App::new();
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    }));
    panic::set_hook(hook);
    let Err(panic) = opened else { return Ok(app) };
    let message = PanicReport::message_of(&*panic);
    Err(match message {
        _ if message.contains("event loop") => NoWindow::Display,
        _ if message.contains("find a GPU") => NoWindow::Adapter,
        _ => NoWindow::Other(message.into()),
    })
}

/// Applies the fullscreen and vsync settings when they change.
pub fn apply_settings(
    profile: Res<Profile>,
    mut window: Single<&mut Window>,
    mut applied: Local<Option<(bool, bool)>>,
) {
    let Settings { fullscreen, vsync, .. } = profile.settings;
    if applied.replace((fullscreen, vsync)) != Some((fullscreen, vsync)) {
        window.mode =
            if fullscreen { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
        window.present_mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    }
}
