//! The systems of a tick in their order, and the pipeline that runs them.
//!
//! The pipeline takes the place of a Bevy schedule. It runs one system at a time and applies its commands at once, so
//! the order is fixed and the debugger can stop between any two systems.

use std::time::Duration;

use bevy::{
    ecs::{archetype::Archetype, system::ScheduleSystem},
    prelude::*,
};
use bevy_rapier2d::plugin::PhysicsSet;

use super::{
    body::{
        ally::Ally,
        derived_stats::{LiveLinks, StaleStats},
        dummy::Dummy,
        motion::MovementWatch,
        statuses::Stances,
    },
    combat::{
        effects::{Deployments, Summons},
        melee::Blade,
        shots::Shot,
        statuses::Burns,
        traps::Trap,
        triggers::{Cues, Procs},
        zones::ActiveZone,
    },
    movement::physics::{end_physics_tick, rapier, rapier_sync},
    wave::marks::Mark,
};

/// One system of a tick.
pub struct NamedSystem {
    name: &'static str,
    system: ScheduleSystem,
    /// Says whether the system has anything to do. In a small wave, fetching an idle system's parameters would cost more
    /// than much of the work.
    has_work: Option<Box<dyn FnMut(&World) -> bool + Send + Sync>>,
    /// The time of the latest timed run.
    took: Duration,
}

impl NamedSystem {
    /// Names a system, which runs in every tick.
    pub fn new(name: &'static str, system: ScheduleSystem) -> Self {
        Self { name, system, has_work: None, took: Duration::ZERO }
    }

    /// Runs the system only when `has_work` holds. That must change nothing but the time that a tick takes.
    fn run_if(self, has_work: impl FnMut(&World) -> bool + Send + Sync + 'static) -> Self {
        Self { has_work: Some(Box::new(has_work)), ..self }
    }
}

/// Makes a test of whether any entity has the component. It looks at each archetype once, and then only at those that have it.
fn any<C: Component>() -> impl FnMut(&World) -> bool {
    let (mut seen, mut holders) = (0, Vec::new());
    move |world| {
        let archetypes = world.archetypes();
        if seen < archetypes.len() {
            let new = archetypes.iter().skip(std::mem::replace(&mut seen, archetypes.len()));
            let component = world.component_id::<C>();
            holders
                .extend(new.filter(|archetype| component.is_some_and(|id| archetype.contains(id))).map(Archetype::id));
        }
        holders.iter().any(|&id| !archetypes[id].is_empty())
    }
}

/// Gives the system at a path within `arena`, named by the last part of that path.
macro_rules! named {
    ($($part:ident)::+) => {
        NamedSystem::new([$(stringify!($part)),+].last().unwrap(), Box::new(IntoSystem::into_system(super::$($part)::+)))
    };
}

/// Gives the tick's systems with their names, in the order in which they run.
pub(crate) fn in_order() -> Vec<NamedSystem> {
    vec![
        named!(clock::advance_clock),
        named!(wave::script::follow_script),
        named!(wave::lottery::draw_lottery),
        named!(wave::marks::land_marks).run_if(any::<Mark>()),
        named!(body::vitals::recover),
        named!(body::statuses::wear_off_statuses),
        named!(body::derived_stats::update_stats).run_if(|world| !world.resource::<StaleStats>().is_empty()),
        named!(combat::links::follow_links).run_if(any::<LiveLinks>()),
        // Movement.
        named!(movement::walking::blink),
        named!(movement::brains::track_player),
        named!(movement::flow_field::update_flow_field),
        named!(movement::brains::steer_enemies),
        named!(movement::allies::steer_allies).run_if(any::<Ally>()),
        named!(movement::allies::follow_lures).run_if(any::<Ally>()),
        named!(combat::traps::avoid_traps).run_if(any::<Trap>()),
        named!(movement::steering::steer_player),
        named!(movement::steering::apply_quirks),
        named!(movement::walking::walk),
        named!(movement::physics::drive_rigid_bodies),
        NamedSystem::new("rapier_sync", rapier_sync()),
        NamedSystem::new("rapier_step", rapier(PhysicsSet::StepSimulation)),
        NamedSystem::new("rapier_writeback", rapier(PhysicsSet::Writeback)),
        named!(movement::physics::read_rigid_bodies),
        named!(movement::walking::move_crowd),
        named!(movement::walking::fade_knockback),
        named!(trial::hold_trial).run_if(any::<Dummy>()),
        named!(movement::allies::carry_orbiters).run_if(any::<Ally>()),
        named!(crowd::grid::fill_grid),
        named!(crowd::separation::separate_crowd),
        named!(crowd::shoving::shove_crowd),
        named!(crowd::depenetration::depenetrate_crowd),
        // Combat. The player's hits land before enemies' touches.
        named!(combat::statuses::hold_stances).run_if(any::<Stances>()),
        named!(combat::triggers::cue_wave_start),
        named!(combat::triggers::run_procs).run_if(|world| !world.resource::<Procs>().is_empty()),
        named!(combat::powers::press_powers),
        named!(combat::actions::use_player_actions),
        named!(combat::melee::swing_blades).run_if(any::<Blade>()),
        named!(combat::shots::fly_shots).run_if(any::<Shot>()),
        named!(combat::traps::trigger_traps).run_if(any::<Trap>()),
        named!(combat::zones::run_zones).run_if(any::<ActiveZone>()),
        named!(combat::statuses::burn).run_if(|world| !world.resource::<Burns>().0.is_empty()),
        named!(combat::actions::use_enemy_actions),
        named!(wave::drops::drop_minted_points),
        named!(wave::drops::gather_drops),
        named!(combat::movement_cues::cue_movement).run_if(any::<MovementWatch>()),
        named!(combat::triggers::queue_procs).run_if(|world| !world.resource::<Cues>().is_empty()),
        // Consequences.
        named!(wave::deploying::expire_allies).run_if(any::<Ally>()),
        named!(wave::death::despawn_dead),
        named!(combat::stealing::forget_thefts),
        named!(wave::population::count_cap_usage),
        named!(wave::deploying::deploy_allies).run_if(|world| !world.resource::<Deployments>().is_empty()),
        named!(wave::marks::mark_summons).run_if(|world| !world.resource::<Summons>().is_empty()),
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
pub(crate) fn of_a_trial() -> Vec<NamedSystem> {
    let mut systems = in_order();
    for ends in IDLE_IN_A_TRIAL {
        let [first, last] = <[_; 2]>::from(ends).map(|end| {
            systems.iter().position(|system| system.name == end).expect("the list names systems of the tick")
        });
        systems.drain(first..=last);
    }
    systems
}

/// The tick's systems, and a cursor on the one that runs next.
pub struct Pipeline {
    systems: Vec<NamedSystem>,
    cursor: usize,
}

impl Pipeline {
    /// Readies named systems to run in `world`, in the order given.
    pub fn new(world: &mut World, mut systems: Vec<NamedSystem>) -> Self {
        for named in &mut systems {
            named.system.initialize(world);
        }
        Self { systems, cursor: 0 }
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
        let named = &mut self.systems[self.cursor];
        if named.has_work.as_mut().is_none_or(|has_work| has_work(world))
            && let Err(error) = named.system.run((), world)
        {
            panic!("{} failed: {error}", named.name);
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
        self.systems.iter().map(|named| (named.name, named.took))
    }
}
