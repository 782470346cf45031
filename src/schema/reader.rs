//! One reading of a set of files: its overrides, its ids, its errors and its sheet.

use std::{
    collections::{BTreeMap, BTreeSet},
    str::FromStr,
    sync::Arc,
};

use bevy::{
    platform::collections::HashMap,
    reflect::{FromReflect, PartialReflect, TypeInfo, Typed},
};
use ron2::ast::{Expr, Ident};
use serde::{Deserialize, Serialize};

use super::{diagnostic::clipped, *};

const MAX_ERRORS: usize = 200;

/// `PATH=VALUE`: a value that takes the place of the one in the files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Override {
    pub path: String,
    pub value: String,
    /// What errors call its text.
    pub by: String,
}

impl Override {
    /// As if from the command line.
    pub fn new(path: impl Into<String>, value: impl Into<String>) -> Self {
        Self { path: path.into(), value: value.into(), by: "--set".into() }
    }

    fn source(&self, value: &str) -> Arc<Source> {
        Source::new(&self.by, format!("{}={value}", self.path))
    }
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, value) = text.split_once('=').ok_or("expected PATH=VALUE, such as rules.base_move_speed=9")?;
        Ok(Self::new(path.trim(), value.trim()))
    }
}

pub(super) type Built = Box<dyn PartialReflect>;

/// An expression and where it came from.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub expr: &'a Expr<'a>,
    /// The text that the expression's spans point into.
    pub text: &'a str,
    pub place: Place,
    pub origin: Origin,
}

impl<'a> Node<'a> {
    pub fn inner(&self, expr: &'a Expr<'a>) -> Self {
        Self { expr, place: self.locate(expr.span()), ..*self }
    }

    /// The expression as it is written.
    pub fn written(&self) -> &'a str {
        &self.text[self.expr.span().start_offset..self.expr.span().end_offset]
    }

    /// A name in this node's text, without the `r#` of a raw identifier.
    pub fn name(&self, ident: &Ident) -> &'a str {
        self.text[ident.span.start_offset..ident.span.end_offset].trim_start_matches("r#")
    }

    /// The text that a string literal stands for.
    pub fn string(&self) -> Option<Result<String, ron::error::SpannedError>> {
        matches!(self.expr, Expr::String(_)).then(|| ron::from_str(self.written()))
    }

    pub fn locate(&self, span: &ron2::error::Span) -> Place {
        match self.origin {
            Origin::Default => self.place.clone(),
            _ => Place::new(&self.place.source, span.start_offset..span.end_offset),
        }
    }
}

/// What the schema says of the field that is being read.
#[derive(Clone, Copy, Default)]
pub(super) struct Spec<'a> {
    pub meaning: &'static str,
    pub limits: Option<Limits>,
    pub items: Items,
    pub default: Option<&'static str>,
    /// Values that the parent of an [`Inherits`] list gives its items. `None` is one in error.
    pub inherited: &'a [(&'static str, Option<Built>)],
}

#[derive(Default)]
pub struct Reader {
    pub(super) path: String,
    overrides: BTreeMap<String, Override>,
    used_overrides: BTreeSet<String>,
    definitions: HashMap<(&'static str, Id), Place>,
    references: Vec<(IdOf, Id, Place)>,
    /// Roots whose file could not be read, so that what they define is unknown.
    unread: Vec<String>,
    errors: Vec<Diagnostic>,
    sheet: Sheet,
}

impl Reader {
    pub fn new(overrides: &[Override]) -> Self {
        let overrides = overrides.iter().map(|set| (set.path.clone(), set.clone())).collect();
        Self { overrides, ..Self::default() }
    }

    /// Reads one file, whose paths start with `root`. A value may come back although errors
    /// were found in it, so that further checks can run.
    pub fn read<T: FromReflect + Typed>(&mut self, file: &Result<Arc<Source>, Diagnostic>, root: &str) -> Option<T> {
        self.path = root.into();
        let built = file.as_ref().map_err(|error| self.report(error.clone())).ok().and_then(|source| {
            let expr = syntax::parse(source, 0, &mut |error| self.report(error))?;
            let node = Node { expr: &expr, text: &source.text, place: Place::new(source, 0..0), origin: Origin::File };
            let spec = Spec { items: Items(0, 10_000), ..Spec::default() };
            match self.overrides.get(root).filter(|_| !root.is_empty()) {
                Some(set) => self.overridden(T::type_info(), &set.clone(), spec),
                None => self.value(T::type_info(), &node.inner(&expr), spec),
            }
        });
        if built.is_none() {
            self.unread.push(root.into());
        }
        T::from_reflect(&*built?)
    }

    /// Reports a mistake of meaning in the value at `path`.
    pub fn refuse(&mut self, path: &str, message: impl Into<String>, help: impl Into<String>) {
        let error = match self.sheet.nearest(path) {
            Some(row) => Diagnostic::at(&row.place, message),
            None => Diagnostic::in_file(path, message),
        };
        self.report(error.help(help));
    }

    /// Resolves ids and overrides, now that every file is in.
    pub fn finish(mut self) -> Result<Sheet, Diagnostics> {
        self.check_references();
        self.check_overrides();
        if self.errors.is_empty() {
            return Ok(self.sheet);
        }
        let overflowed = self.is_full();
        self.errors.sort_by_key(|error| (error.file.clone(), error.place.as_ref().map(|place| place.span.start)));
        if let Some(last) = self.errors.last().filter(|_| overflowed) {
            let message = format!("stopped after {MAX_ERRORS} errors");
            self.errors.push(Diagnostic::in_file(&last.file, message));
        }
        Err(Diagnostics(self.errors))
    }

    /// What has been read so far.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn report(&mut self, error: Diagnostic) {
        if !self.is_full() {
            self.errors.push(error);
        }
    }

    pub(super) fn warn(&mut self, warning: Diagnostic) {
        if self.sheet.warnings.len() < MAX_ERRORS {
            self.sheet.warnings.push(warning.warning());
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }

    fn is_unread(&self, path: &str) -> bool {
        self.unread.iter().any(|root| path.starts_with(root.as_str()))
    }

    fn check_references(&mut self) {
        for (IdOf { kind, root, .. }, id, place) in std::mem::take(&mut self.references) {
            if !self.is_unread(root) && !self.is_full() && !self.definitions.contains_key(&(kind, id)) {
                let known: BTreeSet<&str> =
                    self.definitions.keys().filter(|key| key.0 == kind).map(|key| key.1.as_str()).collect();
                let help = choices_help(id.as_str(), known);
                self.report(Diagnostic::at(&place, format!("unknown {kind} `{id}`")).help(help));
            }
        }
    }

    fn check_overrides(&mut self) {
        for (path, set) in std::mem::take(&mut self.overrides) {
            if self.used_overrides.contains(&path) || self.is_unread(&path) {
                continue;
            }
            let known = self.sheet.nearest(&path).map_or("", |row| &row.path);
            let unknown = path[known.len()..].trim_start_matches('.').split('.').next().unwrap_or("");
            let help = choices_help(unknown, self.sheet.children(known).map(|(name, _)| name));
            let place = Place::new(&set.source(&set.value), 0..path.len());
            self.report(Diagnostic::at(&place, format!("there is no value at `{}`", clipped(&path))).help(help));
        }
    }

    pub(super) fn define(&mut self, kind: &'static str, id: Id, place: &Place) {
        if let Some(first) = self.definitions.insert((kind, id), place.clone()).filter(|_| !self.is_full()) {
            let help = format!("it is also on line {} of {}", first.line_and_column().0, first.source.name);
            self.report(Diagnostic::at(place, format!("the {kind} id `{id}` is repeated")).help(help));
        }
    }

    pub(super) fn refer(&mut self, of: IdOf, id: Id, place: &Place) {
        self.references.push((of, id, place.clone()));
    }

    pub(super) fn note(&mut self, ty: &'static TypeInfo, node: &Node, spec: Spec, value: Value) {
        let (path, place) = (self.path.clone(), node.place.clone());
        self.sheet.push(Row {
            path,
            value,
            meaning: spec.meaning,
            ty,
            default: spec.default,
            origin: node.origin,
            place,
        });
    }

    /// The last part of the path that names a field.
    pub(super) fn field_name(&self) -> &str {
        self.path.rsplit('.').find(|part| part.parse::<usize>().is_err()).unwrap_or("")
    }

    /// The names directly inside the current path that an override sets or reaches into.
    pub(super) fn overridden_children(&self) -> BTreeSet<String> {
        if self.overrides.is_empty() {
            return BTreeSet::new();
        }
        let prefix = format!("{}.", self.path);
        let inside = self.overrides.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
        inside.map(|rest| rest.split('.').next().unwrap_or(rest).to_string()).collect()
    }

    /// Reads the value called `name` inside `parent`: from an override, the file or its default.
    pub(super) fn child(
        &mut self,
        name: &str,
        ty: Option<&'static TypeInfo>,
        written: Option<Node>,
        parent: &Node,
        spec: Spec,
    ) -> Option<Built> {
        let outer = self.path.len();
        if outer > 0 {
            self.path.push('.');
        }
        self.path.push_str(name);
        let built = ty.filter(|_| !self.is_full()).and_then(|ty| match (self.overrides.get(&self.path), written) {
            (Some(set), _) => self.overridden(ty, &set.clone(), spec),
            (None, Some(node)) => self.value(ty, &node, spec),
            (None, None) => self.left_out(ty, parent, spec),
        });
        self.path.truncate(outer);
        built
    }

    fn overridden(&mut self, ty: &'static TypeInfo, set: &Override, spec: Spec) -> Option<Built> {
        let value = set.value.as_str();
        self.used_overrides.insert(self.path.clone());
        // A shell eats quotes, so text needs none here.
        let is_quoted = value.starts_with('"') || ron::from_str::<String>(value).is_ok();
        let source = match scalar::is_text(optional_type(ty).unwrap_or(ty)) && !is_quoted {
            true => set.source(&Value::Text(value.into()).to_string()),
            false => set.source(value),
        };
        let expr = syntax::parse(&source, self.path.len() + 1, &mut |error| self.report(error))?;
        let node = Node { expr: &expr, text: &source.text, place: Place::new(&source, 0..0), origin: Origin::Override };
        self.value(ty, &node.inner(&expr), spec)
    }

    fn left_out(&mut self, ty: &'static TypeInfo, parent: &Node, spec: Spec) -> Option<Built> {
        let text = match (spec.default, optional_type(ty)) {
            (Some(text), _) => text,
            (None, Some(TypeInfo::Struct(_))) if !self.overridden_children().is_empty() => "()",
            (None, Some(_)) => "None",
            (None, None) => {
                let error = Diagnostic::at(&parent.place, format!("the field `{}` is missing", self.field_name()));
                self.report(error.help(spec.meaning.split_whitespace().collect::<Vec<_>>().join(" ")));
                return None;
            }
        };
        let expr = ron2::ast::parse_document(text).ok()?.value?;
        self.value(ty, &Node { expr: &expr, text, place: parent.place.clone(), origin: Origin::Default }, spec)
    }

    pub(super) fn mismatch<T>(&mut self, node: &Node, wanted: &str) -> Option<T> {
        let message = format!("`{}` must be {wanted}, not `{}`", self.field_name(), clipped(node.place.text()));
        self.report(Diagnostic::at(&node.place, message));
        None
    }
}
