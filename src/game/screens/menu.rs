//! Choices that keys, the mouse and a gamepad all work, with one of them in focus.

use bevy::prelude::*;

use super::{Screen, widgets::*};
use crate::game::{
    Frame,
    input::{Captured, Control, Controls},
    orders::Order,
    session::Session,
};

#[derive(Component)]
#[require(Button)]
pub struct Choice {
    /// From 0, in the order that the keys go through them.
    pub position: usize,
    pub order: Order,
}

#[derive(Resource, Default)]
struct Focus(usize);

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_systems(Update, ((shortcuts, choose).in_set(Frame::Input), show_focus.in_set(Frame::Show)));
}

pub fn framed(node: Node) -> Node {
    Node { border: UiRect::all(px(2)), border_radius: BorderRadius::all(px(8)), ..node }
}

/// A column of buttons.
pub fn buttons<const N: usize>(choices: [(&'static str, Order); N]) -> impl Bundle {
    let button = |(position, (label, order)): (usize, (&str, Order))| {
        (
            Choice { position, order },
            framed(Node { width: px(260), height: px(46), ..row(0.0) }),
            children![bold(label, 19.0, BRIGHT)],
        )
    };
    (column(10.0), Children::spawn(SpawnIter(choices.into_iter().enumerate().map(button))))
}

fn shortcuts(controls: Controls, screen: Res<State<Screen>>, mut orders: MessageWriter<Order>) {
    if controls.just_pressed(&Control::Pause) {
        orders.write(if **screen == Screen::Pause { Order::Resume } else { Order::Pause });
    }
    if controls.just_pressed(&Control::Restart) && **screen == Screen::Ending {
        orders.write(Order::NewRun);
    }
}

fn choose(
    controls: Controls,
    (screen, session, captured): (Res<State<Screen>>, Res<Session>, Res<Captured>),
    choices: Query<(&Choice, Ref<Interaction>)>,
    mut moves: MessageReader<CursorMoved>,
    mut focus: ResMut<Focus>,
    mut shown: Local<Option<Screen>>,
    mut orders: MessageWriter<Order>,
) {
    // A pointer that merely lies where a menu opens does not take the focus.
    let pointer_moved = moves.read().count() > 0 && !captured.pointer;
    if shown.replace(**screen) != Some(**screen) {
        focus.0 = 0;
    }
    let count = choices.count();
    if count == 0 || (**screen == Screen::Upgrade && !session.is_in_hand()) {
        return;
    }
    let [next, previous] =
        [Control::Next, Control::Previous].map(|control| usize::from(controls.just_pressed(&control)));
    focus.0 = (focus.0 + count + next - previous) % count;
    for (choice, interaction) in &choices {
        if pointer_moved && *interaction != Interaction::None {
            focus.0 = choice.position;
        }
        let clicked = interaction.is_changed() && *interaction == Interaction::Pressed && !captured.pointer;
        let picked = **screen == Screen::Upgrade && controls.just_pressed(&Control::Pick(choice.position));
        if clicked || picked || (choice.position == focus.0 && controls.just_pressed(&Control::Confirm)) {
            orders.write(choice.order.clone());
        }
    }
}

fn show_focus(focus: Res<Focus>, mut choices: Query<(&Choice, &mut BorderColor, &mut BackgroundColor)>) {
    for (choice, mut border, mut background) in &mut choices {
        let (edge, fill) = if choice.position == focus.0 { (ACCENT, PANEL.mix(&ACCENT, 0.13)) } else { (LINE, PANEL) };
        border.set_if_neq(BorderColor::all(edge));
        background.set_if_neq(BackgroundColor(fill.into()));
    }
}
