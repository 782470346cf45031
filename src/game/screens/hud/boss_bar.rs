//! The bar that shows a boss's health and phase, with a notch where each phase begins.

use bevy::prelude::*;

use crate::{
    arena::{Boss, Health, Identity, Statuses, Totals},
    balance::{Condition, Source},
    game::{
        canvas::palette::{BRIGHT, LINE, PANEL},
        screens::ui::widgets::{bold, column, shortened},
        session::pacing::Playback,
        view,
    },
};

/// The most notches that the bar can show.
const NOTCHES: usize = 6;

/// A node of the boss bar.
#[derive(Component, Clone, Copy)]
pub enum BossBarPart {
    /// The panel that holds the other parts.
    Whole,
    /// The text with the boss's name and phase.
    Name,
    /// The part of the bar that shows the health left.
    Fill,
    /// The mark for one of the boss's health thresholds, counted from 0.
    Notch(usize),
}

/// Gives the nodes of the boss bar.
pub fn bar() -> impl Bundle {
    let notch_node = Node { position_type: PositionType::Absolute, width: px(3), height: percent(100), ..default() };
    let notch = move |number| (BossBarPart::Notch(number), notch_node.clone(), BackgroundColor(Color::BLACK));
    let fill = (BossBarPart::Fill, Node { height: percent(100), ..default() });
    let track = (
        Node { width: px(420), height: px(10), ..default() },
        BackgroundColor(LINE.into()),
        Children::spawn((Spawn(fill), SpawnIter((0..NOTCHES).map(notch)))),
    );
    let name = (BossBarPart::Name, bold("", 16.0, BRIGHT));
    let node = Node { padding: UiRect::axes(px(14), px(6)), border_radius: BorderRadius::all(px(10)), ..column(3.0) };
    (BossBarPart::Whole, node, BackgroundColor(PANEL.with_alpha(0.85).into()), children![name, track])
}

/// Fills in the boss bar, or hides it while there is no boss.
pub fn update(
    playback: Playback,
    mut parts: Query<(&BossBarPart, &mut Node, &mut BackgroundColor, Option<&mut Text>)>,
) {
    let balance = playback.balance();
    let mut boss = None;
    playback.arena().each::<(&Identity, &Health, &Totals, &Statuses, &Boss)>(
        |(identity, health, stats, statuses, _)| {
            let Some(enemy) = view::announced(balance, identity.who) else { return };
            let phase = enemy.traits.stances.iter().rfind(|stance| statuses.has(stance.status));
            let phase = phase.map(|stance| balance.name_of(Source::Status(stance.status)));
            let phase = phase.map(|name| format!("  ·  {name}")).unwrap_or_default();
            boss = Some((enemy, format!("{}{phase}", enemy.name), health.current / stats.full_health()));
        },
    );
    for (part, mut node, mut background, text) in &mut parts {
        let mut is_shown = boss.is_some();
        match (*part, &boss, text) {
            (BossBarPart::Name, Some((_, name, _)), Some(mut text)) => {
                text.set_if_neq(Text(shortened(name, 50)));
            }
            (BossBarPart::Fill, Some((enemy, _, left)), _) => {
                node.width = percent(100.0 * left);
                background.0 = enemy.look.color.into();
            }
            (BossBarPart::Notch(number), Some((enemy, ..)), _) => {
                let conditions = enemy.traits.stances.iter().flat_map(|stance| &stance.only_if);
                let at = conditions
                    .filter_map(|condition| if let Condition::HealthBelow(at) = condition { Some(*at) } else { None })
                    .nth(number);
                is_shown = at.is_some();
                node.left = percent(at.unwrap_or(0.0));
            }
            _ => {}
        }
        node.map_unchanged(|node| &mut node.display).set_if_neq(if is_shown { Display::Flex } else { Display::None });
    }
}
