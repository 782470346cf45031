//! The warnings about actions, with their triggers and conditions.

use super::Lint;
use crate::{
    balance::{
        Quantity,
        content::{
            action::{Action, Aim, Condition, Cue, Effect, Subject, Trigger},
            emission::{Emission, Form},
            ids::Source,
        },
    },
    rules::SpeedLaw,
};

impl Lint<'_> {
    /// Checks an action of `source`: its trigger, its conditions and its effects.
    pub(super) fn action(&mut self, path: &str, source: Source, action: &Action) {
        let when = format!("{path}.when");
        match (action.when, source) {
            (Trigger::Press, _) => {
                self.warn(&when, "this is never used, since only a power has a key", "write it in powers.ron");
            }
            (Trigger::On(Cue::Pickup), Source::Enemy(_)) => {
                self.warn(&when, "this is never used, since enemies pick nothing up", "choose another cue");
            }
            (Trigger::On(Cue::WaveStart), Source::Status(_)) => {
                self.warn(&when, "this is never used, since no status lasts into a new wave", "choose another cue");
            }
            (Trigger::On(cue), Source::Enemy(_)) if cue.is_between_waves() => {
                self.warn(&when, "this is never used, since no enemy lasts between waves", "choose another cue");
            }
            (Trigger::On(cue), _) if cue.is_between_waves() => {
                if let Some(index) = action.effects.iter().position(|effect| !effect.acts_between_waves()) {
                    let help = "only `Gain`, `Mint` and `Plus` act there";
                    self.warn(&format!("{path}.effects.{index}"), "this does nothing between waves", help);
                }
            }
            _ => {}
        }
        let cue = if let Trigger::On(cue) = action.when { Some(cue) } else { None };
        let lacks_its_hit = |condition: &Condition| match condition {
            Condition::MultiplierAbove(_) => !cue.is_some_and(Cue::is_of_a_hit),
            Condition::By(_) => !cue.is_some_and(|cue| cue.is_of_a_hit() || matches!(cue, Cue::Attack | Cue::Dodge)),
            _ => false,
        };
        if let Some(index) = action.only_if.iter().position(lacks_its_hit) {
            let help = "set the action off by a hit, as with `when: On(Hit)`";
            self.warn(&format!("{path}.only_if.{index}"), "this never holds, since there is no hit to ask", help);
        }
        let has_other = cue.is_some_and(Cue::has_other_party)
            || (action.aim == Aim::NearestFoe && !cue.is_some_and(Cue::is_between_waves));
        if !action.only_if_other.is_empty() && !has_other {
            let help = "aim at the nearest foe, or choose a cue that has another party";
            self.warn(&format!("{path}.only_if_other"), "this never holds, since there is no other party", help);
        }
        self.conditions(path, &action.only_if);
        for (field, conditions) in [("only_if", &action.only_if), ("only_if_other", &action.only_if_other)] {
            for (index, condition) in conditions.iter().enumerate() {
                if let Condition::AtLeast(Quantity::Stacks(status), least) = *condition
                    && self.balance.statuses.get(status).is_some_and(|status| least > status.max_stacks as f32)
                {
                    let message = format!("this never holds, since `{status}` has fewer stacks");
                    self.warn(&format!("{path}.{field}.{index}"), message, "raise its `max_stacks`");
                }
            }
        }
        if action.on == Subject::User
            && matches!(cue, Some(Cue::Hit | Cue::Crit))
            && matches!(action.effects.last(), Some(Effect::Damage(_)))
        {
            let help = "add `on: Other` to hurt the foe. If this is a price to pay, write it before what it pays for";
            self.warn(&format!("{path}.effects.{}", action.effects.len() - 1), "this hurts its own user", help);
        }
        let needs_health = |condition: &Condition| matches!(condition, Condition::HealthAbove(least) if *least > 0.0);
        if action.when == Trigger::On(Cue::Death)
            && let Some(index) = action.only_if.iter().position(needs_health)
        {
            let message = "this never holds, since the dead have no health";
            self.warn(&format!("{path}.only_if.{index}"), message, "leave it out");
        }
        if action.lacks_other_party() {
            let help = "leave `on` out, or set it off by a cue that has another party, such as `On(Hit)`";
            self.warn(&format!("{path}.on"), "this is never used, since it has no other party", help);
        }
        for (index, effect) in action.effects.iter().enumerate() {
            let is_melee = matches!(effect, Effect::Emit { emission } if emission.form.kind() == SpeedLaw::Melee);
            let message = match (action.when, action.on) {
                (Trigger::On(Cue::Death), _)
                    if matches!(effect.emission(), Some(Emission { form: Form::Zone { follows: true, .. }, .. })) =>
                {
                    "this ends at once, since it follows a user who is dead"
                }
                (Trigger::On(Cue::Death), _) if is_melee => "this does nothing, since the dead cannot strike in melee",
                (Trigger::On(Cue::Death), Subject::User) if effect.needs_a_body() => {
                    "this does nothing, since its user is dead and stays so"
                }
                (Trigger::On(Cue::Kill), Subject::Other) if effect.needs_a_body() => {
                    "this does nothing, since the other party to a kill is dead"
                }
                _ => continue,
            };
            let help = "an `Area`, a `Shot`, `Mint`, `Rally` or `Spawn` works there";
            self.warn(&format!("{path}.effects.{index}"), message, help);
        }
        self.effects(&format!("{path}.effects"), &action.effects, false);
    }

    /// Warns of conditions that rule each other out.
    pub(super) fn conditions(&mut self, path: &str, conditions: &[Condition]) {
        use Condition::{HealthAbove, HealthBelow, SpeedAbove, SpeedBelow};
        let excludes = |pair: (&Condition, &Condition)| {
            matches!(pair, (SpeedAbove(least), SpeedBelow(most)) if least >= most)
                || matches!(pair, (HealthAbove(least), HealthBelow(most)) if least >= most)
        };
        if conditions.iter().any(|one| conditions.iter().any(|other| excludes((one, other)))) {
            let help = "all of them must hold at once: split them between two entries";
            self.warn(&format!("{path}.only_if"), "these never hold together", help);
        }
    }
}
