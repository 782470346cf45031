//! Reading numbers, text, colours, points and ids.

use bevy::{
    color::{ColorToPacked, Srgba},
    math::Vec2,
    reflect::TypeInfo,
};
use ron::Number;
use ron2::ast::{Expr, StructBody, StructExpr};

use super::{
    reader::{Built, Node, Reader, Spec},
    scan,
};
use crate::schema::{
    attributes::{IdOf, Limits},
    diagnostic::{Diagnostic, clipped},
    id::Id,
    sheet::Value,
};

const MAX_ID_LENGTH: usize = 64;
const MAX_TEXT_LENGTH: usize = 500;
/// An `f64` holds every whole number up to this one.
const EXACT_IN_F64: f64 = (1_u64 << 53) as f64;

/// The number that `node` is, as the `ron` crate reads it. A decimal comma has been reported, and is read as a point.
fn literal(node: &Node) -> Option<Number> {
    let Expr::Number(_) = node.expr else { return None };
    let written = node.written().replace(',', ".");
    // `0.9f32` is to be the same value as `0.9`, and not its nearest `f32`.
    let float = written.strip_suffix("f32").filter(|_| !written.contains('x'));
    match ron::from_str(float.unwrap_or(&written)).ok()? {
        ron::Value::Number(number) => Some(number),
        _ => None,
    }
}

/// Whether a file writes `ty` in quotes.
pub(crate) fn is_text(ty: &TypeInfo) -> bool {
    ty.is::<String>() || ty.is::<Srgba>() || IdOf::find(ty).is_some()
}

impl Reader {
    /// Reads `node` as a `ty`, and adds its row to the sheet. Gives `None` if an error leaves no usable value.
    pub(crate) fn value(&mut self, ty: &'static TypeInfo, node: &Node, spec: Spec) -> Option<Built> {
        let (built, value): (Built, Value) = if ty.is::<f32>() || ty.is::<u32>() || ty.is::<u64>() {
            self.any_number(ty, node, spec)?
        } else if ty.is::<bool>() {
            let Expr::Bool(switch) = node.expr else { return self.mismatch(node, "true or false") };
            (Box::new(switch.value), Value::Switch(switch.value))
        } else if ty.is::<String>() {
            let text = self.text(node)?;
            (Box::new(text.clone()), Value::Text(text))
        } else if ty.is::<Srgba>() {
            let Ok(color) = Srgba::hex(self.text(node)?) else {
                return self.mismatch(node, "a colour such as \"#59d8ff\"");
            };
            (Box::new(Srgba { alpha: 1.0, ..color }), Value::Color(color.to_u8_array_no_alpha()))
        } else if ty.is::<Vec2>() {
            let point = self.point(node, spec)?;
            (Box::new(point), Value::Point(point))
        } else if let Some(of) = IdOf::find(ty) {
            let id = self.id(of, node)?;
            ((of.typed)(id), Value::Id { root: of.root, id })
        } else {
            return self.compound(ty, node, spec);
        };
        self.note(ty, node, spec, value);
        Some(built)
    }

    fn any_number(&mut self, ty: &TypeInfo, node: &Node, spec: Spec) -> Option<(Built, Value)> {
        let limits = spec.limits.unwrap_or(Limits(0.0, u64::MAX as f64));
        let value = self.number(node, limits)?;
        let whole = !ty.is::<f32>();
        if whole && value.fract() != 0.0 {
            return self.mismatch(node, "a whole number");
        }
        let built: Built = match literal(node) {
            _ if !whole => Box::new(value as f32),
            _ if ty.is::<u32>() => Box::new(value as u32),
            // A seed has more digits than an `f64` holds.
            Some(Number::U64(exact)) => Box::new(exact),
            _ if value > EXACT_IN_F64 => return self.mismatch(node, "a whole number of up to 64 bits, with no point"),
            _ => Box::new(value as u64),
        };
        Some((built, Value::Number { value, limits, whole }))
    }

    /// Reads a finite number. One that is out of range is reported and clamped, so that reading can go on.
    fn number(&mut self, node: &Node, Limits(least, most): Limits) -> Option<f64> {
        let Some(value) = literal(node).map(Number::into_f64) else { return self.mismatch(node, "a number") };
        if !value.is_finite() {
            return self.mismatch(node, "a finite number");
        }
        if !(least..=most).contains(&value) {
            let message = format!("`{}` is {}, which is out of range", self.field_name(), clipped(node.written()));
            self.report(Diagnostic::at(&node.place, message).help(format!("allowed: {least} to {most}")));
        }
        Some(value.clamp(least, most))
    }

    fn text(&mut self, node: &Node) -> Option<String> {
        let text = match node.string() {
            None => return self.mismatch(node, "text in double quotes"),
            Some(Err(error)) => {
                let error = Diagnostic::at(&node.place, format!("this text cannot be read: {}", error.code));
                self.report(error.help(r"a backslash is written \\"));
                return None;
            }
            Some(Ok(text)) => text,
        };
        if text.chars().count() > MAX_TEXT_LENGTH || text.contains(char::is_control) {
            return self.mismatch(node, &format!("one line of at most {MAX_TEXT_LENGTH} characters"));
        }
        Some(text)
    }

    fn point(&mut self, node: &Node, spec: Spec) -> Option<Vec2> {
        let elements = match node.expr {
            Expr::Tuple(tuple) => tuple.elements.as_slice(),
            Expr::Struct(StructExpr { name, body: Some(StructBody::Tuple(tuple)), .. }) => {
                self.check_struct_name(node, name, "Vec2");
                tuple.elements.as_slice()
            }
            _ => &[],
        };
        let [x, y] = elements else { return self.wrong_count(node, elements.len() > 2, "a point such as (3, -1.5)") };
        let limits = spec.limits.unwrap_or(Limits(0.0, 0.0));
        let x = self.number(&node.inner(&x.expr), limits);
        let y = self.number(&node.inner(&y.expr), limits);
        Some(Vec2::new(x? as f32, y? as f32))
    }

    /// Reports parentheses with the wrong number of values. One too many is often a decimal comma.
    pub(crate) fn wrong_count<T>(&mut self, node: &Node, too_many: bool, wanted: &str) -> Option<T> {
        let is_split = |w: &[u8]| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit();
        if too_many && node.place.text().as_bytes().windows(3).any(is_split) {
            self.report(scan::SlipKind::DecimalComma.diagnostic(&node.place));
            return None;
        }
        self.mismatch(node, wanted)
    }

    /// Reads an id, and registers it as a definition in an entry's own `id` field, or else as a reference.
    fn id(&mut self, of: IdOf, node: &Node) -> Option<Id> {
        let text = self.text(node)?;
        let defines = self.path.starts_with(of.root) && self.path.ends_with(".id");
        let well_formed = text.chars().all(|c| c == '_' || (c.is_alphanumeric() && !c.is_uppercase()));
        if defines && (!well_formed || !(1..=MAX_ID_LENGTH).contains(&text.chars().count())) {
            self.mismatch::<()>(node, &format!("1 to {MAX_ID_LENGTH} lower-case letters, digits or underscores"));
        }
        let id = Id::new(&text);
        match defines {
            true => self.define(of.kind, id, &node.place),
            false => self.refer(of, id, &node.place),
        }
        Some(id)
    }
}
