//! Each way in which a session begins.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use super::{
    Launch,
    orders::{LEAD_IN, ReplayFrom},
    profile::Lobby,
    screens::Dialog,
    session::{Pilot, Recording, Session},
    shelf::Notice,
};
use crate::{
    arena::Setup,
    balance::Balance,
    lab::{Bot, BotKind, Drill, Range},
    playthrough::{
        Playthrough,
        scenario::{Rehearsal, Scenario},
    },
    record::{Record, Recorder, Save, Stored},
    run::Run,
    schema::Diagnostics,
};

impl Launch {
    pub(super) fn new_run(&self, balance: &Arc<Balance>, lobby: Option<Lobby>) -> Result<Session, String> {
        if let Some(file) = self.scenario.as_ref().filter(|_| lobby.is_none()) {
            let scenario =
                Scenario::load(file.clone(), balance.sources.clone()).map_err(|errors| errors.to_string())?;
            let play = scenario.start();
            let rehearsal = Rehearsal::new(Arc::new(scenario), &play);
            return Ok(Session::new(play, Pilot::Script(Box::new(rehearsal))));
        }
        // Short enough to read out or type.
        let seed = rand::random_range(0..1_000_000);
        let run = lobby.map_or_else(
            || (self.make_run)(balance, self.seed.unwrap_or(seed)),
            |lobby| Ok(lobby.run(balance, seed)),
        )?;
        Ok(self.play(balance, run))
    }

    /// Under the balance as it is now. Gives a dialog if something is not as the run was left.
    pub(super) fn resume(&self, balance: &Arc<Balance>, path: &Path) -> Result<(Session, Option<Dialog>), String> {
        let Save { label, mut checkpoint } = Save::read(path).map_err(|error| format!("{} {error}", path.display()))?;
        let run = &mut checkpoint.setup.run;
        run.retries += u32::from(!checkpoint.is_choosing);
        let mut lines: Vec<String> =
            run.missing(balance).iter().map(|what| format!("Gone from the balance: {what}")).collect();
        lines
            .extend((!lines.is_empty()).then(|| "You keep what is gone, but it does nothing until it is back.".into()));
        let now = &balance.rules.label;
        lines.extend((label != *now).then(|| format!("It was saved under “{label}”, and goes on under “{now}”.")));
        info!(
            "continuing seed {} on wave {}, with {:.0} points{}",
            run.seed,
            run.stage.wave,
            run.points,
            lines.iter().map(|line| format!("\n  {line}")).collect::<String>()
        );
        let mut session = Session::new(Playthrough::resume(balance.clone(), checkpoint), Pilot::Person);
        let record = self.record_of(path);
        // Its save is still the other window's, so this one must not move it or end it.
        if Recorder::is_in_use(&record) {
            lines.insert(0, "Here it goes on as a run of its own.".into());
            return Ok((session, Some(Dialog::telling("This run is open in another window", lines.join("\n")))));
        }
        session.save = Some(path.into());
        if let Some(recorder) = Recorder::reopen(&record) {
            session.recording = Recording::On(Box::new(recorder));
        }
        let changed = || Dialog::telling("The balance has changed since this run was saved", lines.join("\n"));
        Ok((session, (!lines.is_empty()).then(changed)))
    }

    pub(super) fn play(&self, balance: &Arc<Balance>, run: Run) -> Session {
        let pilot = self.bot.map_or(Pilot::Person, |kind| Pilot::Bot(Bot::new(kind)));
        Session::new(Playthrough::new(balance.clone(), Setup::wave(run)), pilot)
    }
}

pub(super) fn attract(balance: &Arc<Balance>) -> Session {
    let (planet, character) =
        (&balance.planets[0], &balance.characters[rand::random_range(..balance.characters.len())]);
    let run = Run::new(rand::random(), character, balance.stage(planet.id, planet.waves.len().div_ceil(2) as u32));
    Session::new(Playthrough::new(balance.clone(), Setup::wave(run)), Pilot::Attract(Bot::new(BotKind::Skilled)))
}

pub(super) fn range(balance: &Balance, drill: Drill) -> Result<Session, Diagnostics> {
    Range::open(balance, drill).map(|(range, play)| Session::new(play, Pilot::Range(Box::new(range))))
}

pub(super) fn replay(file: &Path, from: ReplayFrom, notices: &mut MessageWriter<Notice>) -> Result<Session, String> {
    let named = |error| format!("{} {error}", file.display());
    let record = Record::open(file).map_err(named)?;
    if record.is_from_another_simulation() {
        let line = "It may play out otherwise. Each wave starts as it was recorded.";
        notices.write(Notice::warning("The simulation has changed since this was recorded", line));
    }
    let mut timeline = record.timeline().map_err(named)?;
    let start = match from {
        ReplayFrom::Start => None,
        ReplayFrom::Wave(planet, wave) => {
            let on = planet.map(|planet| format!(" on {planet}")).unwrap_or_default();
            Some(timeline.start_of_wave(planet, wave).ok_or(format!("{} has no wave {wave}{on}", file.display()))?)
        }
        ReplayFrom::Note(position) => {
            timeline.remarks().nth(position).map(|(moment, _)| timeline.shortly_before(moment, LEAD_IN))
        }
    };
    start.map(|start| timeline.go_to(start));
    info!("replaying {}", file.display());
    Ok(Session::on(timeline, Pilot::Replay))
}
