//! What menus, keys, tools and reloads ask of the session.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{
    input::gamepad::GamepadConnectionEvent,
    prelude::*,
    window::{WindowCloseRequested, WindowFocused},
};

use super::{
    Frame, Launch,
    hands::Hands,
    profile::Lobby,
    screens::{Act, Dialog},
    session::{News, Pilot, Recording, Session},
    shelf::{Notice, Reloaded, Shelf},
    view::camera::Covered,
};
use crate::{
    arena::Setup,
    balance::Balance,
    lab::{Bot, BotKind, Drill, Range},
    playthrough::{
        Playthrough, Step,
        scenario::{Rehearsal, Scenario},
        timeline::Grain,
    },
    record::{Record, Recorder, Save, Stored},
    run::{Command, Run},
    schema::Diagnostics,
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Order {
    Start(Lobby),
    /// Another run like the last, which is given up.
    NewRun,
    /// Goes on from this save.
    Continue(PathBuf),
    /// Plays this run, from the stage that it is at.
    Play(Box<Run>),
    Range(Box<Drill>),
    Replay(PathBuf, ReplayFrom),
    /// The same wave, seed and build, under the balance as it is now.
    Again,
    Title,
    Pause,
    Resume,
    Choose(Command),
    /// Asks first if there are unsaved edits.
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplayFrom {
    Start,
    /// The first of that number. On later planets the count goes on.
    Wave(u32),
    /// Shortly before the note at this position.
    Note(usize),
}

/// Ticks before a note at which its replay starts.
pub const LEAD_IN: usize = 240;

pub fn plugin(app: &mut App) {
    app.add_message::<Order>()
        .add_systems(Update, ((pause_on_lost_focus, pause_on_lost_pad).in_set(Frame::Input), quit))
        .add_systems(
            Update,
            (follow_reloads, obey.run_if(resource_exists::<Session>)).chain().after(Frame::Input).before(Frame::Play),
        );
}

impl Launch {
    fn new_run(&self, balance: &Arc<Balance>, lobby: Option<Lobby>) -> Result<Session, String> {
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

    /// Under the balance as it is now. Gives a dialog if that lacks something, or is another one.
    fn resume(&self, balance: &Arc<Balance>, path: &Path) -> Result<(Session, Option<Dialog>), String> {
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
        session.save = Some(path.into());
        if let Some(recorder) = Recorder::reopen(&self.record_of(path)) {
            session.recording = Recording::On(Box::new(recorder));
        }
        Ok((
            session,
            (!lines.is_empty())
                .then(|| Dialog::telling("The balance has changed since this run was saved", lines.join("\n"))),
        ))
    }

    fn play(&self, balance: &Arc<Balance>, run: Run) -> Session {
        let pilot = self.bot.map_or(Pilot::Person, |kind| Pilot::Bot(Bot::new(kind)));
        Session::new(Playthrough::new(balance.clone(), Setup::wave(run)), pilot)
    }
}

fn attract(balance: &Arc<Balance>) -> Session {
    let (planet, character) =
        (&balance.planets[0], &balance.characters[rand::random_range(..balance.characters.len())]);
    let run = Run::new(rand::random(), character, balance.stage(planet.id, planet.waves.len().div_ceil(2) as u32));
    Session::new(Playthrough::new(balance.clone(), Setup::wave(run)), Pilot::Attract(Bot::new(BotKind::Skilled)))
}

fn range(balance: &Balance, drill: Drill) -> Result<Session, Diagnostics> {
    Range::open(balance, drill).map(|(range, play)| Session::new(play, Pilot::Range(Box::new(range))))
}

/// The first good balance opens the session. Each later one goes under it.
fn follow_reloads(
    mut commands: Commands,
    mut reloads: MessageReader<Reloaded>,
    session: Option<ResMut<Session>>,
    launch: Res<Launch>,
    mut orders: MessageWriter<Order>,
    mut news: MessageWriter<News>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(Reloaded(balance)) = reloads.read().last() else { return };
    let Some(mut session) = session else {
        commands.insert_resource(attract(balance));
        let replay = launch.replay.clone().map(|(file, from)| Order::Replay(file, from));
        orders.write_batch(replay.or(launch.skips_title.then_some(Order::NewRun)));
        return;
    };
    match &session.pilot {
        // Figures from before the change would spoil the measurement.
        Pilot::Range(open) => {
            let mut drill = open.drill.clone();
            drill.follow(&session.balance().renames(balance));
            orders.write(Order::Range(Box::new(drill)));
        }
        // A record plays by its own balances.
        Pilot::Replay => {}
        _ => session.reload(balance, &mut news, &mut notices),
    }
}

fn replay(file: &Path, from: ReplayFrom, notices: &mut MessageWriter<Notice>) -> Result<Session, String> {
    let named = |error| format!("{} {error}", file.display());
    let record = Record::open(file).map_err(named)?;
    if record.is_from_another_simulation() {
        let line = "It may play out otherwise. Each wave starts as it was recorded.";
        notices.write(Notice::warning("The simulation has changed since this was recorded", line));
    }
    let mut timeline = record.timeline().map_err(named)?;
    let start = match from {
        ReplayFrom::Start => None,
        ReplayFrom::Wave(wave) => {
            Some(timeline.start_of_wave(wave).ok_or(format!("{} has no wave {wave}", file.display()))?)
        }
        ReplayFrom::Note(position) => {
            timeline.remarks().nth(position).map(|(moment, _)| timeline.shortly_before(moment, LEAD_IN))
        }
    };
    start.map(|start| timeline.go_to(start));
    info!("replaying {}", file.display());
    Ok(Session::on(timeline, Pilot::Replay))
}

fn obey(
    mut orders: MessageReader<Order>,
    mut session: ResMut<Session>,
    (launch, shelf): (Res<Launch>, Res<Shelf>),
    mut news: MessageWriter<News>,
    mut notices: MessageWriter<Notice>,
    mut acts: MessageWriter<Act>,
    mut lobby: Local<Option<Lobby>>,
) {
    let Some(balance) = shelf.balance() else { return };
    for order in orders.read() {
        let next = match (order, &session.pilot) {
            (Order::Title, _) => Ok(attract(balance)),
            (Order::Replay(file, from), _) => replay(file, *from, &mut notices),
            (Order::Play(run), _) => Ok(launch.play(balance, (**run).clone())),
            (Order::Range(drill), _) => range(balance, (**drill).clone()).map_err(|errors| errors.to_string()),
            (Order::NewRun | Order::Again, Pilot::Range(open)) => {
                range(balance, open.drill.clone()).map_err(|errors| errors.to_string())
            }
            (Order::Start(chosen), _) => launch.new_run(balance, Some(*lobby.insert(*chosen))),
            (Order::NewRun, _) | (Order::Again, Pilot::Script(_)) => {
                launch.new_run(balance, *lobby).inspect(|_| _ = session.drop_save())
            }
            (Order::Continue(path), _) => launch.resume(balance, path).map(|(next, dialog)| {
                let Run { character, powers, difficulty, .. } = *next.play().run();
                *lobby = Some(Lobby { character: Some(character), powers: Some(powers), difficulty, seed: None });
                acts.write_batch(dialog.map(Dialog::open));
                next
            }),
            (Order::Pause | Order::Again | Order::Choose(_), Pilot::Attract(_)) | (Order::Quit, _) => continue,
            (order, _) => {
                if *order == Order::Again {
                    session.take_over(&shelf, &mut news, &mut notices);
                }
                session.obey(order, &mut news);
                continue;
            }
        };
        match next {
            Ok(next) => session.replace(next, &mut news),
            Err(error) => _ = notices.write(Notice::warning("That cannot be played", error)),
        }
    }
}

impl Session {
    /// A scenario's own entries and overrides go on top of the new balance too.
    pub fn reload(
        &mut self,
        balance: &Arc<Balance>,
        news: &mut MessageWriter<News>,
        notices: &mut MessageWriter<Notice>,
    ) {
        let staged = self.balance().sources.scenario.clone().map(|file| Scenario::load(file, balance.sources.clone()));
        match staged.map_or(Ok(balance.clone()), |scenario| scenario.map(|scenario| scenario.balance)) {
            Ok(balance) if Arc::ptr_eq(&balance, self.play().balance()) && self.timeline.is_waiting() => {}
            Ok(balance) => self.step(Step::Reload(balance), news),
            Err(errors) => _ = notices.write(Notice::warning("The scenario does not fit this balance", errors)),
        }
    }

    fn obey(&mut self, order: &Order, news: &mut MessageWriter<News>) {
        match *order {
            Order::Pause if !self.paused && !self.play().is_over() => {
                self.paused = true;
                info!("paused at tick {}", self.play().ticks());
            }
            Order::Resume => self.paused = false,
            Order::Choose(command) if self.is_in_hand() => self.step(Step::Choose(command), news),
            Order::Again => {
                self.paused = false;
                self.step(Step::Again, news);
                // A tick that was halted halfway ends first.
                if self.timeline.upcoming().is_some() {
                    self.run(Grain::Step, &mut Hands::default(), news);
                    self.take_pending(news);
                }
            }
            _ => {}
        }
    }
}

/// A new window is told that it has no focus before it gets it, so only a real loss counts.
fn pause_on_lost_focus(
    mut changes: MessageReader<WindowFocused>,
    session: Res<Session>,
    covered: Res<Covered>,
    mut orders: MessageWriter<Order>,
    mut had_focus: Local<bool>,
) {
    // With a panel open, a designer who turns to the editor wants to see the game go on.
    let is_playing = session.is_in_hand() && session.is_live() && covered.0 == 0.0;
    for change in changes.read() {
        if std::mem::replace(&mut *had_focus, change.focused) && !change.focused && is_playing {
            orders.write(Order::Pause);
        }
    }
}

fn pause_on_lost_pad(
    mut changes: MessageReader<GamepadConnectionEvent>,
    session: Res<Session>,
    mut orders: MessageWriter<Order>,
) {
    if changes.read().any(GamepadConnectionEvent::disconnected) && session.takes_controls() {
        orders.write(Order::Pause);
    }
}

fn quit(
    mut orders: MessageReader<Order>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut shelf: ResMut<Shelf>,
    mut exit: MessageWriter<AppExit>,
) {
    if orders.read().filter(|order| **order == Order::Quit).count() + closes.read().count() == 0 {
        return;
    }
    if shelf.has_unsaved_edits() {
        shelf.quit_pending = true;
        info!("there are unsaved edits: asking before quitting");
    } else {
        exit.write(AppExit::Success);
    }
}
