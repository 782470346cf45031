//! Who makes the steps of the playthrough in the window.

use crate::{
    lab::{Bot, FiringRange},
    playthrough::{Phase, Playthrough, Step, scenario::ScenarioRunner},
};

/// Who or what makes the session's steps.
pub enum Pilot {
    /// A person who plays a run.
    Person,
    /// A bot that plays a run in place of a person.
    Bot(Bot),
    /// A bot that plays behind the title.
    Attract(Bot),
    /// A scenario's script.
    Script(Box<ScenarioRunner>),
    /// A person on the firing range.
    Range(Box<FiringRange>),
    /// Nobody, because the steps come from a record.
    Replay,
}

impl Pilot {
    /// Gives the steps that come next. `by_hand` is the tick that a person's input asks for.
    pub fn next_steps(&mut self, play: &Playthrough, by_hand: Step) -> Vec<Step> {
        match self {
            Self::Script(runner) if !runner.is_over() => runner.next_steps(play),
            Self::Bot(bot) if !play.is_over() => vec![bot.next_step(play)],
            _ if play.phase() != Phase::Fighting => Vec::new(),
            Self::Person => vec![by_hand],
            Self::Attract(bot) => vec![bot.next_step(play)],
            Self::Range(range) => range.upkeep(play).into_iter().chain([by_hand]).collect(),
            _ => Vec::new(),
        }
    }

    /// Lets a scenario or the range observe a tick that has just been played for the first time.
    pub fn observe(&mut self, play: &Playthrough) {
        match self {
            Self::Script(runner) => runner.observe(play),
            Self::Range(range) => range.observe(play),
            _ => {}
        }
    }
}
