//! Times what a designer or a developer waits for, on the last wave of a bot's run.

use std::{
    fs, io,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use super::{horde::Horde, packing::quantile};
use crate::{
    arena::{Intent, Setup, Snapshot, Trial},
    balance::{Balance, Folder, Watcher},
    lab::{
        bots::{Bot, BotKind},
        measuring::{Build, Figure, Measurements, SHORTEST_SLICE},
    },
    playthrough::{
        Phase, Playthrough, Step,
        timeline::{Breakpoints, LogEntry, StepSize, Timeline},
    },
    record::{Header, Recorder},
    run::{Run, StopPhase},
};

/// One measurement of `headlong bench tools`.
pub struct Timing {
    /// The measurement's name in JSON.
    pub key: &'static str,
    /// What was measured, in words.
    pub what: &'static str,
    /// The measured amount, in `unit`.
    pub value: f32,
    /// The unit, such as `ms`.
    pub unit: &'static str,
}

/// Gives the ms that `work` takes.
fn timed<T>(work: impl FnOnce() -> T) -> f32 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f32() * 1000.0
}

fn worst(times: impl Iterator<Item = f32>) -> f32 {
    times.fold(0.0, f32::max)
}

/// Has the skilled bot play a run of `seed`, and times the tools on it.
pub fn measure(balance: &Arc<Balance>, seed: u64) -> Result<Vec<Timing>, Box<dyn std::error::Error>> {
    let scratch = tempfile::TempDir::new()?;
    let start = || Playthrough::new(balance.clone(), Setup::wave(Run::first(balance, seed)));
    let mut timeline = Timeline::new(start());
    let mut bot = Bot::new(BotKind::Skilled);
    let mut shops: Vec<Run> = Vec::new();
    while !timeline.play().is_over() {
        timeline.step(bot.next_step(timeline.play()));
        let run = timeline.play().run();
        let is_in_the_shop = timeline.play().phase() == Phase::Choosing && run.stop_phase() == StopPhase::Shop;
        if is_in_the_shop && shops.last().is_none_or(|last| last.waves_cleared < run.waves_cleared) {
            shops.push(run.clone());
        }
    }
    let frames: Vec<Vec<f32>> = shops.iter().map(|run| filling_in(balance, run)).collect();
    let mut counts: Vec<f32> = frames.iter().map(|times| times.len() as f32).collect();
    // A bot that dies in its first wave sees no shop.
    counts.resize(counts.len().max(1), 0.0);
    let (overhead, bytes) = recording(&timeline, start, scratch.path())?;
    let moments = timeline.ticks_of_wave();
    let tenths = (1..=10).rev().map(|tenth| moments[(moments.len() - 1) * tenth / 10 * 99 / 100]);
    let seek = worst(tenths.map(|moment| timed(|| timeline.go_to(moment))));
    timeline.go_to(moments[moments.len() * 9 / 10]);
    let step_back = worst([StepSize::System, StepSize::Step].into_iter().cycle().take(8).map(|step_size| {
        while !timeline.prepare_to_step_back(Duration::MAX) {}
        timed(|| {
            if let Some(moment) = timeline.earlier(step_size) {
                timeline.go_to(moment);
            }
        })
    }));
    timeline.branch();
    let (save, apply) = reloading(&mut timeline, &scratch.path().join("balance"))?;
    let figure = |key, what, value, unit| Timing { key, what, value, unit };
    Ok(vec![
        figure("save_ms", "A save, until the wave plays by it, worst of 10", save, "ms"),
        figure("reload_ms", "The part of that which holds up a frame", apply, "ms"),
        figure(
            "shop_frames",
            "Frames of 6 ms until a shop has all its figures, median",
            quantile(&mut counts, 0.5),
            "frames",
        ),
        figure("worst_shop_frames", "The same in the run's worst shop", worst(counts.into_iter()), "frames"),
        figure(
            "figures_ms",
            "The longest that those figures hold up a frame",
            worst(frames.into_iter().flatten()),
            "ms",
        ),
        figure("seek_ms", "A seek in the last wave, worst of 10", seek, "ms"),
        figure("step_back_ms", "A step back after that, worst of 8", step_back, "ms"),
        figure("recording_us", "What the timeline and the recorder add to a tick", overhead * 1000.0, "µs"),
        figure("record_kb", "The whole run's record", bytes as f32 / 1000.0, "kB"),
        figure(
            "horde_step_ms",
            "Stepping a system and listing its changes among 10,000 enemies, worst",
            horde_step(balance, seed)?,
            "ms",
        ),
    ])
}

/// Gives the ms of each frame in which the figures of a shop's cards are measured, with nothing kept from before.
fn filling_in(balance: &Arc<Balance>, run: &Run) -> Vec<f32> {
    let offers = run.stop.offers.iter().flatten().map(|offer| Build::before_and_after(balance, run, offer.ware));
    let mut pending: Vec<Figure> =
        offers.flat_map(|builds| Trial::ALL.map(|trial| Figure::Damage(builds.clone(), trial))).collect();
    let (mut kept, mut frames) = (Measurements::default(), Vec::new());
    while !pending.is_empty() {
        let deadline = Some(Instant::now() + SHORTEST_SLICE);
        frames.push(timed(|| pending.retain(|figure| figure.values(balance, &mut kept, deadline).is_none())));
    }
    frames
}

/// Gives the ms that recording adds to a tick, as the median of five replays, and the record's size in bytes.
fn recording(played: &Timeline, start: impl Fn() -> Playthrough, folder: &std::path::Path) -> io::Result<(f32, u64)> {
    let steps = || {
        played.log().iter().filter_map(|entry| match *entry {
            LogEntry::Tick(intent) => Some(Step::Tick(intent)),
            LogEntry::Choose(command) => Some(Step::Choose(command)),
            _ => None,
        })
    };
    let mut differences = Vec::new();
    let mut bytes = 0;
    for _ in 0..5 {
        let mut plain = start();
        let mut timeline = Timeline::new(start());
        let mut recorder = Recorder::create(folder, "run", &Header::new(&start()))?;
        let breakpoints = Breakpoints::default();
        let mut difference = 0.0;
        // The plain and the recorded run advance together, so that noise falls on both alike. They take turns to go
        // second, on warm caches.
        for (index, step) in steps().enumerate() {
            let mut run_plain = |turn| if index % 2 == turn { timed(|| plain.step(step.clone())) } else { 0.0 };
            difference -= run_plain(0);
            difference += timed(|| {
                timeline.queue(step.clone());
                Recorder::guard(Some(&mut recorder), &mut timeline, |timeline| {
                    breakpoints.run(timeline, StepSize::Step)
                });
                recorder.catch_up(&timeline).ok();
            });
            difference -= run_plain(1);
        }
        recorder.finish(&mut timeline)?;
        differences.push(difference / plain.ticks() as f32);
        bytes = fs::metadata(recorder.path())?.len();
    }
    Ok((quantile(&mut differences, 0.5), bytes))
}

/// Gives the worst ms from the write of a balance file to its effect, and the worst part of that on the calling thread.
fn reloading(timeline: &mut Timeline, folder: &std::path::Path) -> Result<(f32, f32), Box<dyn std::error::Error>> {
    let raw = timeline.play().balance().raw.clone();
    raw.copy_to(folder)?;
    let (_, watcher) = Watcher::start(Folder::At(folder.into()), raw.overrides.clone());
    let mut save = 0.0_f32;
    let mut apply = 0.0_f32;
    for round in 1..=10 {
        let edit = crate::schema::Override::new("rules.lottery.decay", (round as f32 / 100.0).to_string());
        let text = raw.with_edits_written(&[edit])?.files[0].clone().map_err(|error| error.message)?;
        thread::sleep(Duration::from_millis(7 * round));
        let start = Instant::now();
        fs::write(folder.join("rules.ron"), &text.text)?;
        let newer = loop {
            let reloaded = watcher.take();
            thread::sleep(Duration::from_millis(1));
            if let Some(balance) = reloaded {
                break balance?;
            }
        };
        apply = apply.max(timed(|| {
            let older = timeline.play().balance();
            std::hint::black_box((older.changes(&newer), older.share_changes(&newer, None)));
            timeline.step(Step::Reload(newer));
        }));
        save = save.max(start.elapsed().as_secs_f32() * 1000.0);
    }
    Ok((save, apply))
}

/// Gives the worst ms that it takes to step one system and list its changes, among 10,000 enemies.
fn horde_step(balance: &Balance, seed: u64) -> Result<f32, String> {
    let mut play = Horde::new(balance, 10_000, seed)?.start();
    for _ in 0..60 {
        play.step(Step::Tick(Intent::default()));
    }
    let systems = play.arena().pipeline().systems().count();
    Ok(worst((0..systems).map(|_| {
        timed(|| {
            let before = Snapshot::of(play.arena().world());
            play.step_system(Intent::default());
            std::hint::black_box(before.differences(play.arena().world()));
        })
    })))
}
