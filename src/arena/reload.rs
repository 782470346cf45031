//! Puts a new balance under a wave that is running. Shots in flight keep what they were fired with.

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use super::{brains::Mind, outfit::Refits, setup::BUILT, *};
use crate::balance::Physique;

pub(super) fn reload(world: &mut World, balance: Arc<Balance>, renames: &Renames) {
    let old = world.resource::<Book>().0.clone();
    let old_stage = world.resource::<Setup>().run.stage;
    world.resource_mut::<Setup>().follow(renames);
    let stage = world.resource::<Setup>().run.stage;
    let (was, planet) = (old.planet(old_stage), balance.planet(stage));
    if (was.size, &was.rocks) != (planet.size, &planet.rocks) {
        setup::lay_ground(world, Terrain::new(planet));
    }
    world.resource_mut::<WaveClock>().length = WaveClock::new(balance.duration(stage)).length;
    world.resource_mut::<Lottery>().weigh(&balance, stage);
    world.resource_mut::<script::Script>().follow(&planet.wave(stage.wave).scripted, renames);
    world.insert_resource(Book(balance));
    world.insert_resource(nursery::Moulds::default());
    world.run_system_once_with(follow_renames, renames).expect(BUILT);
    world.run_system_once(follow_entries).expect(BUILT);
    world.run_system_once(outfit::refit_bodies).expect(BUILT);
    setup::survey(world);
}

fn follow_renames(
    InRef(renames): InRef<Renames>,
    mut bodies: Query<(&mut Identity, &mut Statuses, &mut Actions)>,
    mut attacks: Query<&mut Attack>,
    mut marks: Query<&mut Mark>,
    mut summons: ResMut<spawning::Summons>,
    mut burns: ResMut<burns::Burns>,
) {
    for (mut identity, mut statuses, mut actions) in &mut bodies {
        if let Species::Enemy(id) = &mut identity.who.species {
            *id = renames.of(*id);
        }
        statuses.iter_mut().for_each(|dose| dose.status = renames.of(dose.status));
        actions.iter_mut().for_each(|slot| slot.key.giver = renames.giver(slot.key.giver));
    }
    attacks.iter_mut().for_each(|mut attack| attack.giver = renames.giver(attack.giver));
    marks.iter_mut().for_each(|mut mark| mark.enemy = renames.of(mark.enemy));
    for summon in summons.iter_mut() {
        summon.enemy = renames.of(summon.enemy);
    }
    for ((serial, status), mut burn) in std::mem::take(&mut burns.0) {
        for (attack, _) in &mut burn.attacks {
            attack.giver = renames.giver(attack.giver);
        }
        burns.0.insert((serial, renames.of(status)), burn);
    }
}

/// Enemies whose entry is gone leave unpaid. The rest take on its brain, points, powers and physics.
fn follow_entries(
    mut commands: Commands,
    book: Res<Book>,
    census: Res<Census>,
    setup: Res<Setup>,
    mut refits: ResMut<Refits>,
    mut bodies: Query<(
        Entity,
        &mut Identity,
        &mut Purse,
        &Position,
        Option<&mut Mind>,
        &mut Statuses,
        Has<Rigid>,
        Has<Boss>,
    )>,
    marks: Query<(Entity, &Mark)>,
) {
    let mut room_for_rigid = book.rules.caps.rigid_enemies.saturating_sub(census.rigid);
    for (entity, mut identity, mut purse, position, mind, mut statuses, is_rigid, is_boss) in &mut bodies {
        refits.push(entity);
        statuses.retain(|dose| book.statuses.get(dose.status).is_some());
        let mut body = commands.entity(entity);
        let Species::Enemy(id) = identity.who.species else {
            body.insert(Powers(setup.run.powers));
            continue;
        };
        let Some(enemy) = book.enemies.get(id) else {
            body.despawn();
            continue;
        };
        if !identity.is_late {
            purse.0 = (purse.0 + (enemy.points - identity.points)).max(0.0);
            identity.points = enemy.points;
        }
        _ = if enemy.is_rival() { body.insert(Powers(enemy.powers)) } else { body.remove::<Powers>() };
        _ = if enemy.is_announced() { body.insert(Announced) } else { body.remove::<Announced>() };
        mind.into_iter().for_each(|mut mind| mind.brain = enemy.brain);
        match (is_boss, enemy.boss) {
            (false, true) => _ = body.insert(Boss),
            (true, false) => _ = body.remove::<Boss>(),
            _ => {}
        }
        match (is_rigid, enemy.body) {
            (true, Physique::Crowd) => _ = body.remove::<physics::RigidParts>(),
            // Those over the cap stay in the crowd.
            (false, Physique::Rigid) if room_for_rigid > 0 => {
                room_for_rigid -= 1;
                body.insert(physics::rigid_body(position.now, enemy.radius));
            }
            _ => {}
        }
    }
    for (entity, _) in marks.iter().filter(|(_, mark)| book.enemies.get(mark.enemy).is_none()) {
        commands.entity(entity).despawn();
    }
}
