//! The `headlong` command line.
//!
//! `args` declares the commands and options, and `main` calls the command's file in `commands`. That gives a `Report`
//! or a `Failure`, which `output` prints as text or JSON. `choice`, `trial` and `files` hold what commands share.

mod args;
mod choice;
mod commands;
#[cfg(all(windows, feature = "window"))]
mod console;
mod files;
mod log;
mod output;
mod trial;

use std::process::ExitCode;

use clap::Parser;

use self::{
    args::{Cli, CliCommand},
    commands::{
        bench, bench_sound, check, compare, explain, init, pack, play, rank, replay, report, scenario, sim, sweep,
    },
    output::Failure,
};

/// Runs the command on the process's command line, prints its result and gives the exit status.
pub fn main() -> ExitCode {
    let Cli { common, command } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "--json") => {
            let message = error.to_string();
            return output::print(Err(Failure::Usage(message.trim_start_matches("error: ").trim_end().into())), true);
        }
        Err(error) => error.exit(),
    };
    let command = command.unwrap_or(CliCommand::Play(args::Play::default()));
    let is_play = cfg!(feature = "window") && matches!(command, CliCommand::Play(_));
    #[cfg(all(windows, feature = "window"))]
    let is_unseen = is_play && console::leave_own();
    log::start(common.data_folder().filter(|_| is_play).as_deref());
    let result = match command {
        CliCommand::Play(args) => play::run(&common, args, None),
        CliCommand::Init { folder } => init::run(&common, &folder),
        CliCommand::Pack { file } => pack::run(&common, &file),
        CliCommand::Check => check::run(&common),
        CliCommand::Explain(topic) => explain::run(&common, &topic),
        CliCommand::Scenario { files } => scenario::run(&common, &files),
        CliCommand::Sim(args) => sim::run(&common, &args),
        CliCommand::Compare { a, b, trial } => compare::run(&common, [a, b], &trial),
        CliCommand::Sweep { values, trial } => sweep::run(&common, &values, &trial),
        CliCommand::Rank { kind, among, trial } => rank::run(&common, kind, &among, &trial),
        CliCommand::Report { paths, files } => report::run(&paths, &files),
        CliCommand::Replay(args) => replay::run(&args),
        CliCommand::Bench(args::Bench::Window { frames, play }) => play::run(&common, play, Some(frames)),
        CliCommand::Bench(args::Bench::Tools { seed }) => bench::tools(&common, seed),
        CliCommand::Bench(args::Bench::Sound) => bench_sound::run(),
        CliCommand::Bench(args::Bench::Horde(args)) => bench::horde(&common, &args),
    };
    #[cfg(all(windows, feature = "window"))]
    if let Some(failure) = result.as_ref().err().filter(|_| is_unseen && std::env::args_os().len() == 1) {
        rfd::MessageDialog::new().set_title("Headlong cannot start").set_description(failure.to_string()).show();
    }
    output::print(result, common.json)
}
