//! The player's settings, and what they do to the window and the picture.

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    window::{PresentMode, WindowMode},
};
use serde::{Deserialize, Serialize};

use super::{Launch, profile::Profile};

/// Numbers are percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub volume: i32,
    pub combat_volume: i32,
    pub menu_volume: i32,
    pub fullscreen: bool,
    pub vsync: bool,
    pub ui_scale: i32,
    pub shake: i32,
    pub flashes: bool,
    pub reduced_motion: bool,
    pub damage_numbers: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 70,
            combat_volume: 100,
            menu_volume: 100,
            fullscreen: false,
            vsync: true,
            ui_scale: 100,
            shake: 100,
            flashes: true,
            reduced_motion: false,
            damage_numbers: true,
        }
    }
}

enum Dial<'a> {
    Switch(&'a mut bool),
    /// With its least and its most.
    Percent(&'a mut i32, i32, i32),
}

/// One row of the settings screen.
#[derive(Clone, Copy)]
pub struct Setting {
    pub label: &'static str,
    pub about: &'static str,
    dial: fn(&mut Settings) -> Dial,
}

#[rustfmt::skip]
pub const SETTINGS: [Setting; 10] = [
    Setting { label: "Volume", about: "Every sound.", dial: |all| Dial::Percent(&mut all.volume, 0, 100) },
    Setting { label: "Combat volume", about: "Hits, powers and pickups.", dial: |all| Dial::Percent(&mut all.combat_volume, 0, 100) },
    Setting { label: "Menu volume", about: "Menus and the shop.", dial: |all| Dial::Percent(&mut all.menu_volume, 0, 100) },
    Setting { label: "Fullscreen", about: "Fills the monitor that the window is on.", dial: |all| Dial::Switch(&mut all.fullscreen) },
    Setting { label: "Vsync", about: "Off answers sooner, and may tear.", dial: |all| Dial::Switch(&mut all.vsync) },
    Setting { label: "UI scale", about: "A menu grows only as far as it fits the window.", dial: |all| Dial::Percent(&mut all.ui_scale, 70, 140) },
    Setting { label: "Screen shake", about: "When you are hit, and on a great blow.", dial: |all| Dial::Percent(&mut all.shake, 0, 100) },
    Setting { label: "Flashes", about: "Off: nothing blinks or flares white.", dial: |all| Dial::Switch(&mut all.flashes) },
    Setting { label: "Reduced motion", about: "No shake or ripples, a still title, and calm fevers.", dial: |all| Dial::Switch(&mut all.reduced_motion) },
    Setting { label: "Damage numbers", about: "Over the foes that you hit.", dial: |all| Dial::Switch(&mut all.damage_numbers) },
];

impl Setting {
    pub fn shown(self, mut settings: Settings) -> String {
        match (self.dial)(&mut settings) {
            Dial::Switch(on) => if *on { "On" } else { "Off" }.into(),
            Dial::Percent(value, ..) => format!("{value}%"),
        }
    }

    /// A step of 0 is a press, which only flips a switch.
    pub fn turn(self, settings: &mut Settings, step: i32) {
        match (self.dial)(settings) {
            Dial::Switch(on) => *on = !*on,
            Dial::Percent(value, least, most) => *value = (*value + 10 * step).clamp(least, most),
        }
    }
}

impl Settings {
    pub fn keep_within_limits(&mut self) {
        for setting in SETTINGS {
            if let Dial::Percent(value, least, most) = (setting.dial)(self) {
                *value = (*value).clamp(least, most);
            }
        }
    }
}

/// How gentle the picture is to be.
#[derive(SystemParam)]
pub struct Comfort<'w> {
    profile: Res<'w, Profile>,
    launch: Res<'w, Launch>,
}

impl Comfort<'_> {
    pub fn is_calm(&self) -> bool {
        self.launch.reduced_motion || self.profile.settings.reduced_motion
    }

    /// From 0 to 1.
    pub fn shake(&self) -> f32 {
        if self.is_calm() { 0.0 } else { self.profile.settings.shake as f32 / 100.0 }
    }

    /// 1 or 0.
    pub fn flashes(&self) -> f32 {
        self.profile.settings.flashes.into()
    }

    pub fn shows_numbers(&self) -> bool {
        self.profile.settings.damage_numbers
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_window);
}

fn set_window(profile: Res<Profile>, mut window: Single<&mut Window>, mut applied: Local<Option<(bool, bool)>>) {
    let Settings { fullscreen, vsync, .. } = profile.settings;
    if applied.replace((fullscreen, vsync)) != Some((fullscreen, vsync)) {
        window.mode =
            if fullscreen { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
        window.present_mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    }
}
