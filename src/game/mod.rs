//! The window. It drives a playthrough by steps, and otherwise only reads it.

pub mod bindings;
pub mod canvas;
mod dropped;
pub mod hands;
pub mod input;
mod leaving;
mod opening;
pub mod orders;
pub mod profile;
mod recording;
pub mod screens;
pub mod session;
pub mod settings;
pub mod shelf;
pub mod sound;
pub mod stepping;
pub mod stopwatch;
pub mod view;
mod window;

use std::{path::PathBuf, sync::Arc};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

pub use self::window::open_window;
use crate::{balance::Balance, lab::BotKind, run::Run, schema::Source};

/// Makes the run that the command line asks for, from a seed.
pub type RunMaker = Box<dyn Fn(&Balance, u64) -> Result<Run, String> + Send + Sync>;

/// What the game was opened with.
#[derive(Resource)]
pub struct Launch {
    pub make_run: RunMaker,
    /// Without one, every run has a new seed.
    pub seed: Option<u64>,
    pub bot: Option<BotKind>,
    pub scenario: Option<Arc<Source>>,
    pub skips_title: bool,
    pub reduced_motion: bool,
    /// No option says what to play, so a balance that was dropped on the window last time still counts.
    pub takes_dropped_balance: bool,
    pub replay: Option<(PathBuf, orders::ReplayFrom)>,
    pub data_folder: PathBuf,
}

/// The parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Saves and edits become the balance.
    Reload,
    /// Keys and menus say what they want.
    Input,
    /// The playthrough takes its steps.
    Play,
    /// The view and the screens catch up with it.
    Show,
}

/// `app` has Bevy's default plugins.
pub fn add_to(app: &mut App, launch: Launch, shelf: shelf::Shelf) {
    let with_session =
        (Frame::Input, Frame::Play, Frame::Show).chain().distributive_run_if(resource_exists::<session::Session>);
    // A frame is hundreds of tiny systems, which cost less to run than to hand to other threads.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.edit_schedule(Update, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    app.insert_resource(launch)
        .insert_resource(shelf)
        .insert_resource(ClearColor(screens::widgets::PANEL.with_alpha(1.0).into()))
        .configure_sets(Update, (Frame::Reload, with_session).chain())
        .add_plugins((
            input::plugin,
            hands::plugin,
            sound::plugin,
            shelf::plugin,
            profile::plugin,
            settings::plugin,
            dropped::plugin,
            (orders::plugin, leaving::plugin),
            session::plugin,
            stepping::plugin,
            recording::plugin,
            canvas::plugin,
            view::plugin,
            screens::plugin,
        ));
}
