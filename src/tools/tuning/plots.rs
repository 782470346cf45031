//! What the entry in the panel comes to, by the game's own formulas.

use bevy::math::Vec2;
use bevy_egui::egui::Ui;

use crate::{
    balance::{Balance, Enemy, Giver, Planet, Power, Stage, Weapon},
    game::view::{heat, look_of},
    rules::{Approach, Difficulty, Kind, stolen},
    run::{Pace, Run},
    tools::chart::{curve, plot},
};

fn speeds(up_to: f32) -> impl Iterator<Item = f32> {
    (0..=60).map(move |step| up_to * step as f32 / 60.0)
}

fn waves(planet: &Planet, first: u32) -> impl Iterator<Item = f32> + use<> {
    (first..=(planet.waves.len() as u32).max(first + 3)).map(|wave| wave as f32)
}

/// `run` gives the build and the difficulty that the figures are for.
pub fn show(ui: &mut Ui, balance: &Balance, entry: &str, run: &Run) {
    match entry.split_once('.') {
        Some(("weapons", id)) => balance.weapons.get(id.into()).map(|entry| weapon(ui, balance, entry, run)),
        Some(("enemies", id)) => balance.enemies.get(id.into()).map(|entry| enemy(ui, balance, entry, run)),
        Some(("powers", id)) => balance.powers.get(id.into()).map(|entry| power(ui, entry)),
        Some(("planets", id)) => balance.planets.get(id.into()).map(|entry| shares(ui, balance, entry)),
        _ => {
            ui.columns_const(|[left, right]| {
                multipliers(left, balance);
                shares(right, balance, balance.planet(run.stage));
            });
            None
        }
    };
}

fn multipliers(ui: &mut Ui, balance: &Balance) {
    let of = |kind| move |speed| balance.rules.velocity.read(Approach::head_on(kind, speed)).multiplier;
    let curves = vec![
        curve("Melee", heat::color(0.9), speeds(45.0), of(Kind::Melee)),
        curve("Shot, 20 m/s", heat::color(2.5), speeds(45.0), of(Kind::Projectile { launch_speed: 20.0 })),
    ];
    plot(ui, "Multiplier by relative speed, m/s", curves, &[]);
}

fn weapon(ui: &mut Ui, balance: &Balance, weapon: &Weapon, run: &Run) {
    let (rules, stats) = (&balance.rules, run.stats(balance));
    let own = rules.move_speed(&stats);
    let marks = [("Fleeing", -own), ("Standing", 0.0), ("Charging", own)].map(|(name, closing)| {
        (name, weapon.tiers[0].emission.form.arrival(rules, Vec2::X * closing, Vec2::X).length())
    });
    let tiers = weapon.tiers.iter().enumerate().map(|(index, tier)| {
        let hit = |speed| {
            rules.attack(&tier.strike, &stats).damage()
                * rules.velocity.read(Approach::head_on(tier.emission.kind(), speed)).multiplier
        };
        curve(
            format!("Tier {}", index + 1),
            heat::color(0.7 + 1.8 * index as f32 / (weapon.tiers.len() as f32 - 1.0).max(1.0)),
            speeds(marks[2].1 * 1.2 + 10.0),
            hit,
        )
    });
    plot(ui, "A hit's damage by relative speed in m/s, with this run's stats", tiers.collect(), &marks);
}

fn enemy(ui: &mut Ui, balance: &Balance, enemy: &Enemy, run: &Run) {
    let is_home = |planet: &&Planet| planet.is_home_to(enemy.id);
    let here = balance.planet(run.stage);
    let planet = [here].into_iter().chain(balance.planets.iter()).find(is_home).unwrap_or(here);
    let waves = || waves(planet, planet.first_wave(enemy.id));
    let stats = |wave: f32| {
        let difficulty = Difficulty { temporary: wave as u32 - 1, ..run.stage.difficulty };
        balance.breed(enemy, Stage { planet: planet.id, wave: wave as u32, difficulty }).scaled_stats()
    };
    let outlook = run.outlook(balance);
    let time_to_kill = |pace: Pace| {
        move |wave| {
            stats(wave).full_health()
                / (outlook.damage_per_second[pace as usize] * balance.rules.share_that_lands(&stats(wave)))
        }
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

fn shares(ui: &mut Ui, balance: &Balance, planet: &Planet) {
    let by_wave: Vec<_> = waves(planet, 1).map(|wave| balance.shares(planet, wave as u32)).collect();
    let curves = planet.roster.iter().map(|recruit| {
        let share = |wave: f32| {
            by_wave[wave as usize - 1]
                .iter()
                .find(|(other, _)| other.enemy == recruit.enemy)
                .map_or(0.0, |(_, share)| *share)
        };
        let giver = Giver::Enemy(recruit.enemy);
        curve(balance.name_of(giver), look_of(balance, giver).color, waves(planet, 1), share)
    });
    plot(ui, &format!("Spawn shares by wave on {}, %", planet.name), curves.collect(), &[]);
}

fn power(ui: &mut Ui, power: &Power) {
    let steals = curve(&power.name, power.look.color, speeds(100.0), |defense| stolen(1000.0, power.attack, defense));
    plot(ui, "Points stolen from 1,000, by the target's combined defense in %", vec![steals], &[]);
}
