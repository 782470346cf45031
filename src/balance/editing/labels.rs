//! Turns a value's path into a label that a designer reads, and searches values by path and label.

use crate::{
    balance::Balance,
    schema::{Row, Value},
};

impl Balance {
    /// Gives a path's label: `weapons.arc_rifle.tiers.0.damage` is "Arc Rifle, tier 1, damage".
    pub fn label(&self, path: &str) -> String {
        self.label_parts(path).join(", ")
    }

    /// Gives the parts of a path's label. The first part is the entry's name, or "Rules".
    pub fn label_parts(&self, path: &str) -> Vec<String> {
        let mut parts: Vec<String> = Vec::new();
        let ends = path.match_indices('.').map(|(end, _)| end).chain([path.len()]);
        let mut parent = "";
        for (depth, (segment, end)) in path.split('.').zip(ends).enumerate() {
            let text = |path: String| match self.sheet.get(&path).map(|row| &row.value) {
                Some(Value::Text(name)) => Some(name.clone()),
                Some(Value::Id { id, .. }) => Some(id.to_string()),
                _ => None,
            };
            let own = &path[..end];
            let in_list = self.sheet.get(parent).is_some_and(|row| row.value.is_list());
            match segment.parse::<usize>() {
                _ if depth == 0 => parts.push(segment[..1].to_uppercase() + &segment[1..]),
                _ if depth == 1 && in_list => parts = vec![text(format!("{own}.name")).unwrap_or(segment.into())],
                Ok(index) if in_list => {
                    // An item joins its list's name in the singular, and goes by its enemy or else its number.
                    let list = parts.pop().unwrap_or_default();
                    let enemy = Some(format!("{own}.enemy")).filter(|enemy| enemy != path);
                    let item = enemy.and_then(text).unwrap_or_else(|| (index + 1).to_string());
                    parts.push(format!("{} {item}", list.strip_suffix('s').unwrap_or(&list)));
                }
                // The one value of a variant such as `Weapon(0.9)`.
                Ok(_) => parts.push("value".into()),
                Err(_) => parts.push(segment.into()),
            }
            parent = own;
        }
        parts
    }

    /// Gives the values that have every word in their path or label. If none has, their meanings count too.
    pub fn search(&self, words: &str) -> impl Iterator<Item = &Row> {
        let matching = |with_meaning: bool| -> Vec<&Row> {
            let text = |row: &Row| {
                format!("{} {} {}", row.path, self.label(&row.path), if with_meaning { row.meaning } else { "" })
            };
            let has_all = |text: String| words.split_whitespace().all(|word| text.contains(word));
            self.sheet.rows().iter().filter(|row| has_all(text(row).to_lowercase())).collect()
        };
        Some(matching(false)).filter(|rows| !rows.is_empty()).unwrap_or_else(|| matching(true)).into_iter()
    }
}
