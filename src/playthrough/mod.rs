//! Plays a run from wave to wave.
//!
//! A [`Playthrough`] owns the run and the arena of its current wave, and changes only by [`Step`]s, so the same steps
//! always give the same run. The window, bots and scenarios all drive it that way. [`timeline`] logs the steps so that
//! they can be replayed and wound back, and [`scenario`] takes them from a script.

pub mod scenario;
pub mod timeline;

use std::sync::Arc;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    arena::{Arena, ArenaEvent, DamageBySource, Edit, Health, Intent, Outcome, Purse, Setup, WaveClock, WaveCounters},
    balance::{Balance, Pair, Stage},
    run::{Command, Run, mix},
    schema::Limits,
};

/// All that can happen to a playthrough. A step that does not suit the phase does nothing.
#[derive(Clone, Debug)]
pub enum Step {
    /// One tick of the wave, with the player's input.
    Tick(Intent),
    /// A command between waves, or after the win.
    Choose(Command),
    /// A change to the arena during a wave, by the debugger or a scenario.
    Edit(Edit),
    /// A new balance, in any phase.
    Reload(Arc<Balance>),
    /// A restart of the arena's wave, with the build that it began with, in any phase.
    Again,
}

/// What a playthrough is doing, which decides the steps that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// A wave is running.
    Fighting,
    /// The run is at the stop between two waves.
    Choosing,
    /// The run is won. `Command::GoOn` continues it.
    Won,
    /// The player has died.
    Lost,
}

/// What came of one wave. The debugger can make any of its sums negative.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveResult {
    /// The planet, wave and difficulty that were fought.
    pub stage: Stage,
    /// The player's powers in the wave.
    pub powers: Pair,
    /// Whether the wave was cleared or the player died.
    pub outcome: Outcome,
    /// The number of ticks that the wave lasted.
    pub ticks: u32,
    /// The player's health as the wave ended.
    #[reflect(@Limits(-1e30, 1e30))]
    pub health_left: f32,
    /// The wave's counts and sums, such as kills and points.
    #[serde(flatten)]
    #[reflect(@Limits(-1e30, 1e30))]
    pub counters: WaveCounters,
    /// The damage that the player dealt and took, by source.
    #[serde(flatten)]
    #[reflect(@Limits(-1e30, 1e30))]
    pub by_source: DamageBySource,
    /// The points that the purse earned as the wave was cleared.
    pub interest: f32,
    /// Whether clearing this wave won the run.
    pub won: bool,
}

/// The state of a playthrough as a wave begins, or between two waves. A save holds one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The run and the arena's setup for the wave that comes next.
    pub setup: Setup,
    /// Whether the run is at the stop before the setup's wave.
    pub is_choosing: bool,
    /// The results of the waves so far. They are shared, since a record has a checkpoint for every wave.
    pub results: Vec<Arc<WaveResult>>,
    /// The run's ticks so far, over all waves.
    pub ticks: u64,
    /// The combined checksum of the waves before.
    pub earlier_waves: u64,
}

/// A run in progress, with the arena of its current wave and the results of the earlier ones.
pub struct Playthrough {
    balance: Arc<Balance>,
    run: Run,
    /// The current wave's arena. Between waves, this is the one that has just ended.
    arena: Arena,
    phase: Phase,
    results: Vec<Arc<WaveResult>>,
    ticks: u64,
    ticks_before_wave: u64,
    /// The combined checksum of the waves before this arena's.
    earlier_waves: u64,
    /// A hash of this wave's input, so that the checksum differs even for an input that moved nothing.
    intent_hash: u64,
    events: Vec<ArenaEvent>,
}

impl Playthrough {
    /// Starts a playthrough at the beginning of the setup's wave.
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
            intent_hash: 0,
            events: Vec::new(),
        }
    }

    /// Takes one step. [`Self::events`] then gives the events of this step only.
    pub fn step(&mut self, step: Step) {
        self.events.clear();
        match (step, self.phase) {
            (Step::Tick(intent), Phase::Fighting) => {
                self.set_intent(intent);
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

    /// Runs the next system of a tick. `intent` counts only for a tick's first system. Says whether the tick is over.
    pub fn step_system(&mut self, intent: Intent) -> bool {
        self.events.clear();
        if self.phase != Phase::Fighting {
            return true;
        }
        self.set_intent(intent);
        let is_over = self.arena.run_timed_system();
        if is_over {
            self.end_tick();
        }
        is_over
    }

    /// Gives `intent` to the arena, unless a tick is already under way.
    fn set_intent(&mut self, intent: Intent) {
        if self.arena.pipeline().cursor() == 0 {
            self.arena.set_intent(intent);
            self.intent_hash = intent.mixed_into(self.intent_hash);
        }
    }

    /// Gives the point that the run would be resumed from: during a wave, its start. `None` once the run is over.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        let own = self.arena.resource::<Setup>();
        let results = self.results.clone();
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

    /// Rebuilds a playthrough from a checkpoint, under a balance that may differ from the one it was made under.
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
        self.phase = Phase::Fighting;
        self.intent_hash = 0;
        self.ticks_before_wave = self.ticks;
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

    /// Collects the tick's events. If the tick ended the wave, moves its gains into the run and stores its result.
    fn end_tick(&mut self) {
        self.ticks += 1;
        self.arena.hand_over_events(&mut self.events);
        let Some(outcome) = self.arena.outcome() else { return };
        let counters = *self.arena.resource::<WaveCounters>();
        let ticks = self.arena.resource::<WaveClock>().tick;
        let health_left = self.arena.player::<Health>().current;
        let stage = self.run.stage;
        let purse = self.arena.player::<Purse>().0.max(0.0);
        self.run.points = purse;
        self.run.experience += counters.gathered;
        self.run.crates += counters.crates;
        self.run.score += counters.earned + counters.stolen - counters.lost;
        self.run.reserve = self.arena.reserve();
        for gain in self.arena.gains() {
            gain.add_to(&mut self.run.gains);
        }
        self.phase = match outcome {
            Outcome::Died => Phase::Lost,
            Outcome::Cleared if self.run.clear_wave(&self.balance) => Phase::Won,
            Outcome::Cleared => Phase::Choosing,
        };
        let by_source = self.arena.resource::<DamageBySource>().closed();
        let interest = if outcome == Outcome::Cleared {
            purse + self.balance.rules.points.interest_on(purse) - purse
        } else {
            0.0
        };
        self.results.push(Arc::new(WaveResult {
            stage,
            powers: self.run.powers,
            outcome,
            ticks,
            health_left,
            counters,
            by_source,
            interest,
            won: self.phase == Phase::Won,
        }));
    }

    /// Gives the balance that is in force.
    pub fn balance(&self) -> &Arc<Balance> {
        &self.balance
    }

    /// Gives the run. A wave's gains reach it only as the wave ends.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Gives the current wave's arena. Between waves, this is the one that has just ended.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// Gives the current phase.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether the run is won or lost.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    /// The stage of the arena, which between waves is behind the run's.
    pub fn stage(&self) -> Stage {
        self.arena.resource::<Setup>().run.stage
    }

    /// Gives the results of the waves that have ended, without those that were played again.
    pub fn results(&self) -> &[Arc<WaveResult>] {
        &self.results
    }

    /// Gives the number of ticks played, over all waves.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The player's purse as it is now.
    pub fn points(&self) -> f32 {
        if self.phase == Phase::Fighting { self.arena.player::<Purse>().0 } else { self.run.points }
    }

    /// The player's experience as it is now.
    pub fn experience(&self) -> f32 {
        self.run.experience
            + if self.phase == Phase::Fighting { self.arena.resource::<WaveCounters>().gathered } else { 0.0 }
    }

    /// Gives the events of the tick that the latest step ended. After any other step there are none.
    pub fn events(&self) -> &[ArenaEvent] {
        &self.events
    }

    /// Gives the tick's events after the first `seen`. `is_over` says whether the tick has ended.
    pub fn events_since(&self, seen: usize, is_over: bool) -> &[ArenaEvent] {
        if is_over { self.events() } else { self.arena.events() }.get(seen..).unwrap_or_default()
    }

    /// Gives a hash of the earlier waves, this wave's input and the arena, by which a replay is checked.
    pub fn checksum(&self) -> u64 {
        mix(mix(self.earlier_waves, self.intent_hash), self.arena.checksum())
    }
}
