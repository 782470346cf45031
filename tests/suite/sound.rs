//! The mix stays soft, whatever is played into it.

use headlong::game::sound::{Kind, Mixer, Note, RATE, Samples};

/// The peak and the root mean square of two seconds in which `notes` come on every tick.
fn measure(notes: &[Note]) -> (f32, f32) {
    let (mut mixer, mut samples) = (Mixer::default(), Vec::new());
    for _ in 0..120 {
        notes.iter().for_each(|&note| mixer.play(Note { gain: 2.0 * note.gain, ..note }));
        samples.extend((0..RATE / 60).map(|_| mixer.next_sample()));
    }
    let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
    (samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak)), power.sqrt())
}

#[test]
fn a_hundred_hits_a_tick_are_as_loud_as_the_best_of_them() {
    let hits: Vec<Note> = (1..=100).map(|hit| Note::of_hit(hit as f32 * 0.03)).collect();
    let (peak, mean) = measure(&hits);
    println!("a hundred hits a tick, at full volume: peak {peak}, RMS {mean}");
    assert_eq!((peak, mean), measure(&[Note::of_hit(3.0)]));
    assert!((0.1..0.5).contains(&peak), "{peak}");
}

#[test]
fn everything_at_once_does_not_clip() {
    let kinds = [
        Kind::Hit,
        Kind::Kill,
        Kind::Blast,
        Kind::Pickup,
        Kind::Hurt,
        Kind::Theft,
        Kind::Power,
        Kind::Herald,
        Kind::Menu,
    ];
    let (peak, mean) = measure(&kinds.map(|kind| Note { kind, gain: 1.0, ..Note::CLEARED }));
    println!("every kind at once, in phase: peak {peak}, RMS {mean}");
    assert!((0.5..0.9).contains(&peak), "{peak}");
}

#[test]
fn a_faster_hit_is_higher_and_louder() {
    let heard = [0.5, 1.0, 1.5, 2.4].map(Note::of_hit).map(|note| {
        let samples: Vec<f32> = Samples::new(note.sound).take(RATE as usize / 25).collect();
        (samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count(), measure(&[note]).0)
    });
    assert!(heard.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 < pair[1].1), "{heard:?}");
}
