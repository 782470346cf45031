//! The lines of a record.

use std::{collections::BTreeMap, env::consts, sync::Arc, time::SystemTime};

use serde::{Deserialize, Serialize};

use crate::{
    arena::{Edit, Hit, Intent, Setup},
    playthrough::{
        Playthrough, WaveResult,
        timeline::{Fault, Rating, Remark},
    },
    run::Command,
    schema::Override,
};

/// Raise it when a line changes so that the last release could not read it, and keep reading the old form.
pub const FORMAT: u32 = 1;
/// Raise it when the same steps come to another checksum than in the last release.
pub const SIMULATION: u32 = 2;

/// The first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    /// The format's version.
    pub headlong_record: u32,
    pub simulation: u32,
    pub build: String,
    pub platform: String,
    pub seed: u64,
    /// The label of the balance that the run began under.
    pub label: String,
    /// Seconds since 1970.
    pub started: u64,
    /// Empty if no name was given.
    pub tester: String,
    /// Who played, if no person did.
    pub bot: Option<String>,
    /// A person took the controls from a bot, a replay or an earlier moment, so the run is nobody's own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub took_over: bool,
}

impl Header {
    pub fn new(play: &Playthrough) -> Self {
        let (build, platform) = (env!("CARGO_PKG_VERSION").into(), format!("{}-{}", consts::ARCH, consts::OS));
        Self {
            headlong_record: FORMAT,
            simulation: SIMULATION,
            build,
            platform,
            seed: play.run().seed,
            label: play.balance().rules.label.clone(),
            started: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            tester: String::new(),
            bot: None,
            took_over: false,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    /// The balance for the `reload` and `wave` lines that follow.
    Balance {
        /// Only those that differ from the balance before, by their names without `.ron`.
        files: BTreeMap<String, String>,
        overrides: Vec<Override>,
        scenario: Option<String>,
    },
    /// An intent's x and y, and how many ticks it was held for.
    Ticks(i8, i8, u8),
    /// One tick on which a power was pressed.
    Press(Intent),
    Choose(Command),
    Edit(Box<Edit>),
    /// What it changed.
    Reload(Vec<String>),
    Again,
    Continue,
    Wave {
        setup: Box<Setup>,
        is_choosing: bool,
        /// The run's ticks, and the checksum of its waves so far.
        ticks: u64,
        earlier_waves: u64,
        /// How many of the `ended` lines so far still count. Playing a wave again drops its result.
        results: usize,
    },
    /// The run's ticks, and the sum.
    Checksum(u64, u64),
    Ended(Arc<WaveResult>),
    LastHits(Box<[Hit]>),
    Note(Box<Remark>),
    Rating(Rating),
    Panic(Fault),
}
