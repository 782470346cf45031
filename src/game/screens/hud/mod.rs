//! The HUD: health, the wave's clock, points, and the gauge that shows what speed is worth.
//!
//! Its nodes are spawned once, and hidden while a screen is in front. Marker components say what each node shows, and
//! systems fill them in from the session in every frame.

mod boss_bar;
mod callouts;
mod power_bar;

use bevy::prelude::*;

use self::callouts::Callout;
use super::{
    Screen,
    ui::widgets::{bold, centred, column, heading, plain, row, spread, unbroken, whole_window},
};
use crate::{
    arena::{Actions, Aura, Health, Statuses, Totals, WaveClock, WaveCounters},
    balance::{Source, counted},
    game::{
        canvas::palette::{ACCENT, BRIGHT, DANGER, DIM, GOLD, LINE, PANEL},
        frame::Frame,
        session::{pacing::Playback, pilot::Pilot},
        view::heat::{self, Heat},
    },
    rules::{Difficulty, seconds},
};

/// The most statuses that are listed under the health bar.
const MOST_STATUSES: usize = 8;
const HEALTHY: Srgba = Srgba::rgb(0.3, 0.95, 0.65);

/// The HUD's root node.
#[derive(Component)]
struct Hud;

/// What a text of the HUD shows.
#[derive(Component, Clone, Copy)]
enum Readout {
    Health,
    Statuses,
    Wave,
    Clock,
    Points,
    Heat,
    Level,
    Crates,
    Difficulty,
}

/// What the filled part of a bar shows.
#[derive(Component, Clone, Copy)]
enum Bar {
    Health,
    Aura,
    Level,
    Wave,
    Heat,
}

/// Spawns the HUD, and adds the systems that keep it up to date.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(
        Update,
        (show_in_play, write_readouts, fill_bars, power_bar::update, boss_bar::update, callouts::write)
            .in_set(Frame::Show),
    );
}

fn bar(bar: Bar, width: f32, height: f32) -> impl Bundle {
    let round = BorderRadius::all(px(3));
    let track = Node { width: px(width), height: px(height), border_radius: round, ..default() };
    let fill = (bar, Node { height: percent(100), border_radius: round, ..default() });
    (track, BackgroundColor(LINE.with_alpha(0.7).into()), children![fill])
}

fn spawn(mut commands: Commands) {
    let pinned = |node: Node| Node { position_type: PositionType::Absolute, ..node };
    let across = |node: Node| pinned(Node { width: percent(100), ..node });
    let shadow = TextShadow { offset: Vec2::splat(2.0), color: Color::BLACK };
    let plate = |node: Node| {
        let node = Node { padding: UiRect::axes(px(14), px(7)), border_radius: BorderRadius::all(px(10)), ..node };
        (node, BackgroundColor(PANEL.with_alpha(0.85).into()))
    };
    let left = pinned(Node { left: px(10), top: px(10), align_items: AlignItems::Start, ..column(4.0) });
    let right = pinned(Node { right: px(10), top: px(10), align_items: AlignItems::End, ..column(0.0) });

    let health = (Readout::Health, unbroken(bold("", 20.0, BRIGHT)), shadow);
    let level = (Readout::Level, unbroken(bold("", 14.0, DIM)));
    let under_plate = pinned(Node { top: percent(105), width: px(240), ..default() });
    let player = children![
        (Node { width: px(240), ..spread() }, children![health, level]),
        bar(Bar::Health, 240.0, 12.0),
        bar(Bar::Aura, 240.0, 6.0),
        bar(Bar::Level, 240.0, 3.0),
        (Readout::Statuses, bold("", 16.0, HEALTHY), shadow, under_plate),
    ];
    let wave = children![
        (Readout::Wave, bold("", 14.0, DIM), shadow),
        (Readout::Clock, heading("", 36.0, BRIGHT), shadow),
        bar(Bar::Wave, 220.0, 3.0),
        (Readout::Difficulty, plain("", 13.0, DIM), Node { margin: UiRect::top(px(3)), ..default() }),
    ];
    let herald = (Callout::Arrival, centred(bold("", 20.0, GOLD)), shadow);
    let points = (Readout::Points, bold("", 28.0, GOLD), shadow);
    let crates = (Readout::Crates, bold("", 12.0, DIM), shadow);
    let caption_node = Node { width: px(720), margin: UiRect::bottom(px(18)), ..default() };
    let caption = (Callout::Caption, centred(plain("", 19.0, BRIGHT)), shadow, caption_node);
    let speed_gauge = children![
        bold("SPEED IS DAMAGE", 12.0, DIM),
        bar(Bar::Heat, 200.0, 8.0),
        (Readout::Heat, heading("", 24.0, BRIGHT), Node { min_width: px(62), ..default() }),
    ];

    let parts = children![
        (plate(left), player),
        (across(Node { top: px(10), ..column(6.0) }), children![(plate(column(0.0)), wave), boss_bar::bar(), herald]),
        power_bar::bar(),
        (plate(right), children![points, crates]),
        (across(Node { top: percent(24), ..column(0.0) }), children![(Callout::Banner, heading("", 64.0, BRIGHT))]),
        (across(Node { bottom: px(10), ..column(3.0) }), children![caption, (plate(row(12.0)), speed_gauge)]),
    ];
    commands.spawn((Hud, Visibility::Hidden, whole_window(), Pickable::IGNORE, parts));
}

fn show_in_play(screen: Res<State<Screen>>, mut hud: Single<&mut Visibility, With<Hud>>) {
    hud.set_if_neq(if *screen.get() == Screen::Play { Visibility::Inherited } else { Visibility::Hidden });
}

fn write_readouts(playback: Playback, heat: Res<Heat>, mut readouts: Query<(&Readout, &mut Text, &mut TextColor)>) {
    let arena = playback.arena();
    let balance = playback.balance();
    let stage = playback.play().stage();
    let clock = arena.resource::<WaveClock>();
    let planet = balance.planet(stage);
    let run = playback.play().run();
    let on_range = matches!(playback.pilot, Pilot::Range(_));
    for (readout, mut text, mut color) in &mut readouts {
        let (words, tint) = match readout {
            Readout::Health if on_range => ("Cannot die".into(), BRIGHT),
            Readout::Clock if on_range => ("Range".into(), BRIGHT),
            Readout::Health => {
                let health = arena.player::<Health>().current.ceil();
                (format!("{health:.0} / {:.0}", arena.player::<Totals>().full_health().ceil()), BRIGHT)
            }
            Readout::Statuses => {
                // A stance's status never has more than a tick left, so no time is shown for it.
                let left = |ticks| if ticks > 1 { format!(" {:.1} s", seconds(ticks)) } else { String::new() };
                let name = |status| balance.name_of(Source::Status(status));
                let statuses = arena.player::<Statuses>().iter().take(MOST_STATUSES);
                (statuses.map(|active| format!("{}{}\n", name(active.status), left(active.ticks))).collect(), BRIGHT)
            }
            Readout::Level => {
                let level = balance.rules.levels.progress(playback.play().experience()).0;
                match level.saturating_sub(run.boosts.len() as u32) {
                    0 => (format!("Level {}", level + 1), DIM),
                    due => (format!("Level {} (+{due})", level + 1), GOLD),
                }
            }
            Readout::Crates => match arena.resource::<WaveCounters>().crates {
                0 => ("POINTS".into(), DIM),
                crates => (format!("POINTS, {}", counted(crates, "crate").to_uppercase()), GOLD),
            },
            Readout::Difficulty => {
                let Difficulty { permanent, temporary } = stage.difficulty;
                (format!("Difficulty: {permanent} permanent, {temporary} temporary"), DIM)
            }
            Readout::Wave => {
                let shows_lap = run.laps > 0 && playback.is_live();
                let lap = if shows_lap { format!("LAP {}  ·  ", run.laps + 1) } else { String::new() };
                let waves = stage.wave.max(planet.waves.len() as u32);
                (format!("{lap}{}  ·  WAVE {} OF {waves}", planet.name.to_uppercase(), stage.wave), DIM)
            }
            Readout::Clock if clock.tick >= clock.length && clock.outcome.is_none() => ("Kill the boss".into(), DANGER),
            Readout::Clock => {
                (format!("{:.0}", clock.seconds_left().ceil()), if clock.seconds_left() <= 5.0 { GOLD } else { BRIGHT })
            }
            Readout::Points => (format!("{:.0}", playback.play().points().floor()), GOLD),
            Readout::Heat => (format!("× {:.1}", heat.0), heat::color(heat.0)),
        };
        text.set_if_neq(Text(words));
        color.set_if_neq(TextColor(tint.into()));
    }
}

fn fill_bars(
    playback: Playback,
    heat: Res<Heat>,
    mut bars: Query<(&Bar, &ChildOf, &mut Node, &mut BackgroundColor)>,
    mut tracks: Query<&mut Visibility>,
) {
    let arena = playback.arena();
    let stats = arena.player::<Totals>();
    for (bar, track, mut node, mut color) in &mut bars {
        let health = arena.player::<Health>().current / stats.full_health();
        let (share, tint) = match bar {
            Bar::Health => (health, if health < 0.3 { DANGER } else { HEALTHY }),
            Bar::Aura => (arena.player::<Aura>().0 / stats.full_aura().max(1e-6), ACCENT),
            Bar::Level => (playback.balance().rules.levels.progress(playback.play().experience()).1, GOLD),
            Bar::Wave => (1.0 - arena.resource::<WaveClock>().progress(), DIM),
            Bar::Heat => (heat.0 / playback.balance().rules.velocity.max_multiplier.max(1.0), heat::color(heat.0)),
        };
        node.width = percent(100.0 * share.clamp(0.0, 1.0));
        color.set_if_neq(BackgroundColor(tint.into()));
        if let (Bar::Aura, Ok(mut track)) = (bar, tracks.get_mut(track.parent())) {
            let uses_aura = arena.player::<Actions>().iter().any(|slot| slot.action.aura > 0.0);
            track.set_if_neq(if uses_aura { Visibility::Inherited } else { Visibility::Hidden });
        }
    }
}
