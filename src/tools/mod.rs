//! Overlays for designers and developers, in egui. They read the game, and ask things of it by messages.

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
    Frame,
    canvas::Paint,
    input::Captured,
    orders::Order,
    session::Session,
    view::{
        PaintArena,
        camera::{Covered, Eye},
    },
};

/// Which panel is open. They take turns at the window's right side.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Panel {
    #[default]
    None,
    Debugger,
    Tuning,
    Range,
}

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
                saving::dialogs,
                capture_input,
            )
                .chain(),
        );
}

fn hotkeys(
    keys: Res<ButtonInput<KeyCode>>,
    mut panel: ResMut<Panel>,
    mut covered: ResMut<Covered>,
    mut choices: ResMut<range::Choices>,
    mut eye: ResMut<Eye>,
    mut orders: MessageWriter<Order>,
) {
    for (key, its_panel) in [(KeyCode::F1, Panel::Debugger), (KeyCode::F2, Panel::Tuning), (KeyCode::F3, Panel::Range)]
    {
        if keys.just_pressed(key) {
            *panel = if *panel == its_panel { Panel::None } else { its_panel };
            (covered.0, choices.0) = (0.0, None);
            eye.let_go();
        }
    }
    orders.write_batch(keys.just_pressed(KeyCode::F5).then_some(Order::Again));
}

/// Typing or clicking in a panel never reaches the game.
fn capture_input(
    mut contexts: EguiContexts,
    mut captured: ResMut<Captured>,
    panel: Res<Panel>,
    covered: Res<Covered>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let over_panel = context.pointer_hover_pos().is_some_and(|at| at.x > context.content_rect().right() - covered.0);
    let over_window = context
        .pointer_hover_pos()
        .and_then(|at| context.layer_id_at(at))
        .is_some_and(|layer| layer.order != egui::Order::Background);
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
    covered.0 = egui::Panel::right("panel")
        .exact_size(width)
        .resizable(false)
        .show_inside(&mut window, contents)
        .response
        .rect
        .width();
}

/// Whether one of `keys` is down, or was during this frame. A slow frame can hold a whole chord.
fn is_held<const N: usize>(input: &ButtonInput<KeyCode>, keys: [KeyCode; N]) -> bool {
    input.any_pressed(keys) || input.any_just_released(keys)
}
