//! The warnings about effects and what they send out.

use super::{CAP_HELP, LOB_HELP, Lint};
use crate::{
    balance::{
        Affects,
        content::{
            action::Effect,
            body::Physique,
            emission::{Emission, Fires, Flight, Form, Path, Snare},
        },
        estimate::BURNS_A_SECOND,
    },
    rules::{TICKS_PER_SECOND, ticks},
};

impl Lint<'_> {
    /// Checks a list of effects, and all that they send out.
    pub(super) fn effects(&mut self, path: &str, effects: &[Effect], is_a_power: bool) {
        for (index, effect) in effects.iter().enumerate() {
            if matches!(effect, Effect::Plus { .. }) && effects[index..].iter().find_map(Effect::takes_a_plus).is_none()
            {
                let help =
                    "put it before what deals damage, or before a `Heal`, `Refill` or `Mint`. For a stat, use `links`";
                self.warn(&format!("{path}.{index}"), "this adds to nothing", help);
            }
            if let Effect::Deploy { ally, count, at_most, .. } = *effect {
                if self
                    .balance
                    .enemies
                    .get(ally)
                    .is_some_and(|ally| ally.is_announced() || ally.body == Physique::Rigid)
                {
                    let message = format!("as an ally, `{ally}` has no powers, is no boss and is not rigid");
                    self.warn(&format!("{path}.{index}.ally"), message, "give the ally an entry of its own");
                }
                if count > at_most {
                    self.warn(
                        &format!("{path}.{index}.count"),
                        format!("only {at_most} of these stay"),
                        "raise `at_most`",
                    );
                }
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
    pub(super) fn emission(&mut self, field: &dyn Fn(&str) -> String, emission: &Emission, is_a_power: bool) {
        let form = field("form");
        let on_end = field("on_end");
        match emission.form {
            Form::Shot { flight } => self.flight(field, emission, flight),
            Form::Trap { snare } => self.snare(&form, snare, is_a_power),
            Form::Zone { zone, .. } => {
                if zone.affects != Affects::Foes && matches!(emission.on_hit[..], [Effect::Damage(1.0)]) {
                    self.warn(
                        &form,
                        "this hurts its own side",
                        "give it an `on_hit` of its own, or leave `affects` out",
                    );
                }
            }
            Form::Touch { .. }
            | Form::Thrust { .. }
            | Form::Sweep { .. }
            | Form::Ram { .. }
            | Form::Beam { .. }
            | Form::Area { .. } => {
                if !emission.on_end.is_empty() {
                    self.warn(
                        &on_end,
                        "this does nothing, since only a `Shot`, a `Trap` or a `Zone` has an end",
                        "use `on_hit`",
                    );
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
}
