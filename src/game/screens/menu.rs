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
pub struct Focus(pub usize);

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_systems(Update, ((shortcuts, choose).in_set(Frame::Input), show_focus.in_set(Frame::Show)));
}

pub fn framed(node: Node) -> Node {
    Node { border: UiRect::all(px(2)), border_radius: BorderRadius::all(px(8)), ..node }
}

/// A column of buttons.
pub fn buttons<const N: usize>(choices: [(&'static str, Order); N]) -> impl Bundle {
    buttons_from(0, choices)
}

/// The same, where `first` choices come before them.
pub fn buttons_from<const N: usize>(first: usize, choices: [(&'static str, Order); N]) -> impl Bundle {
    let button = |(position, (label, order)): (usize, (&str, Order))| {
        (
            Choice { position, order },
            framed(Node { width: px(260), height: px(46), ..row(0.0) }),
            children![bold(label, 19.0, BRIGHT)],
        )
    };
    (column(10.0), Children::spawn(SpawnIter((first..).zip(choices).map(button))))
}

fn shortcuts(controls: Controls, session: Res<Session>, screen: Res<State<Screen>>, mut orders: MessageWriter<Order>) {
    if controls.just_pressed(&Control::Pause) {
        orders.write(match **screen {
            // Between waves, leaving the picker keeps what it shows.
            Screen::Picker if !session.is_attract() => Order::Picked,
            Screen::Picker | Screen::Pause => Order::Resume,
            _ => Order::Pause,
        });
    }
    if controls.just_pressed(&Control::Restart) && **screen == Screen::Ending {
        orders.write(Order::NewRun);
    }
}

fn choose(
    controls: Controls,
    mouse: Res<ButtonInput<MouseButton>>,
    (screen, session, captured): (Res<State<Screen>>, Res<Session>, Res<Captured>),
    choices: Query<(&Choice, &Interaction, &UiGlobalTransform)>,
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
    let places = || choices.iter().map(|(choice, _, transform)| (choice.position, transform.translation));
    for (control, way) in [
        (Control::Left, Vec2::NEG_X),
        (Control::Right, Vec2::X),
        (Control::Above, Vec2::NEG_Y),
        (Control::Below, Vec2::Y),
    ] {
        if controls.just_pressed(&control)
            && let Some((_, from)) = places().find(|place| place.0 == focus.0)
        {
            // The nearest that way, where being off the line counts thrice. Past the edge it goes on in order.
            let cost = |to: Vec2| (to - from).dot(way) + 3.0 * (to - from).perp_dot(way).abs();
            let nearest =
                places().filter(|place| (place.1 - from).dot(way) > 1.0).min_by(|a, b| cost(a.1).total_cmp(&cost(b.1)));
            focus.0 = nearest
                .map_or((focus.0 + if way.element_sum() > 0.0 { 1 } else { count - 1 }) % count, |place| place.0);
        }
    }
    for (choice, interaction, _) in &choices {
        if pointer_moved && *interaction != Interaction::None {
            focus.0 = choice.position;
        }
        let clicked =
            mouse.just_pressed(MouseButton::Left) && *interaction == Interaction::Pressed && !captured.pointer;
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
