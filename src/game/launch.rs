//! What the command line has asked of the window.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    notice::Notice,
    storage::{balance_store::BalanceStore, data_folder::RecordKey, profile::Profile},
};
use crate::{
    balance::{Balance, Folder, PlanetId},
    lab::BotKind,
    run::Run,
    schema::SourceFile,
};

/// Makes the run that the command line asks for, from a seed.
pub type RunMaker = Box<dyn Fn(&Balance, u64) -> Result<Run, String> + Send + Sync>;

/// What the game was opened with.
#[derive(Resource)]
pub struct Launch {
    /// Makes a run when the lobby has not chosen one.
    pub make_run: RunMaker,
    /// The seed for `make_run`. Without one, every run has a new seed.
    pub seed: Option<u64>,
    /// The bot that plays in place of a person, if any.
    pub bot: Option<BotKind>,
    /// The scenario file to play in place of a run, if any.
    pub scenario: Option<Arc<SourceFile>>,
    /// Whether play begins at once, without the title screen.
    pub skips_title: bool,
    /// Whether motion is reduced, whatever the settings say.
    pub reduced_motion: bool,
    /// Whether to use the balance that was last opened in the window. True if no option says what to play.
    pub takes_opened_balance: bool,
    /// The record to replay at once, if any, and where in it to start.
    pub replay: Option<(RecordKey, ReplayFrom)>,
}

impl Default for Launch {
    /// The title screen, as with no option at all.
    fn default() -> Self {
        Self {
            make_run: Box::new(|balance, seed| Ok(Run::first(balance, seed))),
            seed: None,
            bot: None,
            scenario: None,
            skips_title: false,
            reduced_motion: false,
            takes_opened_balance: true,
            replay: None,
        }
    }
}

/// Where in a record a replay starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplayFrom {
    /// At the start of the record.
    Start,
    /// At the wave of this number on this planet. Without a planet, the number may also count through the run.
    Wave(Option<PlanetId>, u32),
    /// Shortly before the tester's note with this index.
    Note(usize),
}

/// Switches to the balance that was last opened in the window, unless the command line says what to play.
///
/// A page that comes with another balance than last time plays by that, since a designer has uploaded it to be played.
pub fn take_up_last_balance(
    launch: Res<Launch>,
    mut profile: ResMut<Profile>,
    mut store: ResMut<BalanceStore>,
    mut notices: MessageWriter<Notice>,
) {
    if let Some(fingerprint) = store.balance().filter(|_| cfg!(browser)).map(|balance| balance.fingerprint())
        && profile.page_balance.replace(fingerprint) != Some(fingerprint)
        && profile.balance.take().is_some()
    {
        notices.write(Notice::warning("This page has a new balance", "It takes the place of the one that you opened."));
    }
    if let Some(folder) = profile.balance.as_ref().filter(|_| launch.takes_opened_balance)
        && let Err(cause) = store.switch_to(Folder::At(folder.into()))
    {
        notices.write(Notice::warning("The balance that you opened cannot be used, so this is the usual one", cause));
    }
}
