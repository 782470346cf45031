//! A body's actions, each in a slot with its cooldown and wind-up. `combat` uses them.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    arena::{attack::PreparedAction, intent::Aimed},
    balance::{Action, Aim, Balance, Pair, Source},
    rules::{Cooldown, Stats},
    run::{ActionKey, Reserve},
};

/// A body's weapons, touch and abilities.
#[derive(Component, Reflect, Clone, Debug, Deref, DerefMut)]
pub struct Actions {
    #[deref]
    slots: Vec<Slot>,
    /// The gap to its foe, in metres, beyond which the body's slots are skipped. `None` while a slot needs every tick.
    #[reflect(ignore)]
    pub(crate) rests_beyond: Option<f32>,
}

/// One action of one body, with the state of its use.
#[derive(Reflect, Clone, Debug)]
pub struct Slot {
    /// Which action of which source this is.
    pub key: ActionKey,
    /// The action, as the body's stats shape it.
    pub action: Arc<Action>,
    /// The stats that the action goes by, if a bonus for one of its source's tags makes them differ from the body's.
    pub stats: Option<Arc<Stats>>,
    /// How many times the action could have been used since it last was, if it is used only `every` so many times.
    pub count: u32,
    /// The progress toward the next use.
    pub cooldown: Cooldown,
    /// The progress that the cooldown makes in a tick, at the body's stats.
    pub rate: f64,
    /// The action's reach in metres from the body's edge, at the body's stats.
    pub reach: f32,
    /// The wind-up, while one runs.
    pub windup: Option<Windup>,
    /// The use that a cue has set off, while its wind-up runs.
    pub pending: Option<Arc<PreparedAction>>,
    /// This tick's press, until a use takes it.
    pub pressed: Option<Aimed>,
    /// The metres to the point that the latest use was aimed at, if it was aimed at a point.
    pub distance: Option<f32>,
    /// The tick and the direction of the latest use.
    pub used: Option<(u32, Vec2)>,
}

/// The delay between the start of a use and its effect.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Windup {
    /// The direction of the use. It is fixed at the start, so that the telegraph on the ground stays true.
    pub aim: Vec2,
    /// The ticks until the action takes effect.
    pub ticks_left: u32,
    /// The whole length in ticks.
    pub ticks: u32,
}

impl Windup {
    /// Starts a wind-up that lasts `ticks`.
    pub(crate) fn new(aim: Vec2, ticks: u32) -> Self {
        Self { aim, ticks_left: ticks, ticks }
    }

    /// Runs one tick, and says whether that ended the wind-up.
    pub(crate) fn advance(&mut self) -> bool {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.ticks_left == 0
    }
}

impl Actions {
    /// Makes a slot for each action of `sources`, still to be tuned. Weapons begin ready, and abilities on full
    /// cooldown.
    pub(crate) fn new(balance: &Balance, sources: &[Source]) -> Self {
        let slot = |source: Source, (index, action): (u32, &Arc<Action>)| Slot {
            key: ActionKey { source, index },
            action: action.clone(),
            stats: None,
            count: 0,
            cooldown: if action.is_an_ability() { Cooldown::FULL } else { Cooldown::READY },
            rate: 1.0,
            reach: 0.0,
            windup: None,
            pending: None,
            pressed: None,
            distance: None,
            used: None,
        };
        let mut slots = Vec::with_capacity(sources.iter().map(|&source| balance.actions(source).len()).sum());
        for &source in sources {
            slots.extend((0..).zip(balance.actions(source)).map(|action| slot(source, action)));
        }
        Self { slots, rests_beyond: None }
    }

    /// Sets each slot's rate, reach and shape by the body's stats, or by those that `scoped` gives for its source.
    ///
    /// A cooldown that stands still goes on doing so.
    pub(crate) fn tune(&mut self, balance: &Balance, own: &Stats, scoped: impl Fn(Source) -> Option<Stats>) {
        for slot in &mut self.slots {
            slot.stats = scoped(slot.key.source).map(Arc::new);
            let stats = slot.stats.as_deref().unwrap_or(own);
            let Some(action) = balance.actions(slot.key.source).get(slot.key.index as usize) else { continue };
            slot.action = action.shaped(stats).map_or_else(|| action.clone(), Arc::new);
            slot.reach = balance.rules.reach(action.range, stats);
            if let Some(clock) = action.clock.filter(|_| slot.rate > 0.0) {
                slot.rate = Cooldown::rate(clock.seconds(&balance.rules, stats));
            }
        }
    }

    /// Pairs each slot with an earlier state of the same action. Two copies of one weapon pair in order.
    fn pair<'a, T>(
        &mut self,
        earlier: &'a [T],
        key: impl Fn(&T) -> ActionKey,
    ) -> impl Iterator<Item = (&mut Slot, &'a T)> {
        let mut unpaired: Vec<&T> = earlier.iter().collect();
        self.slots.iter_mut().filter_map(move |slot| {
            let position = unpaired.iter().position(|earlier| key(earlier).is_same_action(slot.key))?;
            Some((slot, unpaired.remove(position)))
        })
    }

    /// Restores the cooldowns and counts that the body carries over from the last wave.
    pub(crate) fn resume(&mut self, carried: &Reserve) {
        for (slot, &(_, cooldown)) in self.pair(&carried.abilities, |&(key, _)| key) {
            slot.cooldown = cooldown;
        }
        for (slot, &(_, count)) in self.pair(&carried.counts, |&(key, _)| key) {
            slot.count = count;
        }
    }

    /// Takes over the cooldowns, wind-ups and latest uses of the slots that these replace.
    pub(crate) fn continue_from(&mut self, earlier: &Self) {
        for (slot, earlier) in self.pair(earlier, |earlier| earlier.key) {
            slot.cooldown = earlier.cooldown;
            slot.count = earlier.count;
            slot.windup = earlier.windup;
            slot.distance = earlier.distance;
            slot.used = earlier.used;
            slot.pending = earlier.pending.clone();
        }
    }
}

impl Slot {
    /// Gives the gap to a foe, in metres, beyond which a tick leaves the slot as it is, or `None` if there is none.
    pub(crate) fn rests_beyond(&self) -> Option<f32> {
        let is_idle = self.cooldown == Cooldown::READY && self.windup.is_none() && self.pressed.is_none();
        (is_idle && (!self.action.goes_by_its_clock() || self.action.aim == Aim::NearestFoe)).then_some(self.reach)
    }
}

/// The powers in a body's two hands. The player has this component, and so has every rival.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Powers(pub Pair);
