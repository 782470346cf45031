//! A small JSON file with a format version, which is replaced atomically.

use std::{io, path::Path};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{balance::one_line, disk};

const MAX_BYTES: u64 = 32 << 20;

/// Why a stored file cannot be used. Each message is worded to follow the file's name.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The file cannot be read.
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    /// The file is not JSON of the expected shape.
    #[error("is damaged: {}", one_line(&.0.to_string()))]
    Damaged(#[from] serde_json::Error),
    /// The file parses, but [`Stored::check`] refuses it for this reason.
    #[error("holds a value that no game could have saved: {0}")]
    Impossible(String),
    /// The file is over the size limit.
    #[error("is over the limit of 32 MiB")]
    TooLarge,
    /// The file lacks this key, which is its type's [`Stored::KIND`].
    #[error("has no `{0}`, so this game did not write it")]
    Foreign(&'static str),
    /// The file's format version, and the older one that this game reads up to.
    #[error("has format {0}, and this version of the game reads up to {1}: update the game")]
    Newer(u64, u32),
}

impl StoreError {
    /// Whether the only trouble is that the file does not exist.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Io(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory))
    }
}

/// Whether `value` holds a number that an `f32` would take as infinite.
fn overflows(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(overflows),
        Value::Object(fields) => fields.values().any(overflows),
        _ => value.as_f64().is_some_and(|number| number.abs() > f32::MAX.into()),
    }
}

/// A struct that is kept in a JSON file of its own, with a format version beside its fields.
pub trait Stored: Serialize + DeserializeOwned {
    /// The key that holds the format's version.
    const KIND: &str;
    /// The format's version. Raise it when the last release could not read the new form, and keep reading the old.
    const FORMAT: u32;

    /// Says which value is impossible, if one is.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    /// Reads the file at `path`, and checks its size, its format version and its values.
    fn read(path: &Path) -> Result<Self, StoreError> {
        let bytes = disk::read(path, MAX_BYTES).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => StoreError::TooLarge,
            _ => error.into(),
        })?;
        let value: Value = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)?;
        match value[Self::KIND].as_u64().ok_or(StoreError::Foreign(Self::KIND))? {
            format if format > Self::FORMAT.into() => Err(StoreError::Newer(format, Self::FORMAT)),
            _ if overflows(&value) => Err(StoreError::Damaged(serde::de::Error::custom("a number in it is too large"))),
            _ => {
                let stored: Self = serde_json::from_value(value)?;
                stored.check().map(|()| stored).map_err(StoreError::Impossible)
            }
        }
    }

    /// Makes or replaces the file at `path` atomically, making its folder if need be.
    fn write(&self, path: &Path) -> io::Result<()> {
        let mut fields = Map::from_iter([(Self::KIND.into(), Self::FORMAT.into())]);
        fields.extend(serde_json::from_value::<Map<_, _>>(serde_json::to_value(self)?)?);
        disk::create_folder(disk::folder_of(path))?;
        disk::replace(path, &serde_json::to_vec_pretty(&fields)?)
    }
}
