//! The reflection attributes that say more about a field than its type does, and the functions that look them up.

use bevy::reflect::{NamedField, PartialReflect, Reflect, TypeInfo, enums::EnumInfo};

use super::id::Id;

/// The least and the most that a number may be. On a list or a map, it limits each item.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Limits(pub f64, pub f64);

/// The fewest and the most items of a list.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Items(pub usize, pub usize);

impl Default for Items {
    fn default() -> Self {
        Self(0, 64)
    }
}

/// The RON that stands in for a field that is left out.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct DefaultValue(pub &'static str);

/// Marks a struct-typed field whose own fields are written directly in its parent's parentheses.
#[derive(Reflect)]
pub struct Flat;

/// Marks a list of structs whose fields may be written once, in the parent, for all the items.
#[derive(Reflect)]
pub struct Inherits;

/// Marks a type as the id of an entry. The entry's own `id` field defines the id, and any other use refers to it.
#[derive(Reflect, Clone, Copy)]
#[reflect(opaque)]
pub struct IdOf {
    /// The word by which messages call such an entry.
    pub kind: &'static str,
    /// The first part of the entries' paths, such as `weapons`.
    pub root: &'static str,
    /// Wraps a plain [`Id`] in the marked type.
    pub typed: fn(Id) -> Box<dyn PartialReflect>,
}

impl IdOf {
    /// Gives the attribute of `ty`, or `None` if `ty` is not an id type.
    pub fn find(ty: &TypeInfo) -> Option<Self> {
        ty.as_tuple_struct().ok()?.get_attribute().copied()
    }
}

/// Marks an enum whose variants are written in `snake_case`.
#[derive(Reflect)]
pub struct SnakeCase;

/// The fields of `ty`, or none if it is not a struct.
pub fn fields_of(ty: Option<&'static TypeInfo>) -> &'static [NamedField] {
    match ty {
        Some(TypeInfo::Struct(info)) => info.iter().as_slice(),
        _ => &[],
    }
}

/// Gives the fields as a file spells them, with each [`Flat`] one replaced by its own fields.
pub fn written_fields(fields: &'static [NamedField]) -> Vec<&'static NamedField> {
    let spell = |field: &'static NamedField| match field.has_attribute::<Flat>() {
        true => written_fields(fields_of(field.type_info())),
        false => vec![field],
    };
    fields.iter().flat_map(spell).collect()
}

/// The fields that the items of an [`Inherits`] list among `fields` may take from their parent.
pub fn inheritable_fields(fields: &'static [NamedField]) -> Vec<&'static NamedField> {
    let list = fields.iter().find(|field| field.has_attribute::<Inherits>());
    let item = list.and_then(|field| field.type_info()?.as_list().ok()?.item_info());
    written_fields(fields_of(item))
}

/// Gives `T` if `ty` is an `Option<T>`.
pub fn optional_type(ty: &'static TypeInfo) -> Option<&'static TypeInfo> {
    let some = ty.as_enum().ok()?.variant("Some")?;
    some.as_tuple_variant().ok()?.field_at(0)?.type_info()
}

/// The names of an enum's variants as a file spells them.
pub fn variant_spellings(info: &EnumInfo) -> Vec<String> {
    let spell = |name: &&str| match info.has_attribute::<SnakeCase>() {
        true => snake_case(name),
        false => name.to_string(),
    };
    info.variant_names().iter().map(spell).collect()
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
