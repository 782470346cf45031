//! The HUD and the menus.
//!
//! The `Screen` state follows from the session, unless a menu is open on top. A screen is a function that draws onto a
//! `Page`, and its nodes are despawned and drawn anew when anything on it changes. `focus` turns input into the
//! `MenuAction` of a choice, so a screen needs no input code.

pub mod between_waves;
mod focus;
mod hud;
pub mod menu;
pub mod menus;
mod sending;
pub mod ui;
mod unsaved;

use std::hash::{Hash, Hasher};

use bevy::prelude::*;

use self::{
    between_waves::{ending, item, reward, shop, summary},
    menu::Menu,
    menus::{
        codex, controls,
        dialog::{self, Dialog},
        history, lobby, past_run, pause, picker,
        prompt::{self, Question},
        settings, title,
    },
    ui::{
        cards,
        choice::Choice,
        fit,
        page::{Page, ScreenContext},
        typing, widgets,
    },
};
use super::{
    frame::Frame,
    input::{
        Device,
        player_input::{PlayerInput, read_player_input},
    },
    session::{events::PlayEvent, pacing::Playback, pilot::Pilot},
    storage::data_folder::RecordKey,
};
use crate::{
    lab::measuring::Measurements,
    playthrough::Phase,
    run::{StopPhase, Ware},
};

/// The screen that is in front of the arena.
#[derive(States, Clone, Debug, Default, PartialEq)]
pub enum Screen {
    // These follow from the session.
    /// No screen: only the HUD is shown.
    #[default]
    Play,
    /// The title, while a bot plays behind it.
    Title,
    /// The pause menu.
    Pause,
    /// The summary of the wave that was just cleared.
    Summary,
    /// A crate's perk, to keep or to sell.
    Crate,
    /// The choice of a stat for a level gained.
    LevelUp,
    /// The shop between waves.
    Shop,
    /// The end of a run or a scenario.
    Ending,
    // These are opened on top.
    /// The setup of a new run.
    Lobby,
    /// The choice of two powers.
    Picker,
    /// A weapon or a perk that the player holds, to merge or to sell.
    Item(Ware),
    /// The reference pages for all that is in the balance.
    Codex,
    /// The list of past runs.
    History,
    /// One past run, with its notes.
    PastRun(RecordKey),
    /// The settings.
    Settings,
    /// The key and button bindings.
    Controls,
    /// A line of text to type.
    Prompt(Question),
    /// A message, or a question to confirm.
    Dialog(Box<Dialog>),
}

// A dialog can hold a run, whose floats keep `Eq` and `Hash` from being derived.
impl Eq for Screen {}

impl Hash for Screen {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
    }
}

/// Systems that carry out this frame's [`MenuAction`]s.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct HandleActions;

/// Systems that fetch what a screen needs before it is drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Prepare;

/// The root node of the screen that is drawn.
#[derive(Component)]
struct Backdrop;

/// Adds the `Screen` state, the HUD, and the systems that choose, draw and operate the screens.
pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<Measurements>()
        .configure_sets(Update, HandleActions.in_set(Frame::Input))
        .configure_sets(Update, Prepare.after(enter_screen).in_set(Frame::Show))
        .add_plugins((widgets::plugin, menu::plugin, focus::plugin, fit::plugin, hud::plugin, typing::plugin))
        .add_plugins((title::plugin, lobby::plugin, picker::plugin, codex::plugin, history::plugin, sending::plugin))
        .add_plugins((settings::plugin, controls::plugin, prompt::plugin, unsaved::plugin, dialog::plugin))
        .add_systems(Update, route_input.before(read_player_input).in_set(Frame::Input))
        .add_systems(
            Update,
            (follow_session, enter_screen, redraw.pipe(focus::settle).after(Prepare), cards::fill_figures, focus::show)
                .chain()
                .in_set(Frame::Show),
        );
}

/// Input steers the player only while no screen is in front.
fn route_input(screen: Res<State<Screen>>, playback: Playback, mut input: ResMut<PlayerInput>) {
    input.steers_from = (*screen == Screen::Play && playback.takes_controls()).then(|| playback.player_at());
}

/// Applies the new state at once, so that the screen is drawn in the frame that asked for it.
fn enter_screen(world: &mut World) {
    if !matches!(world.resource::<NextState<Screen>>(), NextState::Unchanged) {
        world.run_schedule(StateTransition);
    }
}

/// Gives the screen that the session calls for when no menu is open on top.
fn base(session: &Playback, is_summary_closed: bool) -> Screen {
    let has_summary = session.arena().outcome().is_some()
        && if session.is_person_in_control() { !is_summary_closed } else { session.pacing.is_summing_up() };
    match (&session.pilot, session.play().phase()) {
        _ if session.debugger.halted.is_some() && !session.pacing.paused => Screen::Play,
        (Pilot::Attract(_), _) => Screen::Title,
        _ if session.pacing.paused => Screen::Pause,
        _ if session.is_live() || !session.pacing.has_settled() => Screen::Play,
        (Pilot::Person | Pilot::Bot(_) | Pilot::Replay, Phase::Choosing) => match session.play().run().stop_phase() {
            _ if has_summary => Screen::Summary,
            StopPhase::Crate => Screen::Crate,
            StopPhase::LevelUp => Screen::LevelUp,
            StopPhase::Shop => Screen::Shop,
        },
        (Pilot::Range(_), _) => Screen::Play,
        _ => Screen::Ending,
    }
}

/// Asks for the screen that should be in front, and marks it stale when the session or the input device has changed.
fn follow_session(
    session: Playback,
    device: Res<Device>,
    mut play_events: MessageReader<PlayEvent>,
    mut menu: ResMut<Menu>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let mut has_changed = device.is_changed();
    for event in play_events.read() {
        match event {
            PlayEvent::WaveStarted if !session.is_attract() => menu.close_all(),
            PlayEvent::Reloaded | PlayEvent::Chose | PlayEvent::Jumped => has_changed = true,
            _ => {}
        }
    }
    let base = base(&session, menu.is_summary_closed);
    if let Some(wanted) = menu.next_screen(&screen, base) {
        next.set(wanted);
    }
    menu.is_stale |= has_changed;
}

/// Draws the screen anew if it has changed or is stale, and then gives the choices that it drew.
fn redraw(mut commands: Commands, cx: ScreenContext, drawn: Query<Entity, With<Backdrop>>) -> Option<Vec<Choice>> {
    let screen = cx.screen.get();
    // A stale prompt is not redrawn, because a new text field would lose the caret.
    if !cx.screen.is_changed() && (!cx.menu.is_stale || matches!(screen, Screen::Prompt(_))) {
        return None;
    }
    for backdrop in &drawn {
        commands.entity(backdrop).despawn();
    }
    if *screen == Screen::Play {
        return Some(Vec::new());
    }
    let darkness = if *screen == Screen::Title { 0.85 } else { 0.99 };
    let backdrop = commands.spawn((Backdrop, widgets::backdrop(darkness))).id();
    let column = Node { flex_shrink: 0.0, ..widgets::column(14.0) };
    let content = commands.spawn((fit::FittedContent, column, ChildOf(backdrop))).id();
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
        Screen::PastRun(record) => past_run::draw(&mut page, record),
        Screen::Settings => settings::draw(&mut page),
        Screen::Controls => controls::draw(&mut page),
        Screen::Prompt(question) => prompt::draw(&mut page, *question),
        Screen::Dialog(dialog) => dialog.draw(&mut page),
    }
    Some(page.choices)
}
