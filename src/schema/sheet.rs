//! Every value that was read, in file order, under its path.

use std::fmt;

use bevy::{
    math::Vec2,
    platform::collections::HashMap,
    reflect::{TypeInfo, enums::EnumInfo},
};

use super::{attributes::Limits, diagnostic::Diagnostic, id::Id, source::Place};

/// One value, such as `weapons.arc_rifle.tiers.0.damage`.
#[derive(Clone, Debug)]
pub struct Row {
    /// The field names, entry ids and list indices that lead to the value, joined by dots.
    pub path: String,
    /// The value that was read.
    pub value: Value,
    /// The field's doc comment, which gives its unit.
    pub meaning: &'static str,
    /// The Rust type that the value was read as.
    pub ty: &'static TypeInfo,
    /// The RON that stands in when the field is left out, if it has a default.
    pub default: Option<&'static str>,
    /// Whether the value came from a file, a default or an override.
    pub origin: Origin,
    /// The text of the value. For a default, this is the parentheses that leave it out.
    pub place: Place,
}

/// Where a value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The value is written in a file.
    File,
    /// The value was left out, so its default stands in.
    Default,
    /// An override, such as `--set`, gave the value.
    Override,
}

/// The value of a row, in a form that tools can show and edit without knowing its Rust type.
#[derive(Clone, Debug)]
pub enum Value {
    /// An `f32`, a `u32` or a `u64`.
    Number {
        /// The number, clamped to its limits.
        value: f64,
        /// The range that the field allows.
        limits: Limits,
        /// Whether the field takes only whole numbers.
        whole: bool,
    },
    /// A `bool`.
    Switch(bool),
    /// One line of text.
    Text(String),
    /// A colour, as sRGB bytes.
    Color([u8; 3]),
    /// A point or a vector.
    Point(Vec2),
    /// The id of the entry at `root.id`.
    Id {
        /// The first part of the entry's path, such as `weapons`.
        root: &'static str,
        /// The entry's id.
        id: Id,
    },
    /// An enum's variant. Its fields have rows of their own.
    Choice {
        /// The variant's name as the file spells it.
        chosen: String,
        /// The enum, which lists the other variants.
        among: &'static EnumInfo,
    },
    /// An optional value that is not given.
    Absent,
    /// A struct, a list or a map. Its contents have rows of their own.
    Group(Brackets),
}

/// The brackets that a group is written in, which tell what kind of group it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brackets {
    /// The `(…)` of a struct.
    Round,
    /// The `[…]` of a list.
    Square,
    /// The `{…}` of a map.
    Curly,
}

impl Value {
    /// Whether the value is a list.
    pub fn is_list(&self) -> bool {
        matches!(self, Self::Group(Brackets::Square))
    }
}

/// Writes the value as RON. A group is only its brackets, and a variant only its name.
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

/// A flat table of every value that a reading found, with lookup by path.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    rows: Vec<Row>,
    by_path: HashMap<String, usize>,
    /// Warnings about values that are valid, but may not be what their writer meant.
    pub warnings: Vec<Diagnostic>,
}

impl Sheet {
    /// Gives every row in reading order, in which a group comes just before its contents.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Gives the first row at `path`.
    pub fn get(&self, path: &str) -> Option<&Row> {
        self.by_path.get(path).map(|&index| &self.rows[index])
    }

    /// The row at `path`, or else the nearest one that encloses it.
    pub fn nearest(&self, path: &str) -> Option<&Row> {
        self.get(path).or_else(|| self.nearest(path.rsplit_once('.')?.0))
    }

    /// Gives the rows that the first row at `path` holds, at any depth.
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

    /// Appends a row. If its path is repeated, lookups keep finding the first. A root that several files share has one
    /// row.
    pub(super) fn push(&mut self, row: Row) {
        if !row.path.contains('.') && self.get(&row.path).is_some_and(|first| first.value.is_list()) {
            return;
        }
        self.by_path.entry(row.path.clone()).or_insert(self.rows.len());
        self.rows.push(row);
    }
}
