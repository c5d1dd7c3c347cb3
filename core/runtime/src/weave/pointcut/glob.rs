//! Matches names against patterns with wildcards.

/// Returns whether `name` matches `pattern`, in which `*` stands for zero or more characters.
pub fn glob_matches(pattern: &str, name: &str) -> bool {
    let Some((prefix, after_first_star)) = pattern.split_once('*') else {
        return pattern == name;
    };
    let (middle, suffix) = after_first_star
        .rsplit_once('*')
        .unwrap_or(("", after_first_star));

    let between = name
        .strip_prefix(prefix)
        .and_then(|rest| rest.strip_suffix(suffix));
    let Some(mut rest) = between else {
        return false;
    };

    // Taking each literal part at its first occurrence leaves the most room for those after it.
    for part in middle.split('*') {
        match rest.split_once(part) {
            Some((_, after_part)) => rest = after_part,
            None => return false,
        }
    }
    true
}
