//! Whole runs, with what must always hold checked after every tick.
//! `SOAK_RUNS` and `SOAK_WAVES` make it long, as `scripts/soak` does.

use std::sync::Arc;

use bevy::prelude::*;
use rayon::prelude::*;

use crate::support::balance;
use headlong::{
    arena::{Aura, Body, Health, Position, Purse, Setup, Terrain, Totals, Velocity, WaveClock, WaveCounters},
    balance::{Balance, Hand},
    lab::{Bot, BotKind},
    playthrough::{Phase, Playthrough, Step},
    run::{Command, Pin, Run, SeededRng},
};

fn amount(name: &str, usual: u32) -> u32 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}

type Bodies = QueryState<(
    &'static Position,
    &'static Velocity,
    &'static Body,
    &'static Health,
    &'static Aura,
    &'static Totals,
    &'static Purse,
)>;

/// Fights one wave, or its first `most` ticks.
fn fight(play: &mut Playthrough, bot: &mut Bot, most: u32) {
    let (mut bodies, brought): (Bodies, _) = (play.arena().world().try_query().unwrap(), play.points());
    let caps = &play.balance().rules.caps;
    // Bosses, rivals, terrain and resources are entities too.
    let most_entities = caps.enemies + 2 * caps.shots + 200;
    while play.phase() == Phase::Fighting && play.arena().resource::<WaveClock>().tick < most {
        play.step(bot.next_step(play));
        let (arena, place) = (play.arena(), (play.run().seed, play.ticks()));
        let terrain = arena.resource::<Terrain>();
        for (position, velocity, body, health, aura, stats, purse) in bodies.iter(arena.world()) {
            assert!(position.now.is_finite() && velocity.is_finite(), "{place:?}: {position:?} {velocity:?}");
            assert!(terrain.depth(position.now, body.radius) < 0.02, "{place:?}: {position:?} {body:?} is in terrain");
            assert!((0.0..=stats.full_health()).contains(&health.current), "{place:?}: {health:?}");
            assert!((0.0..=stats.full_aura()).contains(&aura.0), "{place:?}: {aura:?}");
            assert!(purse.0.is_finite() && purse.0 >= 0.0, "{place:?}: {purse:?}");
        }
        let counters = arena.resource::<WaveCounters>();
        let (purse, gained) = (arena.player::<Purse>().0, brought + counters.earned + counters.stolen);
        assert!(
            (purse - (gained - counters.lost)).abs() <= 1e-3 * gained.max(1.0),
            "{place:?}: {purse} after {counters:?}"
        );
        assert!(arena.world().entity_count() <= most_entities, "{place:?}");
    }
}

/// Plays on until the run is lost, is stuck on a boss, or has cleared `waves`.
fn soak(balance: &Arc<Balance>, run: Run, kind: BotKind, waves: u32) -> Playthrough {
    let (mut play, mut bot) = (Playthrough::new(balance.clone(), Setup::wave(run)), Bot::new(kind));
    while play.run().waves_cleared < waves && play.phase() != Phase::Lost {
        match play.phase() {
            Phase::Won => play.step(Step::Choose(Command::GoOn)),
            Phase::Fighting => {
                fight(&mut play, &mut bot, 20_000);
                if play.phase() == Phase::Fighting {
                    break;
                }
            }
            _ => play.step(bot.next_step(&play)),
        }
    }
    play
}

#[test]
fn invariants_hold_for_any_character_powers_and_difficulty() {
    let balance = balance(&[]);
    let ticks: u64 = (0..amount("SOAK_RUNS", 7))
        .into_par_iter()
        .map(|seed| {
            let (mut rng, character) =
                (SeededRng::new(seed.into()), &balance.characters[seed as usize % balance.characters.len()]);
            let mut run =
                Run::new(seed.into(), character, balance.stage(balance.planets[0].id, 1)).at_difficulty(seed % 6);
            for hand in Hand::BOTH {
                run.pin(Pin::Power(hand, rng.pick(&balance.powers, |_| 1.0).map(|drawn| balance.powers[drawn].id)));
            }
            soak(&balance, run, [BotKind::Skilled, BotKind::Novice][rng.chance(50.0) as usize], 21).ticks()
        })
        .sum();
    println!("{ticks} ticks");
    assert!(ticks > 50_000);
}

#[test]
fn invariants_hold_in_endless_play() {
    // A player who cannot die, and who can still kill a boss.
    let mighty =
        ["stats.max_hp=1e9", "stats.hp_regen=1e9", "stats.damage=1e9"].map(|set| format!("characters.runner.{set}"));
    let (balance, waves) = (balance(&mighty.each_ref().map(String::as_str)), amount("SOAK_WAVES", 23));
    let play = soak(&balance, Run::first(&balance, 1), BotKind::Skilled, waves);
    assert_eq!((play.run().waves_cleared, play.run().laps), (waves, waves / 21));
}
