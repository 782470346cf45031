//! A small RON file that serves as a test, as a bug report and as something to watch.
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
mod rehearsal;
mod script;

use std::sync::Arc;

pub use capture::capture;
pub use measure::Measure;
pub use rehearsal::{Rehearsal, Verdict};
pub use script::*;

use super::Playthrough;
use crate::{
    arena::{Placed, Serial, Setup},
    balance::{Balance, Content, Draft, Sources},
    rules::Difficulty,
    run::Run,
    schema::{Diagnostic, Diagnostics, Override, Reader, Source, Value, choices_help},
};

/// The name by which a script speaks of the player.
pub const PLAYER: &str = "player";
/// Plain entries that every scenario may use, so that tuning the game does not break it.
const PROPS: &str = include_str!("../../../assets/props.ron");

pub struct Scenario {
    pub script: Script,
    /// The given balance, with the props and the script's own entries and overrides.
    pub balance: Arc<Balance>,
}

impl Scenario {
    pub fn load(file: Arc<Source>, mut sources: Sources) -> Result<Self, Diagnostics> {
        sources.scenario = Some(file.clone());
        let file = Ok(file);
        // Its overrides must be known before the balance is read. Its errors come with the second reading.
        let sets = Reader::default().read::<Script>(&file, "").map(|script| script.set).unwrap_or_default();
        let overrides: Vec<Result<Override, String>> = sets.iter().map(|set| set.parse()).collect();
        sources.overrides.splice(..0, overrides.iter().flatten().cloned());
        let mut draft = Draft::read(sources);
        let props: Option<Content> = draft.reader.read(&Ok(Source::new("props.ron", PROPS)), "");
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

    /// What would let a scenario pass without showing what it claims to.
    fn mistakes(&self) -> Vec<Diagnostic> {
        let (script, sheet) = (&self.script, &self.balance.sheet);
        let mut errors = Vec::new();
        let mut refuse = |path: &str, message: String, help: String| {
            errors.extend(sheet.nearest(path).map(|row| Diagnostic::at(&row.place, message).help(help)));
        };
        let mut names = vec![PLAYER.to_string()];
        for (index, body) in script.bodies.iter().enumerate().filter(|(_, body)| !body.name.is_empty()) {
            if names.contains(&body.name) {
                refuse(
                    &format!("bodies.{index}.name"),
                    format!("the name `{}` is taken", body.name),
                    "each body needs its own".into(),
                );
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
                refuse(
                    &format!("expect.{index}"),
                    "this expects nothing".into(),
                    "give it `is`, `at_least` or `at_most`".into(),
                );
            }
        }
        let times = script
            .expect
            .iter()
            .enumerate()
            .filter_map(|(index, expectation)| Some(("expect", index, expectation.at?)));
        for (list, index, at) in
            times.chain(script.script.iter().enumerate().map(|(index, line)| ("script", index, line.at)))
        {
            if at > script.seconds {
                refuse(
                    &format!("{list}.{index}.at"),
                    format!("{at} s is after the scenario's end"),
                    format!("allowed: 0 to {}", script.seconds),
                );
            }
        }
        errors
    }

    pub fn start(&self) -> Playthrough {
        let Script { player, seed, planet, wave, pd, td, .. } = &self.script;
        let character = self.balance.characters.get(player.character).unwrap_or(&self.balance.characters[0]);
        let stage = crate::balance::Stage {
            planet: *planet,
            wave: *wave,
            difficulty: Difficulty { permanent: *pd, temporary: *td },
        };
        let mut run = Run::new(*seed, character, stage);
        run.weapons.extend(&player.weapons);
        for (hand, power) in player.powers.by_hand() {
            run.powers = run.powers.with(hand, power);
        }
        run.perks.extend(&player.perks);
        let placed = |body: &Extra| Placed { enemy: body.enemy, start: body.start.clone(), course: body.course };
        let placed = self.script.bodies.iter().map(placed).collect();
        Playthrough::new(
            self.balance.clone(),
            Setup { run, spawning: self.script.spawning, player: player.start.clone(), placed },
        )
    }
}

impl Script {
    /// The serial of the player, or of a placed body.
    pub fn serial(&self, name: &str) -> Option<Serial> {
        let placed = || self.bodies.iter().position(|body| body.name == name).map(|index| Serial(index as u32 + 1));
        if name == PLAYER { Some(Serial::PLAYER) } else { placed() }
    }
}
