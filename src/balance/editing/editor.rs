//! The balance that a designer is working on: the last good files, with unsaved edits on top.

use std::sync::Arc;

use crate::{
    balance::{Balance, files::save::SaveError},
    schema::{Diagnostics, Override, Value},
};

/// The name that errors give as the source of an edit.
const EDITS: &str = "tuning panel";

/// A balance with unsaved edits, and their undo history.
pub struct BalanceEditor {
    /// The balance of the files and the command line's overrides, without the edits.
    saved: Arc<Balance>,
    /// The saved balance with `edits` applied.
    edited: Arc<Balance>,
    edits: Vec<Override>,
    /// The whole list of edits as it was before each step, the latest last.
    undo: Vec<Vec<Override>>,
    /// The whole list of edits as it was before each undo, the latest last.
    redo: Vec<Vec<Override>>,
}

/// Whether `path` is `outer` or lies inside it.
fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Whether either path is the other or lies inside it.
fn overlap(one: &str, other: &str) -> bool {
    is_within(one, other) || is_within(other, one)
}

impl BalanceEditor {
    /// Starts an editor on `saved`, with no edits.
    pub fn new(saved: Arc<Balance>) -> Self {
        Self { edited: saved.clone(), saved, edits: Vec::new(), undo: Vec::new(), redo: Vec::new() }
    }

    /// Gives the balance with the edits applied, which is the one to play by.
    pub fn balance(&self) -> &Arc<Balance> {
        &self.edited
    }

    /// Gives the balance without the edits.
    pub fn saved(&self) -> &Arc<Balance> {
        &self.saved
    }

    /// Gives the unsaved edits, oldest first.
    pub fn edits(&self) -> &[Override] {
        &self.edits
    }

    /// Whether the command line overrides this value, or one round or inside it. Such a value is never saved.
    pub fn is_overridden(&self, path: &str) -> bool {
        self.saved.raw.overrides.iter().any(|set| overlap(path, &set.path))
    }

    fn build(&self, edits: &[Override]) -> Result<Arc<Balance>, Diagnostics> {
        if edits.is_empty() {
            return Ok(self.saved.clone());
        }
        let mut raw = self.saved.raw.clone();
        raw.overrides.extend_from_slice(edits);
        Ok(Arc::new(Balance::load(raw)?))
    }

    /// Sets one value, if the balance stays valid. An edit that `continues` the last, as a drag does, is undone with it.
    pub fn edit(&mut self, path: &str, value: &str, continues: bool) -> Result<(), Diagnostics> {
        let mut edits = self.edits.clone();
        edits.retain(|edit| !is_within(&edit.path, path));
        let saved = self.saved.sheet.get(path).map(|row| &row.value);
        let is_as_saved = !edits.iter().any(|edit| is_within(path, &edit.path))
            && saved.is_some_and(|saved| !matches!(saved, Value::Choice { .. }) && saved.to_string() == value);
        if !is_as_saved {
            edits.push(Override { path: path.into(), value: value.into(), by: EDITS.into() });
        }
        self.edited = self.build(&edits)?;
        if let Some(edit) = edits.last_mut().filter(|_| !is_as_saved) {
            *edit = self.edited.as_written(edit);
        }
        let before = std::mem::replace(&mut self.edits, edits);
        if !continues || self.undo.is_empty() {
            self.undo.push(before);
        }
        self.redo.clear();
        Ok(())
    }

    /// Whether there is an edit to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is an undone edit to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Goes back one step. A step that does not give a valid balance is dropped instead.
    pub fn undo(&mut self) {
        let earlier = self.undo.pop().and_then(|edits| self.go_to(edits));
        self.redo.extend(earlier);
    }

    /// Goes forward one undone step. A step that does not give a valid balance is dropped instead.
    pub fn redo(&mut self) {
        let earlier = self.redo.pop().and_then(|edits| self.go_to(edits));
        self.undo.extend(earlier);
    }

    /// Replaces the edits and gives the previous ones. Gives `None` and changes nothing if the result is invalid.
    fn go_to(&mut self, edits: Vec<Override>) -> Option<Vec<Override>> {
        self.edited = self.build(&edits).ok()?;
        Some(std::mem::replace(&mut self.edits, edits))
    }

    /// Moves the edits onto newly saved files, and gives the labels of the edits that were dropped.
    ///
    /// An edit is dropped if the files have changed its value, or if it is not valid with them.
    pub fn rebase(&mut self, saved: Arc<Balance>) -> Vec<String> {
        let old = std::mem::replace(&mut self.saved, saved);
        let old_edited = self.edited.clone();
        let old_edits = std::mem::take(&mut self.edits);
        let changes = if old_edits.is_empty() { Vec::new() } else { old.changes(&self.saved) };
        let untouched = |edit: &Override| !changes.iter().any(|change| overlap(&edit.path, &change.path));
        for edits in self.undo.iter_mut().chain(&mut self.redo) {
            edits.retain(untouched);
        }
        let kept: Vec<Override> = old_edits.iter().filter(|edit| untouched(edit)).cloned().collect();
        self.edited = self.saved.clone();
        // If the kept edits are not valid together, add them one at a time and skip each that fails.
        if self.go_to(kept.clone()).is_none() {
            for edit in kept {
                self.go_to([&self.edits[..], &[edit]].concat());
            }
        }
        old_edits.iter().filter(|edit| !self.edits.contains(edit)).map(|edit| old_edited.label(&edit.path)).collect()
    }

    /// Gives the balance of the files with the edits written into their text, if that reads exactly as the edited one does.
    pub fn written(&self) -> Result<Balance, SaveError> {
        let raw = &self.saved.raw;
        let no_place = || SaveError::NoPlace(self.edits.last().map(|edit| edit.path.clone()).unwrap_or_default());
        let saved = Balance::load(raw.with_edits_written(&self.edits)?).map_err(|_| no_place())?;
        self.edited.changes(&saved).first().map_or(Ok(saved), |change| Err(SaveError::NoPlace(change.path.clone())))
    }

    /// Writes the edits into the files of `folder`.
    #[cfg(desktop)]
    pub fn save(&mut self, folder: &std::path::Path) -> Result<(), SaveError> {
        let saved = self.written()?;
        self.saved.raw.replace_in(folder, &saved.raw)?;
        *self = Self::new(Arc::new(saved));
        Ok(())
    }
}
