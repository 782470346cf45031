//! Keys, the mouse and gamepads move the focus among the choices, and take one.

use std::collections::VecDeque;

use bevy::{math::CompassQuadrant, prelude::*, text::EditableText};

use super::{Act, Choice, Menu, Obey, Question, Screen, choice::Arrow, controls::Listening, widgets::*};
use crate::game::{
    Frame,
    bindings::{Control, Input},
    input::{Controls, Press},
    orders::Order,
    session::Session,
    sound::Note,
};

/// Seconds that a stick is held before it repeats, and between repeats.
const REPEAT_AFTER: f32 = 0.4;
const REPEAT_EVERY: f32 = 0.12;

/// The shop takes the key that opened it only after that key has rested for this many seconds.
const REST: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gesture {
    /// With y upward.
    Go(Vec2),
    Press(Input),
}

/// One is taken in a frame, so that each meets the screen that the one before has left.
#[derive(Resource, Default)]
pub struct Gestures(VecDeque<Gesture>);

/// The latest press that the player may be holding or hammering to get through the screens before the shop.
pub struct Hurry {
    input: Input,
    at: f32,
}

impl Hurry {
    /// Notes a gesture, and says whether it only goes on with a hurry that began before the shop. That must not buy.
    fn spills_over(hurry: &mut Option<Self>, gesture: Gesture, screen: &Screen, now: f32) -> bool {
        let before = hurry.take();
        let Gesture::Press(input) = gesture else { return false };
        let spills_over =
            *screen == Screen::Shop && before.is_some_and(|before| before.input == input && now - before.at < REST);
        if spills_over || matches!(screen, Screen::Summary | Screen::Crate | Screen::LevelUp) {
            *hurry = Some(Self { input, at: now });
        }
        spills_over
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Gestures>()
        .add_systems(Update, (queue_keys, queue_pad, point, navigate).chain().before(Obey).in_set(Frame::Input));
}

/// A key that was held down in play does not go on repeating into a menu.
fn queue_keys(
    mut presses: MessageReader<Press>,
    (controls, menu, listening): (Controls, Res<Menu>, Res<Listening>),
    mut gestures: ResMut<Gestures>,
    mut repeats: Local<Option<Input>>,
) {
    use KeyCode::*;
    for &Press { input, is_repeat } in presses.read().filter(|_| listening.0.is_none()) {
        let control = controls.profile.bindings.control(input);
        let way = match input {
            Input::Key(Escape | Enter | NumpadEnter) => None,
            Input::Key(_) if matches!(menu.shown, Screen::Prompt(_)) => continue,
            Input::Key(ArrowUp) => Some(Vec2::Y),
            Input::Key(ArrowDown) => Some(Vec2::NEG_Y),
            Input::Key(ArrowLeft) => Some(Vec2::NEG_X),
            Input::Key(ArrowRight) => Some(Vec2::X),
            Input::Key(_) => Control::MOVES.into_iter().find(|(own, _)| Some(*own) == control).map(|(_, way)| way),
            Input::Mouse(MouseButton::Left) if menu.shown != Screen::Play => continue,
            Input::Mouse(_) | Input::Pad(_) => None,
        };
        if !is_repeat {
            *repeats = way.map(|_| input).filter(|_| menu.shown != Screen::Play);
        }
        if !is_repeat || (*repeats == Some(input) && gestures.0.is_empty()) {
            gestures.0.push_back(way.map_or(Gesture::Press(input), Gesture::Go));
        }
    }
}

fn queue_pad(
    (controls, menu, listening, time): (Controls, Res<Menu>, Res<Listening>, Res<Time<Real>>),
    mut gestures: ResMut<Gestures>,
    mut held: Local<Option<(CompassQuadrant, f32)>>,
) {
    let way =
        Dir2::new(controls.pad_way()).ok().filter(|_| controls.pad_way().length() > 0.6).map(CompassQuadrant::from);
    let (before, now) = (held.take(), time.elapsed_secs());
    let Some(way) = way else { return };
    *held = Some(match before {
        _ if menu.shown == Screen::Play || listening.0.is_some() => (way, f32::MAX),
        Some((same, due)) if same == way && now < due => (way, due),
        _ => {
            gestures.0.push_back(Gesture::Go(*Dir2::from(way)));
            (way, now + if before.is_some_and(|(same, _)| same == way) { REPEAT_EVERY } else { REPEAT_AFTER })
        }
    });
}

fn take(choice: &Choice, acts: &mut MessageWriter<Act>, notes: &mut MessageWriter<Note>) {
    acts.write_batch(choice.is_enabled.then(|| choice.act.clone()));
    notes.write(if choice.is_enabled { Note::CONFIRM } else { Note::REFUSE });
}

impl Menu {
    fn focus_on(&mut self, choice: &Choice, notes: &mut MessageWriter<Note>) {
        if self.place.position != choice.position {
            (self.place.focus, self.place.position, self.is_stale) = (Some(choice.act.clone()), choice.position, true);
            notes.write(Note::MOVE);
        }
    }
}

fn point(
    (mut presses, mut moves): (MessageReader<Press>, MessageReader<CursorMoved>),
    (controls, listening): (Controls, Res<Listening>),
    choices: Query<(&Choice, &Interaction)>,
    arrows: Query<(&Arrow, &Interaction)>,
    mut menu: ResMut<Menu>,
    (mut acts, mut notes): (MessageWriter<Act>, MessageWriter<Note>),
) {
    // A pointer that merely lies where a menu opens does not take the focus.
    let has_moved = moves.read().filter(|moved| moved.delta.is_some_and(|delta| delta != Vec2::ZERO)).count() > 0;
    let has_clicked = presses.read().filter(|press| press.input == Input::Mouse(MouseButton::Left)).count() > 0;
    if controls.captured.pointer || listening.0.is_some() {
        return;
    }
    for (choice, _) in choices
        .iter()
        .filter(|(_, interaction)| **interaction != Interaction::None && (has_moved || has_clicked))
        .take(1)
    {
        menu.focus_on(choice, &mut notes);
        if has_clicked {
            take(choice, &mut acts, &mut notes);
        }
    }
    for (arrow, _) in arrows.iter().filter(|(_, interaction)| has_clicked && **interaction != Interaction::None) {
        take(&arrow.0.clone().into(), &mut acts, &mut notes);
    }
}

pub fn navigate(
    (controls, session, time): (Controls, Res<Session>, Res<Time<Real>>),
    mut hurry: Local<Option<Hurry>>,
    choices: Query<(&Choice, &UiGlobalTransform, &ComputedNode)>,
    fields: Query<&EditableText>,
    (mut gestures, mut menu): (ResMut<Gestures>, ResMut<Menu>),
    (mut acts, mut notes): (MessageWriter<Act>, MessageWriter<Note>),
) {
    use {GamepadButton::*, KeyCode::*};
    let control = |input| controls.profile.bindings.control(input);
    if menu.shown == Screen::Play {
        gestures.0.retain(|gesture| matches!(*gesture, Gesture::Press(input) if input == Input::Key(Escape) || matches!(control(input), Some(Control::Pause | Control::Note))));
    }
    // Enter must not overtake the letters before it.
    let Some(gesture) = gestures.0.pop_front_if(|_| fields.iter().all(|field| field.pending_edits.is_empty())) else {
        return;
    };
    if Hurry::spills_over(&mut hurry, gesture, &menu.shown, time.elapsed_secs()) {
        return;
    }
    let all = || {
        choices
            .iter()
            .map(|(choice, transform, node)| (choice, Rect::from_center_size(transform.translation, node.size)))
    };
    let focused = all().find(|(choice, _)| choice.position == menu.place.position);
    let input = match (gesture, focused) {
        (Gesture::Press(input), _) => input,
        (Gesture::Go(way), Some((Choice { steps: Some(steps), .. }, _))) if way.x != 0.0 => {
            return take(&steps[usize::from(way.x > 0.0)].clone().into(), &mut acts, &mut notes);
        }
        (Gesture::Go(way), from) => {
            let next = from.and_then(|(_, from)| neighbour(from, Vec2::new(way.x, -way.y), all()));
            return next.into_iter().for_each(|next| menu.focus_on(next, &mut notes));
        }
    };
    let is_prompt = matches!(menu.shown, Screen::Prompt(_));
    let back_or_pause = || match menu.shown {
        _ if menu.is_on_top() => Some(Act::Back),
        Screen::Pause => Some(Order::Resume.into()),
        _ => (input != Input::Pad(East)).then_some(Order::Pause.into()),
    };
    match (input, control(input), all().find(|(choice, _)| choice.shortcuts.contains(&input))) {
        (Input::Key(Enter | NumpadEnter), ..) if is_prompt => _ = acts.write(Act::Submit),
        (Input::Key(Enter | NumpadEnter) | Input::Pad(South), ..) if menu.shown != Screen::Play => {
            focused.into_iter().for_each(|(choice, _)| take(choice, &mut acts, &mut notes))
        }
        (.., Some((choice, _))) => take(choice, &mut acts, &mut notes),
        (Input::Pad(East), ..) if menu.shown != Screen::Play => _ = acts.write_batch(back_or_pause()),
        (_, Some(Control::Note), _) if !is_prompt && session.takes_notes() => {
            _ = acts.write(Screen::Prompt(Question::Note).into())
        }
        (Input::Key(Escape), ..) => _ = acts.write_batch(back_or_pause()),
        (_, Some(Control::Pause), _) if menu.shown == Screen::Pause => _ = acts.write(Order::Resume.into()),
        (_, Some(Control::Pause), _) if !menu.is_on_top() => _ = acts.write(Order::Pause.into()),
        _ => {}
    }
}

/// The nearest that lies `way` from `from`, where being off its line counts most. Past the edge it goes round.
fn neighbour<'a>(from: Rect, way: Vec2, all: impl Iterator<Item = (&'a Choice, Rect)>) -> Option<&'a Choice> {
    let cost = |to: Rect| {
        let (offset, reach) = (to.center() - from.center(), to.half_size() + from.half_size());
        let (ahead, aside) = (offset.dot(way), offset.perp_dot(way).abs());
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

/// Finds the focus among the choices that were just drawn.
pub fn settle(In(drawn): In<Option<Vec<Choice>>>, mut menu: ResMut<Menu>) {
    let Some(choices) = drawn else { return };
    let place = &menu.place;
    let found = match &place.focus {
        None => choices.iter().find(|choice| choice.is_first).or(choices.first()),
        Some(act) => choices.iter().min_by_key(|choice| {
            (choice.act != *act, choice.act != *act && !choice.is_first, choice.position.abs_diff(place.position))
        }),
    };
    let (focus, position) = found.map_or((None, 0), |choice| (Some(choice.act.clone()), choice.position));
    menu.is_stale = focus != menu.place.focus;
    (menu.place.focus, menu.place.position) = (focus, position);
}

/// The focus has a second frame round it, so that it does not show by colour alone.
pub fn show(menu: Res<Menu>, mut choices: Query<(&Choice, &mut BorderColor, &mut BackgroundColor, &mut Outline)>) {
    for (choice, mut border, mut background, mut outline) in &mut choices {
        let has_focus = choice.position == menu.place.position;
        let edge = if choice.is_chosen {
            GOLD
        } else if has_focus {
            ACCENT
        } else {
            LINE
        };
        border.set_if_neq(BorderColor::all(edge));
        background.set_if_neq(BackgroundColor(PANEL.mix(&edge, if edge == LINE { 0.0 } else { 0.12 }).into()));
        outline.set_if_neq(Outline::new(px(2), px(1), if has_focus { BRIGHT.into() } else { Color::NONE }));
    }
}
