//! The debugger and the recorder in the real window.

use std::fs;

use super::desktop::Game;
use crate::support::json;

/// Presses a key, and gives the tick and the cursor at which the game then halts.
fn halt_after(game: &Game, key: &str) -> (u32, u32) {
    game.tap(key);
    let line = game.logged("halted at tick");
    let after = |word: &str| line.split(word).nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    (after("tick "), after("cursor "))
}

/// The gold of the cursor's line in the left column of systems, by its height on the screen.
fn cursor_height(screen: &super::desktop::Screen) -> Option<f32> {
    let gold = screen
        .pixels(|color| color == [255, 209, 74])
        .into_iter()
        .filter(|at| at.x > 845.0 && at.x < 900.0 && at.y < 300.0);
    gold.map(|at| at.y).reduce(f32::min)
}

fn path_in(line: &str, before: &str) -> String {
    line.split(before).nth(1).unwrap().into()
}

#[test]
fn pause_step_a_system_and_see_the_cursor_move_by_one() {
    let game = Game::open(&["play", "--seed=1"]);
    game.logged("wave 1 started");
    let (tick, cursor) = halt_after(&game, "F6");
    assert_eq!(cursor, 0);
    let first = cursor_height(&game.until("the cursor", |screen| cursor_height(screen).is_some())).unwrap();
    assert_eq!(halt_after(&game, "F11"), (tick + 1, 1));
    game.until("the cursor one line down", |screen| {
        cursor_height(screen).is_some_and(|height| (10.0..20.0).contains(&(height - first)))
    });
    assert_eq!(halt_after(&game, "F10"), (tick + 1, 0));
    assert_eq!(halt_after(&game, "shift+F10"), (tick, 0));
    game.tap("F9");
    assert_eq!(json(&["scenario", &path_in(&game.logged("scenario written"), "written: ")])["ok"], true);
}

#[test]
fn a_killed_game_leaves_a_record_that_can_be_watched_and_taken_over() {
    let game = Game::open(&["play", "--seed=3", "--bot=skilled", "--set=planets.azure.waves.0.duration=3"]);
    let record = path_in(&game.logged("recording in"), "recording in ");
    game.logged("wave 2 started");
    game.tap("Escape");
    let played: u64 = path_in(&game.logged("paused at tick"), "tick ").parse().unwrap();
    let (display, copy) = (game.kill(), tempfile::NamedTempFile::new().unwrap());
    let original = fs::read(record).unwrap();
    fs::write(copy.path(), &original).unwrap();
    drop(display);
    let report = json(&["replay", copy.path().to_str().unwrap()]);
    assert!(report["ok"] == true && report["ticks"].as_u64().unwrap() + 120 >= played, "{report}");

    let game = Game::open(&["play", "--replay", copy.path().to_str().unwrap()]);
    game.logged("replaying");
    halt_after(&game, "F6");
    game.tap("F7");
    let new = path_in(&game.logged("recording in"), "recording in ");
    halt_after(&game, "F6");
    // The balance on disk has no override.
    assert_eq!(json(&["replay", &new])["reloads"][0], "Azure, wave 1, duration 3 → 20");
    assert_eq!(fs::read(copy.path()).unwrap(), original);
}

#[test]
fn play_goes_on_where_nothing_can_be_recorded() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let game = Game::open(&[
        "play",
        "--seed=1",
        "--set=planets.azure.waves.0.duration=1",
        "--data-dir",
        not_a_folder.path().to_str().unwrap(),
    ]);
    game.logged("not being recorded");
    game.shows("Summary");
    game.xdotool(&["key", "Return", "n"]);
    game.logged("wave 2 started");
}
