//! Times each frame for the window's benchmark. Drawing is not counted.

use std::{
    sync::mpsc::{Receiver, Sender, channel},
    time::{Duration, Instant},
};

use bevy::{app::MainScheduleOrder, ecs::schedule::ScheduleLabel, prelude::*, time::TimeUpdateStrategy};

use super::session::{Session, driver::Driver};
use crate::{
    arena::CapUsage,
    playthrough::{Phase, Step},
    rules::TICK,
    run::Command,
};

/// The timing of one frame.
pub struct Lap {
    /// When the frame's work ended.
    pub ended: Instant,
    /// How long the frame's work took.
    pub took: Duration,
    /// The number of enemies in the arena at the end of the frame.
    pub enemies: u32,
}

/// The schedules that run before and after all others in a frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Edge {
    Start,
    End,
}

#[derive(Resource)]
struct Stopwatch {
    started: Instant,
    frames_left: u32,
    ticks: u32,
    laps: Sender<Lap>,
}

/// Times `frames` frames and then quits the game. Gives the channel on which each frame's timing arrives.
///
/// Each frame plays `ticks` ticks, however slowly it is drawn. A bot that wins goes on into endless play.
pub fn attach(app: &mut App, frames: u32, ticks: u32) -> Receiver<Lap> {
    let (laps, receiver) = channel();
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(First, Edge::Start);
    order.insert_after(Last, Edge::End);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(TICK * 1.0001)))
        .insert_resource(Stopwatch { started: Instant::now(), frames_left: frames, ticks, laps })
        .add_systems(Edge::Start, |mut stopwatch: ResMut<Stopwatch>| stopwatch.started = Instant::now())
        .add_systems(Edge::End, lap.run_if(resource_exists::<Session>));
    receiver
}

fn lap(mut stopwatch: ResMut<Stopwatch>, mut driver: Driver, mut exit: MessageWriter<AppExit>) {
    let ended = Instant::now();
    let enemies = driver.session.arena().resource::<CapUsage>().enemies;
    stopwatch.laps.send(Lap { ended, took: ended - stopwatch.started, enemies }).ok();
    driver.pacing.speed = stopwatch.ticks as f32;
    if driver.session.play().phase() == Phase::Won {
        driver.step(Step::Choose(Command::GoOn));
    }
    stopwatch.frames_left = stopwatch.frames_left.saturating_sub(1);
    if stopwatch.frames_left == 0 {
        exit.write(AppExit::Success);
    }
}
