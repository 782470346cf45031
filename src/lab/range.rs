//! The firing range: a build against one target, with damage a second measured beside the prediction.

use bevy::prelude::*;

use crate::{
    arena::{Actions, ArenaEvent, Attack, Edit, Identity, Placed, Position, Setup, Side, Start, Totals, Trap},
    balance::{Balance, Brain, EnemyId, Giver, Meeting, Renames},
    playthrough::{Playthrough, Step, scenario::Scenario},
    rules::{Stat, seconds},
    run::Run,
    schema::{Diagnostics, Override, Source},
};

/// Metres from the player's edge to a dummy's at its nearest.
const NEAREST: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// It has no armor, takes no knockback and cannot die. It moves at this many m/s.
    Dummy(Course, f32),
    /// It fights as in a wave, and another comes when it dies.
    Enemy(EnemyId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Stands,
    ClosesIn,
    Flees,
    Crosses,
}

/// The build and the stage are the run's.
#[derive(Clone, Debug, PartialEq)]
pub struct Drill {
    pub run: Run,
    pub target: Target,
}

impl Drill {
    pub fn follow(&mut self, renames: &Renames) {
        self.run.follow(renames);
        if let Target::Enemy(enemy) = &mut self.target {
            *enemy = renames.of(*enemy);
        }
    }
}

/// One weapon's figures, or those of another source of hits.
#[derive(Clone, Debug)]
pub struct Score {
    pub giver: Giver,
    /// Damage a second, overkill included.
    pub measured: f32,
    /// For a weapon, if every pellet lands while the player stands still.
    pub predicted: Option<f32>,
    pub hits: u32,
}

pub struct Range {
    pub drill: Drill,
    target: Placed,
    /// Metres that a dummy goes before it starts again.
    lane: f32,
    ticks: u32,
    /// Damage and hits.
    dealt: Vec<(Giver, f64, u32)>,
}

impl Range {
    /// The range is the stage's planet without rocks, spawns or an end.
    pub fn open(balance: &Balance, drill: Drill) -> Result<(Self, Playthrough), Diagnostics> {
        let planet = balance.planet(drill.run.stage);
        let wave = (drill.run.stage.wave as usize).clamp(1, planet.waves.len()) - 1;
        let mut sources = balance.sources.clone();
        let within = |rest: &str| format!("planets.{}.{rest}", planet.id);
        sources.overrides.retain(|set| !set.path.starts_with(&within("rocks")));
        sources.overrides.extend([
            Override::new(within("rocks"), "[]"),
            Override::new(within(&format!("waves.{wave}.duration")), "3600"),
        ]);
        let Scenario { script, balance } = Scenario::load(Source::new("range", "(bodies: [()])"), sources)?;
        let (target, lane) = place_target(&balance, &drill, script.bodies[0].enemy);
        let player = Start { stats: [(Stat::HpRegen, 1e9), (Stat::MaxHp, 1e6)].into(), ..default() };
        let setup = Setup { run: drill.run.clone(), spawning: false, player, placed: vec![target.clone()] };
        Ok((Self { drill, target, lane, ticks: 0, dealt: Vec::new() }, Playthrough::new(balance, setup)))
    }

    /// What keeps a target on the range before the next tick.
    pub fn upkeep(&self, play: &Playthrough) -> Option<Step> {
        let (mut target, mut attacks) = (None, 0);
        play.arena().each::<(&Identity, &Position)>(|(identity, position)| {
            target = target.or((identity.who.side() == Side::Enemies).then_some((identity.who.serial, position.now)));
        });
        play.arena().each::<(&Attack, Has<Trap>)>(|(_, is_trap)| attacks += u32::from(!is_trap));
        // A shot that has killed one enemy must not go on to hit the next.
        let Some((body, at)) = target else {
            return (attacks == 0).then(|| Step::Edit(Edit::Place(self.target.clone())));
        };
        // It waits for what is on its way to land, but not for ever.
        let is_done = at.distance(self.target.start.at) > self.lane + if attacks > 0 { 0.6 } else { 0.0 };
        (self.target.course.is_some() && is_done).then_some(Step::Edit(Edit::Move { body, to: self.target.start.at }))
    }

    pub fn observe(&mut self, play: &Playthrough) {
        self.ticks += 1;
        for event in play.events() {
            if let ArenaEvent::Hit(hit) = event
                && hit.attacker.side() == Side::Player
            {
                if !self.dealt.iter().any(|dealt| dealt.0 == hit.giver) {
                    self.dealt.push((hit.giver, 0.0, 0));
                }
                for (_, damage, hits) in self.dealt.iter_mut().filter(|dealt| dealt.0 == hit.giver) {
                    (*damage, *hits) = (*damage + f64::from(hit.steps.damage), *hits + 1);
                }
            }
        }
    }

    pub fn seconds(&self) -> f32 {
        seconds(self.ticks)
    }

    pub fn scores(&self, play: &Playthrough) -> Vec<Score> {
        let weapons = play
            .arena()
            .player::<Actions>()
            .iter()
            .map(|slot| slot.key.giver)
            .filter(|giver| matches!(giver, Giver::Weapon(_)));
        let mut scores: Vec<Score> = Vec::new();
        for (giver, is_held) in
            weapons.map(|giver| (giver, true)).chain(self.dealt.iter().map(|dealt| (dealt.0, false)))
        {
            let predicted = self.predict(play, giver).filter(|_| is_held);
            match scores.iter_mut().find(|score| score.giver == giver) {
                Some(twin) => twin.predicted = twin.predicted.map(|first| first + predicted.unwrap_or(0.0)),
                None => {
                    let (damage, hits) =
                        self.dealt.iter().find(|dealt| dealt.0 == giver).map_or((0.0, 0), |dealt| (dealt.1, dealt.2));
                    scores.push(Score { giver, measured: damage as f32 / self.seconds().max(1e-3), predicted, hits });
                }
            }
        }
        scores
    }

    fn predict(&self, play: &Playthrough, giver: Giver) -> Option<f32> {
        let Giver::Weapon(held) = giver else { return None };
        let balance = play.balance();
        let (rules, tier) = (&balance.rules, balance.weapons.get(held.id)?.tier(held.tier)?);
        let enemy = balance.enemies.get(self.target.enemy)?;
        let breed = balance.breed(enemy, play.stage());
        let closing =
            if matches!(enemy.brain, Brain::Chase | Brain::Intercept(_)) { breed.top_speed(rules) } else { 0.0 };
        let meeting = Meeting::Moving { user: Vec2::ZERO, foe: self.target.course.unwrap_or(Vec2::NEG_X * closing) };
        let unblocked = balance.damage_per_second(&tier.action(), play.arena().player::<Totals>(), meeting);
        Some(unblocked * rules.share_that_lands(&breed.stats))
    }
}

/// A dummy's lane lies within the reach of the shortest weapon, so that every weapon can always fire.
fn place_target(balance: &Balance, drill: &Drill, dummy: EnemyId) -> (Placed, f32) {
    let (run, stats) = (&drill.run, drill.run.stats(balance));
    let (course, speed) = match drill.target {
        Target::Enemy(enemy) => return (Placed::at(enemy, Vec2::X * 9.0), 0.0),
        Target::Dummy(course, speed) => (course, speed),
    };
    let actions =
        run.givers(balance).filter(|giver| matches!(giver, Giver::Weapon(_))).flat_map(|giver| balance.actions(giver));
    let reach = actions.map(|action| balance.rules.reach(action.range, &stats)).fold(6.0, f32::min);
    let contact = run.character(balance).radius + balance.enemies.get(dummy).map_or(0.0, |dummy| dummy.radius);
    let (near, far) = (contact + NEAREST, contact + (reach - 0.2).max(2.0 * NEAREST));
    let (at, way, lane) = match course {
        Course::Stands => (Vec2::X * near.midpoint(far), Vec2::ZERO, f32::MAX),
        Course::ClosesIn => (Vec2::X * far, Vec2::NEG_X, (far - near - 0.6).max(0.1)),
        Course::Flees => (Vec2::X * near, Vec2::X, ((far - near) / 2.0 - 0.6).max(0.1)),
        Course::Crosses => (Vec2::new(near + NEAREST, -0.6), Vec2::Y, 0.6),
    };
    let stats = [(Stat::MaxHp, 1e9), (Stat::HpRegen, 1e9), (Stat::KnockbackResistance, 1.0)].into();
    (Placed { enemy: dummy, start: Start { at, stats, ..default() }, course: Some(way * speed) }, lane)
}
