//! What the tests share.

use std::{
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::Arc,
};

use headlong::{
    balance::{Balance, Folder, Sources},
    playthrough::scenario::Scenario,
    rules::{Stat, Stats},
    schema::{Override, Source},
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn sources(sets: &[&str]) -> Sources {
    let overrides: Vec<Override> = sets.iter().map(|set| set.parse().unwrap()).collect();
    Folder::BuiltIn.read(&overrides).unwrap()
}

/// The shipped balance, with overrides.
pub fn balance(sets: &[&str]) -> Arc<Balance> {
    Arc::new(Balance::load(sources(sets)).unwrap_or_else(|errors| panic!("{errors}")))
}

pub fn scenario(ron: &str) -> Scenario {
    Scenario::load(Source::new("scenario.ron", ron), sources(&[])).unwrap_or_else(|errors| panic!("{errors}"))
}

pub fn stats(amounts: &[(Stat, f32)]) -> Stats {
    Stats::from(&amounts.iter().copied().collect())
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 1e-5 * expected.abs().max(1.0), "found {found}, expected {expected}");
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 40, ..Config::default() }
}

/// The program, with no display.
pub fn headlong(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_headlong"));
    command
        .args(args)
        .current_dir(project(""))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("RUST_LOG");
    command
}

pub fn run(args: &[&str]) -> Output {
    headlong(args).output().unwrap()
}

pub fn json(args: &[&str]) -> Value {
    let output = headlong(args).arg("--json").output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}
