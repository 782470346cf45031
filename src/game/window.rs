//! Opens the window, or says why there can be none.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    log::LogPlugin, prelude::*, render::pipelined_rendering::PipelinedRenderingPlugin, window::WindowResizeConstraints,
};

use crate::playthrough::timeline::Fault;

#[derive(Debug, thiserror::Error)]
pub enum NoWindow {
    #[error("there is no display to open a window on")]
    Display,
    #[error("there is no graphics adapter to draw with: install a Vulkan, Metal or DirectX 12 driver")]
    Adapter,
    #[error("the window could not be opened: {0}")]
    Other(String),
}

/// Bevy has no way to report a missing display or adapter but a panic.
/// Unless it `draws_alongside` the next frame, drawing does not compete with a frame that is being timed.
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
    let opened = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    let Err(panic) = opened else { return Ok(app) };
    let message = Fault::message_of(&*panic);
    Err(match message {
        _ if message.contains("event loop") => NoWindow::Display,
        _ if message.contains("find a GPU") => NoWindow::Adapter,
        _ => NoWindow::Other(message.into()),
    })
}
