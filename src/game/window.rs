//! Describes the window, and keeps it as the settings ask.

use bevy::{
    log::LogPlugin,
    prelude::*,
    window::{Monitor, PresentMode, PrimaryMonitor, WindowMode, WindowResizeConstraints},
};

use super::storage::{profile::Profile, settings::Settings};

/// The share of a monitor's width and height that its title bars and task bars are sure to leave free.
const FREE_SHARE: f32 = 0.88;

/// Gives Bevy's plugins, with the game's window and without a log.
pub fn bevy_plugins() -> bevy::app::PluginGroupBuilder {
    let window = Window {
        title: "Headlong".into(),
        resize_constraints: match cfg!(desktop) {
            true => WindowResizeConstraints { min_width: 640.0, min_height: 360.0, ..default() },
            false => default(),
        },
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // The page holds back only the keys that the game uses, so that pasting and reloading still work.
        prevent_default_event_handling: false,
        ..default()
    };
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .disable::<LogPlugin>()
}

/// Fits the first window to its monitor, and applies the settings.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, (apply_settings, fit_monitor.run_if(|| cfg!(desktop))));
    #[cfg(browser)]
    app.add_systems(Update, follow_page.before(apply_settings));
    #[cfg(windows)]
    app.add_systems(Update, set_icon.run_if(on_message::<bevy::window::WindowCreated>));
}

/// Maximises the first window if it would not fit, as on a 1080p screen at 150%. The system knows how much room there is.
fn fit_monitor(
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    mut window: Single<&mut Window>,
    mut is_done: Local<bool>,
) {
    let primary = monitors.iter().max_by_key(|(_, is_primary)| *is_primary);
    let Some((monitor, _)) = primary.filter(|_| !*is_done) else { return };
    *is_done = true;
    let room = monitor.physical_size().as_vec2() / monitor.scale_factor as f32 * FREE_SHARE;
    if window.size().cmpgt(room).any() {
        window.set_maximized(true);
    }
}

/// Applies the fullscreen and vsync settings when they change.
fn apply_settings(profile: Res<Profile>, mut window: Single<&mut Window>, mut applied: Local<Option<(bool, bool)>>) {
    let Settings { fullscreen, vsync, .. } = profile.settings;
    if applied.replace((fullscreen, vsync)) != Some((fullscreen, vsync)) {
        window.mode =
            if fullscreen { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
        window.present_mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    }
}

/// Keeps the fullscreen setting true to the page. A browser opens without it, and leaves it by itself on Escape.
#[cfg(browser)]
fn follow_page(mut profile: ResMut<Profile>, mut was_fullscreen: Local<Option<bool>>) {
    let is_fullscreen = super::page::is_fullscreen();
    if was_fullscreen.replace(is_fullscreen) != Some(is_fullscreen) {
        profile.settings.fullscreen = is_fullscreen;
    }
}

/// Gives the window the program's icon, which `build.rs` makes its first resource.
#[cfg(windows)]
fn set_icon(_: bevy::ecs::system::NonSendMarker) {
    use winit::platform::windows::IconExtWindows;
    bevy::winit::WINIT_WINDOWS.with_borrow(|all| {
        for window in all.windows.values() {
            window.set_window_icon(winit::window::Icon::from_resource(1, None).ok());
        }
    });
}
