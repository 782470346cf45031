//! Which screens are open, and all that can be asked for on one.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Obey, Screen, codex::Chapter};
use crate::{
    balance::{CharacterId, Giver, Hand, PowerId},
    game::{bindings::Control, orders::Order, session::Session},
    run::Command,
};

/// A number that is a step is −1 or 1, and 0 for a press.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Act {
    Order(Order),
    Open(Screen),
    Back,
    /// Goes back, and then does this.
    Close(Box<Act>),
    /// Turns the page of a long list.
    Turn(i32),
    /// Only shows something while it has the focus.
    Look(Giver),
    SumUp,
    UsualBalance,
    Character(CharacterId),
    Difficulty(i32),
    Hand(Hand),
    Power(PowerId),
    Chapter(Chapter),
    /// A setting by its position.
    Adjust(usize, i32),
    Rebind(Control, usize),
    ResetControls,
    Type(char),
    Erase,
    Submit,
    Rate(u8),
    OpenRunsFolder,
    /// A record, or all of them.
    Delete(Option<PathBuf>),
}

impl From<Order> for Act {
    fn from(order: Order) -> Self {
        Self::Order(order)
    }
}

impl From<Command> for Act {
    fn from(command: Command) -> Self {
        Self::Order(Order::Choose(command))
    }
}

impl From<Screen> for Act {
    fn from(screen: Screen) -> Self {
        Self::Open(screen)
    }
}

/// Where the player is on one screen.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub focus: Option<Act>,
    /// Of the focus among the choices, which tells two alike apart and stands in when its act is gone.
    pub position: usize,
    /// Pages turned, in either direction.
    pub turned: i32,
}

#[derive(Resource, Default)]
pub struct Menu {
    pub shown: Screen,
    pub place: Place,
    /// It came up in this frame.
    pub is_new: bool,
    /// What it shows has changed.
    pub is_stale: bool,
    /// The wave's summary has been dismissed.
    pub is_summed_up: bool,
    /// Each screen that is open on top, with the place on the one under it.
    stack: Vec<(Screen, Place)>,
    /// The place to come back to.
    returning: Option<Place>,
}

impl Menu {
    pub fn is_on_top(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn open(&mut self, screen: Screen) {
        self.stack.push((screen, self.returning.take().unwrap_or(self.place.clone())));
    }

    pub fn back(&mut self) {
        self.returning = self.stack.pop().map(|(_, place)| place);
    }

    pub(super) fn close_all(&mut self) {
        self.stack.clear();
        (self.is_summed_up, self.returning) = (false, None);
    }

    /// Shows what is on top, or else `base`.
    pub(super) fn stand_on(&mut self, base: Screen) {
        let wanted = self.stack.last().map_or(base, |(top, _)| top.clone());
        self.is_new = wanted != self.shown;
        let returning = self.returning.take();
        if self.is_new {
            info!("screen: {}", format!("{wanted:?}").split('(').next().unwrap_or_default());
            (self.shown, self.place) = (wanted, returning.unwrap_or_default());
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_message::<Act>()
        .add_systems(Update, obey.before(Obey).after(super::focus::navigate).in_set(crate::game::Frame::Input));
}

fn obey(
    mut acts: ParamSet<(MessageReader<Act>, MessageWriter<Act>)>,
    mut menu: ResMut<Menu>,
    session: Res<Session>,
    mut orders: MessageWriter<Order>,
) {
    for act in acts.p0().read().cloned().collect::<Vec<_>>() {
        menu.is_stale = true;
        match act {
            Act::Order(order) => _ = orders.write(order),
            Act::Open(screen) => menu.open(screen),
            Act::Back => menu.back(),
            Act::Close(then) => {
                menu.back();
                match *then {
                    Act::Order(order) => _ = orders.write(order),
                    then => _ = acts.p1().write(then),
                }
            }
            Act::Turn(step) => menu.place.turned += if step < 0 { -1 } else { 1 },
            Act::SumUp => menu.is_summed_up = true,
            _ => {}
        }
    }
    // Nothing plays on behind a menu.
    if menu.is_on_top() && session.is_live() && !session.paused && !session.is_attract() {
        orders.write(Order::Pause);
    }
}
