//! A bot plays a whole run.

use std::{io, path::Path, sync::Arc};

use serde::Serialize;

use super::{Bot, BotKind};
use crate::{
    arena::{Setup, WaveClock},
    balance::Balance,
    playthrough::{Phase, Playthrough, WaveResult, timeline::Timeline},
    record::{Header, Recorder},
    rules::ticks,
    run::Run,
};

/// Seconds past its time that a wave may last before the run is given up. Only a boss holds one open.
const OVERTIME: f32 = 600.0;

#[derive(Clone, Debug, Serialize)]
pub struct RunResult {
    pub seed: u64,
    pub won: bool,
    /// The bot could neither kill a boss nor die.
    pub stalled: bool,
    pub waves_cleared: u32,
    pub ticks: u64,
    pub points: f32,
    pub score: f32,
    /// In hexadecimal, since many readers of JSON would round the number.
    pub checksum: String,
    pub waves: Vec<WaveResult>,
}

/// With a `folder`, the run is recorded there.
pub fn simulate(balance: Arc<Balance>, run: Run, bot: BotKind, folder: Option<&Path>) -> io::Result<RunResult> {
    let play = Playthrough::new(balance, Setup::wave(run));
    let header = Header { bot: Some(bot.to_string()), ..Header::new(&play) };
    let mut recorder =
        folder.map(|folder| Recorder::create(folder, &format!("seed-{}", header.seed), &header)).transpose()?;
    let (mut timeline, mut bot) = (Timeline::new(play), Bot::new(bot));
    let in_time = |clock: &WaveClock| clock.tick < clock.length + ticks(OVERTIME);
    while !timeline.play().is_over() && in_time(timeline.play().arena().resource()) {
        Recorder::guard(recorder.as_mut(), &mut timeline, |timeline| timeline.step(bot.next_step(timeline.play())));
        recorder.as_mut().map_or(Ok(()), |recorder| recorder.catch_up(&timeline))?;
    }
    recorder.as_mut().map_or(Ok(()), |recorder| recorder.finish(&mut timeline))?;
    let play = timeline.play();
    Ok(RunResult {
        seed: play.run().seed,
        won: play.phase() == Phase::Won,
        stalled: !play.is_over(),
        waves_cleared: play.run().waves_cleared,
        ticks: play.ticks(),
        points: play.points(),
        score: play.run().score,
        checksum: format!("{:016x}", play.checksum()),
        waves: play.results().to_vec(),
    })
}
