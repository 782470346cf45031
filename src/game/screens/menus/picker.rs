//! The screen that picks an Up and a Down power, before a run and between waves. A pick counts at once.

use bevy::prelude::*;

use crate::{
    balance::{Balance, Hand, Pair, Power, Source},
    game::{
        canvas::palette::{BRIGHT, DIM, GOLD},
        screens::{
            HandleActions, Screen,
            menu::MenuAction,
            ui::{
                choice::Choice,
                page::Page,
                widgets::{bold, centred, column, figure, left_row, plain, row, shortened, stack, tiles},
            },
        },
        session::{Session, pacing::Playback, requests::SessionRequest},
        storage::{bindings::Control, profile::Profile},
    },
    run::Command,
};

const PER_PAGE: usize = 30;

/// The hand that the next power goes into.
#[derive(Resource, Default)]
pub struct Picker(Hand);

/// Adds the systems that equip the picked powers, starting with the Up hand.
pub fn plugin(app: &mut App) {
    app.init_resource::<Picker>()
        .add_systems(Update, handle_actions.in_set(HandleActions))
        .add_systems(OnEnter(Screen::Picker), |mut picker: ResMut<Picker>| picker.0 = Hand::Up);
}

/// Gives the powers being changed: the lobby's before a run, and the run's during one.
fn pair(session: &Session, profile: &Profile) -> Pair {
    if session.is_attract() { profile.lobby.run(session.balance(), 0).powers } else { session.play().run().powers }
}

fn handle_actions(
    mut actions: MessageReader<MenuAction>,
    session: Playback,
    mut picker: ResMut<Picker>,
    mut profile: ResMut<Profile>,
    mut requests: MessageWriter<SessionRequest>,
) {
    for action in actions.read() {
        match *action {
            MenuAction::Hand(hand) => picker.0 = hand,
            MenuAction::Power(power) => {
                if session.is_attract() {
                    profile.lobby.powers = Some(pair(&session, &profile).with(picker.0, power));
                }
                requests.write(SessionRequest::Choose(Command::Equip(picker.0, power)));
                picker.0 = picker.0.other();
            }
            _ => {}
        }
    }
}

fn shares(balance: &Balance, power: &Power) -> String {
    format!("Attack {}%  ·  Defense {}%", power.attack, power.defense(&balance.rules))
}

/// Gives a line with a power's steal and defense shares, cooldown, cost and damage.
pub fn figures(balance: &Balance, power: &Power) -> String {
    let damage = power.base_numbers.describe().map(|damage| format!("  ·  {damage}")).unwrap_or_default();
    let attack = power.attack;
    let defense = power.defense(&balance.rules);
    format!("Steals {attack}%  ·  Defends {defense}%  ·  {} s  ·  {} Aura{damage}", power.cooldown, power.aura)
}

/// Draws the two hands, a page of powers, and a description of the one in focus.
pub fn draw(page: &mut Page) {
    let cx = page.cx;
    let balance = page.balance;
    let pair = pair(&cx.session, &cx.profile);
    let next = cx.picker.0;
    let defense = |pair| format!("{:.1}%", balance.defense(pair));
    page.nest(column(0.0), |page| {
        page.title("Choose two powers");
        let hint = format!("The next that you pick becomes your {next:?} power. Picks take turns between the two.");
        page.add(plain(hint, 15.0, DIM));
    });
    page.nest(row(18.0), |page| {
        for hand in Hand::BOTH {
            let node = Node { width: px(350), height: px(80), padding: UiRect::left(px(4)), ..left_row(4.0) };
            page.choice(Choice::from(MenuAction::Hand(hand)).chosen(hand == next), node, |page| {
                let power = pair.get(hand).and_then(|id| balance.powers.get(id));
                if let Some(power) = power {
                    page.icon(Source::Power(power.id), 72.0);
                }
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
        for power in page.items_on_page(&balance.powers, PER_PAGE) {
            let hand = pair.by_hand().find(|held| held.1 == power.id).map(|held| held.0);
            let choice = Choice::from(MenuAction::Power(power.id)).chosen(hand.is_some()).first(hand == Some(Hand::Up));
            page.choice(choice, Node { width: px(110), height: px(84), ..column(0.0) }, |page| {
                page.icon(Source::Power(power.id), 58.0);
                page.add(bold(shortened(&power.name, 13), 14.0, if hand.is_some() { GOLD } else { DIM }));
                let corner = Node { position_type: PositionType::Absolute, left: px(5), top: px(2), ..default() };
                if let Some(hand) = hand {
                    page.add((bold(format!("{hand:?}"), 12.0, GOLD), corner));
                }
            });
        }
    });
    let power = match page.focus {
        Some(MenuAction::Power(id)) => Some(*id),
        Some(MenuAction::Hand(hand)) => pair.get(*hand),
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
        page.page_turner(balance.powers.len(), PER_PAGE);
        page.button("Done", MenuAction::Back, 260.0);
    });
}
