//! The order of a tick.

use std::time::{Duration, Instant};

use bevy::{
    ecs::{
        schedule::{ScheduleConfigs, SingleThreadedExecutor},
        system::ScheduleSystem,
    },
    prelude::*,
};
use bevy_rapier2d::plugin::PhysicsSet;

use super::*;

type Systems = ScheduleConfigs<ScheduleSystem>;

macro_rules! named {
    ($module:ident::$system:ident) => {
        (stringify!($system), $module::$system.into_configs())
    };
}

fn systems() -> Vec<(&'static str, Systems)> {
    vec![
        named!(wave::advance_clock),
        named!(spawning::draw_lottery),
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
        named!(spawning::take_census),
        named!(spawning::mark_summons),
        named!(wave::judge_wave),
        named!(drops::sweep_up),
    ]
}

struct Stop {
    name: &'static str,
    schedule: Schedule,
    took: Duration,
}

/// The tick's systems, each in a schedule of its own, and a cursor on the one that runs next.
pub struct Pipeline {
    stops: Vec<Stop>,
    cursor: usize,
}

impl Default for Pipeline {
    fn default() -> Self {
        let stop = |(name, systems)| Stop { name, schedule: schedule(systems), took: Duration::ZERO };
        Self { stops: systems().into_iter().map(stop).collect(), cursor: 0 }
    }
}

pub(super) fn schedule(systems: Systems) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems);
    physics::skip_transform_propagation(&mut schedule);
    schedule
}

impl Pipeline {
    pub(super) fn step(&mut self, world: &mut World) -> bool {
        let stop = &mut self.stops[self.cursor];
        let start = Instant::now();
        stop.schedule.run(world);
        stop.took = start.elapsed();
        self.cursor = (self.cursor + 1) % self.stops.len();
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
        self.stops[self.cursor].name
    }

    /// Each system's name, and how long its latest run took.
    pub fn systems(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.stops.iter().map(|stop| (stop.name, stop.took))
    }
}
