//! Finds what has changed between two versions of a long list.

/// An item counts as removed if it is not among this many of the other version's next items.
const LOOKAHEAD: usize = 1024;

/// Items without which two lists would be equal. They are few if the lists differ in few places,
/// but not always the fewest.
pub struct Unshared<'a, T> {
    pub removed: Vec<&'a T>,
    pub added: Vec<&'a T>,
}

impl<'a, T: PartialEq> Unshared<'a, T> {
    pub fn of(mut before: &'a [T], mut after: &'a [T]) -> Self {
        while let ([earlier @ .., old], [later @ .., new]) = (before, after)
            && old == new
        {
            (before, after) = (earlier, later);
        }

        let (mut removed, mut added) = (Vec::new(), Vec::new());
        for old in before {
            match after.iter().take(LOOKAHEAD).position(|new| new == old) {
                Some(skipped) => {
                    added.extend(&after[..skipped]);
                    after = &after[skipped + 1..];
                }
                None => removed.push(old),
            }
        }
        added.extend(after);
        Self { removed, added }
    }

    pub fn all(self) -> impl Iterator<Item = &'a T> {
        self.removed.into_iter().chain(self.added)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removals_additions_and_changes_of_order_are_found() {
        let all = |before: &[i32], after: &[i32]| {
            Vec::from_iter(Unshared::of(before, after).all().copied())
        };
        assert!(all(&[1, 2, 3], &[1, 2, 3]).is_empty());
        assert_eq!(all(&[1, 2, 3, 4], &[1, 3, 9, 4]), [2, 9]);
        assert_eq!(all(&[1, 2, 3], &[2, 1, 3]), [2, 2]);
        assert_eq!(all(&[5, 5], &[5]), [5]);
    }
}
