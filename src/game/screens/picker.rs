//! The choice of an Up and a Down power, before a run and between waves. A pick counts at once.

use bevy::prelude::*;

use super::{Act, Choice, Menu, Obey, Page, Prepare, Screen, widgets::*};
use crate::{
    balance::{Balance, Giver, Hand, Pair, Power},
    game::{bindings::Control, orders::Order, profile::Profile, session::Session},
    run::Command,
};

const PER_PAGE: usize = 30;

/// The hand that the next power goes into.
#[derive(Resource, Default)]
pub struct Picker(Hand);

pub fn plugin(app: &mut App) {
    let reset = |menu: Res<Menu>, mut picker: ResMut<Picker>| {
        picker.0 = if menu.is_new && menu.shown == Screen::Picker { Hand::Up } else { picker.0 }
    };
    app.init_resource::<Picker>().add_systems(Update, (obey.in_set(Obey), reset.in_set(Prepare)));
}

fn pair(session: &Session, profile: &Profile) -> Pair {
    if session.is_attract() { profile.lobby.run(session.balance(), 0).powers } else { session.play().run().powers }
}

fn obey(
    mut acts: MessageReader<Act>,
    session: Res<Session>,
    mut picker: ResMut<Picker>,
    mut profile: ResMut<Profile>,
    mut orders: MessageWriter<Order>,
) {
    for act in acts.read() {
        match *act {
            Act::Hand(hand) => picker.0 = hand,
            Act::Power(power) => {
                if session.is_attract() {
                    profile.lobby.powers = Some(pair(&session, &profile).with(picker.0, power));
                }
                orders.write(Order::Choose(Command::Equip(picker.0, power)));
                picker.0 = picker.0.other();
            }
            _ => {}
        }
    }
}

fn shares(balance: &Balance, power: &Power) -> String {
    format!("Attack {}%  ·  Defense {}%", power.attack, power.defense(&balance.rules))
}

pub fn figures(balance: &Balance, power: &Power) -> String {
    let damage = power.strike.describe().map(|damage| format!("  ·  {damage}")).unwrap_or_default();
    let (attack, defense) = (power.attack, power.defense(&balance.rules));
    format!("Steals {attack}%  ·  Defends {defense}%  ·  {} s  ·  {} Aura{damage}", power.cooldown, power.aura)
}

pub fn draw(page: &mut Page) {
    let (cx, balance) = (page.cx, page.balance);
    let (pair, next) = (pair(&cx.session, &cx.profile), cx.picker.0);
    let defense = |pair| format!("{:.1}%", balance.defense(pair));
    page.nest(column(0.0), |page| {
        page.title("Choose two powers");
        page.add(plain(
            format!("The next that you pick becomes your {next:?} power. Picks take turns between the two."),
            15.0,
            DIM,
        ));
    });
    page.nest(row(18.0), |page| {
        for hand in Hand::BOTH {
            let node = Node {
                width: px(350),
                height: px(80),
                padding: UiRect::left(px(4)),
                justify_content: JustifyContent::Start,
                ..row(4.0)
            };
            page.choice(Choice::from(Act::Hand(hand)).chosen(hand == next), node, |page| {
                let power = pair.get(hand).and_then(|id| balance.powers.get(id));
                power.inspect(|power| page.icon(Giver::Power(power.id), 72.0));
                page.nest(stack(0.0), |page| {
                    let keys = cx.profile.hint(Control::of(hand), *cx.device);
                    page.caption(&format!("{}{hand:?}  ·  {keys}", if hand == next { "› " } else { "" }));
                    page.add(bold(power.map_or("None", |power| &power.name), 20.0, BRIGHT));
                    page.add(plain(power.map(|power| shares(balance, power)).unwrap_or_default(), 14.0, DIM));
                });
            });
        }
        page.add(figure(defense(pair), "combined defense"));
    });
    page.nest(tiles(10, 8.0), |page| {
        for power in page.leaf(&balance.powers, PER_PAGE) {
            let hand = pair.by_hand().find(|held| held.1 == power.id).map(|held| held.0);
            let choice = Choice::from(Act::Power(power.id)).chosen(hand.is_some()).first(hand == Some(Hand::Up));
            page.choice(choice, Node { width: px(110), height: px(84), ..column(0.0) }, |page| {
                page.icon(Giver::Power(power.id), 58.0);
                page.add(bold(shortened(&power.name, 13), 14.0, if hand.is_some() { GOLD } else { DIM }));
                let corner = Node { position_type: PositionType::Absolute, left: px(5), top: px(2), ..default() };
                hand.inspect(|hand| page.add((bold(format!("{hand:?}"), 12.0, GOLD), corner)));
            });
        }
    });
    let power = match page.focus {
        Some(Act::Power(id)) => Some(*id),
        Some(Act::Hand(hand)) => pair.get(*hand),
        _ => None,
    };
    page.nest(Node { width: px(1180), min_height: px(100), ..stack(1.0) }, |page| match power.and_then(|id| balance.powers.get(id)) {
        Some(power) => {
            page.add(centred(bold(&power.name, 20.0, power.look.color)));
            page.add(centred(plain(balance.describe_power(power), 16.0, BRIGHT)));
            let would_be = format!("  ·  Combined defense would be {}", defense(pair.with(next, power.id)));
            let is_held = pair.ids().any(|id| id == power.id);
            page.add(centred(plain(figures(balance, power) + if is_held { "" } else { &would_be }, 15.0, DIM)));
        }
        None => page.add(centred(plain("Attack is the share of its target's points that a hit steals.\nDefense is the share of a rival's steal that you keep.", 16.0, BRIGHT))),
    });
    page.nest(row(12.0), |page| {
        page.turner(balance.powers.len(), PER_PAGE);
        page.button("Done", Act::Back, 260.0);
    });
}
