//! The HUD's passing messages: a wave's name, a boss's or rival's arrival, the tutorial hint, and a note in a replay.

use bevy::prelude::*;

use crate::{
    arena::{Announced, Identity},
    balance::{Hand, Source},
    game::{
        canvas::palette::{BRIGHT, GOLD},
        input::Device,
        screens::ui::widgets::shortened,
        session::{pacing::Playback, pilot::Pilot, requests::LEAD_IN},
        storage::{bindings::Control, profile::Profile},
        view,
    },
    playthrough::timeline::LogEntry,
    rules::TICK,
};

/// The seconds for which a wave's name is shown.
const BANNER_SECONDS: f32 = 1.6;
/// The seconds for which an arrival is announced.
const ARRIVAL_SECONDS: f32 = 3.5;
/// The seconds for which the tutorial hint is shown.
const TUTORIAL_SECONDS: f32 = 14.0;

/// A text of the HUD that shows a passing message.
#[derive(Component, Clone, Copy)]
pub enum Callout {
    /// The name of the planet or the wave, as it starts.
    Banner,
    /// The announcement of a boss or a rival that has just arrived.
    Arrival,
    /// The text at the bottom: the tutorial hint, a scenario's description or a replay's note.
    Caption,
}

/// Writes each callout, and notes in the profile when the tutorial hint has been seen.
pub fn write(
    playback: Playback,
    device: Res<Device>,
    mut profile: ResMut<Profile>,
    mut callouts: Query<(&Callout, &mut Text, &mut TextColor)>,
) {
    let stage = playback.play().stage();
    let elapsed = playback.now() * TICK;
    let fade_out = |end: f32| ((end - elapsed) / 0.5).clamp(0.0, 1.0);
    let is_learning = !profile.has_learned && playback.is_person_in_control();
    if is_learning && (elapsed > TUTORIAL_SECONDS || !playback.is_live()) {
        profile.has_learned = true;
    }
    for (callout, mut text, mut color) in &mut callouts {
        let (words, tint) = match (callout, &playback.pilot) {
            (Callout::Arrival, _) => arrival(&playback).unwrap_or((String::new(), GOLD)),
            (Callout::Banner, Pilot::Script(_) | Pilot::Range(_)) => (String::new(), BRIGHT),
            (Callout::Banner, _) if stage.wave == 1 => {
                (playback.balance().planet(stage).name.clone(), BRIGHT.with_alpha(fade_out(BANNER_SECONDS)))
            }
            (Callout::Banner, _) => (format!("Wave {}", stage.wave), BRIGHT.with_alpha(fade_out(BANNER_SECONDS))),
            (Callout::Caption, Pilot::Script(runner)) => (runner.about().into(), BRIGHT),
            (Callout::Caption, Pilot::Replay) => (note(&playback).unwrap_or_default(), GOLD),
            (Callout::Caption, _) if is_learning => {
                (tutorial(&profile, *device), BRIGHT.with_alpha(fade_out(TUTORIAL_SECONDS)))
            }
            (Callout::Caption, _) => (String::new(), BRIGHT),
        };
        text.set_if_neq(Text(if tint.alpha > 0.0 { words } else { String::new() }));
        color.set_if_neq(TextColor(tint.into()));
    }
}

/// Gives the tutorial hint, with the player's own bindings.
fn tutorial(profile: &Profile, device: Device) -> String {
    let [up, down] = Hand::BOTH
        .map(|hand| profile.hint(Control::of(hand), device).split(" or ").next().unwrap_or_default().to_string());
    format!(
        "Move with {}. {up} and {down} use your powers. Weapons aim themselves.\nRun at your foes: the faster you close in, the harder you hit.",
        profile.walk_hint(device)
    )
}

/// Names a boss or a rival that has just arrived, with its points and its powers.
fn arrival(playback: &Playback) -> Option<(String, Srgba)> {
    let balance = playback.balance();
    let mut words = None;
    playback.arena().each::<(&Identity, &Announced)>(|(identity, _)| {
        if let Some(enemy) = view::announced(balance, identity.who)
            && playback.since(identity.born) < ARRIVAL_SECONDS
        {
            let powers: Vec<&str> = enemy.powers.ids().map(|id| balance.name_of(Source::Power(id))).collect();
            let text = format!("{} is here, with {:.0} points\n{}", enemy.name, identity.points, powers.join(" and "));
            words = Some((text, enemy.look.color));
        }
    });
    words
}

/// Gives the note that a replay is coming to, or has just passed.
fn note(playback: &Playback) -> Option<String> {
    let log = playback.timeline.log();
    let now = playback.timeline.now().entry;
    let (behind, ahead) = log.split_at(now.min(log.len()));
    ahead.iter().take(LEAD_IN + 30).chain(behind.iter().rev().take(LEAD_IN / 2)).find_map(|entry| match entry {
        LogEntry::Remark(remark) => Some(format!("“{}”", shortened(&remark.text, 300))),
        _ => None,
    })
}
