//! `headlong bench sound`, which times how long an effect takes to come out of the sound device.

use crate::cli::output::{Failure, Report};

/// Fails, since this build has no sound.
#[cfg(not(feature = "window"))]
pub fn run() -> Result<Report, Failure> {
    Err(Failure::Other("this build has no sound".into()))
}

/// Plays an effect again and again, and times each until it shows in the recording on standard input.
#[cfg(feature = "window")]
pub fn run() -> Result<Report, Failure> {
    use std::{
        io::{self, Read},
        sync::mpsc,
        thread,
        time::{Duration, Instant},
    };

    use crate::{
        game::audio::{SoundEffect, Speaker},
        lab::bench::packing::quantile,
    };

    const ROUNDS: u64 = 40;
    const PATIENCE: Duration = Duration::from_secs(3);
    let (send, sounds) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = io::stdin().read(&mut bytes) {
            if bytes[..count].iter().any(|&byte| byte != 0) {
                send.send(Instant::now()).ok();
            }
        }
    });
    let mut speaker = Speaker::default();
    // A sound server may need two seconds to shorten its buffers.
    let start = Instant::now();
    while !speaker.keep_open() || start.elapsed() < PATIENCE {
        if start.elapsed() > 2 * PATIENCE {
            return Err(Failure::Other("there is no sound device".into()));
        }
        thread::sleep(Duration::from_millis(10));
    }
    let mut delays = Vec::new();
    for round in 0..ROUNDS {
        // The pauses differ, so that the effects fall on every part of the device's buffer.
        thread::sleep(Duration::from_millis(200 + round));
        sounds.try_iter().count();
        let played = Instant::now();
        speaker.play(SoundEffect::MOVE);
        let heard = sounds.recv_timeout(PATIENCE);
        let heard = heard.map_err(|_| Failure::Other("nothing was heard: pipe in a recording of the device".into()))?;
        delays.push((heard - played).as_secs_f32() * 1000.0);
    }
    let [median, worst] = [0.5, 1.0].map(|share| quantile(&mut delays, share));
    let text =
        format!("An effect is heard after {median:.1} ms at the median, and {worst:.1} ms at the worst of {ROUNDS}.");
    Ok(Report::new(text, serde_json::json!({ "delay_ms": { "median": median, "worst": worst } })))
}
