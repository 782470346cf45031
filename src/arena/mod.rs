//! One wave, as ECS systems in a `World` of its own. `tick.rs` lists them in order.
//!
//! ```text
//! let mut arena = Arena::new(balance, Setup::wave(run));
//! while arena.outcome().is_none() {
//!     arena.set_intent(Intent::toward(Vec2::X));
//!     arena.tick();
//!     arena.hand_over_events(&mut events);
//! }
//! ```

mod actions;
mod blades;
mod body;
mod boss_ground;
mod brains;
mod burns;
mod census;
mod checksum;
mod combat;
mod crowd;
mod crush;
mod death;
mod drops;
mod edit;
mod effects;
mod events;
mod field;
mod flow;
mod grid;
mod hit;
mod intent;
mod ledger;
mod lottery;
mod movement;
mod nursery;
mod origins;
mod outfit;
mod physics;
mod powers;
mod procs;
mod quirks;
mod reflection;
mod reload;
mod script;
mod setup;
mod shots;
mod snapshot;
mod spawning;
mod squeeze;
mod stances;
mod tally;
mod terrain;
mod theft;
mod tick;
mod traps;
mod upkeep;
mod wave;
mod yardstick;

use std::sync::Arc;

pub use actions::{Actions, Slot, Windup};
use bevy::{
    ecs::query::{QueryData, ReadOnlyQueryData},
    prelude::*,
};
pub use blades::{Blade, Swing};
pub use body::*;
pub use census::Census;
pub use combat::Attack;
pub use drops::{Drops, Loot, Pickup};
pub use edit::Edit;
pub use events::ArenaEvent;
pub use flow::Flow;
pub use grid::{Grid, Occupant};
pub use hit::Hit;
pub use intent::{Aiming, Intent};
pub use ledger::{Account, Ledger, MULTIPLIER_STEP, MULTIPLIER_STEPS};
pub use lottery::{Lot, Lottery};
pub use origins::Origins;
pub use physics::Rigid;
pub use powers::{Adviser, Aimed, Powers};
pub use procs::Procs;
pub use quirks::{Lure, Quirks};
pub use reflection::{Field, Scalar, fields};
pub use setup::{Placed, Setup, Start};
pub use shots::Shot;
pub use snapshot::{Altered, Difference, Snapshot};
pub use spawning::Mark;
pub use tally::Tally;
pub use terrain::Terrain;
pub use theft::{Purse, Thefts};
pub use tick::Pipeline;
pub use traps::Trap;
pub use wave::{Outcome, WaveClock};
pub use yardstick::BareRapier;

use crate::{
    balance::{Balance, Quirk, Renames},
    rules::Cooldown,
    run::Reserve,
};

/// Less work than this many bodies is done before other threads would wake.
const WORTH_THREADS: usize = 8192;

/// Why a query can be read as slices, which the busiest loops do.
const IN_TABLES: &str = "no component of the arena is sparse";

/// The balance that the arena plays by.
#[derive(Resource, Deref)]
pub struct Book(Arc<Balance>);

pub struct Arena {
    world: World,
    pipeline: Pipeline,
}

impl Arena {
    pub fn new(balance: Arc<Balance>, setup: Setup) -> Self {
        let mut world = setup::build_world(balance, setup);
        Self { pipeline: Pipeline::new(&mut world, tick::in_order()), world }
    }

    /// What the player does from the next tick on.
    pub fn set_intent(&mut self, intent: Intent) {
        *self.world.resource_mut::<Intent>() = intent;
    }

    /// Runs the next system. Says whether that ended a tick.
    pub fn step(&mut self) -> bool {
        self.pipeline.step(&mut self.world)
    }

    /// Runs the rest of the tick, without timing its systems.
    pub fn tick(&mut self) {
        while !self.pipeline.advance(&mut self.world) {}
    }

    /// Only between ticks.
    pub fn reload(&mut self, balance: Arc<Balance>, renames: &Renames) {
        reload::reload(&mut self.world, balance, renames);
    }

    pub fn edit(&mut self, edit: &Edit) {
        edit.apply(&mut self.world);
    }

    /// Those that have not been handed over yet.
    pub fn events(&self) -> &[ArenaEvent] {
        self.resource::<events::Events>()
    }

    /// They take the place of `taken`.
    pub fn hand_over_events(&mut self, taken: &mut Vec<ArenaEvent>) {
        taken.clear();
        std::mem::swap(taken, &mut self.world.resource_mut::<events::Events>());
    }

    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.world.resource()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.resource::<WaveClock>().outcome
    }

    /// One of the components that every body has.
    pub fn player<C: Component>(&self) -> &C {
        self.world.get(self.resource::<ThePlayer>().0).expect("the player stays to the end of the wave")
    }

    /// Reads every entity that matches `D`, in no promised order.
    pub fn each<D: ReadOnlyQueryData>(&self, mut read: impl FnMut(<D as QueryData>::Item<'_, '_>)) {
        if let Some(mut query) = self.world.try_query::<D>() {
            query.iter(&self.world).for_each(&mut read);
        }
    }

    /// The body, shot, blade or mark with this serial, while it lasts.
    pub fn find(&self, serial: Serial) -> Option<EntityRef<'_>> {
        edit::find(&self.world, serial).map(|entity| self.world.entity(entity))
    }

    /// Whether this body is on the field, and not hidden.
    pub fn can_be_seen(&self, body: Entity) -> bool {
        self.world.get::<Quirks>(body).is_some_and(|quirks| !quirks.has(Quirk::Hidden))
    }

    /// What the player takes into the next wave.
    pub fn reserve(&self) -> Reserve {
        let slots = self.player::<Actions>().iter();
        let abilities = slots.filter(|slot| slot.action.is_an_ability());
        // The debugger can set any number, and a save may hold only those that play can reach.
        Reserve {
            aura: Some(self.player::<Aura>().0.max(0.0)),
            abilities: abilities.map(|slot| (slot.key, Cooldown(slot.cooldown.0.clamp(-1.0, 20.0)))).collect(),
        }
    }

    pub fn checksum(&self) -> u64 {
        checksum::of(self)
    }
}
