//! The choice of a character, two powers, a difficulty and a seed.

use bevy::prelude::*;

use super::{Act, Choice, Obey, Page, Question, Screen, build, widgets::*};
use crate::{
    balance::{Character, Giver, brief},
    game::{
        orders::Order,
        profile::{Lobby, Profile},
        session::Session,
    },
    rules::Difficulty,
};

const PER_PAGE: usize = 8;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, obey.in_set(Obey));
}

fn obey(mut acts: MessageReader<Act>, session: Res<Session>, mut profile: ResMut<Profile>) {
    let hardest = session.balance().rules.hardest;
    for act in acts.read() {
        let lobby = &mut profile.lobby;
        match *act {
            Act::Character(id) if lobby.character(session.balance()).id != id => {
                (lobby.character, lobby.powers) = (Some(id), None)
            }
            Act::Difficulty(0) => lobby.difficulty = (lobby.difficulty.min(hardest) + 1) % (hardest + 1),
            Act::Difficulty(step) => {
                lobby.difficulty = lobby.difficulty.min(hardest).saturating_add_signed(step).min(hardest)
            }
            _ => {}
        }
    }
}

pub fn draw(page: &mut Page) {
    let (balance, lobby) = (page.balance, page.cx.profile.lobby);
    let (chosen, run) = (lobby.character(balance), lobby.run(balance, 0));
    let shown = match page.focus {
        Some(Act::Character(id)) => balance.characters.get(*id).unwrap_or(chosen),
        _ => chosen,
    };
    page.title("New run");
    page.nest(row(10.0), |page| {
        for character in page.leaf(&balance.characters, PER_PAGE) {
            let choice = Choice::from(Act::Character(character.id)).chosen(character.id == chosen.id);
            page.choice(choice, Node { width: px(146), height: px(128), ..column(0.0) }, |page| {
                page.icon(Giver::Character(character.id), 80.0);
                let mark = if character.id == chosen.id { "› " } else { "" };
                page.add(bold(format!("{mark}{}", shortened(&character.name, 14)), 17.0, BRIGHT));
                let best = page.cx.profile.best.get(&character.id).map(|best| format!("Won at difficulty {best}"));
                page.add(plain(best.unwrap_or_default(), 13.0, GOLD));
            });
        }
    });
    page.turner(balance.characters.len(), PER_PAGE);
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(350), ..row(14.0) }, |page| {
        page.nest(panel(720.0, 6.0), |page| describe(page, shown));
        page.nest(stack(9.0), |page| {
            page.choice(
                Screen::Picker,
                Node { width: px(348), padding: UiRect::axes(px(14), px(6)), ..stack(0.0) },
                |page| {
                    page.entry(
                        bold("Powers", 17.0, BRIGHT),
                        plain(format!("{}% defense", brief(balance.defense(run.powers))), 14.0, DIM),
                    );
                    page.nest(spread(), |page| {
                        run.powers.ids().for_each(|id| build::named(page, Giver::Power(id), 44.0))
                    });
                },
            );
            page.stepper("Difficulty", run.difficulty.to_string(), 348.0, Act::Difficulty);
            let (scales, level) = (&balance.rules.difficulty, Difficulty { permanent: run.difficulty, temporary: 0 });
            let [hp, damage] = [scales.hp, scales.damage].map(|scale| scale.at(level));
            page.add(centred(plain(format!("Enemies have ×{hp:.2} health and ×{damage:.2} damage"), 14.0, DIM)));
            page.choice(
                Screen::Prompt(Question::Seed),
                Node { height: px(40), padding: UiRect::horizontal(px(14)), ..spread() },
                |page| {
                    page.add(bold("Seed", 17.0, BRIGHT));
                    page.add(bold(lobby.seed.map_or("Random".into(), |seed| seed.to_string()), 17.0, GOLD));
                },
            );
            page.add(filler());
            page.button(
                format!("Start as {}", shortened(&chosen.name, 20)),
                Choice::from(Order::Start(lobby)).first(true).pad(GamepadButton::Start),
                348.0,
            );
            page.back();
        });
    });
}

pub fn describe(page: &mut Page, character: &Character) {
    let balance = page.balance;
    let run = Lobby { character: Some(character.id), ..default() }.run(balance, 0);
    page.add(heading(&character.name, 28.0, character.look.color));
    let (stats, ways): (Vec<_>, Vec<_>) =
        balance.describe_traits(&character.traits).into_iter().partition(|line| line.0.starts_with(['+', '-']));
    page.lines(ways, 16.0);
    page.nest(Node { align_items: AlignItems::Start, margin: UiRect::top(px(6)), ..spread() }, |page| {
        page.nest(stack(1.0), |page| {
            page.caption("Stats");
            page.lines(stats, 15.0);
        });
        page.nest(stack(0.0), |page| {
            page.caption("Starts with");
            run.weapons.iter().take(6).for_each(|&held| build::named(page, Giver::Weapon(held), 44.0));
        });
        page.nest(Node { width: px(220), ..stack(1.0) }, |page| build::outlook(page, &run.outlook(balance), None));
    });
}
