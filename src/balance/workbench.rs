//! The balance that a designer is working on: the last good files, with unsaved edits on top.

use std::path::Path;

use super::*;
use crate::schema::{Diagnostics, Override, Value};

/// What errors call an edit's text.
const EDITS: &str = "tuning panel";

pub struct Workbench {
    /// The files alone, under the command line's overrides.
    saved: Arc<Balance>,
    edited: Arc<Balance>,
    edits: Vec<Override>,
    undo: Vec<Vec<Override>>,
    redo: Vec<Vec<Override>>,
}

fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl Workbench {
    pub fn new(saved: Arc<Balance>) -> Self {
        Self { edited: saved.clone(), saved, edits: Vec::new(), undo: Vec::new(), redo: Vec::new() }
    }

    /// The balance to play by.
    pub fn balance(&self) -> &Arc<Balance> {
        &self.edited
    }

    pub fn saved(&self) -> &Arc<Balance> {
        &self.saved
    }

    pub fn edits(&self) -> &[Override] {
        &self.edits
    }

    /// Whether the command line holds this value, or something round or inside it. Such a value is never saved.
    pub fn is_overridden(&self, path: &str) -> bool {
        self.saved.sources.overrides.iter().any(|set| is_within(path, &set.path) || is_within(&set.path, path))
    }

    fn build(&self, edits: &[Override]) -> Result<Arc<Balance>, Diagnostics> {
        if edits.is_empty() {
            return Ok(self.saved.clone());
        }
        let mut sources = self.saved.sources.clone();
        sources.overrides.extend_from_slice(edits);
        Ok(Arc::new(Balance::load(sources)?))
    }

    /// Sets one value, if the balance stays valid. An edit that `continues` the last, as a drag does, is undone with it.
    pub fn edit(&mut self, path: &str, value: &str, continues: bool) -> Result<(), Diagnostics> {
        let mut edits = self.edits.clone();
        edits.retain(|edit| !is_within(&edit.path, path));
        let is_as_saved = !edits.iter().any(|edit| is_within(path, &edit.path))
            && self
                .saved
                .sheet
                .get(path)
                .is_some_and(|row| !matches!(row.value, Value::Choice { .. }) && row.value.to_string() == value);
        if !is_as_saved {
            edits.push(Override { path: path.into(), value: value.into(), by: EDITS.into() });
        }
        self.edited = self.build(&edits)?;
        let before = std::mem::replace(&mut self.edits, edits);
        if !continues || self.undo.is_empty() {
            self.undo.push(before);
        }
        self.redo.clear();
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        let earlier = self.undo.pop().and_then(|edits| self.go_to(edits));
        self.redo.extend(earlier);
    }

    pub fn redo(&mut self) {
        let earlier = self.redo.pop().and_then(|edits| self.go_to(edits));
        self.undo.extend(earlier);
    }

    /// Gives the edits that there were.
    fn go_to(&mut self, edits: Vec<Override>) -> Option<Vec<Override>> {
        self.edited = self.build(&edits).ok()?;
        Some(std::mem::replace(&mut self.edits, edits))
    }

    /// Takes newly saved files. The files win: an edit to a value that they have changed, or one that
    /// no longer fits them, is dropped. Gives the labels of those.
    pub fn rebase(&mut self, saved: Arc<Balance>) -> Vec<String> {
        let (old, old_edited, old_edits) =
            (std::mem::replace(&mut self.saved, saved), self.edited.clone(), std::mem::take(&mut self.edits));
        let changes = if old_edits.is_empty() { Vec::new() } else { old.changes(&self.saved) };
        let untouched = |edit: &Override| {
            !changes.iter().any(|change| is_within(&edit.path, &change.path) || is_within(&change.path, &edit.path))
        };
        for edits in self.undo.iter_mut().chain(&mut self.redo) {
            edits.retain(untouched);
        }
        let kept: Vec<Override> = old_edits.iter().filter(|edit| untouched(edit)).cloned().collect();
        self.edited = self.saved.clone();
        if self.go_to(kept.clone()).is_none() {
            for edit in kept {
                self.go_to([&self.edits[..], &[edit]].concat());
            }
        }
        old_edits.iter().filter(|edit| !self.edits.contains(edit)).map(|edit| old_edited.label(&edit.path)).collect()
    }

    /// Writes the edits into `folder`, if the files would then read exactly as the edited balance does.
    pub fn save(&mut self, folder: &Path) -> Result<(), SaveError> {
        let sources = &self.saved.sources;
        let no_place = || SaveError::NoPlace(self.edits.last().map(|edit| edit.path.clone()).unwrap_or_default());
        let saved = Balance::load(sources.with_edits_written(&self.edits)?).map_err(|_| no_place())?;
        if let Some(change) = self.edited.changes(&saved).first() {
            return Err(SaveError::NoPlace(change.path.clone()));
        }
        sources.replace_in(folder, &saved.sources)?;
        *self = Self::new(Arc::new(saved));
        Ok(())
    }
}
