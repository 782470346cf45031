//! The one loop over a run and its arenas. The window, bots and scenarios all drive it by steps.

pub mod scenario;
pub mod timeline;

use std::sync::Arc;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    arena::{Arena, ArenaEvent, Edit, Health, Intent, Ledger, Outcome, Purse, Setup, Tally, WaveClock},
    balance::{Balance, Pair, Stage},
    run::{Command, Run, mix},
    schema::Limits,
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

/// What came of one wave. The debugger can make any of its sums negative.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveResult {
    pub stage: Stage,
    pub powers: Pair,
    pub outcome: Outcome,
    pub ticks: u32,
    #[reflect(@Limits(-1e30, 1e30))]
    pub health_left: f32,
    #[serde(flatten)]
    #[reflect(@Limits(-1e30, 1e30))]
    pub tally: Tally,
    #[serde(flatten)]
    #[reflect(@Limits(-1e30, 1e30))]
    pub ledger: Ledger,
    /// What the purse earned as the wave was cleared.
    pub interest: f32,
    /// It won the run.
    pub won: bool,
}

/// A playthrough as a wave begins, or between two. It is what a save holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub setup: Setup,
    /// The run is at the stop before the setup's wave.
    pub is_choosing: bool,
    /// Shared, since a record has a checkpoint for every wave.
    pub results: Vec<Arc<WaveResult>>,
    pub ticks: u64,
    /// The checksums of the waves before, folded.
    pub earlier_waves: u64,
}

pub struct Playthrough {
    balance: Arc<Balance>,
    run: Run,
    /// Between waves, the one that has just ended.
    arena: Arena,
    phase: Phase,
    results: Vec<Arc<WaveResult>>,
    ticks: u64,
    ticks_before_wave: u64,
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
            ticks_before_wave: 0,
            earlier_waves: 0,
            intents: 0,
            events: Vec::new(),
        }
    }

    pub fn step(&mut self, step: Step) {
        self.events.clear();
        match (step, self.phase) {
            (Step::Tick(intent), Phase::Fighting) => {
                self.hand_over(intent);
                self.arena.tick();
                self.end_tick();
            }
            (Step::Choose(Command::GoOn), Phase::Won) => self.phase = Phase::Choosing,
            (Step::Choose(command), Phase::Choosing) => {
                let is_obeyed = self.run.obey(&self.balance, command).is_ok();
                if is_obeyed && command == Command::NextWave {
                    self.start_wave();
                }
            }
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
        self.hand_over(intent);
        let is_over = self.arena.step();
        if is_over {
            self.end_tick();
        }
        is_over
    }

    fn hand_over(&mut self, intent: Intent) {
        if self.arena.pipeline().cursor() == 0 {
            self.arena.set_intent(intent);
            self.intents = intent.mixed_into(self.intents);
        }
    }

    /// During a wave, its start. None once the run is over.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        let (own, results) = (self.arena.resource::<Setup>(), self.results.clone());
        let has_fought = self.arena.outcome().is_some();
        let (setup, ticks, earlier_waves) = match self.phase {
            Phase::Fighting => (own.clone(), self.ticks_before_wave, self.earlier_waves),
            Phase::Choosing => (
                Setup { spawning: own.spawning, ..Setup::wave(self.run.clone()) },
                self.ticks,
                if has_fought { self.checksum() } else { self.earlier_waves },
            ),
            Phase::Won | Phase::Lost => return None,
        };
        Some(Checkpoint { setup, is_choosing: self.phase == Phase::Choosing, results, ticks, earlier_waves })
    }

    pub fn resume(balance: Arc<Balance>, checkpoint: Checkpoint) -> Self {
        let Checkpoint { setup, is_choosing, results, ticks, earlier_waves } = checkpoint;
        let mut play = Self { results, ticks, ticks_before_wave: ticks, earlier_waves, ..Self::new(balance, setup) };
        if is_choosing {
            play.phase = Phase::Choosing;
            play.run.restock(&play.balance);
        }
        play
    }

    fn start_wave(&mut self) {
        self.earlier_waves = self.checksum();
        let spawning = self.arena.resource::<Setup>().spawning;
        self.fight(Setup { spawning, ..Setup::wave(self.run.clone()) });
    }

    fn fight(&mut self, setup: Setup) {
        self.run = setup.run.clone();
        self.arena = Arena::new(self.balance.clone(), setup);
        (self.phase, self.intents, self.ticks_before_wave) = (Phase::Fighting, 0, self.ticks);
    }

    fn again(&mut self) {
        let mut setup = self.arena.resource::<Setup>().clone();
        if self.arena.outcome().is_some() {
            self.results.pop();
        } else if self.phase != Phase::Fighting {
            // A run that was loaded between waves has no wave to go back to.
            return;
        }
        setup.run.retries += 1;
        self.fight(setup);
    }

    fn reload(&mut self, balance: Arc<Balance>) {
        let renames = self.balance.renames(&balance);
        self.run.follow(&renames);
        if matches!(self.phase, Phase::Choosing | Phase::Won) {
            self.run.restock(&balance);
        }
        self.arena.reload(balance.clone(), &renames);
        self.balance = balance;
    }

    fn end_tick(&mut self) {
        self.ticks += 1;
        self.arena.hand_over_events(&mut self.events);
        let Some(outcome) = self.arena.outcome() else { return };
        let tally = *self.arena.resource::<Tally>();
        let (ticks, health_left) = (self.arena.resource::<WaveClock>().tick, self.arena.player::<Health>().current);
        let (stage, purse) = (self.run.stage, self.arena.player::<Purse>().0.max(0.0));
        self.run.points = purse;
        self.run.experience += tally.gathered;
        self.run.crates += tally.crates;
        self.run.score += tally.earned + tally.stolen - tally.lost;
        self.run.reserve = self.arena.reserve();
        self.phase = match outcome {
            Outcome::Died => Phase::Lost,
            Outcome::Cleared if self.run.clear_wave(&self.balance) => Phase::Won,
            Outcome::Cleared => Phase::Choosing,
        };
        let (ledger, interest) = (self.arena.resource::<Ledger>().closed(), self.run.points - purse);
        self.results.push(Arc::new(WaveResult {
            stage,
            powers: self.run.powers,
            outcome,
            ticks,
            health_left,
            tally,
            ledger,
            interest,
            won: self.phase == Phase::Won,
        }));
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

    pub fn results(&self) -> &[Arc<WaveResult>] {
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

    /// The player's experience as it is now.
    pub fn experience(&self) -> f32 {
        self.run.experience + if self.phase == Phase::Fighting { self.arena.resource::<Tally>().gathered } else { 0.0 }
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
