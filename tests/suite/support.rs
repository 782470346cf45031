//! What the tests share.

use std::{
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::Arc,
};

use headlong::{
    balance::{Balance, Folder, RawBalance},
    playthrough::scenario::Scenario,
    rules::{Stat, Stats},
    schema::{Override, SourceFile},
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The balance of 0.1.0, which tests of the engine stand on so that tuning the game cannot break them.
pub fn frozen() -> PathBuf {
    project("tests/fixtures/format-1/balance")
}

fn read(folder: Folder, sets: &[&str]) -> RawBalance {
    let overrides: Vec<Override> = sets.iter().map(|set| set.parse().unwrap()).collect();
    folder.read(&overrides).unwrap()
}

fn load(raw: RawBalance) -> Arc<Balance> {
    Arc::new(Balance::load(raw).unwrap_or_else(|errors| panic!("{errors}")))
}

pub fn raw(sets: &[&str]) -> RawBalance {
    read(Folder::At(frozen()), sets)
}

/// The frozen balance, with overrides.
pub fn balance(sets: &[&str]) -> Arc<Balance> {
    load(raw(sets))
}

/// The shipped balance, with overrides. Only tests of the shipped content read it.
pub fn shipped(sets: &[&str]) -> Arc<Balance> {
    load(read(Folder::BuiltIn, sets))
}

pub fn scenario(ron: &str) -> Scenario {
    Scenario::load(SourceFile::new("scenario.ron", ron), raw(&[])).unwrap_or_else(|errors| panic!("{errors}"))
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

/// The program, with no display. It plays by the frozen balance unless `args` name another.
pub fn headlong(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_headlong"));
    if !args.contains(&"--balance") {
        command.arg("--balance").arg(frozen());
    }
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

/// A copy of the frozen balance on disk.
pub struct Files(tempfile::TempDir);

impl Files {
    pub fn new() -> Self {
        Self::of(&raw(&[]))
    }

    pub fn of(raw: &RawBalance) -> Self {
        let files = Self(tempfile::TempDir::new().unwrap());
        raw.copy_to(&files.folder()).unwrap();
        files
    }

    pub fn folder(&self) -> PathBuf {
        self.0.path().join("balance")
    }

    pub fn path(&self, root: &str) -> PathBuf {
        self.folder().join(format!("{root}.ron"))
    }

    pub fn text(&self, root: &str) -> String {
        std::fs::read_to_string(self.path(root)).unwrap()
    }

    pub fn write(&self, root: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(root), bytes).unwrap();
    }

    #[track_caller]
    pub fn replace(&self, root: &str, from: &str, to: &str) {
        let text = self.text(root);
        assert!(text.contains(from), "{root}.ron has no `{from}`");
        self.write(root, text.replacen(from, to, 1));
    }

    /// Adds to the end of the file's list.
    pub fn append(&self, root: &str, entry: &str) {
        let text = self.text(root);
        self.write(root, format!("{}{entry}\n]\n", &text[..text.rfind(']').unwrap()]));
    }

    pub fn try_load(&self) -> Result<Arc<Balance>, headlong::schema::Diagnostics> {
        Ok(Arc::new(Balance::load(Folder::At(self.folder()).read(&[])?)?))
    }

    #[track_caller]
    pub fn load(&self) -> Arc<Balance> {
        self.try_load().unwrap_or_else(|errors| panic!("{errors}"))
    }
}

/// Writes a zip of exactly these names and bytes.
pub fn write_zip(path: &Path, files: impl IntoIterator<Item = (String, Vec<u8>)>) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(path).unwrap());
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, &bytes).unwrap();
    }
    zip.finish().unwrap();
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The override that leaves one open planet with these waves, so that a run is soon won.
pub fn one_planet(waves: &[&str]) -> String {
    format!(r#"planets=[(id: "azure", name: "Azure", roster: [(enemy: "chaser")], waves: [{}])]"#, waves.join(", "))
}
