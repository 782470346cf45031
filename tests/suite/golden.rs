//! Golden runs: a whole run of each character on the frozen balance, as recorded steps, with a checksum for each wave.
//!
//! They are filed under the simulation's number. A change that makes them play differently must raise `SIMULATION`, and
//! that fails these tests until `RECORD_GOLDEN=1 cargo test golden` has recorded runs for the new number. Recording never
//! overwrites a number's runs.
//!
//! With `GOLDEN_RECORDS=DIR`, each is also written there as a record, which `scripts/platforms` replays on every platform.

use std::{fs, path::PathBuf, sync::Arc};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::{balance, project};
use headlong::{
    arena::{Intent, Setup},
    balance::{Balance, Character},
    lab::{Bot, BotKind},
    playthrough::{Playthrough, Step, timeline::Timeline},
    record::{Header, Recorder, SIMULATION},
    run::{Command, Run, mix},
};

const IF_MEANT: &str =
    "If that is meant, raise SIMULATION in src/record/format.rs, and run `RECORD_GOLDEN=1 cargo test golden`";

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Recorded {
    /// A direction, and the ticks for which it was held.
    Walk(i8, i8, u32),
    Press(Intent),
    Choose(Command),
}

/// One line of a golden file.
#[derive(Serialize, Deserialize)]
struct Wave {
    /// The checksum of the state, and then that of the wave's statistics.
    checksums: [String; 2],
    steps: Vec<Recorded>,
}

fn folder() -> PathBuf {
    project("tests/fixtures/golden")
}

fn file(character: &Character) -> PathBuf {
    folder().join(format!("simulation-{SIMULATION}/{}.jsonl", character.id))
}

fn start(balance: &Arc<Balance>, character: &Character) -> Playthrough {
    let run = Run::new(SIMULATION.into(), character, balance.stage(balance.planets[0].id, 1));
    Playthrough::new(balance.clone(), Setup::wave(run))
}

fn checksums(play: &Playthrough) -> [String; 2] {
    let result = serde_json::to_vec(&play.results().last()).unwrap();
    [play.checksum(), result.into_iter().map(u64::from).fold(0, mix)].map(|sum| format!("{sum:016x}"))
}

fn record(mut play: Playthrough) -> String {
    let mut bot = Bot::new(BotKind::Skilled);
    let mut text = String::new();
    while !play.is_over() {
        let waves_before = play.results().len();
        let mut steps = Vec::new();
        while play.results().len() == waves_before {
            let step = bot.next_step(&play);
            match (&step, steps.last_mut()) {
                (&Step::Choose(command), _) => steps.push(Recorded::Choose(command)),
                (&Step::Tick(intent), _) if intent.presses.contains(&true) => steps.push(Recorded::Press(intent)),
                (Step::Tick(intent), Some(Recorded::Walk(x, y, ticks))) if (*x, *y) == (intent.x, intent.y) => {
                    *ticks += 1
                }
                (Step::Tick(intent), _) => steps.push(Recorded::Walk(intent.x, intent.y, 1)),
                _ => unreachable!("a bot only moves and chooses"),
            }
            play.step(step);
        }
        text += &(serde_json::to_string(&Wave { checksums: checksums(&play), steps }).unwrap() + "\n");
    }
    text
}

#[test]
fn golden_runs_play_as_they_were_recorded() {
    let balance = balance(&[]);
    let own_folder = file(&balance.characters[0]).with_file_name("");
    if std::env::var_os("RECORD_GOLDEN").is_some() && !own_folder.exists() {
        fs::remove_dir_all(folder()).ok();
        fs::create_dir_all(&own_folder).unwrap();
        for character in balance.characters.iter() {
            fs::write(file(character), record(start(&balance, character))).unwrap();
        }
    }
    assert!(own_folder.exists(), "simulation {SIMULATION} has no golden runs: run `RECORD_GOLDEN=1 cargo test golden`");

    balance.characters.par_iter().for_each(|character| {
        let mut timeline = Timeline::new(start(&balance, character));
        for (number, line) in (1..).zip(fs::read_to_string(file(character)).unwrap().lines()) {
            let wave: Wave = serde_json::from_str(line).unwrap();
            for recorded in wave.steps {
                let (step, times) = match recorded {
                    Recorded::Walk(x, y, ticks) => (Step::Tick(Intent { x, y, ..Intent::default() }), ticks),
                    Recorded::Press(intent) => (Step::Tick(intent), 1),
                    Recorded::Choose(command) => (Step::Choose(command), 1),
                };
                for _ in 0..times {
                    timeline.step(step.clone());
                }
            }
            assert!(
                checksums(timeline.play()) == wave.checksums,
                "wave {number} of {} differs. {IF_MEANT}",
                character.id
            );
        }
        assert!(timeline.play().is_over(), "the golden run of {} is cut short", character.id);
        if let Some(folder) = std::env::var_os("GOLDEN_RECORDS") {
            let recorder = Recorder::create(folder.as_ref(), &character.id.to_string(), &Header::new(timeline.play()));
            recorder.unwrap().finish(&mut timeline).unwrap();
        }
    });
}
