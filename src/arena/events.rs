//! What the arena reports. The view picks the sparks.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Loot, Side, Who};
use crate::{
    balance::{Balance, Giver, StatusId, brief},
    rules::{HitSteps, Stat},
};

#[derive(Reflect, Clone, Debug, PartialEq)]
pub enum ArenaEvent {
    Spawned {
        who: Who,
        at: Vec2,
    },
    /// An action took effect.
    Used {
        who: Who,
        giver: Giver,
        at: Vec2,
        aim: Vec2,
    },
    Hit(Hit),
    Dodged {
        attacker: Who,
        target: Who,
        at: Vec2,
    },
    Blocked {
        attacker: Who,
        target: Who,
        at: Vec2,
    },
    Stole {
        thief: Who,
        victim: Who,
        amount: f32,
        at: Vec2,
    },
    Applied {
        target: Who,
        status: StatusId,
        at: Vec2,
    },
    Rallied {
        status: StatusId,
        at: Vec2,
        radius: f32,
    },
    PickedUp {
        loot: Loot,
        at: Vec2,
    },
    Blast {
        side: Side,
        giver: Giver,
        at: Vec2,
        radius: f32,
    },
    Beam {
        side: Side,
        giver: Giver,
        from: Vec2,
        to: Vec2,
        width: f32,
    },
    ShotEnded {
        side: Side,
        giver: Giver,
        at: Vec2,
    },
    /// A `Spawn` effect took place.
    Hatched {
        who: Who,
        at: Vec2,
    },
    Died {
        who: Who,
        at: Vec2,
        velocity: Vec2,
        /// The points that it dropped.
        paid: f32,
    },
    /// A `Die` effect ended it.
    Spent {
        who: Who,
        at: Vec2,
    },
}

impl ArenaEvent {
    /// Whether it is one of those that come by the thousand in a horde, and that are not about the player.
    pub fn is_of_the_crowd(&self) -> bool {
        match self {
            Self::Hit(Hit { target: who, .. })
            | Self::Spawned { who, .. }
            | Self::Used { who, .. }
            | Self::Died { who, .. }
            | Self::Applied { target: who, .. } => who.side() == Side::Enemies,
            Self::Blast { side, .. } => *side == Side::Enemies,
            _ => false,
        }
    }
}

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub tick: u32,
    pub attacker: Who,
    pub target: Who,
    pub giver: Giver,
    pub at: Vec2,
    /// The way that the target is thrown.
    pub direction: Vec2,
    pub steps: HitSteps,
    /// Where each side's stats came from, a line for each stat.
    pub attacker_stats: Arc<str>,
    pub target_stats: Arc<str>,
}

impl Hit {
    pub fn headline(&self, balance: &Balance) -> String {
        let [attacker, target] = [self.attacker, self.target].map(|who| who.name(balance));
        let is_own = matches!(self.giver, Giver::Enemy(_) | Giver::Character(_));
        let with = if is_own { String::new() } else { format!(" with {}", balance.name_of(self.giver)) };
        format!("tick {}: {attacker} hits {target} for {:.1}{with}", self.tick, self.steps.damage)
    }

    /// Why it was as large as it was, in a line: the attack, and each step that changed it.
    pub fn reasons(&self) -> String {
        let steps = &self.steps;
        let cause = |stat: Stat| {
            let sources =
                self.target_stats.lines().find_map(|line| line.strip_prefix(stat.label())?.strip_prefix(": "));
            sources
                .filter(|sources| !sources.contains(','))
                .map_or(stat.label().into(), |source| format!("{} ({source})", stat.label()))
        };
        let factors = [
            (steps.share, "of it".into()),
            (steps.speed.multiplier, format!("meeting at {:.0} m/s", steps.speed.relative_speed)),
            (if steps.crit { steps.attack.crit_multiplier } else { 1.0 }, "crit".into()),
            (steps.armor_multiplier, Stat::Armor.label().into()),
            (steps.damage_taken_multiplier, cause(Stat::DamageTaken)),
        ];
        let factors = factors
            .into_iter()
            .filter(|factor| (factor.0 - 1.0).abs() >= 0.005)
            .map(|(factor, why)| format!("  ×{factor:.2} {why}"));
        format!("{} attack{}", brief(steps.attack.damage()), factors.collect::<String>())
    }

    /// The eight steps, and then where the stats came from.
    pub fn explained(&self) -> Vec<(&'static str, String)> {
        let origins = [("Attacker's", &self.attacker_stats), ("Target's", &self.target_stats)];
        let origins =
            origins.into_iter().flat_map(|(side, lines)| lines.lines().map(move |line| (side, line.to_string())));
        self.steps.explained().into_iter().chain(origins).collect()
    }
}

/// Events wait here until the arena's owner takes them.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct Events(Vec<ArenaEvent>);

/// The wave's totals so far.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub kills: u32,
    /// Points from kills.
    pub earned: f32,
    /// Those of them that came from the ground, which count as experience.
    pub gathered: f32,
    /// Points that were lost by being left on the ground.
    pub left_behind: f32,
    pub crates: u32,
    /// Points that the player stole, and that were stolen from it.
    pub stolen: f32,
    pub lost: f32,
    /// Points that rivals left with at the wave's end.
    pub escaped: f32,
    /// Uses of actions, by either side.
    pub uses: u64,
    /// The player's hits.
    pub hits: u64,
    /// Without overkill.
    pub damage_dealt: f64,
    pub damage_taken: f64,
    /// The player's largest hit.
    pub best_hit: f32,
    /// Those of the player's hits that speed scaled.
    pub scaled_hits: u64,
    pub multiplier_sum: f64,
    /// What the caps kept out.
    pub skipped_enemies: u64,
    pub skipped_shots: u64,
    pub skipped_effects: u64,
}

impl Tally {
    pub fn mean_multiplier(&self) -> Option<f32> {
        (self.scaled_hits > 0).then(|| (self.multiplier_sum / self.scaled_hits as f64) as f32)
    }

    pub(super) fn count(&mut self, hit: &Hit) {
        let steps = &hit.steps;
        if hit.target.side() == Side::Player {
            self.damage_taken += f64::from(steps.dealt);
            return;
        }
        self.hits += 1;
        self.damage_dealt += f64::from(steps.dealt);
        self.best_hit = self.best_hit.max(steps.damage);
        if steps.speed.baseline.is_some() {
            self.scaled_hits += 1;
            self.multiplier_sum += f64::from(steps.speed.multiplier);
        }
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(waves: I) -> Self {
        waves.fold(Self::default(), |a, b| Self {
            kills: a.kills + b.kills,
            earned: a.earned + b.earned,
            gathered: a.gathered + b.gathered,
            left_behind: a.left_behind + b.left_behind,
            crates: a.crates + b.crates,
            stolen: a.stolen + b.stolen,
            lost: a.lost + b.lost,
            escaped: a.escaped + b.escaped,
            uses: a.uses + b.uses,
            hits: a.hits + b.hits,
            damage_dealt: a.damage_dealt + b.damage_dealt,
            damage_taken: a.damage_taken + b.damage_taken,
            best_hit: a.best_hit.max(b.best_hit),
            scaled_hits: a.scaled_hits + b.scaled_hits,
            multiplier_sum: a.multiplier_sum + b.multiplier_sum,
            skipped_enemies: a.skipped_enemies + b.skipped_enemies,
            skipped_shots: a.skipped_shots + b.skipped_shots,
            skipped_effects: a.skipped_effects + b.skipped_effects,
        })
    }
}
