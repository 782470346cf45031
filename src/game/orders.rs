//! What menus, keys, tools and reloads ask of the session.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{
    Frame, Launch,
    hands::Hands,
    opening::{attract, range, replay},
    profile::Lobby,
    screens::{Act, Dialog},
    session::{News, Pilot, Session},
    shelf::{Notice, Reloaded, Shelf},
};
use crate::{
    balance::{Balance, PlanetId},
    lab::Drill,
    playthrough::{Step, scenario::Scenario, timeline::Grain},
    run::{Command, Run},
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
    /// An order that leaves the run, which the player has confirmed although the run is not saved.
    Anyway(Box<Order>),
}

impl Order {
    /// Whether it leaves a run that the player means to come back to.
    fn leaves_the_run(&self) -> bool {
        match self {
            Self::Start(_)
            | Self::Continue(_)
            | Self::Play(_)
            | Self::Range(_)
            | Self::Replay(..)
            | Self::Title
            | Self::Quit => true,
            Self::NewRun | Self::Again | Self::Pause | Self::Resume | Self::Choose(_) | Self::Anyway(_) => false,
        }
    }

    /// The question to ask first, if this order would lose progress that is not saved.
    pub(super) fn question(&self, session: &mut Session, launch: &Launch) -> Option<Dialog> {
        let is_saved_earlier = session.save.is_some();
        let cause = self.leaves_the_run().then(|| session.unsaved_progress(launch))??;
        let loss = if is_saved_earlier {
            "You would lose what you have played since its last save."
        } else {
            "You would lose it."
        };
        let yes = if *self == Self::Quit { "Quit anyway" } else { "Leave anyway" };
        Some(Dialog::asking(
            "This run is not saved",
            format!("{loss}\nThe game {cause}"),
            yes,
            Self::Anyway(Box::new(self.clone())),
        ))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplayFrom {
    Start,
    /// On that planet, or else counted through the run.
    Wave(Option<PlanetId>, u32),
    /// Shortly before the note at this position.
    Note(usize),
}

/// Ticks before a note at which its replay starts.
pub const LEAD_IN: usize = 240;

pub fn plugin(app: &mut App) {
    app.add_message::<Order>().add_systems(
        Update,
        (follow_reloads, obey.run_if(resource_exists::<Session>)).chain().after(Frame::Input).before(Frame::Play),
    );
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
    for order in orders.read().filter(|order| **order != Order::Quit) {
        if let Some(question) = order.question(&mut session, &launch) {
            acts.write(question.open());
            continue;
        }
        let order = if let Order::Anyway(confirmed) = order { confirmed } else { order };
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
