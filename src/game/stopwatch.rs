//! Times the window's own work in each frame: all but drawing.

use std::{
    sync::mpsc::{Receiver, Sender, channel},
    time::{Duration, Instant},
};

use bevy::{app::MainScheduleOrder, ecs::schedule::ScheduleLabel, prelude::*, time::TimeUpdateStrategy};

use super::session::{News, Session};
use crate::{
    arena::Census,
    playthrough::{Phase, Step},
    rules::TICK,
    run::Command,
};

pub struct Lap {
    pub ended: Instant,
    pub took: Duration,
    pub enemies: u32,
}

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

/// Each frame is made `ticks` long, however slowly it is drawn. A bot that wins goes on without end. The game quits after `frames`.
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

fn lap(
    mut stopwatch: ResMut<Stopwatch>,
    mut session: ResMut<Session>,
    mut news: MessageWriter<News>,
    mut exit: MessageWriter<AppExit>,
) {
    let (ended, enemies) = (Instant::now(), session.arena().resource::<Census>().enemies);
    stopwatch.laps.send(Lap { ended, took: ended - stopwatch.started, enemies }).ok();
    session.speed = stopwatch.ticks as f32;
    if session.play().phase() == Phase::Won {
        session.step(Step::Choose(Command::GoOn), &mut news);
    }
    stopwatch.frames_left = stopwatch.frames_left.saturating_sub(1);
    exit.write_batch((stopwatch.frames_left == 0).then_some(AppExit::Success));
}
