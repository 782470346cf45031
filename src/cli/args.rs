//! The commands and their options.
//!
//! The doc comments of commands, options and values are their `--help`. Those of the other types and of flattened
//! fields are not shown: clap applies the comment of `Cli` or of the command's own variant last.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};

use crate::{
    lab::{
        BotKind,
        bench::{horde::MOST_IN_A_HORDE, stress::StressOptions},
    },
    rules::{Stat, Stats},
    schema::{Override, choices_help},
};

/// A wave-survival game in which speed is damage. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "headlong", version, after_help = "Each command has an example in its own --help.")]
pub struct Cli {
    /// The command, or `None` to open the game.
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    /// The options that every command takes.
    #[command(flatten)]
    pub common: Common,
}

/// The options that every command takes.
#[derive(Args)]
#[command(next_help_heading = "Everywhere")]
pub struct Common {
    /// The balance folder, or a zip of one [default: assets/balance of the checkout or package, else the built-in copy]
    #[arg(long, global = true, value_name = "DIR")]
    pub balance: Option<PathBuf>,
    /// Override one value, such as rules.base_move_speed=9. Repeatable. Only `pack` writes it
    #[arg(long, global = true, value_name = "PATH=VALUE")]
    pub set: Vec<Override>,
    /// Where settings, saves, records of runs and captured scenarios go [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Print one JSON object in place of tables
    #[arg(long, global = true)]
    pub json: bool,
}

/// The commands of `headlong`.
#[derive(Subcommand)]
pub enum CliCommand {
    /// Open the game. Choosing a run skips the title
    #[command(after_help = "Example: headlong play --seed 7 --wave 5 --pin weapon=sabre")]
    Play(Play),
    /// Write an editable copy of the balance files. It overwrites nothing
    #[command(after_help = "Example: headlong init my-balance")]
    Init {
        /// The folder to write into
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Write the balance as one zip, which serves wherever a balance folder does
    #[command(after_help = "Example: headlong pack trial-7.zip --set rules.label='Trial 7'")]
    Pack {
        /// The zip to write. It replaces an earlier pack, and nothing else
        #[arg(value_name = "FILE.zip")]
        file: PathBuf,
    },
    /// Validate the balance files, and warn of what cannot do what it says
    #[command(after_help = "Example: headlong check --balance my-balance")]
    Check,
    /// Show what the rules make of some numbers
    #[command(subcommand, after_help = "Example: headlong explain weapon arc_rifle")]
    Explain(Topic),
    /// Run scenarios and check their expectations
    #[command(after_help = "Example: headlong scenario assets/scenarios/hit/*.ron")]
    Scenario {
        /// Scenario files, or folders of them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Have a bot play the seed and those after it, without a window
    #[command(after_help = "Example: headlong sim --runs 20 --set rules.velocity.enabled=false")]
    Sim(Sim),
    /// Play the same seeds under two balances, and say what the difference does
    #[command(after_help = "Example: headlong compare assets/balance my-balance --runs 200 --html compare.html")]
    Compare {
        /// The balance as it was
        #[arg(value_name = "DIR_A")]
        a: PathBuf,
        /// The balance as it might be
        #[arg(value_name = "DIR_B")]
        b: PathBuf,
        /// The runs to play and the files to write.
        #[command(flatten)]
        trial: Trial,
    },
    /// Play the same seeds at each of several values
    #[command(after_help = "Example: headlong sweep enemies.chaser.hp.base=8,12,18")]
    Sweep {
        /// A path as for --set, and its values. The first is the one that the rest are held against
        #[arg(value_name = "PATH=V1,V2,…")]
        values: Override,
        /// The runs to play and the files to write.
        #[command(flatten)]
        trial: Trial,
    },
    /// Pin each entry of a kind in turn on the same seeds, and order them by how far they get
    #[command(after_help = "Example: headlong rank powers --runs 30 --among zap,laser,mine")]
    Rank {
        // A doc comment here would be printed by `--help`, which lists the kinds instead.
        kind: RankedKind,
        /// Only these entries
        #[arg(long, value_name = "ID,ID,…", value_delimiter = ',')]
        among: Vec<String>,
        /// The runs to play and the files to write.
        #[command(flatten)]
        trial: Trial,
    },
    /// Make one page from what `sim --json` printed and from players' records
    #[command(after_help = "Example: headlong report parts/ records/ --html report.html")]
    Report {
        /// Files, or folders or zips of .json and .hlrec files
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// The files to write.
        #[command(flatten)]
        files: Files,
    },
    /// Play a record without a window, under its own balance, and check its checksums and results
    #[command(after_help = "Example: headlong replay runs/seed-1.hlrec --hits")]
    Replay(Replay),
    /// Time the simulation
    #[command(subcommand, after_help = "Example: headlong bench horde --enemies 10000")]
    Bench(Bench),
}

/// The options that choose how a run starts, and who plays it.
#[derive(Args, Clone, Default, PartialEq)]
pub struct RunChoice {
    /// The seed of the run
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who plays
    #[arg(long)]
    pub bot: Option<BotKind>,
    /// The character [default: the first]
    #[arg(long, value_name = "ID")]
    pub character: Option<String>,
    /// The Permanent Difficulty that the first planet has [default: 0]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=1_000_000))]
    pub difficulty: Option<u32>,
    /// The planet to start on [default: the first]
    #[arg(long, value_name = "ID")]
    pub planet: Option<String>,
    /// The wave to start on [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub wave: Option<u32>,
    /// Start with up=ID, down=ID, weapon=ID or perk=ID, or with only=ID as the one weapon. Repeatable
    #[arg(long, value_name = "KIND=ID")]
    pub pin: Vec<String>,
}

/// The options of `play`.
#[derive(Args, Default)]
pub struct Play {
    /// The run to start.
    #[command(flatten)]
    pub choice: RunChoice,
    /// Watch a scenario
    #[arg(long, value_name = "FILE", conflicts_with = "RunChoice")]
    pub scenario: Option<PathBuf>,
    /// Watch a record under the debugger. With --planet and --wave, from that wave
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "seed", "bot", "character", "difficulty", "pin"])]
    pub replay: Option<PathBuf>,
    /// Keep the view still: no shake, and the calm form of each fever
    #[arg(long, env = "HEADLONG_REDUCED_MOTION")]
    pub reduced_motion: bool,
}

/// The options of `replay`.
#[derive(Args)]
pub struct Replay {
    /// The record, or a zip of records
    pub file: PathBuf,
    /// Run it one system at a time, as the debugger does
    #[arg(long)]
    pub stepped: bool,
    /// List each hit's steps
    #[arg(long)]
    pub hits: bool,
    /// List only the hits that deal at least this much
    #[arg(long, value_name = "DAMAGE", requires = "hits", value_parser = not_negative)]
    pub at_least: Option<f32>,
}

/// The kinds of entry that `rank` can order.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum RankedKind {
    /// Each as the Up power, against none. Down is empty unless it is pinned
    Powers,
    /// Each as the only weapon, against the one that comes out in the middle
    Weapons,
    /// Each from the start, against the usual run
    Perks,
    /// Each against the first
    Characters,
}

/// The files that a command writes its results to.
#[derive(Args)]
pub struct Files {
    /// Write a report as one page that works offline
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write the main table
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
}

/// What every command that plays a batch takes.
#[derive(Args)]
pub struct Trial {
    /// The run that each seed starts as.
    #[command(flatten)]
    pub choice: RunChoice,
    /// How many seeds to play [default: 1 for sim, 100 for compare, 50 for sweep, 20 for rank]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub runs: Option<u64>,
    /// Runs at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// The files to write.
    #[command(flatten)]
    pub files: Files,
}

/// The options of `sim`.
#[derive(Args)]
pub struct Sim {
    /// The runs to play and the files to write.
    #[command(flatten)]
    pub trial: Trial,
    /// Write a record of each run into this folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
}

/// The commands of `bench`.
#[derive(Subcommand)]
pub enum Bench {
    /// Time whole ticks of the real arena, with a horde chasing a player who circles and fires
    #[command(after_help = "Example: headlong bench horde --enemies 10000")]
    Horde(HordeArgs),
    /// Open the game, time its own work in each frame, drawing aside, and quit
    #[command(after_help = "Example: headlong bench window --scenario assets/scenarios/horde.ron")]
    Window {
        /// The frames to time.
        #[command(flatten)]
        frames: Frames,
        /// What to play meanwhile.
        #[command(flatten)]
        play: Play,
    },
    /// Time how long an effect takes to be heard. It listens to raw samples of the sound device on standard input
    #[command(after_help = "Example: headlong bench sound < <(parec --latency-msec=1 --device=@DEFAULT_MONITOR@)")]
    Sound,
    /// Time a reload, a seek, a step back and the recorder
    #[command(after_help = "Example: headlong bench tools")]
    Tools {
        /// The seed of the bot's run
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
}

/// The frames that `bench window` times.
#[derive(Args)]
pub struct Frames {
    /// How many frames
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub frames: u32,
    /// Ticks in each
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=600))]
    pub speed: u32,
}

/// The options of `bench horde`.
#[derive(Args)]
pub struct HordeArgs {
    /// How many enemies
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_IN_A_HORDE)))]
    pub enemies: u32,
    /// Ticks for which the crowd packs. As many more are timed
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..=100_000))]
    pub ticks: u32,
    /// Time the same crowd as Rapier dynamic bodies, movement only
    #[arg(long)]
    pub baseline: bool,
    /// Threads for a large crowd [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The seed of the crowd's mix
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Write the enemies as they end, as CSV
    #[arg(long, value_name = "FILE")]
    pub dump: Option<PathBuf>,
    /// The extra loads on top of the horde.
    #[command(flatten)]
    pub stress: StressOptions,
}

/// The commands of `explain`.
#[derive(Subcommand)]
pub enum Topic {
    /// What stats come to, after caps
    #[command(after_help = "Example: headlong explain stats --stat armor=15 --stat speed=20")]
    Stats(StatList),
    /// A weapon's card, its hit step by step, and each of its tiers
    #[command(after_help = "Example: headlong explain weapon arc_rifle --stat ranged_damage=20 --relative-speed 30")]
    Weapon {
        /// The weapon
        id: String,
        /// Its tier, from 1
        #[arg(long, value_name = "N", default_value_t = 1)]
        tier: u32,
        /// The wielder's stats.
        #[command(flatten)]
        stats: StatList,
        /// Speed of the blow against its target, m/s [default: the speed that deals × 1]
        #[arg(long, value_name = "V", value_parser = not_negative, allow_negative_numbers = true)]
        relative_speed: Option<f32>,
    },
    /// A perk's card, with the damage that it adds in the arena
    #[command(after_help = "Example: headlong explain perk powder_keg --with lance --with arc_rifle")]
    Perk {
        /// The perk
        id: String,
        /// A weapon that the character holds, at its first tier. Repeatable [default: none]
        #[arg(long, value_name = "ID")]
        with: Vec<String>,
    },
    /// An enemy's growth, wave by wave
    #[command(after_help = "Example: headlong explain enemy chaser --planet azure --wave 5")]
    Enemy {
        /// The enemy
        id: String,
        /// The stage to show the enemy on.
        #[command(flatten)]
        stage: StageChoice,
    },
    /// A wave's length and its spawn lottery
    #[command(after_help = "Example: headlong explain wave --planet azure --wave 7")]
    Wave(StageChoice),
    /// What a power does, and what it steals from a target with two powers of its own
    #[command(after_help = "Example: headlong explain power zap --points 1000 --up shield --down thin")]
    Power {
        /// The power
        id: String,
        /// The target's points
        #[arg(long, value_name = "N", default_value_t = 1000.0, value_parser = not_negative, allow_negative_numbers = true)]
        points: f32,
        /// The target's Up power
        #[arg(long, value_name = "ID")]
        up: Option<String>,
        /// The target's Down power
        #[arg(long, value_name = "ID")]
        down: Option<String>,
    },
}

/// The stats that `explain` works with.
#[derive(Args)]
pub struct StatList {
    /// A stat's sum, such as armor=15. Repeatable. A stat that is not given is 0
    #[arg(long, value_name = "STAT=N", value_parser = stat)]
    stat: Vec<(Stat, f32)>,
}

/// The options that choose a planet, a wave and its difficulty.
#[derive(Args)]
pub struct StageChoice {
    /// The planet [default: the first, or the first that has the enemy]
    #[arg(long, value_name = "ID")]
    pub planet: Option<String>,
    /// The wave [default: the first]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub wave: Option<u32>,
    /// Permanent Difficulty [default: what a run at difficulty 0 has there]
    #[arg(long, value_name = "N")]
    pub pd: Option<u32>,
    /// Temporary Difficulty [default: what a run has there]
    #[arg(long, value_name = "N")]
    pub td: Option<u32>,
}

fn number(text: &str) -> Result<f32, String> {
    let parsed = text.trim().parse().ok().filter(|value: &f32| value.abs() <= 1e9);
    parsed.ok_or_else(|| format!("`{text}` is not a number such as 12.5, between -1e9 and 1e9"))
}

fn not_negative(text: &str) -> Result<f32, String> {
    number(text).and_then(|value| if value < 0.0 { Err("it cannot be below 0".into()) } else { Ok(value) })
}

fn stat(text: &str) -> Result<(Stat, f32), String> {
    let (name, value) = text.split_once('=').ok_or("expected STAT=N, such as armor=15")?;
    let stat = Stat::ALL.iter().find(|stat| stat.key() == name.trim());
    let unknown = || format!("unknown stat `{name}`; {}", choices_help(name, Stat::ALL.iter().map(|stat| stat.key())));
    Ok((*stat.ok_or_else(unknown)?, number(value)?))
}

impl StatList {
    /// Gives the stats that were named.
    pub fn named(&self) -> impl Iterator<Item = Stat> {
        self.stat.iter().map(|&(stat, _)| stat)
    }

    /// Gives the stats. One that is given twice is summed, as two perks would be.
    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        for &amount in &self.stat {
            stats.add(&[amount].into());
        }
        stats
    }
}
