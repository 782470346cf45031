//! The mix stays soft, whatever is played into it.

use kira::{
    AudioManager, AudioManagerSettings,
    backend::{Backend, Renderer},
};

use headlong::game::audio::{Note, Playing, SoundEffect, SoundGroup, Spacing, main_track};

const RATE: usize = 48_000;

/// A sound device that is asked for its samples by hand.
struct Tape(Option<Renderer>);

impl Backend for Tape {
    type Settings = ();
    type Error = ();

    fn setup(_: (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), RATE as u32))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// Two seconds at full volume, in which `effects` come on every tick.
fn record(effects: &[SoundEffect]) -> Vec<f32> {
    let settings = AudioManagerSettings { main_track_builder: main_track(), ..Default::default() };
    let (mut stream, mut spacing) = (AudioManager::<Tape>::new(settings).unwrap(), Spacing::default());
    let mut samples = vec![0.0; 2 * RATE];
    for (tick, out) in samples.chunks_mut(RATE / 60).enumerate() {
        let mut effects = effects.to_vec();
        spacing.thin_out(&mut effects, tick as f64 / 60.0);
        for effect in effects {
            stream.play(Playing(Note::new(SoundEffect { gain: 2.0 * effect.gain, ..effect }))).ok();
        }
        let renderer = stream.backend_mut().0.as_mut().unwrap();
        renderer.on_start_processing();
        renderer.process(out, 1);
    }
    samples
}

/// The peak and the root mean square of that.
fn measure(effects: &[SoundEffect]) -> (f32, f32) {
    let samples = record(effects);
    let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
    (samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak)), power.sqrt())
}

#[test]
fn a_hundred_hits_a_tick_are_as_loud_as_the_best_of_them() {
    let hits: Vec<SoundEffect> = (1..=100).map(|hit| SoundEffect::of_hit(hit as f32 * 0.03)).collect();
    let (peak, mean) = measure(&hits);
    println!("a hundred hits a tick, at full volume: peak {peak}, RMS {mean}");
    assert_eq!((peak, mean), measure(&[SoundEffect::of_hit(3.0)]));
    assert!((0.1..0.5).contains(&peak), "{peak}");
}

#[test]
fn everything_at_once_does_not_clip() {
    let kinds = [
        SoundGroup::Hit,
        SoundGroup::Kill,
        SoundGroup::Blast,
        SoundGroup::Pickup,
        SoundGroup::Hurt,
        SoundGroup::Theft,
        SoundGroup::Power,
        SoundGroup::Herald,
        SoundGroup::Menu,
    ];
    let (peak, mean) = measure(&kinds.map(|kind| SoundEffect { kind, gain: 1.0, ..SoundEffect::CLEARED }));
    println!("every kind at once, in phase: peak {peak}, RMS {mean}");
    assert!((0.5..0.9).contains(&peak), "{peak}");
}

#[test]
fn a_faster_hit_is_higher_and_louder() {
    let heard = [0.5, 1.0, 1.5, 2.4].map(SoundEffect::of_hit).map(|effect| {
        let samples = &record(&[effect])[..RATE / 25];
        (samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count(), measure(&[effect]).0)
    });
    assert!(heard.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 < pair[1].1), "{heard:?}");
}
