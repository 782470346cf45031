//! `headlong rank`, which plays each entry of a kind on the same seeds.

use serde_json::json;

use crate::{
    balance::{Catalog, CatalogEntry, Held, Source},
    cli::{
        args::{Common, RankedKind, RunChoice, Trial},
        output::{Failure, Report},
    },
    lab::{report::Study, study::Ladder},
};

/// Gives the id and name of each entry in `among`, or of every entry if that is empty.
fn entries<T: CatalogEntry>(catalog: &Catalog<T>, among: &[String]) -> Result<Vec<(String, String)>, Failure> {
    among.iter().try_for_each(|id| catalog.named(id).map(drop)).map_err(Failure::Usage)?;
    let all = catalog.iter().map(|entry| (entry.id().to_string(), entry.name().into()));
    Ok(all.filter(|(id, _)| among.is_empty() || among.contains(id)).collect())
}

fn pinning(choice: &RunChoice, pin: String) -> RunChoice {
    RunChoice { pin: choice.pin.iter().cloned().chain([pin]).collect(), ..choice.clone() }
}

/// Plays a batch with each entry, and orders the entries by waves cleared against a baseline.
pub fn run(common: &Common, kind: RankedKind, among: &[String], trial: &Trial) -> Result<Report, Failure> {
    let balance = common.load()?;
    let mut base = trial.choice.clone();
    let (title, entries, pin) = match kind {
        RankedKind::Powers => ("Power", entries(&balance.powers, among)?, "up"),
        RankedKind::Weapons => ("Weapon", entries(&balance.weapons, among)?, "only"),
        RankedKind::Perks => ("Perk", entries(&balance.perks, among)?, "perk"),
        RankedKind::Characters => ("Character", entries(&balance.characters, among)?, ""),
    };
    if kind == RankedKind::Powers {
        base.pin.splice(..0, ["up=none".into(), "down=none".into()]);
    }
    let choose = |id: &String| {
        if kind == RankedKind::Characters {
            RunChoice { character: Some(id.clone()), ..base.clone() }
        } else {
            pinning(&base, format!("{pin}={id}"))
        }
    };
    let mut arms = entries.iter().map(|(id, _)| choose(id).arm(balance.clone())).collect::<Result<Vec<_>, _>>()?;
    // A run with one weapon is weaker than the usual run whatever the weapon, so weapons are compared with a weapon.
    let own = base.arm(balance.clone())?;
    let is_by_the_middle = kind == RankedKind::Weapons && own.run.only.is_none() && arms.len() > 1;
    let own = match own.run.weapons.first().map(|held| held.id).or(balance.weapons.ids().next()) {
        Some(id) if kind == RankedKind::Weapons && own.run.only.is_none() => {
            choose(&id.to_string()).arm(balance.clone())?
        }
        _ => own,
    };
    // The baseline is played too, unless it is one of the entries.
    let listed = arms.iter().position(|arm| arm.run == own.run);
    let outside = match own.run.only.filter(|_| kind == RankedKind::Weapons) {
        Some(id) => balance.name_of(Source::Weapon(Held { id, tier: 1 })),
        None if kind == RankedKind::Powers && own.run.powers.up.is_none() => "no Up power",
        None => "the usual run",
    };
    arms.extend((listed.is_none() && !is_by_the_middle).then_some(own));
    let batches = trial.play(&arms, 20, None)?;
    let baseline = if is_by_the_middle { Ladder::middle(&batches) } else { listed.unwrap_or(entries.len()) };
    let against = &match entries.get(baseline) {
        Some((_, name)) if is_by_the_middle => format!("the middle weapon ({name})"),
        Some((_, name)) => name.clone(),
        None => outside.into(),
    };
    let mut ladder = Ladder::new(&batches[baseline], entries.iter().map(|entry| entry.1.clone()).zip(&batches));
    ladder.sort();
    let ranked = ladder.rungs.iter().map(|rung| {
        let id =
            batches.iter().zip(&entries).find(|(batch, _)| std::ptr::eq(*batch, rung.batch)).map(|(_, entry)| &entry.0);
        let mut entry = rung.json();
        entry["id"] = json!(id);
        entry["name"] = json!(rung.name);
        entry["powers"] = json!(rung.batch.powers());
        entry
    });
    let json = json!({ "baseline": batches[baseline].options, "entries": ranked.collect::<Vec<_>>() });
    let table =
        ladder.table(format!("{title}s, by the waves that {} clears with each", batches[0].player), title, against);
    ladder.rungs.retain(|rung| !std::ptr::eq(rung.batch, &batches[baseline]));
    let study = Study {
        title: format!("{title}s, ranked"),
        verdicts: ladder.verdicts(against, ["Stronger than", "Weaker than"]),
        tables: vec![table.clone()],
    };
    Ok(trial.conclude(study, &batches, &table, json))
}
