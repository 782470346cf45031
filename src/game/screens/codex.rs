//! The codex: every weapon, power, perk, enemy and character by chapter, and the stats.

use bevy::prelude::*;

use super::{Act, Choice, Menu, Obey, Page, widgets::*};
use crate::{
    balance::{Balance, Giver, Held},
    rules::Stat,
};

const PER_PAGE: usize = 56;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Chapter {
    #[default]
    Weapons,
    Powers,
    Perks,
    Enemies,
    Characters,
    Stats,
}

const CHAPTERS: [Chapter; 6] =
    [Chapter::Weapons, Chapter::Powers, Chapter::Perks, Chapter::Enemies, Chapter::Characters, Chapter::Stats];

impl Chapter {
    fn entries(self, balance: &Balance) -> Vec<Giver> {
        match self {
            Self::Weapons => balance.weapons.ids().map(|id| Giver::Weapon(Held { id, tier: 1 })).collect(),
            Self::Powers => balance.powers.ids().map(Giver::Power).collect(),
            Self::Perks => balance.perks.ids().map(Giver::Perk).collect(),
            Self::Enemies => balance.enemies.ids().map(Giver::Enemy).collect(),
            Self::Characters => balance.characters.ids().map(Giver::Character).collect(),
            Self::Stats => Vec::new(),
        }
    }
}

#[derive(Resource, Default)]
pub struct Codex {
    chapter: Chapter,
    /// The last to have had the focus.
    entry: Option<Giver>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Codex>().add_systems(Update, obey.in_set(Obey));
}

fn obey(mut acts: MessageReader<Act>, mut menu: ResMut<Menu>, mut codex: ResMut<Codex>) {
    for act in acts.read() {
        if let Act::Chapter(chapter) = *act {
            (codex.chapter, menu.place.turned) = (chapter, 0);
        }
    }
    if let Some(Act::Look(entry)) = menu.place.focus {
        codex.entry = Some(entry);
    }
}

pub fn draw(page: &mut Page) {
    let (balance, codex) = (page.balance, &page.cx.codex);
    let entries = codex.chapter.entries(balance);
    let leaf = page.leaf(&entries, PER_PAGE);
    let shown = codex.entry.filter(|entry| leaf.contains(entry)).or(leaf.first().copied());
    page.nest(Node { width: px(1240), ..row(8.0) }, |page| {
        page.title("Codex");
        page.add(filler());
        for (position, chapter) in CHAPTERS.into_iter().enumerate() {
            let mut choice = Choice::from(Act::Chapter(chapter)).digit(position).chosen(chapter == codex.chapter);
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
                for &entry in leaf {
                    let choice = Choice::from(Act::Look(entry)).first(Some(entry) == shown);
                    page.choice(choice, Node { width: px(62), height: px(62), ..row(0.0) }, |page| {
                        page.icon(entry, 62.0)
                    });
                }
            });
            page.add(filler());
            page.nest(spread(), |page| {
                page.back();
                page.turner(entries.len(), PER_PAGE);
            });
        });
        page.nest(panel(740.0, 5.0), |page| _ = shown.map(|entry| super::article::draw(page, entry)));
    });
}

fn stats(page: &mut Page) {
    page.nest(panel(1240.0, 4.3), |page| {
        for stat in Stat::ALL {
            page.nest(Node { justify_content: JustifyContent::Start, ..row(10.0) }, |page| {
                // Text that may wrap is measured at its narrowest, which would make the page seem too tall.
                page.add((
                    bold(stat.label(), 16.0, BRIGHT),
                    TextLayout::no_wrap(),
                    Node { width: px(220), ..default() },
                ));
                page.add((plain(stat.about(), 16.0, DIM), TextLayout::no_wrap()));
            });
        }
    });
    page.back();
}
