//! Health, the wave's clock, points, and the gauge that shows what speed is worth.

mod boss_bar;
mod callouts;
mod power_bar;

use bevy::prelude::*;
use callouts::Callout;

use super::{Menu, Screen, widgets::*};
use crate::{
    arena::{Actions, Aura, Health, Statuses, Tally, Totals, WaveClock},
    balance::{Giver, counted},
    game::{
        Frame,
        session::{Pilot, Session},
        view::{
            DANGER,
            heat::{self, Heat},
        },
    },
    rules::seconds,
};

const MOST_STATUSES: usize = 8;
const HEALTHY: Srgba = Srgba::rgb(0.3, 0.95, 0.65);

#[derive(Component)]
struct Hud;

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

#[derive(Component, Clone, Copy)]
enum Bar {
    Health,
    Aura,
    Level,
    Wave,
    Heat,
}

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
    (
        track,
        BackgroundColor(LINE.with_alpha(0.7).into()),
        children![(bar, Node { height: percent(100), border_radius: round, ..default() })],
    )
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
    commands.spawn((
        Hud,
        Visibility::Hidden,
        whole_window(),
        Pickable::IGNORE,
        children![
            (
                plate(left),
                children![
                    (
                        Node { width: px(240), ..spread() },
                        children![
                            (Readout::Health, unbroken(bold("", 20.0, BRIGHT)), shadow),
                            (Readout::Level, unbroken(bold("", 14.0, DIM)))
                        ]
                    ),
                    bar(Bar::Health, 240.0, 12.0),
                    bar(Bar::Aura, 240.0, 6.0),
                    bar(Bar::Level, 240.0, 3.0),
                    (
                        Readout::Statuses,
                        bold("", 16.0, HEALTHY),
                        shadow,
                        pinned(Node { top: percent(105), width: px(240), ..default() })
                    ),
                ]
            ),
            (
                across(Node { top: px(10), ..column(6.0) }),
                children![
                    (
                        plate(column(0.0)),
                        children![
                            (Readout::Wave, bold("", 14.0, DIM), shadow),
                            (Readout::Clock, heading("", 36.0, BRIGHT), shadow),
                            bar(Bar::Wave, 220.0, 3.0),
                            (
                                Readout::Difficulty,
                                plain("", 13.0, DIM),
                                Node { margin: UiRect::top(px(3)), ..default() }
                            ),
                        ]
                    ),
                    boss_bar::bar(),
                    (Callout::Herald, centred(bold("", 20.0, GOLD)), shadow)
                ]
            ),
            power_bar::bar(),
            (
                plate(right),
                children![
                    (Readout::Points, bold("", 28.0, GOLD), shadow),
                    (Readout::Crates, bold("", 12.0, DIM), shadow)
                ]
            ),
            (across(Node { top: percent(24), ..column(0.0) }), children![(Callout::Banner, heading("", 64.0, BRIGHT))]),
            (
                across(Node { bottom: px(10), ..column(3.0) }),
                children![
                    (
                        Callout::Caption,
                        centred(plain("", 19.0, BRIGHT)),
                        shadow,
                        Node { width: px(720), margin: UiRect::bottom(px(18)), ..default() }
                    ),
                    (
                        plate(row(12.0)),
                        children![
                            bold("SPEED IS DAMAGE", 12.0, DIM),
                            bar(Bar::Heat, 200.0, 8.0),
                            (Readout::Heat, heading("", 24.0, BRIGHT), Node { min_width: px(62), ..default() }),
                        ]
                    ),
                ]
            ),
        ],
    ));
}

fn show_in_play(menu: Res<Menu>, mut hud: Single<&mut Visibility, With<Hud>>) {
    hud.set_if_neq(if menu.shown == Screen::Play { Visibility::Inherited } else { Visibility::Hidden });
}

fn write_readouts(session: Res<Session>, heat: Res<Heat>, mut readouts: Query<(&Readout, &mut Text, &mut TextColor)>) {
    let (arena, balance, stage) = (session.arena(), session.balance(), session.play().stage());
    let (clock, planet, run) = (arena.resource::<WaveClock>(), balance.planet(stage), session.play().run());
    let on_range = matches!(session.pilot, Pilot::Range(_));
    for (readout, mut text, mut color) in &mut readouts {
        let (words, tint) = match readout {
            Readout::Health if on_range => ("Cannot die".into(), BRIGHT),
            Readout::Clock if on_range => ("Range".into(), BRIGHT),
            Readout::Health => (
                format!(
                    "{:.0} / {:.0}",
                    arena.player::<Health>().current.ceil(),
                    arena.player::<Totals>().full_health().ceil()
                ),
                BRIGHT,
            ),
            Readout::Statuses => {
                // A stance has no time left to tell.
                let left = |ticks| if ticks > 1 { format!(" {:.1} s", seconds(ticks)) } else { String::new() };
                let doses = arena.player::<Statuses>().iter().take(MOST_STATUSES);
                (
                    doses
                        .map(|dose| format!("{}{}\n", balance.name_of(Giver::Status(dose.status)), left(dose.ticks)))
                        .collect(),
                    BRIGHT,
                )
            }
            Readout::Level => {
                let level = balance.rules.levels.progress(session.play().experience()).0;
                match level.saturating_sub(run.boosts.len() as u32) {
                    0 => (format!("Level {}", level + 1), DIM),
                    due => (format!("Level {} (+{due})", level + 1), GOLD),
                }
            }
            Readout::Crates => match arena.resource::<Tally>().crates {
                0 => ("POINTS".into(), DIM),
                crates => (format!("POINTS, {}", counted(crates, "crate").to_uppercase()), GOLD),
            },
            Readout::Difficulty => (
                format!(
                    "Difficulty: {} permanent, {} temporary",
                    stage.difficulty.permanent, stage.difficulty.temporary
                ),
                DIM,
            ),
            Readout::Wave => (
                format!(
                    "{}{}  ·  WAVE {} OF {}",
                    if run.laps > 0 && session.is_live() {
                        format!("LAP {}  ·  ", run.laps + 1)
                    } else {
                        String::new()
                    },
                    planet.name.to_uppercase(),
                    stage.wave,
                    stage.wave.max(planet.waves.len() as u32)
                ),
                DIM,
            ),
            Readout::Clock if clock.tick >= clock.length && clock.outcome.is_none() => ("Kill the boss".into(), DANGER),
            Readout::Clock => {
                (format!("{:.0}", clock.seconds_left().ceil()), if clock.seconds_left() <= 5.0 { GOLD } else { BRIGHT })
            }
            Readout::Points => (format!("{:.0}", session.play().points().floor()), GOLD),
            Readout::Heat => (format!("× {:.1}", heat.0), heat::color(heat.0)),
        };
        text.set_if_neq(Text(words));
        color.set_if_neq(TextColor(tint.into()));
    }
}

fn fill_bars(
    session: Res<Session>,
    heat: Res<Heat>,
    mut bars: Query<(&Bar, &ChildOf, &mut Node, &mut BackgroundColor)>,
    mut tracks: Query<&mut Visibility>,
) {
    let arena = session.arena();
    let stats = arena.player::<Totals>();
    for (bar, track, mut node, mut color) in &mut bars {
        let health = arena.player::<Health>().current / stats.full_health();
        let (share, tint) = match bar {
            Bar::Health => (health, if health < 0.3 { DANGER } else { HEALTHY }),
            Bar::Aura => (arena.player::<Aura>().0 / stats.full_aura().max(1e-6), ACCENT),
            Bar::Level => (session.balance().rules.levels.progress(session.play().experience()).1, GOLD),
            Bar::Wave => (1.0 - arena.resource::<WaveClock>().progress(), DIM),
            Bar::Heat => (heat.0 / session.balance().rules.velocity.max_multiplier.max(1.0), heat::color(heat.0)),
        };
        node.width = percent(100.0 * share.clamp(0.0, 1.0));
        color.set_if_neq(BackgroundColor(tint.into()));
        if let (Bar::Aura, Ok(mut track)) = (bar, tracks.get_mut(track.parent())) {
            let is_spent = arena.player::<Actions>().iter().any(|slot| slot.action.aura > 0.0);
            track.set_if_neq(if is_spent { Visibility::Inherited } else { Visibility::Hidden });
        }
    }
}
