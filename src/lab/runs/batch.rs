//! Many runs at once. A run follows from its seed alone, so neither threads nor machines can change a result.

use std::{
    collections::BTreeMap,
    fmt, io,
    path::Path,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use serde::{Deserialize, Serialize};

use super::{
    outcome::{PowerLine, RunResult},
    provenance::Provenance,
    sim::{guarded, simulate},
};
use crate::{balance::Balance, lab::bots::BotKind, record::SIMULATION, run::Run};

/// One of the setups that are played on the same seeds, like an arm of an experiment.
#[derive(Clone)]
pub struct Arm {
    /// The balance to play under.
    pub balance: Arc<Balance>,
    /// The run to start from, with the first seed.
    pub run: Run,
    /// The bot that plays.
    pub bot: BotKind,
}

/// Who played a batch.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayedBy {
    /// A bot, by the name of its kind.
    Bot(String),
    /// A person, by a name that may be empty.
    Tester(String),
}

impl fmt::Display for PlayedBy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bot(kind) => write!(f, "the {kind} bot"),
            Self::Tester(name) if name.is_empty() => f.write_str("an unnamed tester"),
            Self::Tester(name) => write!(f, "tester {name}"),
        }
    }
}

/// Runs that differ only in their seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// Who played the runs.
    #[serde(flatten)]
    pub player: PlayedBy,
    /// The command-line options that choose the runs' start, such as the character and the pins.
    pub options: String,
    /// The runs, in the order of their seeds. Testers' runs are in the order in which they began.
    pub runs: Vec<RunResult>,
    /// The balance that the runs were played under.
    pub balance: Arc<Provenance>,
}

impl Batch {
    /// The version of what `sim --json` prints.
    pub const FORMAT: u32 = 1;

    /// Gives the runs that count in statistics. See [`RunResult::counts`].
    pub fn counted(&self) -> impl Iterator<Item = &RunResult> + Clone {
        self.runs.iter().filter(|run| run.counts())
    }

    /// Gives each power's totals by its path, over the runs that count.
    pub fn powers(&self) -> BTreeMap<&str, PowerLine> {
        let mut sums: BTreeMap<&str, PowerLine> = BTreeMap::new();
        for (path, line) in self.counted().flat_map(|run| &run.powers) {
            sums.entry(path).or_default().add(*line);
        }
        sums
    }

    /// Gives the command that shows one of a bot's runs, under the same `--balance`. `None` for a tester's batch.
    pub fn watch(&self, seed: impl fmt::Display) -> Option<String> {
        let PlayedBy::Bot(bot) = &self.player else { return None };
        let words = self.options.split_whitespace().chain(self.balance.overrides.iter().flat_map(|set| ["--set", set]));
        // `KIND=ID` needs no quotes, though `shlex` would give it some.
        let is_plain =
            |word: &str| word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.=".contains(letter));
        let quoted = ["--bot", bot]
            .into_iter()
            .chain(words)
            .map(|word| if is_plain(word) { Some(word.into()) } else { shlex::try_quote(word).ok() });
        Some(format!("headlong play --seed {seed} {}", quoted.collect::<Option<Vec<_>>>()?.join(" ")))
    }
}

/// Plays `runs` seeds of every arm, seed by seed, so that a batch which is stopped early is still fair to them all.
///
/// Setting `stop` ends it early. So does a record that cannot be written, whose error comes with the finished runs.
pub fn play_batches(
    arms: &[Arm],
    runs: u64,
    jobs: usize,
    record_in: Option<&Path>,
    stop: &AtomicBool,
    on_finished: impl Fn() + Sync,
) -> (Vec<Batch>, Option<io::Error>) {
    let failure = OnceLock::new();
    let next = AtomicU64::new(0);
    let count = arms.len() as u64;
    let work = || {
        let mut done = Vec::new();
        while let number = next.fetch_add(1, Relaxed)
            && number < runs * count
            && !stop.load(Relaxed)
        {
            let Arm { balance, run, bot } = &arms[(number % count) as usize];
            let run = Run { seed: run.seed.wrapping_add(number / count), ..run.clone() };
            let result = guarded(run.seed, || simulate(balance.clone(), run, *bot, record_in, stop));
            match result {
                Ok(result) => done.extend(result.map(|result| (number, result))),
                Err(error) => {
                    failure.get_or_init(|| error);
                    stop.store(true, Relaxed);
                }
            }
            on_finished();
        }
        done
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a run's panic is caught")).collect()
    });
    results.sort_unstable_by_key(|result| result.0);
    let empty = |Arm { balance, run, bot }: &Arm| Batch {
        player: PlayedBy::Bot(bot.to_string()),
        options: run.options(balance),
        runs: Vec::new(),
        balance: Arc::new(Provenance::of(balance, SIMULATION)),
    };
    let mut batches: Vec<Batch> = arms.iter().map(empty).collect();
    for (number, result) in results {
        batches[(number % count) as usize].runs.push(result);
    }
    (batches, failure.into_inner())
}
