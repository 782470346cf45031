//! Keeps up the stats that follow something that changes in every tick, such as a body's speed or health.
//!
//! Only the sums are worked out again. The body's slots, quirks and size stay, so this is far cheaper than
//! `update_stats`.

use bevy::prelude::*;

use crate::{
    arena::{
        body::{
            Body, Identity,
            action_slots::Actions,
            derived_stats::{LiveLinks, Totals},
            motion::{Position, Velocity},
            quantities::BodyState,
            statuses::Statuses,
            vitals::{Health, Purse},
        },
        crowd::grid::Grid,
        setup::{ActiveBalance, Setup},
        stat_origins::StatOrigins,
    },
    balance::{Quantity, ScaledStats},
};

type Linked<'a> = (
    (&'a LiveLinks, &'a Identity, &'a Statuses, &'a Position, &'a Velocity, &'a Purse),
    (&'a mut Totals, &'a mut Body, &'a mut Health, &'a mut Actions, &'a mut StatOrigins),
);

/// Adds up the stats of each body with live links, from its state as the last tick ended. Health keeps its share.
pub fn follow_links(mut bodies: Query<Linked>, balance: Res<ActiveBalance>, setup: Res<Setup>, grid: Res<Grid>) {
    for ((links, identity, statuses, position, velocity, purse), outputs) in &mut bodies {
        let (mut totals, mut body, mut health, mut actions, mut origins) = outputs;
        let (before, radius) = (totals.0, body.radius);
        let state = BodyState {
            balance: &balance,
            run: &setup.run,
            species: identity.who.species,
            statuses,
            stats: &before,
            speed: velocity.length(),
            health: health.current,
            points: purse.0,
            foes_within: &|metres| grid.touching(identity.who.side().foes(), position.now, radius + metres).len(),
        };
        let read = |quantity: &Quantity| state.read(quantity);
        let scaled = |stats| ScaledStats { stats, ..links.scales };
        let mut amounts = Vec::new();
        let own = scaled(links.sum.total_with(&balance, &[], &read, |_, _, amount| amounts.push(amount)));
        origins.follow_links(&amounts);
        totals.0 = own.scaled_stats();
        body.top_speed = own.top_speed(&balance.rules);
        health.keep_share(&before, &totals);
        let scoped = |source| Some(scaled(links.sum.total_for(&balance, source, &read)?).scaled_stats());
        actions.tune(&balance, &totals, scoped);
    }
}
