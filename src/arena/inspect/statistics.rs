//! Counts each tick's events into the wave's statistics. No other system writes them, and no system reads them.

use bevy::prelude::*;

use super::{counters::WaveCounters, damage_by_source::DamageBySource};
use crate::arena::{caps::CapUsage, combat::actions::AttackCount, events::Events};

/// Adds the events of this tick to the counters and to the damage by source.
pub fn count_events(
    mut events: ResMut<Events>,
    mut counters: ResMut<WaveCounters>,
    mut by_source: ResMut<DamageBySource>,
    usage: Res<CapUsage>,
    attacks: Res<AttackCount>,
) {
    let counters = &mut *counters;
    let by_source = &mut *by_source;
    for event in events.take_uncounted() {
        counters.count(event);
        by_source.count(event);
    }
    // These can run to tens of thousands in a tick, so they are running totals and have no events.
    counters.uses = attacks.0;
    counters.skipped_enemies = usage.skipped.enemies;
    counters.skipped_shots = usage.skipped.shots;
    counters.skipped_effects = usage.skipped.effects;
}
