//! The `headlong` command.

mod args;
mod bench;
mod check;
mod choice;
mod compare;
mod explain;
mod files;
mod init;
mod output;
mod play;
mod rank;
mod replay;
mod report;
mod scenario;
mod sim;
mod sweep;
mod trial;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use output::{Failure, Report};

pub fn main() -> ExitCode {
    let Cli { common, command } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "--json") => {
            let message = error.to_string();
            return output::print(Err(Failure::Usage(message.trim_start_matches("error: ").trim_end().into())), true);
        }
        Err(error) => error.exit(),
    };
    let command = command.unwrap_or(Command::Play(args::Play::default()));
    output::log_to_stderr();
    let result = match command {
        Command::Play(args) => play::run(&common, args, None),
        Command::Init { folder } => init::run(&common, &folder),
        Command::Check => check::run(&common),
        Command::Explain(topic) => explain::run(&common, &topic),
        Command::Scenario { files } => scenario::run(&common, &files),
        Command::Sim(args) => sim::run(&common, &args),
        Command::Compare { a, b, trial } => compare::run(&common, [a, b], &trial),
        Command::Sweep { values, trial } => sweep::run(&common, &values, &trial),
        Command::Rank { kind, among, trial } => rank::run(&common, kind, &among, &trial),
        Command::Report { paths, files } => report::run(&paths, &files),
        Command::Replay(args) => replay::run(&args),
        Command::Bench(args::Bench::Window { frames, play }) => play::run(&common, play, Some(frames)),
        Command::Bench(args::Bench::Tools { seed }) => bench::tools(&common, seed),
        Command::Bench(args::Bench::Horde(args)) => bench::horde(&common, &args),
    };
    output::print(result, common.json)
}
