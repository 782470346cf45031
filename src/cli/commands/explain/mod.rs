//! `headlong explain`: the game's own formulas, worked through.

mod wares;

use serde_json::{Map, Value, json};

use crate::{
    balance::{Balance, Pair, Power, Source, Stage},
    cli::{
        args::{Common, StageChoice, Topic},
        output::{Failure, Report, num, table},
    },
    rules::{Stats, armor_multiplier, stolen},
};

/// Works through the formulas of one topic.
pub fn run(common: &Common, topic: &Topic) -> Result<Report, Failure> {
    let balance = common.load()?;
    match topic {
        Topic::Stats(given) => Ok(stats(&balance, &given.stats())),
        Topic::Weapon { id, tier, stats, relative_speed } => {
            wares::weapon(&balance, balance.weapons.named(id).map_err(Failure::Usage)?, *tier, stats, *relative_speed)
        }
        Topic::Perk { id, with } => wares::perk(&balance, id, with),
        Topic::Enemy { id, stage } => enemy(&balance, id, stage),
        Topic::Wave(stage) => wave(&balance, stage),
        Topic::Power { id, points, up, down } => {
            let named = |id: &String| balance.powers.named(id).map_err(Failure::Usage);
            let [up, down] = [up, down].map(|id| id.as_ref().map(|id| named(id).map(|power| power.id)).transpose());
            match (up?, down?) {
                (Some(up), Some(down)) if up == down => {
                    Err(Failure::Usage(format!("`{up}` cannot be both the Up and the Down power")))
                }
                (up, down) => Ok(power(&balance, named(id)?, *points, Pair { up, down })),
            }
        }
    }
}

fn stats(balance: &Balance, stats: &Stats) -> Report {
    let rules = &balance.rules;
    let taken = armor_multiplier(stats.armor, rules.armor_half_at) * rules.damage_taken_multiplier(stats);
    // A cooldown so long that the lower limit on cooldowns does not affect it.
    const LONG: f32 = 1024.0;
    let values = [
        ("move_speed", "Move speed", rules.move_speed(stats), "m/s"),
        ("damage_taken_multiplier", "Damage taken", taken, "×, from Armor and Damage Taken"),
        ("dodge", "Dodge", rules.dodge(stats), "%"),
        ("crit_chance", "Crit chance", rules.crit_chance(0.0, stats), "%, before the weapon's"),
        ("life_steal", "Life steal", rules.life_steal(0.0, stats), "%, before the weapon's"),
        ("weapon_cooldown_multiplier", "Weapon cooldown", rules.weapon_cooldown(LONG, stats) / LONG, "×"),
        ("ability_cooldown_multiplier", "Ability cooldown", rules.ability_cooldown(LONG, stats) / LONG, "×"),
        ("range_multiplier", "Range", rules.range_multiplier(stats), "×"),
    ];
    let rows = values.map(|(_, label, value, unit)| [label.into(), num(value), unit.into()]);
    Report::new(table(["Stat", "Comes to", ""], rows), values.iter().map(|&(key, _, value, _)| (key, value)).collect())
}

fn enemy(balance: &Balance, id: &str, choice: &StageChoice) -> Result<Report, Failure> {
    let enemy = balance.enemies.named(id).map_err(Failure::Usage)?;
    let home = balance.planets.iter().find(|planet| planet.is_home_to(enemy.id));
    let planet = home.filter(|_| choice.planet.is_none()).map_or_else(|| choice.planet(balance), Ok)?;
    let first_wave = planet.first_wave(enemy.id);
    let chosen = choice.wave.unwrap_or(first_wave);
    let on_wave = |wave: u32| {
        let stage = choice.stage(balance, planet, wave);
        let scaled = balance.enemy_stats(enemy, stage);
        let stats = scaled.scaled_stats();
        (stage, stats.full_health(), stats.damage, scaled.top_speed(&balance.rules))
    };
    let mut waves: Vec<u32> = (first_wave..=planet.waves.len() as u32).chain([chosen]).collect();
    waves.sort_unstable();
    waves.dedup();
    let rows = waves.into_iter().map(on_wave).map(|(Stage { wave, difficulty, .. }, hp, damage, speed)| {
        [
            num(wave),
            num(difficulty.permanent),
            num(difficulty.temporary),
            num(hp),
            num(damage),
            num(speed),
            if Some(wave) == choice.wave { "<" } else { "" }.into(),
        ]
    });
    let mut text = format!(
        "{} on {}, from wave {first_wave}: HP {} + {} a wave, damage {} + {} a wave\n\n{}",
        enemy.name,
        planet.name,
        num(enemy.hp.base),
        num(enemy.hp.per_wave),
        num(enemy.damage.base),
        num(enemy.damage.per_wave),
        table(["Wave", "PD", "TD", "HP", "Damage", "Speed m/s", ""], rows),
    );
    if balance.is_only_an_ally(enemy.id) {
        text += "\n\nIt comes only by `Deploy`. These are its figures as an enemy's ally: the player's grow by the run's waves, without difficulty.";
    } else if !planet.is_home_to(enemy.id) {
        text += &format!(
            "\n\nIt is on neither the roster nor the script of {}, so it comes there only by a `Spawn` effect.",
            planet.name
        );
    }
    let (stage, hp, damage, speed) = on_wave(chosen);
    let json = json!({
        "id": enemy.id, "planet": planet.id, "wave": chosen, "pd": stage.difficulty.permanent, "td": stage.difficulty.temporary,
        "first_wave": first_wave, "base_hp": enemy.hp.base, "hp_per_wave": enemy.hp.per_wave,
        "base_damage": enemy.damage.base, "damage_per_wave": enemy.damage.per_wave,
        "hp": hp, "damage": damage, "speed": speed,
    });
    Ok(Report::new(text, json))
}

fn wave(balance: &Balance, choice: &StageChoice) -> Result<Report, Failure> {
    let planet = choice.planet(balance)?;
    let stage = choice.stage(balance, planet, choice.wave.unwrap_or(1));
    let wave = planet.wave(stage.wave);
    let duration = balance.duration(stage);
    let draws = duration * (wave.draws_at_start + wave.draws_at_end) / 2.0;
    let shares = balance.shares(planet, stage.wave);
    let rows = shares.iter().map(|(recruit, share)| {
        let expected = (draws * share / 100.0 * recruit.pack as f32).round();
        let name = balance.name_of(Source::Enemy(recruit.enemy)).into();
        [
            name,
            num(recruit.first_wave),
            num(wave.weight(recruit)),
            format!("{share:.2}%"),
            num(recruit.pack),
            num(expected),
        ]
    });
    let pd = stage.difficulty.permanent;
    let td = stage.difficulty.temporary;
    let mut text = format!(
        "{}, wave {}, PD {pd}, TD {td}: {} s, about {} draws\n\n{}",
        planet.name,
        stage.wave,
        num(duration),
        draws.round(),
        table(["Enemy", "First wave", "Weight", "Share", "Pack", "Expected"], rows),
    );
    for scripted in &wave.scripted {
        let name = balance.name_of(Source::Enemy(scripted.enemy));
        text += &format!("\nAlso {} × {name} at {} s", scripted.count, num(scripted.at * duration / wave.duration));
    }
    let shares: Map<String, Value> =
        shares.iter().map(|(recruit, share)| (recruit.enemy.to_string(), json!(share))).collect();
    let json = json!({ "planet": planet.id, "wave": stage.wave, "pd": pd, "td": td, "duration": duration, "draws": draws, "shares": shares });
    Ok(Report::new(text, json))
}

fn power(balance: &Balance, power: &Power, points: f32, worn: Pair) -> Report {
    let defense = power.defense(&balance.rules);
    let against = balance.defense(worn);
    let stolen = stolen(points, power.attack, against);
    let rows = [
        ("Attack", power.attack, "% of the target's points"),
        ("Defense", defense, "%"),
        ("Cooldown", power.cooldown, "s"),
        ("Aura", power.aura, ""),
        ("Base damage", power.base_numbers.damage, ""),
        ("The target's points", points, ""),
        ("The target's defense", against, "%, from its two powers"),
        ("Stolen", stolen, ""),
    ];
    let table = table(["", "Value", ""], rows.map(|(name, value, unit)| [name.into(), num(value), unit.into()]));
    let json = json!({
        "id": power.id, "attack": power.attack, "defense": defense, "cooldown": power.cooldown, "aura": power.aura, "base_damage": power.base_numbers.damage,
        "points": points, "target_defense": against, "stolen": stolen,
    });
    Report::new(format!("{}. {}\n\n{table}", power.name, balance.describe_power(power)), json)
}
