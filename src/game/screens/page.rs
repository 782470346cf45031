//! What a screen draws with.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Act, Choice, Menu, choice::Arrow, codex::Codex, controls::Listening, history::History, picker::Picker,
    title::Found, widgets::*,
};
use crate::{
    balance::{Balance, Giver, Line},
    game::{
        Launch, bindings::Input, canvas::Icons, input::Device, profile::Profile, session::Session, shelf::Shelf,
        view::look_of,
    },
    run::Run,
};

/// All that a screen may show.
#[derive(SystemParam)]
pub struct Context<'w> {
    pub session: Res<'w, Session>,
    pub menu: Res<'w, Menu>,
    pub profile: Res<'w, Profile>,
    pub launch: Res<'w, Launch>,
    pub shelf: Res<'w, Shelf>,
    pub device: Res<'w, Device>,
    pub icons: Res<'w, Icons>,
    pub found: Res<'w, Found>,
    pub picker: Res<'w, Picker>,
    pub codex: Res<'w, Codex>,
    pub history: Res<'w, History>,
    pub listening: Res<'w, Listening>,
}

pub struct Page<'a, 'w, 's> {
    commands: Commands<'w, 's>,
    parent: Entity,
    pub cx: &'a Context<'a>,
    pub balance: &'a Balance,
    pub run: &'a Run,
    pub focus: Option<&'a Act>,
    pub choices: Vec<Choice>,
}

impl<'a, 'w, 's> Page<'a, 'w, 's> {
    pub fn new(commands: Commands<'w, 's>, parent: Entity, cx: &'a Context<'a>) -> Self {
        let (balance, run, focus) = (cx.session.balance(), cx.session.play().run(), cx.menu.place.focus.as_ref());
        Self { commands, parent, cx, balance, run, focus, choices: Vec::new() }
    }

    pub fn add(&mut self, bundle: impl Bundle) {
        self.nest(bundle, |_| {});
    }

    pub fn nest(&mut self, bundle: impl Bundle, contents: impl FnOnce(&mut Self)) {
        let outer = self.parent;
        self.parent = self.commands.spawn((bundle, ChildOf(outer))).id();
        contents(self);
        self.parent = outer;
    }

    pub fn title(&mut self, title: impl Into<String>) {
        self.add(heading(title, 38.0, BRIGHT));
    }

    pub fn caption(&mut self, caption: &str) {
        self.add((
            bold(caption.to_uppercase(), 13.0, DIM),
            TextLayout::no_wrap(),
            Node { margin: UiRect::top(px(5)), ..default() },
        ));
    }

    pub fn icon(&mut self, giver: Giver, side: f32) {
        let look = look_of(self.balance, giver);
        self.add((self.cx.icons.of(look.shape, look.color), square(side)));
    }

    /// Text that wraps. Without a width of its own, the layout would measure it at its narrowest.
    pub fn paragraph(&mut self, words: Words) {
        self.add((words, Node { width: percent(100), ..default() }));
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = Line>, size: f32) {
        lines.into_iter().for_each(|Line(words, tone)| self.paragraph(plain(words, size, tint(tone))));
    }

    /// A name at the left, and its value at the right.
    pub fn entry(&mut self, name: Words, value: Words) {
        self.add((
            spread(),
            children![
                (name, TextLayout::no_wrap()),
                (value, TextLayout::no_wrap(), Node { flex_shrink: 0.0, ..default() })
            ],
        ));
    }

    /// The first row is the headings.
    pub fn table(&mut self, rows: Vec<Vec<String>>) {
        let columns = RepeatedGridTrack::auto(rows.first().map_or(1, Vec::len) as u16);
        let grid = Node {
            display: Display::Grid,
            grid_template_columns: columns,
            column_gap: px(12),
            row_gap: px(2),
            justify_items: JustifyItems::End,
            ..default()
        };
        self.nest(grid, |page| {
            for (number, row) in rows.into_iter().enumerate() {
                row.into_iter().for_each(|cell| {
                    page.add(if number == 0 { bold(cell, 14.0, DIM) } else { plain(cell, 16.0, BRIGHT) })
                });
            }
        });
    }

    pub fn choice(&mut self, choice: impl Into<Choice>, node: Node, contents: impl FnOnce(&mut Self)) {
        let choice = Choice { position: self.choices.len(), ..choice.into() };
        self.choices.push(choice.clone());
        self.nest((choice, framed(node), Outline::default()), contents);
    }

    /// Its shortcut on the device in use, if it has one.
    pub fn shortcut(&mut self, choice: &Choice) {
        let is_in_use = |input: &&Input| matches!(input, Input::Pad(_)) == (*self.cx.device == Device::Pad);
        if let Some(&input) = choice.shortcuts.iter().find(is_in_use) {
            let key = Node {
                padding: UiRect::horizontal(px(5)),
                border: UiRect::all(px(1)),
                border_radius: BorderRadius::all(px(4)),
                flex_shrink: 0.0,
                ..default()
            };
            self.add((
                key,
                BorderColor::all(DIM.with_alpha(0.6)),
                children![bold(self.cx.profile.bindings.name(input), 12.0, DIM)],
            ));
        }
    }

    pub fn button(&mut self, label: impl Into<String>, choice: impl Into<Choice>, width: f32) {
        let choice = choice.into();
        self.choice(
            choice.clone(),
            Node {
                min_width: px(width),
                height: px(42),
                padding: UiRect::horizontal(px(12)),
                flex_shrink: 0.0,
                ..row(8.0)
            },
            |page| {
                page.add((
                    bold(label, 18.0, if choice.is_enabled { BRIGHT } else { DIM.with_alpha(0.6) }),
                    TextLayout::no_wrap(),
                ));
                page.shortcut(&choice);
            },
        );
    }

    pub fn back(&mut self) {
        self.button("Back", Act::Back, 160.0);
    }

    /// A value that left and right change. `act` is given the step.
    pub fn stepper(&mut self, label: &str, value: String, width: f32, act: impl Fn(i32) -> Act) {
        let choice = Choice { steps: Some([act(-1), act(1)]), ..act(0).into() };
        self.choice(
            choice,
            Node { width: px(width), height: px(40), padding: UiRect::left(px(14)), ..row(0.0) },
            |page| {
                let arrow = |sign, step| {
                    (
                        Arrow(act(step)),
                        Node { width: px(36), height: px(36), ..row(0.0) },
                        children![bold(sign, 24.0, ACCENT)],
                    )
                };
                page.add(bold(label, 17.0, BRIGHT));
                page.add(filler());
                page.add(arrow("‹", -1));
                page.add((Node { min_width: px(64), ..row(0.0) }, children![bold(value, 17.0, GOLD)]));
                page.add(arrow("›", 1));
            },
        );
    }

    /// The part of a long list that is on this page.
    pub fn leaf<'t, T>(&self, items: &'t [T], per_page: usize) -> &'t [T] {
        items.chunks(per_page).nth(self.cx.menu.leaf(items.len(), per_page)).unwrap_or_default()
    }

    /// Turns the pages of that list, if it has several.
    pub fn turner(&mut self, items: usize, per_page: usize) {
        if items > per_page {
            self.stepper(
                "Page",
                format!("{} of {}", self.cx.menu.leaf(items, per_page) + 1, items.div_ceil(per_page)),
                230.0,
                Act::Turn,
            );
        }
    }
}

impl Menu {
    /// Which page of a list is open, from 0.
    pub fn leaf(&self, items: usize, per_page: usize) -> usize {
        self.place.turned.rem_euclid(items.div_ceil(per_page).max(1) as i32) as usize
    }
}
