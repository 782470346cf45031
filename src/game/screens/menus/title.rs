//! The title screen, with a bot playing behind it.

use bevy::prelude::*;

use crate::{
    balance::Source,
    game::{
        canvas::palette::{BAD, BRIGHT, DIM, GOLD, LINE},
        screens::{
            HandleActions, Screen,
            menu::MenuAction,
            ui::{
                figures,
                page::Page,
                widgets::{bold, centred, column, heading, plain, row, shortened, stack},
            },
        },
        session::requests::SessionRequest,
        storage::{
            bindings::Control,
            data_folder::{FoundSaves, Storage},
            opening::OpenRequest,
        },
        view::heat,
    },
};

/// Looks for saves as the title opens, and handles the title's own action.
pub fn plugin(app: &mut App) {
    app.init_resource::<FoundSaves>()
        .add_systems(OnEnter(Screen::Title), find_saves)
        .add_systems(Update, handle_actions.in_set(HandleActions));
}

fn find_saves(storage: Res<Storage>, mut found: ResMut<FoundSaves>) {
    *found = storage.find_saves();
    for (save, error) in &found.unreadable {
        warn!("the save {save} {error}");
    }
}

fn handle_actions(mut actions: MessageReader<MenuAction>, mut requests: MessageWriter<OpenRequest>) {
    for action in actions.read() {
        if let MenuAction::OpenFile(request) = *action {
            requests.write(request);
        }
    }
}

/// Draws the game's name, the main menu, and the balance in use.
pub fn draw(page: &mut Page) {
    let cx = page.cx;
    let balance = page.balance;
    page.nest(column(0.0), |page| {
        page.nest(row(2.0), |page| {
            for (index, letter) in "HEADLONG".chars().enumerate() {
                let shadow = TextShadow { offset: Vec2::new(-7.0, 0.0), color: LINE.into() };
                page.add((heading(letter, 116.0, heat::color(0.6 + index as f32 * 0.27)), shadow));
            }
        });
        let node = Node { margin: UiRect::vertical(px(-10)).with_bottom(px(14)), ..default() };
        page.add((heading("Speed is damage.", 28.0, BRIGHT), node));
    });
    page.nest(column(9.0), |page| {
        if let Some((key, save)) = &cx.found.latest {
            let run = &save.checkpoint.setup.run;
            let character = balance.name_of(Source::Character(run.character));
            let place = format!("{character}  ·  {}", figures::whereabouts(balance, run));
            let node = Node { min_width: px(280), padding: UiRect::axes(px(12), px(4)), ..column(0.0) };
            page.choice(SessionRequest::Continue(key.clone()), node, |page| {
                page.add(bold("Continue", 18.0, BRIGHT));
                page.add(plain(shortened(&place, 70), 14.0, DIM));
            });
        }
        page.button("New run", Screen::Lobby, 280.0);
        page.button("Codex", Screen::Codex, 280.0);
        page.button("History", Screen::History, 280.0);
        page.button("Settings", Screen::Settings, 280.0);
        page.button("Open", MenuAction::OpenFile(OpenRequest::File), 280.0);
        if *cx.store.folder() != cx.store.home {
            page.button("Back to the usual balance", MenuAction::OpenFile(OpenRequest::UsualBalance), 280.0);
        }
        page.quit(280.0);
    });
    page.nest(Node { width: px(1100), ..stack(2.0) }, |page| {
        page.add(centred(bold(format!("Balance: {}", shortened(&balance.rules.label, 80)), 17.0, GOLD)));
        let note = cx.profile.hint(Control::Note, *cx.device);
        let tools = format!("Open takes a balance or a record  ·  {note} leaves a note  ·  F1 debugs  ·  F2 tunes  ·  F3 opens the range");
        page.add(centred(plain(tools, 14.0, DIM)));
        for (key, error) in cx.found.unreadable.iter().take(2) {
            let words = format!("The save {key} {}. It has been kept as it is.", shortened(&error.to_string(), 160));
            page.add((plain(words, 14.0, BAD), TextLayout::new(Justify::Center, LineBreak::WordOrCharacter)));
        }
    });
}
