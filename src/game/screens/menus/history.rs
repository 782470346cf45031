//! The list of past runs.

use std::collections::HashMap;

use bevy::prelude::*;

use super::dialog::Dialog;
use crate::{
    balance::{Source, counted},
    game::{
        canvas::palette::{ACCENT, BAD, BRIGHT, DIM, GOLD},
        screens::{
            HandleActions, Prepare, Screen,
            menu::{Menu, MenuAction},
            ui::{
                choice::Choice,
                page::Page,
                widgets::{Words, bold, centred, filler, plain, row, shortened, spread, stack},
            },
        },
        storage::{
            data_folder::{RecordKey, Storage},
            opening::BundleOpened,
        },
    },
    record::{Digest, Record},
};

const PER_PAGE: usize = 9;

/// The records in the data folder or in an opened zip, as they were last listed.
#[derive(Resource, Default)]
pub struct History {
    /// The name of the zip whose records these are, or `None` for the player's own.
    bundle: Option<String>,
    /// Each record with its size in bytes, the newest first.
    files: Vec<(RecordKey, u64)>,
    /// The digest of each record that has been on a page, or why it could not be read.
    pub read: HashMap<RecordKey, Result<Digest, String>>,
}

/// Adds the systems that list, read and delete records.
pub fn plugin(app: &mut App) {
    app.init_resource::<History>()
        .add_systems(OnEnter(Screen::History), list_own)
        .add_systems(OnEnter(Screen::Title), |mut history: ResMut<History>| history.bundle = None)
        .add_systems(Update, (handle_actions, show_bundle).in_set(HandleActions))
        .add_systems(Update, read_page.run_if(in_state(Screen::History)).in_set(Prepare));
}

fn list_own(storage: Res<Storage>, mut history: ResMut<History>) {
    if history.bundle.is_none() {
        history.list(&storage);
    }
}

fn show_bundle(mut bundles: MessageReader<BundleOpened>, mut history: ResMut<History>, mut menu: ResMut<Menu>) {
    if let Some(BundleOpened { name, records }) = bundles.read().last() {
        *history = History { bundle: Some(name.clone()), files: records.clone(), read: HashMap::new() };
        menu.open(Screen::History);
        menu.is_stale = true;
    }
}

impl History {
    fn list(&mut self, storage: &Storage) {
        *self = Self { bundle: None, files: storage.records(), read: HashMap::new() };
    }
}

/// Reads the records on the open page that have not been read yet.
fn read_page(menu: Res<Menu>, storage: Res<Storage>, mut history: ResMut<History>) {
    let History { files, read, .. } = &mut *history;
    for (record, _) in files.chunks(PER_PAGE).nth(menu.page_index(files.len(), PER_PAGE)).unwrap_or_default() {
        let digest = || storage.read_record(record).map(Record::digest).map_err(|error| error.to_string());
        read.entry(record.clone()).or_insert_with(digest);
    }
}

fn handle_actions(
    mut actions: MessageReader<MenuAction>,
    storage: Res<Storage>,
    mut history: ResMut<History>,
    mut menu: ResMut<Menu>,
) {
    for action in actions.read() {
        let (failure, done) = match action {
            MenuAction::OpenRunsFolder => ("The folder could not be opened", storage.show_records()),
            MenuAction::Delete(which) => {
                // A run that can be continued is deleted only if it is named.
                let is_targeted = |record: &&RecordKey| {
                    which.as_ref().map_or_else(|| storage.save_of(record).is_none(), |which| which == *record)
                };
                let records = history.files.iter().map(|(record, _)| record);
                let done = records.filter(is_targeted).try_for_each(|record| storage.delete_run(record));
                history.list(&storage);
                if which.is_some() {
                    menu.back();
                }
                ("That could not be deleted", done)
            }
            _ => continue,
        };
        if let Err(cause) = done {
            menu.open(Screen::Dialog(Box::new(Dialog::telling(failure, cause))));
        }
    }
}

fn size(bytes: u64) -> String {
    if bytes < 1_000_000 { format!("{} kB", bytes.div_ceil(1000)) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}

/// Gives the local date and time at which the run started.
pub fn date(digest: &Digest) -> String {
    let seconds = i64::try_from(digest.header.started).ok();
    let moment = seconds.and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    let local = moment.map(|moment| moment.to_zoned(jiff::tz::TimeZone::system()));
    local.map(|local| local.strftime("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}

/// Says in a few words how and where the run ended.
pub fn outcome(page: &Page, record: &RecordKey, digest: &Digest) -> String {
    let stage = digest.latest.run.stage;
    let planet = page.balance.planets.get(stage.planet).map_or(stage.planet.0.as_str(), |planet| &planet.name);
    let place = format!("{} {}", shortened(planet, 12), stage.wave);
    match () {
        _ if digest.panic.is_some() => format!("Crashed on {place}"),
        _ if digest.start.1.scenario.is_some() => "A scenario".into(),
        _ if page.cx.storage.save_of(record).is_some() => format!("Saved on {place}"),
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

/// Adds the columns of one run's row.
fn facts(page: &mut Page, record: &RecordKey, digest: &Digest) {
    let character = Source::Character(digest.latest.run.character);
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

/// Draws a page of past runs, and the buttons that manage them.
pub fn draw(page: &mut Page) {
    let history = &page.cx.history;
    page.nest(Node { width: px(1220), ..row(16.0) }, |page| {
        page.title(history.bundle.as_ref().map_or("History".into(), |name| shortened(name, 40)));
        let total = size(history.files.iter().map(|file| file.1).sum());
        let runs = counted(history.files.len(), "run");
        page.add((plain(format!("{runs}, {total}"), 16.0, DIM), filler()));
    });
    page.nest(Node { width: px(1220), min_height: px(520), ..stack(7.0) }, |page| {
        if history.files.is_empty() {
            page.add(centred(plain("No runs yet. Each one that you play is kept here.", 18.0, DIM)));
        }
        for (record, bytes) in page.items_on_page(&history.files, PER_PAGE) {
            let node = Node { height: px(50), padding: UiRect::horizontal(px(10)), ..spread() };
            page.choice(Screen::PastRun(record.clone()), node, |page| {
                match history.read.get(record) {
                    Some(Ok(digest)) => facts(page, record, digest),
                    other => {
                        let cause = other.and_then(|read| read.as_ref().err()).map_or("", String::as_str);
                        let words = format!("{} {cause}", record.short_name());
                        page.add(plain(shortened(&words, 130), 15.0, BAD));
                    }
                }
                page.add(cell(plain(size(*bytes), 15.0, DIM), 65.0));
            });
        }
    });
    page.nest(Node { width: px(1220), ..row(10.0) }, |page| {
        page.back();
        page.page_turner(history.files.len(), PER_PAGE);
        page.add(filler());
        if history.bundle.is_some() {
            return;
        }
        page.button("Send my runs", Choice::from(MenuAction::SendRuns).enabled(!history.files.is_empty()), 200.0);
        if cfg!(desktop) {
            page.button("Open the folder", MenuAction::OpenRunsFolder, 200.0);
        }
        let all = Dialog::asking(
            "Delete every finished run?",
            "Their notes and ratings go with them. Runs that can be continued stay.",
            "Delete them",
            MenuAction::Delete(None),
        );
        page.button("Delete all", Choice::from(all.open()).enabled(!history.files.is_empty()), 160.0);
    });
}
