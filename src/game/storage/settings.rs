//! The player's settings, each with its label and its limits.

use serde::{Deserialize, Serialize};

/// The player's choices on the settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The volume of every sound, in percent.
    pub volume: i32,
    /// The volume of all but the menus' sounds, in percent.
    pub combat_volume: i32,
    /// The volume of the menus' sounds, in percent.
    pub menu_volume: i32,
    /// Whether the window fills its monitor.
    pub fullscreen: bool,
    /// Whether frames wait for the monitor's refresh.
    pub vsync: bool,
    /// The size of the interface, in percent.
    pub ui_scale: i32,
    /// The strength of screen shake, in percent.
    pub shake: i32,
    /// Whether things may blink or flare white.
    pub flashes: bool,
    /// Whether shake, ripples and other needless motion are left out.
    pub reduced_motion: bool,
    /// Whether damage numbers are shown over enemies.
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

/// The field of `Settings` that a row changes.
enum Dial<'a> {
    Switch(&'a mut bool),
    /// A percentage, with its least and its greatest value.
    Percent(&'a mut i32, i32, i32),
}

/// One row of the settings screen.
#[derive(Clone, Copy)]
pub struct Setting {
    /// The row's name.
    pub label: &'static str,
    /// A sentence that explains the row.
    pub about: &'static str,
    dial: fn(&mut Settings) -> Dial,
}

/// The rows of the settings screen, in order.
#[rustfmt::skip]
pub const SETTINGS: [Setting; 10] = [
    Setting { label: "Volume", about: "Every sound.", dial: |all| Dial::Percent(&mut all.volume, 0, 100) },
    Setting { label: "Combat volume", about: "Hits, powers and pickups.", dial: |all| Dial::Percent(&mut all.combat_volume, 0, 100) },
    Setting { label: "Menu volume", about: "Menus and the shop.", dial: |all| Dial::Percent(&mut all.menu_volume, 0, 100) },
    Setting { label: "Fullscreen", about: "Fills the monitor that the window is on. Alt+Enter does the same.", dial: |all| Dial::Switch(&mut all.fullscreen) },
    Setting { label: "Vsync", about: "Off answers sooner, and may tear.", dial: |all| Dial::Switch(&mut all.vsync) },
    Setting { label: "UI scale", about: "A menu grows only as far as it fits the window.", dial: |all| Dial::Percent(&mut all.ui_scale, 70, 140) },
    Setting { label: "Screen shake", about: "When you are hit, and on a great blow.", dial: |all| Dial::Percent(&mut all.shake, 0, 100) },
    Setting { label: "Flashes", about: "Off: nothing blinks or flares white.", dial: |all| Dial::Switch(&mut all.flashes) },
    Setting { label: "Reduced motion", about: "No shake or ripples, a still title, and calm fevers.", dial: |all| Dial::Switch(&mut all.reduced_motion) },
    Setting { label: "Damage numbers", about: "Over the foes that you hit.", dial: |all| Dial::Switch(&mut all.damage_numbers) },
];

impl Setting {
    /// Gives this row's value in `settings` as text, such as "On" or "70%".
    pub fn shown(self, mut settings: Settings) -> String {
        match (self.dial)(&mut settings) {
            Dial::Switch(on) => if *on { "On" } else { "Off" }.into(),
            Dial::Percent(value, ..) => format!("{value}%"),
        }
    }

    /// Flips a switch, or moves a percentage by 10 for each `step`. A press is a step of 0, so it only flips a switch.
    pub fn turn(self, settings: &mut Settings, step: i32) {
        match (self.dial)(settings) {
            Dial::Switch(on) => *on = !*on,
            Dial::Percent(value, least, most) => *value = (*value + 10 * step).clamp(least, most),
        }
    }
}

impl Settings {
    /// Clamps each percentage to its row's limits, which a file that was edited by hand may exceed.
    pub fn keep_within_limits(&mut self) {
        for setting in SETTINGS {
            if let Dial::Percent(value, least, most) = (setting.dial)(self) {
                *value = (*value).clamp(least, most);
            }
        }
    }
}
