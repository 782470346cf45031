//! Finds what is valid but cannot do what it says. A warning never keeps a balance from loading.

use std::collections::BTreeSet;

use crate::{
    balance::{
        Balance,
        content::{
            action::{Action, Aim, Condition, Cue, Effect, Subject, Trigger},
            body::Physique,
            emission::{Emission, Fires, Flight, Form, Path, Snare},
            ids::{EnemyId, Source},
            planet::Planet,
            weapon::{Held, Weapon},
        },
        estimate::BURNS_A_SECOND,
    },
    rules::{ROOM_FOR_BOSSES, SpeedLaw, TICKS_PER_SECOND, ticks},
    schema::{Diagnostic, Diagnostics, Value, choices_help},
};

/// The number of warnings at which the search stops adding more.
const MAX_WARNINGS: usize = 200;

impl Balance {
    /// Gives every warning, sorted by file name and by place in the file.
    pub fn warnings(&self) -> Diagnostics {
        let mut lint = Lint { balance: self, found: [&self.raw.strays[..], &self.sheet.warnings].concat() };
        let sources = (self.statuses.ids().map(Source::Status))
            .chain(self.weapons.ids().map(|id| Source::Weapon(Held { id, tier: 1 })))
            .chain(self.perks.ids().map(Source::Perk))
            .chain(self.characters.ids().map(Source::Character))
            .chain(self.enemies.ids().map(Source::Enemy));
        for source in sources {
            lint.traits(source);
        }
        lint.tags();
        for weapon in self.weapons.iter() {
            lint.weapon(weapon);
        }
        for power in self.powers.iter() {
            lint.effects(&format!("powers.{}.effects", power.id), &power.effects, true);
        }
        for enemy in self.enemies.iter() {
            let on_hit = enemy.touch.as_ref().map_or(&[][..], |touch| &touch.on_hit);
            lint.effects(&format!("enemies.{}.touch.on_hit", enemy.id), on_hit, false);
        }
        for planet in self.planets.iter() {
            for number in 1..=planet.waves.len() as u32 {
                lint.wave(planet, number);
            }
        }
        let mut found = lint.found;
        found.sort_by_key(|warning| (warning.file.clone(), warning.place.as_ref().map(|place| place.span.start)));
        Diagnostics(found)
    }
}

/// Collects the warnings of one balance. Each method checks one kind of value, at the path that it is given.
struct Lint<'a> {
    balance: &'a Balance,
    found: Vec<Diagnostic>,
}

impl Lint<'_> {
    /// Warns of the value at `path`, or of the nearest one that encloses it.
    fn warn(&mut self, path: &str, message: impl Into<String>, help: impl Into<String>) {
        let Some(row) = self.balance.sheet.nearest(path).filter(|_| self.found.len() < MAX_WARNINGS) else { return };
        let new = Diagnostic::at(&row.place, message).help(help).warning();
        // A value that is written once for all tiers is met once for each.
        let span = |warning: &Diagnostic| warning.place.as_ref().map(|place| place.span.clone());
        if !self.found.iter().any(|old| (&old.file, span(old), &old.message) == (&new.file, span(&new), &new.message)) {
            self.found.push(new);
        }
    }

    /// Warns of each tag that is asked for and that no entry has, as when it is misspelt.
    fn tags(&mut self) {
        let sheet = &self.balance.sheet;
        let texts = || {
            sheet
                .rows()
                .iter()
                .filter_map(|row| if let Value::Text(text) = &row.value { Some((row, text)) } else { None })
        };
        let parent = |path: &'_ str| path.rsplit_once('.').map_or(String::new(), |(parent, _)| parent.into());
        let given: BTreeSet<&str> =
            texts().filter(|(row, _)| parent(&row.path).ends_with(".tags")).map(|(_, tag)| &**tag).collect();
        for (row, tag) in texts().filter(|(_, tag)| !given.contains(&***tag)) {
            let variant = sheet.get(&parent(&row.path)).map(|parent| parent.value.to_string()).unwrap_or_default();
            if row.path.ends_with(".tag")
                || row.path.ends_with(".only_for")
                || ["Held", "Tagged", "By"].contains(&&*variant)
            {
                let help =
                    if given.is_empty() { "add it to an entry's `tags`".into() } else { choices_help(tag, &given) };
                self.warn(&row.path, format!("no entry has the tag `{tag}`"), help);
            }
        }
    }

    fn traits(&mut self, source: Source) {
        let balance = self.balance;
        let path = source.path();
        let Some(traits) = balance.traits(source) else { return };
        for (index, action) in traits.actions.iter().enumerate() {
            self.action(&format!("{path}.actions.{index}"), source, action);
        }
        for (index, stance) in traits.stances.iter().enumerate() {
            let path = format!("{path}.stances.{index}");
            self.conditions(&path, &stance.only_if);
            if let Some(roll) = stance.only_if.iter().position(|condition| matches!(condition, Condition::Chance(_))) {
                let help = "roll in an action that applies the status";
                self.warn(&format!("{path}.only_if.{roll}"), "`Chance` always holds in a stance", help);
            }
            if balance.statuses.get(stance.status).is_some_and(|status| status.burns > 0.0) {
                let message = format!("`{}` will not burn, since a stance has no attack to burn by", stance.status);
                self.warn(&format!("{path}.status"), message, "give it with an action's `Apply`");
            }
        }
    }

    fn action(&mut self, path: &str, source: Source, action: &Action) {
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

    fn conditions(&mut self, path: &str, conditions: &[Condition]) {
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

    fn weapon(&mut self, weapon: &Weapon) {
        let path = format!("weapons.{}", weapon.id);
        let sheet = &self.balance.sheet;
        for (index, tier) in weapon.tiers.iter().enumerate() {
            // A tier's field may be written once on the weapon.
            let field = |name: &str| {
                let own = format!("{path}.tiers.{index}.{name}");
                if sheet.get(&own).is_some() { own } else { format!("{path}.{name}") }
            };
            self.emission(&field, &tier.emission, false);
            if tier.explosion.is_some() && tier.emission.form.is_lobbed() {
                self.warn(&field("explosion"), "this never explodes, since a lobbed shot hits nothing", LOB_HELP);
            }
        }
    }

    fn effects(&mut self, path: &str, effects: &[Effect], is_a_power: bool) {
        for (index, effect) in effects.iter().enumerate() {
            if matches!(effect, Effect::Plus { .. }) && index + 1 == effects.len() {
                self.warn(
                    &format!("{path}.{index}"),
                    "this adds to nothing",
                    "put it before the effects that it is for",
                );
            }
            if let Effect::Emit { emission } = effect {
                self.emission(&|name| format!("{path}.{index}.{name}"), emission, is_a_power);
            }
            if let Effect::Apply { status, seconds, .. } | Effect::Rally { status, seconds, .. } = *effect
                && self.balance.statuses.get(status).is_some_and(|status| status.burns > 0.0)
                && ticks(seconds) < TICKS_PER_SECOND / BURNS_A_SECOND
            {
                let message = "this ends before the burn's first pulse, unless it is renewed";
                self.warn(&format!("{path}.{index}.seconds"), message, "make it last at least 0.5 s");
            }
        }
    }

    /// Checks an emission and its effects. `field` gives the path of one of the emission's fields.
    fn emission(&mut self, field: &dyn Fn(&str) -> String, emission: &Emission, is_a_power: bool) {
        let form = field("form");
        let on_end = field("on_end");
        match emission.form {
            Form::Shot { flight } => self.flight(field, emission, flight),
            Form::Trap { snare } => self.snare(&form, snare, is_a_power),
            Form::Touch { .. }
            | Form::Thrust { .. }
            | Form::Sweep { .. }
            | Form::Ram { .. }
            | Form::Beam { .. }
            | Form::Area { .. } => {
                if !emission.on_end.is_empty() {
                    self.warn(&on_end, "this does nothing, since only a `Shot` or a `Trap` has an end", "use `on_hit`");
                }
            }
        }
        if let Some(index) = emission.on_end.iter().position(Effect::needs_a_body) {
            let help = "put it in the `on_hit` of an `Emit(form: Area(…))`";
            self.warn(&format!("{on_end}.{index}"), "this does nothing, since `on_end` acts on the ground", help);
        }
        let count = emission.pellets * emission.angles.len() as u32;
        let cap = self.balance.rules.caps.shots;
        if emission.form.lasts() && count > cap {
            let message = format!("this sends out {count} at once, and `rules.caps.shots` allows {cap}");
            self.warn(&field("pellets"), message, CAP_HELP);
        }
        self.effects(&field("on_hit"), &emission.on_hit, is_a_power);
        self.effects(&on_end, &emission.on_end, is_a_power);
    }

    fn flight(&mut self, field: &dyn Fn(&str) -> String, emission: &Emission, flight: Flight) {
        if flight.path == Path::Lob && emission.on_end.is_empty() {
            self.warn(&field("form"), "this does nothing, since a lobbed shot hits nothing", LOB_HELP);
        } else if flight.path == Path::Lob && !matches!(emission.on_hit[..], [] | [Effect::Damage(1.0)]) {
            self.warn(&field("on_hit"), "this does nothing, since a lobbed shot hits nothing", LOB_HELP);
        }
        if matches!(flight.path, Path::Lob | Path::Return) && flight.pierce + flight.bounce > 0 {
            let message = format!("a shot with `path: {:?}` never pierces or bounces", flight.path);
            self.warn(&field("form"), message, "leave `pierce` and `bounce` out");
        }
    }

    fn snare(&mut self, path: &str, snare: Snare, is_a_power: bool) {
        let fuse = if let Fires::AfterFuse(seconds) = snare.fires { seconds } else { 0.0 };
        if ticks(fuse.max(snare.arm)) > ticks(snare.lasts).max(1) {
            let message = format!("this trap is gone after {} s, before it can go off", snare.lasts);
            self.warn(path, message, "raise `lasts`");
        }
        if snare.fires == Fires::OnPress && !is_a_power {
            let message = "this trap never goes off, since only a power has a key";
            self.warn(&format!("{path}.fires"), message, "use `OnContact` or `AfterFuse`");
        }
    }

    fn wave(&mut self, planet: &Planet, number: u32) {
        let balance = self.balance;
        let wave = planet.wave(number);
        let path = format!("planets.{}.waves.{}", planet.id, number - 1);
        // A spawn counts against the caps from its mark on, so those that are marked together can never all fit.
        let mark_time = balance.rules.spawning.mark_time;
        let draws = wave.draws_at_start.max(wave.draws_at_end) * mark_time;
        let shares = balance.shares(planet, number);
        let drawn = shares.iter().filter(|(_, share)| *share > 0.0).map(|(recruit, share)| {
            (recruit.enemy, recruit.pack as f32 * (draws * share / 100.0), recruit.pack as f32)
        });
        self.crowding(&path, planet, drawn);
        for (&enemy, &weight) in &wave.weights {
            let first_wave = planet.first_wave(enemy);
            if weight > 0.0 && first_wave > number {
                let message = format!("`{enemy}` is not drawn before wave {first_wave}");
                self.warn(&format!("{path}.weights.{enemy}"), message, "lower its `first_wave` on the roster");
            }
        }
        for (index, spawn) in wave.scripted.iter().enumerate() {
            let path = format!("{path}.scripted.{index}");
            let together = wave.scripted[..=index].iter().filter(|other| (other.at - spawn.at).abs() <= mark_time);
            self.crowding(&path, planet, together.map(|other| (other.enemy, other.count as f32, 0.0)));
            if spawn.at + mark_time > wave.duration {
                let message = match balance.enemies.get(spawn.enemy).is_some_and(|enemy| enemy.boss) {
                    true => "this boss arrives after the wave's time is up, so it pays nothing",
                    false => "this arrives after the wave's time is up, if at all",
                };
                self.warn(&format!("{path}.at"), message, format!("a spawn is marked for {mark_time} s first"));
            }
        }
    }

    /// Warns if `arrivals` exceed the caps on enemies, or if one is wider than the planet.
    ///
    /// Each arrival is an enemy, how many of it are marked at a time on average, and how many come in one pack.
    fn crowding(&mut self, path: &str, planet: &Planet, arrivals: impl Iterator<Item = (EnemyId, f32, f32)>) {
        let balance = self.balance;
        let arrivals: Vec<_> =
            arrivals.filter_map(|(id, marked, pack)| Some((balance.enemies.get(id)?, marked, pack))).collect();
        let caps = &balance.rules.caps;
        for (name, cap, only_rigid) in [("enemies", caps.enemies, false), ("rigid_enemies", caps.rigid_enemies, true)] {
            let counted = arrivals.iter().filter(|(enemy, ..)| !only_rigid || enemy.body == Physique::Rigid);
            let marked: f32 = counted.clone().map(|(_, marked, _)| marked).sum();
            let most = counted.clone().map(|(.., pack)| *pack).fold(marked, f32::max).round() as u32;
            let extra = if counted.clone().all(|(enemy, ..)| enemy.is_announced()) { ROOM_FOR_BOSSES } else { 0 };
            if most > cap + extra {
                self.warn(path, format!("this brings {most} at once, and `rules.caps.{name}` allows {cap}"), CAP_HELP);
            }
        }
        for (enemy, ..) in arrivals.iter().filter(|(enemy, ..)| 2.0 * enemy.radius > planet.size.min_element()) {
            let message = format!("`{}` is wider than `{}`", enemy.id, planet.id);
            self.warn(path, message, "lower its `radius`, or raise the planet's `size`");
        }
    }
}

const CAP_HELP: &str = "what does not fit is skipped: ask for fewer, or raise the cap";
const LOB_HELP: &str = "give it `on_end: [Emit(form: Area(radius: 2))]`, which has an `on_hit` of its own";
