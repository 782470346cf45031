//! The figures of a finished wave or run, and the words that name a wave.

use bevy::prelude::*;

use super::{
    page::Page,
    widgets::{bold, figure, filler, meter, no_wrap, plain, row, shortened},
};
use crate::{
    arena::{SourceDamage, WaveCounters},
    balance::{Balance, Source, Stage, brief},
    game::{
        canvas::palette::{BRIGHT, DIM},
        view::look_of,
    },
    run::Run,
};

/// Adds a row with the kills, damage and points in `counters`.
pub fn counters(page: &mut Page, counters: &WaveCounters) {
    page.nest(row(20.0), |page| {
        page.add(figure(counters.kills.to_string(), "kills"));
        page.add(figure(format!("{:.0}", counters.best_hit), "best hit"));
        page.add(figure(format!("×{:.2}", counters.mean_multiplier().unwrap_or(1.0)), "from speed"));
        page.add(figure(format!("{:.0}", counters.damage_taken), "damage taken"));
        page.add(figure(format!("{:.0}", counters.earned.floor()), "points picked up"));
        page.add(figure(format!("{:.0}", counters.stolen), "stolen"));
        page.add(figure(format!("{:.0}", counters.lost), "lost to thieves"));
    });
}

/// Adds a bar for each of the `most` sources that did the most damage. `sources` are sorted, the largest first.
pub fn damage_bars(
    page: &mut Page,
    caption: &str,
    sources: &[SourceDamage],
    most: usize,
    name: impl Fn(Source) -> String,
) {
    page.caption(caption);
    let sources: Vec<&SourceDamage> = sources.iter().filter(|entry| entry.damage > 0.0).collect();
    let total: f64 = sources.iter().map(|entry| entry.damage).sum();
    let cell = |words, width| {
        (Node { width: px(width), justify_content: JustifyContent::End, ..default() }, children![no_wrap(words)])
    };
    for entry in sources.iter().take(most) {
        page.nest(Node { height: px(27), ..row(6.0) }, |page| {
            page.icon(entry.source, 32.0);
            page.add((no_wrap(plain(shortened(&name(entry.source), 18), 16.0, BRIGHT)), filler()));
            let share = (entry.damage / sources[0].damage) as f32;
            page.add(meter(150.0, share, look_of(page.balance, entry.source).color));
            page.add(cell(bold(brief(entry.damage.round() as f32), 16.0, BRIGHT), 66.0));
            page.add(cell(plain(format!("{:.0}%", 100.0 * entry.damage / total), 14.0, DIM), 38.0));
        });
    }
    match sources.get(most..).unwrap_or_default() {
        [] if sources.is_empty() => page.add(plain("None", 16.0, DIM)),
        [] => {}
        rest => {
            let damage: f64 = rest.iter().map(|entry| entry.damage).sum();
            page.add(plain(format!("and {damage:.0} from {} more", rest.len()), 14.0, DIM));
        }
    }
}

/// Gives the planet's name and the wave's number.
pub fn place(balance: &Balance, stage: Stage) -> String {
    format!("{}, wave {}", shortened(&balance.planet(stage).name, 24), stage.wave)
}

/// Gives the run's [`place`], with the lap in endless play.
pub fn whereabouts(balance: &Balance, run: &Run) -> String {
    let lap = (run.laps > 0).then(|| format!("Lap {}, ", run.laps + 1));
    lap.unwrap_or_default() + &place(balance, run.stage)
}

/// Describes the run's next wave, with the bosses, rivals and new enemies in it.
pub fn forecast(balance: &Balance, run: &Run) -> String {
    let stage = run.stage;
    let planet = balance.planet(run.stage);
    let scripted = planet.wave(stage.wave).scripted.iter().filter_map(|scripted| balance.enemies.get(scripted.enemy));
    let announced = scripted
        .filter(|enemy| enemy.is_announced())
        .map(|enemy| format!("{} {}", if enemy.boss { "boss" } else { "rival" }, enemy.name));
    let new = planet.roster.iter().filter(|entry| entry.first_wave == stage.wave);
    let new = new.map(|entry| format!("new: {}", balance.name_of(Source::Enemy(entry.enemy))));
    let parts: Vec<_> = [whereabouts(balance, run)].into_iter().chain(announced).chain(new).collect();
    shortened(&parts.join("  ·  "), 110)
}
