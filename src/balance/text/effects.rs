//! Describes effects, and what they send out or deploy.

use super::words::{brief, listed};
use crate::balance::{
    Balance,
    content::{
        action::{Effect, Subject},
        amount::Quantity,
        body::{Brain, Enemy, Traits},
        emission::{Emission, Fires, Flight, Form, Path, Snare},
        ids::Source,
        zone::{Affects, Way, Zone},
    },
};

impl Balance {
    /// Describes effects that act on their user.
    pub(super) fn effects_in_words(&self, effects: &[Effect], depth: u32) -> String {
        self.list_in_words(effects, |effect| Some(self.effect_in_words(effect, depth)))
    }

    /// Lists `effects`, each as `in_words` has it. A `Plus` is named for what it adds to in those after it.
    pub(super) fn list_in_words(&self, effects: &[Effect], in_words: impl Fn(&Effect) -> Option<String>) -> String {
        listed(effects.iter().enumerate().filter_map(|(index, effect)| {
            let Effect::Plus { amount, whose } = effect else { return in_words(effect) };
            let unit = effects[index..].iter().find_map(Effect::takes_a_plus)?;
            Some(format!("adds {} {unit} {}", amount.gains, self.rate_in_words(amount, *whose)))
        }))
    }

    /// Describes an effect that acts on a foe, and says so wherever it could be taken to act on the user.
    pub(super) fn on_a_foe_in_words(&self, effect: &Effect, depth: u32) -> String {
        let words = self.effect_in_words(effect, depth);
        match effect {
            Effect::Die => "kills the foe, for no points".into(),
            Effect::Gain(_) => words.replacen("gains", "gives the foe", 1),
            _ if effect.needs_a_body() && !matches!(effect, Effect::Push(_)) => format!("on the foe, {words}"),
            _ => words,
        }
    }

    /// Describes what `on_hit` or `on_end` effects do other than damage. `None` if they do nothing else.
    pub(super) fn other_effects(&self, effects: &[Effect], depth: u32) -> Option<String> {
        let in_words = |effect: &Effect| match effect {
            Effect::Damage(_) => None,
            Effect::Apply { .. } => Some(format!("inflicts {}", self.timed_status(effect, depth))),
            Effect::Emit { emission: Emission { form: Form::Area { radius }, on_hit, .. } } => Some(match on_hit[..] {
                [Effect::Damage(share)] if share != 1.0 => {
                    format!("explodes over {radius} m for {}%", brief(share * 100.0))
                }
                _ => listed([format!("explodes over {radius} m")].into_iter().chain(self.other_effects(on_hit, depth))),
            }),
            _ => Some(self.on_a_foe_in_words(effect, depth)),
        };
        Some(self.list_in_words(effects, in_words)).filter(|words| !words.is_empty())
    }

    /// Describes the status of an `Apply` or a `Rally`, such as "Plague for 5 s (+40% Damage Taken)".
    pub(super) fn timed_status(&self, effect: &Effect, depth: u32) -> String {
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

    /// Describes one effect. `depth` is how many more levels of statuses and allies are spelled out.
    pub(super) fn effect_in_words(&self, effect: &Effect, depth: u32) -> String {
        match *effect {
            Effect::Emit { emission: ref emission @ Emission { form: Form::Zone { zone, .. }, .. } } => {
                let on_end =
                    self.other_effects(&emission.on_end, depth).map(|words| format!(". As it ends, it {words}"));
                format!("{} that {}", emission.describe(), self.zone_in_words(zone, &emission.on_hit, depth))
                    + &on_end.unwrap_or_default()
            }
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
            Effect::Plus { .. } => unreachable!("`list_in_words` describes a `Plus`"),
            Effect::Rally { radius, .. } => {
                format!("gives allies within {radius} m {}", self.timed_status(effect, depth))
            }
            Effect::Blink(metres) => format!("blinks {metres} m ahead"),
            Effect::Brake { radius, .. } => format!("stops dead, and its speed throws back all within {radius} m"),
            Effect::Dash { speed, back: true, .. } => format!("turns right round, at {speed} m/s"),
            Effect::Dash { speed, .. } => format!("dashes at {speed} m/s"),
            Effect::Damage(_) => "hurts its user".into(),
            Effect::Heal(0.0) => "heals".into(),
            Effect::Refill(0.0) => "restores Aura".into(),
            Effect::Mint(0.0) => "drops points".into(),
            Effect::Heal(amount) => format!("heals {amount}"),
            Effect::Refill(amount) => format!("restores {amount} Aura"),
            Effect::Mint(1.0) => "drops 1 more point".into(),
            Effect::Mint(points) => format!("drops {points} more points"),
            Effect::Spawn { enemy, count } => format!("brings {count} × {}", self.name_of(Source::Enemy(enemy))),
            Effect::Die => "dies".into(),
            Effect::Push(speed @ ..0.0) => format!("pulls at {} m/s", -speed),
            Effect::Push(speed) => format!("pushes at {speed} m/s"),
            Effect::Deploy { ally, count, seconds, at_most, lure } => {
                let name = self.name_of(Source::Enemy(ally));
                let mut words =
                    if count == 1 { format!("deploys 1 {name}") } else { format!("deploys {count} × {name}") };
                words.extend((seconds < 3600.0).then(|| format!(" for {seconds} s")));
                words.extend((at_most < 64).then(|| format!(", up to {at_most} at once")));
                let lure = (lure > 0.0).then(|| format!("draws foes within {lure} m"));
                let does = self.enemies.get(ally).filter(|_| depth > 0).map(|ally| self.ally_in_words(ally, depth - 1));
                let does: Vec<String> = lure.into_iter().chain(does.into_iter().flatten()).collect();
                words + &if does.is_empty() { String::new() } else { format!(" ({})", does.join("; ")) }
            }
        }
    }

    /// Describes how an ally moves, and what it does.
    fn ally_in_words(&self, ally: &Enemy, depth: u32) -> Vec<String> {
        let walk = match ally.brain {
            Brain::Still => None,
            Brain::Follow(_) => Some("follows".into()),
            Brain::Orbit { radius, .. } => Some(format!("orbits at {radius} m")),
            Brain::Chase | Brain::Intercept(_) | Brain::KeepAway(_) | Brain::Raid(_) => Some("hunts".into()),
        };
        let touch = ally.touch.as_ref().map(|touch| {
            let more = self.other_effects(&touch.on_hit, depth);
            listed([format!("strikes what it touches every {} s", touch.cooldown)].into_iter().chain(more))
        });
        let weapons = ally.weapons.iter().map(|&held| format!("uses {}", self.title_of(Source::Weapon(held))));
        let traits = Traits { stats: Default::default(), ..ally.traits.clone() };
        let traits = self.traits_in_words(&traits, depth).into_iter().map(|line| line.0);
        walk.into_iter().chain(touch).chain(weapons).chain(traits).collect()
    }

    /// Describes what a zone does to those inside, such as "hurts foes every 0.5 s".
    fn zone_in_words(&self, zone: Zone, on_hit: &[Effect], depth: u32) -> String {
        let whom = match zone.affects {
            Affects::Foes => "foes",
            Affects::Friends => "friends",
            Affects::All => "anyone",
        };
        let way = match zone.way {
            Way::Outward => "out",
            Way::Inward => "in",
            Way::Ahead => "along",
            Way::Onward => "on",
            Way::Reflected => "back",
        };
        let every = if zone.every > 0.0 { format!(" every {} s", zone.every) } else { String::new() };
        self.list_in_words(on_hit, |effect| {
            Some(match *effect {
                Effect::Damage(_) => format!("hurts {whom}{every}"),
                Effect::Heal(amount) => format!("heals {whom} by {amount}{every}"),
                Effect::Apply { .. } => format!("gives {whom} {}", self.timed_status(effect, depth)),
                Effect::Push(speed @ 0.0..) => format!("sweeps {whom} {way} at {speed} m/s"),
                Effect::Dash { speed, back: false, .. } => format!("throws {whom} {way} at {speed} m/s"),
                _ => format!("{} for {whom}{every}", self.effect_in_words(effect, depth)),
            })
        })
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
            Form::Zone { zone, lasts, follows } => {
                let time = if lasts < 3600.0 { format!(" for {lasts} s") } else { String::new() };
                format!("{} a {} m zone{time}", if follows { "carries" } else { "leaves" }, zone.radius)
            }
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
