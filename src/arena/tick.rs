//! The order of a tick.

use std::time::{Duration, Instant};

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_rapier2d::plugin::PhysicsSet;

use super::*;

macro_rules! named {
    ($module:ident::$system:ident) => {
        (stringify!($system), Box::new(IntoSystem::into_system($module::$system)) as ScheduleSystem)
    };
}

pub(super) fn in_order() -> Vec<(&'static str, ScheduleSystem)> {
    vec![
        named!(wave::advance_clock),
        named!(script::follow_script),
        named!(lottery::draw_lottery),
        named!(spawning::land_marks),
        named!(upkeep::recover),
        named!(upkeep::wear_off_statuses),
        named!(outfit::refit_bodies),
        // Movement.
        named!(movement::blink),
        named!(quirks::sight_player),
        named!(flow::chart_flow),
        named!(brains::steer_enemies),
        named!(traps::shun_traps),
        named!(movement::steer_player),
        named!(quirks::bend_steering),
        named!(movement::walk),
        named!(physics::drive_rigid_bodies),
        ("rapier_sync", physics::rapier(PhysicsSet::SyncBackend)),
        ("rapier_step", physics::rapier(PhysicsSet::StepSimulation)),
        ("rapier_writeback", physics::rapier(PhysicsSet::Writeback)),
        named!(physics::read_rigid_bodies),
        named!(movement::move_crowd),
        named!(movement::fade_knockback),
        named!(grid::fill_grid),
        named!(crowd::separate_crowd),
        named!(crowd::shove_crowd),
        named!(crush::ease_crushes),
        // Combat. The player's hits land before enemies' touches.
        named!(stances::hold_stances),
        named!(procs::cue_wave_start),
        named!(procs::run_procs),
        named!(powers::press_powers),
        named!(actions::use_player_actions),
        named!(blades::swing_blades),
        named!(shots::fly_shots),
        named!(traps::spring_traps),
        named!(burns::burn),
        named!(actions::use_enemy_actions),
        named!(drops::gather_drops),
        named!(procs::queue_procs),
        // Consequences.
        named!(death::bury_dead),
        named!(theft::forget_thefts),
        named!(census::take_census),
        named!(spawning::mark_summons),
        named!(wave::judge_wave),
        named!(drops::sweep_up),
    ]
}

struct Timed {
    name: &'static str,
    system: ScheduleSystem,
    took: Duration,
}

/// The tick's systems, and a cursor on the one that runs next.
pub struct Pipeline {
    systems: Vec<Timed>,
    cursor: usize,
}

impl Pipeline {
    /// Readies named systems to run in `world`, in the order given.
    pub fn new(world: &mut World, systems: Vec<(&'static str, ScheduleSystem)>) -> Self {
        let timed = |(name, mut system): (_, ScheduleSystem)| {
            system.initialize(world);
            Timed { name, system, took: Duration::ZERO }
        };
        Self { systems: systems.into_iter().map(timed).collect(), cursor: 0 }
    }

    /// Runs the next system and times it. Says whether that ended a tick.
    pub(super) fn step(&mut self, world: &mut World) -> bool {
        let (position, start) = (self.cursor, Instant::now());
        let is_over = self.advance(world);
        self.systems[position].took = start.elapsed();
        is_over
    }

    /// Runs the next system, and says whether that ended a tick.
    ///
    /// It panics if the system's parameters cannot be fetched, where Bevy would skip it and leave the tick half done.
    pub fn advance(&mut self, world: &mut World) -> bool {
        let timed = &mut self.systems[self.cursor];
        if let Err(error) = timed.system.run((), world) {
            panic!("{} failed: {error}", timed.name);
        }
        self.cursor = (self.cursor + 1) % self.systems.len();
        if self.cursor == 0 {
            physics::end_tick(world);
        }
        self.cursor == 0
    }

    /// How many systems of this tick have run.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn next_system(&self) -> &'static str {
        self.systems[self.cursor].name
    }

    /// Each system's name, and how long its latest run took.
    pub fn systems(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.systems.iter().map(|timed| (timed.name, timed.took))
    }
}
