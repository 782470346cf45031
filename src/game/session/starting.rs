//! Each way in which a session begins.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Session, driver::Driver, pilot::Pilot, recording::Recording, requests::LEAD_IN};
use crate::{
    arena::Setup,
    balance::Balance,
    game::{
        launch::{Launch, ReplayFrom},
        notice::{Alert, Notice},
        storage::{
            data_folder::{RecordKey, SaveKey, Storage},
            profile::Lobby,
        },
    },
    lab::{Bot, BotKind, FiringRange, RangeSetup},
    playthrough::{
        Playthrough,
        scenario::{Scenario, ScenarioRunner},
    },
    record::Save,
    run::Run,
};

/// Begins the run that the lobby has chosen, or else the run or the scenario that the command line asks for.
pub fn new_run(launch: &Launch, balance: &Arc<Balance>, lobby: Option<Lobby>) -> Result<Session, String> {
    if let Some(file) = launch.scenario.as_ref().filter(|_| lobby.is_none()) {
        let scenario = Scenario::load(file.clone(), balance.raw.clone()).map_err(|errors| errors.to_string())?;
        let play = scenario.start();
        let runner = ScenarioRunner::new(Arc::new(scenario), &play);
        return Ok(Session::new(play, Pilot::Script(Box::new(runner))));
    }
    // The seed is short enough to read out or type.
    let seed = rand::random_range(0..1_000_000);
    let run = match lobby {
        Some(lobby) => lobby.run(balance, seed),
        None => (launch.make_run)(balance, launch.seed.unwrap_or(seed))?,
    };
    Ok(play(launch, balance, run))
}

/// Goes on from a save, under the current balance. Gives an alert if something is not as the run was left.
pub fn resume(
    driver: &mut Driver,
    storage: &Storage,
    balance: &Arc<Balance>,
    save: SaveKey,
) -> Result<Option<Alert>, String> {
    let Save { label, mut checkpoint } = storage.read_save(&save)?;
    let run = &mut checkpoint.setup.run;
    run.retries += u32::from(!checkpoint.is_choosing);
    let mut lines: Vec<String> =
        run.missing(balance).iter().map(|what| format!("Gone from the balance: {what}")).collect();
    lines.extend((!lines.is_empty()).then(|| "You keep what is gone, but it does nothing until it is back.".into()));
    let now = &balance.rules.label;
    lines.extend((label != *now).then(|| format!("It was saved under “{label}”, and goes on under “{now}”.")));
    let details: String = lines.iter().map(|line| format!("\n  {line}")).collect();
    info!("continuing seed {} on wave {}, with {:.0} points{details}", run.seed, run.stage.wave, run.points);
    let is_in_use = storage.is_in_use(&save);
    driver.replace(Session::new(Playthrough::resume(balance.clone(), checkpoint), Pilot::Person));
    // The save still belongs to the other window, so this one must not move it or remove it.
    if is_in_use {
        lines.insert(0, "Here it goes on as a run of its own.".into());
        return Ok(Some(Alert::new("This run is open in another window", lines.join("\n"))));
    }
    if let Some(recorder) = storage.reopen_record(&save) {
        *driver.recording = Recording::On(Box::new(recorder));
    }
    driver.save.key = Some(save);
    Ok((!lines.is_empty()).then(|| Alert::new("The balance has changed since this run was saved", lines.join("\n"))))
}

/// Begins `run`, for a person or for the bot that the command line names.
pub fn play(launch: &Launch, balance: &Arc<Balance>, run: Run) -> Session {
    let pilot = launch.bot.map_or(Pilot::Person, |kind| Pilot::Bot(Bot::new(kind)));
    Session::new(Playthrough::new(balance.clone(), Setup::wave(run)), pilot)
}

/// Begins the bot's game behind the title screen: a random character, halfway through the first planet.
pub(super) fn attract(balance: &Arc<Balance>) -> Session {
    let planet = &balance.planets[0];
    let character = &balance.characters[rand::random_range(..balance.characters.len())];
    let run = Run::new(rand::random(), character, balance.stage(planet.id, planet.waves.len().div_ceil(2) as u32));
    Session::new(Playthrough::new(balance.clone(), Setup::wave(run)), Pilot::Attract(Bot::new(BotKind::Skilled)))
}

/// Opens the firing range.
pub(super) fn range(balance: &Balance, setup: RangeSetup) -> Result<Session, String> {
    let (range, play) = FiringRange::open(balance, setup).map_err(|errors| errors.to_string())?;
    Ok(Session::new(play, Pilot::Range(Box::new(range))))
}

/// Opens a record at the moment that `from` names, and warns if another version of the simulation made it.
pub(super) fn replay(
    storage: &Storage,
    key: &RecordKey,
    from: ReplayFrom,
    notices: &mut MessageWriter<Notice>,
) -> Result<Session, String> {
    let named = |error| format!("{key} {error}");
    let record = storage.read_record(key).map_err(named)?;
    if record.is_from_another_simulation() {
        let line = "It may play out otherwise. Each wave starts as it was recorded.";
        notices.write(Notice::warning("The simulation has changed since this was recorded", line));
    }
    let mut timeline = record.timeline().map_err(named)?;
    let start = match from {
        ReplayFrom::Start => None,
        ReplayFrom::Wave(planet, wave) => {
            let on = planet.map(|planet| format!(" on {planet}")).unwrap_or_default();
            Some(timeline.start_of_wave(planet, wave).ok_or(format!("{key} has no wave {wave}{on}"))?)
        }
        ReplayFrom::Note(position) => {
            timeline.remarks().nth(position).map(|(moment, _)| timeline.shortly_before(moment, LEAD_IN))
        }
    };
    if let Some(start) = start {
        timeline.go_to(start);
    }
    info!("replaying {key}");
    Ok(Session { timeline, pilot: Pilot::Replay })
}
