//! Keeps the results of trials by build, and plays those that are missing for as long as the caller has time.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use bevy::{platform::time::Instant, prelude::*};

use super::measurement::{Measured, Measurement};
use crate::{
    arena::Trial,
    balance::Balance,
    run::{Run, Ware},
};

/// The time that a frame gives to trials, or more if frames are slow.
pub const SHORTEST_SLICE: Duration = Duration::from_millis(6);
/// The most results that are kept. The oldest goes first.
const MOST_KEPT: usize = 512;

/// The part of a run that decides what it does in a trial.
#[derive(Clone, Debug, PartialEq, Deref)]
pub struct Build(Arc<Run>);

impl Build {
    /// Takes the build out of `run`. Its points are left out too, unless something that it has could read them.
    pub fn of(balance: &Balance, run: &Run) -> Self {
        let Run { weapons, powers, perks, waves_cleared, boosts, gains, .. } = run.clone();
        let points = if balance.reads_points(&run.sources(balance)) { run.points } else { 0.0 };
        let bare = Run::new(1, run.character(balance), run.stage);
        Self(Arc::new(Run { weapons, powers, perks, waves_cleared, boosts, gains, points, ..bare }))
    }

    /// Gives the build of `run`, and the same with `ware` added whatever the limits.
    pub fn before_and_after(balance: &Balance, run: &Run, ware: Ware) -> [Self; 2] {
        let mut after = run.clone();
        after.add(ware);
        [run, &after].map(|run| Self::of(balance, run))
    }
}

/// The results of the trials that have been played under one balance.
#[derive(Resource, Default)]
pub struct Measurements {
    balance: Option<Arc<Balance>>,
    done: VecDeque<((Build, Trial), Measured)>,
    running: Option<((Build, Trial), Measurement)>,
}

impl Measurements {
    /// Gives the result of a trial. One that is not kept is played until the `deadline`, if there is one. If that comes
    /// first, this gives `None`, and the next call for the same trial goes on from there.
    pub fn get(
        &mut self,
        balance: &Arc<Balance>,
        build: &Build,
        trial: Trial,
        deadline: Option<Instant>,
    ) -> Option<Measured> {
        if !self.balance.as_ref().is_some_and(|own| Arc::ptr_eq(own, balance)) {
            *self = Self { balance: Some(balance.clone()), ..default() };
        }
        let is_wanted = |(own, its_trial): &(Build, Trial)| *its_trial == trial && own == build;
        if let Some(&(_, measured)) = self.done.iter().rfind(|(key, _)| is_wanted(key)) {
            return Some(measured);
        }
        let has_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
        if !has_time() {
            return None;
        }
        let start = || ((build.clone(), trial), Measurement::new(balance.clone(), Run::clone(build), trial));
        let (key, mut measurement) = self.running.take().filter(|(key, _)| is_wanted(key)).unwrap_or_else(start);
        while has_time() {
            if let Some(measured) = measurement.tick() {
                self.done.drain(..self.done.len().saturating_sub(MOST_KEPT - 1));
                self.done.push_back((key, measured));
                return Some(measured);
            }
        }
        self.running = Some((key, measurement));
        None
    }

    /// Gives the result of a trial, however long it takes.
    pub fn now(&mut self, balance: &Arc<Balance>, build: &Build, trial: Trial) -> Measured {
        self.get(balance, build, trial, None).expect("a trial with no deadline is played to its end")
    }
}
