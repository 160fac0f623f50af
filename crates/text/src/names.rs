//! Names of fields and indicators, which people and models spell in many ways.

/// A name without its case, spaces and punctuation.
pub fn simple(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
