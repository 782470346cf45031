//! The `Page` that a screen draws onto, with the common layouts as its methods.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    choice::{Arrow, Choice},
    widgets::{Words, bold, filler, framed, heading, no_wrap, plain, row, spread, square, tint},
};
use crate::{
    balance::{Balance, Source, TextLine},
    game::{
        canvas::{
            Icons,
            palette::{ACCENT, BRIGHT, DIM, GOLD},
        },
        input::Device,
        screens::{
            Screen,
            menu::{Menu, MenuAction},
            menus::{codex::Codex, controls::Listening, history::History, picker::Picker},
        },
        session::{pacing::Playback, recording::Recording, saving::SaveState},
        storage::{
            balance_store::BalanceStore,
            bindings::Input,
            data_folder::{FoundSaves, Storage},
            profile::Profile,
        },
        view::look_of,
    },
    run::Run,
};

/// All that a screen may show.
#[derive(SystemParam)]
pub struct ScreenContext<'w> {
    /// The session that is being played or watched.
    pub session: Playback<'w>,
    /// The recording of the run.
    pub recording: Res<'w, Recording>,
    /// Whether and where the run is saved.
    pub save: Res<'w, SaveState>,
    /// The screen that is being drawn.
    pub screen: Res<'w, State<Screen>>,
    /// The open menus and the focus.
    pub menu: Res<'w, Menu>,
    /// The player's settings, bindings and lobby.
    pub profile: Res<'w, Profile>,
    /// The data folder, with its saves and records.
    pub storage: Res<'w, Storage>,
    /// The balance folder in use.
    pub store: Res<'w, BalanceStore>,
    /// The input device in use, for naming shortcuts.
    pub device: Res<'w, Device>,
    /// The icon images.
    pub icons: Res<'w, Icons>,
    /// The saves that the title offers or reports.
    pub found: Res<'w, FoundSaves>,
    /// The state of the power picker.
    pub picker: Res<'w, Picker>,
    /// The state of the codex.
    pub codex: Res<'w, Codex>,
    /// The past runs that have been listed and read.
    pub history: Res<'w, History>,
    /// The binding slot that waits for a press, if any.
    pub listening: Res<'w, Listening>,
}

/// A builder that spawns a screen's UI nodes in order, and collects its choices.
pub struct Page<'a, 'w, 's> {
    commands: Commands<'w, 's>,
    /// The node that new nodes become children of.
    parent: Entity,
    /// The resources that a screen may read.
    pub cx: &'a ScreenContext<'a>,
    /// The session's balance.
    pub balance: &'a Balance,
    /// The session's run.
    pub run: &'a Run,
    /// The action of the choice that has the focus.
    pub focus: Option<&'a MenuAction>,
    /// The choices drawn so far, in order.
    pub choices: Vec<Choice>,
    /// The number of measured figures drawn so far.
    pub figures: usize,
}

impl<'a, 'w, 's> Page<'a, 'w, 's> {
    /// Starts a page whose nodes become children of `parent`.
    pub fn new(commands: Commands<'w, 's>, parent: Entity, cx: &'a ScreenContext<'a>) -> Self {
        let balance = cx.session.balance();
        let run = cx.session.play().run();
        let focus = cx.menu.focus_state.focus.as_ref();
        Self { commands, parent, cx, balance, run, focus, choices: Vec::new(), figures: 0 }
    }

    /// Spawns a node.
    pub fn add(&mut self, bundle: impl Bundle) {
        self.nest(bundle, |_| {});
    }

    /// Spawns a node, with all that `contents` draws as its children.
    pub fn nest(&mut self, bundle: impl Bundle, contents: impl FnOnce(&mut Self)) {
        let outer = self.parent;
        self.parent = self.commands.spawn((bundle, ChildOf(outer))).id();
        contents(self);
        self.parent = outer;
    }

    /// Adds a screen's title.
    pub fn title(&mut self, title: impl Into<String>) {
        self.add(heading(title, 38.0, BRIGHT));
    }

    /// Adds a small heading in capitals.
    pub fn caption(&mut self, caption: &str) {
        let node = Node { margin: UiRect::top(px(5)), ..default() };
        self.add((no_wrap(bold(caption.to_uppercase(), 13.0, DIM)), node));
    }

    /// Adds the icon of `source`, `side` points square.
    pub fn icon(&mut self, source: Source, side: f32) {
        let look = look_of(self.balance, source);
        self.add((self.cx.icons.of(look.shape, look.color), square(side)));
    }

    /// Adds text that wraps. Without a width of its own, the layout would measure it at its narrowest.
    pub fn paragraph(&mut self, words: Words) {
        self.add((words, Node { width: percent(100), ..default() }));
    }

    /// Adds a paragraph for each line, in the colour of its tone.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = TextLine>, size: f32) {
        for TextLine(words, tone) in lines {
            self.paragraph(plain(words, size, tint(tone)));
        }
    }

    /// Adds a row with a name at the left and its value at the right.
    pub fn entry(&mut self, name: Words, value: Words) {
        let value = (no_wrap(value), Node { flex_shrink: 0.0, ..default() });
        self.add((spread(), children![no_wrap(name), value]));
    }

    /// Adds a table with these headings. `cells` draws its cells, row by row.
    pub fn table(&mut self, headings: &[&str], cells: impl FnOnce(&mut Self)) {
        let grid = Node {
            display: Display::Grid,
            grid_template_columns: RepeatedGridTrack::auto(headings.len() as u16),
            column_gap: px(12),
            row_gap: px(2),
            justify_items: JustifyItems::End,
            ..default()
        };
        self.nest(grid, |page| {
            headings.iter().for_each(|&heading| page.add(no_wrap(bold(heading, 14.0, DIM))));
            cells(page);
        });
    }

    /// Adds cells of text to a table.
    pub fn cells(&mut self, cells: impl IntoIterator<Item = String>) {
        cells.into_iter().for_each(|cell| self.add(plain(cell, 16.0, BRIGHT)));
    }

    /// Adds a framed node that can take the focus and be chosen.
    pub fn choice(&mut self, choice: impl Into<Choice>, node: Node, contents: impl FnOnce(&mut Self)) {
        let choice = Choice { position: self.choices.len(), ..choice.into() };
        self.choices.push(choice.clone());
        self.nest((choice, framed(node), Outline::default()), contents);
    }

    /// Adds a label with the choice's shortcut on the device in use, if it has one.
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
            let name = bold(self.cx.profile.bindings.name(input), 12.0, DIM);
            self.add((key, BorderColor::all(DIM.with_alpha(0.6)), children![name]));
        }
    }

    /// Adds a choice with a label and its shortcut, at least `width` points wide.
    pub fn button(&mut self, label: impl Into<String>, choice: impl Into<Choice>, width: f32) {
        let choice = choice.into();
        let padding = UiRect::horizontal(px(12));
        let node = Node { min_width: px(width), height: px(42), padding, flex_shrink: 0.0, ..row(8.0) };
        self.choice(choice.clone(), node, |page| {
            page.add(no_wrap(bold(label, 18.0, if choice.is_enabled { BRIGHT } else { DIM.with_alpha(0.6) })));
            page.shortcut(&choice);
        });
    }

    /// Adds a button that closes the screen.
    pub fn back(&mut self) {
        self.button("Back", MenuAction::Back, 160.0);
    }

    /// Adds a button that quits the game, unless that is a page, which cannot close itself.
    pub fn quit(&mut self, width: f32) {
        if cfg!(desktop) {
            self.button("Quit", crate::game::session::requests::SessionRequest::Quit, width);
        }
    }

    /// Adds a value that left and right change. `action` is given the step.
    pub fn stepper(&mut self, label: &str, value: String, width: f32, action: impl Fn(i32) -> MenuAction) {
        let choice = Choice { steps: Some([action(-1), action(1)]), ..action(0).into() };
        let node = Node { width: px(width), height: px(40), padding: UiRect::left(px(14)), ..row(0.0) };
        let arrow_node = Node { width: px(36), height: px(36), ..row(0.0) };
        let arrow = |sign, step| (Arrow(action(step)), arrow_node.clone(), children![bold(sign, 24.0, ACCENT)]);
        self.choice(choice, node, |page| {
            page.add(bold(label, 17.0, BRIGHT));
            page.add(filler());
            page.add(arrow("‹", -1));
            page.add((Node { min_width: px(64), ..row(0.0) }, children![bold(value, 17.0, GOLD)]));
            page.add(arrow("›", 1));
        });
    }

    /// Adds a row with a label and a value, which opens `prompt` to type a new value.
    pub fn typed_value(&mut self, label: &str, value: String, prompt: Screen) {
        self.choice(prompt, Node { height: px(40), padding: UiRect::horizontal(px(14)), ..spread() }, |page| {
            page.add(bold(label, 17.0, BRIGHT));
            page.add(bold(value, 17.0, GOLD));
        });
    }

    /// Gives the part of a long list that is on the open page.
    pub fn items_on_page<'t, T>(&self, items: &'t [T], per_page: usize) -> &'t [T] {
        items.chunks(per_page).nth(self.cx.menu.page_index(items.len(), per_page)).unwrap_or_default()
    }

    /// Adds a stepper that turns the pages of a list of `items` entries, if it has several pages.
    pub fn page_turner(&mut self, items: usize, per_page: usize) {
        if items > per_page {
            let value = format!("{} of {}", self.cx.menu.page_index(items, per_page) + 1, items.div_ceil(per_page));
            self.stepper("Page", value, 230.0, MenuAction::Turn);
        }
    }
}

impl Menu {
    /// Gives the number of the open page of a list of `items` entries, from 0.
    pub fn page_index(&self, items: usize, per_page: usize) -> usize {
        self.focus_state.turned.rem_euclid(items.div_ceil(per_page).max(1) as i32) as usize
    }
}
