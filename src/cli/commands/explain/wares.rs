//! `explain weapon` and `explain perk`: the card that a player sees, with figures that are measured in the arena.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::{Map, Value, json};

use crate::{
    arena::Trial,
    balance::{Balance, Held, Meeting, Source, TextLine, Weapon, numeral},
    cli::{
        args::StatList,
        output::{Failure, Report, num, table},
    },
    lab::measuring::{
        Build, Figure, Measurements,
        card::{self, CardLine},
    },
    rules::{Approach, SpeedLaw, Stats},
    run::{Gain, Run, Ware},
};

/// The letters in a line of a card that has a name and a value.
const CARD_WIDTH: usize = 44;

/// A run that wares are offered to.
struct Customer<'a> {
    balance: &'a Arc<Balance>,
    run: Run,
    measurements: Measurements,
}

impl Customer<'_> {
    /// Gives the damage a second that `ware` adds in each trial.
    fn added(&mut self, ware: Ware) -> [f32; 4] {
        let builds = Build::before_and_after(self.balance, &self.run, ware);
        let values = |trial| Figure::Added(builds.clone(), trial).values(self.balance, &mut self.measurements, None);
        Trial::ALL.map(values).map(|values| values.unwrap_or_default()[1])
    }

    /// Gives [`Self::added`] by the name of each trial.
    fn measured(&mut self, ware: Ware) -> Map<String, Value> {
        let names = Trial::ALL.map(|trial| format!("{trial:?}").to_lowercase());
        names.into_iter().zip(self.added(ware).map(Value::from)).collect()
    }

    /// Gives the text of the card that the shop would show.
    fn card(&mut self, ware: Ware) -> String {
        let balance = self.balance;
        let mut after = self.run.clone();
        after.add(ware);
        let entry =
            |name: &str, TextLine(value, _)| format!("{name} {value:>0$}", CARD_WIDTH.saturating_sub(name.len() + 1));
        let lines = card::ware(balance, &self.run, ware).into_iter().chain(card::changes(balance, [&self.run, &after]));
        let lines = lines.filter_map(|line| match line {
            CardLine::Caption(caption) => Some(format!("\n{}", caption.to_uppercase())),
            CardLine::Words(TextLine(words, _)) => Some(words),
            CardLine::Value(name, value) => Some(entry(name, value)),
            CardLine::Measured(name, figure) => Some(entry(name, figure.text(balance, &mut self.measurements, None)?)),
        });
        let head = format!(
            "{}\n{} · TIER {}\n",
            balance.name_of(ware.source()),
            ware.kind().to_uppercase(),
            numeral(ware.tier(balance))
        );
        [head].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }

    /// Says what the figures were measured on.
    fn method(&self, detail: &str) -> String {
        let name = &self.run.character(self.balance).name;
        format!("Damage a second is measured in the arena, against one dummy and against twelve, for {name} {detail}.")
    }
}

/// Shows a perk's card for the first character, who holds only the weapons `with`.
pub fn perk(balance: &Arc<Balance>, id: &str, with: &[String]) -> Result<Report, Failure> {
    let perk = balance.perks.named(id).map_err(Failure::Usage)?;
    let held = with.iter().map(|id| balance.weapons.named(id).map(|weapon| Held { id: weapon.id, tier: 1 }));
    let run = Run { weapons: held.collect::<Result<_, _>>().map_err(Failure::Usage)?, ..Run::empty_handed(balance) };
    if with.len() > run.weapon_slots(balance) {
        return Err(Failure::Usage(format!(
            "`--with` names {} weapons, and there are {} slots",
            with.len(),
            run.weapon_slots(balance)
        )));
    }
    let mut customer = Customer { balance, run, measurements: Measurements::default() };
    let card = customer.card(Ware::Perk(perk.id));
    let holding = match with {
        [] => "with no weapon. `--with ID` adds one".into(),
        _ => format!("with {}", with.join(", ")),
    };
    let measured = customer.measured(Ware::Perk(perk.id));
    let json = json!({ "id": perk.id, "tier": perk.tier, "price": perk.price, "card": card, "measured": measured });
    Ok(Report::new(format!("{card}\n\n{}", customer.method(&holding)), json))
}

/// Gives the first character, who holds nothing and has the `given` stats in place of its own.
fn wielder(balance: &Balance, given: &StatList) -> Run {
    let run = Run::empty_handed(balance);
    let (source, own, wanted) = (Source::Character(run.character), run.stats(balance), given.stats());
    let gains = BTreeSet::from_iter(given.named()).into_iter().map(|stat| Gain {
        source,
        stat,
        amount: wanted[stat] - own[stat],
    });
    Run { gains: gains.collect(), ..run }
}

/// Shows a weapon's card, one hit step by step, and each tier.
pub fn weapon(
    balance: &Arc<Balance>,
    weapon: &Weapon,
    number: u32,
    given: &StatList,
    relative_speed: Option<f32>,
) -> Result<Report, Failure> {
    let (rules, stats) = (&balance.rules, &given.stats());
    let tier = weapon.named_tier(number).map_err(|(message, help)| Failure::Usage(format!("{message}; {help}")))?;
    let kind = tier.emission.kind();
    let speed_for = |kind| relative_speed.or(rules.velocity.baseline(kind)).unwrap_or(0.0);
    let attack = rules.attack(&tier.base_numbers, stats);
    let hit = rules.hit(attack, 1.0, Approach::head_on(kind, speed_for(kind)), false, &Stats::default(), f32::MAX);
    let (kind_name, launch_speed) = match tier.emission.form.kind() {
        SpeedLaw::Melee => ("melee", None),
        SpeedLaw::Projectile { launch_speed } => ("projectile", Some(launch_speed)),
        SpeedLaw::Unscaled => ("other", None),
    };
    let steps = (1..).zip(hit.explained()).map(|(step, (name, working))| [format!("{step}"), name.into(), working]);
    let mut customer = Customer { balance, run: wielder(balance, given), measurements: Measurements::default() };
    let ware = |tier| Ware::Weapon(Held { id: weapon.id, tier });
    let tiers = (1..).zip(&weapon.tiers).map(|(number, tier)| {
        let [fleeing, standing, charging, crowd] = customer.added(ware(number)).map(num);
        let damage = rules.attack(&tier.base_numbers, stats).damage();
        let (cooldown, reach) = (rules.weapon_cooldown(tier.cooldown, stats), rules.reach(tier.range, stats));
        [format!("{number}"), num(damage), num(cooldown), num(reach), fleeing, standing, charging, crowd]
    });
    let tiers = table(["Tier", "Damage", "Cooldown s", "Reach m", "Fleeing", "Standing", "Charging", "Crowd"], tiers);
    let card = customer.card(ware(number));
    let scalings: String = tier.base_numbers.scalings().map(|scaling| format!(", {scaling}")).collect();
    let text = format!(
        "{card}\n\n{}, tier {number}: {kind_name}, base damage {}{scalings}\n\n{}\n\n{tiers}\n\n{}\n\
         The steps go by the stats that are given, and any other is 0.",
        weapon.name,
        num(tier.base_numbers.damage),
        table(["", "Step", "Working"], steps),
        customer.method("with only this weapon and any stats that are given"),
    );
    let json = json!({
        "id": weapon.id, "tier": number, "tiers": weapon.tiers.len(), "kind": kind_name,
        "base_damage": tier.base_numbers.damage, "scaling": tier.base_numbers.scaling, "damage": attack.damage(),
        "crit_chance": attack.crit_chance, "crit_multiplier": attack.crit_multiplier,
        "launch_speed": launch_speed, "relative_speed": hit.speed.relative_speed, "velocity_multiplier": hit.speed.multiplier,
        "life_steal": attack.life_steal, "knockback": attack.knockback, "pellets": tier.emission.pellets,
        "range": rules.reach(tier.range, stats), "cooldown": rules.weapon_cooldown(tier.cooldown, stats),
        "dps": balance.damage_per_second(&tier.action(), stats, Meeting::AtSpeed(speed_for(tier.emission.form.kind()))),
        "card": card, "measured": customer.measured(ware(number)),
    });
    Ok(Report::new(text, json))
}
