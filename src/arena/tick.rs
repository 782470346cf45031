//! The systems of a tick in their order, and the pipeline that runs them.
//!
//! The pipeline takes the place of a Bevy schedule. It runs one system at a time and applies its commands at once, so
//! the order is fixed and the debugger can stop between any two systems.

use std::time::Duration;

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_rapier2d::plugin::PhysicsSet;

use super::movement::physics::{end_physics_tick, rapier};

/// Pairs the system at a path within `arena` with its name, which is the last part of that path.
macro_rules! named {
    ($($part:ident)::+) => {
        (
            *[$(stringify!($part)),+].last().unwrap(),
            Box::new(IntoSystem::into_system(super::$($part)::+)) as ScheduleSystem,
        )
    };
}

/// Gives the tick's systems with their names, in the order in which they run.
pub(crate) fn in_order() -> Vec<(&'static str, ScheduleSystem)> {
    vec![
        named!(clock::advance_clock),
        named!(wave::script::follow_script),
        named!(wave::lottery::draw_lottery),
        named!(wave::marks::land_marks),
        named!(body::vitals::recover),
        named!(body::statuses::wear_off_statuses),
        named!(body::derived_stats::update_stats),
        named!(combat::links::follow_links),
        // Movement.
        named!(movement::walking::blink),
        named!(movement::brains::track_player),
        named!(movement::flow_field::update_flow_field),
        named!(movement::brains::steer_enemies),
        named!(movement::allies::steer_allies),
        named!(movement::allies::follow_lures),
        named!(combat::traps::avoid_traps),
        named!(movement::steering::steer_player),
        named!(movement::steering::apply_quirks),
        named!(movement::walking::walk),
        named!(movement::physics::drive_rigid_bodies),
        ("rapier_sync", rapier(PhysicsSet::SyncBackend)),
        ("rapier_step", rapier(PhysicsSet::StepSimulation)),
        ("rapier_writeback", rapier(PhysicsSet::Writeback)),
        named!(movement::physics::read_rigid_bodies),
        named!(movement::walking::move_crowd),
        named!(movement::walking::fade_knockback),
        named!(trial::hold_trial),
        named!(movement::allies::carry_orbiters),
        named!(crowd::grid::fill_grid),
        named!(crowd::separation::separate_crowd),
        named!(crowd::shoving::shove_crowd),
        named!(crowd::depenetration::depenetrate_crowd),
        // Combat. The player's hits land before enemies' touches.
        named!(combat::statuses::hold_stances),
        named!(combat::triggers::cue_wave_start),
        named!(combat::triggers::run_procs),
        named!(combat::powers::press_powers),
        named!(combat::actions::use_player_actions),
        named!(combat::melee::swing_blades),
        named!(combat::shots::fly_shots),
        named!(combat::traps::trigger_traps),
        named!(combat::zones::run_zones),
        named!(combat::statuses::burn),
        named!(combat::actions::use_enemy_actions),
        named!(wave::drops::drop_minted_points),
        named!(wave::drops::gather_drops),
        named!(combat::movement_cues::cue_movement),
        named!(combat::triggers::queue_procs),
        // Consequences.
        named!(wave::deploying::expire_allies),
        named!(wave::death::despawn_dead),
        named!(combat::stealing::forget_thefts),
        named!(wave::population::count_cap_usage),
        named!(wave::deploying::deploy_allies),
        named!(wave::marks::mark_summons),
        named!(wave::verdict::judge_wave),
        named!(wave::drops::sweep_up),
        named!(inspect::statistics::count_events),
    ]
}

/// The runs of systems that do nothing in a trial, each from its first to its last. They spawn, steer and part enemies,
/// run Rapier, and end the wave.
const IDLE_IN_A_TRIAL: [(&str, &str); 5] = [
    ("follow_script", "land_marks"),
    ("track_player", "steer_enemies"),
    ("drive_rigid_bodies", "read_rigid_bodies"),
    ("separate_crowd", "depenetrate_crowd"),
    ("mark_summons", "count_events"),
];

/// Gives the systems of [`in_order`] that a trial needs.
pub(crate) fn of_a_trial() -> Vec<(&'static str, ScheduleSystem)> {
    let mut systems = in_order();
    for ends in IDLE_IN_A_TRIAL {
        let [first, last] = <[_; 2]>::from(ends)
            .map(|end| systems.iter().position(|&(name, _)| name == end).expect("the list names systems of the tick"));
        systems.drain(first..=last);
    }
    systems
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
    pub(crate) fn run_timed_system(&mut self, world: &mut World) -> bool {
        let position = self.cursor;
        let start = bevy::platform::time::Instant::now();
        let is_over = self.advance(world);
        self.systems[position].took = start.elapsed();
        is_over
    }

    /// Runs the next system, and says whether that ended a tick.
    ///
    /// Panics if the system's parameters cannot be fetched, where Bevy would skip it and leave the tick half done.
    pub fn advance(&mut self, world: &mut World) -> bool {
        let timed = &mut self.systems[self.cursor];
        if let Err(error) = timed.system.run((), world) {
            panic!("{} failed: {error}", timed.name);
        }
        self.cursor = (self.cursor + 1) % self.systems.len();
        if self.cursor == 0 {
            end_physics_tick(world);
        }
        self.cursor == 0
    }

    /// Gives how many systems of this tick have run.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Gives the name of the system that runs next.
    pub fn next_system(&self) -> &'static str {
        self.systems[self.cursor].name
    }

    /// Gives each system's name, and how long its latest timed run took.
    pub fn systems(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.systems.iter().map(|timed| (timed.name, timed.took))
    }
}
