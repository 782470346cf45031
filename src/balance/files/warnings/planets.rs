//! The warnings about a planet's fixtures and waves.

use super::{CAP_HELP, Lint};
use crate::{
    balance::{
        Fixture,
        content::{body::Physique, ids::EnemyId, planet::Planet},
    },
    rules::ROOM_FOR_BOSSES,
};

impl Lint<'_> {
    /// Checks a fixture's place and its effects.
    pub(super) fn fixture(&mut self, path: &str, planet: &Planet, fixture: &Fixture) {
        if (fixture.at.abs() - planet.size / 2.0).max_element() > fixture.zone.radius {
            let help = format!("the walls are {} m from the middle", planet.size / 2.0);
            self.warn(&format!("{path}.at"), "this fixture is outside the walls", help);
        }
        self.effects(&format!("{path}.on_hit"), &fixture.on_hit, false);
    }

    /// Checks a wave's draws, weights and scripted spawns.
    pub(super) fn wave(&mut self, planet: &Planet, number: u32) {
        let balance = self.balance;
        let wave = planet.wave(number);
        let path = format!("planets.{}.waves.{}", planet.id, number - 1);
        // A spawn counts against the caps from its mark on, so those that are marked together can never all fit.
        let mark_time = balance.rules.spawning.mark_time;
        let draws = wave.draws_at_start.max(wave.draws_at_end) * mark_time;
        let shares = balance.shares(planet, number);
        let drawn = shares.iter().filter(|(_, share)| *share > 0.0).map(|(recruit, share)| {
            (recruit.enemy, recruit.pack as f32 * (draws * share / 100.0), recruit.pack as f32)
        });
        self.crowding(&path, planet, drawn);
        for (&enemy, &weight) in &wave.weights {
            let first_wave = planet.first_wave(enemy);
            if weight > 0.0 && first_wave > number {
                let message = format!("`{enemy}` is not drawn before wave {first_wave}");
                self.warn(&format!("{path}.weights.{enemy}"), message, "lower its `first_wave` on the roster");
            }
        }
        for (index, spawn) in wave.scripted.iter().enumerate() {
            let path = format!("{path}.scripted.{index}");
            let together = wave.scripted[..=index].iter().filter(|other| (other.at - spawn.at).abs() <= mark_time);
            self.crowding(&path, planet, together.map(|other| (other.enemy, other.count as f32, 0.0)));
            if spawn.at + mark_time > wave.duration {
                let message = match balance.enemies.get(spawn.enemy).is_some_and(|enemy| enemy.boss) {
                    true => "this boss arrives after the wave's time is up, so it pays nothing",
                    false => "this arrives after the wave's time is up, if at all",
                };
                self.warn(&format!("{path}.at"), message, format!("a spawn is marked for {mark_time} s first"));
            }
        }
    }

    /// Warns if `arrivals` exceed the caps on enemies, or if one is wider than the planet.
    ///
    /// Each arrival is an enemy, how many of it are marked at a time on average, and how many come in one pack.
    fn crowding(&mut self, path: &str, planet: &Planet, arrivals: impl Iterator<Item = (EnemyId, f32, f32)>) {
        let balance = self.balance;
        let arrivals: Vec<_> =
            arrivals.filter_map(|(id, marked, pack)| Some((balance.enemies.get(id)?, marked, pack))).collect();
        let caps = &balance.rules.caps;
        for (name, cap, only_rigid) in [("enemies", caps.enemies, false), ("rigid_enemies", caps.rigid_enemies, true)] {
            let counted = arrivals.iter().filter(|(enemy, ..)| !only_rigid || enemy.body == Physique::Rigid);
            let marked: f32 = counted.clone().map(|(_, marked, _)| marked).sum();
            let most = counted.clone().map(|(.., pack)| *pack).fold(marked, f32::max).round() as u32;
            let extra = if counted.clone().all(|(enemy, ..)| enemy.is_announced()) { ROOM_FOR_BOSSES } else { 0 };
            if most > cap + extra {
                self.warn(path, format!("this brings {most} at once, and `rules.caps.{name}` allows {cap}"), CAP_HELP);
            }
        }
        for (enemy, ..) in arrivals.iter().filter(|(enemy, ..)| 2.0 * enemy.radius > planet.size.min_element()) {
            let message = format!("`{}` is wider than `{}`", enemy.id, planet.id);
            self.warn(path, message, "lower its `radius`, or raise the planet's `size`");
        }
    }
}
