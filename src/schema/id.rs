//! Names of content, as cheap to copy and compare as a number.

use std::{cmp::Ordering, fmt};

use bevy::{
    ecs::intern::{Interned, Interner},
    reflect::Reflect,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An interned name, which sorts by its text.
#[derive(Reflect, Clone, Copy, PartialEq, Eq, Hash)]
#[reflect(opaque, Clone, Debug, PartialEq, Hash)]
pub struct Id(Interned<str>);

impl Id {
    /// Interns `text`, which then stays in memory until the process ends.
    pub fn new(text: &str) -> Self {
        static NAMES: Interner<str> = Interner::new();
        Self(NAMES.intern(text))
    }

    /// Gives the name's text.
    pub fn as_str(self) -> &'static str {
        self.0.0
    }
}

impl Ord for Id {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Id {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // An id from someone else's file is printed, and must not start a line of its own.
        String::deserialize(deserializer).map(|text| Self::new(&text.replace(char::is_control, " ")))
    }
}
