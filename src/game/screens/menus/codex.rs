//! The codex: every weapon, power, perk, enemy and character by chapter, and the stats.

use bevy::prelude::*;

use super::article;
use crate::{
    balance::{Balance, Held, Source},
    game::{
        canvas::palette::{BRIGHT, DIM},
        screens::{
            HandleActions,
            menu::{Menu, MenuAction},
            ui::{
                choice::Choice,
                page::Page,
                widgets::{bold, filler, left_row, no_wrap, panel, plain, row, spread, stack, tiles},
            },
        },
    },
};

const PER_PAGE: usize = 56;

/// A tab of the codex. Its name is the tab's label.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Chapter {
    /// The weapons, with their figures at each tier.
    #[default]
    Weapons,
    /// The powers.
    Powers,
    /// The perks.
    Perks,
    /// The enemies, with their figures in each wave.
    Enemies,
    /// The characters.
    Characters,
    /// A list of what each stat does.
    Stats,
}

const CHAPTERS: [Chapter; 6] =
    [Chapter::Weapons, Chapter::Powers, Chapter::Perks, Chapter::Enemies, Chapter::Characters, Chapter::Stats];

impl Chapter {
    fn entries(self, balance: &Balance) -> Vec<Source> {
        match self {
            Self::Weapons => balance.weapons.ids().map(|id| Source::Weapon(Held { id, tier: 1 })).collect(),
            Self::Powers => balance.powers.ids().map(Source::Power).collect(),
            Self::Perks => balance.perks.ids().map(Source::Perk).collect(),
            Self::Enemies => {
                balance.enemies.ids().filter(|&id| !balance.is_only_an_ally(id)).map(Source::Enemy).collect()
            }
            Self::Characters => balance.characters.ids().map(Source::Character).collect(),
            Self::Stats => Vec::new(),
        }
    }
}

/// The chapter and the entry that the codex shows.
#[derive(Resource, Default)]
pub struct Codex {
    chapter: Chapter,
    /// The last entry to have had the focus.
    entry: Option<Source>,
}

/// Adds the system that keeps track of the open chapter and entry.
pub fn plugin(app: &mut App) {
    app.init_resource::<Codex>().add_systems(Update, handle_actions.in_set(HandleActions));
}

fn handle_actions(mut actions: MessageReader<MenuAction>, mut menu: ResMut<Menu>, mut codex: ResMut<Codex>) {
    for action in actions.read() {
        if let MenuAction::Chapter(chapter) = *action {
            codex.chapter = chapter;
            menu.focus_state.turned = 0;
        }
    }
    if let Some(MenuAction::Look(entry)) = menu.focus_state.focus {
        codex.entry = Some(entry);
    }
}

/// Draws the tabs, the chapter's icons, and the article for the entry in focus.
pub fn draw(page: &mut Page) {
    let balance = page.balance;
    let codex = &page.cx.codex;
    let entries = codex.chapter.entries(balance);
    let listed = page.items_on_page(&entries, PER_PAGE);
    let shown = codex.entry.filter(|entry| listed.contains(entry)).or(listed.first().copied());
    page.nest(Node { width: px(1240), ..row(8.0) }, |page| {
        page.title("Codex");
        page.add(filler());
        for (position, chapter) in CHAPTERS.into_iter().enumerate() {
            let mut choice =
                Choice::from(MenuAction::Chapter(chapter)).digit(position).chosen(chapter == codex.chapter);
            // A gamepad's shoulder buttons open the next and the previous chapter.
            match (position + CHAPTERS.len() - codex.chapter as usize) % CHAPTERS.len() {
                1 => choice = choice.pad(GamepadButton::RightTrigger),
                5 => choice = choice.pad(GamepadButton::LeftTrigger),
                _ => {}
            }
            page.button(format!("{}{chapter:?}", if chapter == codex.chapter { "› " } else { "" }), choice, 150.0);
        }
    });
    if codex.chapter == Chapter::Stats {
        return stats(page);
    }
    page.nest(Node { align_items: AlignItems::Stretch, min_height: px(620), ..row(14.0) }, |page| {
        page.nest(stack(10.0), |page| {
            page.nest(Node { width: px(486), ..tiles(7, 7.0) }, |page| {
                for &entry in listed {
                    let choice = Choice::from(MenuAction::Look(entry)).first(Some(entry) == shown);
                    let tile = Node { width: px(62), height: px(62), ..row(0.0) };
                    page.choice(choice, tile, |page| page.icon(entry, 62.0));
                }
            });
            page.add(filler());
            page.nest(spread(), |page| {
                page.back();
                page.page_turner(entries.len(), PER_PAGE);
            });
        });
        page.nest(panel(740.0, 5.0), |page| {
            if let Some(entry) = shown {
                article::draw(page, entry);
            }
        });
    });
}

fn stats(page: &mut Page) {
    let stats = page.balance.stats_in_use();
    page.nest(panel(1240.0, 4.3), |page| {
        for stat in stats {
            page.nest(left_row(10.0), |page| {
                // Text that may wrap is measured at its narrowest, which would make the page seem too tall.
                page.add((no_wrap(bold(stat.label(), 16.0, BRIGHT)), Node { width: px(220), ..default() }));
                page.add(no_wrap(plain(stat.about(), 16.0, DIM)));
            });
        }
    });
    page.back();
}
