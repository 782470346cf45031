//! The stack of open menus, and the actions that the player can take on a screen.

use bevy::prelude::*;

use super::{HandleActions, Screen, focus, menus::codex::Chapter};
use crate::{
    balance::{CharacterId, Hand, PowerId, Source},
    game::{
        frame::Frame,
        session::{pacing::Playback, requests::SessionRequest},
        storage::{bindings::Control, data_folder::RecordKey, opening::OpenRequest},
    },
    run::Command,
};

/// What a choice on a screen does. A step is −1 for left, 1 for right, and 0 for a press.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum MenuAction {
    /// Passes a request on to the session.
    Request(SessionRequest),
    /// Opens a screen on top.
    Open(Screen),
    /// Closes the screen on top.
    Back,
    /// Closes the screen on top, and then takes this action.
    Close(Box<MenuAction>),
    /// Turns the page of a long list by a step. A press turns forward.
    Turn(i32),
    /// Does nothing when taken. The screen describes this entry while the choice has the focus.
    Look(Source),
    /// Dismisses the wave's summary.
    CloseSummary,
    /// Opens a file, or goes back to the usual balance.
    OpenFile(OpenRequest),
    /// Picks the character for a new run.
    Character(CharacterId),
    /// Changes a new run's difficulty by a step.
    Difficulty(i32),
    /// Picks the hand that the next power goes into.
    Hand(Hand),
    /// Puts a power into the picked hand.
    Power(PowerId),
    /// Opens a chapter of the codex.
    Chapter(Chapter),
    /// Changes the setting at this position in `SETTINGS` by a step.
    Adjust(usize, i32),
    /// Waits for a press to bind to this control, in this slot.
    Rebind(Control, usize),
    /// Restores the default bindings.
    ResetControls,
    /// Types a letter into the prompt.
    Type(char),
    /// Erases the letter before the prompt's caret.
    Erase,
    /// Accepts the prompt's text.
    Submit,
    /// Rates the run with 1 to 5 stars.
    Rate(u8),
    /// Shows the folder of records in the file manager.
    OpenRunsFolder,
    /// Makes one zip of all records.
    SendRuns,
    /// Shows the folder that has that zip in the file manager.
    ShowDownloads,
    /// Deletes one run, or with `None` every run that has no save.
    Delete(Option<RecordKey>),
}

impl From<SessionRequest> for MenuAction {
    fn from(request: SessionRequest) -> Self {
        Self::Request(request)
    }
}

impl From<Command> for MenuAction {
    fn from(command: Command) -> Self {
        Self::Request(SessionRequest::Choose(command))
    }
}

impl From<Screen> for MenuAction {
    fn from(screen: Screen) -> Self {
        Self::Open(screen)
    }
}

/// The focus and the open page on one screen.
#[derive(Clone, Debug, Default)]
pub struct FocusState {
    /// The action of the choice that has the focus, or `None` until a choice has been drawn.
    pub focus: Option<MenuAction>,
    /// The focus's position among the choices. It tells equal actions apart, and is the fallback if the action goes.
    pub position: usize,
    /// The number of pages turned forward, less those turned back.
    pub turned: i32,
}

/// The menus that are open on top, and the state of the screen in front.
#[derive(Resource, Default)]
pub struct Menu {
    /// The focus and the open page on the screen in front.
    pub focus_state: FocusState,

    /// Whether the screen has to be drawn anew.
    pub is_stale: bool,
    /// Whether the wave's summary has been dismissed.
    pub is_summary_closed: bool,
    /// Each screen that is open on top, with the focus state of the one under it.
    stack: Vec<(Screen, FocusState)>,
    /// The focus state to restore at the next change of screen, after `back`.
    returning: Option<FocusState>,
}

impl Menu {
    /// Whether a menu is open on top of the session's own screen.
    pub fn is_on_top(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Opens `screen` on top, and keeps the focus state of the one under it.
    pub fn open(&mut self, screen: Screen) {
        self.stack.push((screen, self.returning.take().unwrap_or(self.focus_state.clone())));
    }

    /// Closes the screen on top. The one under it gets its focus state back.
    pub fn back(&mut self) {
        self.returning = self.stack.pop().map(|(_, place)| place);
    }

    /// Closes every menu as a wave starts, and lets that wave's summary be shown.
    pub(super) fn close_all(&mut self) {
        self.stack.clear();
        self.is_summary_closed = false;
        self.returning = None;
    }

    /// Gives the screen on top, or else `base`, if that is not the one `shown`. The focus then moves there.
    pub(super) fn next_screen(&mut self, shown: &Screen, base: Screen) -> Option<Screen> {
        let wanted = self.stack.last().map_or(base, |(top, _)| top.clone());
        let returning = self.returning.take();
        if wanted == *shown {
            return None;
        }
        info!("screen: {}", format!("{wanted:?}").split('(').next().unwrap_or_default());
        self.focus_state = returning.unwrap_or_default();
        Some(wanted)
    }
}

/// Adds the `Menu` and the system that handles its actions.
pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_message::<MenuAction>()
        .add_systems(Update, handle_actions.before(HandleActions).after(focus::navigate).in_set(Frame::Input));
}

/// Opens and closes screens, and passes requests on to the session.
pub fn handle_actions(
    mut actions: ParamSet<(MessageReader<MenuAction>, MessageWriter<MenuAction>)>,
    mut menu: ResMut<Menu>,
    session: Playback,
    mut requests: MessageWriter<SessionRequest>,
) {
    for action in actions.p0().read().cloned().collect::<Vec<_>>() {
        menu.is_stale = true;
        match action {
            MenuAction::Request(request) => {
                requests.write(request);
            }
            MenuAction::Open(screen) => menu.open(screen),
            MenuAction::Back => menu.back(),
            MenuAction::Close(then) => {
                menu.back();
                if let MenuAction::Request(request) = *then {
                    requests.write(request);
                } else {
                    actions.p1().write(*then);
                }
            }
            MenuAction::Turn(step) => menu.focus_state.turned += if step < 0 { -1 } else { 1 },
            MenuAction::CloseSummary => menu.is_summary_closed = true,
            _ => {}
        }
    }
    // An open menu pauses the wave behind it.
    if menu.is_on_top() && session.is_live() && !session.pacing.paused && !session.is_attract() {
        requests.write(SessionRequest::Pause);
    }
}
