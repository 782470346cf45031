//! Every value that was read, in file order, under its path.

use std::fmt;

use bevy::{
    math::Vec2,
    platform::collections::HashMap,
    reflect::{TypeInfo, enums::EnumInfo},
};

use super::{Diagnostic, Id, Limits, Place};

/// One value, such as `weapons.arc_rifle.tiers.0.damage`.
#[derive(Clone, Debug)]
pub struct Row {
    pub path: String,
    pub value: Value,
    /// The field's doc comment, which gives its unit.
    pub meaning: &'static str,
    pub ty: &'static TypeInfo,
    /// The RON that stands in when it is left out.
    pub default: Option<&'static str>,
    pub origin: Origin,
    /// Where it is written. For a default, the parentheses that leave it out.
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    File,
    Default,
    Override,
}

#[derive(Clone, Debug)]
pub enum Value {
    Number {
        value: f64,
        limits: Limits,
        whole: bool,
    },
    Switch(bool),
    Text(String),
    Color([u8; 3]),
    Point(Vec2),
    /// The id of the entry at `root.id`.
    Id {
        root: &'static str,
        id: Id,
    },
    /// An enum's variant. Its fields have rows of their own.
    Choice {
        chosen: String,
        among: &'static EnumInfo,
    },
    /// An optional value that is not given.
    Absent,
    /// A struct, a list or a map. Its contents have rows of their own.
    Group(Brackets),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brackets {
    Round,
    Square,
    Curly,
}

impl Value {
    pub fn is_list(&self) -> bool {
        matches!(self, Self::Group(Brackets::Square))
    }
}

/// Writes the value as RON, and of a group or a variant only its outside.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number { value, .. } => write!(f, "{value}"),
            Self::Switch(on) => write!(f, "{on}"),
            Self::Text(text) => f.write_str(&ron::to_string(text).map_err(|_| fmt::Error)?),
            Self::Color([r, g, b]) => write!(f, "\"#{r:02x}{g:02x}{b:02x}\""),
            Self::Point(point) => write!(f, "({}, {})", point.x, point.y),
            Self::Id { id, .. } => write!(f, "\"{id}\""),
            Self::Choice { chosen, .. } => f.write_str(chosen),
            Self::Absent => f.write_str("None"),
            Self::Group(Brackets::Round) => f.write_str("(…)"),
            Self::Group(Brackets::Square) => f.write_str("[…]"),
            Self::Group(Brackets::Curly) => f.write_str("{…}"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    rows: Vec<Row>,
    by_path: HashMap<String, usize>,
    /// What was valid, but may not be what its writer meant.
    pub warnings: Vec<Diagnostic>,
}

impl Sheet {
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn get(&self, path: &str) -> Option<&Row> {
        self.by_path.get(path).map(|&index| &self.rows[index])
    }

    /// The row at `path`, or else the nearest one that encloses it.
    pub fn nearest(&self, path: &str) -> Option<&Row> {
        self.get(path).or_else(|| self.nearest(path.rsplit_once('.')?.0))
    }

    /// All that the first row at `path` holds, at any depth.
    pub fn inside<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Row> {
        let after = self.by_path.get(path).map_or(&[][..], |&index| &self.rows[index + 1..]);
        after.iter().take_while(move |row| row.path.strip_prefix(path).is_some_and(|rest| rest.starts_with('.')))
    }

    /// The rows directly inside `path`, each with its own name.
    pub fn children<'a>(&'a self, path: &'a str) -> impl Iterator<Item = (&'a str, &'a Row)> {
        self.rows.iter().filter_map(move |row| {
            let (parent, name) = row.path.rsplit_once('.').unwrap_or(("", &row.path));
            (parent == path && !name.is_empty()).then_some((name, row))
        })
    }

    pub(super) fn push(&mut self, row: Row) {
        self.by_path.entry(row.path.clone()).or_insert(self.rows.len());
        self.rows.push(row);
    }
}
