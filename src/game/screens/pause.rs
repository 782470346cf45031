//! The pause menu, with the build so far.

use bevy::prelude::*;

use super::{Screen, menu::buttons, widgets::*};
use crate::{
    balance::Giver,
    game::{canvas::Icons, orders::Order, session::Session, view::look_of},
};

pub fn show(mut commands: Commands, session: Res<Session>, icons: Res<Icons>) {
    let choices =
        [("Resume", Order::Resume), ("Restart", Order::NewRun), ("Title", Order::Title), ("Quit", Order::Quit)];
    let seed = plain(format!("Seed {}", session.play().run().seed), 14.0, DIM);
    commands.spawn((
        backdrop(Screen::Pause, 0.85),
        children![heading("Paused", 52.0, BRIGHT), build(&session, &icons), buttons(choices), seed],
    ));
}

/// The player's weapons and perks.
pub fn build(session: &Session, icons: &Icons) -> impl Bundle + use<> {
    const SHOWN: usize = 16;
    let balance = session.balance();
    let mut held: Vec<(Giver, usize)> = Vec::new();
    for giver in session.play().run().givers(balance).filter(|giver| !matches!(giver, Giver::Character(_))) {
        match held.iter_mut().find(|(other, _)| *other == giver) {
            Some((_, count)) => *count += 1,
            None => held.push((giver, 1)),
        }
    }
    let item = |&(giver, count): &(Giver, usize)| {
        let (look, mut name) = (look_of(balance, giver), balance.name_of(giver).to_string());
        if let Giver::Weapon(held) = giver {
            name += &format!(" {}", held.tier);
        }
        if count > 1 {
            name += &format!(" × {count}");
        }
        (
            Node { width: px(104), ..column(0.0) },
            children![(icons.of(look.shape, look.color), square(60.0)), centred(plain(name, 13.0, DIM))],
        )
    };
    let items: Vec<_> = held.iter().take(SHOWN).map(item).collect();
    (
        Node { max_width: px(960), flex_wrap: FlexWrap::Wrap, align_items: AlignItems::Start, ..row(4.0) },
        Children::spawn(SpawnIter(items.into_iter())),
    )
}
