//! Work on every core, for the command line. A browser's worker has one thread, and does the same
//! work in order.

#[cfg(not(target_arch = "wasm32"))]
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    use crate::text;
    use rayon::prelude::*;
    // Each thread has its own language.
    let language = text::language();
    let in_language = |item| {
        text::set_language(language);
        work(item)
    };
    items.par_iter().map(in_language).collect()
}

#[cfg(target_arch = "wasm32")]
pub fn map<T, U>(items: &[T], work: impl Fn(&T) -> U) -> Vec<U> {
    items.iter().map(work).collect()
}

#[cfg(test)]
mod tests {
    use crate::text::{self, Language};

    #[test]
    fn keeps_the_order_and_the_language() {
        text::set_language(Language::Chinese);
        let numbers: Vec<_> = (0..1000).collect();
        assert_eq!(
            super::map(&numbers, |n| text::line(n)),
            numbers.iter().map(text::line).collect::<Vec<_>>()
        );
    }
}
