//! The debugger, which halts the game, steps it by ticks or by single systems, and shows the arena in between.
//!
//! `transport` is the top of the panel, and each tab has a file of its own. The panel sets breakpoints in `DebugState`
//! and sends `DebugRequest`s, which the session carries out.

mod hits;
mod inspector;
pub mod overlays;
pub mod pointer;
mod systems;
pub mod times;
mod transport;

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{EguiContexts, egui};

use super::{Panel, is_held, side_panel};
use crate::{
    game::{
        input::Covered,
        notice::Notice,
        session::{
            Session,
            debugging::{DebugRequest, DebugState, LastStep},
            pacing::Pacing,
            pilot::Pilot,
        },
        storage::data_folder::Storage,
    },
    playthrough::{scenario::capture, timeline::StepSize},
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Systems,
    Selection,
    Hits,
    Overlays,
    Times,
}

/// The debugger panel's state.
#[derive(Resource, Default)]
pub struct Debugger {
    tab: Tab,
    transport: transport::Transport,
    systems: systems::Systems,
    hits: hits::HitList,
}

/// Shows the panel: the transport controls, and under them the chosen tab.
pub fn show(
    mut contexts: EguiContexts,
    mut debugger: ResMut<Debugger>,
    (session, mut state, mut pacing): (Res<Session>, ResMut<DebugState>, ResMut<Pacing>),
    mut covered: ResMut<Covered>,
    mut overlays: ResMut<overlays::Overlays>,
    mut requests: MessageWriter<DebugRequest>,
    (last, times): (Res<LastStep>, Res<times::Times>),
) -> Result {
    let debugger = &mut *debugger;
    let session = &*session;
    state.breakpoints.is_timing = true;
    side_panel(contexts.ctx_mut()?, &mut covered, |ui| {
        ui.add_space(6.0);
        requests.write_batch(debugger.transport.show(ui, session, &state, &mut pacing));
        ui.separator();
        ui.horizontal(|ui| {
            for (tab, name) in [
                (Tab::Systems, "Systems"),
                (Tab::Selection, "Selection"),
                (Tab::Hits, "Hits"),
                (Tab::Overlays, "Overlays"),
                (Tab::Times, "Times"),
            ] {
                ui.selectable_value(&mut debugger.tab, tab, name);
            }
        });
        ui.separator();
        match debugger.tab {
            Tab::Systems => debugger.systems.show(ui, session, &mut state, &last),
            Tab::Selection => {
                requests.write_batch(inspector::show(ui, session, &mut state));
            }
            Tab::Hits => debugger.hits.show(ui, session, &state),
            Tab::Overlays => overlays.show(ui, session),
            Tab::Times => times.show(ui),
        }
    });
    Ok(())
}

/// Turns the debugger's keys into requests, and opens the panel on a halt or a replay. Closing the panel clears the
/// halt and the breakpoints, and restores the speed.
pub fn hotkeys(
    keys: Res<ButtonInput<KeyCode>>,
    mut presses: MessageReader<KeyboardInput>,
    (mut session, mut state, mut pacing): (ResMut<Session>, ResMut<DebugState>, ResMut<Pacing>),
    mut panel: ResMut<Panel>,
    mut requests: MessageWriter<DebugRequest>,
    mut was_replay: Local<bool>,
) {
    let back = is_held(&keys, [KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    // The stepping keys repeat while they are held.
    let request = |press: &KeyboardInput| match press.key_code {
        _ if !press.state.is_pressed() => None,
        KeyCode::F6 | KeyCode::F7 if press.repeat => None,
        KeyCode::F6 => Some(if state.halted.is_some() { DebugRequest::Resume } else { DebugRequest::Halt }),
        KeyCode::F7 => Some(DebugRequest::TakeOver),
        KeyCode::F10 => Some(if back { DebugRequest::Back(StepSize::Step) } else { DebugRequest::Ticks(1) }),
        KeyCode::F11 => Some(if back { DebugRequest::Back(StepSize::System) } else { DebugRequest::System }),
        _ => None,
    };
    requests.write_batch(presses.read().filter_map(request));
    let is_replay = matches!(session.pilot, Pilot::Replay);
    let replay_began = is_replay && !*was_replay;
    *was_replay = is_replay;
    if *panel == Panel::None && panel.is_changed() && !panel.is_added() {
        *state = DebugState::default();
        pacing.speed = 1.0;
        session.timeline.cancel_seek();
    } else if *panel == Panel::None && (state.halted.is_some() || replay_began) {
        *panel = Panel::Debugger;
    }
}

/// Writes the present moment as a scenario file, and says where in a notice.
pub fn write_scenario(session: Res<Session>, storage: Res<Storage>, mut notices: MessageWriter<Notice>) {
    let play = session.play();
    let name = format!("seed-{}-wave-{}", play.run().seed, play.stage().wave);
    let (title, line) = match storage.write_scenario(&name, &capture(play)) {
        Ok(place) => ("Scenario written", place),
        Err(cause) => ("The scenario could not be written", cause),
    };
    info!("{}: {line}", title.to_lowercase());
    notices.write(Notice { lines: vec![line], ..Notice::new(title) });
}

/// Shows a clickable line of monospaced text that is cut, not wrapped. Its whole text shows on hover.
fn code(ui: &mut egui::Ui, text: impl Into<egui::RichText>) -> egui::Response {
    let label = egui::Label::new(text.into().monospace().size(11.0));
    ui.add(label.truncate().selectable(false).sense(egui::Sense::click()))
}
