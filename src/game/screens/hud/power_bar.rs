//! The HUD's two powers: each one's cooldown and cost, and which of those holds it back.

use bevy::prelude::*;

use crate::{
    arena::{Actions, Arena, Attack, Aura, Serial, Slot, Trap},
    balance::Hand,
    game::{
        canvas::{
            Icons,
            palette::{ACCENT, BRIGHT, DIM, GOLD, LINE, PANEL},
        },
        input::Device,
        screens::ui::widgets::{bold, column, left_row, plain, square, stack},
        session::pacing::Playback,
        storage::{bindings::Control, profile::Profile},
        view::look_of,
    },
    rules::TICK,
};

/// A node of the power bar: the hand that it belongs to, and which part it is.
#[derive(Component, Clone, Copy)]
pub struct PowerBarNode(Hand, PowerBarPart);

#[derive(Clone, Copy)]
enum PowerBarPart {
    Chip,
    Icon,
    Name,
    State,
    Cooldown,
    Cost,
}

/// Gives the nodes of the power bar, with a panel for each hand.
pub fn bar() -> impl Bundle {
    let chip = |hand: Hand| {
        let track = |part| {
            let fill = (PowerBarNode(hand, part), Node { height: percent(100), ..default() });
            (Node { width: px(165), height: px(4), ..default() }, BackgroundColor(LINE.into()), children![fill])
        };
        let lines = children![
            (PowerBarNode(hand, PowerBarPart::Name), bold("", 14.0, BRIGHT)),
            (PowerBarNode(hand, PowerBarPart::State), plain("", 13.0, DIM)),
            track(PowerBarPart::Cooldown),
            track(PowerBarPart::Cost)
        ];
        let padding = UiRect::new(px(2), px(12), px(3), px(3));
        let node = Node { padding, border_radius: BorderRadius::all(px(10)), ..left_row(2.0) };
        let icon = (PowerBarNode(hand, PowerBarPart::Icon), ImageNode::default(), square(54.0));
        let contents = children![icon, (Node { align_items: AlignItems::Start, ..column(2.0) }, lines)];
        (PowerBarNode(hand, PowerBarPart::Chip), node, BackgroundColor(PANEL.with_alpha(0.85).into()), contents)
    };
    let corner = Node { position_type: PositionType::Absolute, right: px(10), bottom: px(10), ..stack(6.0) };
    (corner, children![chip(Hand::Up), chip(Hand::Down)])
}

/// Says what keeps the power from being used, if anything does.
fn hindrance(playback: &Playback, slot: &Slot) -> Option<(String, Srgba)> {
    let missing = slot.action.aura - playback.arena().player::<Aura>().0;
    match slot.cooldown.is_ready() {
        false if slot.rate == 0.0 => Some(("Clock stopped".into(), GOLD)),
        false => Some((format!("Cooling down, {:.1} s", (1.0 - slot.cooldown.0) / slot.rate * f64::from(TICK)), DIM)),
        true => (missing > 0.0).then(|| (format!("Needs {:.0} more Aura", missing.ceil()), ACCENT)),
    }
}

/// Whether the power has placed a trap that waits for a second press.
fn has_bomb(arena: &Arena, slot: &Slot) -> bool {
    let mut found = false;
    arena.each::<(&Attack, &Trap)>(|(attack, trap)| found |= trap.waits_for(attack, Serial::PLAYER, slot.key.source));
    found
}

/// Fills in each hand's panel, or hides it if the hand has no power.
pub fn update(
    playback: Playback,
    (icons, profile, device): (Res<Icons>, Res<Profile>, Res<Device>),
    mut parts: Query<(
        &PowerBarNode,
        &mut Node,
        &mut BackgroundColor,
        Option<&mut ImageNode>,
        Option<(&mut Text, &mut TextColor)>,
    )>,
) {
    let arena = playback.arena();
    let slot_of = |hand| arena.player::<Actions>().of_power(arena.player(), hand);
    let bombs = Hand::BOTH.map(|hand| slot_of(hand).is_some_and(|slot| has_bomb(arena, slot)));
    for (&PowerBarNode(hand, part), mut node, mut background, image, text) in &mut parts {
        let slot = slot_of(hand);
        node.display = if slot.is_some() { Display::Flex } else { Display::None };
        let Some(slot) = slot else { continue };
        let has_bomb = bombs[hand as usize];
        let look = look_of(playback.balance(), slot.key.source);
        let hindrance = hindrance(&playback, slot).filter(|_| !has_bomb);
        match (part, image, text) {
            (PowerBarPart::Icon, Some(mut image), _) => {
                *image = icons.of(look.shape, look.color.with_alpha(if hindrance.is_some() { 0.2 } else { 1.0 }))
            }
            (PowerBarPart::Name, _, Some((mut text, _))) => {
                let name = playback.balance().name_of(slot.key.source);
                text.set_if_neq(Text(format!("{name}  ·  {} Aura", slot.action.aura)));
            }
            (PowerBarPart::State, _, Some((mut text, mut color))) => {
                let (words, tint) = match hindrance {
                    Some(hindrance) => hindrance,
                    None if has_bomb => ("Press again to set it off".into(), BRIGHT),
                    None => (profile.hint(Control::of(hand), *device), BRIGHT),
                };
                text.set_if_neq(Text(words));
                color.set_if_neq(TextColor(tint.into()));
            }
            (PowerBarPart::Cooldown, ..) => {
                node.width = percent(100.0 * slot.cooldown.0.clamp(0.0, 1.0));
                background.0 = BRIGHT.into();
            }
            (PowerBarPart::Cost, ..) => {
                node.width = percent(100.0 * (arena.player::<Aura>().0 / slot.action.aura).min(1.0));
                background.0 = ACCENT.into();
            }
            _ => {}
        }
    }
}
