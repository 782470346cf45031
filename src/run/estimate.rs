//! Estimates what a build does without playing it. Bots shop by this, and cards show what the arena measures instead.
//!
//! Each action gets a rate of use from its clock, cue, conditions and cost. The statuses and gains that it gives the
//! player go into the stats by their share of the time, and what it does to foes goes into an [`Output`].

use super::{
    Run,
    command::Command,
    pace::{Pace, StatsAtPace},
    setting::Setting,
    shop::Ware,
};
use crate::{
    balance::{
        Action, Affects, Balance, Condition, Cue, Effect, Emission, Encounter, Form, Output, Quantity, Quirk, Source,
        StatusId, Subject, Trigger, USUAL_WAVE,
    },
    rules::{Stats, TICK},
};

/// The seconds of play whose lasting gains count as gained already.
const GAINS_COUNT_FOR: f32 = 200.0;
/// The points that a foe who is robbed is taken to carry.
const USUAL_PURSE: f32 = 10.0;

/// What a build does in a second.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuildEstimate {
    /// The player's stats, with the statuses that come and go and, in a wave, the gains to come.
    pub stats: Stats,
    /// The damage dealt.
    pub damage: f32,
    /// The health that `Heal` effects restore, less what the player's own actions take.
    pub healing: f32,
    /// The health that life steal restores.
    pub life_stolen: f32,
    /// The points that are minted or stolen.
    pub income: f32,
    /// The share of the time in which nothing can hit or kill the player.
    pub immunity: f32,
    /// The share of its threat that a foe loses by being slowed, stunned, weakened or led away.
    pub hindrance: f32,
}

/// The state of one estimate.
struct Estimator<'a> {
    balance: &'a Balance,
    setting: Setting,
    player: StatsAtPace,
    /// The full health of the wave's mean enemy.
    foe_health: f32,
    /// Actions that are used less often than this in a second are left out.
    least_uses: f32,
    /// What the actions did to the foe in the last pass, from which a trial's cues follow.
    output: Output,
    /// The weapons' attacks in a second, in the last pass.
    attacks: f32,
}

/// Whether one of the conditions asks for low health.
fn needs_low_health(only_if: &[Condition]) -> bool {
    only_if.iter().any(|condition| matches!(condition, Condition::HealthBelow(_)))
}

impl Estimator<'_> {
    /// Gives how many times a second `cue` comes.
    fn rate_of(&self, cue: Cue) -> f32 {
        match (self.setting, cue) {
            (Setting::Wave, _) | (_, Cue::WaveStart) => cue.rate_in_a_wave(&self.player.stats),
            (_, Cue::Hit) => self.output.hits,
            (_, Cue::Crit) => self.output.crits,
            (_, Cue::Attack) => self.attacks,
            (_, Cue::Kill) => (self.output.damage(self.balance, 1.0) / self.foe_health).min(1.0),
            _ => 0.0,
        }
    }

    /// Gives the share of foes that meet a condition. Their health is spread evenly from none to full.
    fn odds_of_foe(&self, condition: &Condition) -> f32 {
        match *condition {
            Condition::Chance(percent) | Condition::HealthBelow(percent) => percent / 100.0,
            Condition::HealthAbove(percent) => (1.0 - percent / 100.0).max(0.2),
            Condition::Has(status) => self.output.stacks_of(self.balance, status).min(1.0),
            Condition::AtLeast(Quantity::Stacks(status), least) => {
                (self.output.stacks_of(self.balance, status) >= least).into()
            }
            Condition::By(_) | Condition::MultiplierAbove(_) => {
                self.player.odds(self.balance, std::slice::from_ref(condition))
            }
            Condition::FoeWithin(_) | Condition::SpeedBelow(_) | Condition::Below(..) => self.setting.pick(1.0, 0.5),
            Condition::Boss => self.setting.pick(0.0, 0.1),
            Condition::SpeedAbove(_) | Condition::PointsAbove(_) | Condition::AtLeast(..) | Condition::Tagged(_) => {
                self.setting.pick(0.0, 0.25)
            }
        }
    }

    /// Gives how many times a second `action` is used, by the `stats` that count for it.
    fn uses(&self, stats: &Stats, action: &Action) -> f32 {
        let own = if needs_low_health(&action.only_if) {
            self.setting.pick(0.0, 0.3)
        } else {
            self.player.odds(self.balance, &action.only_if)
        };
        let odds = own * action.only_if_other.iter().map(|condition| self.odds_of_foe(condition)).product::<f32>();
        let most = action.most_uses(&self.balance.rules, stats);
        let chances = match action.when {
            _ if action.lacks_other_party() => 0.0,
            Trigger::Ready => most,
            Trigger::Press => self.setting.pick(0.0, 0.6) * most,
            Trigger::On(cue) => most.min(self.rate_of(cue)),
        };
        // In a wave, the powers take half the Aura.
        let aura = self.setting.pick(1.0, 0.5) * self.player.stats.aura_regen.max(0.0);
        let paid_for = if action.aura > 0.0 { aura / action.aura } else { f32::MAX };
        let uses = (odds * chances / action.every as f32).min(paid_for);
        if uses >= self.least_uses || action.when == Trigger::On(Cue::WaveStart) { uses } else { 0.0 }
    }

    /// Works out what the actions do to foes.
    fn attack(&mut self) {
        let (balance, mut output, mut attacks) = (self.balance, Output::default(), 0.0);
        for (source, action, share) in self.player.actions(balance) {
            let stats = &self.player.stats_for(balance, source);
            let uses = share * self.uses(stats, action);
            if uses == 0.0 {
                continue;
            }
            let health_left = action.only_if_other.iter().fold(50.0, |left: f32, condition| match condition {
                Condition::HealthBelow(percent) => left.min(percent / 2.0),
                _ => left,
            });
            let encounter = Encounter {
                balance,
                stats,
                meeting: self.player.meeting,
                user: &|quantity| self.player.read(balance, quantity),
                foe_health: self.foe_health * health_left / 100.0,
                foes: self.setting.foes_reached(action, stats, balance.rules.reach(action.range, stats)),
            };
            output.add(encounter, action, uses);
            attacks += if matches!(source, Source::Weapon(_)) && action.when == Trigger::Ready { uses } else { 0.0 };
        }
        (self.output, self.attacks) = (output, attacks);
    }

    /// Works out what the actions and stances give the player, and adds that to its stats.
    fn support(&mut self) -> BuildEstimate {
        let (balance, mut estimate, mut stats) = (self.balance, BuildEstimate::default(), self.player.stats);
        let mut statuses: Vec<(StatusId, f32)> = Vec::new();
        for (_, action, share) in self.player.actions(balance) {
            let uses = share * self.uses(&self.player.stats, action);
            estimate.income += uses * action.steal / 100.0 * USUAL_PURSE;
            let own = action.effects.iter().filter(|effect| action.on == Subject::User || !effect.needs_a_body());
            for (effect, uses) in own.flat_map(|effect| on_the_player(effect, uses, self.setting)) {
                match *effect {
                    Effect::Mint(points) => estimate.income += points * uses,
                    Effect::Heal(amount) => estimate.healing += amount * uses,
                    Effect::Damage(share) => {
                        estimate.healing -= balance.rules.attack(&action.base_numbers, &stats).damage() * share * uses
                    }
                    Effect::Refill(aura) => stats.aura_regen += aura * uses,
                    Effect::Apply { status, seconds, stacks } => {
                        let most = balance.statuses.get(status).map_or(1, |status| status.max_stacks) as f32;
                        let uptime = seconds * uses;
                        let piled = if uptime >= 1.0 { most } else { uptime * (stacks as f32).min(most) };
                        statuses.push((status, piled.min(self.setting.pick(1.0, 0.85) * most)));
                    }
                    Effect::Gain(ref amounts) => {
                        let times = uses * self.setting.pick(0.0, GAINS_COUNT_FOR);
                        amounts.iter().for_each(|(&stat, amount)| stats.add_one(stat, amount * times));
                    }
                    Effect::Remove { .. } | Effect::Plus { .. } | Effect::Push(_) | Effect::Deploy { .. } => {}
                    Effect::Emit { .. } | Effect::Rally { .. } | Effect::Spawn { .. } => {}
                    Effect::Dash { .. } | Effect::Blink(_) | Effect::Brake { .. } | Effect::Die => {}
                }
            }
        }
        let traits = self.player.sources.iter().filter_map(|&source| balance.traits(source));
        let when_hurt = traits.flat_map(|traits| &traits.stances).filter(|stance| needs_low_health(&stance.only_if));
        statuses.extend(when_hurt.map(|stance| (stance.status, self.setting.pick(0.0, 0.2))));
        // A status with several sources counts once, at its largest share.
        statuses.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        statuses.dedup_by_key(|status| status.0);
        self.player.stats = stats;
        for (status, stacks) in statuses {
            self.player.add_passing(balance, status, stacks);
            let quirks = balance.traits(Source::Status(status)).into_iter().flat_map(|traits| &traits.quirks);
            let shield = |quirk: &Quirk| match quirk {
                Quirk::Intangible | Quirk::Reflects => 1.0,
                Quirk::Undying | Quirk::Hidden => 0.25,
                _ => 0.0,
            };
            estimate.immunity += stacks.min(1.0) * quirks.map(shield).fold(0.0, f32::max);
        }
        estimate
    }
}

/// Gives an effect with its `uses` in a second, or for a friendly zone the effects that it has on the player.
fn on_the_player(effect: &Effect, uses: f32, setting: Setting) -> impl Iterator<Item = (&Effect, f32)> {
    let (effects, uses) = match effect.emission() {
        Some(&Emission { form: Form::Zone { zone, lasts, follows }, ref on_hit, .. })
            if zone.affects != Affects::Foes =>
        {
            let inside = if follows { 1.0 } else { setting.pick(1.0, 0.25) };
            (&on_hit[..], uses * (inside * lasts.min(USUAL_WAVE) / zone.every.max(TICK)).ceil())
        }
        _ => (std::slice::from_ref(effect), uses),
    };
    effects.iter().map(move |effect| (effect, uses))
}

impl Run {
    /// Estimates what the build does at `pace`.
    pub fn estimate(&self, balance: &Balance, pace: Pace, setting: Setting) -> BuildEstimate {
        self.estimate_within(balance, pace, setting, f32::INFINITY)
    }

    /// Estimates the build by those of its actions that are used at least once in so many `seconds`.
    pub fn estimate_within(&self, balance: &Balance, pace: Pace, setting: Setting, seconds: f32) -> BuildEstimate {
        let mut traits = self.sources(balance).into_iter().filter_map(|source| balance.traits(source));
        let cannot_stand = pace == Pace::Standing && traits.any(|traits| traits.quirks.contains(&Quirk::Headlong));
        let pace = if cannot_stand { Pace::Charging } else { pace };
        let (player, foe_health) = (self.stats_at(balance, pace), balance.mean_enemy_health(self.stage));
        let mut estimator = Estimator {
            balance,
            setting,
            player,
            foe_health,
            least_uses: 1.0 / seconds,
            output: Output::default(),
            attacks: 0.0,
        };
        // The first pass finds the cues and the foe's statuses, which the second answers.
        estimator.attack();
        let support = estimator.support();
        estimator.attack();
        let Estimator { player, output, .. } = estimator;
        BuildEstimate {
            stats: player.stats,
            // In a wave, many hits fall on foes that do not have the status.
            damage: output.damage(balance, setting.pick(1.0, 0.5)),
            life_stolen: output.life_stolen,
            hindrance: output.hindrance(balance),
            ..support
        }
    }

    /// Gives the way to free a weapon slot that leaves the most damage: a merge if two weapons are alike, or else a
    /// sale.
    pub fn way_to_free_a_slot(&self, balance: &Balance) -> Option<Command> {
        let damage_after = |command| {
            Some((self.after(balance, command).ok()?.estimate(balance, Pace::Charging, Setting::Trial).damage, command))
        };
        let best = |command: fn(Ware) -> Command| {
            let held = self.weapons.iter().filter(|&&held| balance.wield(held).is_some());
            let ways = held.filter_map(|&held| damage_after(command(Ware::Weapon(held))));
            ways.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, command)| command)
        };
        best(Command::Merge).or_else(|| best(Command::Sell))
    }
}
