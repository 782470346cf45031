//! The HUD and the menus. A screen is a function that draws the game's state, and it is drawn anew when that changes.

mod article;
mod build;
mod cards;
mod choice;
mod codex;
mod controls;
mod dialog;
mod ending;
mod figures;
mod fit;
mod focus;
mod history;
mod hud;
mod item;
mod lobby;
mod menu;
mod page;
mod past_run;
mod pause;
mod picker;
mod prompt;
mod reward;
mod settings;
mod shop;
mod summary;
mod title;
mod unsaved;
pub mod widgets;

use std::path::PathBuf;

use bevy::prelude::*;
pub use choice::Choice;
pub use dialog::Dialog;
pub use menu::{Act, Menu};
use page::{Context, Page};
pub use prompt::Question;

use super::{
    Frame,
    input::Device,
    session::{News, Pilot, Session},
};
use crate::{
    playthrough::Phase,
    run::{Counter, Ware},
};

/// What is in front of the arena.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Screen {
    // These follow from the session.
    #[default]
    Play,
    Title,
    Pause,
    Summary,
    Crate,
    LevelUp,
    Shop,
    Ending,
    // These are opened on top.
    Lobby,
    Picker,
    Item(Ware),
    Codex,
    History,
    PastRun(PathBuf),
    Settings,
    Controls,
    Prompt(Question),
    Dialog(Box<Dialog>),
}

/// Systems that carry out this frame's [`Act`]s.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Obey;

/// Systems that fetch what a screen needs before it is drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Prepare;

#[derive(Component)]
struct Backdrop;

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, Obey.in_set(Frame::Input))
        .configure_sets(Update, Prepare.after(follow_session).in_set(Frame::Show))
        .add_plugins((widgets::plugin, menu::plugin, focus::plugin, fit::plugin, hud::plugin))
        .add_plugins((title::plugin, lobby::plugin, picker::plugin, codex::plugin, history::plugin))
        .add_plugins((settings::plugin, controls::plugin, prompt::plugin, unsaved::plugin))
        .add_systems(
            Update,
            (follow_session, redraw.pipe(focus::settle).after(Prepare), focus::show).chain().in_set(Frame::Show),
        );
}

fn base(session: &Session, is_summed_up: bool) -> Screen {
    let has_summary = session.arena().outcome().is_some()
        && if session.is_in_hand() { !is_summed_up } else { session.is_summing_up() };
    match (&session.pilot, session.play().phase()) {
        _ if session.halted.is_some() && !session.paused => Screen::Play,
        (Pilot::Attract(_), _) => Screen::Title,
        _ if session.paused => Screen::Pause,
        _ if session.is_live() || !session.has_settled() => Screen::Play,
        (Pilot::Person | Pilot::Bot(_) | Pilot::Replay, Phase::Choosing) => match session.play().run().counter() {
            _ if has_summary => Screen::Summary,
            Counter::Crate => Screen::Crate,
            Counter::LevelUp => Screen::LevelUp,
            Counter::Shop => Screen::Shop,
        },
        (Pilot::Range(_), _) => Screen::Play,
        _ => Screen::Ending,
    }
}

fn follow_session(session: Res<Session>, device: Res<Device>, mut news: MessageReader<News>, mut menu: ResMut<Menu>) {
    let mut has_changed = device.is_changed();
    for news in news.read() {
        match news {
            News::WaveStarted if !session.is_attract() => menu.close_all(),
            News::Reloaded | News::Chose | News::Jumped => has_changed = true,
            _ => {}
        }
    }
    let base = base(&session, menu.is_summed_up);
    menu.stand_on(base);
    menu.is_stale |= has_changed;
}

/// Gives the choices that it drew.
fn redraw(mut commands: Commands, cx: Context, drawn: Query<Entity, With<Backdrop>>) -> Option<Vec<Choice>> {
    let screen = &cx.menu.shown;
    // A text field keeps its caret only by staying.
    if !cx.menu.is_new && (!cx.menu.is_stale || matches!(screen, Screen::Prompt(_))) {
        return None;
    }
    drawn.iter().for_each(|backdrop| commands.entity(backdrop).despawn());
    if *screen == Screen::Play {
        return Some(Vec::new());
    }
    let backdrop =
        commands.spawn((Backdrop, widgets::backdrop(if *screen == Screen::Title { 0.85 } else { 0.99 }))).id();
    let content =
        commands.spawn((fit::Content, Node { flex_shrink: 0.0, ..widgets::column(14.0) }, ChildOf(backdrop))).id();
    let mut page = Page::new(commands, content, &cx);
    match screen {
        Screen::Play => {}
        Screen::Title => title::draw(&mut page),
        Screen::Pause => pause::draw(&mut page),
        Screen::Summary => summary::draw(&mut page),
        Screen::Crate => reward::draw_crate(&mut page),
        Screen::LevelUp => reward::draw_level_up(&mut page),
        Screen::Shop => shop::draw(&mut page),
        Screen::Ending => ending::draw(&mut page),
        Screen::Lobby => lobby::draw(&mut page),
        Screen::Picker => picker::draw(&mut page),
        Screen::Item(ware) => item::draw(&mut page, *ware),
        Screen::Codex => codex::draw(&mut page),
        Screen::History => history::draw(&mut page),
        Screen::PastRun(path) => past_run::draw(&mut page, path),
        Screen::Settings => settings::draw(&mut page),
        Screen::Controls => controls::draw(&mut page),
        Screen::Prompt(question) => prompt::draw(&mut page, *question),
        Screen::Dialog(dialog) => dialog.draw(&mut page),
    }
    Some(page.choices)
}
