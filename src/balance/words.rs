//! Numbers and lists as a player reads them.

#[derive(Clone, Debug, PartialEq)]
pub struct Line(pub String, pub Tone);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Aside,
}

impl Tone {
    pub fn of(is_good: bool) -> Self {
        if is_good { Self::Good } else { Self::Bad }
    }
}

/// A number with no more digits than a player needs.
pub fn brief(value: f32) -> String {
    let steps = match value.abs() {
        ..1.0 => 100.0,
        ..100.0 => 10.0,
        ..1e6 => 1.0,
        _ => return format!("{value:.1e}"),
    };
    ((value * steps).round() / steps + 0.0).to_string()
}

/// A tier as a Roman numeral.
pub fn numeral(tier: u32) -> String {
    const ONES: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    "X".repeat((tier as usize / 10).min(3)) + ONES[tier as usize % 10]
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Keeps text from someone else's file from starting a line of its own, or steering a terminal.
pub fn one_line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || "\u{2028}\u{2029}".contains(letter), " ")
}

/// "a", "a and b", "a, b and c".
pub(super) fn listed(parts: impl IntoIterator<Item = String>) -> String {
    match &parts.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// Such as "1 note" and "2 notes".
pub fn counted(count: impl TryInto<u64>, thing: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
