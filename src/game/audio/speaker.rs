//! The stream to the system's sound device, which is opened again whenever it stops.
//!
//! `kira` follows a change of the default device by itself, but gives up if for a moment there is none. So a silent
//! sound counts the device's requests, and when that count stands still, a new stream takes the old one's place.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use bevy::{
    platform::time::Instant,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use kira::{
    AudioManager, AudioManagerSettings, Frame,
    backend::cpal::{
        CpalBackendSettings,
        cpal::{
            self, BufferSize, StreamConfig,
            traits::{DeviceTrait, HostTrait},
        },
    },
    effect::compressor::CompressorBuilder,
    info::Info,
    sound::{Sound, SoundData},
    track::MainTrackBuilder,
};

use super::{effects::SoundEffect, synth::Note};

/// The frames that the device asks for at once, which are 5 ms of sound. A page fills its buffers between two pictures,
/// and needs the default of 2,048.
const BUFFER: BufferSize = if cfg!(desktop) { BufferSize::Fixed(256) } else { BufferSize::Default };
/// How long the device may ask for nothing before it counts as gone.
const PATIENCE: Duration = Duration::from_secs(1);

/// Makes the track that all notes play on. It takes 32 at once, and holds their sum under full scale.
pub fn main_track() -> MainTrackBuilder {
    let limiter = CompressorBuilder::new().threshold(-4.0).ratio(20.0).attack_duration(Duration::ZERO);
    MainTrackBuilder::new().sound_capacity(32).with_effect(limiter)
}

/// Lets `kira` play a sound that needs no handle.
pub struct Playing<S>(pub S);

impl<S: Sound + 'static> SoundData for Playing<S> {
    type Error = ();
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), ()> {
        Ok((Box::new(self.0), ()))
    }
}

/// An endless silence that counts how often it is asked for.
struct Heartbeat(Arc<AtomicU32>);

impl Sound for Heartbeat {
    fn process(&mut self, out: &mut [Frame], _: f64, _: &Info) {
        out.fill(Frame::ZERO);
        self.0.fetch_add(1, Relaxed);
    }

    fn finished(&self) -> bool {
        false
    }
}

/// The sound output.
#[derive(Resource)]
pub struct Speaker {
    stream: Option<AudioManager>,
    /// The opening of a stream, which can take longer than a frame.
    opening: Option<Task<Option<AudioManager>>>,
    beats: Arc<AtomicU32>,
    checked: Instant,
}

/// Opens the default device with a short buffer, or else with its own.
fn open(beats: Arc<AtomicU32>) -> Option<AudioManager> {
    // Without a device, ALSA would print eight lines at every try.
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
    let usual = cpal::default_host().default_output_device()?.default_output_config().ok()?.config();
    let mut stream = [BUFFER, BufferSize::Default].into_iter().find_map(|buffer_size| {
        let backend_settings =
            CpalBackendSettings { device: None, config: Some(StreamConfig { buffer_size, ..usual }) };
        AudioManager::new(AudioManagerSettings { backend_settings, main_track_builder: main_track(), ..default() }).ok()
    })?;
    stream.play(Playing(Heartbeat(beats))).ok()?;
    Some(stream)
}

impl Default for Speaker {
    fn default() -> Self {
        let mut speaker = Self { stream: None, opening: None, beats: default(), checked: Instant::now() };
        speaker.reopen();
        speaker
    }
}

impl Speaker {
    fn reopen(&mut self) {
        let beats = self.beats.clone();
        self.stream = None;
        self.opening = Some(IoTaskPool::get_or_init(default).spawn(async move { open(beats) }));
    }

    /// Takes up a stream that has opened, or replaces one that has stopped. Says whether there is one.
    pub fn keep_open(&mut self) -> bool {
        if let Some(opening) = &mut self.opening {
            let Some(stream) = check_ready(opening) else { return false };
            if stream.is_some() {
                info!("sound is on");
            }
            (self.stream, self.opening, self.checked) = (stream, None, Instant::now());
        }
        // A browser follows the device by itself, and rightly asks for nothing until the first key.
        if cfg!(desktop) && self.checked.elapsed() >= PATIENCE {
            self.checked = Instant::now();
            if self.beats.swap(0, Relaxed) == 0 {
                if self.stream.is_some() {
                    warn!("the sound device is gone: waiting for one");
                }
                self.reopen();
            }
        }
        self.stream.is_some()
    }

    /// Starts a note, if there is a stream and room on it.
    pub fn play(&mut self, effect: SoundEffect) {
        if let Some(stream) = &mut self.stream {
            stream.play(Playing(Note::new(effect))).ok();
        }
    }
}
