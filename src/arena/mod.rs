//! The simulation of one wave, as ECS systems in a `World` of its own, with no window and no `App`.
//!
//! An [`Arena`] is built from a balance and a [`Setup`]. Its owner sets the player's [`Intent`], runs a tick and takes
//! the events. The same inputs always give the same wave. `tick.rs` lists a tick's systems in order: `wave` brings
//! enemies in, `movement` and `crowd` move the bodies, `combat` runs their actions, and `wave` clears away the dead and
//! decides the outcome. `body` and `terrain` hold what they all work on, and `inspect` serves the tools.
//!
//! ```text
//! let mut arena = Arena::new(balance, Setup::wave(run));
//! while arena.outcome().is_none() {
//!     arena.set_intent(Intent::toward(Vec2::X));
//!     arena.tick();
//!     arena.hand_over_events(&mut events);
//! }
//! ```

mod identity;

mod clock;

mod intent;

mod setup;

mod bargain;

mod caps;

mod stat_origins;

mod attack;

mod hit;

mod events;

mod terrain;

mod body;

mod crowd;

mod movement;

mod combat;

mod wave;

mod trial;

mod world;

mod inspect;

mod tick;

use std::sync::Arc;

use bevy::{
    ecs::{
        query::{QueryData, ReadOnlyQueryData},
        system::RunSystemOnce,
    },
    prelude::*,
};

pub use self::{
    attack::Attack,
    body::{
        Announced, Body, Boss, Identity,
        action_slots::{Actions, Powers, Slot, Windup},
        ally::Ally,
        derived_stats::{Bonus, Gains, Totals},
        dummy::DUMMY_RADIUS,
        motion::{Motion, Position, Velocity},
        player::{Player, ThePlayer},
        quirks::Quirks,
        rigid::{Rigid, rigid_body},
        statuses::Statuses,
        vitals::{Aura, Health, Purse},
    },
    caps::CapUsage,
    clock::{Outcome, WaveClock},
    combat::{
        melee::Swing,
        powers::PowerAdviser,
        shots::Shot,
        stealing::Thefts,
        traps::Trap,
        triggers::Procs,
        zones::{ActiveZone, PlanetFixture},
    },
    crowd::grid::{Grid, GridBody},
    events::{ArenaEvent, Loot},
    hit::{DescribedHit, Hit},
    identity::{Serial, Side, Species, Who},
    inspect::{
        counters::WaveCounters,
        damage_by_source::{DamageBySource, MULTIPLIER_STEP, MULTIPLIER_STEPS, SourceDamage},
        edit::Edit,
        reflection::{Field, Scalar, fields, unreflected},
        snapshot::{Difference, Snapshot},
    },
    intent::{Aiming, Intent},
    movement::physics::{end_physics_tick, physics_schedule, physics_world},
    setup::{Placed, Setup, Start, Trial},
    terrain::{Terrain, colliders::spawn_terrain_colliders},
    tick::{NamedSystem, Pipeline},
    wave::{
        drops::{Drops, Pickup},
        lottery::Lottery,
        marks::Mark,
    },
};
use self::{
    combat::rolls::CombatRng,
    events::Events,
    inspect::{
        checksum, edit,
        reflection::{self, for_each},
        reload,
    },
    world::{BUILT, build_world},
};
use crate::{
    balance::{Balance, Quirk, Renames},
    rules::Cooldown,
    run::{Gain, Reserve, Run},
};

/// One wave: its `World`, and the systems that advance it tick by tick.
pub struct Arena {
    world: World,
    pipeline: Pipeline,
}

impl Arena {
    /// Builds a wave with the player and the placed enemies on the field, ready for its first tick.
    pub fn new(balance: Arc<Balance>, setup: Setup) -> Self {
        Self::with_systems(balance, setup, tick::in_order())
    }

    /// Builds a trial that is quick to settle: its rolls are spread evenly, and what a wave's start gives for a while
    /// is over. Its ticks leave out the systems that have nothing to do among dummies.
    pub fn short_trial(balance: Arc<Balance>, run: Run, trial: Trial) -> Self {
        let mut arena = Self::with_systems(balance, Setup::trial(run, trial), tick::of_a_trial());
        arena.world.resource_mut::<CombatRng>().spread_evenly();
        arena.world.resource_mut::<WaveClock>().length = u32::MAX;
        // The wave's start is cued in the first tick, and answered in the second.
        (0..2).for_each(|_| arena.tick());
        arena.world.run_system_once(trial::outlast_wave_start).expect(BUILT);
        arena
    }

    fn with_systems(balance: Arc<Balance>, setup: Setup, systems: Vec<NamedSystem>) -> Self {
        let mut world = build_world(balance, setup);
        world.insert_resource(reflection::registry());
        world.init_resource::<WaveCounters>();
        world.init_resource::<DamageBySource>();
        Self { pipeline: Pipeline::new(&mut world, systems), world }
    }

    /// Sets what the player does from the next tick on.
    pub fn set_intent(&mut self, intent: Intent) {
        *self.world.resource_mut::<Intent>() = intent;
    }

    /// Runs the next system and times it. Says whether that ended a tick.
    pub fn run_timed_system(&mut self) -> bool {
        self.pipeline.run_timed_system(&mut self.world)
    }

    /// Runs the rest of the tick, without timing its systems.
    pub fn tick(&mut self) {
        while !self.pipeline.advance(&mut self.world) {}
    }

    /// Puts another balance in force in the running wave. Call this only between ticks.
    pub fn reload(&mut self, balance: Arc<Balance>, renames: &Renames) {
        reload::reload(&mut self.world, balance, renames);
    }

    /// Applies an edit to the running wave.
    pub fn edit(&mut self, edit: &Edit) {
        edit.apply(&mut self.world);
    }

    /// Gives the events that have not been handed over yet.
    pub fn events(&self) -> &[ArenaEvent] {
        self.resource::<Events>()
    }

    /// Moves the waiting events into `taken`, in place of what that held.
    pub fn hand_over_events(&mut self, taken: &mut Vec<ArenaEvent>) {
        self.world.resource_mut::<Events>().hand_over(taken);
    }

    /// Gives the tick's systems, with their timings and how far the tick has come.
    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    /// Gives the wave's world, to read.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Gives one of the arena's resources, and panics if there is no such resource.
    pub fn resource<R: Resource>(&self) -> &R {
        self.world.resource()
    }

    /// Gives how the wave ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.resource::<WaveClock>().outcome
    }

    /// Gives one of the player's components, and panics if the player does not have it.
    pub fn player<C: Component>(&self) -> &C {
        self.world.get(self.resource::<ThePlayer>().0).expect("the player stays to the end of the wave")
    }

    /// Reads every entity that matches `D`, in no promised order.
    pub fn each<D: ReadOnlyQueryData>(&self, read: impl FnMut(<D as QueryData>::Item<'_, '_>)) {
        for_each::<D>(&self.world, read);
    }

    /// Finds the body, shot, blade or mark with this serial, while it lasts.
    pub fn find(&self, serial: Serial) -> Option<EntityRef<'_>> {
        edit::find(&self.world, serial).map(|entity| self.world.entity(entity))
    }

    /// Whether this body is on the field, and not hidden.
    pub fn can_be_seen(&self, body: Entity) -> bool {
        self.world.get::<Quirks>(body).is_some_and(|quirks| !quirks.has(Quirk::Hidden))
    }

    /// Gives the Aura and the cooldowns that the player takes into the next wave.
    pub fn reserve(&self) -> Reserve {
        let slots = self.player::<Actions>().iter();
        let abilities = slots.filter(|slot| slot.action.is_an_ability());
        // The debugger can set any number, and a save may hold only those that play can reach.
        Reserve {
            aura: Some(self.player::<Aura>().0.max(0.0)),
            abilities: abilities.map(|slot| (slot.key, Cooldown(slot.cooldown.0.clamp(-1.0, 20.0)))).collect(),
            counts: self
                .player::<Actions>()
                .iter()
                .filter(|slot| slot.count > 0)
                .map(|slot| (slot.key, slot.count))
                .collect(),
        }
    }

    /// Gives what `Gain` effects have added to the player in this wave.
    pub fn gains(&self) -> &[Gain] {
        self.world.get::<Gains>(self.resource::<ThePlayer>().0).map_or(&[], |gains| &gains.0)
    }

    /// Gives a hash of the wave's state, which tells whether two runs of it agree.
    pub fn checksum(&self) -> u64 {
        checksum::of(&self.world)
    }

    /// Gives an entity's reflected components by name, each with its fields.
    pub fn components(&self, serial: Serial) -> Vec<(String, Vec<Field>)> {
        self.find(serial).map(|entity| reflection::components(&self.world, entity)).unwrap_or_default()
    }
}
