//! Checks a value that was not read from RON, such as a save, against the limits of its schema.

use bevy::reflect::{PartialReflect, ReflectRef, TypeInfo, attributes::CustomAttributes};

use super::attributes::Limits;

/// Says which number in `value` is out of range, if one is. `path` is what the message calls `value`.
///
/// A number without [`Limits`] is a count or an amount: it is at least 0, and far enough from overflow to be summed.
pub fn check_limits(value: &dyn PartialReflect, path: &str) -> Result<(), String> {
    check(value, None).map_err(|cause| format!("`{path}{cause}"))
}

/// Checks every number in `value`. A field without [`Limits`] of its own takes `limits`, those of its parent.
///
/// An error starts with the rest of the path, and each caller puts its own part in front.
fn check(value: &dyn PartialReflect, limits: Option<Limits>) -> Result<(), String> {
    let own = |attributes: Option<&CustomAttributes>| attributes.and_then(|all| all.get().copied()).or(limits);
    let all = |parts: &mut dyn Iterator<Item = &dyn PartialReflect>| {
        parts.enumerate().try_for_each(|(index, part)| check(part, limits).map_err(|cause| format!(".{index}{cause}")))
    };
    match (value.reflect_ref(), value.get_represented_type_info()) {
        (ReflectRef::Struct(fields), Some(TypeInfo::Struct(info))) => info.iter().try_for_each(|field| {
            let checked = fields.field(field.name()).map(|part| check(part, own(Some(field.custom_attributes()))));
            checked.unwrap_or(Ok(())).map_err(|cause| format!(".{}{cause}", field.name()))
        }),
        (ReflectRef::TupleStruct(fields), Some(TypeInfo::TupleStruct(info))) => (fields.iter_fields().zip(info.iter()))
            .try_for_each(|(part, field)| check(part, own(Some(field.custom_attributes())))),
        (ReflectRef::Enum(variant), _) => variant.iter_fields().try_for_each(|field| check(field.value(), limits)),
        (ReflectRef::Tuple(fields), _) => all(&mut fields.iter_fields()),
        (ReflectRef::List(items), _) => all(&mut items.iter()),
        (ReflectRef::Array(items), _) => all(&mut items.iter()),
        (ReflectRef::Map(entries), _) => all(&mut entries.iter().map(|(_, value)| value)),
        _ => {
            let Some((number, usual_most)) = number_in(value) else { return Ok(()) };
            match limits.unwrap_or(Limits(0.0, usual_most)) {
                // An `f32` at a limit may lie just past the limit's `f64`.
                Limits(least, most) if (least as f32..=most as f32).contains(&(number as f32)) => Ok(()),
                Limits(least, most) => Err(format!("` is {:?}, and may be from {least:?} to {most:?}", number as f32)),
            }
        }
    }
}

/// The number that `value` is, with the most that its type may hold where no limits are given.
fn number_in(value: &dyn PartialReflect) -> Option<(f64, f64)> {
    (value.try_downcast_ref::<f32>().map(|&number| (number.into(), 1e30)))
        .or(value.try_downcast_ref::<f64>().map(|&number| (number, 1e30)))
        .or(value.try_downcast_ref::<u32>().map(|&number| (number.into(), 1e9)))
        .or(value.try_downcast_ref::<u64>().map(|&number| (number as f64, 1e15)))
}
