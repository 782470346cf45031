//! The title, with a bot playing behind it.

use bevy::prelude::*;

use super::{Act, Menu, Page, Prepare, Screen, figures, widgets::*};
use crate::{
    balance::Giver,
    game::{Launch, bindings::Control, orders::Order, view::heat},
    record::Saves,
};

#[derive(Resource, Default)]
pub struct Found(Saves);

pub fn plugin(app: &mut App) {
    app.init_resource::<Found>().add_systems(Update, find_saves.in_set(Prepare));
}

fn find_saves(menu: Res<Menu>, launch: Res<Launch>, mut found: ResMut<Found>) {
    if menu.is_new && menu.shown == Screen::Title {
        found.0 = Saves::find(&launch.saves_folder());
        found.0.unreadable.iter().for_each(|(path, error)| warn!("the save {} {error}", path.display()));
    }
}

pub fn draw(page: &mut Page) {
    let (cx, balance) = (page.cx, page.balance);
    page.nest(column(0.0), |page| {
        page.nest(row(2.0), |page| {
            for (index, letter) in "HEADLONG".chars().enumerate() {
                let shadow = TextShadow { offset: Vec2::new(-7.0, 0.0), color: LINE.into() };
                page.add((heading(letter, 116.0, heat::color(0.6 + index as f32 * 0.27)), shadow));
            }
        });
        page.add((
            heading("Speed is damage.", 28.0, BRIGHT),
            Node { margin: UiRect::vertical(px(-10)).with_bottom(px(14)), ..default() },
        ));
    });
    page.nest(column(9.0), |page| {
        if let Some((path, save)) = &cx.found.0.latest {
            let run = &save.checkpoint.setup.run;
            let place = format!(
                "{}  ·  {}",
                balance.name_of(Giver::Character(run.character)),
                figures::whereabouts(balance, run)
            );
            page.choice(
                Order::Continue(path.clone()),
                Node { min_width: px(280), padding: UiRect::axes(px(12), px(4)), ..column(0.0) },
                |page| {
                    page.add(bold("Continue", 18.0, BRIGHT));
                    page.add(plain(shortened(&place, 70), 14.0, DIM));
                },
            );
        }
        for (label, screen) in [
            ("New run", Screen::Lobby),
            ("Codex", Screen::Codex),
            ("History", Screen::History),
            ("Settings", Screen::Settings),
        ] {
            page.button(label, screen, 280.0);
        }
        if *cx.shelf.folder() != cx.shelf.home {
            page.button("Back to the usual balance", Act::UsualBalance, 280.0);
        }
        page.button("Quit", Order::Quit, 280.0);
    });
    page.nest(Node { width: px(1100), ..stack(2.0) }, |page| {
        page.add(centred(bold(format!("Balance: {}", shortened(&balance.rules.label, 80)), 17.0, GOLD)));
        let note = cx.profile.hint(Control::Note, *cx.device);
        let tools = format!("Drop a balance folder on the window to play by it.  {note} leaves a note  ·  F1 debugs  ·  F2 tunes  ·  F3 opens the range");
        page.add(centred(plain(tools, 14.0, DIM)));
        for (path, error) in cx.found.0.unreadable.iter().take(2) {
            let words = format!("The save {} {}. It has been kept as it is.", path.display(), shortened(&error.to_string(), 160));
            page.add((plain(words, 14.0, BAD), TextLayout::new(Justify::Center, LineBreak::WordOrCharacter)));
        }
    });
}
