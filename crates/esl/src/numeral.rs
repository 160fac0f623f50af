//! Numbers as people and models write them: in digits, in English words and in Chinese.

use vitalscope_scoring::statement::FRACTION_SLASH;
use vitalscope_text::phrases::strip_opening;

#[rustfmt::skip]
const SMALL: [&str; 20] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
const TENS: [&str; 8] = [
    "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
];
const SCALES: [(&str, f64); 3] = [("thousand", 1e3), ("million", 1e6), ("万", 1e4)];
/// Words that may stand for a minus sign.
#[rustfmt::skip]
pub(crate) const FALLS: &[&str] = &[
    "decrease", "decreased", "decreases", "decline", "declined", "fall", "fell", "down", "drop", "dropped", "lower",
    "less", "fewer", "reduced", "reduction", "下降", "减少", "降低",
];
const PERCENT: &[&str] = &["%", "percent", "per cent", "pct"];

#[derive(Clone, Debug, Default)]
pub struct Number {
    /// As it was written.
    pub text: String,
    pub value: f64,
    pub decimals: usize,
    pub(crate) is_percent: bool,
    pub(crate) is_spelled: bool,
    /// Whether the value came from a division, and so may stand for a percentage.
    pub(crate) is_fraction: bool,
    /// Whether words such as "fell by" may stand for a minus sign.
    pub(crate) is_fall: bool,
    /// The word that follows it, which may be its unit.
    pub unit: String,
}

impl PartialEq for Number {
    /// 0.25 and 25% are the same number.
    fn eq(&self, other: &Self) -> bool {
        let share = |number: &Self| {
            if number.is_percent {
                number.value / 100.0
            } else {
                number.value
            }
        };
        self.value == other.value || (share(self) - share(other)).abs() < 1e-12
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(Number),
    /// In lower case. Each Chinese character is one.
    Word(String),
    /// `—` stands for any dash between spaces.
    Mark(char),
}

impl Token {
    pub fn number(&self) -> Option<&Number> {
        if let Self::Number(number) = self {
            Some(number)
        } else {
            None
        }
    }

    pub fn is_word(&self, words: &[&str]) -> bool {
        matches!(self, Self::Word(word) if words.contains(&word.as_str()))
    }

    pub(crate) fn is_mark(&self, marks: &str) -> bool {
        matches!(self, Self::Mark(mark) if marks.contains(*mark))
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The power of ten that the text opens with, and what follows it.
fn exponent(text: &str) -> Option<(i32, &str)> {
    let times = || {
        text.trim_start_matches(' ')
            .strip_prefix(['×', 'x', '*'])?
            .trim_start()
            .strip_prefix("10^")
    };
    let power = text.strip_prefix(['e', 'E']).or_else(times)?;
    let sign = usize::from(power.starts_with(['+', '-']));
    let (power, rest) = power.split_at(sign + digits(&power[sign..]));
    // Blood counts have a unit such as ×10^9/L.
    Some((power.parse().ok()?, rest)).filter(|_| !rest.starts_with('/'))
}

/// The unsigned number that the text opens with in digits, and what follows it.
fn in_digits(text: &str) -> Option<(Number, &str)> {
    let (whole, mut rest) = text.split_at(digits(text));
    let mut plain = whole.to_owned();
    while let Some(group) = rest.strip_prefix([',', ' ']) {
        if digits(group) != 3 || !(1..=3).contains(&whole.len()) || whole == "0" {
            break;
        }
        plain += &group[..3];
        rest = &group[3..];
    }
    let mut decimals = 0;
    // A lone comma before other than three digits is a decimal comma, unless the numbers run on as
    // a list.
    let comma = rest
        .strip_prefix(',')
        .filter(|after| !after[digits(after)..].starts_with([',', '.']));
    if let Some(fraction) = rest
        .strip_prefix('.')
        .or(comma)
        .filter(|after| digits(after) > 0)
    {
        decimals = digits(fraction);
        plain = format!("{plain}.{}", &fraction[..decimals]);
        rest = &fraction[decimals..];
    }
    let (power, rest) = exponent(rest)
        .or_else(|| Some((3, strip_opening(rest, &["k"])?)))
        .unwrap_or((0, rest));
    Some((
        Number {
            value: format!("{plain}e{power}").parse().ok()?,
            decimals,
            ..Number::default()
        },
        rest,
    ))
}

/// Which of these names is the text's first word, and what follows it.
fn among<'a>(names: &[&str], text: &'a str) -> Option<(usize, &'a str)> {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    Some((
        names
            .iter()
            .position(|name| word.eq_ignore_ascii_case(name))?,
        rest,
    ))
}

/// The number below a hundred that the text opens with in words.
fn below_hundred(text: &str) -> Option<(usize, &str)> {
    let Some((index, rest)) = among(&TENS, text) else {
        return among(&SMALL, text);
    };
    let units = rest
        .strip_prefix(['-', ' '])
        .and_then(|next| among(&SMALL[..10], next));
    let (units, rest) = units.unwrap_or((0, rest));
    Some(((index + 2) * 10 + units, rest))
}

fn below_thousand(text: &str) -> Option<(usize, &str)> {
    let (first, rest) = below_hundred(text)?;
    let Some(rest) = strip_opening(rest, &[" hundred"]) else {
        return Some((first, rest));
    };
    let (more, rest) = strip_opening(rest, &[" and ", " "])
        .and_then(below_hundred)
        .unwrap_or((0, rest));
    Some((first * 100 + more, rest))
}

fn in_english(text: &str) -> Option<(usize, &str)> {
    let (first, rest) = below_thousand(text)?;
    let Some(rest) = strip_opening(rest, &[" thousand"]) else {
        return Some((first, rest));
    };
    let (more, rest) = strip_opening(rest, &[" and ", ", ", " "])
        .and_then(below_thousand)
        .unwrap_or((0, rest));
    Some((first * 1000 + more, rest))
}

/// Only a count that stands alone or before its measure word, since these characters are in many
/// other words.
fn in_chinese(text: &str) -> Option<(usize, &str)> {
    let (mut sum, mut digit, mut rest) = (0, None, text);
    for c in text.chars().take(8) {
        match (
            c,
            "零一二三四五六七八九".chars().position(|known| known == c),
        ) {
            (_, Some(value)) if digit.is_none_or(|before| before == 0) => digit = Some(value),
            ('两', _) => digit = Some(2),
            ('十', _) => sum += digit.take().unwrap_or(1) * 10,
            ('百', _) => sum += digit.take()? * 100,
            ('千', _) => sum += digit.take()? * 1000,
            _ => break,
        }
        rest = &rest[c.len_utf8()..];
    }
    let is_count =
        rest.is_empty() || rest.starts_with(['。', '天', '次', '个', '项', '条', '岁', '步', '种']);
    (rest.len() < text.len() && is_count).then_some((sum + digit.unwrap_or(0), rest))
}

fn unsigned<'a>(before: &str, text: &'a str) -> Option<(Number, &'a str)> {
    let opens_decimal = text
        .strip_prefix('.')
        .is_some_and(|after| digits(after) > 0)
        && !before.ends_with('.');
    if digits(text) > 0 || opens_decimal && !before.ends_with(char::is_alphanumeric) {
        return in_digits(text);
    }
    if !text.starts_with(char::is_alphabetic)
        || before.ends_with(|c: char| "零一二三四五六七八九十百千万第".contains(c))
    {
        return None;
    }
    let (value, rest) = if text.as_bytes()[0].is_ascii() {
        in_english(text)
    } else {
        in_chinese(text)
    }?;
    Some((
        Number {
            value: value as f64,
            is_spelled: true,
            ..Number::default()
        },
        rest,
    ))
}

/// The number that opens the text, with its sign, its scale and its percent sign, and what follows
/// it.
fn number<'a>(before: &str, text: &'a str) -> Option<(Number, &'a str)> {
    // A hyphen after a word or a number is no sign.
    let minus = strip_opening(text, &["-", "minus ", "negative ", "负"]);
    let minus =
        minus.filter(|_| !before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '%'));
    let (mut number, mut rest) = unsigned(before, minus.unwrap_or(text))?;
    if let Some((divisor, after)) = rest.strip_prefix(FRACTION_SLASH).and_then(in_digits) {
        number = Number {
            value: number.value / divisor.value,
            decimals: 15,
            is_fraction: true,
            ..number
        };
        rest = after;
    }
    for (name, scale) in SCALES {
        if let Some(after) = strip_opening(rest.trim_start_matches(' '), &[name]) {
            number.value *= scale;
            rest = after;
        }
    }
    if let Some(after) = strip_opening(rest.trim_start_matches(' '), PERCENT) {
        number.is_percent = true;
        rest = after;
    }
    if minus.is_some() {
        number.value = -number.value;
    }
    number.text = text[..text.len() - rest.len()].replace(FRACTION_SLASH, "/");
    Some((number, rest))
}

/// Splits plain text. Digits that belong to a name, as in `SpO2` or `kg/m^2`, stay in its word.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let before = &text[..text.len() - rest.len()];
        if let Some((number, after)) = number(before, rest) {
            tokens.push(Token::Number(number));
            rest = after;
            continue;
        }
        let mut length = first.len_utf8();
        match first {
            'a'..='z' | 'A'..='Z' | '^' | '_' => {
                length += rest[1..]
                    .bytes()
                    .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
                    .count();
                tokens.push(Token::Word(rest[..length].to_ascii_lowercase()));
            }
            '-' if before.ends_with(' ') && rest.starts_with("- ") => tokens.push(Token::Mark('—')),
            ' ' | '"' | '\'' => {}
            _ if first.is_alphabetic() => tokens.push(Token::Word(first.into())),
            _ => tokens.push(Token::Mark(first)),
        }
        rest = &rest[length..];
    }
    tokens
}

/// Every number that the text has in digits.
pub fn all(text: &str) -> Vec<Number> {
    tokens(text)
        .iter()
        .filter_map(Token::number)
        .filter(|number| !number.is_spelled)
        .cloned()
        .collect()
}
