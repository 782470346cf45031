//! Plays a scenario's script, and judges its expectations as they fall due.

use std::sync::Arc;

use bevy::math::Vec2;
use serde::Serialize;

use super::{Scenario, measure::Measurer, script::Act};
use crate::{
    arena::{Aiming, ArenaEvent, Body, Edit, Intent, Position, Species},
    playthrough::{Phase, Playthrough, Step},
    rules::{seconds, ticks},
    run::Command,
};

/// The verdict on one expectation.
#[derive(Clone, Debug, Serialize)]
pub struct ExpectationResult {
    /// Whether the expectation held.
    pub ok: bool,
    /// The measure, as the file writes it.
    pub that: String,
    /// The line of the scenario file that the measure is on, from 1.
    pub line: usize,
    /// The time at which the verdict was reached, in seconds from the start.
    pub seconds: f32,
    /// The expectation's bounds in words.
    pub wanted: String,
    /// The measured value, or `None` if there was no such body or hit.
    pub found: Option<f32>,
}

impl std::fmt::Display for ExpectationResult {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let found = self.found.map_or("there is no such body or hit".into(), |found| format!("it is {found}"));
        let Self { that, wanted, seconds, .. } = self;
        match self.ok {
            true => write!(f, "{that} is {wanted}"),
            false => write!(f, "{that} should be {wanted}, but at {seconds:.2} s {found}"),
        }
    }
}

/// Supplies a scenario's steps and judges its expectations. The caller owns the playthrough and takes the steps.
pub struct ScenarioRunner {
    scenario: Arc<Scenario>,
    /// The ticks since the start. The count goes on when the run is over, so that every expectation falls due.
    tick: u32,
    intent: Intent,
    events: Vec<ArenaEvent>,
    nearest_arrival: Option<f32>,
    /// The verdict on each expectation, which is `None` until it has failed or fallen due.
    verdicts: Vec<Option<ExpectationResult>>,
}

impl ScenarioRunner {
    /// Makes a runner for `play`, which is at the scenario's start, and judges what is due before the first tick.
    pub fn new(scenario: Arc<Scenario>, play: &Playthrough) -> Self {
        let verdicts = vec![None; scenario.script.expect.len()];
        let mut runner =
            Self { scenario, tick: 0, intent: Intent::default(), events: Vec::new(), nearest_arrival: None, verdicts };
        runner.judge(play);
        runner
    }

    /// Plays a whole scenario without a window.
    pub fn play(scenario: Scenario) -> Vec<ExpectationResult> {
        let mut play = scenario.start();
        let mut runner = Self::new(Arc::new(scenario), &play);
        while !runner.is_over() {
            for step in runner.next_steps(&play) {
                play.step(step);
            }
            runner.observe(&play);
        }
        runner.verdicts().cloned().collect()
    }

    /// Gives the scenario's own description of what it shows.
    pub fn about(&self) -> &str {
        &self.scenario.script.about
    }

    /// Whether the scenario's time has run out.
    pub fn is_over(&self) -> bool {
        self.tick >= ticks(self.scenario.script.seconds)
    }

    /// Gives the verdicts that have been reached so far, in the file's order.
    pub fn verdicts(&self) -> impl Iterator<Item = &ExpectationResult> {
        self.verdicts.iter().flatten()
    }

    /// The steps that make the next tick. Call [`Self::observe`] after them.
    pub fn next_steps(&mut self, play: &Playthrough) -> Vec<Step> {
        let script = &self.scenario.script;
        let mut steps = Vec::from_iter((play.phase() == Phase::Choosing).then_some(Step::Choose(Command::NextWave)));
        let mut presses = [false; 2];
        let mut aim = Aiming::Ahead;
        for line in script.script.iter().filter(|line| ticks(line.at) == self.tick) {
            match &line.act {
                Act::Move(x, y) => self.intent = Intent::toward(Vec2::new(*x, *y)),
                Act::Press(hand) => presses[*hand as usize] = true,
                Act::PressAt(hand, point) => {
                    presses[*hand as usize] = true;
                    aim = Aiming::at(point - play.arena().player::<Position>().now);
                }
                Act::Grant(name, stats) => {
                    let grant = script.serial(name).map(|body| Edit::Grant { body, stats: stats.clone() });
                    steps.extend(grant.map(Step::Edit));
                }
                Act::Kill(name) => steps.extend(script.serial(name).map(|body| Step::Edit(Edit::Kill(body)))),
            }
        }
        steps.push(Step::Tick(self.intent.pressing(presses, aim)));
        steps
    }

    /// Counts the tick that has just been played, collects its events and judges the expectations.
    pub fn observe(&mut self, play: &Playthrough) {
        self.tick += 1;
        if self.verdicts.iter().all(Option::is_some) {
            return;
        }
        self.events.extend_from_slice(play.events());
        let position = play.arena().player::<Position>();
        let body = play.arena().player::<Body>();
        for event in play.events() {
            if let ArenaEvent::Spawned { who, at } = event
                && let Species::Enemy(id) = who.species
                && let Some(enemy) = play.balance().enemies.get(id)
            {
                let gap = at.distance(position.before) - body.radius - enemy.radius;
                self.nearest_arrival = Some(self.nearest_arrival.map_or(gap, |least| least.min(gap)));
            }
        }
        self.judge(play);
    }

    fn judge(&mut self, play: &Playthrough) {
        let Scenario { script, balance } = &*self.scenario;
        let measurer = Measurer { script, play, events: &self.events, nearest_arrival: self.nearest_arrival };
        for (index, (expectation, verdict)) in script.expect.iter().zip(&mut self.verdicts).enumerate() {
            let is_due = self.tick >= ticks(expectation.at.unwrap_or(script.seconds));
            if verdict.is_some() || !(is_due || expectation.always) {
                continue;
            }
            let found = measurer.measure(&expectation.that);
            let ok = found.is_some_and(|found| expectation.allows(found));
            if is_due || !ok {
                let place = balance.sheet.get(&format!("expect.{index}.that")).map(|row| &row.place);
                let (that, line) =
                    place.map(|place| (place.text().into(), place.line_and_column().0)).unwrap_or_default();
                let wanted = expectation.wanted();
                *verdict = Some(ExpectationResult { ok, that, line, seconds: seconds(self.tick), wanted, found });
            }
        }
    }
}
