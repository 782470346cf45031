//! Writes a moment of play as a scenario.

use super::script::MOST_BODIES;
use crate::{
    arena::{
        Actions, Aura, Bonus, Gains, Health, Identity, Intent, Position, Purse, Setup, Species, Statuses, Velocity,
        WaveClock, Who,
    },
    balance::PowerId,
    playthrough::Playthrough,
    rules::seconds,
    schema::Value,
};

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

/// Gives the text of a scenario with the build, the stage, every body as it stands and the direction that is held.
pub fn capture(play: &Playthrough) -> String {
    let arena = play.arena();
    let run = &arena.resource::<Setup>().run;
    let tick = arena.resource::<WaveClock>().tick;
    let mut bodies: Vec<(Who, f32, String)> = Vec::new();
    let player = arena.player::<Position>().now;
    arena.each::<(&Identity, &Position, &Velocity, &Health, &Aura, &Actions, &Statuses, Option<&Bonus>, Option<&Gains>, &Purse)>(
        |body| {
            let (identity, position, velocity, health, aura, actions, statuses, bonus, gains, purse) = body;
            let mut fields = format!("at: {}, velocity: {}", Value::Point(position.now), Value::Point(velocity.0));
            fields += &format!(", health: {}, aura: {}, points: {}", health.current.max(0.001), aura.0, purse.0);
            let cooldowns = actions.iter().take(64).map(|slot| (slot.cooldown.0.clamp(0.0, 1.0) as f32).to_string());
            fields += &format!(", cooldowns: {}", list(cooldowns));
            if !statuses.is_empty() {
                let entries = statuses
                    .iter()
                    .map(|active| format!("(status: \"{}\", seconds: {}, stacks: {})", active.status, seconds(active.ticks), active.stacks));
                fields += &format!(", statuses: {}", list(entries));
            }
            let mut stats = bonus.map(|bonus| bonus.0.clone()).unwrap_or_default();
            for boost in run.boosts.iter().filter(|_| identity.who.species == Species::Player) {
                *stats.entry(boost.stat).or_default() += boost.amount(play.balance());
            }
            let earlier = run.gains.iter().filter(|_| identity.who.species == Species::Player);
            for gain in earlier.chain(gains.iter().flat_map(|gains| &gains.0)) {
                *stats.entry(gain.stat).or_default() += gain.amount;
            }
            let stats: Vec<String> = stats.iter().map(|(stat, amount)| format!("{}: {amount}", stat.key())).collect();
            if !stats.is_empty() {
                fields += &format!(", stats: {{ {} }}", stats.join(", "));
            }
            bodies.push((identity.who, position.now.distance(player), fields));
        },
    );
    // A scenario has a limit on its bodies, so only those nearest to the player are kept.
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
    let sets = balance.raw.overrides.iter().map(|set| format!("{}={}", set.path, set.value));
    let sets =
        list(sets.chain([format!("characters.{}.weapons=[]", character.id)]).map(|set| Value::Text(set).to_string()));
    let stage = run.stage;
    let held = arena.resource::<Intent>().walk();
    format!(
        "// Shots in flight, blades, traps, zones, the player's allies, drops, wind-ups and spawn marks are not part of it.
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
