//! How numbers are written, the same in every view and language.

/// What stands where a figure has no value.
pub const NO_VALUE: &str = "–";

/// To so many decimals, with a half going away from zero. A mean that should be a half is seldom
/// exactly that, so the noise in its last digits goes first.
fn round(value: f64, decimals: usize) -> f64 {
    let scale = 10f64.powi(decimals as i32);
    let without_noise = (value * scale * 1e6).round() / 1e6;
    // Adding 0 turns -0 into 0.
    let rounded = without_noise.round() / scale + 0.0;
    if rounded.is_finite() { rounded } else { value }
}

/// With exactly `decimals` decimals.
pub fn fixed(value: f64, decimals: usize) -> String {
    format!("{:.decimals$}", round(value, decimals))
}

/// The same with a sign, whichever it is.
pub fn signed(value: f64, decimals: usize) -> String {
    format!("{:+.decimals$}", round(value, decimals))
}

/// A score from 0 to 1, out of 100.
pub fn points(score: f64) -> String {
    fixed(score * 100.0, 1)
}

/// A score out of 100, or a dash.
pub fn points_or_dash(score: Option<f64>) -> String {
    score.map_or_else(|| NO_VALUE.into(), points)
}

/// A difference in points, with its sign.
pub fn signed_points(difference: f64) -> String {
    signed(difference * 100.0, 1)
}

/// With its thousands marked.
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
    let text = fixed(value, decimals);
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').into()
    } else {
        text
    }
}

/// A figure in a working. What ends within two decimals is given whole. Any other, such as most
/// means, gets four digits and at least one decimal.
pub fn worked(value: f64) -> String {
    let scaled = value * 100.0;
    if (scaled - scaled.round()).abs() < 1e-6 {
        return exact(value);
    }
    let limits = [100.0, 10.0, 1.0, 0.1, 0.01];
    let below = limits.iter().filter(|limit| value.abs() < **limit);
    rounded(value, 1 + below.count())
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

/// In the unit that suits it, as in `41 MB`.
pub fn size(bytes: u64) -> String {
    match bytes as f64 {
        n if n < 1e6 => format!("{:.0} kB", (n / 1e3).ceil()),
        n if n < 1e9 => format!("{} MB", rounded(n / 1e6, 1)),
        n => format!("{} GB", rounded(n / 1e9, 1)),
    }
}

/// Cut to so many characters, with an ellipsis where it was longer.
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
            ["7000", "63.3", "0.123", "0"]
        );
        assert_eq!([size(40_962_333), size(900)], ["41 MB", "1 kB"]);
        assert_eq!(shortened("日步数监测", 3), "日步数…");
    }

    #[test]
    fn a_working_gives_short_figures_whole_and_others_to_four_digits() {
        assert_eq!(
            [62.0, 123.45, 0.0625, 0.1 + 0.2].map(worked),
            ["62", "123.45", "0.0625", "0.3"]
        );
        assert_eq!(
            [
                437.0 / 7.0,
                292.1396,
                57_642.0 / 7.0,
                -1.0 / 3.0,
                1.0 / 700.0
            ]
            .map(worked),
            ["62.43", "292.1", "8234.6", "-0.3333", "0.001429"]
        );
    }

    #[test]
    fn a_half_always_rounds_away_from_zero() {
        for quarter in (1..400).step_by(2) {
            let tenths = (quarter * 25 + 5) / 10;
            let wanted = format!("{}.{}", tenths / 10, tenths % 10);
            let score = f64::from(quarter) / 400.0;
            assert_eq!(points(score), wanted);
            assert_eq!(signed_points(-score), format!("-{wanted}"));
        }
        assert_eq!([points(-0.0001), signed_points(-0.0001)], ["0.0", "+0.0"]);
    }
}
