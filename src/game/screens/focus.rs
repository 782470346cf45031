//! Moves the focus among a screen's choices, and takes a choice, by keyboard, mouse or gamepad.
//!
//! Presses and stick moves are queued as gestures, and `navigate` handles one in each frame. After a screen is drawn,
//! `settle` finds the focus among its new choices, and `show` highlights it.

use std::collections::VecDeque;

use bevy::{math::CompassQuadrant, prelude::*, text::EditableText};

use super::{
    HandleActions, Screen,
    menu::{Menu, MenuAction},
    menus::{controls::Listening, prompt::Question},
    ui::choice::{Arrow, Choice},
};
use crate::game::{
    audio::SoundEffect,
    canvas::palette::{ACCENT, BRIGHT, GOLD, LINE, PANEL},
    frame::Frame,
    input::{Controls, Press},
    session::{Session, recording::Recording, requests::SessionRequest},
    storage::bindings::{Control, Input},
};

/// The seconds for which a stick is held before it repeats.
const REPEAT_AFTER: f32 = 0.4;
/// The seconds between a held stick's repeats.
const REPEAT_EVERY: f32 = 0.12;

/// The shop ignores the key that opened it until that key has rested for this many seconds.
const REST: f32 = 0.35;

/// One input to a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Gesture {
    /// A move of the focus in this direction, with y upward.
    Go(Vec2),
    Press(Input),
}

/// The queue of gestures. One is handled in a frame, so that each acts on the screen that the one before led to.
#[derive(Resource, Default)]
pub struct Gestures(VecDeque<Gesture>);

/// The latest press that the player may be holding or hammering to get through the screens before the shop.
pub struct SkipPress {
    input: Input,
    at: f32,
}

impl SkipPress {
    /// Notes a gesture, and says whether it only repeats a press that began before the shop, and so must not buy.
    fn spills_over(skip_press: &mut Option<Self>, gesture: Gesture, screen: &Screen, now: f32) -> bool {
        let before = skip_press.take();
        let Gesture::Press(input) = gesture else { return false };
        let spills_over =
            *screen == Screen::Shop && before.is_some_and(|before| before.input == input && now - before.at < REST);
        if spills_over || matches!(screen, Screen::Summary | Screen::Crate | Screen::LevelUp) {
            *skip_press = Some(Self { input, at: now });
        }
        spills_over
    }
}

/// Adds the systems that turn input into focus moves and `MenuAction`s.
pub fn plugin(app: &mut App) {
    app.init_resource::<Gestures>().add_systems(
        Update,
        (queue_keys, queue_pad, point, navigate).chain().before(HandleActions).in_set(Frame::Input),
    );
}

/// Queues each press as a gesture. A key that was held down in play does not go on repeating into a menu.
fn queue_keys(
    mut presses: MessageReader<Press>,
    (controls, screen, listening): (Controls, Res<State<Screen>>, Res<Listening>),
    mut gestures: ResMut<Gestures>,
    mut repeats: Local<Option<Input>>,
) {
    use KeyCode::*;
    for &Press { input, is_repeat } in presses.read().filter(|_| listening.0.is_none()) {
        let control = controls.profile.bindings.control(input);
        let way = match input {
            Input::Key(Escape | Enter | NumpadEnter) => None,
            Input::Key(_) if matches!(*screen.get(), Screen::Prompt(_)) => continue,
            Input::Key(ArrowUp) => Some(Vec2::Y),
            Input::Key(ArrowDown) => Some(Vec2::NEG_Y),
            Input::Key(ArrowLeft) => Some(Vec2::NEG_X),
            Input::Key(ArrowRight) => Some(Vec2::X),
            Input::Key(_) => Control::MOVES.into_iter().find(|(own, _)| Some(*own) == control).map(|(_, way)| way),
            Input::Mouse(MouseButton::Left) if *screen.get() != Screen::Play => continue,
            Input::Mouse(_) | Input::Pad(_) => None,
        };
        if !is_repeat {
            *repeats = way.map(|_| input).filter(|_| *screen.get() != Screen::Play);
        }
        if !is_repeat || (*repeats == Some(input) && gestures.0.is_empty()) {
            gestures.0.push_back(way.map_or(Gesture::Press(input), Gesture::Go));
        }
    }
}

/// Queues a focus move when a gamepad is pushed in a direction, and repeats it while that is held.
fn queue_pad(
    (controls, screen, listening, time): (Controls, Res<State<Screen>>, Res<Listening>, Res<Time<Real>>),
    mut gestures: ResMut<Gestures>,
    mut held: Local<Option<(CompassQuadrant, f32)>>,
) {
    let push = controls.pad_way();
    let way = Dir2::new(push).ok().filter(|_| push.length() > 0.6).map(CompassQuadrant::from);
    let before = held.take();
    let now = time.elapsed_secs();
    let Some(way) = way else { return };
    *held = Some(match before {
        // A direction that is held in play or while rebinding never repeats.
        _ if *screen.get() == Screen::Play || listening.0.is_some() => (way, f32::MAX),
        Some((same, due)) if same == way && now < due => (way, due),
        _ => {
            gestures.0.push_back(Gesture::Go(*Dir2::from(way)));
            (way, now + if before.is_some_and(|(same, _)| same == way) { REPEAT_EVERY } else { REPEAT_AFTER })
        }
    });
}

/// Sends the choice's action if it is enabled, and plays the sound of confirming or refusing.
fn take(choice: &Choice, actions: &mut MessageWriter<MenuAction>, effects: &mut MessageWriter<SoundEffect>) {
    actions.write_batch(choice.is_enabled.then(|| choice.action.clone()));
    effects.write(if choice.is_enabled { SoundEffect::CONFIRM } else { SoundEffect::REFUSE });
}

impl Menu {
    fn focus_on(&mut self, choice: &Choice, effects: &mut MessageWriter<SoundEffect>) {
        if self.focus_state.position != choice.position {
            self.focus_state.focus = Some(choice.action.clone());
            self.focus_state.position = choice.position;
            self.is_stale = true;
            effects.write(SoundEffect::MOVE);
        }
    }
}

/// Gives the focus to the choice under the mouse, and takes a choice or an arrow that is clicked.
fn point(
    (mut presses, mut moves): (MessageReader<Press>, MessageReader<CursorMoved>),
    (controls, listening): (Controls, Res<Listening>),
    choices: Query<(&Choice, &Interaction)>,
    arrows: Query<(&Arrow, &Interaction)>,
    mut menu: ResMut<Menu>,
    (mut actions, mut effects): (MessageWriter<MenuAction>, MessageWriter<SoundEffect>),
) {
    // A pointer that merely lies where a menu opens does not take the focus.
    let has_moved = moves.read().filter(|moved| moved.delta.is_some_and(|delta| delta != Vec2::ZERO)).count() > 0;
    let has_clicked = presses.read().filter(|press| press.input == Input::Mouse(MouseButton::Left)).count() > 0;
    if controls.captured.pointer || listening.0.is_some() {
        return;
    }
    let hovered = choices.iter().find(|(_, interaction)| **interaction != Interaction::None);
    if let Some((choice, _)) = hovered.filter(|_| has_moved || has_clicked) {
        menu.focus_on(choice, &mut effects);
        if has_clicked {
            take(choice, &mut actions, &mut effects);
        }
    }
    for (arrow, _) in arrows.iter().filter(|(_, interaction)| has_clicked && **interaction != Interaction::None) {
        take(&arrow.0.clone().into(), &mut actions, &mut effects);
    }
}

/// Handles the next gesture: moves the focus, takes a choice, goes back, pauses or opens the note prompt.
pub fn navigate(
    (controls, screen, time): (Controls, Res<State<Screen>>, Res<Time<Real>>),
    (session, recording): (Res<Session>, Res<Recording>),
    mut skip_press: Local<Option<SkipPress>>,
    choices: Query<(&Choice, &UiGlobalTransform, &ComputedNode)>,
    fields: Query<&EditableText>,
    (mut gestures, mut menu): (ResMut<Gestures>, ResMut<Menu>),
    (mut actions, mut effects): (MessageWriter<MenuAction>, MessageWriter<SoundEffect>),
) {
    use {GamepadButton::*, KeyCode::*};
    let control = |input| controls.profile.bindings.control(input);
    if *screen.get() == Screen::Play {
        let works_in_play =
            |input| input == Input::Key(Escape) || matches!(control(input), Some(Control::Pause | Control::Note));
        gestures.0.retain(|gesture| matches!(*gesture, Gesture::Press(input) if works_in_play(input)));
    }
    // A gesture waits for a text field's pending edits, so that Enter does not overtake the letters before it.
    let Some(gesture) = gestures.0.pop_front_if(|_| fields.iter().all(|field| field.pending_edits.is_empty())) else {
        return;
    };
    if SkipPress::spills_over(&mut skip_press, gesture, screen.get(), time.elapsed_secs()) {
        return;
    }
    let bounds = |transform: &UiGlobalTransform, size| Rect::from_center_size(transform.translation, size);
    let all = || choices.iter().map(|(choice, transform, node)| (choice, bounds(transform, node.size)));
    let focused = all().find(|(choice, _)| choice.position == menu.focus_state.position);
    let input = match (gesture, focused) {
        (Gesture::Press(input), _) => input,
        (Gesture::Go(way), Some((Choice { steps: Some(steps), .. }, _))) if way.x != 0.0 => {
            return take(&steps[usize::from(way.x > 0.0)].clone().into(), &mut actions, &mut effects);
        }
        (Gesture::Go(way), from) => {
            if let Some(next) = from.and_then(|(_, from)| neighbour(from, Vec2::new(way.x, -way.y), all())) {
                menu.focus_on(next, &mut effects);
            }
            return;
        }
    };
    let is_prompt = matches!(*screen.get(), Screen::Prompt(_));
    let back_or_pause = || match *screen.get() {
        _ if menu.is_on_top() => Some(MenuAction::Back),
        Screen::Pause => Some(SessionRequest::Resume.into()),
        _ => (input != Input::Pad(East)).then_some(SessionRequest::Pause.into()),
    };
    let action = match (input, control(input), all().find(|(choice, _)| choice.shortcuts.contains(&input))) {
        (Input::Key(Enter | NumpadEnter), ..) if is_prompt => Some(MenuAction::Submit),
        (Input::Key(Enter | NumpadEnter) | Input::Pad(South), ..) if *screen.get() != Screen::Play => {
            let Some((choice, _)) = focused else { return };
            return take(choice, &mut actions, &mut effects);
        }
        (.., Some((choice, _))) => return take(choice, &mut actions, &mut effects),
        (Input::Pad(East), ..) if *screen.get() != Screen::Play => back_or_pause(),
        (_, Some(Control::Note), _) if !is_prompt && recording.takes_notes(&session) => {
            Some(Screen::Prompt(Question::Note).into())
        }
        (Input::Key(Escape), ..) => back_or_pause(),
        (_, Some(Control::Pause), _) if *screen.get() == Screen::Pause => Some(SessionRequest::Resume.into()),
        (_, Some(Control::Pause), _) if !menu.is_on_top() => Some(SessionRequest::Pause.into()),
        _ => None,
    };
    if let Some(action) = action {
        actions.write(action);
    }
}

/// Gives the nearest choice in the direction `way` from `from`, where distance off that line counts most.
///
/// If there is none that way, the focus wraps round to the far side: choices behind `from` count too, at a large cost.
/// Choices that are level with `from` are left out.
fn neighbour<'a>(from: Rect, way: Vec2, all: impl Iterator<Item = (&'a Choice, Rect)>) -> Option<&'a Choice> {
    let cost = |to: Rect| {
        let offset = to.center() - from.center();
        let reach = to.half_size() + from.half_size();
        let ahead = offset.dot(way);
        let aside = offset.perp_dot(way).abs();
        let off_line = (aside - reach.dot(way.perp().abs()) + 8.0).max(0.0);
        let cost = ahead + 4.0 * off_line + 0.1 * aside;
        match ahead.abs() + 4.0 >= reach.dot(way.abs()) {
            true if ahead > 0.0 => Some(cost),
            true => Some(cost + 1e5),
            false => None,
        }
    };
    all.filter_map(|(choice, to)| Some((cost(to)?, choice)))
        .min_by_key(|(cost, choice)| (cost * 10.0) as i32 + 3 * choice.position as i32)
        .map(|best| best.1)
}

/// Finds the focus among the choices that were just drawn: the same action, else a first choice, else the nearest.
pub fn settle(In(drawn): In<Option<Vec<Choice>>>, mut menu: ResMut<Menu>) {
    let Some(choices) = drawn else { return };
    let place = &menu.focus_state;
    let found = match &place.focus {
        None => choices.iter().find(|choice| choice.is_first).or(choices.first()),
        Some(action) => choices.iter().min_by_key(|choice| {
            let is_other = choice.action != *action;
            (is_other, is_other && !choice.is_first, choice.position.abs_diff(place.position))
        }),
    };
    let (focus, position) = found.map_or((None, 0), |choice| (Some(choice.action.clone()), choice.position));
    menu.is_stale = focus != menu.focus_state.focus;
    menu.focus_state.focus = focus;
    menu.focus_state.position = position;
}

/// Colours each choice. The focus has an outline too, so that it does not show by colour alone.
pub fn show(menu: Res<Menu>, mut choices: Query<(&Choice, &mut BorderColor, &mut BackgroundColor, &mut Outline)>) {
    for (choice, mut border, mut background, mut outline) in &mut choices {
        let has_focus = choice.position == menu.focus_state.position;
        let edge = match (choice.is_chosen, has_focus) {
            (true, _) => GOLD,
            (false, true) => ACCENT,
            (false, false) => LINE,
        };
        border.set_if_neq(BorderColor::all(edge));
        background.set_if_neq(BackgroundColor(PANEL.mix(&edge, if edge == LINE { 0.0 } else { 0.12 }).into()));
        outline.set_if_neq(Outline::new(px(2), px(1), if has_focus { BRIGHT.into() } else { Color::NONE }));
    }
}
