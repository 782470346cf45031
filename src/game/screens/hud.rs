//! Health, the wave's clock, points, and the gauge that shows what speed is worth.

use bevy::prelude::*;

use super::{Screen, power_bar, widgets::*};
use crate::{
    arena::{Actions, Aura, Health, Identity, Powers, Statuses, Totals, WaveClock},
    balance::Giver,
    game::{
        Frame,
        session::{Pilot, Session},
        view::{
            self, DANGER,
            heat::{self, Heat},
        },
    },
    rules::{TICK, seconds},
};

/// Seconds for which a wave's name, and the first wave's lesson, are shown.
const BANNER: f32 = 1.6;
const LESSON: f32 = 9.0;
/// Seconds for which a rival is announced.
const HERALD: f32 = 3.5;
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
    Banner,
    Herald,
    Caption,
}

#[derive(Component, Clone, Copy)]
enum Bar {
    Health,
    Aura,
    Wave,
    Heat,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (show_in_play, write_readouts, fill_bars, power_bar::update).in_set(Frame::Show));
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
                    (Readout::Health, bold("", 20.0, BRIGHT), shadow),
                    bar(Bar::Health, 240.0, 12.0),
                    bar(Bar::Aura, 240.0, 6.0),
                    (
                        Readout::Statuses,
                        bold("", 18.0, HEALTHY),
                        shadow,
                        pinned(Node { top: percent(105), width: px(240), ..default() })
                    ),
                ]
            ),
            (
                across(Node { top: px(10), ..column(0.0) }),
                children![(
                    plate(column(0.0)),
                    children![
                        (Readout::Wave, bold("", 14.0, DIM), shadow),
                        (Readout::Clock, heading("", 36.0, BRIGHT), shadow),
                        bar(Bar::Wave, 180.0, 3.0),
                    ]
                )]
            ),
            power_bar::bar(),
            (
                plate(right),
                children![(Readout::Points, bold("", 28.0, GOLD), shadow), (bold("POINTS", 12.0, DIM), shadow)]
            ),
            (
                across(Node { top: px(96), ..column(0.0) }),
                children![(Readout::Herald, centred(bold("", 20.0, GOLD)), shadow)]
            ),
            (across(Node { top: percent(22), ..column(0.0) }), children![(Readout::Banner, heading("", 64.0, BRIGHT))]),
            (
                across(Node { bottom: px(10), ..column(3.0) }),
                children![
                    (
                        Readout::Caption,
                        centred(plain("", 19.0, BRIGHT)),
                        shadow,
                        Node { max_width: percent(80), margin: UiRect::bottom(px(18)), ..default() }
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

fn show_in_play(screen: Res<State<Screen>>, mut hud: Single<&mut Visibility, With<Hud>>) {
    hud.set_if_neq(if **screen == Screen::Play { Visibility::Inherited } else { Visibility::Hidden });
}

fn write_readouts(session: Res<Session>, heat: Res<Heat>, mut readouts: Query<(&Readout, &mut Text, &mut TextColor)>) {
    let (arena, balance, stage) = (session.arena(), session.balance(), session.play().stage());
    let (clock, planet, elapsed) = (arena.resource::<WaveClock>(), balance.planet(stage), session.now() * TICK);
    let until = |end: f32| ((end - elapsed) / 0.5).clamp(0.0, 1.0);
    let caption = match &session.pilot {
        Pilot::Script(rehearsal) => Some(rehearsal.about()),
        Pilot::Range(_) => Some(""),
        _ => None,
    };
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
                let doses = arena.player::<Statuses>().iter();
                (
                    doses
                        .map(|dose| {
                            format!("{} {:.1} s\n", balance.name_of(Giver::Status(dose.status)), seconds(dose.ticks))
                        })
                        .collect(),
                    BRIGHT,
                )
            }
            Readout::Wave => (
                format!(
                    "{}  ·  WAVE {} OF {}",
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
            Readout::Banner => {
                (format!("Wave {}", stage.wave), BRIGHT.with_alpha(if caption.is_some() { 0.0 } else { until(BANNER) }))
            }
            Readout::Herald => herald(&session).unwrap_or((String::new(), GOLD)),
            Readout::Caption => match caption {
                Some(caption) => (caption.into(), BRIGHT),
                None => {
                    let shown =
                        if session.play().run().waves_cleared == 0 && stage.wave == 1 { until(LESSON) } else { 0.0 };
                    (
                        if shown > 0.0 { "Run at them. The faster you close in, the harder you hit." } else { "" }
                            .into(),
                        BRIGHT.with_alpha(shown),
                    )
                }
            },
        };
        text.set_if_neq(Text(words));
        color.set_if_neq(TextColor(tint.into()));
    }
}

/// Names a rival that has just arrived, with its purse and its powers.
fn herald(session: &Session) -> Option<(String, Srgba)> {
    let (balance, mut words) = (session.balance(), None);
    session.arena().each::<(&Identity, &Powers)>(|(identity, powers)| {
        if let Some(rival) = view::rival(balance, identity.who).filter(|_| session.since(identity.born) < HERALD) {
            let powers: Vec<&str> = powers.0.ids().map(|id| balance.name_of(Giver::Power(id))).collect();
            words = Some((
                format!("{} is here, with {:.0} points\n{}", rival.name, identity.points, powers.join(" and ")),
                rival.look.color,
            ));
        }
    });
    words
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
