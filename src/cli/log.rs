//! Sends the log to standard error, and for the window also to a file, since a double click leaves no terminal.

use std::{
    fs::{self, File},
    io::{self, Write},
    panic,
    path::Path,
    sync::Arc,
};

use bevy::log::tracing_subscriber::{self, EnvFilter, fmt, layer::SubscriberExt, util::SubscriberInitExt};

use super::output::stderr_has_colour;

/// The size above which a launch sets the log aside, in the place of the one before it.
const SET_ASIDE_ABOVE: u64 = 1 << 20;

fn open(folder: &Path) -> io::Result<File> {
    let path = folder.join("headlong.log");
    fs::create_dir_all(folder)?;
    if path.metadata().is_ok_and(|file| file.len() > SET_ASIDE_ABOVE) {
        fs::rename(&path, folder.join("headlong.old.log")).ok();
    }
    let mut file = File::options().create(true).append(true).open(path)?;
    writeln!(file, "\nHeadlong {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS)?;
    Ok(file)
}

/// Starts the log, filtered by `RUST_LOG` if that is set. With a `folder`, it and any panic also go into a file there.
pub fn start(folder: Option<&Path>) {
    let file = folder.and_then(|folder| open(folder).ok()).map(Arc::new);
    if let Some(file) = file.clone() {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            writeln!(&*file, "{panic}").ok();
            print(panic);
        }));
    }
    tracing_subscriber::registry()
        .with(EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("error,headlong=info")))
        .with(
            file.map(|file| {
                fmt::layer().with_writer(file).with_ansi(false).with_target(false).log_internal_errors(false)
            }),
        )
        .with(fmt::layer().with_writer(io::stderr).with_ansi(stderr_has_colour()).with_target(false))
        .init();
}
