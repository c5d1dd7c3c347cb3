//! Formats names and numbers for display.

/// Capitalises the first letter.
pub fn sentence_case(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => first.to_uppercase().chain(characters).collect(),
        None => String::new(),
    }
}

/// Splits an identifier into words: `PoleRadius` and `_pole_radius` become "Pole radius".
pub fn spaced(name: &str) -> String {
    let mut words = String::new();
    for character in name.trim_start_matches('_').chars() {
        if character == '_' {
            words.push(' ');
        } else if character.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
            words.extend(character.to_lowercase());
        } else {
            words.push(character);
        }
    }
    sentence_case(&words)
}

/// Formats a number with thousands separators, such as "4,315".
pub fn grouped(number: usize) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", grouped(number / 1000), number % 1000)
}

/// Formats a number and a noun with a regular plural, such as "1 town" or "24 towns".
pub fn counted(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number))
}

/// Returns whether every word of a search occurs in one of some texts, in upper or lower case.
pub fn matches_query(query: &str, texts: &[&str]) -> bool {
    let searched = texts.join(" ").to_lowercase();
    query
        .to_lowercase()
        .split_whitespace()
        .all(|word| searched.contains(word))
}
