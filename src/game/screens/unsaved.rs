//! Says on every screen that the run or the settings are not on disk, and asks before leaving such a run.

use bevy::prelude::*;

use super::{
    Prepare, Screen,
    menu::{self, Menu, MenuAction},
    menus::dialog::Dialog,
    ui::widgets::bold,
};
use crate::game::{
    canvas::palette::BAD,
    frame::Frame,
    session::{
        requests::{SessionRequest, UnsavedRun},
        saving::SaveState,
    },
    storage::profile_file::ProfileFile,
};

/// The text in the window's corner that says what is not saved.
#[derive(Component)]
struct Banner;

/// Adds the banner, and the dialog that asks before an unsaved run is left.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (update.in_set(Prepare), ask.before(menu::handle_actions).in_set(Frame::Input)));
}

fn ask(
    mut questions: MessageReader<UnsavedRun>,
    save: Res<SaveState>,
    screen: Res<State<Screen>>,
    mut actions: MessageWriter<MenuAction>,
) {
    for UnsavedRun { request, cause } in questions.read() {
        let loss = if save.key.is_some() { "what you have played since its last save" } else { "it" };
        let yes = if *request == SessionRequest::Quit { "Quit anyway" } else { "Leave anyway" };
        let text = format!("You would lose {loss}.\nThe game {cause}");
        let question =
            Dialog::asking("This run is not saved", text, yes, SessionRequest::Anyway(Box::new(request.clone())));
        if !matches!(screen.get(), Screen::Dialog(shown) if **shown == question) {
            actions.write(question.open());
        }
    }
}

fn spawn(mut commands: Commands) {
    let node = Node { position_type: PositionType::Absolute, left: px(10), bottom: px(0), ..default() };
    let banner = (Banner, bold("", 14.0, BAD), Pickable::IGNORE);
    commands.spawn((node, GlobalZIndex(2), Pickable::IGNORE, children![banner]));
}

fn update(
    save: Res<SaveState>,
    profile_file: Res<ProfileFile>,
    mut menu: ResMut<Menu>,
    mut banner: Single<&mut Text, With<Banner>>,
) {
    let words = match (save.error.is_some(), profile_file.error.is_some()) {
        (true, true) => "This run and the settings are not saved",
        (true, false) => "This run is not saved",
        (false, true) => "The settings are not saved",
        (false, false) => "",
    };
    // The pause menu shows the same failure with its cause, so it is redrawn when the banner changes.
    menu.is_stale |= banner.set_if_neq(Text(words.into()));
}
