//! The HUD and the menus.

mod ending;
mod hud;
mod menu;
mod pause;
mod picker;
mod power_bar;
mod title;
mod upgrade;
pub mod widgets;

use bevy::prelude::*;

use super::{
    Frame,
    session::{News, Picker, Pilot, Session},
    view::camera::Covered,
};
use crate::playthrough::Phase;

/// What is in front of the arena. It follows from the session.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Play,
    Title,
    Pause,
    Upgrade,
    Picker,
    Ending,
}

/// The window size for which the screens are laid out. They scale to any other.
const LAYOUT: Vec2 = Vec2::new(1100.0, 720.0);

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_plugins((widgets::plugin, menu::plugin, hud::plugin, picker::plugin))
        .add_systems(OnEnter(Screen::Title), title::show)
        .add_systems(OnEnter(Screen::Pause), pause::show)
        .add_systems(OnEnter(Screen::Upgrade), upgrade::show)
        .add_systems(OnEnter(Screen::Ending), ending::show)
        .add_systems(Update, (follow_session, fit_window).in_set(Frame::Show));
}

/// A screen is built again after a reload, since it shows the balance's numbers.
fn follow_session(
    session: Res<Session>,
    mut news: MessageReader<News>,
    mut shown: Local<Option<Picker>>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let wanted = match (&session.pilot, session.play().phase()) {
        _ if session.halted.is_some() && !session.paused => Screen::Play,
        _ if session.picker.is_some() && !session.paused => Screen::Picker,
        (Pilot::Attract(_), _) => Screen::Title,
        _ if session.paused => Screen::Pause,
        _ if session.is_live() || !session.has_settled() => Screen::Play,
        (Pilot::Person | Pilot::Bot(_) | Pilot::Replay, Phase::Choosing) => Screen::Upgrade,
        (Pilot::Range(_), _) => Screen::Play,
        _ => Screen::Ending,
    };
    let reloaded = news.read().filter(|news| matches!(news, News::Reloaded)).count() > 0;
    if wanted != **screen || reloaded || *shown != session.picker {
        *shown = session.picker;
        next.set(wanted);
    }
}

fn fit_window(
    window: Single<&Window>,
    covered: Res<Covered>,
    mut scale: ResMut<UiScale>,
    mut roots: Query<&mut Node, Without<ChildOf>>,
) {
    let free = window.size() - Vec2::X * covered.0;
    let width = percent(100.0 * free.x / window.width().max(1.0));
    roots.iter_mut().filter(|root| root.width != width).for_each(|mut root| root.width = width);
    // In steps, since every font size has an atlas of its own.
    let wanted = (((free / LAYOUT).min_element() * 16.0).floor() / 16.0).max(0.25);
    if scale.0 != wanted {
        scale.0 = wanted;
    }
}
