//! The one loop over a run and its arenas. The window, bots and scenarios all drive it by steps.

pub mod scenario;
pub mod timeline;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::timeline::{Edition, WaveStart};
use crate::{
    arena::{Arena, ArenaEvent, Edit, Health, Intent, Outcome, Purse, Setup, Tally, WaveClock},
    balance::{Balance, Stage},
    run::{Command, Run, mix},
    schema::Diagnostics,
};

/// All that can happen to a playthrough. A step that does not suit the phase does nothing.
#[derive(Clone, Debug)]
pub enum Step {
    Tick(Intent),
    Choose(Command),
    Edit(Edit),
    /// A new balance, in any phase.
    Reload(Arc<Balance>),
    /// The arena's wave from its start, with the build that it began with, in any phase.
    Again,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Fighting,
    Choosing,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveResult {
    pub stage: Stage,
    pub outcome: Outcome,
    pub ticks: u32,
    pub health_left: f32,
    #[serde(flatten)]
    pub tally: Tally,
}

pub struct Playthrough {
    balance: Arc<Balance>,
    run: Run,
    /// Between waves, the one that has just ended.
    arena: Arena,
    phase: Phase,
    results: Vec<WaveResult>,
    ticks: u64,
    /// The checksums of the waves before this arena's, folded.
    earlier_waves: u64,
    /// This wave's input, folded, so that the checksum tells even one that moved nothing.
    intents: u64,
    events: Vec<ArenaEvent>,
}

impl Playthrough {
    pub fn new(balance: Arc<Balance>, setup: Setup) -> Self {
        Self {
            run: setup.run.clone(),
            arena: Arena::new(balance.clone(), setup),
            balance,
            phase: Phase::Fighting,
            results: Vec::new(),
            ticks: 0,
            earlier_waves: 0,
            intents: 0,
            events: Vec::new(),
        }
    }

    pub fn step(&mut self, step: Step) {
        self.events.clear();
        match (step, self.phase) {
            (Step::Tick(intent), Phase::Fighting) => while !self.step_system(intent) {},
            (Step::Choose(command), Phase::Choosing) if self.run.obey(command) => self.start_wave(),
            (Step::Edit(edit), Phase::Fighting) => self.arena.edit(&edit),
            (Step::Reload(balance), _) => self.reload(balance),
            (Step::Again, _) => self.again(),
            _ => {}
        }
    }

    /// Runs one system of a tick, whose first takes `intent`. Says whether the tick is over.
    pub fn step_system(&mut self, intent: Intent) -> bool {
        self.events.clear();
        if self.phase != Phase::Fighting {
            return true;
        }
        if self.arena.pipeline().cursor() == 0 {
            self.arena.set_intent(intent);
            self.intents = intent.mixed_into(self.intents);
        }
        let is_over = self.arena.step();
        if is_over {
            self.end_tick();
        }
        is_over
    }

    /// Only as a wave begins.
    fn wave_start(&self) -> WaveStart {
        let (edition, setup) = (Edition::of(&self.balance), self.arena.resource::<Setup>().clone());
        WaveStart {
            edition,
            setup,
            results: self.results.clone(),
            ticks: self.ticks,
            earlier_waves: self.earlier_waves,
        }
    }

    fn resume(start: &WaveStart) -> Result<Self, Diagnostics> {
        let play = Self::new(start.edition.balance()?, start.setup.clone());
        Ok(Self { results: start.results.clone(), ticks: start.ticks, earlier_waves: start.earlier_waves, ..play })
    }

    fn start_wave(&mut self) {
        self.earlier_waves = self.checksum();
        let spawning = self.arena.resource::<Setup>().spawning;
        self.arena = Arena::new(self.balance.clone(), Setup { spawning, ..Setup::wave(self.run.clone()) });
        (self.phase, self.intents) = (Phase::Fighting, 0);
    }

    fn again(&mut self) {
        if self.phase != Phase::Fighting {
            self.results.pop();
        }
        let setup = self.arena.resource::<Setup>().clone();
        self.run = setup.run.clone();
        self.arena = Arena::new(self.balance.clone(), setup);
        (self.phase, self.intents) = (Phase::Fighting, 0);
    }

    fn reload(&mut self, balance: Arc<Balance>) {
        let renames = self.balance.renames(&balance);
        self.run.follow(&renames);
        if self.phase == Phase::Choosing {
            self.run.renew_offers(&balance);
        }
        self.arena.reload(balance.clone(), &renames);
        self.balance = balance;
    }

    fn end_tick(&mut self) {
        self.ticks += 1;
        self.events.extend(self.arena.drain_events());
        let Some(outcome) = self.arena.outcome() else { return };
        let tally = *self.arena.resource::<Tally>();
        let (ticks, health_left) = (self.arena.resource::<WaveClock>().tick, self.arena.player::<Health>().current);
        self.results.push(WaveResult { stage: self.run.stage, outcome, ticks, health_left, tally });
        self.run.points = self.arena.player::<Purse>().0;
        self.run.score += tally.earned + tally.stolen - tally.lost;
        self.run.reserve = self.arena.reserve();
        self.phase = match outcome {
            Outcome::Died => Phase::Lost,
            Outcome::Cleared if self.run.clear_wave(&self.balance) => Phase::Won,
            Outcome::Cleared => Phase::Choosing,
        };
    }

    pub fn balance(&self) -> &Arc<Balance> {
        &self.balance
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    /// The stage of the arena, which between waves is behind the run's.
    pub fn stage(&self) -> Stage {
        self.arena.resource::<Setup>().run.stage
    }

    pub fn results(&self) -> &[WaveResult] {
        &self.results
    }

    /// Over all waves.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The player's purse as it is now.
    pub fn points(&self) -> f32 {
        if self.phase == Phase::Fighting { self.arena.player::<Purse>().0 } else { self.run.points }
    }

    /// What the latest step brought.
    pub fn events(&self) -> &[ArenaEvent] {
        &self.events
    }

    /// The tick's events after the first `seen`, whether or not it `is_over`.
    pub fn events_since(&self, seen: usize, is_over: bool) -> &[ArenaEvent] {
        if is_over { self.events() } else { self.arena.events() }.get(seen..).unwrap_or_default()
    }

    pub fn checksum(&self) -> u64 {
        mix(mix(self.earlier_waves, self.intents), self.arena.checksum())
    }
}
