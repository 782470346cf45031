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

use super::{scalar, syntax};
use crate::schema::{
    attributes::{IdOf, Items, Limits, optional_type},
    diagnostic::{Diagnostic, Diagnostics, choices_help, clipped},
    id::Id,
    sheet::{Origin, Row, Sheet, Value},
    source::{Place, SourceFile},
};

const MAX_ERRORS: usize = 200;

/// `PATH=VALUE`: a value that takes the place of the one in the files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Override {
    /// The path of the value to replace, such as `rules.base_move_speed`.
    pub path: String,
    /// The new value as RON, in which text needs no quotes.
    pub value: String,
    /// The name that errors show in place of a file's, such as `--set`.
    pub by: String,
}

impl Override {
    /// Makes an override as if it came from `--set` on the command line.
    pub fn new(path: impl Into<String>, value: impl Into<String>) -> Self {
        Self { path: path.into(), value: value.into(), by: "--set".into() }
    }

    fn source(&self, value: &str) -> Arc<SourceFile> {
        SourceFile::new(&self.by, format!("{}={value}", self.path))
    }
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, value) = text.split_once('=').ok_or("expected PATH=VALUE, such as rules.base_move_speed=9")?;
        Ok(Self::new(path.trim(), value.trim()))
    }
}

/// A value that has been read, before `FromReflect` turns it into its own type.
pub(crate) type Built = Box<dyn PartialReflect>;

/// An expression and where it came from.
#[derive(Clone)]
pub(crate) struct Node<'a> {
    /// The expression in the syntax tree.
    pub expr: &'a Expr<'a>,
    /// The text that the expression's spans point into.
    pub text: &'a str,
    /// The place that errors about the expression point at.
    pub place: Place,
    /// Whether the text is a file's, a default's or an override's.
    pub origin: Origin,
}

impl<'a> Node<'a> {
    /// Gives the node for `expr`, which is a part of this node's text.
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

    /// Gives the text that a string literal stands for, or `None` if the node is not a string.
    pub fn string(&self) -> Option<Result<String, ron::error::SpannedError>> {
        matches!(self.expr, Expr::String(_)).then(|| ron::from_str(self.written()))
    }

    /// Gives the place of a span of this node's text. A default is in no file, so it keeps its parent's place.
    pub fn locate(&self, span: &ron2::error::Span) -> Place {
        match self.origin {
            Origin::Default => self.place.clone(),
            _ => Place::new(&self.place.source, span.start_offset..span.end_offset),
        }
    }
}

/// What the schema says of the field that is being read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spec<'a> {
    /// The field's doc comment.
    pub meaning: &'static str,
    /// The range of the field's numbers, if it has one.
    pub limits: Option<Limits>,
    /// The number of items allowed, if the field is a list.
    pub items: Items,
    /// The RON that stands in if the field is left out.
    pub default: Option<&'static str>,
    /// Values that the parent of an `Inherits` list gives its items, by field name. `None` is a value with an error.
    pub inherited: &'a [(&'static str, Option<Built>)],
}

/// Reads a set of files that share ids and overrides. Call [`Self::read`] for each, and then [`Self::finish`].
#[derive(Default)]
pub struct Reader {
    /// The path of the value that is being read.
    pub(crate) path: String,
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
    /// Makes a reader that applies `overrides`. Of two with the same path, the later wins.
    pub fn new(overrides: &[Override]) -> Self {
        let overrides = overrides.iter().map(|set| (set.path.clone(), set.clone())).collect();
        Self { overrides, ..Self::default() }
    }

    /// Reads one file, whose paths start with `root`. A value may come back although errors
    /// were found in it, so that further checks can run.
    pub fn read<T: FromReflect + Typed>(
        &mut self,
        file: &Result<Arc<SourceFile>, Diagnostic>,
        root: &str,
    ) -> Option<T> {
        self.path = root.into();
        if let Err(error) = file {
            self.report(error.clone());
        }
        let built = file.as_ref().ok().and_then(|source| {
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

    /// Checks ids and overrides once every file is read. Gives the sheet, or else all the errors by file and position.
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

    /// Gives the rows that have been read so far.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Whether any error has been reported so far.
    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Adds an error, unless the limit on errors is reached.
    pub fn report(&mut self, error: Diagnostic) {
        if !self.is_full() {
            self.errors.push(error);
        }
    }

    /// Adds a warning to the sheet, unless the limit on warnings is reached.
    pub(crate) fn warn(&mut self, warning: Diagnostic) {
        if self.sheet.warnings.len() < MAX_ERRORS {
            self.sheet.warnings.push(warning.warning());
        }
    }

    /// Whether the limit on errors is reached, after which reading stops.
    pub(crate) fn is_full(&self) -> bool {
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

    /// Registers an entry's id, and reports it if it is repeated.
    pub(crate) fn define(&mut self, kind: &'static str, id: Id, place: &Place) {
        if let Some(first) = self.definitions.insert((kind, id), place.clone()).filter(|_| !self.is_full()) {
            let help = format!("it is also on line {} of {}", first.line_and_column().0, first.source.name);
            self.report(Diagnostic::at(place, format!("the {kind} id `{id}` is repeated")).help(help));
        }
    }

    /// Registers a use of an id, which [`Self::finish`] checks against the definitions.
    pub(crate) fn refer(&mut self, of: IdOf, id: Id, place: &Place) {
        self.references.push((of, id, place.clone()));
    }

    /// Adds a row for `value` to the sheet, under the current path.
    pub(crate) fn note(&mut self, ty: &'static TypeInfo, node: &Node, spec: Spec, value: Value) {
        let Spec { meaning, default, .. } = spec;
        let place = node.place.clone();
        self.sheet.push(Row { path: self.path.clone(), value, meaning, ty, default, origin: node.origin, place });
    }

    /// The last part of the path that names a field.
    pub(crate) fn field_name(&self) -> &str {
        self.path.rsplit('.').find(|part| part.parse::<usize>().is_err()).unwrap_or("")
    }

    /// The names directly inside the current path that an override sets or reaches into.
    pub(crate) fn overridden_children(&self) -> BTreeSet<String> {
        if self.overrides.is_empty() {
            return BTreeSet::new();
        }
        let prefix = format!("{}.", self.path);
        let inside = self.overrides.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
        inside.map(|rest| rest.split('.').next().unwrap_or(rest).to_string()).collect()
    }

    /// Reads the value called `name` inside `parent`: from an override, the file or its default.
    pub(crate) fn child(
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
        // A shell strips quotes, so text needs none here.
        let is_quoted = value.starts_with('"') || ron::from_str::<String>(value).is_ok();
        let source = match scalar::is_text(optional_type(ty).unwrap_or(ty)) && !is_quoted {
            true => set.source(&Value::Text(value.into()).to_string()),
            false => set.source(value),
        };
        let expr = syntax::parse(&source, self.path.len() + 1, &mut |error| self.report(error))?;
        let node = Node { expr: &expr, text: &source.text, place: Place::new(&source, 0..0), origin: Origin::Override };
        self.value(ty, &node.inner(&expr), spec)
    }

    /// Reads the default of a field that is not written, or reports the field as missing.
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

    /// Reports that `node` is not what was `wanted`. Always gives `None`, for the caller to return.
    pub(crate) fn mismatch<T>(&mut self, node: &Node, wanted: &str) -> Option<T> {
        let message = format!("`{}` must be {wanted}, not `{}`", self.field_name(), clipped(node.place.text()));
        self.report(Diagnostic::at(&node.place, message));
        None
    }
}
