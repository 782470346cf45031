//! Whatever `check` accepts, the game survives, within its caps.

use std::sync::Arc;

use proptest::prelude::*;

use crate::support::{balance, raw, seeded};
use headlong::{
    arena::{Attack, Aura, Health, Position, Setup, Thefts, Velocity, WaveCounters},
    balance::{Balance, Held, Pair},
    lab::{Bot, BotKind},
    playthrough::{Playthrough, Step},
    run::Run,
    schema::{Limits, Row, Value},
};

const SMALL_CAPS: [&str; 4] = [
    "rules.caps=(enemies: 150, rigid_enemies: 12, shots: 150, effects_per_tick: 1500)",
    "planets.azure.waves.6.draws_at_start=200",
    "rules.spawning.mark_time=0.05",
    "characters.runner.stats.max_hp=1e9",
];

/// Every weapon and perk, on `wave`.
fn start(balance: Arc<Balance>, wave: u32) -> Playthrough {
    let mut run = Run { stage: balance.stage(balance.planets[0].id, wave), ..Run::first(&balance, 1) };
    run.weapons = balance.weapons.ids().map(|id| Held { id, tier: 1 }).collect();
    run.powers = Pair { up: Some(balance.powers[wave as usize % 30].id), down: Some("power_dash".into()) };
    run.perks = balance.perks.ids().collect();
    Playthrough::new(balance, Setup::wave(run))
}

/// Gives the most enemies that there were.
fn survive(play: &mut Playthrough, ticks: u32) -> usize {
    let (mut bot, mut most) = (Bot::new(BotKind::Skilled), 0);
    for _ in 0..ticks {
        play.step(bot.next_step(play));
        let (mut bodies, mut attacks) = (0, 0);
        play.arena().each::<(&Position, &Velocity, &Health, &Aura)>(|(position, velocity, health, aura)| {
            assert!(position.now.abs().max_element() <= 500.0 && velocity.is_finite(), "{position:?} {velocity:?}");
            assert!(health.current.is_finite() && health.current >= 0.0 && aura.0.is_finite(), "{health:?} {aura:?}");
            bodies += 1;
        });
        play.arena().each::<&Attack>(|_| attacks += 1);
        // Eight bosses or rivals may pass the cap on enemies, and each side has its own shots.
        assert!(
            bodies <= 1 + 150 + 8 && attacks <= 2 * 150 && play.events().len() < 10_000,
            "{bodies} {attacks} {}",
            play.events().len()
        );
        assert!(play.points().is_finite() && play.arena().resource::<WaveCounters>().damage_dealt.is_finite());
        assert!(play.arena().resource::<Thefts>().0.len() <= bodies.max(most + 1) * attacks);
        most = most.max(bodies - 1);
    }
    most
}

#[test]
fn the_worst_that_a_designer_might_try() {
    let chain = (0..6).fold("Damage(0)".to_string(), |inner, _| {
        format!("Emit(form: Area(radius: 200), pellets: 1000, on_hit: [{inner}])")
    });
    for sets in [
        &["weapons.scattergun.pellets=1000", "weapons.scattergun.tiers.0.cooldown=0.001"][..],
        &["weapons.sabre.pellets=1000", "weapons.sabre.tiers.0=(cooldown: 0.001, range: 100000)"],
        &["enemies.egg.actions=[(clock: Ability(0.001), aim: Ahead, effects: [Spawn(enemy: \"egg\", count: 1000)])]"],
        &[&format!("weapons.comet.on_hit=[{chain}]"), "weapons.comet.tiers.0.cooldown=0.001"],
        &[
            "weapons.ricochet.form=Shot(speed: 4000, pierce: 1000, bounce: 1000)",
            "weapons.ricochet.tiers.0=(cooldown: 0.001, range: 100000)",
        ],
        &[
            "weapons.comet.on_end=[Emit(form: Shot(speed: 9), pellets: 1000, spread: 360, on_end: [Spawn(enemy: \"heavy\", count: 1000)])]",
        ],
        &[
            "perks.momentum.actions=[(clock: Weapon(0.001), aim: Ahead, steal: 100, effects: [Emit(form: Area(radius: 200), on_hit: [])])]",
        ],
        &["enemies.heavy.radius=20", "enemies.chaser.radius=20", "planets.azure.size=(8, 8)"],
    ] {
        for wave in [7, 10_000] {
            let mut play = start(balance(&[&SMALL_CAPS, sets].concat()), wave);
            assert!(survive(&mut play, 90) > 10, "{sets:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_values_at_their_limits(picks in prop::collection::vec(any::<(prop::sample::Index, bool)>(), 150), wave in prop::sample::select(&[7, 10_000][..])) {
        let base = balance(&SMALL_CAPS);
        // These are held by checks between values, which would refuse most cases.
        let is_free = |row: &&Row| !["caps.", ".rocks.", ".tier.", "weapons.0", "weapons.1", ".scripted.", "format", "weapon_slots"].iter().any(|part| row.path.contains(part)) || row.path.contains("stat_caps");
        let numbers: Vec<(&Row, Limits)> = base.sheet.rows().iter().filter(is_free).filter_map(|row| match row.value {
            Value::Number { limits, .. } => Some((row, limits)),
            _ => None,
        }).collect();
        let mut sets: Vec<String> = SMALL_CAPS.map(String::from).into();
        sets.extend(picks.iter().map(|(pick, most)| {
            let (row, limits) = pick.get(&numbers);
            format!("{}={}", row.path, if *most { limits.1 } else { limits.0 })
        }));
        let extreme = Balance::load(raw(&sets.iter().map(String::as_str).collect::<Vec<_>>()));
        prop_assume!(extreme.is_ok());
        let extreme = Arc::new(extreme.unwrap());
        survive(&mut start(extreme.clone(), wave), 60);
        let mut reloaded = start(base, wave);
        survive(&mut reloaded, 30);
        reloaded.step(Step::Reload(extreme));
        survive(&mut reloaded, 60);
    }
}
