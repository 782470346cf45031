//! Describes entries in words, which are built from their data so that the two always agree.

use super::words::{TextLine, Tone, brief, capitalised, listed, numeral};
use crate::{
    balance::{
        Balance,
        content::{
            action::{Action, Effect, Subject, Trigger},
            amount::Link,
            body::{Brain, Enemy, Quirk, Stance, Traits},
            emission::Form,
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
            Brain::Follow(_) => "Follows whoever brought it".into(),
            Brain::Orbit { .. } => "Circles whoever brought it".into(),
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
                        Effect::Emit { .. } | Effect::Brake { .. } | Effect::Deploy { .. } => return true,
                        _ if action.on == Subject::Other && effect.needs_a_body() => return true,
                        Effect::Apply { status, .. } if !sources.contains(&Source::Status(status)) => {
                            sources.push(Source::Status(status))
                        }
                        Effect::Apply { .. } | Effect::Rally { .. } | Effect::Spawn { .. } | Effect::Mint(_) => {}
                        Effect::Damage(_) | Effect::Heal(_) | Effect::Refill(_) | Effect::Die => {}
                        Effect::Dash { .. } | Effect::Blink(_) | Effect::Push(_) => {}
                        Effect::Remove { .. } | Effect::Gain(_) | Effect::Plus { .. } => {}
                    }
                }
            }
        }
        false
    }

    /// Gives a line for each thing that `traits` gives, in lower case.
    pub(super) fn traits_in_words(&self, traits: &Traits, depth: u32) -> Vec<TextLine> {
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
            (tag, 0.0) => format!("cannot take anything tagged {tag}"),
            (tag, weight) => format!("anything tagged {tag} is offered ×{weight} as often"),
        });
        (behaviour.chain(leanings).map(|words| TextLine(words, Tone::Plain)))
            .chain(stats.map(|TextLine(words, tone)| TextLine(words + &scope, tone)))
            .chain(times(traits.size, "size", Tone::Plain))
            .collect()
    }

    /// Describes what a status gives, or gives its name if it gives nothing or `depth` has run out.
    pub(super) fn status_in_words(&self, id: StatusId, depth: u32) -> String {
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
