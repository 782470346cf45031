//! A boss's health and phase, with a notch where each phase begins.

use bevy::prelude::*;

use crate::{
    arena::{Boss, Health, Identity, Statuses, Totals},
    balance::{Condition, Giver},
    game::{screens::widgets::*, session::Session, view},
};

const NOTCHES: usize = 6;

#[derive(Component, Clone, Copy)]
pub enum Part {
    Whole,
    Name,
    Fill,
    Notch(usize),
}

pub fn bar() -> impl Bundle {
    let notch = |number| {
        (
            Part::Notch(number),
            Node { position_type: PositionType::Absolute, width: px(3), height: percent(100), ..default() },
            BackgroundColor(Color::BLACK),
        )
    };
    let fill = (Part::Fill, Node { height: percent(100), ..default() });
    (
        Part::Whole,
        Node { padding: UiRect::axes(px(14), px(6)), border_radius: BorderRadius::all(px(10)), ..column(3.0) },
        BackgroundColor(PANEL.with_alpha(0.85).into()),
        children![
            (Part::Name, bold("", 16.0, BRIGHT)),
            (
                Node { width: px(420), height: px(10), ..default() },
                BackgroundColor(LINE.into()),
                Children::spawn((Spawn(fill), SpawnIter((0..NOTCHES).map(notch))))
            ),
        ],
    )
}

pub fn update(session: Res<Session>, mut parts: Query<(&Part, &mut Node, &mut BackgroundColor, Option<&mut Text>)>) {
    let (balance, mut boss) = (session.balance(), None);
    session.arena().each::<(&Identity, &Health, &Totals, &Statuses, &Boss)>(
        |(identity, health, stats, statuses, _)| {
            let Some(enemy) = view::announced(balance, identity.who) else { return };
            let phase = enemy.traits.stances.iter().rfind(|stance| statuses.has(stance.status));
            let phase = phase
                .map(|stance| format!("  ·  {}", balance.name_of(Giver::Status(stance.status))))
                .unwrap_or_default();
            boss = Some((enemy, format!("{}{phase}", enemy.name), health.current / stats.full_health()));
        },
    );
    for (part, mut node, mut background, text) in &mut parts {
        let mut is_shown = boss.is_some();
        match (*part, &boss, text) {
            (Part::Name, Some((_, name, _)), Some(mut text)) => _ = text.set_if_neq(Text(shortened(name, 50))),
            (Part::Fill, Some((enemy, _, left)), _) => {
                (node.width, background.0) = (percent(100.0 * left), enemy.look.color.into())
            }
            (Part::Notch(number), Some((enemy, ..)), _) => {
                let conditions = enemy.traits.stances.iter().flat_map(|stance| &stance.only_if);
                let at = conditions
                    .filter_map(|condition| if let Condition::HealthBelow(at) = condition { Some(*at) } else { None })
                    .nth(number);
                (is_shown, node.left) = (at.is_some(), percent(at.unwrap_or(0.0)));
            }
            _ => {}
        }
        node.map_unchanged(|node| &mut node.display).set_if_neq(if is_shown { Display::Flex } else { Display::None });
    }
}
