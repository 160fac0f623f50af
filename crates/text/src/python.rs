//! Text as Python sees it. Both publishers' scorers are Python, and their results depend on these
//! definitions.

use serde_json::{Number, Value};
use unicode_general_category::{GeneralCategory as Category, get_general_category};

/// As Python's `str.isspace`.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || ('\x1c'..='\x1f').contains(&c)
}

/// As `\d` in Python's patterns.
pub fn is_digit(c: char) -> bool {
    c.is_ascii_digit() || !c.is_ascii() && get_general_category(c) == Category::DecimalNumber
}

/// As `\w` in Python's patterns.
pub fn is_word(c: char) -> bool {
    use Category::*;
    if c.is_ascii() {
        return c.is_ascii_alphanumeric() || c == '_';
    }
    let category = get_general_category(c);
    matches!(
        category,
        UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
    ) || matches!(category, DecimalNumber | LetterNumber | OtherNumber)
}

/// As Python's `str.strip`.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// As Python's `str.lstrip`.
pub fn skip_space(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// The length in bytes of the digits that open the text.
pub fn digit_run(text: &str) -> usize {
    text.len() - text.trim_start_matches(is_digit).len()
}

/// Reads a number written in any script's digits, ignoring commas.
pub fn to_float(text: &str) -> Option<f64> {
    let ascii = |c: char| match c {
        '−' => '-',
        c if c.is_ascii() => c,
        // Unicode encodes each script's digits in order from zero, and adjoining sets are whole
        // tens.
        c => char::from(b'0' + (('\0'..c).rev().take_while(|c| is_digit(*c)).count() % 10) as u8),
    };
    text.chars()
        .filter(|c| *c != ',')
        .map(ascii)
        .collect::<String>()
        .parse()
        .ok()
}

/// Strips a lower-case ASCII word, in any case as `re.IGNORECASE` has it.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    word.chars()
        .all(|wanted| rest.next().map(fold) == Some(wanted))
        .then_some(rest.as_str())
}

/// One character's lower case, with the non-ASCII letters that Python's patterns take for ASCII
/// ones.
pub fn fold(c: char) -> char {
    match c {
        c if c.is_ascii() => c.to_ascii_lowercase(),
        'ſ' => 's',
        'ı' | 'İ' => 'i',
        c => c.to_lowercase().next().unwrap_or(c),
    }
}

/// Whether `word` stands in the text between word boundaries.
pub fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_word) && !text[at + word.len()..].starts_with(is_word)
    })
}

/// Where a slice of `whole` lies in it.
pub fn place(whole: &str, part: &str) -> std::ops::Range<usize> {
    let start = (part.as_ptr() as usize)
        .saturating_sub(whole.as_ptr() as usize)
        .min(whole.len());
    start..(start + part.len()).min(whole.len())
}

pub(crate) fn float_text(value: f64) -> String {
    if value == 0.0 || (1e-4..1e16).contains(&value.abs()) {
        return format!("{value:?}");
    }
    let text = format!("{value:e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    format!(
        "{digits}e{:+03}",
        exponent.parse::<i32>().unwrap_or_default()
    )
}

/// As Python's `str` of a number.
pub fn number_text(number: &Number) -> String {
    number
        .as_f64()
        .filter(|_| number.is_f64())
        .map_or_else(|| number.to_string(), float_text)
}

/// Python's `str` of a JSON value.
pub fn text_of(value: &Value) -> String {
    let quoted = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| text_of(value), |text| format!("'{text}'"))
    };
    match value {
        Value::Null => "None".into(),
        Value::Bool(flag) => if *flag { "True" } else { "False" }.into(),
        Value::Number(number) => number_text(number),
        Value::String(text) => text.clone(),
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(quoted).collect::<Vec<_>>().join(", ")
        ),
        Value::Object(members) => {
            let members: Vec<_> = members
                .iter()
                .map(|(key, value)| format!("'{key}': {}", quoted(value)))
                .collect();
            format!("{{{}}}", members.join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_written_as_python_writes_them() {
        let written = [6.0, 0.00002, 0.0001, 1e16, -1.5e-7, 1234.5678].map(float_text);
        assert_eq!(
            written,
            ["6.0", "2e-05", "0.0001", "1e+16", "-1.5e-07", "1234.5678"]
        );
    }

    #[test]
    fn digits_and_words_are_unicode() {
        assert_eq!(
            [to_float("−３,０００.５"), to_float("٤٢"), to_float("𝟡")],
            [Some(-3000.5), Some(42.0), Some(9.0)]
        );
        assert!(is_word('²') && is_word('步') && !is_word('\u{301}') && !is_word('ा'));
    }
}
