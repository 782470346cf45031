//! Scales the HUD and the menus to the window, so that nothing is ever clipped.

use bevy::{prelude::*, text::FontAtlasSet};

use super::{Act, Menu, Prepare};
use crate::game::{profile::Profile, session::News, view::camera::Covered};

/// The size of window for which everything is laid out.
const LAYOUT: Vec2 = Vec2::new(1280.0, 720.0);
/// Points that stay free round a screen.
const MARGIN: f32 = 12.0;
/// Scales go in steps, since every font size has an atlas of its own.
const STEPS: f32 = 32.0;
/// Bevy never frees one, and each takes a megabyte or more.
const MOST_ATLASES: usize = 32;

/// All that a screen shows.
#[derive(Component)]
pub struct Content;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fit.in_set(Prepare));
}

/// A screen that has once been too large stays smaller, so that it does not pump as the focus moves.
/// Another tab or page, or a new balance, is measured afresh.
fn fit(
    window: Single<&Window>,
    (covered, profile, menu): (Res<Covered>, Res<Profile>, Res<Menu>),
    content: Option<Single<&ComputedNode, With<Content>>>,
    (mut scale, mut atlases): (ResMut<UiScale>, ResMut<FontAtlasSet>),
    mut roots: Query<&mut Node, Without<ChildOf>>,
    (mut acts, mut news): (MessageReader<Act>, MessageReader<News>),
    mut largest: Local<Vec2>,
) {
    let free = window.size() - Vec2::X * covered.0;
    let width = percent(100.0 * free.x / window.width().max(1.0));
    roots.iter_mut().filter(|root| root.width != width).for_each(|mut root| root.width = width);
    let measured = content.map_or(Vec2::ZERO, |node| node.size * node.inverse_scale_factor + MARGIN);
    let turns = acts.read().filter(|act| matches!(act, Act::Chapter(_) | Act::Turn(_))).count();
    let reloads = news.read().filter(|news| matches!(news, News::Reloaded)).count();
    *largest = if menu.is_new || turns + reloads > 0 { Vec2::ONE } else { largest.max(measured) };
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
