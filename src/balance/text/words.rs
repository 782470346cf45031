//! Formats numbers, lists and lines of text for a player to read.

/// A line of text, and the tone in which it is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLine(pub String, pub Tone);

/// What a line means for the player, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// A neutral fact.
    Plain,
    /// A benefit.
    Good,
    /// A drawback.
    Bad,
    /// A side note.
    Aside,
}

impl Tone {
    /// Gives `Good` or `Bad`.
    pub fn of(is_good: bool) -> Self {
        if is_good { Self::Good } else { Self::Bad }
    }
}

/// Formats a number with no more digits than a player needs.
pub fn brief(value: f32) -> String {
    let steps = match value.abs() {
        ..1.0 => 100.0,
        ..100.0 => 10.0,
        ..1e6 => 1.0,
        _ => return format!("{value:.1e}"),
    };
    ((value * steps).round() / steps + 0.0).to_string()
}

/// Formats a tier as a Roman numeral.
pub fn numeral(tier: u32) -> String {
    const ONES: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    "X".repeat((tier as usize / 10).min(3)) + ONES[tier as usize % 10]
}

/// Gives `words` with the first letter in upper case.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Replaces control characters and line breaks with spaces, so that text from a file cannot steer a terminal.
pub fn one_line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || "\u{2028}\u{2029}".contains(letter), " ")
}

/// Joins parts as "a", "a and b" or "a, b and c".
pub fn listed(parts: impl IntoIterator<Item = String>) -> String {
    match &parts.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// Formats a count with its noun, such as "1 note" or "2 notes".
pub fn counted(count: impl TryInto<u64>, thing: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Formats a number as "2nd" or "11th".
pub fn ordinal(number: u32) -> String {
    let last_digit = if number / 10 % 10 == 1 { 0 } else { number % 10 };
    format!("{number}{}", ["th", "st", "nd", "rd"].get(last_digit as usize).unwrap_or(&"th"))
}
