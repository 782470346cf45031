//! The firing range: a build against one target, with damage a second measured beside the prediction.

use bevy::prelude::*;

use crate::{
    arena::{
        Actions, ActiveZone, ArenaEvent, Attack, Edit, Identity, Placed, Position, Setup, Side, Species, Start, Totals,
        Trap, Trial,
    },
    balance::{Balance, Brain, EnemyId, Meeting, Quirk, Renames, Source},
    playthrough::{Playthrough, Step, scenario::Scenario},
    rules::{Stat, seconds},
    run::Run,
    schema::{Diagnostics, Override, SourceFile},
};

/// The least gap in metres between the player and a dummy.
const NEAREST: f32 = 0.25;

/// What the player fires at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RangeTarget {
    /// A dummy on a course, at a speed in m/s. It has no armor, takes no knockback and cannot die.
    Dummy(DummyCourse, f32),
    /// An enemy that fights as in a wave. Another comes when it dies.
    Enemy(EnemyId),
    /// The dummies of one of the trials that give a card its figures. The player runs on the spot.
    Trial(Trial),
}

/// How a dummy moves. At the end of its lane it is put back at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DummyCourse {
    /// The dummy stands still.
    Stands,
    /// The dummy moves toward the player.
    ClosesIn,
    /// The dummy moves away from the player.
    Flees,
    /// The dummy moves across the line of fire.
    Crosses,
}

/// What a firing range is opened with.
#[derive(Clone, Debug, PartialEq)]
pub struct RangeSetup {
    /// The run that gives the build and the stage.
    pub run: Run,
    /// What the build fires at.
    pub target: RangeTarget,
}

impl RangeSetup {
    /// Takes on the new ids of entries that a reload has renamed.
    pub fn follow(&mut self, renames: &Renames) {
        self.run.follow(renames);
        if let RangeTarget::Enemy(enemy) = &mut self.target {
            *enemy = renames.of(*enemy);
        }
    }
}

/// One weapon's figures, or those of another source of hits.
#[derive(Clone, Debug)]
pub struct RangeScore {
    /// The weapon or other source that dealt the hits.
    pub source: Source,
    /// The measured damage a second, overkill included.
    pub measured: f32,
    /// A weapon's damage a second if every pellet lands while the player stands still. `None` for other sources.
    pub predicted: Option<f32>,
    /// The number of hits that landed.
    pub hits: u32,
}

/// An open firing range, which keeps its target in place and adds up the player's hits.
pub struct FiringRange {
    /// The setup that the range was opened with.
    pub setup: RangeSetup,
    /// The one body that is placed, which a trial does not have.
    target: Option<Placed>,
    /// The metres that a dummy goes before it starts again.
    lane: f32,
    ticks: u32,
    /// The total damage and the number of hits of each source.
    dealt: Vec<(Source, f64, u32)>,
}

impl FiringRange {
    /// Opens a range, with the playthrough that runs it. The field is the stage's planet without rocks, fixtures,
    /// spawns or an end.
    pub fn open(balance: &Balance, setup: RangeSetup) -> Result<(Self, Playthrough), Diagnostics> {
        let planet = balance.planet(setup.run.stage);
        let wave = (setup.run.stage.wave as usize).clamp(1, planet.waves.len()) - 1;
        let mut raw = balance.raw.clone();
        let within = |rest: &str| format!("planets.{}.{rest}", planet.id);
        raw.overrides
            .retain(|set| !set.path.starts_with(&within("rocks")) && !set.path.starts_with(&within("fixtures")));
        // A quirk keeps the player alive, since more Max HP would change the weapons that scale with it.
        let character = setup.run.character(balance);
        let quirks = [&character.traits.quirks[..], &[Quirk::Undying]].concat();
        raw.overrides.extend([
            Override::new(format!("characters.{}.quirks", character.id), format!("{quirks:?}")),
            Override::new(within("rocks"), "[]"),
            Override::new(within("fixtures"), "[]"),
            Override::new(within(&format!("waves.{wave}.duration")), "3600"),
        ]);
        // Any scenario brings the dummy's entry. The balance's own scenario also has entries that the build may hold.
        let scenario = raw.scenario.clone().unwrap_or_else(|| SourceFile::new("range", "()"));
        let balance = Scenario::load(scenario, raw)?.balance;
        let (target, lane) = place_target(&balance, &setup, "test_dummy".into()).unzip();
        let lane = lane.unwrap_or(0.0);
        let player = Start { stats: [(Stat::HpRegen, 1e9)].into(), ..default() };
        let wave = match setup.target {
            RangeTarget::Trial(trial) => Setup::trial(setup.run.clone(), trial),
            _ => Setup {
                spawning: false,
                player,
                placed: Vec::from_iter(target.clone()),
                ..Setup::wave(setup.run.clone())
            },
        };
        Ok((Self { setup, target, lane, ticks: 0, dealt: Vec::new() }, Playthrough::new(balance, wave)))
    }

    /// Gives the step, if one is due before the next tick, that replaces a dead target or returns a dummy to its start.
    pub fn upkeep(&self, play: &Playthrough) -> Option<Step> {
        let placed = self.target.as_ref()?;
        let mut target = None;
        let mut attacks = 0;
        play.arena().each::<(&Identity, &Position)>(|(identity, position)| {
            target = target.or((identity.who.side() == Side::Enemies).then_some((identity.who.serial, position.now)));
        });
        play.arena().each::<(&Attack, Has<Trap>, Has<ActiveZone>)>(|(_, is_trap, is_zone)| {
            attacks += u32::from(!is_trap && !is_zone)
        });
        // A shot that has killed one enemy must not go on to hit the next.
        let Some((body, at)) = target else {
            return (attacks == 0).then(|| Step::Edit(Edit::Place(placed.clone())));
        };
        // The dummy goes up to 0.6 m past its lane, so that attacks on their way can land.
        let is_done = at.distance(placed.start.at) > self.lane + if attacks > 0 { 0.6 } else { 0.0 };
        (placed.course.is_some() && is_done).then_some(Step::Edit(Edit::Move { body, to: placed.start.at }))
    }

    /// Adds the player's hits of the tick that has just run. Call it once after each tick.
    pub fn observe(&mut self, play: &Playthrough) {
        self.ticks += 1;
        for event in play.events() {
            if let ArenaEvent::Hit(hit) = event
                && (hit.attacker.side(), hit.target.side()) == (Side::Player, Side::Enemies)
            {
                if !self.dealt.iter().any(|dealt| dealt.0 == hit.source) {
                    self.dealt.push((hit.source, 0.0, 0));
                }
                for (_, damage, hits) in self.dealt.iter_mut().filter(|dealt| dealt.0 == hit.source) {
                    // A trial's dummy has counted its overkill itself.
                    *damage += f64::from(if hit.target.species == Species::Dummy {
                        hit.steps.dealt
                    } else {
                        hit.steps.damage
                    });
                    *hits += 1;
                }
            }
        }
    }

    /// Gives the seconds of play that have been observed.
    pub fn seconds(&self) -> f32 {
        seconds(self.ticks)
    }

    /// Gives a score for each weapon, and then for each other source of hits. Copies of a weapon share one score.
    pub fn scores(&self, play: &Playthrough) -> Vec<RangeScore> {
        let keys = play.arena().player::<Actions>().iter().map(|slot| slot.key);
        let weapons = keys.filter(|key| key.is_a_weapons_attack()).map(|key| (key.source, true));
        let mut scores: Vec<RangeScore> = Vec::new();
        for (source, is_held) in weapons.chain(self.dealt.iter().map(|dealt| (dealt.0, false))) {
            let predicted = self.predict(play, source).filter(|_| is_held);
            match scores.iter_mut().find(|score| score.source == source) {
                Some(score) => score.predicted = score.predicted.map(|first| first + predicted.unwrap_or(0.0)),
                None => {
                    let (damage, hits) =
                        self.dealt.iter().find(|dealt| dealt.0 == source).map_or((0.0, 0), |dealt| (dealt.1, dealt.2));
                    let measured = damage as f32 / self.seconds().max(1e-3);
                    scores.push(RangeScore { source, measured, predicted, hits });
                }
            }
        }
        scores
    }

    /// Predicts one weapon's damage a second against the target. `None` in a trial, or if `source` is not a weapon.
    fn predict(&self, play: &Playthrough, source: Source) -> Option<f32> {
        let Source::Weapon(held) = source else { return None };
        let balance = play.balance();
        let rules = &balance.rules;
        let tier = balance.weapons.get(held.id)?.tier(held.tier)?;
        let target = self.target.as_ref()?;
        let enemy = balance.enemies.get(target.enemy)?;
        let scaled = balance.enemy_stats(enemy, play.stage());
        let closing =
            if matches!(enemy.brain, Brain::Chase | Brain::Intercept(_)) { scaled.top_speed(rules) } else { 0.0 };
        let meeting = Meeting::Moving { user: Vec2::ZERO, foe: target.course.unwrap_or(Vec2::NEG_X * closing) };
        let slot = play.arena().player::<Actions>().iter().find(|slot| slot.key.source == source)?;
        let stats = slot.stats.as_deref().unwrap_or(play.arena().player::<Totals>());
        let unblocked = balance.damage_per_second(&tier.action(), stats, meeting);
        Some(unblocked * rules.share_that_lands(&scaled.stats))
    }
}

/// Gives the target and the length of its lane in metres. A dummy's lane lies within the reach of the shortest weapon,
/// so that every weapon can always fire.
fn place_target(balance: &Balance, setup: &RangeSetup, dummy: EnemyId) -> Option<(Placed, f32)> {
    let run = &setup.run;
    let stats = run.stats(balance);
    let (course, speed) = match setup.target {
        RangeTarget::Enemy(enemy) => return Some((Placed::at(enemy, Vec2::X * 9.0), 0.0)),
        RangeTarget::Trial(_) => return None,
        RangeTarget::Dummy(course, speed) => (course, speed),
    };
    let weapons = run.sources(balance).into_iter().filter(|source| matches!(source, Source::Weapon(_)));
    let actions = weapons.flat_map(|source| balance.actions(source).first());
    let reach = actions.map(|action| balance.rules.reach(action.range, &stats)).fold(6.0, f32::min);
    let contact = run.character(balance).radius + balance.enemies.get(dummy).map_or(0.0, |dummy| dummy.radius);
    let near = contact + NEAREST;
    let far = contact + (reach - 0.2).max(2.0 * NEAREST);
    let (at, way, lane) = match course {
        DummyCourse::Stands => (Vec2::X * near.midpoint(far), Vec2::ZERO, f32::MAX),
        DummyCourse::ClosesIn => (Vec2::X * far, Vec2::NEG_X, (far - near - 0.6).max(0.1)),
        DummyCourse::Flees => (Vec2::X * near, Vec2::X, ((far - near) / 2.0 - 0.6).max(0.1)),
        DummyCourse::Crosses => (Vec2::new(near + NEAREST, -0.6), Vec2::Y, 0.6),
    };
    let stats = [(Stat::MaxHp, 1e9), (Stat::HpRegen, 1e9), (Stat::KnockbackResistance, 1.0)].into();
    Some((Placed { enemy: dummy, start: Start { at, stats, ..default() }, course: Some(way * speed) }, lane))
}
