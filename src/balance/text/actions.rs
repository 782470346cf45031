//! Describes when an action is used: its cue, its conditions and the quantities that it reads.

use super::words::{brief, capitalised, ordinal};
use crate::balance::{
    Balance,
    content::{
        action::{Action, Aim, Clock, Condition, Cue, Effect, Subject, Trigger},
        amount::{Amount, Quantity},
        ids::Source,
    },
};

impl Balance {
    /// Names `count` of a quantity, such as "5 Speed" or "3 stacks of Poison".
    pub(super) fn quantity_in_words(&self, quantity: &Quantity, count: f32, whose: Subject) -> String {
        let plural = if count == 1.0 { "" } else { "s" };
        let words = match quantity {
            Quantity::Stat(stat) => format!("{count}{} {}", stat.unit(), stat.label()),
            Quantity::Pace => format!("{count} m/s"),
            Quantity::Health => format!("{count} health"),
            Quantity::MissingHealth => format!("{count}% of health missing"),
            Quantity::Points => format!("{count} point{plural} held"),
            Quantity::Stacks(id) => format!("{count} stack{plural} of {}", self.name_of(Source::Status(*id))),
            Quantity::Held(tag) => format!("{count} {} held", capitalised(tag)),
            Quantity::FoesWithin(metres) => format!("{count} foe{plural} within {metres} m"),
            Quantity::WavesCleared => format!("{count} wave{plural} cleared"),
        };
        if whose == Subject::Other { words + " on the foe" } else { words }
    }

    /// Describes what an amount follows, such as "for each 5 Speed, up to 12".
    pub(super) fn rate_in_words(&self, amount: &Amount, whose: Subject) -> String {
        let each = self.quantity_in_words(&amount.of, amount.per, whose);
        let most = if amount.at_most < 1e9 { format!(", up to {}", amount.at_most) } else { String::new() };
        format!("for each {}{most}", each.strip_prefix("1 ").unwrap_or(&each))
    }

    /// Describes a condition, and names whom it is about wherever that could be either party.
    pub(super) fn condition_in_words(&self, condition: &Condition, whose: Subject) -> String {
        let [owner, subject] = if whose == Subject::User { ["own", ""] } else { ["the foe's", "if the foe is "] };
        match *condition {
            Condition::FoeWithin(metres) if whose == Subject::Other => format!("{subject}within {metres} m"),
            Condition::FoeWithin(metres) => format!("with a foe within {metres} m"),
            Condition::SpeedAbove(speed) => format!("{subject}above {speed} m/s"),
            Condition::SpeedBelow(speed) => format!("{subject}below {speed} m/s"),
            Condition::HealthAbove(100.0) => format!("with {owner} health full"),
            Condition::HealthAbove(percent) => format!("with {owner} health at {percent}% or more"),
            Condition::HealthBelow(percent) => format!("with {owner} health under {percent}%"),
            Condition::PointsAbove(points) => format!("{subject}holding {points} points or more"),
            Condition::Has(status) => {
                format!(
                    "{} {}",
                    if whose == Subject::User { "with" } else { "if the foe has" },
                    self.name_of(Source::Status(status))
                )
            }
            Condition::Chance(percent) => format!("{percent}% of the time"),
            Condition::AtLeast(ref of, least) => format!("with at least {}", self.quantity_in_words(of, least, whose)),
            Condition::Below(ref of, most) => format!("with under {}", self.quantity_in_words(of, most, whose)),
            Condition::Tagged(ref tag) => format!("{subject}tagged {}", capitalised(tag)),
            Condition::Boss if whose == Subject::User => "as a boss".into(),
            Condition::Boss => format!("{subject}a boss"),
            Condition::By(ref tag) => format!("by anything tagged {}", capitalised(tag)),
            Condition::MultiplierAbove(least) => format!("at over ×{least} from speed"),
        }
    }

    /// Describes when an action is used, and what it does.
    pub(super) fn action_in_words(&self, action: &Action, depth: u32) -> String {
        let seconds = action.clock.map_or(0.0, |(Clock::Weapon(seconds) | Clock::Ability(seconds))| seconds);
        let dies = action.effects.iter().any(|effect| matches!(effect, Effect::Die));
        let when = match action.when {
            Trigger::Ready if dies => &format!("once it is {seconds} s old"),
            Trigger::Ready => &format!("every {seconds} s"),
            Trigger::Press => "when pressed",
            Trigger::On(cue) => cue.describe(),
        };
        // A weapon's clock begins ready, so it never holds back what happens only once.
        let is_rate_limited = match action.when {
            Trigger::On(Cue::Death | Cue::WaveStart) => action.is_an_ability(),
            Trigger::On(_) => action.clock.is_some(),
            Trigger::Ready | Trigger::Press => false,
        };
        let reach = self.rules.reach(action.range, &Default::default());
        let is_between_waves = matches!(action.when, Trigger::On(cue) if cue.is_between_waves());
        let needs_a_foe = action.aim == Aim::NearestFoe && !is_between_waves;
        let terms = (action.only_if.iter().map(|condition| self.condition_in_words(condition, Subject::User)))
            .chain(action.only_if_other.iter().map(|condition| self.condition_in_words(condition, Subject::Other)))
            .chain((action.every > 1).then(|| format!("every {} time", ordinal(action.every))))
            .chain(needs_a_foe.then(|| format!("with a foe within {} m", brief(reach))))
            .chain((action.windup > 0.0).then(|| format!("after a {} s warning", action.windup)))
            .chain(is_rate_limited.then(|| format!("at most once in {seconds} s")))
            .chain((action.aura > 0.0).then(|| format!("for {} Aura", action.aura)));
        let mut words = format!("{when}{}: ", terms.map(|term| format!(", {term}")).collect::<String>());
        let is_on_a_foe = action.on == Subject::Other;
        let effect = |effect: &Effect| match effect {
            Effect::Apply { .. } if is_on_a_foe => format!("gives that foe {}", self.timed_status(effect, depth)),
            Effect::Apply { .. } => format!("gains {}", self.timed_status(effect, depth)),
            Effect::Damage(_) if is_on_a_foe => "strikes that foe".into(),
            Effect::Emit { .. } if is_on_a_foe => format!("{} from that foe", self.effect_in_words(effect, depth)),
            _ if is_on_a_foe => self.on_a_foe_in_words(effect, depth),
            _ => self.effect_in_words(effect, depth),
        };
        words += &self.list_in_words(&action.effects, |own| Some(effect(own)));
        words.extend(action.base_numbers.describe().map(|damage| format!(", with {damage}")));
        words.extend((action.steal > 0.0).then(|| format!(", stealing {}%", action.steal)));
        words
    }
}

impl Cue {
    fn describe(self) -> &'static str {
        match self {
            Self::Hit => "on a hit",
            Self::Crit => "on a crit",
            Self::Kill => "on a kill",
            Self::Dodge => "on a dodge",
            Self::Hurt => "when hurt",
            Self::Death => "on death",
            Self::Steal => "on a steal",
            Self::Robbed => "when robbed",
            Self::Pickup => "on a pickup",
            Self::Power => "on using a power",
            Self::WaveStart => "as a wave starts",
            Self::Attack => "on a weapon's attack",
            Self::WallStruck => "on striking a wall",
            Self::SharpTurn => "on a sharp turn",
            Self::NearMiss => "on a near miss",
            Self::Spared => "on cheating death",
            Self::WaveEnd => "after each wave",
            Self::LevelUp => "on a level-up",
            Self::Purchase => "on a purchase",
            Self::Reroll => "on a paid reroll",
        }
    }
}
