//! Playing with real keys.

use super::desktop::{Display, Game};
use crate::support::{json, one_planet};

/// A green player alone on a field so small that the camera stands still.
pub const ALONE: [&str; 5] = [
    "--set=characters.runner.look.color=#00ff00",
    "--set=planets.azure.size=(28, 14)",
    "--set=planets.azure.rocks=[]",
    "--set=planets.azure.waves.0=(duration: 600, draws_at_start: 0.001, draws_at_end: 0.001)",
    "--set=rules.base_move_speed=4",
];

#[test]
fn keys_start_a_run_move_the_player_and_pause() {
    let game = Game::open(&ALONE);
    game.xdotool(&["key", "Return", "Return"]);
    game.logged("wave 1 started");
    let in_the_middle = |spot: bevy::math::Vec2| spot.distance((640.0, 360.0).into()) < 12.0;
    game.until("the player", |screen| screen.green_spot().is_some_and(in_the_middle));
    for (key, way) in [("d", (1.0, 0.0)), ("Up", (0.0, -1.0)), ("Left", (-1.0, 0.0)), ("s", (0.0, 1.0))] {
        let from = game.until("the player", |screen| screen.green_spot().is_some()).green_spot().unwrap();
        game.xdotool(&["keydown", key]);
        game.until(key, |screen| screen.green_spot().is_some_and(|spot| (spot - from).dot(way.into()) > 80.0));
        game.xdotool(&["keyup", key]);
    }
    game.tap("Escape");
    game.shows("Pause");
    game.tap("Escape");
    game.until("the player again", |screen| screen.green_spot().is_some());
}

#[test]
fn from_the_title_to_the_shop_and_back_by_continue() {
    let wave = "(duration: 2, draws_at_start: 0.001, draws_at_end: 0.001)";
    let mint = "characters.runner.actions=[(when: On(WaveStart), aim: Ahead, clock: Weapon(1), effects: [Mint(400)])]";
    let args = ["--set", &one_planet(&[wave, wave]), "--set", mint, "--set=rules.levels.first=400"];
    let game = Game::open(&args);
    game.shows("Title");
    game.xdotool(&["key", "Return", "Return"]);
    game.shows("Summary");
    game.tap("Return");
    game.shows("LevelUp");
    game.tap("Return");
    game.shows("Shop");
    // After a rest, Enter buys the first offer. The next keys lock the second.
    game.xdotool(&["sleep", "0.6", "key", "Return", "Down", "Return", "F8"]);
    game.shows("Prompt");
    game.xdotool(&[
        "keydown",
        "Shift_L",
        "sleep",
        "0.3",
        "key",
        "w",
        "space",
        "sleep",
        "0.3",
        "keyup",
        "Shift_L",
        "sleep",
        "0.3",
        "type",
        "is it worth 40?",
    ]);
    game.tap("Return");
    game.logged("note left");
    game.shows("Shop");
    // Frames later, the note is on disk.
    game.tap("Escape");
    game.shows("Pause");
    let display = game.kill();
    let data = display.folder.path().join("headlong");
    let (_, save) = headlong::record::Saves::find(&data.join("saves")).latest.unwrap();
    let run = &save.checkpoint.setup.run;
    assert!(run.weapons.len() == 3 && run.boosts.len() == 1 && run.points < 420.0, "{run:?}");
    assert_eq!(
        run.stop.offers.iter().map(|offer| offer.map(|offer| offer.is_locked)).collect::<Vec<_>>(),
        [None, Some(true), Some(false), Some(false)]
    );

    let game = Game::open_on(display, &args);
    game.shows("Title");
    game.tap("Return");
    game.logged(&format!("on wave 2, with {:.0} points", run.points));
    game.shows("Shop");
    game.tap("n");
    game.logged("run won");
    game.shows("Ending");
    game.tap("4");
    game.shows("Prompt");
    game.xdotool(&["type", "Tester 1"]);
    game.tap("Return");
    game.shows("Ending");
    game.tap("r");
    game.logged("wave 1 started");
    let first = headlong::record::newest_first(&data.join("runs"), "hlrec").pop().unwrap();
    let report = json(&["replay", first.to_str().unwrap()]);
    assert_eq!((&report["ok"], &report["notes"][0]["text"]), (&true.into(), &"W is it worth 40?".into()));
    assert_eq!(report["rating"], serde_json::json!({ "stars": 4, "tester": "Tester 1" }));
}

#[test]
fn the_window_ends_on_the_checksum_of_sim() {
    let wave = "(duration: 3, draws_at_start: 9, draws_at_end: 9)";
    let run = ["--seed=11", "--bot=skilled", &format!("--set={}", one_planet(&[wave, wave]))];
    let headless = json(&[&["sim"], &run[..]].concat());
    let line = Game::open(&[&["play"], &run[..]].concat()).logged("checksum");
    assert!(line.ends_with(headless["runs"][0]["checksum"].as_str().unwrap()), "{line}\n{headless}");
}

#[test]
fn a_back_end_that_fails_gives_way_to_the_next() {
    let display = Display::start();
    let output = display.headlong(&["bench", "window", "--frames=5"]).env("WGPU_BACKEND", "metal").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("drawing with vulkan"), "{said}");
}

#[test]
fn no_graphics_adapter_points_to_sim() {
    let output = Display::start()
        .headlong(&["play"])
        .envs([("VK_ICD_FILENAMES", "/none"), ("VK_DRIVER_FILES", "/none")])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && said.contains("graphics adapter") && said.contains("headlong sim"),
        "{said}"
    );
}

#[test]
fn a_power_is_picked_between_waves_and_fired_by_key_and_mouse() {
    let waves = "--set=planets.azure.waves=[(duration: 1, draws_at_start: 0.1, draws_at_end: 0.1), (duration: 600, draws_at_start: 0.001, draws_at_end: 0.001)]";
    let game = Game::open(&[
        "play",
        "--seed=1",
        waves,
        ALONE[0],
        ALONE[1],
        ALONE[2],
        "--set=powers.teleport.cooldown=0.001",
        "--set=powers.teleport.aura=0",
        "--set=powers.teleport.effects=[Blink(4)]",
        "--pin=up=zap",
        "--pin=down=teleport",
    ]);
    let record = game.logged("recording in").split("recording in ").nth(1).unwrap().to_string();
    game.shows("Summary");
    game.tap("Return");
    game.shows("Shop");
    // To the picker, by the mouse. Its first tile becomes the Up power.
    game.click(120, 684);
    game.shows("Picker");
    game.click(110, 250);
    game.xdotool(&["key", "Escape", "n"]);
    game.logged("wave 2 started");
    let reaches =
        |x: f32| game.until("a blink", |screen| screen.green_spot().is_some_and(|spot| (spot.x - x).abs() < 25.0));
    reaches(640.0);
    // 4 m are 137 pixels. A key aims along the heading, and the mouse at its pointer.
    game.tap("e");
    reaches(777.0);
    game.xdotool(&["mousemove", "200", "360", "sleep", "0.3", "click", "3"]);
    reaches(640.0);
    game.tap("F5");
    game.logged("wave 2 started");
    game.tap("Escape");
    game.logged("paused");
    let text = std::fs::read_to_string(record).unwrap();
    assert!(
        text.contains(r#"{"choose":{"Equip":["Up","homing"]}}"#) && text.matches(r#"{"press":"#).count() == 2,
        "{}",
        &text[text.len() - 2000..]
    );
}
