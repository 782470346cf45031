//! What menus, keys, tools and reloads ask of the session.

use bevy::prelude::*;

use super::{Session, driver::Driver, pilot::Pilot, starting};
use crate::{
    game::{
        frame::Frame,
        launch::{Launch, ReplayFrom},
        notice::{Alert, Notice},
        storage::{
            balance_store::BalanceStore,
            data_folder::{RecordKey, SaveKey, Storage},
            opening::RecordOpened,
            profile::Lobby,
        },
    },
    lab::RangeSetup,
    playthrough::{Step, timeline::StepSize},
    run::{Command, Run},
};

/// A request to change or replace the session, which `handle_requests` carries out.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum SessionRequest {
    /// Starts the run that the lobby has chosen.
    Start(Lobby),
    /// Gives up this run, and starts another like it.
    NewRun,
    /// Goes on from this save.
    Continue(SaveKey),
    /// Plays this run, from the stage that it is at.
    Play(Box<Run>),
    /// Opens the firing range with this setup.
    Range(Box<RangeSetup>),
    /// Replays this record from this point.
    Replay(RecordKey, ReplayFrom),
    /// Plays the wave again with the same seed and build, under the current balance.
    Again,
    /// Leaves the run for the title screen.
    Title,
    /// Pauses the game, unless the run is over.
    Pause,
    /// Ends the pause.
    Resume,
    /// Makes a person's choice between waves.
    Choose(Command),
    /// Quits the game, after asking about a run or edits that are not saved.
    Quit,
    /// A request that leaves the run, which the player has confirmed although the run is not saved.
    Anyway(Box<SessionRequest>),
}

impl SessionRequest {
    /// Whether the request leaves a run that the player means to come back to.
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
}

/// The number of ticks before a note at which its replay starts.
pub const LEAD_IN: usize = 240;

/// A request would lose progress that could not be saved. The screens ask the player, and may send it again as `Anyway`.
#[derive(Message, Clone, Debug)]
pub struct UnsavedRun {
    /// The request that was held back.
    pub request: SessionRequest,
    /// Why the save fails.
    pub cause: String,
}

/// Handles requests after the frame's input, and before its ticks.
pub fn plugin(app: &mut App) {
    let handle_requests = handle_requests.run_if(resource_exists::<Session>);
    app.add_message::<SessionRequest>()
        .add_message::<UnsavedRun>()
        .add_systems(Update, handle_requests.after(Frame::Input).before(Frame::Play));
}

/// Carries out this frame's requests, except `Quit`, which `leaving` handles because it needs no session.
pub fn handle_requests(
    (mut requests, mut records): (MessageReader<SessionRequest>, MessageReader<RecordOpened>),
    mut driver: Driver,
    (launch, storage, store): (Res<Launch>, Res<Storage>, Res<BalanceStore>),
    (mut alerts, mut questions): (MessageWriter<Alert>, MessageWriter<UnsavedRun>),
    mut lobby: Local<Option<Lobby>>,
) {
    let Some(balance) = store.balance() else { return };
    let opened = records.read().map(|record| SessionRequest::Replay(record.0.clone(), ReplayFrom::Start));
    for request in opened.chain(requests.read().cloned()).filter(|request| *request != SessionRequest::Quit) {
        if request.leaves_the_run()
            && let Some(cause) = driver.save.unsaved_progress(&storage, &driver.session, &mut driver.recording)
        {
            questions.write(UnsavedRun { request, cause });
            continue;
        }
        let request = if let SessionRequest::Anyway(confirmed) = request { *confirmed } else { request };
        let next = match (request, &driver.session.pilot) {
            (SessionRequest::Title, _) => Ok(starting::attract(balance)),
            (SessionRequest::Replay(record, from), _) => starting::replay(&storage, &record, from, &mut driver.notices),
            (SessionRequest::Play(run), _) => Ok(starting::play(&launch, balance, *run)),
            (SessionRequest::Range(setup), _) => starting::range(balance, *setup),
            (SessionRequest::NewRun | SessionRequest::Again, Pilot::Range(open)) => {
                starting::range(balance, open.setup.clone())
            }
            (SessionRequest::Start(chosen), _) => starting::new_run(&launch, balance, Some(*lobby.insert(chosen))),
            (SessionRequest::NewRun, _) | (SessionRequest::Again, Pilot::Script(_)) => {
                let next = starting::new_run(&launch, balance, *lobby);
                if next.is_ok() {
                    storage.remove_save(&mut driver.save.key).ok();
                }
                next
            }
            (SessionRequest::Continue(save), _) => match starting::resume(&mut driver, &storage, balance, save) {
                Ok(alert) => {
                    let Run { character, powers, difficulty, .. } = *driver.session.play().run();
                    *lobby = Some(Lobby { character: Some(character), powers: Some(powers), difficulty, seed: None });
                    alerts.write_batch(alert);
                    continue;
                }
                Err(error) => Err(error),
            },
            (SessionRequest::Pause | SessionRequest::Again | SessionRequest::Choose(_), Pilot::Attract(_)) => continue,
            (request, _) => {
                change_session(&mut driver, &store, &request);
                continue;
            }
        };
        match next {
            Ok(next) => driver.replace(next),
            Err(error) => {
                driver.notices.write(Notice::warning("That cannot be played", error));
            }
        }
    }
}

/// Carries out a request that keeps the session.
fn change_session(driver: &mut Driver, store: &BalanceStore, request: &SessionRequest) {
    match *request {
        SessionRequest::Pause if !driver.pacing.paused && !driver.session.play().is_over() => {
            driver.pacing.paused = true;
            info!("paused at tick {}", driver.session.play().ticks());
        }
        SessionRequest::Resume => driver.pacing.paused = false,
        SessionRequest::Choose(command) if driver.session.is_person_in_control() => driver.step(Step::Choose(command)),
        SessionRequest::Again => {
            driver.take_over(store);
            driver.pacing.paused = false;
            driver.step(Step::Again);
            // A tick that was halted halfway ends first.
            if driver.session.timeline.upcoming().is_some() {
                driver.run(StepSize::Step);
                driver.take_pending();
            }
        }
        _ => {}
    }
}
