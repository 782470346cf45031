//! Plays a scenario's script, and judges its expectations as they fall due.

use bevy::math::Vec2;
use serde::Serialize;

use super::{measure::Witness, *};
use crate::{
    arena::{Aiming, ArenaEvent, Body, Edit, Intent, Position, Species},
    playthrough::{Phase, Step},
    rules::{seconds, ticks},
    run::Command,
};

#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    pub ok: bool,
    /// The measure, as the file writes it.
    pub that: String,
    pub line: usize,
    pub seconds: f32,
    pub wanted: String,
    /// Absent if there was no such body or hit.
    pub found: Option<f32>,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let found = self.found.map_or("there is no such body or hit".into(), |found| format!("it is {found}"));
        let Self { that, wanted, seconds, .. } = self;
        match self.ok {
            true => write!(f, "{that} is {wanted}"),
            false => write!(f, "{that} should be {wanted}, but at {seconds:.2} s {found}"),
        }
    }
}

pub struct Rehearsal {
    scenario: Arc<Scenario>,
    /// Goes on counting when the run is over, so that every expectation falls due.
    tick: u32,
    intent: Intent,
    events: Vec<ArenaEvent>,
    nearest_arrival: Option<f32>,
    /// By expectation, once it has failed or fallen due.
    verdicts: Vec<Option<Verdict>>,
}

impl Rehearsal {
    pub fn new(scenario: Arc<Scenario>, play: &Playthrough) -> Self {
        let verdicts = vec![None; scenario.script.expect.len()];
        let mut rehearsal =
            Self { scenario, tick: 0, intent: Intent::default(), events: Vec::new(), nearest_arrival: None, verdicts };
        rehearsal.judge(play);
        rehearsal
    }

    /// Plays a whole scenario without a window.
    pub fn play(scenario: Scenario) -> Vec<Verdict> {
        let mut play = scenario.start();
        let mut rehearsal = Self::new(Arc::new(scenario), &play);
        while !rehearsal.is_over() {
            for step in rehearsal.next_steps(&play) {
                play.step(step);
            }
            rehearsal.observe(&play);
        }
        rehearsal.verdicts().cloned().collect()
    }

    pub fn about(&self) -> &str {
        &self.scenario.script.about
    }

    pub fn is_over(&self) -> bool {
        self.tick >= ticks(self.scenario.script.seconds)
    }

    pub fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.verdicts.iter().flatten()
    }

    /// The steps that make the next tick. Call [`Self::observe`] after them.
    pub fn next_steps(&mut self, play: &Playthrough) -> Vec<Step> {
        let script = &self.scenario.script;
        let mut steps = Vec::from_iter((play.phase() == Phase::Choosing).then_some(Step::Choose(Command::NextWave)));
        let (mut presses, mut aim) = ([false; 2], Aiming::Ahead);
        for line in script.script.iter().filter(|line| ticks(line.at) == self.tick) {
            match &line.act {
                Act::Move(x, y) => self.intent = Intent::toward(Vec2::new(*x, *y)),
                Act::Press(hand) => presses[*hand as usize] = true,
                Act::PressAt(hand, point) => {
                    (presses[*hand as usize], aim) = (true, Aiming::at(point - play.arena().player::<Position>().now))
                }
                Act::Grant(name, stats) => {
                    steps
                        .extend(script.serial(name).map(|body| Step::Edit(Edit::Grant { body, stats: stats.clone() })));
                }
                Act::Kill(name) => steps.extend(script.serial(name).map(|body| Step::Edit(Edit::Kill(body)))),
            }
        }
        steps.push(Step::Tick(self.intent.pressing(presses, aim)));
        steps
    }

    pub fn observe(&mut self, play: &Playthrough) {
        self.tick += 1;
        if self.verdicts.iter().all(Option::is_some) {
            return;
        }
        self.events.extend_from_slice(play.events());
        let (position, body) = (play.arena().player::<Position>(), play.arena().player::<Body>());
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
        let witness = Witness { script, play, events: &self.events, nearest_arrival: self.nearest_arrival };
        for (index, (expectation, verdict)) in script.expect.iter().zip(&mut self.verdicts).enumerate() {
            let is_due = self.tick >= ticks(expectation.at.unwrap_or(script.seconds));
            if verdict.is_some() || !(is_due || expectation.always) {
                continue;
            }
            let found = witness.measure(&expectation.that);
            let ok = found.is_some_and(|found| expectation.allows(found));
            if is_due || !ok {
                let place = balance.sheet.get(&format!("expect.{index}.that")).map(|row| &row.place);
                let (that, line) =
                    place.map(|place| (place.text().into(), place.line_and_column().0)).unwrap_or_default();
                *verdict =
                    Some(Verdict { ok, that, line, seconds: seconds(self.tick), wanted: expectation.wanted(), found });
            }
        }
    }
}
