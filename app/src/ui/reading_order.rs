//! Puts a right-to-left name's words in order. egui shapes each word correctly, but lays the words
//! out from the left.

use std::ops::RangeInclusive;

/// Hebrew, Arabic and the scripts between them in Unicode.
const RIGHT_TO_LEFT_LETTERS: RangeInclusive<char> = '\u{590}'..='\u{8ff}';

/// Returns a name as it must be given to egui, for display only.
pub fn in_reading_order(name: &str) -> String {
    let mut letters = name.chars().filter(|letter| letter.is_alphabetic());
    let first = letters.next();
    if first.is_some()
        && first
            .into_iter()
            .chain(letters)
            .all(|letter| RIGHT_TO_LEFT_LETTERS.contains(&letter))
    {
        Vec::from_iter(name.rsplit(' ')).join(" ")
    } else {
        name.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_right_to_left_name_has_its_words_reversed() {
        assert_eq!(in_reading_order("תל אביב"), "אביב תל");
        for name in ["Old Town", "12 34", "New תל"] {
            assert_eq!(in_reading_order(name), name);
        }
    }
}
