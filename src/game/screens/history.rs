//! The list of past runs.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{Act, Choice, Dialog, Menu, Obey, Page, Prepare, Screen, widgets::*};
use crate::{
    balance::{Giver, counted},
    game::{Launch, recording::remove},
    record::{Digest, EXTENSION, Record, newest_first},
};

const PER_PAGE: usize = 9;

#[derive(Resource, Default)]
pub struct History {
    /// Newest first, with their bytes.
    files: Vec<(PathBuf, u64)>,
    /// Only those that have been on a page are read.
    pub read: HashMap<PathBuf, Result<Digest, String>>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<History>().add_systems(Update, (obey.in_set(Obey), read.in_set(Prepare)));
}

impl History {
    fn list(&mut self, launch: &Launch) {
        let sized = |path: PathBuf| (path.metadata().map_or(0, |file| file.len()), path);
        let files = newest_first(&launch.runs_folder(), EXTENSION)
            .into_iter()
            .map(sized)
            .map(|(size, path)| (path, size))
            .collect();
        *self = Self { files, read: HashMap::new() };
    }
}

fn read(menu: Res<Menu>, launch: Res<Launch>, mut history: ResMut<History>) {
    if menu.shown != Screen::History || !(menu.is_new || menu.is_stale) {
        return;
    }
    if menu.is_new {
        history.list(&launch);
    }
    let History { files, read } = &mut *history;
    for (path, _) in files.chunks(PER_PAGE).nth(menu.leaf(files.len(), PER_PAGE)).unwrap_or_default() {
        read.entry(path.clone())
            .or_insert_with(|| Record::open(path).map(Record::digest).map_err(|error| error.to_string()));
    }
}

fn obey(mut acts: MessageReader<Act>, launch: Res<Launch>, mut history: ResMut<History>, mut menu: ResMut<Menu>) {
    for act in acts.read() {
        let (failure, done) = match act {
            Act::OpenRunsFolder => {
                let folder = launch.runs_folder();
                (
                    "The folder could not be opened",
                    fs::create_dir_all(&folder).and_then(|()| open::that_detached(&folder)),
                )
            }
            Act::Delete(which) => {
                let mut doomed = history
                    .files
                    .iter()
                    .map(|file| &file.0)
                    .filter(|path| which.as_ref().is_none_or(|which| which == *path));
                let done = doomed.try_for_each(|path| delete(&launch, path, which.is_some()));
                history.list(&launch);
                which.iter().for_each(|_| menu.back());
                ("That could not be deleted", done)
            }
            _ => continue,
        };
        if let Err(error) = done {
            menu.open(Screen::Dialog(Box::new(Dialog::telling(
                failure,
                format!("{}\n{error}", launch.runs_folder().display()),
            ))));
        }
    }
}

/// A run that is unfinished goes only if it is named.
fn delete(launch: &Launch, record: &Path, is_named: bool) -> io::Result<()> {
    let remove = |path: &Path| remove(path, "it was deleted in History");
    match launch.save_of(record) {
        save if save.exists() && is_named => remove(&save).and_then(|()| remove(record)),
        save if save.exists() => Ok(()),
        _ => remove(record),
    }
}

fn size(bytes: u64) -> String {
    if bytes < 1_000_000 { format!("{} kB", bytes.div_ceil(1000)) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}

pub fn date(digest: &Digest) -> String {
    let moment =
        i64::try_from(digest.header.started).ok().and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    moment
        .map(|moment| moment.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string())
        .unwrap_or_default()
}

pub fn outcome(page: &Page, record: &Path, digest: &Digest) -> String {
    let stage = digest.latest.run.stage;
    let planet = page.balance.planets.get(stage.planet).map_or(stage.planet.0.as_str(), |planet| &planet.name);
    let place = format!("{} {}", shortened(planet, 12), stage.wave);
    match () {
        _ if digest.panic.is_some() => format!("Crashed on {place}"),
        _ if digest.start.1.scenario.is_some() => "A scenario".into(),
        _ if page.cx.launch.save_of(record).exists() => format!("Saved on {place}"),
        _ if digest.latest.run.laps > 0 => format!("Won, and on to {place}"),
        _ if digest.won_later && !digest.first_try.results.iter().any(|wave| wave.won) => "Won on a later try".into(),
        _ if digest.has_won() => "Won".into(),
        _ if digest.has_died() => format!("Died on {place}"),
        _ => format!("Left on {place}"),
    }
}

fn cell(words: Words, width: f32) -> impl Bundle {
    (words, TextLayout::no_wrap(), Node { width: px(width), flex_shrink: 0.0, ..default() })
}

/// The columns of one run's row.
fn facts(page: &mut Page, record: &Path, digest: &Digest) {
    let character = Giver::Character(digest.latest.run.character);
    let bot = digest.header.bot.as_ref().filter(|_| digest.start.1.scenario.is_none());
    let who = page.balance.name_of(character).to_string() + &bot.map(|bot| format!(", {bot}")).unwrap_or_default();
    let rating = digest.rating.as_ref().map(|rating| format!("{} of 5", rating.stars));
    let notes = (!digest.remarks.is_empty()).then(|| counted(digest.remarks.len(), "note"));
    page.icon(character, 44.0);
    for (words, width) in [
        (plain(date(digest), 15.0, DIM), 130.0),
        (bold(shortened(&who, 18), 16.0, BRIGHT), 165.0),
        (bold(outcome(page, record, digest), 16.0, if digest.has_won() { GOLD } else { BRIGHT }), 220.0),
        (plain(format!("Difficulty {}", digest.latest.run.difficulty), 15.0, DIM), 95.0),
        (plain(shortened(&digest.header.label, 20), 15.0, DIM), 190.0),
        (plain(rating.unwrap_or_default(), 15.0, GOLD), 55.0),
        (plain(notes.unwrap_or_default(), 15.0, ACCENT), 75.0),
    ] {
        page.add(cell(words, width));
    }
}

pub fn draw(page: &mut Page) {
    let history = &page.cx.history;
    page.nest(Node { width: px(1220), ..row(16.0) }, |page| {
        page.title("History");
        let total = size(history.files.iter().map(|file| file.1).sum());
        page.add((
            plain(
                format!(
                    "{}, {total}. One file is one run, with its notes: send it as it is.",
                    counted(history.files.len(), "run")
                ),
                16.0,
                DIM,
            ),
            filler(),
        ));
    });
    page.nest(Node { width: px(1220), min_height: px(520), ..stack(7.0) }, |page| {
        if history.files.is_empty() {
            page.add(centred(plain("No runs yet. Each one that you play is kept here.", 18.0, DIM)));
        }
        for (path, bytes) in page.leaf(&history.files, PER_PAGE) {
            let node = Node { height: px(50), padding: UiRect::horizontal(px(10)), ..spread() };
            page.choice(Screen::PastRun(path.clone()), node, |page| {
                match history.read.get(path) {
                    Some(Ok(digest)) => facts(page, path, digest),
                    other => {
                        let cause = other.and_then(|read| read.as_ref().err()).map_or("", String::as_str);
                        let words = format!("{} {cause}", path.file_name().unwrap_or_default().display());
                        page.add(plain(shortened(&words, 130), 15.0, BAD));
                    }
                }
                page.add(cell(plain(size(*bytes), 15.0, DIM), 65.0));
            });
        }
    });
    page.nest(Node { width: px(1220), ..row(10.0) }, |page| {
        page.back();
        page.turner(history.files.len(), PER_PAGE);
        page.add(filler());
        page.button("Open the folder", Act::OpenRunsFolder, 200.0);
        let all = Dialog::asking(
            "Delete every finished run?",
            "Their notes and ratings go with them. Runs that can be continued stay.",
            "Delete them",
            Act::Delete(None),
        );
        page.button("Delete all", Choice::from(all.open()).enabled(!history.files.is_empty()), 160.0);
    });
}
