//! The shortest RON that a type accepts, for a designer to go on from.

use bevy::{
    math::Vec2,
    reflect::{NamedField, TypeInfo, attributes::CustomAttributes, enums::VariantInfo},
};

use super::{
    attributes::{DefaultValue, IdOf, Items, Limits, optional_type, written_fields},
    sheet::Sheet,
};

/// Gives the shortest RON for a value of `ty` with these attributes. `sheet` supplies the ids that it needs.
pub fn starter(ty: &'static TypeInfo, attributes: &CustomAttributes, sheet: &Sheet) -> String {
    let one = attributes.get::<Limits>().map_or(1.0, |limits| 1.0_f64.clamp(limits.0, limits.1));
    if let Some(of) = IdOf::find(ty) {
        return format!("\"{}\"", sheet.children(of.root).next().map_or("", |(id, _)| id));
    }
    match ty {
        _ if ty.is::<String>() => "\"text\"".into(),
        _ if ty.is::<Vec2>() => format!("({one}, {one})"),
        TypeInfo::Struct(info) => format!("({})", required_fields(info.iter().as_slice(), sheet)),
        TypeInfo::Enum(info) => info.variant_at(0).map(|variant| variant_starter(variant, sheet)).unwrap_or_default(),
        TypeInfo::List(info) => {
            let item = info.item_info().map(|item| starter(item, attributes, sheet)).unwrap_or_default();
            format!("[{}]", vec![item; attributes.get::<Items>().map_or(0, |items| items.0)].join(", "))
        }
        _ => one.to_string(),
    }
}

/// Gives the shortest RON for `variant`: its name, with a starter for each required field.
pub fn variant_starter(variant: &'static VariantInfo, sheet: &Sheet) -> String {
    let contents = match variant {
        VariantInfo::Unit(_) => String::new(),
        VariantInfo::Struct(info) => required_fields(info.iter().as_slice(), sheet),
        VariantInfo::Tuple(info) => {
            let values =
                info.iter().filter_map(|field| Some(starter(field.type_info()?, field.custom_attributes(), sheet)));
            values.collect::<Vec<_>>().join(", ")
        }
    };
    if contents.is_empty() { variant.name().into() } else { format!("{}({contents})", variant.name()) }
}

fn required_fields(fields: &'static [NamedField], sheet: &Sheet) -> String {
    let required = written_fields(fields).into_iter().filter_map(|field| {
        let ty =
            field.type_info().filter(|&ty| !field.has_attribute::<DefaultValue>() && optional_type(ty).is_none())?;
        Some(format!("{}: {}", field.name(), starter(ty, field.custom_attributes(), sheet)))
    });
    required.collect::<Vec<_>>().join(", ")
}
