//! A line over every screen, for as long as the run's progress or the settings are not on disk.

use bevy::prelude::*;

use super::{Menu, Prepare, widgets::*};
use crate::game::{profile::Written, session::Session};

#[derive(Component)]
struct Banner;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, update.in_set(Prepare));
}

fn spawn(mut commands: Commands) {
    let node = Node { position_type: PositionType::Absolute, left: px(10), bottom: px(0), ..default() };
    commands.spawn((
        node,
        GlobalZIndex(2),
        Pickable::IGNORE,
        children![(Banner, bold("", 14.0, BAD), Pickable::IGNORE)],
    ));
}

fn update(
    session: Res<Session>,
    written: Res<Written>,
    mut menu: ResMut<Menu>,
    mut banner: Single<&mut Text, With<Banner>>,
) {
    let words = match (session.save_error.is_some(), written.error.is_some()) {
        (true, true) => "This run and the settings are not saved",
        (true, false) => "This run is not saved",
        (false, true) => "The settings are not saved",
        (false, false) => "",
    };
    // The pause menu says the same, with the cause.
    menu.is_stale |= banner.set_if_neq(Text(words.into()));
}
