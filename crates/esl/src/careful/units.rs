//! The units that an amount can be restated in.

use vitalscope_text::phrases::has_any;

/// The names of a unit, and its size in the smallest of its family.
type Unit = (&'static [&'static str], f64);

const DAY: f64 = 86_400.0;
#[rustfmt::skip]
const FAMILIES: [&[Unit]; 3] = [
    &[
        (&["second", "seconds", "s", "sec", "秒"], 1.0),
        (&["minute", "minutes", "min", "mins", "分"], 60.0),
        (&["hour", "hours", "h", "hr", "hrs", "小"], 3600.0),
        (&["day", "days", "天"], DAY),
        (&["week", "weeks", "周"], 7.0 * DAY),
        (&["month", "months"], 30.44 * DAY),
        (&["year", "years", "年", "岁"], 365.25 * DAY),
    ],
    &[(&["m", "meters", "metres", "米"], 1.0), (&["km", "kilometers", "kilometres"], 1e3), (&["mile", "miles"], 1609.344)],
    &[(&["g", "grams"], 1.0), (&["lb", "lbs", "pounds"], 453.592), (&["kg", "kilograms"], 1e3)],
];
/// Units that have no other in their family.
#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "bpm", "beats", "breaths", "steps", "ms", "mmhg", "mg", "mmol", "ml", "cm", "kcal", "calories", "points", "times",
    "次", "个", "项", "条", "步", "种",
];

/// The unit's family, and its size.
fn find(word: &str) -> Option<(&'static [Unit], f64)> {
    FAMILIES.into_iter().find_map(|family| {
        let (_, size) = family.iter().find(|(names, _)| names.contains(&word))?;
        Some((family, *size))
    })
}

pub(crate) fn is_unit(word: &str) -> bool {
    OTHERS.contains(&word) || find(word).is_some()
}

/// The amount in each other unit of its family.
pub(crate) fn conversions(value: f64, unit: &str) -> Vec<f64> {
    let Some((family, own)) = find(unit) else {
        return Vec::new();
    };
    let others = family.iter().filter(|(_, size)| *size != own);
    others.map(|(_, size)| value * own / size).collect()
}

/// Whether the question asks for another unit of this one's family, as "how many days" does.
pub(crate) fn is_other_than_asked(unit: &str, question: &str) -> bool {
    let Some((family, own)) = find(unit) else {
        return false;
    };
    let is_asked = |name: &&str| {
        has_any(
            question,
            &[&format!("how many {name}"), &format!("多少{name}")],
        )
    };
    let mut asked = family
        .iter()
        .filter(|(names, _)| names.iter().any(is_asked));
    asked.next().is_some_and(|(_, size)| *size != own)
}
