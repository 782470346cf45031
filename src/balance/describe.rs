//! Entries in words, built from their data so that the words cannot go stale.

use super::{words::listed, *};
use crate::rules::{Stat, Strike};

/// Statuses within statuses are spelled out this deep, since one may apply itself.
const DEPTH: u32 = 2;

impl Stat {
    /// Such as "+15% Speed".
    pub fn describe(self, amount: f32) -> Line {
        let words = format!("{}{}{} {}", if amount < 0.0 { "" } else { "+" }, brief(amount), self.unit(), self.label());
        Line(words, Tone::of((amount >= 0.0) == self.is_good()))
    }
}

impl Strike {
    /// Such as "+90% Ranged Damage".
    pub fn scalings(&self) -> impl Iterator<Item = String> {
        self.scaling.iter().map(|(stat, percent)| format!("{percent:+}% {}", stat.label()))
    }

    /// Such as "8 damage plus 90% of Ranged Damage". None if all its damage is its user's Damage stat.
    pub fn describe(&self) -> Option<String> {
        let scalings = listed(self.scaling.iter().map(|(stat, percent)| format!("{percent}% of {}", stat.label())));
        match (self.damage, scalings.is_empty()) {
            (0.0, true) => None,
            (damage, true) => Some(format!("{damage} damage")),
            (damage, false) => Some(format!("{damage} damage plus {scalings}")),
        }
    }
}

impl Balance {
    /// Such as "Lance II".
    pub fn title_of(&self, giver: Giver) -> String {
        match giver {
            Giver::Weapon(held) => format!("{} {}", self.name_of(giver), numeral(held.tier)),
            _ => self.name_of(giver).into(),
        }
    }

    /// A line for each thing that `traits` gives.
    pub fn describe_traits(&self, traits: &Traits) -> Vec<Line> {
        self.traits_in_words(traits, DEPTH)
            .into_iter()
            .map(|Line(words, tone)| Line(capitalised(&words), tone))
            .collect()
    }

    pub fn describe_power(&self, power: &Power) -> String {
        let is_aimed = power
            .action()
            .form()
            .is_some_and(|form| matches!(form, Form::Shot { .. } | Form::Beam { .. }) && !form.is_lobbed());
        let reach =
            is_aimed.then(|| format!(" It reaches {} m.", brief(self.rules.reach(power.range, &Default::default()))));
        format!("{}.{}", capitalised(&self.effects_in_words(&power.effects, DEPTH)), reach.unwrap_or_default())
    }

    pub fn describe_tier(&self, tier: &Tier) -> String {
        capitalised(&self.effects_in_words(&tier.action().effects, DEPTH))
    }

    /// How it moves and hurts by touch, and what it carries.
    pub fn describe_enemy(&self, enemy: &Enemy) -> Vec<Line> {
        let walk = match enemy.brain {
            Brain::Chase => "Chases you".into(),
            Brain::Intercept(_) => "Cuts you off where you are heading".into(),
            Brain::KeepAway(metres) => format!("Circles {metres} m away"),
            Brain::Raid(metres) => format!("Raids when it can steal, and else circles {metres} m away"),
            Brain::Still => "Stays where it is".into(),
        };
        let touch = match &enemy.touch {
            None => (!self.has_an_attack(enemy)).then(|| "Harmless to touch".into()),
            Some(touch) => self.sequels(&touch.on_hit, DEPTH).map(|sequels| format!("Its touch {sequels}")),
        };
        let held = enemy.weapons.iter().copied().map(Giver::Weapon).chain(enemy.powers.ids().map(Giver::Power));
        let held = Some(listed(held.map(|giver| self.title_of(giver)))).filter(|names| !names.is_empty());
        let own = [
            enemy.boss.then(|| "The wave goes on until it is dead".into()),
            Some(walk),
            touch,
            held.map(|names| format!("Uses {names}")),
            match enemy.crate_chance {
                0.0 => None,
                100.0 => Some("Drops a crate".into()),
                chance => Some(format!("Drops a crate {chance}% of the time")),
            },
        ];
        let mut traits = Traits { damage_multiplier: 1.0, ..enemy.traits.clone() };
        traits.stats.retain(|stat, _| !matches!(stat, Stat::Speed | Stat::MaxAura | Stat::AuraRegen));
        let words = own.into_iter().flatten().chain(self.describe_traits(&traits).into_iter().map(|line| line.0));
        words.map(|words| Line(words, Tone::Plain)).collect()
    }

    /// Whether any action of its own, or of what it holds or gives itself, can strike the player.
    fn has_an_attack(&self, enemy: &Enemy) -> bool {
        let mut givers: Vec<Giver> = (enemy.weapons.iter().copied().map(Giver::Weapon))
            .chain(enemy.powers.ids().map(Giver::Power))
            .chain(enemy.traits.stances.iter().map(|stance| Giver::Status(stance.status)))
            .chain([Giver::Enemy(enemy.id)])
            .collect();
        let mut next = 0;
        while let Some(&giver) = givers.get(next) {
            next += 1;
            for action in self.actions(giver) {
                for effect in &action.effects {
                    match *effect {
                        Effect::Emit { .. } | Effect::Brake { .. } => return true,
                        _ if action.on == Subject::Other && effect.needs_a_body() => return true,
                        Effect::Apply { status, .. } if !givers.contains(&Giver::Status(status)) => {
                            givers.push(Giver::Status(status))
                        }
                        _ => {}
                    }
                }
            }
        }
        false
    }

    fn traits_in_words(&self, traits: &Traits, depth: u32) -> Vec<Line> {
        let times = |factor: f32, what: &str, tone| (factor != 1.0).then(|| Line(format!("×{factor} {what}"), tone));
        let stance = |stance: &Stance| {
            let conditions = listed(stance.only_if.iter().map(|&condition| self.condition_in_words(condition)));
            let when = if conditions.is_empty() { "always" } else { &conditions };
            format!("{when}: {}", self.status_in_words(stance.status, depth))
        };
        let quirks = traits.quirks.iter().map(|quirk| quirk.describe().into());
        let is_used = |action: &&Action| !action.lacks_other_party() && action.when != Trigger::Press;
        let actions = traits.actions.iter().filter(is_used).map(|action| self.action_in_words(action, depth));
        let behaviour = quirks.chain(actions).chain(traits.stances.iter().map(stance));
        (behaviour.map(|words| Line(words, Tone::Plain)))
            .chain(times(traits.damage_multiplier, "damage", Tone::of(traits.damage_multiplier > 1.0)))
            .chain(traits.stats.iter().map(|(stat, &amount)| stat.describe(amount)))
            .chain(times(traits.size, "size", Tone::Plain))
            .collect()
    }

    /// What it gives, or its name if that is nothing or lies too deep.
    fn status_in_words(&self, id: StatusId, depth: u32) -> String {
        let gives = self.statuses.get(id).filter(|_| depth > 0).map(|status| {
            let burns = (status.burns > 0.0)
                .then(|| format!("burns for {}% of the hit each second", brief(status.burns * 100.0)));
            let traits = self.traits_in_words(&status.traits, depth - 1).into_iter().map(|line| line.0);
            burns.into_iter().chain(traits).collect::<Vec<_>>().join(if status.traits.actions.len() > 1 {
                "; "
            } else {
                ", "
            })
        });
        gives.filter(|gives| !gives.is_empty()).unwrap_or_else(|| self.name_of(Giver::Status(id)).into())
    }

    fn condition_in_words(&self, condition: Condition) -> String {
        match condition {
            Condition::FoeWithin(metres) => format!("with a foe within {metres} m"),
            Condition::SpeedAbove(speed) => format!("above {speed} m/s"),
            Condition::SpeedBelow(speed) => format!("below {speed} m/s"),
            Condition::HealthAbove(100.0) => "at full health".into(),
            Condition::HealthAbove(percent) => format!("at {percent}% health or more"),
            Condition::HealthBelow(percent) => format!("under {percent}% health"),
            Condition::PointsAbove(points) => format!("holding {points} points or more"),
            Condition::Has(status) => format!("with {}", self.name_of(Giver::Status(status))),
            Condition::Chance(percent) => format!("{percent}% of the time"),
        }
    }

    fn action_in_words(&self, action: &Action, depth: u32) -> String {
        let seconds = action.clock.map_or(0.0, |(Clock::Weapon(seconds) | Clock::Ability(seconds))| seconds);
        let when = match action.when {
            Trigger::Ready if action.effects.iter().any(|effect| matches!(effect, Effect::Die)) => {
                &format!("once it is {seconds} s old")
            }
            Trigger::Ready => &format!("every {seconds} s"),
            Trigger::Press => "when pressed",
            Trigger::On(cue) => cue.describe(),
        };
        // A weapon's clock begins ready, so it never holds back what happens only once.
        let is_rationed = match action.when {
            Trigger::On(Cue::Death | Cue::WaveStart) => action.is_an_ability(),
            Trigger::On(_) => action.clock.is_some(),
            Trigger::Ready | Trigger::Press => false,
        };
        let reach = self.rules.reach(action.range, &Default::default());
        let needs_a_foe = action.aim == Aim::NearestFoe;
        let terms = (action.only_if.iter().map(|&condition| self.condition_in_words(condition)))
            .chain(needs_a_foe.then(|| format!("with a foe within {} m", brief(reach))))
            .chain((action.windup > 0.0).then(|| format!("after a {} s warning", action.windup)))
            .chain(is_rationed.then(|| format!("at most once in {seconds} s")))
            .chain((action.aura > 0.0).then(|| format!("for {} Aura", action.aura)));
        let mut words = format!("{when}{}: ", terms.map(|term| format!(", {term}")).collect::<String>());
        let effect = |effect: &Effect| match (effect, action.on) {
            (Effect::Apply { .. }, Subject::User) => format!("gains {}", self.dose_in_words(effect, depth)),
            (Effect::Damage(_), Subject::Other) => "strikes that foe".into(),
            (Effect::Apply { .. }, Subject::Other) => format!("gives that foe {}", self.dose_in_words(effect, depth)),
            (Effect::Emit { .. }, Subject::Other) => format!("{} from that foe", self.effect_in_words(effect, depth)),
            _ => self.effect_in_words(effect, depth),
        };
        words += &listed(action.effects.iter().map(effect));
        words.extend(action.strike.describe().map(|damage| format!(", with {damage}")));
        words.extend((action.steal > 0.0).then(|| format!(", stealing {}%", action.steal)));
        words
    }

    fn effects_in_words(&self, effects: &[Effect], depth: u32) -> String {
        listed(effects.iter().map(|effect| self.effect_in_words(effect, depth)))
    }

    /// What follows a hit, other than its damage.
    fn sequels(&self, effects: &[Effect], depth: u32) -> Option<String> {
        let sequel = |effect: &Effect| match effect {
            Effect::Damage(_) => None,
            Effect::Apply { .. } => Some(format!("inflicts {}", self.dose_in_words(effect, depth))),
            Effect::Emit { emission: Emission { form: Form::Area { radius }, on_hit, .. } } => Some(match on_hit[..] {
                [Effect::Damage(share)] if share != 1.0 => {
                    format!("explodes over {radius} m for {}%", brief(share * 100.0))
                }
                _ => listed([format!("explodes over {radius} m")].into_iter().chain(self.sequels(on_hit, depth))),
            }),
            _ => Some(self.effect_in_words(effect, depth)),
        };
        Some(listed(effects.iter().filter_map(sequel))).filter(|words| !words.is_empty())
    }

    /// Such as "Plague for 5 s (+40% Damage Taken)".
    fn dose_in_words(&self, effect: &Effect, depth: u32) -> String {
        let (Effect::Apply { status, seconds } | Effect::Rally { status, seconds, .. }) = *effect else {
            return String::new();
        };
        match (self.name_of(Giver::Status(status)), self.status_in_words(status, depth)) {
            (name, gives) if name == gives => format!("{name} for {seconds} s"),
            (name, gives) => format!("{name} for {seconds} s ({gives})"),
        }
    }

    fn effect_in_words(&self, effect: &Effect, depth: u32) -> String {
        match *effect {
            Effect::Emit { ref emission } => {
                let on_hit = self.sequels(&emission.on_hit, depth).map(|words| format!(". A hit {words}"));
                let on_end = self.sequels(&emission.on_end, depth).map(|words| format!(". Where it ends, it {words}"));
                [Some(emission.describe()), on_hit, on_end].into_iter().flatten().collect()
            }
            Effect::Apply { status, seconds } => format!("{} for {seconds} s", self.status_in_words(status, depth)),
            Effect::Rally { radius, .. } => {
                format!("gives allies within {radius} m {}", self.dose_in_words(effect, depth))
            }
            Effect::Blink(metres) => format!("blinks {metres} m ahead"),
            Effect::Brake { radius, .. } => format!("stops dead, and its speed throws back all within {radius} m"),
            Effect::Dash { speed, back: true, .. } => format!("turns right round, at {speed} m/s"),
            Effect::Dash { speed, .. } => format!("dashes at {speed} m/s"),
            Effect::Damage(_) => "hurts its user".into(),
            Effect::Heal(amount) => format!("heals {amount}"),
            Effect::Refill(amount) => format!("restores {amount} Aura"),
            Effect::Mint(1.0) => "drops 1 more point".into(),
            Effect::Mint(points) => format!("drops {points} more points"),
            Effect::Spawn { enemy, count } => format!("brings {count} × {}", self.name_of(Giver::Enemy(enemy))),
            Effect::Die => "dies".into(),
        }
    }
}

impl Emission {
    fn describe(&self) -> String {
        let count = self.pellets as usize * self.angles.len();
        let some = |one: &str, many: &str| if count == 1 { format!("a {one}") } else { format!("{count} {many}") };
        let mut words = match self.form {
            Form::Touch { .. } => "strikes what it touches".into(),
            Form::Thrust { .. } => format!("thrusts along {}", some("line", "lines")),
            Form::Sweep { arc, .. } => format!("sweeps {arc}°"),
            Form::Ram { .. } => "rams every foe in the way".into(),
            Form::Beam { .. } => format!("shines {}", some("beam", "beams")),
            Form::Area { radius } => format!("blasts {radius} m"),
            Form::Trap { snare: Snare { fires, hidden, blast, .. } } => {
                let when = match fires {
                    Fires::OnContact => "on contact".into(),
                    Fires::AfterFuse(seconds) => format!("after {seconds} s"),
                    Fires::OnPress => "on a second press".into(),
                };
                format!("lays a {}charge that blasts {blast} m {when}", if hidden { "hidden " } else { "" })
            }
            Form::Shot { flight } => match flight.path {
                Path::Straight => format!("fires {}", some("shot", "shots")),
                Path::Homing(_) => format!("fires {}", some("seeking missile", "seeking missiles")),
                Path::Lob => format!("lobs {} over rocks", some("shell", "shells")),
                Path::Return => format!("throws {} out and back", some("blade", "blades")),
            },
        };
        match self.spread {
            _ if self.angles != [0.0] => {
                words += &format!(" at {}", listed(self.angles.iter().map(|angle| format!("{angle}°"))))
            }
            360.0 => words += " all round",
            spread if count > 1 => words += &format!(" over {spread}°"),
            _ => {}
        }
        if let Form::Shot { flight: Flight { pierce, bounce, .. } } = self.form {
            words.extend((pierce > 0).then(|| format!(", piercing on to {pierce} more")));
            words.extend((bounce > 0).then(|| format!(", bouncing on to {bounce} more")));
        }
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
        }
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
            Self::Stunned => "cannot move or attack",
        }
    }
}
