//! The mix stays soft, whatever is played into it.

use headlong::game::audio::{Mixer, RATE, Samples, SoundEffect, SoundGroup};

/// The peak and the root mean square of two seconds in which `effects` come on every tick.
fn measure(effects: &[SoundEffect]) -> (f32, f32) {
    let (mut mixer, mut samples) = (Mixer::default(), Vec::new());
    for _ in 0..120 {
        effects.iter().for_each(|&effect| mixer.play(SoundEffect { gain: 2.0 * effect.gain, ..effect }));
        samples.extend((0..RATE / 60).map(|_| mixer.next_sample()));
    }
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
        let samples: Vec<f32> = Samples::new(effect.sound).take(RATE as usize / 25).collect();
        (samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count(), measure(&[effect]).0)
    });
    assert!(heard.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 < pair[1].1), "{heard:?}");
}
