//! What the screens say is so, also when a save fails or a key is held.

use std::fs;

use bevy::{input::ButtonState, prelude::*, window::WindowCloseRequested};
use tempfile::TempDir;

use super::stage::Stage;

use crate::support::{Files, one_planet};
use headlong::{
    balance::Held,
    game::{
        screens::{
            Screen,
            menu::{Menu, MenuAction},
        },
        session::requests::SessionRequest,
        view::heat::Heat,
    },
    run::{Command, Run},
};

const QUIET: &str = "(duration: 1, draws_at_start: 0.001, draws_at_end: 0.001)";

impl Stage {
    /// Starts the first character's run with something changed.
    fn play(&mut self, change: impl FnOnce(&mut Run)) {
        let mut run = Run::first(self.session().balance(), 1);
        change(&mut run);
        self.send(SessionRequest::Play(Box::new(run)));
    }

    fn scale(&self) -> f32 {
        self.app.world().resource::<UiScale>().0
    }
}

fn held(ids: &[&str]) -> Vec<Held> {
    ids.iter().map(|&id| Held { id: id.into(), tier: 1 }).collect()
}

#[test]
fn a_screen_fills_in_its_measured_figures() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(data.path(), &["weapons.arc_rifle.crit_chance=0"]);
    game.play(|run| run.weapons = held(&["arc_rifle"]));
    game.send(SessionRequest::Pause);
    game.until(Screen::Pause);
    // The rifle deals 8 every 0.9 s.
    let is_filled_in = |_| {
        game.frames(1);
        let text = game.text();
        text.lines().any(|line| line == "8.9") && !text.lines().any(|line| line == "…")
    };
    assert!((0..1000).any(is_filled_in), "{}", game.text());
}

#[test]
fn a_failed_save_is_told_asked_about_and_tried_again() {
    let data = TempDir::new().unwrap();
    let saves = data.path().join("saves");
    let mut game = Stage::open(data.path(), &[&one_planet(&[QUIET; 3])]);
    game.play(|_| {});
    fs::rename(&saves, data.path().join("aside")).unwrap();
    fs::write(&saves, "").unwrap();
    game.until(Screen::Summary);
    game.send(SessionRequest::Pause);
    game.frames(150);
    assert!(game.text().contains("Not saved") && !game.text().contains("Saved."), "{}", game.text());

    let window = Entity::PLACEHOLDER;
    for leave in [Some(SessionRequest::Title), Some(SessionRequest::Quit), None] {
        match leave {
            Some(order) => game.send(order),
            None => game.send(WindowCloseRequested { window }),
        }
        assert!(matches!(game.screen(), Screen::Dialog(_)) && game.app.should_exit().is_none());
        game.press(GamepadButton::South);
        assert_eq!(game.screen(), Screen::Pause);
    }

    fs::remove_file(&saves).unwrap();
    game.frames(25);
    assert!(game.text().contains("Saved.") && !game.text().contains("not saved"), "{}", game.text());
    assert_eq!(headlong::record::Saves::find(&saves).latest.unwrap().1.checkpoint.setup.run.waves_cleared, 1);
}

#[test]
fn a_balance_whose_path_is_not_utf_8_is_played_by_and_remembered() {
    use std::os::unix::ffi::OsStrExt;
    let (data, files) = (TempDir::new().unwrap(), Files::new());
    let folder = files.folder().with_file_name(std::ffi::OsStr::from_bytes(b"Gr\xf6\xdfe"));
    files.replace("rules", "Standard 1", "Latin");
    fs::rename(files.folder(), &folder).unwrap();
    Stage::open(data.path(), &[]).drop_on_window(&folder);
    assert_eq!(Stage::open(data.path(), &[]).session().balance().rules.label, "Latin");
}

#[test]
fn the_meter_and_the_codex_give_the_multiplier_that_a_hit_gets() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(data.path(), &[]);
    game.choose(|action| *action == Screen::Codex.into());
    // The Lance strikes at 3 m/s: √(3 / 10).
    assert!(game.text().contains("×0.55"), "{}", game.text());
    game.play(|run| run.weapons = held(&["mortar"]));
    game.hold(GamepadButton::DPadRight, 1.0);
    game.frames(8);
    assert!((game.app.world().resource::<Heat>().0 - 1.0).abs() < 0.01);
}

#[test]
fn the_codex_is_its_own_size_again_after_a_tab_that_is_too_tall() {
    let data = TempDir::new().unwrap();
    let mut game = Stage::open(
        data.path(),
        &[&format!("enemies.chaser.actions=[{}]", "(clock: Weapon(1), effects: [Emit(form: Beam)]),".repeat(16))],
    );
    game.choose(|action| *action == Screen::Codex.into());
    let usual = game.scale();
    game.key(KeyCode::Digit4, "4", ButtonState::Pressed);
    assert!(game.scale() < usual);
    for key in [KeyCode::Digit6, KeyCode::Digit1] {
        game.key(key, "", ButtonState::Pressed);
        assert_eq!(game.scale(), usual, "{key:?}");
    }
}

#[test]
fn hurrying_through_a_level_up_buys_nothing_and_six_offers_fit_and_advise_a_merge() {
    let data = TempDir::new().unwrap();
    let sets = [&one_planet(&[QUIET; 3]), "rules.shop.offers=6", "rules.levels.choices=6", "rules.weapon_slots=3"];
    let mut game = Stage::open(data.path(), &sets);
    game.play(|run| (run.points, run.experience, run.weapons) = (1e4, 25.0, held(&["maul", "sabre", "sabre"])));
    game.until(Screen::Summary);
    game.choose(|action| *action == MenuAction::CloseSummary);
    assert_eq!((game.screen(), game.clipped()), (Screen::LevelUp, vec![]));
    game.app.world_mut().resource_mut::<Menu>().focus_state.focus = None;
    for _ in 0..6 {
        game.key(KeyCode::Enter, "", ButtonState::Pressed);
    }
    let offers = |game: &Stage| game.session().play().run().stop.offers.iter().flatten().count();
    assert_eq!((game.screen(), offers(&game), game.clipped()), (Screen::Shop, 6, vec![]));
    assert!(
        game.text().contains("If you first merge Sabre I") && !game.text().contains("first sell"),
        "{}",
        game.text()
    );

    game.send(SessionRequest::Choose(Command::Merge(headlong::run::Ware::Weapon(held(&["sabre"])[0]))));
    game.key(KeyCode::Enter, "", ButtonState::Pressed);
    assert_eq!(offers(&game), 5);
}
