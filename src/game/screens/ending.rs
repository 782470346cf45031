//! The end of a run, won or lost, or of a scenario.

use bevy::prelude::*;

use super::{Screen, menu::buttons, pause::build, widgets::*};
use crate::{
    arena::Tally,
    game::{
        canvas::Icons,
        orders::Order,
        session::{Pilot, Session},
        view::DANGER,
    },
    playthrough::{Phase, scenario::Rehearsal},
};

const GOOD: Srgba = Srgba::rgb(0.45, 1.0, 0.7);

pub fn show(mut commands: Commands, session: Res<Session>, icons: Res<Icons>) {
    let mut screen = commands.spawn(backdrop(Screen::Ending, 0.96));
    if let Pilot::Script(rehearsal) = &session.pilot {
        screen.insert(verdicts(rehearsal));
        return;
    }
    let (play, stage) = (session.play(), session.play().stage());
    let planet = &session.balance().planet(stage).name;
    let (title, line) = match play.phase() {
        Phase::Won => (heading("Victory", 72.0, GOLD), format!("{planet} is cleared")),
        _ => (heading("Stopped dead", 72.0, DANGER), format!("on wave {} of {planet}", stage.wave)),
    };
    screen.insert(children![
        (
            column(0.0),
            children![title, plain(format!("{line}, with a score of {:.0}", play.run().score), 20.0, BRIGHT)]
        ),
        figures(&play.results().iter().map(|wave| wave.tally).sum()),
        build(&session, &icons),
        buttons([("Play again", Order::NewRun), ("Title", Order::Title), ("Quit", Order::Quit)]),
        plain(format!("Seed {}", play.run().seed), 14.0, DIM),
    ]);
}

pub fn figures(tally: &Tally) -> impl Bundle + use<> {
    (
        row(24.0),
        children![
            figure(format!("{:.0}", tally.earned), "points earned"),
            figure(format!("{:.0}", tally.stolen), "stolen"),
            figure(format!("{:.0}", tally.lost), "lost to thieves"),
            figure(tally.kills.to_string(), "kills"),
            figure(format!("{:.0}", tally.best_hit), "best hit"),
            figure(format!("× {:.2}", tally.mean_multiplier().unwrap_or(1.0)), "from speed"),
            figure(format!("{:.0}", tally.damage_taken), "damage taken"),
        ],
    )
}

fn verdicts(rehearsal: &Rehearsal) -> impl Bundle + use<> {
    const SHOWN: usize = 12;
    let mut verdicts: Vec<_> = rehearsal.verdicts().collect();
    verdicts.sort_by_key(|verdict| verdict.ok);
    let title = match verdicts.first().map(|verdict| verdict.ok) {
        Some(true) => heading("Scenario passed", 46.0, GOOD),
        Some(false) => heading("Scenario failed", 46.0, DANGER),
        None => heading("Scenario over", 46.0, BRIGHT),
    };
    let lines: Vec<_> = verdicts
        .iter()
        .take(SHOWN)
        .map(|verdict| plain(verdict.to_string(), 16.0, if verdict.ok { BRIGHT } else { DANGER }))
        .collect();
    children![
        title,
        (column(2.0), Children::spawn(SpawnIter(lines.into_iter()))),
        buttons([("Watch again", Order::NewRun), ("Quit", Order::Quit)])
    ]
}
