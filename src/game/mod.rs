//! The game in its window. It drives a playthrough by steps, and otherwise only reads it.
//!
//! Its modules are layers, listed here from the lowest. Each uses only those before it, and reaches a later one only by
//! sending a message. `Frame` gives the order in which they run.

pub mod frame;

pub mod notice;

#[cfg(browser)]
pub mod page;

pub mod storage;

pub mod launch;

pub mod comfort;

pub mod input;

pub mod session;

pub mod awake;

pub mod canvas;

pub mod view;

pub mod audio;

pub mod screens;

pub mod window;

#[cfg(desktop)]
pub mod desktop;

#[cfg(desktop)]
pub mod stopwatch;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

use self::{
    canvas::palette::PANEL,
    frame::Frame,
    launch::Launch,
    notice::{Alert, Notice},
    session::Session,
    storage::{balance_store::BalanceStore, data_folder::Storage},
};

/// Adds the game to `app`, which must already have Bevy's default plugins.
pub fn add_to(app: &mut App, launch: Launch, storage: Storage, store: BalanceStore) {
    let with_session = (Frame::Input, Frame::Play, Frame::Show).chain().distributive_run_if(resource_exists::<Session>);
    // A frame is hundreds of tiny systems, which cost less to run than to hand to other threads.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.edit_schedule(Update, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
    app.insert_resource(launch)
        .insert_resource(storage)
        .insert_resource(store)
        .insert_resource(ClearColor(PANEL.with_alpha(1.0).into()))
        .add_message::<Notice>()
        .add_message::<Alert>()
        .configure_sets(Update, (Frame::Reload, with_session).chain())
        .add_systems(Startup, launch::take_up_last_balance)
        .add_plugins((storage::plugin, input::plugin, session::plugin, awake::plugin, window::plugin))
        .add_plugins((canvas::plugin, view::plugin, audio::plugin, screens::plugin));
}
