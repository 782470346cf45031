//! The debugger: the tick's systems under a cursor, and all that can be seen between two of them.

mod hits;
mod inspector;
pub mod overlays;
pub mod pointer;
mod systems;
pub mod times;
mod transport;

use std::io::Write;

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{EguiContexts, egui};

use super::{Panel, is_held, side_panel};
use crate::{
    game::{
        Launch,
        session::{Pilot, Session},
        shelf::Notice,
        stepping::{LastStep, Stepping},
        view::camera::Covered,
    },
    playthrough::{scenario::capture, timeline::Grain},
    record::create_new,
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

#[derive(Resource, Default)]
pub struct Debugger {
    tab: Tab,
    transport: transport::Transport,
    systems: systems::Systems,
    hits: hits::Hits,
}

pub fn show(
    mut contexts: EguiContexts,
    mut debugger: ResMut<Debugger>,
    mut session: ResMut<Session>,
    mut covered: ResMut<Covered>,
    mut overlays: ResMut<overlays::Overlays>,
    mut requests: MessageWriter<Stepping>,
    (last, times): (Res<LastStep>, Res<times::Times>),
) -> Result {
    let (debugger, session) = (&mut *debugger, &mut *session);
    session.breakpoints.is_timing = true;
    side_panel(contexts.ctx_mut()?, &mut covered, |ui| {
        ui.add_space(6.0);
        requests.write_batch(debugger.transport.show(ui, session));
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
            Tab::Systems => debugger.systems.show(ui, session, &last),
            Tab::Selection => _ = requests.write_batch(inspector::show(ui, session)),
            Tab::Hits => debugger.hits.show(ui, session),
            Tab::Overlays => overlays.show(ui, session),
            Tab::Times => times.show(ui),
        }
    });
    Ok(())
}

/// A halt or a replay opens the debugger. Closing it lets the game go on as it was.
pub fn hotkeys(
    keys: Res<ButtonInput<KeyCode>>,
    mut presses: MessageReader<KeyboardInput>,
    mut session: ResMut<Session>,
    mut panel: ResMut<Panel>,
    mut requests: MessageWriter<Stepping>,
    mut was_replay: Local<bool>,
) {
    let back = is_held(&keys, [KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    // The stepping keys repeat while they are held.
    let request = |press: &KeyboardInput| match press.key_code {
        _ if !press.state.is_pressed() => None,
        KeyCode::F6 | KeyCode::F7 if press.repeat => None,
        KeyCode::F6 => Some(if session.halted.is_some() { Stepping::Resume } else { Stepping::Halt }),
        KeyCode::F7 => Some(Stepping::TakeOver),
        KeyCode::F10 => Some(if back { Stepping::Back(Grain::Step) } else { Stepping::Ticks(1) }),
        KeyCode::F11 => Some(if back { Stepping::Back(Grain::System) } else { Stepping::System }),
        _ => None,
    };
    requests.write_batch(presses.read().filter_map(request));
    let replay_began = !std::mem::replace(&mut *was_replay, matches!(session.pilot, Pilot::Replay)) && *was_replay;
    if *panel == Panel::None && panel.is_changed() && !panel.is_added() {
        (session.halted, session.speed, session.breakpoints) = (None, 1.0, default());
        session.timeline.cancel_seek();
    } else if *panel == Panel::None && (session.halted.is_some() || replay_began) {
        *panel = Panel::Debugger;
    }
}

pub fn write_scenario(session: Res<Session>, launch: Res<Launch>, mut notices: MessageWriter<Notice>) {
    let (folder, play) = (launch.data_folder.join("scenarios"), session.play());
    let name = format!("seed-{}-wave-{}", play.run().seed, play.stage().wave);
    let written = create_new(&folder, &name, "ron")
        .and_then(|(path, mut file)| file.write_all(capture(play).as_bytes()).map(|()| path));
    let (title, line) = match written {
        Ok(path) => ("Scenario written", path.display().to_string()),
        Err(error) => ("The scenario could not be written", format!("{}: {error}", folder.display())),
    };
    info!("{}: {line}", title.to_lowercase());
    notices.write(Notice { lines: vec![line], ..Notice::new(title) });
}

/// A line of monospaced text that is cut, not wrapped. Its whole text shows on hover.
fn code(ui: &mut egui::Ui, text: impl Into<egui::RichText>) -> egui::Response {
    ui.add(
        egui::Label::new(text.into().monospace().size(11.0)).truncate().selectable(false).sense(egui::Sense::click()),
    )
}
