//! The choice between waves.

use bevy::prelude::*;

use super::{
    Screen, ending,
    menu::{Choice, buttons, buttons_from, framed},
    widgets::*,
};
use crate::{
    arena::Purse,
    balance::{Balance, Giver, Held, Tier},
    game::{canvas::Icons, orders::Order, session::Session, view::look_of},
    run::{Command, Run, Upgrade},
};

pub fn show(mut commands: Commands, session: Res<Session>, icons: Res<Icons>) {
    let (balance, run) = (session.balance(), session.play().run());
    let tally = session.play().results().last().map(|wave| wave.tally).unwrap_or_default();
    let title = heading(format!("Wave {} cleared", session.play().stage().wave), 46.0, BRIGHT);
    let interest = run.points - session.arena().player::<Purse>().0;
    let mut purse = format!("You have {:.0} points, with {interest:.0} of interest.", run.points.floor());
    purse.extend((tally.escaped > 0.0).then(|| format!(" A rival got away with {:.0}.", tally.escaped)));
    let title = (column(0.0), children![title, plain(purse, 17.0, GOLD)]);
    let mut screen = commands.spawn((backdrop(Screen::Upgrade, 0.96), children![title, ending::figures(&tally)]));
    if run.offers.is_empty() {
        screen.with_child(buttons([("Next wave", Order::Choose(Command::Skip)), ("Change powers", Order::Pick)]));
        return;
    }
    let cards: Vec<_> =
        run.offers.iter().enumerate().map(|(position, &offer)| card(balance, run, &icons, position, offer)).collect();
    screen.with_child((
        Node { max_width: percent(96), align_items: AlignItems::Stretch, ..row(20.0) },
        Children::spawn(SpawnIter(cards.into_iter())),
    ));
    screen.with_child(buttons_from(run.offers.len(), [("Change powers", Order::Pick)]));
    let powers: Vec<&str> = run.powers.ids().map(|id| balance.name_of(Giver::Power(id))).collect();
    let carried = if powers.is_empty() { String::new() } else { format!("You carry {}. ", powers.join(" and ")) };
    screen.with_child(plain(
        format!("{carried}Take an upgrade: click it, press its number, or use the arrows and Enter."),
        15.0,
        DIM,
    ));
}

fn card(balance: &Balance, run: &Run, icons: &Icons, position: usize, offer: Upgrade) -> impl Bundle + use<> {
    let (giver, kind, lines) = match offer {
        Upgrade::Weapon(held) if held.tier == 1 => {
            (Giver::Weapon(held), "NEW WEAPON".into(), weapon_lines(balance, run, held))
        }
        Upgrade::Weapon(held) => {
            (Giver::Weapon(held), format!("WEAPON, TIER {}", held.tier), weapon_lines(balance, run, held))
        }
        Upgrade::Perk(id) => (
            Giver::Perk(id),
            "PERK".into(),
            balance.perks.get(id).map(|perk| balance.describe_traits(&perk.traits)).unwrap_or_default(),
        ),
    };
    let look = look_of(balance, giver);
    let line = |line: String| {
        let color = if line.starts_with('-') { Srgba::rgb(1.0, 0.5, 0.5) } else { BRIGHT };
        centred(plain(line, 16.0, color))
    };
    (
        Choice { position, order: Order::Choose(Command::Take(position)) },
        framed(Node { width: px(280), min_height: px(300), padding: UiRect::all(px(16)), ..column(4.0) }),
        children![
            (
                bold((position + 1).to_string(), 16.0, DIM),
                Node { position_type: PositionType::Absolute, left: px(14), top: px(8), ..default() }
            ),
            (icons.of(look.shape, look.color), square(116.0)),
            centred(bold(balance.name_of(giver), 24.0, look.color)),
            bold(kind, 12.0, DIM),
            (
                Node { margin: UiRect::top(px(10)), ..column(3.0) },
                Children::spawn(SpawnIter(lines.into_iter().map(line)))
            ),
        ],
    )
}

/// What the weapon would do in the player's hands, beside what its last tier does.
fn weapon_lines(balance: &Balance, run: &Run, held: Held) -> Vec<String> {
    let Some((weapon, tier)) = balance.weapons.get(held.id).and_then(|weapon| Some((weapon, weapon.tier(held.tier)?)))
    else {
        return Vec::new();
    };
    let (rules, stats) = (&balance.rules, run.stats(balance));
    let line = |name: &str, value: &dyn Fn(&Tier) -> String| match weapon
        .tier(held.tier - 1)
        .map(value)
        .filter(|before| *before != value(tier))
    {
        Some(before) => format!("{name} {before} › {}", value(tier)),
        None => format!("{name} {}", value(tier)),
    };
    let dps = |tier: &Tier, closing| {
        format!("{:.0}", tier.damage_per_second(rules, &stats, tier.emission.form.arrival_speed(rules, closing)))
    };
    vec![
        tier.describe(),
        line("Damage", &|tier| format!("{:.0}", rules.attack(&tier.strike, &stats).damage())),
        line("Damage/s standing", &|tier| dps(tier, 0.0)),
        line("Damage/s charging", &|tier| dps(tier, rules.move_speed(&stats))),
    ]
}
