//! Scenarios: small RON files that serve as tests, as bug reports and as something to watch.
//!
//! [`Scenario::load`] reads one on top of a balance. A [`ScenarioRunner`] then turns its script into steps for a
//! playthrough, and checks its expectations. [`capture()`] writes a moment of play as a new scenario.
//!
//! ```text
//! (
//!     about: "Armor 15 halves a hit.",
//!     player: (weapons: [(id: "test_gun")]),
//!     bodies: [(name: "a", at: (4, 0), stats: { armor: 15 })],
//!     expect: [(that: Damage(on: "a"), is: 5)],
//! )
//! ```

mod capture;
mod measure;
mod runner;
mod script;

use std::sync::Arc;

use self::script::Extra;
pub use self::{
    capture::capture,
    runner::{ExpectationResult, ScenarioRunner},
    script::Script,
};
use super::Playthrough;
use crate::{
    arena::{Placed, Serial, Setup},
    balance::{Balance, BalanceDraft, Content, RawBalance, Stage},
    rules::Difficulty,
    run::Run,
    schema::{Diagnostic, Diagnostics, Override, Reader, SourceFile, Value, choices_help},
};

/// The name by which a script speaks of the player.
pub const PLAYER: &str = "player";
/// Plain entries that every scenario may use, so that tuning the game does not break it.
const PROPS: &str = include_str!("../../../assets/props.ron");

/// A scenario file that has been read and checked.
pub struct Scenario {
    /// The contents of the file.
    pub script: Script,
    /// The given balance, with the props and the script's own entries and overrides.
    pub balance: Arc<Balance>,
}

impl Scenario {
    /// Reads `file` on top of the balance `raw`, and gives every mistake in either if there are any.
    pub fn load(file: Arc<SourceFile>, mut raw: RawBalance) -> Result<Self, Diagnostics> {
        raw.scenario = Some(file.clone());
        let file = Ok(file);
        // The script is read twice, since the balance needs its overrides first. The second reading reports its errors.
        let sets = Reader::default().read::<Script>(&file, "").map(|script| script.set).unwrap_or_default();
        let overrides: Vec<Result<Override, String>> = sets.iter().map(|set| set.parse()).collect();
        raw.overrides.splice(..0, overrides.iter().flatten().cloned());
        let mut draft = BalanceDraft::read(raw);
        let props: Option<Content> = draft.reader.read(&Ok(SourceFile::new("props.ron", PROPS)), "");
        let script: Option<Script> = draft.reader.read(&file, "");
        for (index, error) in overrides.into_iter().enumerate().filter_map(|(index, set)| Some((index, set.err()?))) {
            draft.reader.refuse(&format!("set.{index}"), "this is not an override", error);
        }
        draft.extend(props.unwrap_or_default());
        draft.extend(script.as_ref().map(|script| script.content.clone()).unwrap_or_default());
        let balance = Arc::new(draft.finish()?);
        let scenario = Self { script: script.expect("a file that cannot be read leaves an error"), balance };
        let errors = scenario.mistakes();
        if errors.is_empty() { Ok(scenario) } else { Err(Diagnostics(errors)) }
    }

    /// Finds the mistakes that would let a scenario pass without showing what it claims to.
    fn mistakes(&self) -> Vec<Diagnostic> {
        let script = &self.script;
        let sheet = &self.balance.sheet;
        let mut errors = Vec::new();
        let mut refuse = |path: &str, message: String, help: String| {
            errors.extend(sheet.nearest(path).map(|row| Diagnostic::at(&row.place, message).help(help)));
        };
        let mut names = vec![PLAYER.to_string()];
        for (index, body) in script.bodies.iter().enumerate().filter(|(_, body)| !body.name.is_empty()) {
            if names.contains(&body.name) {
                let message = format!("the name `{}` is taken", body.name);
                refuse(&format!("bodies.{index}.name"), message, "each body needs its own".into());
            }
            names.push(body.name.clone());
        }
        let placed = names.len();
        names.extend(self.balance.enemies.ids().map(|id| id.to_string()));
        for row in sheet.rows() {
            let known = match row.path.split('.').next() {
                Some("expect") => &names[..],
                Some("script") => &names[..placed],
                _ => continue,
            };
            if let Value::Text(name) = &row.value
                && !known.contains(name)
            {
                refuse(&row.path, format!("no body is called `{name}`"), choices_help(name, known));
            }
        }
        for (index, held) in script.player.weapons.iter().enumerate() {
            if let Some(Err((message, help))) =
                self.balance.weapons.get(held.id).map(|weapon| weapon.named_tier(held.tier))
            {
                refuse(&format!("player.weapons.{index}.tier"), message, help);
            }
        }
        for (index, expectation) in script.expect.iter().enumerate() {
            if expectation.is.or(expectation.at_least).or(expectation.at_most).is_none() {
                let help = "give it `is`, `at_least` or `at_most`";
                refuse(&format!("expect.{index}"), "this expects nothing".into(), help.into());
            }
        }
        let expect_times = script.expect.iter().enumerate().filter_map(|(index, it)| Some(("expect", index, it.at?)));
        let line_times = script.script.iter().enumerate().map(|(index, line)| ("script", index, line.at));
        for (list, index, at) in expect_times.chain(line_times) {
            if at > script.seconds {
                let help = format!("allowed: 0 to {}", script.seconds);
                refuse(&format!("{list}.{index}.at"), format!("{at} s is after the scenario's end"), help);
            }
        }
        errors
    }

    /// Makes the playthrough at the scenario's start, with the player's build and the placed bodies.
    pub fn start(&self) -> Playthrough {
        let Script { player, seed, planet, wave, pd, td, .. } = &self.script;
        let character = self.balance.characters.get(player.character).unwrap_or(&self.balance.characters[0]);
        let difficulty = Difficulty { permanent: *pd, temporary: *td };
        let mut run = Run::new(*seed, character, Stage { planet: *planet, wave: *wave, difficulty });
        run.weapons.extend(&player.weapons);
        for (hand, power) in player.powers.by_hand() {
            run.powers = run.powers.with(hand, power);
        }
        run.perks.extend(&player.perks);
        let placed = |body: &Extra| Placed { enemy: body.enemy, start: body.start.clone(), course: body.course };
        let placed = self.script.bodies.iter().map(placed).collect();
        let setup = Setup { run, spawning: self.script.spawning, player: player.start.clone(), placed, trial: None };
        Playthrough::new(self.balance.clone(), setup)
    }
}

impl Script {
    /// The serial of the player, or of a placed body.
    pub fn serial(&self, name: &str) -> Option<Serial> {
        let placed = || self.bodies.iter().position(|body| body.name == name).map(|index| Serial(index as u32 + 1));
        if name == PLAYER { Some(Serial::PLAYER) } else { placed() }
    }
}
