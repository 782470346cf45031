//! The lines that the HUD speaks: a wave's name, who has come, the first lesson, and a note in a replay.

use bevy::prelude::*;

use crate::{
    arena::{Announced, Identity},
    balance::{Giver, Hand},
    game::{
        bindings::Control,
        input::Device,
        orders::LEAD_IN,
        profile::Profile,
        screens::widgets::*,
        session::{Pilot, Session},
        view,
    },
    playthrough::timeline::Entry,
    rules::TICK,
};

/// Seconds for which each is shown.
const BANNER: f32 = 1.6;
const HERALD: f32 = 3.5;
const LESSON: f32 = 14.0;

#[derive(Component, Clone, Copy)]
pub enum Callout {
    Banner,
    Herald,
    Caption,
}

pub fn write(
    session: Res<Session>,
    device: Res<Device>,
    mut profile: ResMut<Profile>,
    mut callouts: Query<(&Callout, &mut Text, &mut TextColor)>,
) {
    let (stage, elapsed) = (session.play().stage(), session.now() * TICK);
    let until = |end: f32| ((end - elapsed) / 0.5).clamp(0.0, 1.0);
    let is_learning = !profile.has_learned && session.is_in_hand();
    if is_learning && (elapsed > LESSON || !session.is_live()) {
        profile.has_learned = true;
    }
    for (callout, mut text, mut color) in &mut callouts {
        let (words, tint) = match (callout, &session.pilot) {
            (Callout::Herald, _) => herald(&session).unwrap_or((String::new(), GOLD)),
            (Callout::Banner, Pilot::Script(_) | Pilot::Range(_)) => (String::new(), BRIGHT),
            (Callout::Banner, _) if stage.wave == 1 => {
                (session.balance().planet(stage).name.clone(), BRIGHT.with_alpha(until(BANNER)))
            }
            (Callout::Banner, _) => (format!("Wave {}", stage.wave), BRIGHT.with_alpha(until(BANNER))),
            (Callout::Caption, Pilot::Script(rehearsal)) => (rehearsal.about().into(), BRIGHT),
            (Callout::Caption, Pilot::Replay) => (note(&session).unwrap_or_default(), GOLD),
            (Callout::Caption, _) if is_learning => (lesson(&profile, *device), BRIGHT.with_alpha(until(LESSON))),
            (Callout::Caption, _) => (String::new(), BRIGHT),
        };
        text.set_if_neq(Text(if tint.alpha > 0.0 { words } else { String::new() }));
        color.set_if_neq(TextColor(tint.into()));
    }
}

fn lesson(profile: &Profile, device: Device) -> String {
    let [up, down] = Hand::BOTH
        .map(|hand| profile.hint(Control::of(hand), device).split(" or ").next().unwrap_or_default().to_string());
    format!(
        "Move with {}. {up} and {down} use your powers. Weapons aim themselves.\nRun at your foes: the faster you close in, the harder you hit.",
        profile.walk_hint(device)
    )
}

/// Names a boss or a rival that has just arrived, with its purse and its powers.
fn herald(session: &Session) -> Option<(String, Srgba)> {
    let (balance, mut words) = (session.balance(), None);
    session.arena().each::<(&Identity, &Announced)>(|(identity, _)| {
        if let Some(enemy) = view::announced(balance, identity.who).filter(|_| session.since(identity.born) < HERALD) {
            let powers: Vec<&str> = enemy.powers.ids().map(|id| balance.name_of(Giver::Power(id))).collect();
            words = Some((
                format!("{} is here, with {:.0} points\n{}", enemy.name, identity.points, powers.join(" and ")),
                enemy.look.color,
            ));
        }
    });
    words
}

/// The note that a replay is coming to, or has just passed.
fn note(session: &Session) -> Option<String> {
    let (log, now) = (session.timeline.log(), session.timeline.now().entry);
    let (behind, ahead) = log.split_at(now.min(log.len()));
    ahead.iter().take(LEAD_IN + 30).chain(behind.iter().rev().take(LEAD_IN / 2)).find_map(|entry| match entry {
        Entry::Remark(remark) => Some(format!("“{}”", shortened(&remark.text, 300))),
        _ => None,
    })
}
