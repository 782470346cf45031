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

use super::{BotKind, Provenance, RunResult, guarded, outcome::PowerLine, simulate};
use crate::{balance::Balance, record::SIMULATION, run::Run};

/// One of the things that are played on the same seeds.
#[derive(Clone)]
pub struct Arm {
    pub balance: Arc<Balance>,
    /// With the first seed.
    pub run: Run,
    pub bot: BotKind,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    Bot(String),
    Tester(String),
}

impl fmt::Display for Player {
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
    #[serde(flatten)]
    pub player: Player,
    /// The options that choose its run.
    pub options: String,
    /// In the order of their seeds.
    pub runs: Vec<RunResult>,
    pub balance: Arc<Provenance>,
}

impl Batch {
    /// The version of what `sim --json` prints.
    pub const FORMAT: u32 = 1;

    pub fn counted(&self) -> impl Iterator<Item = &RunResult> + Clone {
        self.runs.iter().filter(|run| run.counts())
    }

    /// By path, over the runs that count.
    pub fn powers(&self) -> BTreeMap<&str, PowerLine> {
        let mut sums: BTreeMap<&str, PowerLine> = BTreeMap::new();
        self.counted().flat_map(|run| &run.powers).for_each(|(path, line)| sums.entry(path).or_default().add(*line));
        sums
    }

    /// The command that shows one of a bot's runs, given the same `--balance`.
    pub fn watch(&self, seed: impl fmt::Display) -> Option<String> {
        let Player::Bot(bot) = &self.player else { return None };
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
/// A record that cannot be written stops it too. The error then comes with the runs that had finished.
pub fn play_batches(
    arms: &[Arm],
    runs: u64,
    jobs: usize,
    record_in: Option<&Path>,
    stop: &AtomicBool,
    on_finished: impl Fn() + Sync,
) -> (Vec<Batch>, Option<io::Error>) {
    let failure = OnceLock::new();
    let (next, count) = (AtomicU64::new(0), arms.len() as u64);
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
        player: Player::Bot(bot.to_string()),
        options: run.options(balance),
        runs: Vec::new(),
        balance: Arc::new(Provenance::of(balance, SIMULATION)),
    };
    let mut batches: Vec<Batch> = arms.iter().map(empty).collect();
    results.into_iter().for_each(|(number, result)| batches[(number % count) as usize].runs.push(result));
    (batches, failure.into_inner())
}
