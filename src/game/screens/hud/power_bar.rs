//! The HUD's two powers: each one's cooldown and cost, and which of those holds it back.

use bevy::prelude::*;

use crate::{
    arena::{Actions, Arena, Attack, Aura, Serial, Slot, Trap},
    balance::Hand,
    game::{
        bindings::Control, canvas::Icons, input::Device, profile::Profile, screens::widgets::*, session::Session,
        view::look_of,
    },
    rules::TICK,
};

#[derive(Component, Clone, Copy)]
pub struct Of(Hand, Part);

#[derive(Clone, Copy)]
enum Part {
    Chip,
    Icon,
    Name,
    State,
    Cooldown,
    Cost,
}

pub fn bar() -> impl Bundle {
    let chip = |hand: Hand| {
        let track = |part| {
            (
                Node { width: px(165), height: px(4), ..default() },
                BackgroundColor(LINE.into()),
                children![(Of(hand, part), Node { height: percent(100), ..default() })],
            )
        };
        let lines = children![
            (Of(hand, Part::Name), bold("", 14.0, BRIGHT)),
            (Of(hand, Part::State), plain("", 13.0, DIM)),
            track(Part::Cooldown),
            track(Part::Cost)
        ];
        let node = Node {
            padding: UiRect::new(px(2), px(12), px(3), px(3)),
            border_radius: BorderRadius::all(px(10)),
            justify_content: JustifyContent::Start,
            ..row(2.0)
        };
        let icon = (Of(hand, Part::Icon), ImageNode::default(), square(54.0));
        (
            Of(hand, Part::Chip),
            node,
            BackgroundColor(PANEL.with_alpha(0.85).into()),
            children![icon, (Node { align_items: AlignItems::Start, ..column(2.0) }, lines)],
        )
    };
    (
        Node { position_type: PositionType::Absolute, right: px(10), bottom: px(10), ..stack(6.0) },
        children![chip(Hand::Up), chip(Hand::Down)],
    )
}

/// What keeps the power from being used, if anything does.
fn hindrance(session: &Session, slot: &Slot) -> Option<(String, Srgba)> {
    let missing = slot.action.aura - session.arena().player::<Aura>().0;
    match slot.cooldown.is_ready() {
        false if slot.rate == 0.0 => Some(("Clock stopped".into(), GOLD)),
        false => Some((format!("Cooling down, {:.1} s", (1.0 - slot.cooldown.0) / slot.rate * f64::from(TICK)), DIM)),
        true => (missing > 0.0).then(|| (format!("Needs {:.0} more Aura", missing.ceil()), ACCENT)),
    }
}

fn has_bomb(arena: &Arena, slot: &Slot) -> bool {
    let mut found = false;
    arena.each::<(&Attack, &Trap)>(|(attack, trap)| found |= trap.waits_for(attack, Serial::PLAYER, slot.key.giver));
    found
}

pub fn update(
    session: Res<Session>,
    (icons, profile, device): (Res<Icons>, Res<Profile>, Res<Device>),
    mut parts: Query<(
        &Of,
        &mut Node,
        &mut BackgroundColor,
        Option<&mut ImageNode>,
        Option<(&mut Text, &mut TextColor)>,
    )>,
) {
    let arena = session.arena();
    let slot_of = |hand| arena.player::<Actions>().of_power(arena.player(), hand);
    let bombs = Hand::BOTH.map(|hand| slot_of(hand).is_some_and(|slot| has_bomb(arena, slot)));
    for (&Of(hand, part), mut node, mut background, image, text) in &mut parts {
        let slot = slot_of(hand);
        node.display = if slot.is_some() { Display::Flex } else { Display::None };
        let Some(slot) = slot else { continue };
        let has_bomb = bombs[hand as usize];
        let (look, hindrance) =
            (look_of(session.balance(), slot.key.giver), hindrance(&session, slot).filter(|_| !has_bomb));
        match (part, image, text) {
            (Part::Icon, Some(mut image), _) => {
                *image = icons.of(look.shape, look.color.with_alpha(if hindrance.is_some() { 0.2 } else { 1.0 }))
            }
            (Part::Name, _, Some((mut text, _))) => {
                _ = text.set_if_neq(Text(format!(
                    "{}  ·  {} Aura",
                    session.balance().name_of(slot.key.giver),
                    slot.action.aura
                )))
            }
            (Part::State, _, Some((mut text, mut color))) => {
                let (words, tint) = hindrance.unwrap_or((
                    if has_bomb {
                        "Press again to set it off".into()
                    } else {
                        profile.hint(Control::of(hand), *device)
                    },
                    BRIGHT,
                ));
                text.set_if_neq(Text(words));
                color.set_if_neq(TextColor(tint.into()));
            }
            (Part::Cooldown, ..) => {
                (node.width, background.0) = (percent(100.0 * slot.cooldown.0.clamp(0.0, 1.0)), BRIGHT.into())
            }
            (Part::Cost, ..) => {
                (node.width, background.0) =
                    (percent(100.0 * (arena.player::<Aura>().0 / slot.action.aura).min(1.0)), ACCENT.into())
            }
            _ => {}
        }
    }
}
