//! Entries in words, built from their data so that the words cannot go stale.

use super::*;

impl Balance {
    /// A line for each thing that `traits` gives.
    pub fn describe_traits(&self, traits: &Traits) -> Vec<String> {
        let multiplier = (traits.damage_multiplier != 1.0).then(|| format!("× {} damage", traits.damage_multiplier));
        let stats = traits.stats.iter().map(|(stat, amount)| format!("{amount:+}{} {}", stat.unit(), stat.label()));
        multiplier
            .into_iter()
            .chain(stats)
            .chain(traits.actions.iter().map(|action| self.describe_action(action)))
            .collect()
    }

    fn describe_action(&self, action: &Action) -> String {
        let (Clock::Weapon(seconds) | Clock::Ability(seconds)) = action.clock;
        let when = match action.when {
            Trigger::Ready => &format!("Every {seconds} s"),
            Trigger::On(Cue::Hit) => "On a hit",
            Trigger::On(Cue::Crit) => "On a crit",
            Trigger::On(Cue::Kill) => "On a kill",
            Trigger::On(Cue::Dodge) => "On a dodge",
            Trigger::On(Cue::Hurt) => "When hurt",
            Trigger::On(Cue::Death) => "On death",
        };
        let condition = |condition: &Condition| match *condition {
            Condition::FoeWithin(metres) => format!(", with a foe within {metres} m"),
            Condition::SpeedAbove(speed) => format!(", above {speed} m/s"),
            Condition::HealthBelow(percent) => format!(", under {percent}% health"),
            Condition::Has(status) => format!(", with {}", self.name_of(Giver::Status(status))),
            Condition::Chance(percent) => format!(", {percent}% of the time"),
        };
        let effects: Vec<String> = action.effects.iter().map(|effect| self.describe_effect(effect)).collect();
        format!("{when}{}: {}", action.only_if.iter().map(condition).collect::<String>(), effects.join(", "))
    }

    fn describe_effect(&self, effect: &Effect) -> String {
        match *effect {
            Effect::Emit { ref emission } => emission.describe().to_lowercase(),
            Effect::Damage(_) => "hurts its user".into(),
            Effect::Heal(amount) => format!("heals {amount}"),
            Effect::Apply { status, seconds } => {
                // A status may apply itself, so only its stats are spelled out.
                let stats =
                    self.statuses.get(status).map(|status| Traits { actions: Vec::new(), ..status.traits.clone() });
                let gives =
                    stats.map(|traits| self.describe_traits(&traits).join(", ")).filter(|gives| !gives.is_empty());
                format!("{} for {seconds} s", gives.as_deref().unwrap_or(self.name_of(Giver::Status(status))))
            }
            Effect::Dash { speed, .. } => format!("dashes at {speed} m/s"),
            Effect::Spawn { enemy, count } => format!("brings {count} × {}", self.name_of(Giver::Enemy(enemy))),
            Effect::Die => "dies".into(),
        }
    }
}

impl Emission {
    pub fn describe(&self) -> String {
        let mut words = match self.form {
            Form::Touch { .. } => "Strikes the nearest foe".into(),
            Form::Thrust { .. } => "Thrusts through a line".into(),
            Form::Sweep { arc, .. } => format!("Sweeps {arc}°"),
            Form::Shot { flight: Flight { path: Path::Return, .. } } => "Flies out and back".into(),
            Form::Shot { flight: Flight { pierce: 0, bounce: 0, .. } } => "Shoots".into(),
            Form::Shot { flight: Flight { pierce, bounce: 0, .. } } => format!("Pierces on to {pierce} more"),
            Form::Shot { flight: Flight { pierce: 0, bounce, .. } } => format!("Bounces on to {bounce} more"),
            Form::Shot { flight: Flight { pierce, bounce, .. } } => format!("Pierces {pierce}, then bounces {bounce}"),
            Form::Beam { .. } => "Shines through a line".into(),
            Form::Area { radius } => format!("Blasts all within {radius} m"),
        };
        if self.pellets > 1 {
            words += &format!(", {} at once", self.pellets);
        }
        words
    }
}

impl Tier {
    pub fn describe(&self) -> String {
        let explodes = self.explosion.map(|explosion| format!(", and explodes over {} m", explosion.radius));
        self.emission.describe() + explodes.as_deref().unwrap_or("")
    }
}
