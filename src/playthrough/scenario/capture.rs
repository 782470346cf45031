//! Writes a moment of play as a scenario.

use bevy::math::Vec2;

use super::MOST_BODIES;
use crate::{arena::*, balance::PowerId, playthrough::Playthrough, rules::seconds, schema::Value};

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

/// The build, the stage and every body as it stands, with the direction that is held.
pub fn capture(play: &Playthrough) -> String {
    let (arena, point) = (play.arena(), |point: Vec2| Value::Point(point));
    let (run, tick) = (&arena.resource::<Setup>().run, arena.resource::<WaveClock>().tick);
    let mut bodies: Vec<(Who, f32, String)> = Vec::new();
    let player = arena.player::<Position>().now;
    arena.each::<(&Identity, &Position, &Velocity, &Health, &Aura, &Actions, &Statuses, Option<&Bonus>, &Purse)>(
        |body| {
            let (identity, position, velocity, health, aura, actions, statuses, bonus, purse) = body;
            let mut fields = format!(
                "at: {}, velocity: {}, health: {}",
                point(position.now),
                point(velocity.0),
                health.current.max(0.001)
            );
            fields += &format!(", aura: {}, points: {}", aura.0, purse.0);
            let cooldowns = actions.iter().take(64).map(|slot| (slot.cooldown.0.clamp(0.0, 1.0) as f32).to_string());
            fields += &format!(", cooldowns: {}", list(cooldowns));
            let doses =
                statuses.iter().map(|dose| format!("(status: \"{}\", seconds: {})", dose.status, seconds(dose.ticks)));
            fields.extend((!statuses.is_empty()).then(|| format!(", statuses: {}", list(doses))));
            let mut stats = bonus.map(|bonus| bonus.0.clone()).unwrap_or_default();
            for boost in run.boosts.iter().filter(|_| identity.who.species == Species::Player) {
                *stats.entry(boost.stat).or_default() += boost.amount(play.balance());
            }
            let stats: Vec<String> = stats.iter().map(|(stat, amount)| format!("{}: {amount}", stat.key())).collect();
            fields.extend((!stats.is_empty()).then(|| format!(", stats: {{ {} }}", stats.join(", "))));
            bodies.push((identity.who, position.now.distance(player), fields));
        },
    );
    bodies.sort_by(|a, b| a.1.total_cmp(&b.1));
    bodies.truncate(MOST_BODIES + 1);
    bodies.sort_by_key(|body| body.0.serial);
    let mut enemies = String::new();
    for (who, _, fields) in &bodies {
        if let Species::Enemy(id) = who.species {
            enemies += &format!("        (name: \"#{}\", enemy: \"{id}\", {fields}),\n", who.serial.0);
        }
    }
    let balance = play.balance();
    let character = run.character(balance);
    let held = run.weapons.iter().filter_map(|&held| balance.wield(held));
    let weapons = list(held.map(|(held, _)| format!("(id: \"{}\", tier: {})", held.id, held.tier)));
    let perks =
        list(run.perks.iter().filter(|&&perk| balance.perks.get(perk).is_some()).map(|perk| format!("\"{perk}\"")));
    let power = |id: Option<PowerId>| {
        id.filter(|&id| balance.powers.get(id).is_some()).map_or("None".into(), |id| format!("\"{id}\""))
    };
    let powers = format!("(up: {}, down: {})", power(run.powers.up), power(run.powers.down));
    let sets = balance.sources.overrides.iter().map(|set| format!("{}={}", set.path, set.value));
    let sets =
        list(sets.chain([format!("characters.{}.weapons=[]", character.id)]).map(|set| Value::Text(set).to_string()));
    let (stage, held) = (run.stage, arena.resource::<Intent>().walk());
    format!(
        "// Shots in flight, blades, traps, drops, wind-ups and spawn marks are not part of it.
(
    about: \"Tick {tick} of wave {wave}, seed {seed}.\",
    seconds: 2,
    seed: {seed},
    planet: \"{planet}\", wave: {wave}, pd: {pd}, td: {td},
    set: {sets},
    player: (
        character: \"{character}\", weapons: {weapons}, powers: {powers}, perks: {perks},
        {player},
    ),
    bodies: [
{enemies}    ],
    script: [(at: 0, act: Move({x}, {y}))],
    // Add what must come of it, such as (that: Hits(on: \"player\"), is: 0).
    expect: [(that: DepthInTerrain, at_most: 0.01, always: true)],
)
",
        seed = run.seed,
        planet = balance.planet(stage).id,
        wave = stage.wave,
        pd = stage.difficulty.permanent,
        td = stage.difficulty.temporary,
        character = character.id,
        player = bodies.first().map_or("", |player| &player.2),
        x = held.x,
        y = held.y,
    )
}
