//! Overlays for designers and developers, in egui: the debugger (F1), the tuning panel (F2) and the firing range (F3).
//!
//! One panel at a time is open at the window's right side, and notices and dialogs show over the game. The tools change
//! a run only by sending requests, and the balance only through the `BalanceStore`.

mod chart;
mod debugger;
mod notices;
mod range;
mod saving;
mod style;
mod tuning;

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use crate::game::{
    canvas::Paint,
    frame::Frame,
    input::{Captured, Covered, is_held},
    session::{Session, requests::SessionRequest},
    view::{PaintArena, camera::CameraRig},
};

/// Which panel is open at the window's right side.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Panel {
    #[default]
    None,
    Debugger,
    Tuning,
    Range,
}

/// Adds egui and all the tools.
pub fn plugin(app: &mut App) {
    let panels = (
        debugger::show.run_if(resource_equals(Panel::Debugger)),
        tuning::show.run_if(resource_equals(Panel::Tuning)),
        range::show.run_if(resource_equals(Panel::Range)),
    );
    app.add_plugins(EguiPlugin::default())
        .init_resource::<Panel>()
        .init_resource::<notices::Shown>()
        .init_resource::<range::Choices>()
        .init_resource::<saving::Saving>()
        .init_resource::<tuning::Tuning>()
        .init_resource::<debugger::Debugger>()
        .init_resource::<debugger::overlays::Overlays>()
        .init_resource::<debugger::times::Times>()
        .add_systems(Update, hotkeys.before(Frame::Input))
        .add_systems(
            Update,
            (debugger::hotkeys, debugger::write_scenario.run_if(input_just_pressed(KeyCode::F9))).in_set(Frame::Input),
        )
        .add_systems(
            Update,
            (
                debugger::pointer::point.in_set(Frame::Input),
                debugger::times::sample,
                debugger::overlays::paint.in_set(Paint).after(PaintArena),
            )
                .run_if(resource_equals(Panel::Debugger))
                .run_if(resource_exists::<Session>),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (
                style::apply.run_if(run_once),
                panels.run_if(resource_exists::<Session>),
                range::scoreboard,
                notices::show,
                saving::systems(),
                capture_input,
            )
                .chain(),
        );
}

/// Opens or closes a panel on F1 to F3, and plays the wave again on F5.
fn hotkeys(
    keys: Res<ButtonInput<KeyCode>>,
    mut panel: ResMut<Panel>,
    mut covered: ResMut<Covered>,
    mut choices: ResMut<range::Choices>,
    mut rig: ResMut<CameraRig>,
    mut requests: MessageWriter<SessionRequest>,
) {
    let bindings = [(KeyCode::F1, Panel::Debugger), (KeyCode::F2, Panel::Tuning), (KeyCode::F3, Panel::Range)];
    for (key, its_panel) in bindings {
        if keys.just_pressed(key) {
            *panel = if *panel == its_panel { Panel::None } else { its_panel };
            covered.0 = 0.0;
            choices.0 = None;
            rig.let_go();
        }
    }
    requests.write_batch(keys.just_pressed(KeyCode::F5).then_some(SessionRequest::Again));
}

/// Sets `Captured`, so that typing or clicking in a panel never reaches the game.
fn capture_input(
    mut contexts: EguiContexts,
    mut captured: ResMut<Captured>,
    panel: Res<Panel>,
    covered: Res<Covered>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let pointer = context.pointer_hover_pos();
    let over_panel =
        pointer.is_some_and(|at| at.x > context.content_rect().right() - covered.0 / context.zoom_factor());
    let layer = pointer.and_then(|at| context.layer_id_at(at));
    let over_window = layer.is_some_and(|layer| layer.order != egui::Order::Background);
    let modal = context.memory(|memory| memory.top_modal_layer().is_some());
    *captured = Captured {
        keys: context.egui_wants_keyboard_input() || context.any_popup_open() || modal,
        pointer: over_panel || over_window || modal,
        field: *panel == Panel::Debugger,
    };
    Ok(())
}

/// Shows `contents` down the right side of the window, and has the game keep to the rest.
fn side_panel(context: &egui::Context, covered: &mut Covered, contents: impl FnOnce(&mut egui::Ui)) {
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.content_rect());
    let mut window = egui::Ui::new(context.clone(), "window".into(), whole);
    let width = (context.content_rect().width() * 0.55).min(440.0);
    let panel = egui::Panel::right("panel").exact_size(width).resizable(false);
    // Ctrl with + or - zooms the panels, so their points are not the window's.
    covered.0 = panel.show_inside(&mut window, contents).response.rect.width() * context.zoom_factor();
}
