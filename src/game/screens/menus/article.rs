//! The codex's page for one entry.

use bevy::prelude::*;

use super::{lobby, picker};
use crate::{
    arena::Trial,
    balance::{Brain, Enemy, Held, Meeting, Perk, Power, Source, TextLine, Tone, Weapon, brief, numeral},
    game::{
        canvas::palette::{BRIGHT, GOLD},
        screens::ui::{
            cards,
            page::Page,
            widgets::{bold, filler, heading, left_row, meter, plain, shortened, square, stack},
        },
        view::{heat, look_of},
    },
    lab::measuring::{Build, Figure, card},
    rules::stolen,
    run::{Pace, Run, Ware},
};

const MOST_ROWS: usize = 8;

/// Draws the article for `entry`. Gives `None` if the balance does not have it.
pub fn draw(page: &mut Page, entry: Source) -> Option<()> {
    let balance = page.balance;
    if let Source::Character(id) = entry {
        lobby::describe(page, balance.characters.get(id)?);
        return Some(());
    }
    page.nest(left_row(6.0), |page| {
        page.icon(entry, 84.0);
        page.add(heading(balance.name_of(entry), 32.0, look_of(balance, entry).color));
    });
    match entry {
        Source::Weapon(held) => weapon(page, balance.weapons.get(held.id)?),
        Source::Power(id) => power(page, balance.powers.get(id)?),
        Source::Perk(id) => perk(page, balance.perks.get(id)?),
        Source::Enemy(id) => enemy(page, balance.enemies.get(id)?),
        Source::Status(_) | Source::Character(_) | Source::Planet(_) => {}
    }
    Some(())
}

/// Adds a dim line of text.
fn aside(page: &mut Page, words: impl Into<String>) {
    page.lines([TextLine(words.into(), Tone::Aside)], 15.0);
}

/// Gives the run that the codex measures with: the player's, or else a character who holds nothing.
fn wielder(page: &Page) -> Run {
    if page.cx.session.is_attract() { Run::empty_handed(page.balance) } else { page.run.clone() }
}

/// Adds a table's cells with the damage a second that `ware` adds to `run` in each trial.
fn added_damage(page: &mut Page, run: &Run, ware: Ware) {
    let builds = Build::before_and_after(page.balance, run, ware);
    for trial in Trial::ALL {
        cards::figure(page, Figure::Added(builds.clone(), trial), 16.0);
    }
}

fn weapon(page: &mut Page, weapon: &Weapon) {
    let balance = page.balance;
    let rules = &page.balance.rules;
    let run = Run { weapons: Vec::new(), ..wielder(page) };
    let stats = wielder(page).stats_for(balance, Source::Weapon(Held { id: weapon.id, tier: 1 }));
    page.lines(balance.describe_weapon(weapon), 15.0);
    page.nest(Node { width: px(420), ..stack(2.0) }, |page| {
        cards::lines(page, card::attack(balance, &weapon.tiers[0], &stats), 17.0)
    });
    page.add(square(4.0));
    let mut differences = Vec::new();
    let meeting = |pace: Pace| Meeting::closing(rules.move_speed(&stats) * pace.closing());
    let headings = [&["Tier", "Damage", "Cooldown", "Reach"][..], &Trial::ALL.map(Trial::label), &["Price"]].concat();
    page.table(&headings, |page| {
        for (number, tier) in (1..).zip(&weapon.tiers).take(MOST_ROWS) {
            let ware = Ware::Weapon(Held { id: weapon.id, tier: number });
            page.cells([
                numeral(number),
                brief(rules.attack(&tier.base_numbers, &stats).damage()),
                format!("{:.2} s", rules.weapon_cooldown(tier.cooldown, &stats)),
                format!("{:.1} m", rules.reach(tier.range, &stats)),
            ]);
            added_damage(page, &run, ware);
            page.cells([format!("{:.0}", ware.base_price(balance).unwrap_or(0.0))]);
            let words = balance.describe_tier(tier);
            let before = weapon.tier(number - 1).map(|before| balance.describe_tier(before));
            if before.is_some_and(|before| before != words) {
                differences.push(TextLine(format!("Tier {}: {words}", numeral(number)), Tone::Plain));
            }
        }
    });
    page.lines(differences, 15.0);
    page.add(square(4.0));
    page.caption("What speed makes of it");
    for pace in Pace::ALL {
        let times = meeting(pace).multiplier_of(rules, &weapon.tiers[0].emission);
        page.nest(left_row(10.0), |page| {
            page.add((plain(format!("{pace:?}"), 16.0, BRIGHT), Node { width: px(90), ..default() }));
            page.add(meter(480.0, times / rules.velocity.max_multiplier.max(1.0), heat::color(times)));
            page.add(bold(format!("×{times:.2}"), 16.0, BRIGHT));
        });
    }
    page.add(filler());
    let whose =
        if page.cx.session.is_attract() { &format!("as {}", run.character(balance).name) } else { "with your perks" };
    aside(page, format!("Fleeing to crowd are damage a second, measured {whose}. Prices rise with each wave."));
}

fn power(page: &mut Page, power: &Power) {
    let balance = page.balance;
    page.add(plain(balance.describe_power(power), 17.0, BRIGHT));
    page.add(plain(picker::figures(balance, power), 17.0, GOLD));
    if power.attack > 0.0 {
        let steal = brief(stolen(1000.0, power.attack, 0.0));
        aside(page, format!("From a purse of 1000 with no defense, a hit steals {steal}."));
    }
    let defense = power.defense(&balance.rules);
    if defense > 0.0 {
        let loss = brief(stolen(100.0, 100.0, defense));
        aside(page, format!("While you carry it, a steal of 100 costs you {loss}."));
    }
    let users = balance.enemies.iter().filter(|enemy| enemy.powers.ids().any(|id| id == power.id));
    let users: Vec<&str> = users.map(|enemy| &*enemy.name).collect();
    if !users.is_empty() {
        aside(page, shortened(&format!("Rivals who use it: {}.", users.join(", ")), 200));
    }
}

fn perk(page: &mut Page, perk: &Perk) {
    page.lines(page.balance.describe_traits(&perk.traits), 17.0);
    let limit = perk.limit.map(|limit| format!("  ·  At most {limit} in a run")).unwrap_or_default();
    aside(page, format!("Tier {}  ·  {} points, before prices rise{limit}", numeral(perk.tier), perk.price));
    let is_attract = page.cx.session.is_attract();
    let run = if is_attract { Run::first(page.balance, 1) } else { page.run.clone() };
    let whose = if is_attract { &format!("a new {}", run.character(page.balance).name) } else { "your build" };
    page.caption(&shortened(&format!("Damage a second that it adds to {whose}"), 70));
    page.table(&Trial::ALL.map(Trial::label), |page| added_damage(page, &run, Ware::Perk(perk.id)));
}

fn enemy(page: &mut Page, enemy: &Enemy) {
    let balance = page.balance;
    let difficulty = if page.cx.session.is_attract() { 0 } else { page.run.difficulty };
    page.lines(balance.describe_enemy(enemy), if enemy.boss { 15.0 } else { 17.0 });
    let mut rows = Vec::new();
    // An enemy that only hatches from another has no planet of its own, so the first planet's waves are listed.
    let homes: Vec<_> = balance.planets.iter().filter(|planet| planet.is_home_to(enemy.id)).collect();
    let all_waves = homes.is_empty();
    for planet in if all_waves { vec![&balance.planets[0]] } else { homes } {
        for wave in 1..=planet.waves.len() as u32 {
            let share = balance.shares(planet, wave).into_iter().find(|(entry, _)| entry.enemy == enemy.id);
            let share = share.map(|(_, share)| format!("{share:.0}%"));
            let Some(share) = share.or((all_waves || planet.wave(wave).brings(enemy.id)).then(|| "–".into())) else {
                continue;
            };
            let mut stage = balance.stage(planet.id, wave);
            stage.difficulty.permanent += difficulty;
            let scaled = balance.enemy_stats(enemy, stage);
            let stats = scaled.scaled_stats();
            let speed = if enemy.brain == Brain::Still { 0.0 } else { scaled.top_speed(&balance.rules) };
            rows.push([
                shortened(&planet.name, 16),
                wave.to_string(),
                brief(stats.full_health()),
                brief(stats.damage),
                format!("{speed:.1} m/s"),
                share,
            ]);
        }
    }
    rows.truncate(MOST_ROWS);
    page.add(square(4.0));
    page.table(&["Planet", "Wave", "Health", "Damage", "Speed", "Share of spawns"], |page| page.cells(rows.concat()));
    page.add(filler());
    aside(page, format!("At difficulty {difficulty}. It carries {} points.", enemy.points));
}
