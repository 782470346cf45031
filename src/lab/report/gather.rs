//! Reads what `sim --json` printed, and testers' records, from files, folders and zips.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use rayon::prelude::*;
use serde::Deserialize;

use crate::{
    balance::{Balance, RawBalance},
    disk::{Tree, ZIP_EXTENSION, has_extension, is_housekeeping, zip_around},
    lab::runs::{
        batch::{Batch, PlayedBy},
        outcome::RunResult,
        provenance::Provenance,
    },
    record::{Bundle, EXTENSION, Record},
};

const MAX_BYTES: u64 = 1 << 30;

/// What was read from some files and folders.
#[derive(Default)]
pub struct Gathered {
    /// The batches, not yet merged. A record gives a batch of one run.
    pub batches: Vec<Batch>,
    /// Every file that was opened.
    pub files: Vec<PathBuf>,
    /// Why each file that was found in a folder is left out.
    pub skipped: Vec<String>,
}

/// The balances loaded so far, each with its simulation version. Most records share a few, and each is loaded once.
type BalanceCache = Mutex<Vec<(Arc<RawBalance>, Arc<Balance>, Arc<Provenance>, u32)>>;

fn is_batch_or_record(path: &Path) -> bool {
    ["json", EXTENSION].iter().any(|extension| has_extension(path, extension))
}

/// Reads files, and the files in folders and zips. A bad file is an error if it was named, and is skipped if it was found.
pub fn read_batches(paths: &[PathBuf]) -> Result<Gathered, String> {
    let mut files = Vec::new();
    let mut gathered = Gathered::default();
    for entry in paths.iter().flat_map(|path| walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name()) {
        let entry = entry.map_err(|error| error.to_string())?;
        let is_ours = is_batch_or_record(entry.path()) || has_extension(entry.path(), ZIP_EXTENSION);
        if entry.file_type().is_dir() {
            continue;
        }
        if entry.depth() == 0 || (is_ours && entry.file_type().is_file()) {
            files.push((entry.depth() == 0, entry.into_path()));
        } else if !is_housekeeping(entry.path()) {
            gathered.skipped.push(not_ours(entry.path()));
        }
    }
    let loaded = BalanceCache::default();
    let results: Vec<_> = files.par_iter().map(|(_, path)| read_file_or_zip(path, &loaded)).collect();
    for (result, (is_named, path)) in results.into_iter().zip(files) {
        match result {
            Ok(Gathered { batches, skipped, .. }) => {
                gathered.batches.extend(batches);
                gathered.skipped.extend(skipped);
            }
            Err(cause) if is_named => return Err(cause),
            Err(cause) => gathered.skipped.push(cause),
        }
        gathered.files.push(path);
    }
    Ok(gathered)
}

fn not_ours(path: &Path) -> String {
    format!("{} is not a .json or .{EXTENSION} file", path.display())
}

/// Reads one file, or all that a zip holds. A bad file in a zip is skipped.
fn read_file_or_zip(path: &Path, loaded: &BalanceCache) -> Result<Gathered, String> {
    let tree = Tree::of(path).map_err(|error| format!("{} cannot be read: {error}", path.display()))?;
    let read = |path: &Path| {
        let read = if has_extension(path, EXTENSION) { record(&tree, path, loaded) } else { batches(&tree, path) };
        read.map_err(|cause| format!("{} {cause}", path.display()))
    };
    if !tree.is_zip() {
        return Ok(Gathered { batches: read(path)?, ..Gathered::default() });
    }
    let files = tree.zipped_files().into_iter().map(|file| file.path).filter(|file| !file.ends_with(Bundle::NOTES));
    let (ours, others): (Vec<_>, Vec<_>) = files.partition(|file| is_batch_or_record(file));
    if ours.is_empty() {
        return Err(format!("{} holds no .json or .{EXTENSION} file", path.display()));
    }
    let mut gathered = Gathered { skipped: others.iter().map(|file| not_ours(file)).collect(), ..Gathered::default() };
    for result in ours.par_iter().map(|file| read(file)).collect::<Vec<_>>() {
        match result {
            Ok(batches) => gathered.batches.extend(batches),
            Err(cause) => gathered.skipped.push(cause),
        }
    }
    Ok(gathered)
}

/// Reads what `sim --json` printed. A file may hold several batches, one after another.
fn batches(tree: &Tree, path: &Path) -> Result<Vec<Batch>, String> {
    #[derive(Deserialize)]
    struct FormatMarker {
        headlong_batch: Option<u32>,
    }
    const FOREIGN: &str = "is neither what `sim --json` prints nor a record";
    let bytes = match tree.read(path, MAX_BYTES) {
        // A pipe, such as a shell's `<(…)`, is no plain file.
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => std::fs::read(path),
        read => read,
    };
    let bytes = bytes.map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => "is over the limit of 1 GiB: split the batch by seeds".into(),
        _ => format!("cannot be read: {error}"),
    })?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    match serde_json::Deserializer::from_str(&text).into_iter::<FormatMarker>().next() {
        None => return Err("is empty".into()),
        Some(Ok(FormatMarker { headlong_batch: Some(format) })) if format > Batch::FORMAT => {
            return Err(format!(
                "has format {format}, and this version of the game reads up to {}: update the game",
                Batch::FORMAT
            ));
        }
        Some(Ok(FormatMarker { headlong_batch: Some(_) })) => {}
        Some(Err(error)) if error.is_eof() => return Err("is cut short".into()),
        Some(_) => return Err(FOREIGN.into()),
    }
    serde_json::Deserializer::from_str(&text)
        .into_iter()
        .collect::<Result<_, _>>()
        .map_err(|error| format!("is damaged: {error}"))
}

/// Reads a record as a batch of one run.
fn record(tree: &Tree, path: &Path, loaded: &BalanceCache) -> Result<Vec<Batch>, String> {
    let digest = Record::open_in(tree, path).map_err(|error| error.to_string())?.digest();
    let (run, raw) = &digest.start;
    if raw.scenario.is_some() {
        return Err("is of a scenario, and not of a run".into());
    }
    let (balance, provenance) = load(raw, digest.header.simulation, loaded)?;
    // A record in a zip is named with its zip, as `replay` takes it.
    let named_from = zip_around(path).unwrap_or(path).parent().unwrap_or(path);
    let file = path.strip_prefix(named_from).unwrap_or(path).display().to_string();
    Ok(vec![Batch {
        player: digest.header.bot.clone().map_or_else(|| PlayedBy::Tester(digest.tester().into()), PlayedBy::Bot),
        options: run.options(&balance),
        runs: vec![RunResult::of_record(&digest, &balance, file)],
        balance: provenance,
    }])
}

/// Loads a record's balance, or takes it from the cache.
fn load(
    raw: &Arc<RawBalance>,
    simulation: u32,
    loaded: &BalanceCache,
) -> Result<(Arc<Balance>, Arc<Provenance>), String> {
    let mut loaded = loaded.lock().expect("nothing panics with the lock held");
    let is_the_same = |own: &RawBalance| own.same_text(raw) && own.overrides == raw.overrides;
    if let Some((_, balance, provenance, _)) =
        loaded.iter().find(|(own, .., version)| *version == simulation && is_the_same(own))
    {
        return Ok((balance.clone(), provenance.clone()));
    }
    let balance = Balance::load(RawBalance::clone(raw))
        .map_err(|errors| format!("has a balance that does not load: {}", errors.summary()))?;
    let provenance = Arc::new(Provenance::of(&balance, simulation));
    let balance = Arc::new(balance);
    loaded.push((raw.clone(), balance.clone(), provenance.clone(), simulation));
    Ok((balance, provenance))
}
