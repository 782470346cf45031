//! The game among a desktop's other programs: its window manager, clipboard, sound server and keyboard layouts.

use std::{fs, io::Read, process::Stdio};

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
    text::EditableText,
};
use tempfile::TempDir;

use super::{
    desktop::{Display, Game, Process},
    play::ALONE,
    stage::Stage,
};

use headlong::game::{
    screens::{Screen, menu::MenuAction, menus::prompt::Question},
    session::requests::SessionRequest,
};

fn output(display: &Display, line: &str) -> String {
    String::from_utf8(display.program(line).stdout(Stdio::piped()).output().unwrap().stdout).unwrap()
}

#[test]
fn under_a_window_manager_the_window_fits_goes_fullscreen_and_pauses_when_left() {
    let display = Display::start();
    let _manager = Process(display.program("openbox").spawn().expect("openbox is missing: run scripts/test"));
    let is_managed = || display.program("xdotool get_desktop").status().unwrap().success();
    while !is_managed() {}
    let game = Game::open_on(display, &[&["play", "--seed=1"], &ALONE[..]].concat());
    game.logged("wave 1 started");
    let height = || {
        let shape = output(&game.display, "xdotool getactivewindow getwindowgeometry --shell");
        shape.lines().find_map(|line| line.strip_prefix("HEIGHT=")?.parse::<u32>().ok()).unwrap_or(0)
    };
    // The screen is 720 high, and the title bar takes some of that.
    let fits = || (600..720).contains(&height());
    game.wait_for("a window that fits", fits);
    game.tap("alt+Return");
    game.wait_for("fullscreen", || height() == 720);
    game.tap("alt+Return");
    game.wait_for("the window again", fits);
    game.xdotool(&["getactivewindow", "windowminimize"]);
    game.logged("paused at tick");
    let log = game.display.folder.path().join("headlong/headlong.log");
    game.wait_for("the log in its file", || fs::read_to_string(&log).unwrap().contains("paused at tick"));
}

#[test]
fn the_clipboard_serves_a_note_and_the_tuning_panel() {
    let game = Game::open(&[&["play", "--seed=1"], &ALONE[..]].concat());
    game.logged("wave 1 started");
    let file = game.display.folder.path().join("clip");
    fs::write(&file, "größe").unwrap();
    let copy = format!("xclip -quiet -selection clipboard {}", file.display());
    let clipboard = || output(&game.display, "xclip -o -selection clipboard");
    for (opening, closing) in [(&["F8"][..], "Escape"), (&["F2", "ctrl+f"], "F2")] {
        let _owner = Process(game.display.program(&copy).spawn().expect("xclip is missing: run scripts/test"));
        game.wait_for("the text to paste", || clipboard() == "größe");
        // A field reads Ctrl once in a frame, so each chord is held for several.
        for chord in opening.iter().chain(&["ctrl+v", "1", "ctrl+a", "ctrl+c"]) {
            let (held, key) = chord.split_once('+').unwrap_or(("Super_R", chord));
            let hold = if chord.contains('+') { "keydown" } else { "keyup" };
            game.xdotool(&[hold, held, "sleep", "0.4", "key", key, "sleep", "0.8", "keyup", held, "sleep", "0.4"]);
        }
        game.wait_for("what was copied", || clipboard() == "größe1");
        game.tap(closing);
    }
}

#[test]
fn sound_comes_back_after_its_device_was_gone() {
    let display = Display::start();
    fs::write(display.folder.path().join(".asoundrc"), "pcm.!default { type pulse }").unwrap();
    let game = Game::open_on(display, &["play", "--seed=1", "--bot=skilled"]);
    for _ in 0..2 {
        let server =
            "pulseaudio -n --exit-idle-time=-1 --use-pid-file=no -L module-native-protocol-unix -L module-null-sink";
        let server = Process(game.display.program(server).spawn().expect("pulseaudio is missing: run scripts/test"));
        game.logged("sound is on");
        let listen = "timeout 90 parec --latency-msec=20 --device=null.monitor";
        let mut recorder = Process(game.display.program(listen).stdout(Stdio::piped()).spawn().unwrap());
        let samples = std::io::BufReader::new(recorder.0.stdout.take().unwrap());
        assert!(samples.bytes().any(|byte| byte.unwrap() != 0), "nothing was heard");
        drop(server);
        game.logged("the sound device is gone");
    }
}

#[test]
fn a_gamepad_does_nothing_without_the_focus() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(data.path(), &[]);
    game.set_focus(false);
    game.press(GamepadButton::South);
    assert_eq!(game.screen(), Screen::Title);
    game.send(SessionRequest::NewRun);
    let position = |game: &Stage| game.session().arena().player::<headlong::arena::Position>().now;
    let start = position(&game);
    game.hold(GamepadButton::DPadRight, 1.0);
    assert_eq!(position(&game), start);
    game.set_focus(true);
    game.frames(2);
    assert!(position(&game).x > start.x);
}

#[test]
fn alt_and_enter_choose_nothing() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(data.path(), &[]);
    game.key(KeyCode::AltLeft, "", ButtonState::Pressed);
    game.key(KeyCode::Enter, "", ButtonState::Pressed);
    assert_eq!(game.screen(), Screen::Title);
}

#[test]
fn letters_that_need_option_or_alt_gr_are_typed_once() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(data.path(), &[]);
    game.send(MenuAction::Open(Screen::Prompt(Question::Name(None))));
    let [control, alt] = [(KeyCode::ControlLeft, Key::Control), (KeyCode::AltLeft, Key::Alt)];
    let alt_gr = (KeyCode::AltRight, Key::AltGraph);
    for (held, letter) in [
        (vec![alt.clone()], "@"),
        (vec![alt_gr.clone()], "ł"),
        (vec![control.clone(), alt], "€"),
        (vec![control.clone(), alt_gr], "µ"),
        (vec![control], "q"),
    ] {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            for (code, key) in held.iter().cloned().chain([(KeyCode::KeyQ, Key::Character(letter.into()))]) {
                game.layout_key(code, key, state);
            }
        }
    }
    let world = game.app.world_mut();
    assert_eq!(world.query::<&EditableText>().single(world).unwrap().value().to_string(), "@ł€µ");
}
