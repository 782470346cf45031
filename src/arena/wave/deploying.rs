//! Brings the allies that `Deploy` effects ask for, and ends those whose time is up.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;

use crate::{
    arena::{
        body::{
            Identity,
            ally::Ally,
            spawner::BodySpawner,
            vitals::{Fate, Health},
        },
        combat::effects::Deployments,
        identity::Side,
    },
    balance::EnemyId,
};

/// The turn in radians from one ally's place round its owner to the next one's, which spreads any number evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// Counts down each ally's time, and ends it when that is over.
pub fn expire_allies(mut allies: Query<(&mut Ally, &mut Health)>) {
    for (mut ally, mut health) in &mut allies {
        ally.ticks_left = ally.ticks_left.saturating_sub(1);
        if ally.ticks_left == 0 && health.is_alive() {
            health.fate = Fate::Spent;
        }
    }
}

/// One owner's allies of one kind.
#[derive(Default)]
struct Squad {
    /// Those from earlier ticks, oldest first.
    old: VecDeque<Entity>,
    /// How many have come in this tick.
    new: usize,
}

/// Spawns this tick's allies, within the caps. One more than a `Deploy` allows takes the place of the oldest.
pub fn deploy_allies(
    mut deployments: ResMut<Deployments>,
    mut spawner: BodySpawner,
    mut allies: Query<(Entity, &Identity, &Ally, &mut Health)>,
) {
    let mut squads: BTreeMap<(Entity, Option<EnemyId>), Squad> = BTreeMap::new();
    let mut on_players_side = 0;
    for (entity, identity, ally, _) in allies.iter().sort_by_key::<&Identity, _>(|identity| identity.who.serial) {
        squads.entry((ally.owner, identity.who.species.entry())).or_default().old.push_back(entity);
        on_players_side += u32::from(identity.who.side() == Side::Player);
    }
    let balance = spawner.balance.clone();
    for deployment in deployments.drain(..) {
        let Some(entry) = balance.enemies.get(deployment.kind) else { continue };
        let squad = squads.entry((deployment.ally.owner, Some(entry.id))).or_default();
        for number in 0..deployment.count.min((deployment.at_most as usize).saturating_sub(squad.new) as u32) {
            let size = squad.old.len() + squad.new;
            if size >= deployment.at_most as usize {
                if let Some((.., mut health)) = squad.old.pop_front().and_then(|oldest| allies.get_mut(oldest).ok()) {
                    health.fate = Fate::Spent;
                }
            } else if deployment.side == Side::Player && on_players_side < balance.rules.caps.allies {
                on_players_side += 1;
            } else if deployment.side == Side::Enemies && spawner.usage.enemies < balance.rules.caps.enemies {
                spawner.usage.enemies += 1;
            } else {
                spawner.usage.skipped.enemies += u64::from(deployment.count - number);
                break;
            }
            squad.new += 1;
            // The first comes behind a body, or else on the very spot.
            let distance = if deployment.edge > 0.0 || number > 0 { deployment.edge + entry.radius } else { 0.0 };
            let way = Vec2::from_angle(size as f32 * GOLDEN_ANGLE).rotate(-deployment.aim);
            spawner.deploy(entry, deployment.side, deployment.ally, deployment.damage, deployment.at + way * distance);
        }
    }
}
