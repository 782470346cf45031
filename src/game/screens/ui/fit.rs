//! Scales the HUD and the menus to the window, so that nothing is ever clipped.

use bevy::{prelude::*, text::FontAtlasSet};

use crate::game::{
    input::Covered,
    screens::{Prepare, Screen, menu::MenuAction},
    session::events::PlayEvent,
    storage::profile::Profile,
};

/// The size of window for which everything is laid out.
const LAYOUT: Vec2 = Vec2::new(1280.0, 720.0);
/// The points that stay free round a screen.
const MARGIN: f32 = 12.0;
/// The number of steps in one unit of scale. The scale goes in steps, since every font size has an atlas of its own.
const STEPS: f32 = 32.0;
/// The number of font atlases above which all are cleared. Bevy never frees one, and each takes a megabyte or more.
const MOST_ATLASES: usize = 32;

/// The node that holds all that a screen shows, and whose size has to fit the window.
#[derive(Component)]
pub struct FittedContent;

/// Adds the system that sets `UiScale`.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, fit.in_set(Prepare));
}

/// Sets `UiScale` to the player's setting, or lower if the screen would not fit beside any open tool.
///
/// A screen that has once been too large stays smaller, so that its size does not jump as the focus moves. Another tab
/// or page, or a new balance, is measured afresh.
fn fit(
    window: Single<&Window>,
    (covered, profile, screen): (Res<Covered>, Res<Profile>, Res<State<Screen>>),
    content: Option<Single<&ComputedNode, With<FittedContent>>>,
    (mut scale, mut atlases): (ResMut<UiScale>, ResMut<FontAtlasSet>),
    mut roots: Query<&mut Node, Without<ChildOf>>,
    (mut actions, mut play_events): (MessageReader<MenuAction>, MessageReader<PlayEvent>),
    mut largest: Local<Vec2>,
) {
    let free = window.size() - Vec2::X * covered.0;
    let width = percent(100.0 * free.x / window.width().max(1.0));
    for mut root in roots.iter_mut().filter(|root| root.width != width) {
        root.width = width;
    }
    let measured = content.map_or(Vec2::ZERO, |node| node.size * node.inverse_scale_factor + MARGIN);
    let turns = actions.read().filter(|action| matches!(action, MenuAction::Chapter(_) | MenuAction::Turn(_))).count();
    let reloads = play_events.read().filter(|event| matches!(event, PlayEvent::Reloaded)).count();
    *largest = if screen.is_changed() || turns + reloads > 0 { Vec2::ONE } else { largest.max(measured) };
    let wanted = (free / LAYOUT).min_element() * profile.settings.ui_scale as f32 / 100.0;
    let fitted = ((wanted.min((free / *largest).min_element()) * STEPS).floor() / STEPS).max(0.25);
    if scale.0 != fitted {
        scale.0 = fitted;
        // A new scale lays all text out anew, so nothing points into the old atlases.
        if atlases.len() > MOST_ATLASES {
            atlases.clear();
        }
    }
}
