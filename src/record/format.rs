//! The lines of a record, and the version numbers of its format and of the simulation.

use std::{collections::BTreeMap, env::consts, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    arena::{DescribedHit, Edit, Intent, Setup},
    playthrough::{
        Playthrough, WaveResult,
        timeline::{PanicReport, Rating, Remark},
    },
    run::Command,
    schema::Override,
};

/// The version of the record format. Raise it when a line changes so that the last release could not read it, and keep
/// reading the old form.
pub const FORMAT: u32 = 1;
/// The version of the simulation. Raise it when the same steps come to another checksum than in the last release.
/// Raising it needs new golden runs (`RECORD_GOLDEN=1 cargo test golden`).
pub const SIMULATION: u32 = 2;

/// The first line of a record.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    /// The format's version.
    pub headlong_record: u32,
    /// The [`SIMULATION`] number of the game that wrote the record.
    pub simulation: u32,
    /// The version of the game that wrote the record.
    pub build: String,
    /// The architecture and operating system, such as `x86_64-linux`.
    pub platform: String,
    /// The run's seed.
    pub seed: u64,
    /// The label of the balance that the run began under.
    pub label: String,
    /// The time at which the record began, in seconds since 1970.
    pub started: u64,
    /// The tester's name, which is empty if none was given.
    pub tester: String,
    /// The bot that played, or `None` if a person did.
    pub bot: Option<String>,
    /// Whether a person took the controls from a bot, a replay or an earlier moment, so that the run is nobody's own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub took_over: bool,
}

impl Header {
    /// Makes the header for a record of `play` that begins now, with no tester and no bot.
    pub fn new(play: &Playthrough) -> Self {
        let platform = format!("{}-{}", consts::ARCH, if cfg!(browser) { "browser" } else { consts::OS });
        let build = env!("CARGO_PKG_VERSION").into();
        Self {
            headlong_record: FORMAT,
            simulation: SIMULATION,
            build,
            platform,
            seed: play.run().seed,
            label: play.balance().rules.label.clone(),
            started: jiff::Timestamp::now().as_second().try_into().unwrap_or_default(),
            tester: String::new(),
            bot: None,
            took_over: false,
        }
    }
}

/// A line of a record after the header. Most stand for one entry of the timeline's log.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordLine {
    /// The balance for the `reload` and `wave` lines that follow.
    Balance {
        /// The text of each file that differs from the balance before, by its name without `.ron`.
        files: BTreeMap<String, String>,
        /// Every further file of a kind, by its path in the folder, with its text if that differs from before.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        parts: BTreeMap<String, Option<String>>,
        /// All the overrides that apply to the files.
        overrides: Vec<Override>,
        /// The text of the scenario file, if the run is a scenario.
        scenario: Option<String>,
    },
    /// An intent's x and y, and how many ticks it was held for.
    Ticks(i8, i8, u8),
    /// One tick on which a power was pressed.
    Press(Intent),
    /// A command between waves.
    Choose(Command),
    /// A change to the arena by the debugger or a scenario.
    Edit(Box<Edit>),
    /// A reload of the balance, with its changes in words.
    Reload(Vec<String>),
    /// A restart of the wave.
    Again,
    /// The run was loaded from its save. The `wave` line that follows says where it stands.
    Continue,
    /// The checkpoint from which a wave starts or a loaded run goes on.
    Wave {
        /// The run and the arena's setup for the wave.
        setup: Box<Setup>,
        /// Whether the run is at the stop before the wave.
        is_choosing: bool,
        /// The run's ticks so far.
        ticks: u64,
        /// The combined checksum of the waves so far.
        earlier_waves: u64,
        /// How many of the `ended` lines so far still count. Playing a wave again drops its result.
        results: usize,
    },
    /// The run's ticks, and its checksum after that many.
    Checksum(u64, u64),
    /// The result of a wave that has ended.
    Ended(Arc<WaveResult>),
    /// The last hits on the player before a death.
    LastHits(Box<[DescribedHit]>),
    /// A tester's remark.
    Note(Box<Remark>),
    /// A tester's rating of the run.
    Rating(Rating),
    /// The panic that ended the run. No line may follow it.
    Panic(PanicReport),
}
