//! Charts of the entry that the tuning panel shows, worked out by the game's own formulas.

use bevy::math::Vec2;
use bevy_egui::egui::Ui;

use crate::{
    balance::{Balance, Enemy, Planet, Power, Source, Stage, Weapon},
    game::view::{heat, look_of},
    rules::{Approach, Difficulty, SpeedLaw, stolen},
    run::{Pace, Run, Setting},
    tools::chart::{curve, plot},
};

/// Gives evenly spaced samples from 0 to `up_to`.
fn samples(up_to: f32) -> impl Iterator<Item = f32> {
    (0..=60).map(move |step| up_to * step as f32 / 60.0)
}

/// Gives the wave numbers from `first` to the planet's last, and at least four.
fn waves(planet: &Planet, first: u32) -> impl Iterator<Item = f32> + use<> {
    (first..=(planet.waves.len() as u32).max(first + 3)).map(|wave| wave as f32)
}

/// Shows the charts for the entry at the path `entry`. `run` gives the build and the difficulty that they are for.
pub fn show(ui: &mut Ui, balance: &Balance, entry: &str, run: &Run) {
    match entry.split_once('.') {
        Some(("weapons", id)) if let Some(entry) = balance.weapons.get(id.into()) => weapon(ui, balance, entry, run),
        Some(("enemies", id)) if let Some(entry) = balance.enemies.get(id.into()) => enemy(ui, balance, entry, run),
        Some(("powers", id)) if let Some(entry) = balance.powers.get(id.into()) => power(ui, entry),
        Some(("planets", id)) if let Some(entry) = balance.planets.get(id.into()) => shares(ui, balance, entry),
        // The catalog has no entry with this id.
        Some(("weapons" | "enemies" | "powers" | "planets", _)) => {}
        _ => ui.columns_const(|[left, right]| {
            multipliers(left, balance);
            shares(right, balance, balance.planet(run.stage));
        }),
    }
}

/// Plots the speed multiplier of a melee hit and of a shot.
fn multipliers(ui: &mut Ui, balance: &Balance) {
    let of = |kind| move |speed| balance.rules.velocity.read(Approach::head_on(kind, speed)).multiplier;
    let curves = vec![
        curve("Melee", heat::color(0.9), samples(45.0), of(SpeedLaw::Melee)),
        curve("Shot, 20 m/s", heat::color(2.5), samples(45.0), of(SpeedLaw::Projectile { launch_speed: 20.0 })),
    ];
    plot(ui, "Multiplier by relative speed, m/s", curves, &[]);
}

/// Plots each tier's damage by speed, and marks the speeds of a player who flees, stands and charges.
fn weapon(ui: &mut Ui, balance: &Balance, weapon: &Weapon, run: &Run) {
    let rules = &balance.rules;
    let stats = run.stats(balance);
    let own = rules.move_speed(&stats);
    let marks = [("Fleeing", -own), ("Standing", 0.0), ("Charging", own)].map(|(name, closing)| {
        (name, weapon.tiers[0].emission.form.arrival(rules, Vec2::X * closing, Vec2::X).length())
    });
    let tiers = weapon.tiers.iter().enumerate().map(|(index, tier)| {
        let hit = |speed| {
            rules.attack(&tier.base_numbers, &stats).damage()
                * rules.velocity.read(Approach::head_on(tier.emission.kind(), speed)).multiplier
        };
        let color = heat::color(0.7 + 1.8 * index as f32 / (weapon.tiers.len() as f32 - 1.0).max(1.0));
        curve(format!("Tier {}", index + 1), color, samples(marks[2].1 * 1.2 + 10.0), hit)
    });
    plot(ui, "A hit's damage by relative speed in m/s, with this run's stats", tiers.collect(), &marks);
}

/// Plots the enemy's growth and the time to kill it, on the run's planet if it lives there, or else on one of its own.
fn enemy(ui: &mut Ui, balance: &Balance, enemy: &Enemy, run: &Run) {
    let is_home = |planet: &&Planet| planet.is_home_to(enemy.id);
    let here = balance.planet(run.stage);
    let planet = [here].into_iter().chain(balance.planets.iter()).find(is_home).unwrap_or(here);
    let waves = || waves(planet, planet.first_wave(enemy.id));
    let stats = |wave: f32| {
        let difficulty = Difficulty { temporary: wave as u32 - 1, ..run.stage.difficulty };
        balance.enemy_stats(enemy, Stage { planet: planet.id, wave: wave as u32, difficulty }).scaled_stats()
    };
    let time_to_kill = |pace: Pace| {
        let damage = run.estimate(balance, pace, Setting::Trial).damage;
        move |wave| stats(wave).full_health() / (damage * balance.rules.share_that_lands(&stats(wave)))
    };
    ui.columns_const(|[left, right]| {
        let growth = vec![
            curve("HP", enemy.look.color, waves(), |wave| stats(wave).full_health()),
            curve("Damage", heat::color(1.25), waves(), |wave| stats(wave).damage),
        ];
        plot(left, &format!("Growth by wave on {}", planet.name), growth, &[]);
        let times = vec![
            curve("Standing", heat::color(0.9), waves(), time_to_kill(Pace::Standing)),
            curve("Charging", heat::color(2.5), waves(), time_to_kill(Pace::Charging)),
        ];
        plot(right, "Seconds for this build to kill it", times, &[]);
    });
}

/// Plots each enemy's share of the planet's spawns by wave.
fn shares(ui: &mut Ui, balance: &Balance, planet: &Planet) {
    let by_wave: Vec<_> = waves(planet, 1).map(|wave| balance.shares(planet, wave as u32)).collect();
    let curves = planet.roster.iter().map(|entry| {
        let share = |wave: f32| {
            let shares = &by_wave[wave as usize - 1];
            shares.iter().find(|(other, _)| other.enemy == entry.enemy).map_or(0.0, |(_, share)| *share)
        };
        let source = Source::Enemy(entry.enemy);
        curve(balance.name_of(source), look_of(balance, source).color, waves(planet, 1), share)
    });
    plot(ui, &format!("Spawn shares by wave on {}, %", planet.name), curves.collect(), &[]);
}

/// Plots what the power steals by the target's defense.
fn power(ui: &mut Ui, power: &Power) {
    let steals = curve(&power.name, power.look.color, samples(100.0), |defense| stolen(1000.0, power.attack, defense));
    plot(ui, "Points stolen from 1,000, by the target's combined defense in %", vec![steals], &[]);
}
