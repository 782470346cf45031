//! Entries in words, built from their data so that the words cannot go stale.

use super::*;

impl Balance {
    /// A line for each thing that `traits` gives.
    pub fn describe_traits(&self, traits: &Traits) -> Vec<String> {
        let multiplier = (traits.damage_multiplier != 1.0).then(|| format!("× {} damage", traits.damage_multiplier));
        let stats = traits.stats.iter().map(|(stat, amount)| format!("{amount:+}{} {}", stat.unit(), stat.label()));
        let size = (traits.size != 1.0).then(|| format!("× {} size", traits.size));
        let quirks = traits.quirks.iter().map(|quirk| quirk.describe().into());
        multiplier
            .into_iter()
            .chain(stats)
            .chain(size)
            .chain(quirks)
            .chain(traits.actions.iter().map(|action| self.describe_action(action)))
            .collect()
    }

    fn describe_action(&self, action: &Action) -> String {
        let (Clock::Weapon(seconds) | Clock::Ability(seconds)) = action.clock;
        let when = match action.when {
            Trigger::Ready => &format!("Every {seconds} s"),
            Trigger::Press => "When pressed",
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

    pub fn describe_power(&self, power: &Power) -> String {
        let words = power.effects.iter().map(|effect| self.describe_effect(effect)).collect::<Vec<_>>().join(", and ");
        let mut letters = words.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
    }

    fn describe_effect(&self, effect: &Effect) -> String {
        match *effect {
            Effect::Emit { ref emission } => {
                let follows = emission
                    .on_end
                    .iter()
                    .chain(&emission.on_hit)
                    .filter(|effect| !matches!(effect, Effect::Damage(_)));
                let follows = follows.map(|effect| {
                    format!(
                        "{} {}",
                        if matches!(effect, Effect::Apply { .. }) { ". Its victim:" } else { ", then" },
                        self.describe_effect(effect)
                    )
                });
                emission.describe().to_lowercase() + &follows.collect::<String>()
            }
            Effect::Blink(metres) => format!("blinks {metres} m ahead"),
            Effect::Brake { radius, .. } => format!("stops dead, and its speed throws back all within {radius} m"),
            Effect::Dash { speed, back: true, .. } => format!("turns right round, at {speed} m/s"),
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
            Form::Ram { .. } => "Rams every foe in the way".into(),
            Form::Trap { snare: Snare { fires, hidden, blast, .. } } => {
                let when = match fires {
                    Fires::OnContact => "on contact".into(),
                    Fires::AfterFuse(seconds) => format!("after {seconds} s"),
                    Fires::OnPress => "on a second press".into(),
                };
                format!("Lays a {}charge that blasts {blast} m {when}", if hidden { "hidden " } else { "" })
            }
            Form::Shot { flight: Flight { path: Path::Homing(_), .. } } => "Shoots a missile that seeks its foe".into(),
            Form::Shot { flight: Flight { path: Path::Lob, .. } } => "Throws over rocks".into(),
            Form::Shot { flight: Flight { path: Path::Return, .. } } => "Flies out and back".into(),
            Form::Shot { flight: Flight { pierce: 0, bounce: 0, .. } } => "Shoots".into(),
            Form::Shot { flight: Flight { pierce, bounce: 0, .. } } => format!("Pierces on to {pierce} more"),
            Form::Shot { flight: Flight { pierce: 0, bounce, .. } } => format!("Bounces on to {bounce} more"),
            Form::Shot { flight: Flight { pierce, bounce, .. } } => format!("Pierces {pierce}, then bounces {bounce}"),
            Form::Beam { .. } => "Shines through a line".into(),
            Form::Area { radius } => format!("Blasts all within {radius} m"),
        };
        if self.pellets > 1 {
            words += &format!(", {} at once over {}°", self.pellets, self.spread);
        }
        if self.angles != [0.0] {
            words +=
                &format!(" at {}", self.angles.iter().map(|angle| format!("{angle}°")).collect::<Vec<_>>().join(", "));
        }
        words
    }
}

impl Quirk {
    fn describe(self) -> &'static str {
        match self {
            Self::Intangible => "passes through bodies and shots",
            Self::Reflects => "blocks hits and turns shots back",
            Self::Hidden => "cannot be seen",
            Self::ClocksStopped => "cooldowns stand still",
            Self::SharpTurns => "turns at once and gains speed by sharp turns",
            Self::SlowTurns => "turns slowly",
            Self::Headlong => "cannot stop",
            Self::Reversed => "goes the wrong way",
            Self::Dizzy => "reels",
            Self::Coarse => "sees in coarse blocks",
            Self::ShortSighted => "loses sight of what is far",
        }
    }
}

impl Tier {
    pub fn describe(&self) -> String {
        let explodes = self.explosion.map(|explosion| format!(", and explodes over {} m", explosion.radius));
        self.emission.describe() + explodes.as_deref().unwrap_or("")
    }
}
