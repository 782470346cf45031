//! Swaps the balance of a running wave. Shots in flight keep what they were fired with.

use std::sync::Arc;

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use crate::{
    arena::{
        attack::Attack,
        bargain::Bargain,
        body::{
            Announced, Boss, Identity,
            action_slots::{Actions, Powers},
            ally::Ally,
            derived_stats::{Gains, StaleStats, update_stats},
            motion::{Mind, Position},
            rigid::{Rigid, RigidParts, rigid_body},
            spawner::SpawnCache,
            statuses::Statuses,
            vitals::Purse,
        },
        caps::CapUsage,
        clock::WaveClock,
        combat::{effects::Summons, statuses::Burns, zones::place_fixtures},
        identity::Species,
        setup::{ActiveBalance, Setup},
        wave::{lottery::Lottery, marks::Mark, script::ScriptProgress},
        world::{BUILT, lay_ground, refresh_grid_and_caps, terrain_of},
    },
    balance::{Balance, Physique, Renames},
};

/// Makes `balance` the wave's own, and brings the terrain, clock, spawns and bodies into line with it.
pub(crate) fn reload(world: &mut World, balance: Arc<Balance>, renames: &Renames) {
    let old = world.resource::<ActiveBalance>().0.clone();
    let old_stage = world.resource::<Setup>().run.stage;
    world.resource_mut::<Setup>().follow(renames);
    let stage = world.resource::<Setup>().run.stage;
    let was = old.planet(old_stage);
    let planet = balance.planet(stage);
    if (was.size, &was.rocks) != (planet.size, &planet.rocks) {
        lay_ground(world, terrain_of(&balance, world.resource::<Setup>()));
    }
    world.resource_mut::<WaveClock>().length = WaveClock::new(balance.duration(stage)).length;
    world.resource_mut::<Lottery>().weigh(&balance, stage);
    world.resource_mut::<ScriptProgress>().follow(&planet.wave(stage.wave).scripted, renames);
    world.insert_resource(Bargain::of(&balance, &world.resource::<Setup>().run));
    world.insert_resource(ActiveBalance(balance));
    world.insert_resource(SpawnCache::default());
    world.run_system_once_with(follow_renames, renames).expect(BUILT);
    world.run_system_once(follow_entries).expect(BUILT);
    world.run_system_once(place_fixtures).expect(BUILT);
    world.run_system_once(update_stats).expect(BUILT);
    refresh_grid_and_caps(world);
}

/// Replaces the renamed ids in bodies, attacks, marks, summons and burns.
fn follow_renames(
    InRef(renames): InRef<Renames>,
    mut bodies: Query<(&mut Identity, &mut Statuses, &mut Actions)>,
    mut gains: Query<&mut Gains>,
    mut allies: Query<&mut Ally>,
    mut attacks: Query<&mut Attack>,
    mut marks: Query<&mut Mark>,
    mut summons: ResMut<Summons>,
    mut burns: ResMut<Burns>,
) {
    for (mut identity, mut statuses, mut actions) in &mut bodies {
        if let Species::Enemy(id) | Species::Ally(id) = &mut identity.who.species {
            *id = renames.of(*id);
        }
        for active in statuses.iter_mut() {
            active.status = renames.of(active.status);
        }
        for slot in actions.iter_mut() {
            slot.key.source = renames.source(slot.key.source);
        }
    }
    for gain in gains.iter_mut().flat_map(|gains| &mut gains.into_inner().0) {
        gain.source = renames.source(gain.source);
    }
    for mut ally in &mut allies {
        ally.source = renames.source(ally.source);
    }
    for mut attack in &mut attacks {
        attack.source = renames.source(attack.source);
    }
    for mut mark in &mut marks {
        mark.enemy = renames.of(mark.enemy);
    }
    for summon in summons.iter_mut() {
        summon.enemy = renames.of(summon.enemy);
    }
    for ((serial, status), mut burn) in std::mem::take(&mut burns.0) {
        for (attack, _) in &mut burn.attacks {
            attack.source = renames.source(attack.source);
        }
        burns.0.insert((serial, renames.of(status)), burn);
    }
}

type Reloaded<'a> = (
    Entity,
    &'a mut Identity,
    &'a mut Purse,
    &'a Position,
    Option<&'a mut Mind>,
    &'a mut Statuses,
    Has<Rigid>,
    Has<Boss>,
    Has<Ally>,
);

/// Gives each enemy the brain, points, powers and physics of its entry. One whose entry is gone leaves without drops.
fn follow_entries(
    mut commands: Commands,
    balance: Res<ActiveBalance>,
    (usage, bargain): (Res<CapUsage>, Res<Bargain>),
    setup: Res<Setup>,
    mut stale: ResMut<StaleStats>,
    mut bodies: Query<Reloaded>,
    marks: Query<(Entity, &Mark)>,
) {
    let mut room_for_rigid = balance.rules.caps.rigid_enemies.saturating_sub(usage.rigid);
    for (entity, mut identity, mut purse, position, mind, mut statuses, is_rigid, is_boss, is_ally) in &mut bodies {
        stale.push(entity);
        statuses.retain_mut(|active| {
            let Some(status) = balance.statuses.get(active.status) else { return false };
            active.stacks = active.stacks.min(status.max_stacks);
            true
        });
        let mut body = commands.entity(entity);
        let Some(id) = identity.who.species.entry() else {
            body.insert_if(Powers(setup.run.powers), || identity.who.is_player());
            continue;
        };
        let Some(enemy) = balance.enemies.get(id) else {
            body.despawn();
            continue;
        };
        if let Some(mut mind) = mind {
            mind.brain = enemy.brain;
        }
        if is_ally {
            continue;
        }
        if !identity.is_late {
            let points = enemy.points * bargain.points;
            purse.0 = (purse.0 + (points - identity.points)).max(0.0);
            identity.points = points;
        }
        if enemy.is_rival() {
            body.insert(Powers(enemy.powers));
        } else {
            body.remove::<Powers>();
        }
        if enemy.is_announced() {
            body.insert(Announced);
        } else {
            body.remove::<Announced>();
        }
        if enemy.boss && !is_boss {
            body.insert(Boss);
        } else if is_boss && !enemy.boss {
            body.remove::<Boss>();
        }
        // Enemies over the cap on rigid bodies stay in the crowd.
        if !is_rigid && enemy.body == Physique::Rigid && room_for_rigid > 0 {
            room_for_rigid -= 1;
            body.insert(rigid_body(position.now, enemy.radius));
        } else if is_rigid && enemy.body == Physique::Crowd {
            body.remove::<RigidParts>();
        }
    }
    for (entity, _) in marks.iter().filter(|(_, mark)| balance.enemies.get(mark.enemy).is_none()) {
        commands.entity(entity).despawn();
    }
}
