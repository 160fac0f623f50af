//! Finding a short phrase. The standard search first prepares its pattern, which in wasm takes longer than scanning a
//! reply does, and grading looks for a hundred phrases in each.

/// Comparing at every candidate is quadratic in the worst case, so a longer phrase gets the standard search.
const SHORT: usize = 32;

pub trait Search {
    /// Where each occurrence of a short phrase ends, overlapping or not. An empty phrase has none.
    fn ends_of(&self, phrase: &str) -> impl DoubleEndedIterator<Item = usize>;

    /// As `str::contains`.
    fn holds(&self, phrase: &str) -> bool;
}

impl Search for str {
    fn ends_of(&self, phrase: &str) -> impl DoubleEndedIterator<Item = usize> {
        let (text, phrase) = (self.as_bytes(), phrase.as_bytes());
        // By the last byte, since the first is often a space, or is shared by many Chinese characters.
        let candidates = phrase.last().into_iter().flat_map(|last| memchr::memchr_iter(*last, text)).map(|at| at + 1);
        candidates.filter(move |end| {
            end.checked_sub(phrase.len()).is_some_and(|start| text[start] == phrase[0] && text[start..*end] == *phrase)
        })
    }

    fn holds(&self, phrase: &str) -> bool {
        if (1..=SHORT).contains(&phrase.len()) { self.ends_of(phrase).next().is_some() } else { self.contains(phrase) }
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
            prop_assert_eq!(text.ends_of("a步").next_back(), text.rfind("a步").map(|at| at + 4));
        }
    }
}
