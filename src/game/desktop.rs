//! Opens a window on a desktop with the first graphics back end that works, or says why there can be none.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        renderer::initialize_renderer,
        settings::{Backends, WgpuSettings},
    },
    tasks::block_on,
};

use super::window::bevy_plugins;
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
    let plugins = bevy_plugins().disable::<RenderPlugin>().add_after::<RenderPlugin>(add_working_renderer);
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

/// Adds the renderer on the adapter that Bevy would choose, or else on each back end in turn. If all fail, it panics as
/// the first did.
fn add_working_renderer(app: &mut App) {
    let settings = WgpuSettings::default();
    let mut first_failure = None;
    for backends in settings.backends.into_iter().chain([Backends::VULKAN, Backends::DX12, Backends::METAL]) {
        match panic::catch_unwind(AssertUnwindSafe(|| block_on(initialize_renderer(backends, None, &settings)))) {
            Ok(renderer) => {
                info!("drawing with {} on {}", renderer.2.backend, renderer.2.name);
                app.add_plugins(RenderPlugin { render_creation: renderer.into(), ..default() });
                return;
            }
            Err(failure) => {
                let cause = PanicReport::message_of(&*failure).lines().next().unwrap_or_default();
                info!("cannot draw with {backends:?}: {cause}");
                first_failure.get_or_insert(failure);
            }
        }
    }
    panic::resume_unwind(first_failure.expect("a back end has been tried"))
}
