//! Describes entries in words, which are built from their data so that the two always agree.

use super::words::{TextLine, Tone, brief, capitalised, listed, numeral};
use crate::{
    balance::{
        Balance,
        content::{
            action::{Action, Aim, Clock, Condition, Cue, Effect, Subject, Trigger},
            amount::{Amount, Link, Quantity},
            body::{Brain, Enemy, Quirk, Stance, Traits},
            emission::{Emission, Fires, Flight, Form, Path, Snare},
            ids::{Source, StatusId},
            power::Power,
            weapon::{Held, Tier, Weapon},
        },
    },
    rules::{BaseNumbers, Stat},
};

/// How many levels of statuses within statuses are described. A limit is needed since a status may apply itself.
const DEPTH: u32 = 2;

impl Stat {
    /// Describes an amount of the stat, such as "+15% Speed".
    pub fn describe(self, amount: f32) -> TextLine {
        let words = format!("{}{}{} {}", if amount < 0.0 { "" } else { "+" }, brief(amount), self.unit(), self.label());
        TextLine(words, Tone::of((amount >= 0.0) == self.is_good()))
    }
}

impl BaseNumbers {
    /// Describes each scaling, such as "+90% Ranged Damage".
    pub fn scalings(&self) -> impl Iterator<Item = String> {
        self.scaling.iter().map(|(stat, percent)| format!("{percent:+}% {}", stat.label()))
    }

    /// Describes the damage, such as "8 damage plus 90% of Ranged Damage". `None` without base damage or scaling.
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
    /// Gives an entry's name, with its tier if it is a weapon, such as "Lance II".
    pub fn title_of(&self, source: Source) -> String {
        match source {
            Source::Weapon(held) => format!("{} {}", self.name_of(source), numeral(held.tier)),
            _ => self.name_of(source).into(),
        }
    }

    /// Gives a line for each thing that `traits` gives.
    pub fn describe_traits(&self, traits: &Traits) -> Vec<TextLine> {
        let lines = self.traits_in_words(traits, DEPTH);
        let lines = lines.into_iter().map(|TextLine(words, tone)| TextLine(capitalised(&words), tone));
        self.introduce(&traits.about, &traits.tags).into_iter().chain(lines).collect()
    }

    /// Gives an entry's written line and its tags, each with the sets that it is a piece of.
    pub fn introduce(&self, about: &Option<String>, tags: &[String]) -> Vec<TextLine> {
        let tag = |tag: &String| {
            let sets = self.sets.iter().filter(|(_, set)| set.tag == *tag);
            let bonuses = sets.map(|(id, set)| format!(". With {}: {}", set.pieces, self.status_in_words(*id, DEPTH)));
            capitalised(tag) + &bonuses.collect::<String>()
        };
        about.iter().cloned().chain(tags.iter().map(tag)).map(|words| TextLine(words, Tone::Aside)).collect()
    }

    /// Describes what a weapon has besides its attack: its traits, and what it evolves into.
    pub fn describe_weapon(&self, weapon: &Weapon) -> Vec<TextLine> {
        let evolution = weapon.evolves.map(|evolution| {
            let perk = self.name_of(Source::Perk(evolution.with));
            let into = self.name_of(Source::Weapon(Held { id: evolution.into, tier: 1 }));
            TextLine(
                format!("At tier {}, with {perk}: becomes {into}", numeral(weapon.tiers.len() as u32)),
                Tone::Aside,
            )
        });
        self.describe_traits(&weapon.traits).into_iter().chain(evolution).collect()
    }

    /// Describes a power's effects in sentences, with its reach if it fires a beam or a shot that is not lobbed.
    pub fn describe_power(&self, power: &Power) -> String {
        let is_aimed = |form: Form| matches!(form, Form::Shot { .. } | Form::Beam { .. }) && !form.is_lobbed();
        let about = power.about.as_ref().map(|about| format!("{about} ")).unwrap_or_default();
        let mut words = about + &capitalised(&self.effects_in_words(&power.effects, DEPTH)) + ".";
        if power.action().form().is_some_and(is_aimed) {
            words += &format!(" It reaches {} m.", brief(self.rules.reach(power.range, &Default::default())));
        }
        words
    }

    /// Describes what a weapon's attack does at one tier.
    pub fn describe_tier(&self, tier: &Tier) -> String {
        capitalised(&self.effects_in_words(&tier.action().effects, DEPTH))
    }

    /// Describes an enemy: how it moves and hurts by touch, what it holds and drops, and its traits.
    pub fn describe_enemy(&self, enemy: &Enemy) -> Vec<TextLine> {
        let walk = match enemy.brain {
            Brain::Chase => "Chases you".into(),
            Brain::Intercept(_) => "Cuts you off where you are heading".into(),
            Brain::KeepAway(metres) => format!("Circles {metres} m away"),
            Brain::Raid(metres) => format!("Raids when it can steal, and else circles {metres} m away"),
            Brain::Still => "Stays where it is".into(),
        };
        let touch = match &enemy.touch {
            None => (!self.has_an_attack(enemy)).then(|| "Harmless to touch".into()),
            Some(touch) => self.other_effects(&touch.on_hit, DEPTH).map(|words| format!("Its touch {words}")),
        };
        let held = enemy.weapons.iter().copied().map(Source::Weapon).chain(enemy.powers.ids().map(Source::Power));
        let held = Some(listed(held.map(|source| self.title_of(source)))).filter(|names| !names.is_empty());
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
        words.map(|words| TextLine(words, Tone::Plain)).collect()
    }

    /// Whether any action of the enemy, or of what it holds or gives itself, can strike the player.
    fn has_an_attack(&self, enemy: &Enemy) -> bool {
        let mut sources: Vec<Source> = (enemy.weapons.iter().copied().map(Source::Weapon))
            .chain(enemy.powers.ids().map(Source::Power))
            .chain(enemy.traits.stances.iter().map(|stance| Source::Status(stance.status)))
            .chain([Source::Enemy(enemy.id)])
            .collect();
        let mut next = 0;
        while let Some(&source) = sources.get(next) {
            next += 1;
            for action in self.actions(source) {
                for effect in &action.effects {
                    match *effect {
                        Effect::Emit { .. } | Effect::Brake { .. } => return true,
                        _ if action.on == Subject::Other && effect.needs_a_body() => return true,
                        Effect::Apply { status, .. } if !sources.contains(&Source::Status(status)) => {
                            sources.push(Source::Status(status))
                        }
                        Effect::Apply { .. } | Effect::Rally { .. } | Effect::Spawn { .. } | Effect::Mint(_) => {}
                        Effect::Damage(_) | Effect::Heal(_) | Effect::Refill(_) | Effect::Die => {}
                        Effect::Dash { .. } | Effect::Blink(_) => {}
                        Effect::Remove { .. } | Effect::Gain(_) | Effect::Plus { .. } => {}
                    }
                }
            }
        }
        false
    }

    fn traits_in_words(&self, traits: &Traits, depth: u32) -> Vec<TextLine> {
        let times =
            |factor: f32, what: &str, tone| (factor != 1.0).then(|| TextLine(format!("×{factor} {what}"), tone));
        let stance = |stance: &Stance| {
            let conditions =
                listed(stance.only_if.iter().map(|condition| self.condition_in_words(condition, Subject::User)));
            let when = if conditions.is_empty() { "always" } else { &conditions };
            format!("{when}: {}", self.status_in_words(stance.status, depth))
        };
        let quirks = traits.quirks.iter().map(|quirk| quirk.describe().into());
        let is_used = |action: &&Action| !action.lacks_other_party() && action.when != Trigger::Press;
        let actions = traits.actions.iter().filter(is_used).map(|action| self.action_in_words(action, depth));
        let behaviour = quirks.chain(actions).chain(traits.stances.iter().map(stance));
        let link = |link: &Link| {
            let TextLine(words, tone) = link.stat.describe(link.amount.gains);
            TextLine(format!("{words} {}", self.rate_in_words(&link.amount, Subject::User)), tone)
        };
        let scope = traits.only_for.as_ref().map(|tag| format!(", only for {}", capitalised(tag))).unwrap_or_default();
        let stats = times(traits.damage_multiplier, "damage", Tone::of(traits.damage_multiplier > 1.0))
            .into_iter()
            .chain(traits.stats.iter().map(|(stat, &amount)| stat.describe(amount)))
            .chain(traits.links.iter().map(link));
        let leanings = traits.leanings.iter().map(|leaning| match (capitalised(&leaning.tag), leaning.weight) {
            (tag, 0.0) => format!("cannot take anything that is a {tag}"),
            (tag, weight) => format!("a {tag} is offered ×{weight} as often"),
        });
        (behaviour.chain(leanings).map(|words| TextLine(words, Tone::Plain)))
            .chain(stats.map(|TextLine(words, tone)| TextLine(words + &scope, tone)))
            .chain(times(traits.size, "size", Tone::Plain))
            .collect()
    }

    /// Names `count` of a quantity, such as "5 Speed" or "3 stacks of Poison".
    fn quantity_in_words(&self, quantity: &Quantity, count: f32, whose: Subject) -> String {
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
    fn rate_in_words(&self, amount: &Amount, whose: Subject) -> String {
        let each = self.quantity_in_words(&amount.of, amount.per, whose);
        let most = if amount.at_most < 1e9 { format!(", up to {}", amount.at_most) } else { String::new() };
        format!("for each {}{most}", each.strip_prefix("1 ").unwrap_or(&each))
    }

    /// Describes what a status gives, or gives its name if it gives nothing or `depth` has run out.
    fn status_in_words(&self, id: StatusId, depth: u32) -> String {
        let gives = self.statuses.get(id).filter(|_| depth > 0).map(|status| {
            let burns = (status.burns > 0.0)
                .then(|| format!("burns for {}% of the hit each second", brief(status.burns * 100.0)));
            let traits = self.traits_in_words(&status.traits, depth - 1).into_iter().map(|line| line.0);
            let separator = if status.traits.actions.len() > 1 { "; " } else { ", " };
            let stacks = (status.max_stacks > 1).then(|| format!("for each of up to {} stacks", status.max_stacks));
            burns.into_iter().chain(traits).chain(stacks).collect::<Vec<_>>().join(separator)
        });
        gives.filter(|gives| !gives.is_empty()).unwrap_or_else(|| self.name_of(Source::Status(id)).into())
    }

    /// Describes a condition, and names whom it is about wherever that could be either party.
    fn condition_in_words(&self, condition: &Condition, whose: Subject) -> String {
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
            Condition::By(ref tag) => format!("by a {}", capitalised(tag)),
            Condition::MultiplierAbove(least) => format!("at over ×{least} from speed"),
        }
    }

    fn action_in_words(&self, action: &Action, depth: u32) -> String {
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
            .chain((action.every > 1).then(|| format!("once in {} times", action.every)))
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
            Effect::Emit { .. }
            | Effect::Damage(_)
            | Effect::Heal(_)
            | Effect::Refill(_)
            | Effect::Mint(_)
            | Effect::Rally { .. }
            | Effect::Dash { .. }
            | Effect::Blink(_)
            | Effect::Brake { .. }
            | Effect::Spawn { .. }
            | Effect::Remove { .. }
            | Effect::Gain(_)
            | Effect::Plus { .. }
            | Effect::Die => self.effect_in_words(effect, depth),
        };
        words += &listed(action.effects.iter().map(effect));
        words.extend(action.base_numbers.describe().map(|damage| format!(", with {damage}")));
        words.extend((action.steal > 0.0).then(|| format!(", stealing {}%", action.steal)));
        words
    }

    fn effects_in_words(&self, effects: &[Effect], depth: u32) -> String {
        listed(effects.iter().map(|effect| self.effect_in_words(effect, depth)))
    }

    /// Describes what `on_hit` or `on_end` effects do other than damage. `None` if they do nothing else.
    fn other_effects(&self, effects: &[Effect], depth: u32) -> Option<String> {
        let in_words = |effect: &Effect| match effect {
            Effect::Damage(_) => None,
            Effect::Apply { .. } => Some(format!("inflicts {}", self.timed_status(effect, depth))),
            Effect::Emit { emission: Emission { form: Form::Area { radius }, on_hit, .. } } => Some(match on_hit[..] {
                [Effect::Damage(share)] if share != 1.0 => {
                    format!("explodes over {radius} m for {}%", brief(share * 100.0))
                }
                _ => listed([format!("explodes over {radius} m")].into_iter().chain(self.other_effects(on_hit, depth))),
            }),
            Effect::Emit { .. }
            | Effect::Heal(_)
            | Effect::Refill(_)
            | Effect::Mint(_)
            | Effect::Rally { .. }
            | Effect::Dash { .. }
            | Effect::Blink(_)
            | Effect::Brake { .. }
            | Effect::Spawn { .. }
            | Effect::Remove { .. }
            | Effect::Gain(_)
            | Effect::Plus { .. }
            | Effect::Die => Some(self.effect_in_words(effect, depth)),
        };
        Some(listed(effects.iter().filter_map(in_words))).filter(|words| !words.is_empty())
    }

    /// Describes the status of an `Apply` or a `Rally`, such as "Plague for 5 s (+40% Damage Taken)".
    fn timed_status(&self, effect: &Effect, depth: u32) -> String {
        let (Effect::Apply { status, seconds, .. } | Effect::Rally { status, seconds, .. }) = *effect else {
            return String::new();
        };
        let stacks = if let Effect::Apply { stacks: stacks @ 2.., .. } = effect {
            format!("{stacks} stacks of ")
        } else {
            String::new()
        };
        match (self.name_of(Source::Status(status)), self.status_in_words(status, depth)) {
            (name, gives) if name == gives => format!("{stacks}{name} for {seconds} s"),
            (name, gives) => format!("{stacks}{name} for {seconds} s ({gives})"),
        }
    }

    fn effect_in_words(&self, effect: &Effect, depth: u32) -> String {
        match *effect {
            Effect::Emit { ref emission } => {
                let on_hit = self.other_effects(&emission.on_hit, depth).map(|words| format!(". A hit {words}"));
                let on_end =
                    self.other_effects(&emission.on_end, depth).map(|words| format!(". Where it ends, it {words}"));
                [Some(emission.describe()), on_hit, on_end].into_iter().flatten().collect()
            }
            Effect::Apply { status, seconds, .. } => format!("{} for {seconds} s", self.status_in_words(status, depth)),
            Effect::Remove { status, stacks: None } => format!("ends {}", self.name_of(Source::Status(status))),
            Effect::Remove { status, stacks: Some(stacks) } => {
                format!("removes {}", self.quantity_in_words(&Quantity::Stacks(status), stacks as f32, Subject::User))
            }
            Effect::Gain(ref amounts) => {
                format!("gains {} for good", listed(amounts.iter().map(|(stat, &amount)| stat.describe(amount).0)))
            }
            Effect::Plus { ref amount, whose } => {
                format!("adds {} {}", amount.gains, self.rate_in_words(amount, whose))
            }
            Effect::Rally { radius, .. } => {
                format!("gives allies within {radius} m {}", self.timed_status(effect, depth))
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
            Effect::Spawn { enemy, count } => format!("brings {count} × {}", self.name_of(Source::Enemy(enemy))),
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
        if self.angles != [0.0] {
            words += &format!(" at {}", listed(self.angles.iter().map(|angle| format!("{angle}°"))));
        } else if self.spread == 360.0 {
            words += " all round";
        } else if count > 1 {
            words += &format!(" over {}°", self.spread);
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
            Self::Undying => "cannot be killed",
        }
    }
}
