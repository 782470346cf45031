//! Every screen, by gamepad and at every size.

use std::fs;

use bevy::{
    input::{ButtonState, gamepad::GamepadConnection},
    prelude::*,
};
use tempfile::TempDir;

use super::stage::Stage;

use crate::support::{Files, balance, one_planet};
use headlong::{
    arena::{Edit, Placed, Position, Serial},
    game::{
        launch::ReplayFrom,
        screens::{
            Screen,
            menu::{Menu, MenuAction},
            menus::prompt::Question,
        },
        session::{debugging::DebugRequest, pacing::Pacing, requests::SessionRequest},
        storage::{bindings::Control, profile::Profile},
    },
    run::{Command, Run, Ware},
};

const SIZES: [(f32, f32); 4] = [(960.0, 540.0), (2560.0, 1080.0), (1024.0, 768.0), (1920.0, 1080.0)];
const QUIET: &str = "(duration: 2, draws_at_start: 0.001, draws_at_end: 0.001)";
const LONG: &str = "(duration: 600, draws_at_start: 0.001, draws_at_end: 0.001)";

impl Stage {
    #[track_caller]
    pub fn fits(&mut self) {
        for (width, height) in SIZES {
            self.resize(width, height);
            assert_eq!(self.clipped(), [""; 0], "{:?} at {width} × {height}", self.screen());
        }
    }

    #[track_caller]
    pub fn take(&mut self, action: impl Into<MenuAction>) {
        let action = action.into();
        self.choose(|own| *own == action);
    }

    #[track_caller]
    fn visit(&mut self, screen: Screen) {
        self.take(screen.clone());
        assert_eq!(self.screen(), screen);
        self.fits();
    }

    fn profile(&self) -> &Profile {
        self.app.world().resource()
    }
}

#[test]
fn a_gamepad_plays_through_every_screen_and_nothing_is_clipped() {
    use GamepadButton::*;
    let data = TempDir::new().unwrap();
    let mint = "characters.wisp.actions=[(when: On(WaveStart), aim: Ahead, clock: Weapon(1), effects: [Mint(900)])]";
    let mut game = Stage::open(
        data.path(),
        &[&one_planet(&[QUIET, QUIET]), mint, "rules.levels.first=900", "enemies.egg.crate_chance=100"],
    );
    game.fits();
    game.visit(Screen::Settings);
    for _ in 0..4 {
        game.take(MenuAction::Adjust(5, 0));
        game.press(DPadRight);
    }
    assert_eq!(game.profile().settings.ui_scale, 140);
    game.visit(Screen::Controls);
    game.press(East);
    game.press(East);
    game.visit(Screen::Lobby);
    game.take(MenuAction::Character("wisp".into()));
    game.take(MenuAction::Difficulty(0));
    game.press(DPadRight);
    game.visit(Screen::Prompt(Question::Seed));
    "42".chars().for_each(|digit| game.take(MenuAction::Type(digit)));
    game.press(Start);
    game.visit(Screen::Picker);
    game.take(MenuAction::Power("reverse".into()));
    game.press(East);
    game.press(Start);
    let run = game.session().play().run();
    assert_eq!(
        (run.character, run.powers.up, run.stage.difficulty.permanent, run.seed),
        ("wisp".into(), Some("reverse".into()), 2, 42)
    );

    game.send(DebugRequest::Edit(Edit::Place(Placed::at("egg".into(), Vec2::X * 9.0))));
    game.send(DebugRequest::Edit(Edit::Kill(Serial(1))));
    game.fits();
    game.send(DebugRequest::Resume);
    game.press(Select);
    assert!(game.app.world().resource::<Pacing>().paused);
    game.fits();
    "ok".chars().for_each(|letter| game.take(MenuAction::Type(letter)));
    game.press(Start);
    assert_eq!(game.screen(), Screen::Pause);
    game.fits();
    game.press(Start);
    for (screen, action) in [
        (Screen::Summary, MenuAction::CloseSummary),
        (Screen::Crate, Command::Keep.into()),
        (Screen::LevelUp, Command::Boost(2).into()),
    ] {
        game.until(screen);
        game.fits();
        game.take(action);
    }
    game.fits();
    for command in [Command::Buy(3), Command::Lock(1), Command::Ban(2), Command::Reroll] {
        game.take(command);
    }
    let first = Ware::Weapon(game.session().play().run().weapons[0]);
    game.visit(Screen::Item(first));
    game.take(MenuAction::Close(Box::new(Command::Sell(first).into())));
    let run = game.session().play().run();
    assert_eq!(
        (run.count(first), run.banned.len(), run.stop.rerolls, run.weapons.len() + run.perks.len()),
        (0, 1, 1, 3)
    );
    game.press(North);
    game.until(Screen::Ending);
    game.fits();
    game.take(MenuAction::Rate(5));
    game.press(Start);
    game.take(Command::GoOn);
    assert_eq!((game.screen(), game.profile().best[&"wisp".into()]), (Screen::Summary, 2));
    game.press(Start);
    game.take(SessionRequest::Title);

    game.visit(Screen::History);
    assert!(game.text().contains("1 note") && game.text().contains("5 of 5"), "{}", game.text());
    game.choose(|action| matches!(action, MenuAction::Open(Screen::PastRun(_))));
    game.fits();
    game.choose(|action| matches!(action, MenuAction::Request(SessionRequest::Replay(_, ReplayFrom::Note(0)))));
    assert!(game.text().contains("“ok”"));
    game.press(Start);
    game.take(SessionRequest::Title);
    game.take(Screen::History);
    game.choose(|action| matches!(action, MenuAction::Open(Screen::PastRun(_))));
    game.choose(|action| matches!(action, MenuAction::Open(Screen::Dialog(_))));
    game.fits();
    game.choose(|action| matches!(action, MenuAction::Close(_)));
    assert!(game.screen() == Screen::History && game.text().contains("No runs yet"));
    assert_eq!(["runs", "saves"].map(|folder| fs::read_dir(data.path().join(folder)).unwrap().count()), [0, 0]);
}

#[test]
fn every_page_of_the_codex_fits() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(data.path(), &[]);
    game.take(Screen::Codex);
    game.resize(960.0, 540.0);
    let (frozen, mut pages) = (balance(&[]), 0);
    for _ in 0..5 {
        for (choice, _) in game.choices().into_iter().filter(|(choice, _)| matches!(choice.action, MenuAction::Look(_)))
        {
            let mut menu = game.app.world_mut().resource_mut::<Menu>();
            (menu.focus_state.focus, menu.is_stale) = (Some(choice.action.clone()), true);
            game.frames(2);
            let MenuAction::Look(entry) = choice.action else { unreachable!() };
            assert!(
                game.text().contains(frozen.name_of(entry)) && game.clipped().is_empty(),
                "{entry:?}: {:?}",
                game.clipped()
            );
            pages += 1;
        }
        game.press(GamepadButton::RightTrigger);
    }
    assert_eq!(
        pages,
        frozen.weapons.len()
            + frozen.powers.len()
            + frozen.perks.len()
            + frozen.enemies.len()
            + frozen.characters.len()
    );
}

#[test]
fn a_death_names_its_cause_and_can_be_retried_and_a_full_build_fits() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(data.path(), &[&one_planet(&[LONG])]);
    let balance = game.session().play().balance().clone();
    game.send(SessionRequest::Play(Box::new(Run { perks: balance.perks.ids().collect(), ..Run::first(&balance, 1) })));
    game.plug(GamepadConnection::Disconnected);
    assert_eq!(game.screen(), Screen::Pause);
    game.fits();
    game.plug(GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None });
    game.send(SessionRequest::Play(Box::new(Run { weapons: Vec::new(), ..Run::first(&balance, 1) })));
    game.send(DebugRequest::Edit(Edit::Place(Placed::at("carrier".into(), Vec2::X))));
    game.send(DebugRequest::Resume);
    game.until(Screen::Ending);
    game.fits();
    let text = game.text();
    assert!(text.contains("Plague Carrier") && text.contains("×1.40 Damage Taken (+40 Plague)"), "{text}");
    game.press(GamepadButton::South);
    assert_eq!((game.screen(), game.session().play().run().retries), (Screen::Play, 1));
}

#[test]
fn a_control_is_rebound_by_its_place_and_remembered() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(data.path(), &[]);
    game.take(Screen::Settings);
    game.take(Screen::Controls);
    game.take(MenuAction::Rebind(Control::MoveUp, 0));
    // On a French keyboard, the key at Q's place has an A on it.
    game.key(KeyCode::KeyQ, "a", ButtonState::Pressed);
    game.take(MenuAction::Rebind(Control::UpPower, 2));
    game.press(GamepadButton::LeftTrigger2);
    drop(game);

    let mut game = Stage::open(data.path(), &[&one_planet(&[LONG])]);
    let pad = headlong::game::input::Device::Pad;
    assert_eq!([Control::UpPower, Control::DownPower].map(|control| game.profile().hint(control, pad)), ["LT", "RT"]);
    game.send(SessionRequest::NewRun);
    game.key(KeyCode::KeyW, "z", ButtonState::Pressed);
    assert_eq!(game.session().arena().player::<Position>().now, Vec2::ZERO);
    game.key(KeyCode::KeyQ, "a", ButtonState::Pressed);
    assert!(game.session().arena().player::<Position>().now.y > 1.0 && game.text().contains("Move with A "));
    // The lesson comes once.
    game.frames(150);
    game.send(SessionRequest::NewRun);
    assert!(!game.text().contains("Move with"));
}

#[test]
fn a_dropped_balance_is_played_by_and_a_broken_one_changes_nothing() {
    let (data, files) = (TempDir::new().unwrap(), Files::new());
    let label = balance(&[]).rules.label.clone();
    files.replace("rules", &label, "Trial 7");
    let mut game = Stage::open(data.path(), &[]);
    game.drop_on_window(files.folder().parent().unwrap());
    game.press(GamepadButton::South);
    assert!(game.text().contains("Balance: Trial 7"));
    let broken = Files::new();
    broken.replace("rules", "armor_half_at", "armour_half_at");
    game.drop_on_window(&broken.path("perks"));
    assert!(game.text().contains("did you mean 'armor_half_at'") && game.session().balance().rules.label == "Trial 7");
    game.fits();
    drop(game);

    let mut game = Stage::open(data.path(), &[]);
    game.send(SessionRequest::NewRun);
    game.send(SessionRequest::Title);
    game.take(MenuAction::OpenFile(headlong::game::storage::opening::OpenRequest::UsualBalance));
    game.press(GamepadButton::South);
    game.choose(|action| matches!(action, MenuAction::Request(SessionRequest::Continue(_))));
    assert!(game.text().contains(&format!("saved under “Trial 7”, and goes on under “{label}”")), "{}", game.text());
}

#[test]
fn unreadable_settings_and_saves_are_kept() {
    let data = TempDir::new().unwrap();
    let save = data.path().join("saves/1.hlsave");
    fs::create_dir(save.parent().unwrap()).unwrap();
    [&save, &data.path().join("settings.json")].into_iter().for_each(|path| fs::write(path, "{ oops").unwrap());
    let mut game = Stage::open(data.path(), &[]);
    assert!(game.text().contains("1.hlsave is damaged"));
    game.fits();
    game.take(Screen::Lobby);
    game.take(MenuAction::Difficulty(0));
    game.press(GamepadButton::Start);
    assert_eq!(
        [&save, &data.path().join("settings-unreadable.json")].map(|path| fs::read_to_string(path).unwrap()),
        ["{ oops"; 2]
    );
    assert_eq!(fs::read_dir(save.parent().unwrap()).unwrap().count(), 2);
}

#[test]
fn resizing_does_not_pile_up_font_atlases() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(data.path(), &[]);
    for height in (360..=720).step_by(20) {
        game.resize(1280.0, height as f32);
        assert!((1..64).contains(&game.app.world().resource::<bevy::text::FontAtlasSet>().len()), "at {height}");
    }
}
