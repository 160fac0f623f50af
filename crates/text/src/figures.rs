//! How numbers are written, the same in every view and language.

pub const NO_VALUE: &str = "–";

/// A score from 0 to 1, out of 100.
pub fn points(score: f64) -> String {
    format!("{:.1}", score * 100.0 + 0.0)
}

pub fn points_or_dash(score: Option<f64>) -> String {
    score.map_or_else(|| NO_VALUE.into(), points)
}

pub fn signed_points(difference: f64) -> String {
    format!("{:+.1}", difference * 100.0 + 0.0)
}

pub fn count(n: usize) -> String {
    let digits = n.to_string();
    let mut out = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
    out
}

/// At most `decimals` decimals, without trailing zeros.
pub fn rounded(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return NO_VALUE.into();
    }
    let text = format!("{value:.decimals$}");
    let text = if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.')
    } else {
        &text
    };
    if text == "-0" {
        "0".into()
    } else {
        text.into()
    }
}

/// A reading, to the four decimals that gold answers use.
pub fn exact(value: f64) -> String {
    rounded(value, 4)
}

/// A reading, to about three significant digits.
pub fn brief(value: f64) -> String {
    rounded(
        value,
        [1.0, 10.0, 100.0]
            .iter()
            .filter(|limit| value.abs() < **limit)
            .count(),
    )
}

pub fn size(bytes: u64) -> String {
    match bytes as f64 {
        n if n < 1e6 => format!("{:.0} kB", (n / 1e3).ceil()),
        n if n < 1e9 => format!("{} MB", rounded(n / 1e6, 1)),
        n => format!("{} GB", rounded(n / 1e9, 1)),
    }
}

pub fn shortened(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_figures() {
        assert_eq!(
            [count(7), count(4084), count(1_234_567)],
            ["7", "4,084", "1,234,567"]
        );
        assert_eq!(
            [brief(7000.4), brief(63.25), brief(0.12345), exact(-0.00001)],
            ["7000", "63.2", "0.123", "0"]
        );
        assert_eq!([size(40_962_333), size(900)], ["41 MB", "1 kB"]);
        assert_eq!(shortened("日步数监测", 3), "日步数…");
    }
}
