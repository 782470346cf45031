//! `headlong play` and `headlong bench window`, which open the game.

use crate::cli::{
    args::{Common, Frames, Play},
    output::{Failure, Report},
};

const WITHOUT_A_WINDOW: &str = "`headlong sim` plays without one";

/// Fails, since this build has no window.
#[cfg(not(feature = "window"))]
pub fn run(_: &Common, _: Play, _: Option<Frames>) -> Result<Report, Failure> {
    Err(Failure::Other(format!("this build has no window. {WITHOUT_A_WINDOW}")))
}

/// Opens the game. With `timed_frames`, it quits after that many and says how long they took.
#[cfg(feature = "window")]
pub fn run(
    common: &Common,
    Play { mut choice, scenario, replay, reduced_motion }: Play,
    timed_frames: Option<Frames>,
) -> Result<Report, Failure> {
    use super::{bench, replay};
    use crate::{
        game::{
            self,
            launch::{Launch, ReplayFrom},
            storage::{
                balance_store::BalanceStore,
                data_folder::{RecordKey, Storage},
            },
        },
        playthrough::scenario::Scenario,
        record::Record,
        schema::{Diagnostics, SourceFile},
    };

    let launched = std::time::Instant::now();
    let scenario = scenario.map(|file| SourceFile::read(&file)).transpose().map_err(Diagnostics::from)?;
    // A record's planet need not be in the balance on disk.
    let from = match (replay.as_ref().and_then(|_| choice.planet.take()), choice.wave) {
        (None, None) => ReplayFrom::Start,
        (planet, wave) => ReplayFrom::Wave(planet.as_deref().map(Into::into), wave.unwrap_or(1)),
    };
    let replay = replay.map(|file| replay::only_record(&file)).transpose()?;
    if let Some(file) = &replay {
        Record::open(file).and_then(Record::timeline).map_err(replay::refusal(file))?;
    }
    let no_folder = || Failure::Usage("this system has no data folder: give one with --data-dir".into());
    let data_folder = common.data_folder().ok_or_else(no_folder)?;
    let store = BalanceStore::open(common.folder(), common.set.clone());
    // The window waits for broken files to be fixed. No save can fix the command line, so that is refused here.
    if let Some(balance) = store.balance() {
        choice.run(balance, 0).map_err(Failure::Usage)?;
        scenario.iter().try_for_each(|file| Scenario::load(file.clone(), balance.raw.clone()).map(drop))?;
    } else if let Some(errors) =
        store.errors.as_ref().filter(|errors| errors.0.iter().all(|error| error.file == "--set"))
    {
        return Err(errors.clone().into());
    }
    let launch = Launch {
        reduced_motion,
        takes_opened_balance: common.balance.is_none()
            && common.set.is_empty()
            && scenario.is_none()
            && choice == Default::default(),
        replay: replay.map(|file| (RecordKey::new(file), from)),
        seed: choice.seed,
        bot: choice.bot,
        skips_title: scenario.is_some() || choice != Default::default(),
        scenario,
        make_run: Box::new(move |balance, seed| choice.run(balance, seed)),
    };
    let mut app = game::desktop::open_window(timed_frames.is_none())
        .map_err(|error| Failure::Other(format!("{error}. {WITHOUT_A_WINDOW}")))?;
    let user = directories::UserDirs::new().filter(|_| common.data_dir.is_none());
    let downloads = user.and_then(|user| Some(user.download_dir()?.into()));
    game::add_to(&mut app, launch, Storage::new(data_folder).with_downloads(downloads), store);
    let laps = timed_frames.map(|Frames { frames, speed }| game::stopwatch::attach(&mut app, frames, speed));
    let failed = app.add_plugins(crate::tools::plugin).run().is_error();
    if let Some(laps) = laps {
        return bench::window(launched, &laps.try_iter().collect::<Vec<_>>());
    }
    Ok(Report { text: String::new(), json: serde_json::json!({ "ok": !failed }), failed })
}
