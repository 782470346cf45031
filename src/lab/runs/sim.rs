//! A bot plays a whole run.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::outcome::RunResult;
use crate::{
    arena::{Setup, WaveClock},
    balance::Balance,
    lab::bots::{Bot, BotKind},
    playthrough::{
        Playthrough,
        timeline::{LogEntry, PanicReport, Timeline},
    },
    record::{Header, Recorder},
    rules::ticks,
    run::Run,
};

/// The seconds past its time that a wave may last before the run is given up. Only a boss keeps a wave going.
const OVERTIME: f32 = 600.0;

/// Whether a bot gives up a wave of `length` ticks that has gone on for `played`.
pub(crate) fn is_stalled(played: u32, length: u32) -> bool {
    played >= length + ticks(OVERTIME)
}

/// Has a bot play `run` to its end, and records it in `folder` if there is one. `None` if `stop` was set first.
pub fn simulate(
    balance: Arc<Balance>,
    run: Run,
    bot: BotKind,
    folder: Option<&Path>,
    stop: &AtomicBool,
) -> io::Result<Option<RunResult>> {
    let is_in_time = |clock: &WaveClock| !is_stalled(clock.tick, clock.length);
    let goes_on = |play: &Playthrough| !play.is_over() && is_in_time(play.arena().resource()) && !stop.load(Relaxed);
    let mut play = Playthrough::new(balance, Setup::wave(run));
    let mut bot = Bot::new(bot);
    match folder {
        Some(folder) => play = record(play, &mut bot, folder, goes_on)?,
        None => {
            while goes_on(&play) {
                play.step(bot.next_step(&play));
            }
        }
    }
    if !play.is_over() && stop.load(Relaxed) {
        return Ok(None);
    }
    let mut result = RunResult::new(play.run(), play.results(), play.checksum());
    result.stalled = !play.is_over();
    result.ticks = play.ticks();
    Ok(Some(result))
}

/// Has `bot` play for as long as `goes_on` holds, and writes a record in `folder` as it goes.
fn record(
    play: Playthrough,
    bot: &mut Bot,
    folder: &Path,
    goes_on: impl Fn(&Playthrough) -> bool,
) -> io::Result<Playthrough> {
    let header = Header { bot: Some(bot.kind().to_string()), ..Header::new(&play) };
    let mut recorder = Recorder::create(folder, &format!("seed-{}", header.seed), &header)?;
    let mut timeline = Timeline::new(play);
    while goes_on(timeline.play()) {
        Recorder::guard(Some(&mut recorder), &mut timeline, |timeline| timeline.step(bot.next_step(timeline.play())));
        recorder.catch_up(&timeline)?;
        if matches!(timeline.log().last(), Some(LogEntry::Wave(_))) {
            recorder.shed(&mut timeline);
        }
    }
    recorder.finish(&mut timeline)?;
    Ok(timeline.into_play())
}

/// Calls `play`, and turns a panic into a result that holds its message.
pub fn guarded(seed: u64, play: impl FnOnce() -> io::Result<Option<RunResult>>) -> io::Result<Option<RunResult>> {
    panic::catch_unwind(AssertUnwindSafe(play))
        .unwrap_or_else(|payload| Ok(Some(RunResult::panicked(seed, PanicReport::message_of(&*payload)))))
}
