//! What menus, keys, tools and reloads ask of the session.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{
    prelude::*,
    window::{WindowCloseRequested, WindowFocused},
};

use super::{
    Frame, Launch,
    hands::Hands,
    session::{News, Picker, Pilot, Session},
    shelf::{Notice, Reloaded, Shelf},
    view::camera::Covered,
};
use crate::{
    arena::Setup,
    balance::{Balance, Hand, Pair, PowerId},
    lab::{Bot, BotKind, Drill, Range},
    playthrough::{
        Playthrough, Step,
        scenario::{Rehearsal, Scenario},
        timeline::Grain,
    },
    record::Record,
    run::{Command, Run},
    schema::Diagnostics,
};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Order {
    NewRun,
    /// Plays this run, from the stage that it is at.
    Play(Run),
    Range(Drill),
    /// Watches a record, from its start or from that of a wave.
    Replay(PathBuf, Option<u32>),
    /// The same wave, seed and build, under the balance as it is now.
    Again,
    Title,
    Pause,
    Resume,
    Choose(Command),
    /// Opens the picker: on the title for a new run, and otherwise for this one.
    Pick,
    PickHand(Hand),
    PickPower(PowerId),
    /// Closes the picker with its pair. `Resume` closes it without.
    Picked,
    /// Asks first if there are unsaved edits.
    Quit,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Order>()
        .add_systems(Update, ((pause_on_lost_focus, replay_dropped_files).in_set(Frame::Input), quit))
        .add_systems(
            Update,
            (follow_reloads, obey.run_if(resource_exists::<Session>)).chain().after(Frame::Input).before(Frame::Play),
        );
}

impl Launch {
    fn new_run(&self, balance: &Arc<Balance>, powers: Option<Pair>) -> Result<Session, String> {
        if let Some(file) = &self.scenario {
            let scenario =
                Scenario::load(file.clone(), balance.sources.clone()).map_err(|errors| errors.to_string())?;
            let play = scenario.start();
            let rehearsal = Rehearsal::new(Arc::new(scenario), &play);
            return Ok(Session::new(play, Pilot::Script(Box::new(rehearsal))));
        }
        // Short enough to read out or type.
        let seed = self.seed.unwrap_or_else(|| rand::random_range(0..1_000_000));
        let run = (self.make_run)(balance, seed)?;
        Ok(self.play(balance, Run { powers: powers.unwrap_or(run.powers), ..run }))
    }

    fn play(&self, balance: &Arc<Balance>, run: Run) -> Session {
        let pilot = self.bot.map_or(Pilot::Person, |kind| Pilot::Bot(Bot::new(kind)));
        Session::new(Playthrough::new(balance.clone(), Setup::wave(run)), pilot)
    }
}

fn attract(balance: &Arc<Balance>) -> Session {
    let planet = &balance.planets[0];
    let run = Run {
        stage: balance.stage(planet.id, planet.waves.len().div_ceil(2) as u32),
        ..Run::first(balance, rand::random())
    };
    Session::new(Playthrough::new(balance.clone(), Setup::wave(run)), Pilot::Attract(Bot::new(BotKind::Skilled)))
}

fn range(balance: &Balance, drill: Drill) -> Result<Session, Diagnostics> {
    Range::open(balance, drill).map(|(range, play)| Session::new(play, Pilot::Range(Box::new(range))))
}

fn refusal(title: &str, error: impl ToString) -> Notice {
    let error = error.to_string();
    warn!("{title}: {error}");
    Notice { lines: error.lines().map(String::from).collect(), ..Notice::new(title) }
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
        let replay = launch.replay.clone().map(|(file, wave)| Order::Replay(file, wave));
        orders.write_batch(replay.or(launch.skips_title.then_some(Order::NewRun)));
        return;
    };
    match &session.pilot {
        // Figures from before the change would spoil the measurement.
        Pilot::Range(open) => {
            let mut drill = open.drill.clone();
            drill.follow(&session.balance().renames(balance));
            orders.write(Order::Range(drill));
        }
        // A record plays by its own balances.
        Pilot::Replay => {}
        _ => session.reload(balance, &mut news, &mut notices),
    }
}

fn replay(file: &Path, wave: Option<u32>, notices: &mut MessageWriter<Notice>) -> Result<Session, String> {
    let named = |error| format!("{} {error}", file.display());
    let record = Record::open(file).map_err(named)?;
    if record.is_from_another_simulation() {
        let line = "It may play out otherwise. Each wave starts as it was recorded.";
        notices.write(refusal("The simulation has changed since this was recorded", line));
    }
    let mut timeline = record.timeline().map_err(named)?;
    if let Some(wave) = wave {
        let start = timeline
            .waves()
            .find(|(_, start)| start.setup.run.stage.wave == wave)
            .ok_or(format!("{} has no wave {wave}", file.display()))?;
        timeline.go_to(start.0);
    }
    info!("replaying {}", file.display());
    Ok(Session::on(timeline, Pilot::Replay))
}

fn replay_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut orders: MessageWriter<Order>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            orders.write(Order::Replay(path_buf.clone(), None));
        }
    }
}

fn obey(
    mut orders: MessageReader<Order>,
    mut session: ResMut<Session>,
    (launch, shelf): (Res<Launch>, Res<Shelf>),
    mut news: MessageWriter<News>,
    mut notices: MessageWriter<Notice>,
    mut picked: Local<Option<Pair>>,
) {
    let Some(balance) = shelf.balance() else { return };
    for order in orders.read() {
        let next = match (order, &session.pilot) {
            (Order::Title, _) => Ok(attract(balance)),
            (Order::Replay(file, wave), _) => replay(file, *wave, &mut notices),
            (Order::Play(run), _) => Ok(launch.play(balance, run.clone())),
            (Order::Range(drill), _) => range(balance, drill.clone()).map_err(|errors| errors.to_string()),
            (Order::NewRun | Order::Again, Pilot::Range(open)) => {
                range(balance, open.drill.clone()).map_err(|errors| errors.to_string())
            }
            (Order::NewRun, _) | (Order::Again, Pilot::Script(_)) => launch.new_run(balance, *picked),
            (Order::Picked, Pilot::Attract(_)) => {
                *picked = session.picker.map(|picker| picker.pair);
                launch.new_run(balance, *picked)
            }
            (Order::Pick, pilot) => {
                let for_a_new_run = picked.unwrap_or(balance.characters[0].powers);
                let pair = if matches!(pilot, Pilot::Attract(_)) { for_a_new_run } else { session.play().run().powers };
                session.picker = Some(Picker { pair, hand: Hand::Up });
                continue;
            }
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
            Err(error) => _ = notices.write(refusal("That cannot be played", error)),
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
            Err(errors) => _ = notices.write(refusal("The scenario does not fit this balance", errors)),
        }
    }

    fn obey(&mut self, order: &Order, news: &mut MessageWriter<News>) {
        match *order {
            Order::Pause if !self.paused && !self.play().is_over() => {
                self.paused = true;
                info!("paused at tick {}", self.play().ticks());
            }
            Order::Resume if self.paused => self.paused = false,
            Order::Resume => self.picker = None,
            Order::PickHand(hand) => self.picker.iter_mut().for_each(|picker| picker.hand = hand),
            Order::PickPower(power) => {
                self.picker =
                    self.picker.map(|Picker { pair, hand }| Picker { pair: pair.with(hand, power), hand: hand.other() })
            }
            Order::Picked => {
                let pair = self
                    .picker
                    .take()
                    .map(|picker| picker.pair)
                    .filter(|&pair| pair != self.play().run().powers)
                    .unwrap_or_default();
                for (hand, power) in pair.by_hand() {
                    self.step(Step::Choose(Command::Equip(hand, power)), news);
                }
            }
            Order::Choose(command) => self.step(Step::Choose(command), news),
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
    let is_playing = matches!(session.pilot, Pilot::Person) && covered.0 == 0.0;
    for change in changes.read() {
        if std::mem::replace(&mut *had_focus, change.focused) && !change.focused && is_playing {
            orders.write(Order::Pause);
        }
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
