//! The screen that sets up a new run: a character, two powers, a difficulty and a seed.

use bevy::prelude::*;

use super::prompt::Question;
use crate::{
    balance::{Character, Source, Traits, brief},
    game::{
        canvas::palette::{BRIGHT, DIM, GOLD},
        screens::{
            HandleActions, Screen,
            menu::MenuAction,
            ui::{
                build, cards,
                choice::Choice,
                page::Page,
                widgets::{bold, centred, column, filler, heading, panel, plain, row, shortened, spread, stack},
            },
        },
        session::{pacing::Playback, requests::SessionRequest},
        storage::profile::{Lobby, Profile},
    },
    lab::measuring::card,
    rules::Difficulty,
};

const PER_PAGE: usize = 8;

/// Adds the system that keeps the chosen character and difficulty in the profile.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, handle_actions.in_set(HandleActions));
}

fn handle_actions(mut actions: MessageReader<MenuAction>, session: Playback, mut profile: ResMut<Profile>) {
    let hardest = session.balance().rules.hardest;
    for action in actions.read() {
        let lobby = &mut profile.lobby;
        match *action {
            MenuAction::Character(id) if lobby.character(session.balance()).id != id => {
                lobby.character = Some(id);
                lobby.powers = None;
            }
            MenuAction::Difficulty(0) => lobby.difficulty = (lobby.difficulty.min(hardest) + 1) % (hardest + 1),
            MenuAction::Difficulty(step) => {
                lobby.difficulty = lobby.difficulty.min(hardest).saturating_add_signed(step).min(hardest)
            }
            _ => {}
        }
    }
}

/// Draws the characters, a description of the one in focus, and the run's options.
pub fn draw(page: &mut Page) {
    let balance = page.balance;
    let lobby = page.cx.profile.lobby;
    let chosen = lobby.character(balance);
    let run = lobby.run(balance, 0);
    let shown = match page.focus {
        Some(MenuAction::Character(id)) => balance.characters.get(*id).unwrap_or(chosen),
        _ => chosen,
    };
    page.title("New run");
    page.nest(row(10.0), |page| {
        for character in page.items_on_page(&balance.characters, PER_PAGE) {
            let choice = Choice::from(MenuAction::Character(character.id)).chosen(character.id == chosen.id);
            page.choice(choice, Node { width: px(146), height: px(128), ..column(0.0) }, |page| {
                page.icon(Source::Character(character.id), 80.0);
                let mark = if character.id == chosen.id { "› " } else { "" };
                page.add(bold(format!("{mark}{}", shortened(&character.name, 14)), 17.0, BRIGHT));
                let best = page.cx.profile.best.get(&character.id).map(|best| format!("Won at difficulty {best}"));
                page.add(plain(best.unwrap_or_default(), 13.0, GOLD));
            });
        }
    });
    page.page_turner(balance.characters.len(), PER_PAGE);
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(350), ..row(14.0) }, |page| {
        page.nest(panel(720.0, 6.0), |page| describe(page, shown));
        page.nest(stack(9.0), |page| {
            let node = Node { width: px(348), padding: UiRect::axes(px(14), px(6)), ..stack(0.0) };
            page.choice(Screen::Picker, node, |page| {
                let defense = format!("{}% defense", brief(balance.defense(run.powers)));
                page.entry(bold("Powers", 17.0, BRIGHT), plain(defense, 14.0, DIM));
                page.nest(spread(), |page| {
                    for id in run.powers.ids() {
                        build::named(page, Source::Power(id), 44.0);
                    }
                });
            });
            page.stepper("Difficulty", run.difficulty.to_string(), 348.0, MenuAction::Difficulty);
            let scales = &balance.rules.difficulty;
            let level = Difficulty { permanent: run.difficulty, temporary: 0 };
            let [hp, damage] = [scales.hp, scales.damage].map(|scale| scale.at(level));
            page.add(centred(plain(format!("Enemies have ×{hp:.2} health and ×{damage:.2} damage"), 14.0, DIM)));
            let seed = lobby.seed.map_or("Random".into(), |seed| seed.to_string());
            page.typed_value("Seed", seed, Screen::Prompt(Question::Seed));
            page.add(filler());
            let start = Choice::from(SessionRequest::Start(lobby)).first(true).pad(GamepadButton::Start);
            page.button(format!("Start as {}", shortened(&chosen.name, 20)), start, 348.0);
            page.back();
        });
    });
}

/// Adds a character's name, traits, stats, starting weapons and measured figures.
pub fn describe(page: &mut Page, character: &Character) {
    let balance = page.balance;
    let run = Lobby { character: Some(character.id), ..default() }.run(balance, 0);
    page.add(heading(&character.name, 28.0, character.look.color));
    let stats = character.traits.stats.iter().map(|(stat, &amount)| stat.describe(amount));
    page.lines(balance.describe_traits(&Traits { stats: default(), ..character.traits.clone() }), 16.0);
    page.nest(Node { align_items: AlignItems::Start, margin: UiRect::top(px(6)), ..spread() }, |page| {
        page.nest(stack(1.0), |page| {
            page.caption("Stats");
            page.lines(stats, 15.0);
        });
        page.nest(stack(0.0), |page| {
            page.caption("Starts with");
            for &held in run.weapons.iter().take(6) {
                build::named(page, Source::Weapon(held), 44.0);
            }
        });
        page.nest(Node { width: px(220), ..stack(1.0) }, |page| {
            cards::lines(page, card::figures(balance, [&run; 2]), 14.0)
        });
    });
}
