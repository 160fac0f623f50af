//! Finding a short phrase. The standard search first prepares its pattern, which in wasm takes longer than scanning a
//! reply does, and grading looks for a hundred phrases in each.

/// Past this many false starts, the standard search has paid for its preparation. It also bounds the worst case.
const FALSE_STARTS: usize = 64;

pub trait Search {
    /// As `str::contains`.
    fn holds(&self, phrase: &str) -> bool;
}

impl Search for str {
    fn holds(&self, phrase: &str) -> bool {
        let (text, wanted) = (self.as_bytes(), phrase.as_bytes());
        let Some(last) = wanted.last() else { return true };
        // The last byte, since the first is often a space, or is shared by many Chinese characters.
        for (tried, at) in memchr::memchr_iter(*last, text).enumerate() {
            if tried == FALSE_STARTS {
                return self.contains(phrase);
            }
            if (at + 1)
                .checked_sub(wanted.len())
                .is_some_and(|start| text[start] == wanted[0] && text[start..=at] == *wanted)
            {
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::config;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(config())]
        #[test]
        fn agrees_with_the_standard_search(text in "[ab步歩]{0,400}", phrase in "[ab步歩]{0,6}") {
            prop_assert_eq!(text.holds(&phrase), text.contains(&phrase));
        }
    }
}
