//! The choice of an Up and a Down power, before a run and between waves.

use bevy::prelude::*;

use super::{
    Screen,
    menu::{Choice, Focus, framed},
    widgets::*,
};
use crate::{
    balance::{Balance, Hand, Pair, Power},
    game::{
        Frame,
        canvas::Icons,
        orders::Order,
        session::{Picker, Session},
    },
};

/// The choices before the grid of powers: Done, and the two hands.
const BEFORE_GRID: usize = 3;

/// The lines about the power in focus.
#[derive(Component)]
enum Detail {
    Name,
    Effect,
    Figures,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Picker), show)
        .add_systems(Update, describe.run_if(in_state(Screen::Picker)).in_set(Frame::Show));
}

pub fn keys_of(hand: Hand) -> &'static str {
    ["Space or left click", "E or right click"][hand as usize]
}

fn figures(balance: &Balance, power: &Power) -> String {
    format!("Attack {}%  ·  Defense {}%", power.attack, power.defense(&balance.rules))
}

fn show(mut commands: Commands, session: Res<Session>, icons: Res<Icons>) {
    let (Some(Picker { pair, hand: chosen }), balance) = (session.picker, session.balance()) else { return };
    let slot = |hand: Hand| {
        let power = pair.get(hand).and_then(|id| balance.powers.get(id));
        let icon =
            power.map_or(ImageNode::solid_color(Color::NONE), |power| icons.of(power.look.shape, power.look.color));
        let title = format!(
            "{}{}  ·  {}",
            if hand == chosen { "› " } else { "" },
            format!("{hand:?}").to_uppercase(),
            keys_of(hand)
        );
        let lines = children![
            bold(title, 12.0, if hand == chosen { GOLD } else { DIM }),
            bold(power.map_or("None", |power| &power.name), 20.0, BRIGHT),
            plain(power.map(|power| figures(balance, power)).unwrap_or_default(), 13.0, DIM),
        ];
        let node = framed(Node { width: px(330), height: px(84), justify_content: JustifyContent::Start, ..row(4.0) });
        (
            Choice { position: 1 + hand as usize, order: Order::PickHand(hand) },
            node,
            children![(icon, square(76.0)), (Node { align_items: AlignItems::Start, ..column(0.0) }, lines)],
        )
    };
    // Tiles shrink when there are more than three rows of them.
    let scale = (30.0 / balance.powers.len().max(30) as f32).sqrt();
    let tile = |(index, power): (usize, &Power)| {
        let name =
            centred(bold(&power.name, 12.0 * scale, if pair.ids().any(|id| id == power.id) { GOLD } else { DIM }));
        let node = framed(Node {
            width: px(98.0 * scale),
            height: px(84.0 * scale),
            overflow: Overflow::clip(),
            ..column(0.0)
        });
        (
            Choice { position: BEFORE_GRID + index, order: Order::PickPower(power.id) },
            node,
            children![(icons.of(power.look.shape, power.look.color), square(58.0 * scale)), name],
        )
    };
    let tiles: Vec<_> = balance.powers.iter().enumerate().map(tile).collect();
    let done =
        (Choice { position: 0, order: Order::Picked }, framed(Node { width: px(260), height: px(46), ..row(0.0) }));
    let details = children![
        (Detail::Name, bold("", 20.0, BRIGHT)),
        (Detail::Effect, centred(plain("", 15.0, BRIGHT))),
        (Detail::Figures, centred(plain("", 14.0, DIM)))
    ];
    let how = format!(
        "Click one, or go up to it and press Enter, to make it your {chosen:?} power. Picks take turns between the two."
    );
    commands.spawn((
        backdrop(Screen::Picker, 0.97),
        children![
            (column(0.0), children![heading("Choose two powers", 32.0, BRIGHT), plain(how, 14.0, DIM)]),
            (
                row(18.0),
                children![slot(Hand::Up), slot(Hand::Down), figure(defense(balance, pair), "combined defense")]
            ),
            (
                Node { width: px(1050), flex_wrap: FlexWrap::Wrap, row_gap: px(6), ..row(6.0) },
                Children::spawn(SpawnIter(tiles.into_iter()))
            ),
            (Node { width: px(1000), height: px(66), ..column(1.0) }, details),
            (done, children![bold(if session.is_attract() { "Start" } else { "Done" }, 19.0, BRIGHT)]),
        ],
    ));
}

fn defense(balance: &Balance, pair: Pair) -> String {
    format!("{:.1}%", balance.defense(pair))
}

fn describe(session: Res<Session>, focus: Res<Focus>, mut lines: Query<(&Detail, &mut Text)>) {
    let (Some(Picker { pair, hand }), balance) = (session.picker, session.balance()) else { return };
    let power = match focus.0.checked_sub(BEFORE_GRID) {
        Some(index) => balance.powers[..].get(index),
        None => focus.0.checked_sub(1).and_then(|hand| balance.powers.get(pair.get(Hand::BOTH[hand])?)),
    };
    for (detail, mut text) in &mut lines {
        text.set_if_neq(Text(match (detail, power) {
            (Detail::Name, Some(power)) => power.name.clone(),
            (Detail::Effect, Some(power)) => balance.describe_power(power),
            (Detail::Figures, Some(power)) => {
                let mut line = format!("{}  ·  {} s  ·  {} Aura", figures(balance, power), power.cooldown, power.aura);
                if !pair.ids().any(|id| id == power.id) {
                    line += &format!("  ·  Your combined defense would be {}", defense(balance, pair.with(hand, power.id)));
                }
                line
            }
            (Detail::Effect, None) => "Attack is the share of its target's points that a hit steals.\nDefense is the share of a rival's steal that you keep.".into(),
            _ => String::new(),
        }));
    }
}
