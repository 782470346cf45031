//! Reading structs, enums, lists and maps.

use bevy::{
    math::Vec2,
    reflect::{
        NamedField, TypeInfo,
        attributes::CustomAttributes,
        enums::{DynamicEnum, DynamicVariant, EnumInfo, VariantInfo},
        list::{DynamicList, ListInfo},
        map::{DynamicMap, Map, MapInfo},
        structs::DynamicStruct,
        tuple::DynamicTuple,
    },
};
use ron2::ast::{Expr, Ident, StructBody, StructExpr, StructField};

use super::reader::{Built, Node, Reader, Spec};
use crate::schema::{
    attributes::{
        DefaultValue, Flat, IdOf, Inherits, Items, fields_of, inheritable_fields, optional_type, variant_spellings,
        written_fields,
    },
    diagnostic::{Diagnostic, choices_help, clipped, nearest},
    id::Id,
    sheet::{Brackets, Value},
    source::{Place, SourceFile},
};

impl Spec<'_> {
    fn of(attributes: &CustomAttributes, meaning: Option<&'static str>) -> Self {
        Self {
            meaning: meaning.unwrap_or(""),
            limits: attributes.get().copied(),
            items: attributes.get().copied().unwrap_or_default(),
            default: attributes.get::<DefaultValue>().map(|default| default.0),
            inherited: &[],
        }
    }
}

impl Reader {
    /// Reads `node` as a type that holds other values: an option, a list, a map, an enum or a struct.
    pub(crate) fn compound(&mut self, ty: &'static TypeInfo, node: &Node, spec: Spec) -> Option<Built> {
        if let Some(inner) = optional_type(ty) {
            return self.optional(ty, inner, node, spec);
        }
        match ty {
            TypeInfo::List(info) => self.list(ty, info, node, spec),
            TypeInfo::Map(info) => self.map(ty, info, node, spec),
            TypeInfo::Enum(info) => self.choice(ty, info, node, spec),
            _ => {
                let own_name = ty.type_path_table().short_path();
                // A bare name that is not the struct's own is more likely a variant in the wrong place.
                let is_stray = matches!(node.expr, Expr::Struct(named) if named.body.is_none() && node.name(&named.name) != own_name);
                let Some(written) = struct_fields(node.expr).filter(|_| !is_stray) else {
                    return self.mismatch(node, "fields in parentheses, as in (name: value)");
                };
                if let Expr::Struct(named) = node.expr {
                    self.check_struct_name(node, &named.name, own_name);
                }
                self.note(ty, node, spec, Value::Group(Brackets::Round));
                Some(Box::new(self.record(fields_of(Some(ty)), written, node, spec)?))
            }
        }
    }

    /// Warns if a struct is written with a name other than its `own`. Any name is accepted, since other programs have
    /// their own for it.
    pub(crate) fn check_struct_name(&mut self, node: &Node, name: &Ident, own: &str) {
        if ![own, "Some"].contains(&node.name(name)) {
            let message = format!("this is read as a `{own}`, and not as a `{}`", clipped(node.name(name)));
            self.warn(Diagnostic::at(&node.locate(&name.span), message).help("the name can be left out"));
        }
    }

    fn optional(&mut self, ty: &'static TypeInfo, inner: &'static TypeInfo, node: &Node, spec: Spec) -> Option<Built> {
        let node = match node.expr {
            // The scan has masked every `Some`, so this is a `None`.
            Expr::Option(_) => {
                self.note(ty, node, spec, Value::Absent);
                return Some(Box::new(DynamicEnum::new("None", ())));
            }
            Expr::Struct(StructExpr { name, body: Some(StructBody::Tuple(body)), .. })
                if node.name(name) == "Some" && body.elements.len() == 1 =>
            {
                node.inner(&body.elements[0].expr)
            }
            _ => node.clone(),
        };
        let mut some = DynamicTuple::default();
        some.insert_boxed(self.value(inner, &node, spec)?);
        Some(Box::new(DynamicEnum::new("Some", some)))
    }

    fn list(&mut self, ty: &'static TypeInfo, info: &'static ListInfo, node: &Node, spec: Spec) -> Option<Built> {
        let Expr::Seq(list) = node.expr else {
            let of_points = info
                .item_ty()
                .is::<Vec2>()
                .then_some("a list of lines, each a list of points, as in [[(0, 0), (1, 0)]]");
            return self.mismatch(node, of_points.unwrap_or("a list in square brackets"));
        };
        self.note(ty, node, spec, Value::Group(Brackets::Square));
        let Items(fewest, most) = spec.items;
        let count = list.items.len();
        if !(fewest..=most).contains(&count) {
            let message = format!("`{}` has {count} items", self.field_name());
            self.report(Diagnostic::at(&node.place, message).help(format!("allowed: {fewest} to {most}")));
            return None;
        }
        // A top-level list of structs with ids holds entries, whose paths use the id in place of the index.
        let are_entries =
            !self.path.contains('.') && fields_of(info.item_info()).iter().any(|field| field.name() == "id");
        let mut built = DynamicList::default();
        let mut is_valid = true;
        for (index, item) in list.items.iter().enumerate() {
            let id = are_entries.then(|| written_id(&node.inner(&item.expr))).flatten();
            let name = id.unwrap_or_else(|| index.to_string());
            match self.child(&name, info.item_info(), Some(node.inner(&item.expr)), node, spec) {
                Some(item) => built.push_box(item),
                // Other entries keep their paths without this one, so they can still be checked.
                None => is_valid &= are_entries,
            }
        }
        is_valid.then(|| Box::new(built) as Built)
    }

    /// Reads a map whose keys are the variants of an enum, or ids. An override may add a key.
    fn map(&mut self, ty: &'static TypeInfo, info: &'static MapInfo, node: &Node, spec: Spec) -> Option<Built> {
        let Expr::Map(map) = node.expr else { return self.mismatch(node, "a map in braces, as in { key: 5 }") };
        self.note(ty, node, spec, Value::Group(Brackets::Curly));
        let mut entries: Vec<(String, Place, Option<Node>)> = Vec::new();
        let mut seen = std::collections::BTreeSet::new();
        for entry in &map.entries {
            let key = node.inner(&entry.key);
            match word(&key) {
                Some(name) if seen.insert(name.clone()) => {
                    entries.push((name, key.place, Some(node.inner(&entry.value))))
                }
                Some(name) => {
                    self.report(Diagnostic::at(&key.place, format!("the key `{}` is repeated", clipped(&name))))
                }
                None => {
                    self.mismatch::<()>(&key, "keyed by names");
                }
            }
        }
        let added = self.overridden_children().into_iter().filter(|name| !seen.contains(name.as_str()));
        entries.extend(added.map(|name| {
            let source = SourceFile::new("--set", format!("{}.{name}", self.path));
            (name, Place::new(&source, self.path.len() + 1..source.text.len()), None)
        }));
        let mut built = DynamicMap::default();
        for (name, place, written) in entries {
            let key = self.key(info.key_info()?, &name, &place);
            let value = self.child(&name, info.value_info(), written, node, Spec { default: None, ..spec });
            if let Some((key, value)) = key.zip(value) {
                built.insert_boxed(key, value);
            }
        }
        Some(Box::new(built))
    }

    fn key(&mut self, ty: &'static TypeInfo, name: &str, place: &Place) -> Option<Built> {
        match ty {
            TypeInfo::Enum(info) => Some(Box::new(DynamicEnum::new(self.variant(info, name, place)?.name(), ()))),
            _ => {
                let of = IdOf::find(ty)?;
                let id = Id::new(clipped(name));
                self.refer(of, id, place);
                Some((of.typed)(id))
            }
        }
    }

    fn variant(&mut self, info: &'static EnumInfo, name: &str, place: &Place) -> Option<&'static VariantInfo> {
        let spellings = variant_spellings(info);
        let found = spellings.iter().position(|spelling| spelling == name);
        if found.is_none() && !self.is_full() {
            let what = info.type_path_table().short_path().to_lowercase();
            let error = Diagnostic::at(place, format!("unknown {what} `{}`", clipped(name)));
            let wrapped = wrapping(info, name).map(|wrapped| format!("write it as `{wrapped}`"));
            self.report(error.help(wrapped.unwrap_or_else(|| choices_help(name, &spellings))));
        }
        info.variant_at(found?)
    }

    fn choice(&mut self, ty: &'static TypeInfo, info: &'static EnumInfo, node: &Node, spec: Spec) -> Option<Built> {
        let Expr::Struct(written) = node.expr else {
            return self.mismatch(node, &format!("one of {}", variant_spellings(info).join(", ")));
        };
        let chosen = node.name(&written.name).to_string();
        let variant = self.variant(info, &chosen, &node.locate(&written.name.span))?;
        let meaning = if spec.meaning.is_empty() { variant.docs().unwrap_or("") } else { spec.meaning };
        self.note(ty, node, Spec { meaning, ..spec }, Value::Choice { chosen, among: info });
        let (named, unnamed) = match &written.body {
            Some(StructBody::Fields(body)) => (body.fields.as_slice(), &[][..]),
            Some(StructBody::Tuple(body)) => (&[][..], body.elements.as_slice()),
            None => (&[][..], &[][..]),
        };
        let name = variant.name();
        let contents = match variant {
            VariantInfo::Unit(_) if named.is_empty() && unnamed.is_empty() => DynamicVariant::Unit,
            VariantInfo::Unit(_) => return self.mismatch(node, &format!("plain `{name}`")),
            VariantInfo::Struct(fields) if unnamed.is_empty() => {
                self.record(fields.iter().as_slice(), named, node, Spec::default())?.into()
            }
            VariantInfo::Struct(fields) => {
                let first = written_fields(fields.iter().as_slice())[0].name();
                return self.mismatch(node, &format!("written with named fields, as in {name}({first}: …)"));
            }
            VariantInfo::Tuple(fields) if fields.field_len() == unnamed.len() => {
                let mut read = Vec::new();
                for (field, element) in fields.iter().zip(unnamed) {
                    let spec = Spec::of(field.custom_attributes(), variant.docs());
                    let written = Some(node.inner(&element.expr));
                    read.push(self.child(&field.index().to_string(), field.type_info(), written, node, spec));
                }
                read.into_iter().collect::<Option<DynamicTuple>>()?.into()
            }
            VariantInfo::Tuple(fields) => {
                let is_a_map = |ty: Option<&TypeInfo>| ty.is_some_and(|ty| ty.as_map().is_ok());
                let blanks: Vec<&str> =
                    fields.iter().map(|field| if is_a_map(field.type_info()) { "{ … }" } else { "…" }).collect();
                let wanted = format!("{name}({}) with no field names", blanks.join(", "));
                return self.wrong_count(node, unnamed.len() > fields.field_len(), &wanted);
            }
        };
        Some(Box::new(DynamicEnum::new(name, contents)))
    }

    /// Reports an override of the inherited field `name` if every item of `list` has its own, since it would do
    /// nothing.
    fn refuse_if_unused(&mut self, list: &str, name: &str) {
        let items = (0..).map(|index| format!("{}.{list}.{index}", self.path));
        let mut items = items.take_while(|item| self.sheet().get(item).is_some()).peekable();
        if items.peek().is_some() && items.all(|item| self.sheet().get(&format!("{item}.{name}")).is_some()) {
            let help = format!("set `{}.{list}.0.{name}`", self.path);
            let message = format!("this does nothing, since all the {list} have a `{name}` of their own");
            self.refuse(&format!("{}.{name}", self.path), message, help);
        }
    }

    /// Reads the fields between a pair of parentheses, and reports those that are repeated or unknown.
    fn record(
        &mut self,
        fields: &'static [NamedField],
        written: &[StructField],
        node: &Node,
        spec: Spec,
    ) -> Option<DynamicStruct> {
        let inheritable = inheritable_fields(fields);
        let known: Vec<&str> = written_fields(fields).iter().chain(&inheritable).map(|field| field.name()).collect();
        let mut given: Vec<(&str, Node)> = Vec::new();
        for field in written {
            let name = node.name(&field.name);
            let place = node.locate(&field.name.span);
            if given.iter().any(|(earlier, _)| *earlier == name) {
                self.report(Diagnostic::at(&place, format!("the field `{name}` is repeated")));
            } else if known.contains(&name) {
                given.push((name, node.inner(&field.value)));
            } else if !self.is_full() {
                let error = Diagnostic::at(&place, format!("unknown field `{}`", clipped(name)));
                self.report(error.help(choices_help(name, &known)));
                // Read as what was meant, a typo is not reported again as a missing field.
                let is_free = |meant: &&str| {
                    !written.iter().any(|field| node.name(&field.name) == *meant)
                        && !given.iter().any(|field| field.0 == *meant)
                };
                let meant = nearest(name, known.iter().copied())
                    .filter(is_free)
                    .filter(|meant| strsim::damerau_levenshtein(clipped(name), meant) <= 2);
                given.extend(meant.map(|meant| (meant, node.inner(&field.value))));
            }
        }
        self.fields(fields, &given, node, spec)
    }

    /// Builds a struct from the `given` fields. One that is not given is inherited from `outer`, or takes its default.
    fn fields(
        &mut self,
        fields: &'static [NamedField],
        given: &[(&str, Node)],
        node: &Node,
        outer: Spec,
    ) -> Option<DynamicStruct> {
        let overridden = self.overridden_children();
        let written = |name: &str| given.iter().find(|field| field.0 == name).map(|field| field.1.clone());
        let is_given = |name: &str| overridden.contains(name) || given.iter().any(|field| field.0 == name);
        let read = |reader: &mut Self, field: &'static NamedField, inherited: &[(&'static str, Option<Built>)]| {
            let spec = Spec { inherited, ..Spec::of(field.custom_attributes(), field.docs()) };
            reader.child(field.name(), field.type_info(), written(field.name()), node, spec)
        };
        let mut built = DynamicStruct::default();
        let mut is_valid = true;
        for field in fields {
            let inherited = outer.inherited.iter().find(|(name, _)| *name == field.name() && !is_given(name));
            let value = if field.has_attribute::<Flat>() {
                self.fields(fields_of(field.type_info()), given, node, outer).map(|flat| Box::new(flat) as Built)
            } else if let Some((_, value)) = inherited {
                value.as_ref().map(|value| value.to_dynamic())
            } else if field.has_attribute::<Inherits>() {
                let shared = inheritable_fields(fields).into_iter().filter(|field| is_given(field.name()));
                let shared: Vec<_> = shared.map(|field| (field.name(), read(self, field, &[]))).collect();
                let list = read(self, field, &shared);
                for (name, _) in shared.iter().filter(|(name, _)| overridden.contains(*name)) {
                    self.refuse_if_unused(field.name(), name);
                }
                list
            } else {
                read(self, field, &[])
            };
            match value {
                Some(value) => built.insert_boxed(field.name(), value),
                None => is_valid = false,
            }
        }
        is_valid.then_some(built)
    }
}

/// Gives the name that `node` is, whether bare or quoted.
fn word(node: &Node) -> Option<String> {
    match node.expr {
        Expr::Struct(named) if named.body.is_none() => Some(node.name(&named.name).into()),
        _ => node.string()?.ok(),
    }
}

/// The fields of a struct, whether or not it is written with its name.
fn struct_fields<'a>(expr: &'a Expr<'a>) -> Option<&'a [StructField<'a>]> {
    match expr {
        Expr::AnonStruct(written) => Some(&written.fields),
        Expr::Struct(StructExpr { body: Some(StructBody::Fields(body)), .. }) => Some(&body.fields),
        Expr::Struct(StructExpr { body: Some(StructBody::Tuple(body)), .. }) if body.elements.is_empty() => Some(&[]),
        Expr::Struct(StructExpr { body: None, .. }) | Expr::Unit(_) => Some(&[]),
        _ => None,
    }
}

fn written_id(entry: &Node) -> Option<String> {
    let field = struct_fields(entry.expr)?.iter().find(|field| entry.name(&field.name) == "id")?;
    word(&entry.inner(&field.value)).map(|id| clipped(&id).into())
}

/// Finds the variant of `info` that holds an enum with the variant `name`, and spells both out, as in `On(Kill)`.
fn wrapping(info: &'static EnumInfo, name: &str) -> Option<String> {
    let has_it = |ty: Option<&TypeInfo>| {
        ty.and_then(|ty| ty.as_enum().ok()).is_some_and(|inner| variant_spellings(inner).iter().any(|own| own == name))
    };
    info.iter().find_map(|variant| match variant {
        VariantInfo::Tuple(fields) if fields.field_len() == 1 => {
            has_it(fields.field_at(0)?.type_info()).then(|| format!("{}({name})", variant.name()))
        }
        VariantInfo::Struct(fields) => {
            let first = *written_fields(fields.iter().as_slice()).first()?;
            has_it(first.type_info()).then(|| format!("{}({}: {name}(…))", variant.name(), first.name()))
        }
        _ => None,
    })
}
