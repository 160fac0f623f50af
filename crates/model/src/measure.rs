//! Descriptive figures over a series: what a reader needs to check an answer by hand.

use super::{Day, Record, Series, Source, Span};

/// None for no values.
pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// None for no values.
pub fn median(values: &[f64]) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    Some(f64::midpoint(
        *sorted.get(sorted.len().checked_sub(1)? / 2)?,
        *sorted.get(sorted.len() / 2)?,
    ))
}

fn co_moment(a: &[f64], b: &[f64]) -> f64 {
    let mean_a = mean(a).unwrap_or_default();
    let mean_b = mean(b).unwrap_or_default();
    a.iter()
        .zip(b)
        .map(|(a, b)| (a - mean_a) * (b - mean_b))
        .sum()
}

/// The standard deviation. `divisor` is n for a population, and n − 1 for a sample.
pub fn deviation(values: &[f64], divisor: usize) -> Option<f64> {
    (!values.is_empty()).then(|| (co_moment(values, values) / divisor as f64).sqrt())
}

/// By least squares.
pub fn slope(times: &[f64], values: &[f64]) -> Option<f64> {
    let slope = co_moment(times, values) / co_moment(times, times);
    slope.is_finite().then_some(slope)
}

/// None for fewer than three pairs, or a side that is constant.
pub fn pearson(a: &[f64], b: &[f64]) -> Option<f64> {
    let r = co_moment(a, b) / (co_moment(a, a) * co_moment(b, b)).sqrt();
    (a.len() >= 3 && r.is_finite()).then_some(r)
}

/// A series' readings over some days.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// How many there are.
    pub count: usize,
    /// Their mean.
    pub mean: f64,
    /// Their median.
    pub median: f64,
    /// The earliest day, where there is a tie.
    pub min: (f64, Day),
    /// The highest, and its earliest day.
    pub max: (f64, Day),
    /// Of a sample (n − 1).
    pub deviation: Option<f64>,
    /// Least squares, per day.
    pub slope: Option<f64>,
}

/// None where those days have no reading.
pub fn summarise(series: &Series, span: Span) -> Option<Summary> {
    let days = &series.days[series.indices(span)];
    let values = series.within(span);
    let points = || values.iter().copied().zip(days.iter().copied());
    let times: Vec<f64> = days.iter().map(|day| f64::from(day.0)).collect();
    let finite = |value: f64| value.is_finite().then_some(value);
    Some(Summary {
        count: values.len(),
        mean: mean(values)?,
        median: median(values)?,
        min: points().reduce(|best, point| if point.0 < best.0 { point } else { best })?,
        max: points().reduce(|best, point| if point.0 > best.0 { point } else { best })?,
        deviation: deviation(values, values.len() - 1).and_then(finite),
        slope: slope(&times, values),
    })
}

/// Ties share the mean of their ranks.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|other| other < value)
            + sorted.partition_point(|other| other <= value)
    };
    values
        .iter()
        .map(|value| rank(value) as f64 / 2.0)
        .collect()
}

/// Spearman's correlation over the days on which both have a reading, and the number of those days.
pub fn spearman(a: &Series, b: &Series, span: Span) -> Option<(f64, usize)> {
    let (left, right): (Vec<f64>, Vec<f64>) = a
        .indices(span)
        .filter_map(|index| Some((a.values[index], b.on(a.days[index])?)))
        .unzip();
    Some((pearson(&ranks(&left), &ranks(&right))?, left.len()))
}

/// For each reading, the mean of those in the seven days that end with it.
pub fn weekly_means(series: &Series) -> Vec<f64> {
    let mut start = 0;
    let mut week_to = |(end, day): (usize, &Day)| {
        while series.days[start] < *day - 6 {
            start += 1;
        }
        mean(&series.values[start..=end]).unwrap_or_default()
    };
    series.days.iter().enumerate().map(&mut week_to).collect()
}

/// How an indicator moved during an event.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The indicator's key.
    pub key: String,
    /// Its mean before the event.
    pub before: f64,
    /// Its mean during it.
    pub during: f64,
    /// The change, in percent of the first.
    pub percent: f64,
}

/// Each device indicator's mean during a span against the seven days before it, largest relative
/// change first.
pub fn changes(record: &Record, span: Span) -> Vec<Change> {
    let change = |series: &Series| {
        let before = mean(series.within(span.before(7)))?;
        let during = mean(series.within(span))?;
        let percent = (during - before) / before.abs() * 100.0;
        percent.is_finite().then(|| Change {
            key: series.key.clone(),
            before,
            during,
            percent,
        })
    };
    let mut changes: Vec<_> = record
        .series
        .iter()
        .filter(|s| s.source == Source::Device)
        .filter_map(change)
        .collect();
    changes.sort_by(|a, b| b.percent.abs().total_cmp(&a.percent.abs()));
    changes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::series;

    const ALL: Span = Span {
        first: Day(0),
        last: Day(99),
    };

    #[test]
    fn summarises_around_gaps() {
        let summary = summarise(
            &series("a", &[(0, 2.0), (1, 4.0), (3, 8.0), (4, 10.0)]),
            ALL,
        )
        .unwrap();
        assert_eq!(
            (summary.count, summary.mean, summary.median, summary.slope),
            (4, 6.0, 6.0, Some(2.0))
        );
        assert_eq!((summary.min, summary.max), ((2.0, Day(0)), (10.0, Day(4))));
        assert!((summary.deviation.unwrap() - (40.0f64 / 3.0).sqrt()).abs() < 1e-12);
        let single = summarise(&series("a", &[(0, 2.0)]), ALL).unwrap();
        assert_eq!((single.deviation, single.slope), (None, None));
    }

    #[test]
    fn spearman_pairs_by_day_and_averages_ties() {
        let a = series("a", &[(0, 1.0), (1, 2.0), (2, 2.0), (3, 9.0), (4, 0.0)]);
        let b = series("b", &[(0, 1.0), (1, 3.0), (2, 2.0), (3, 4.0), (9, 7.0)]);
        let (rho, days) = spearman(&a, &b, ALL).unwrap();
        assert!((rho - 0.9f64.sqrt()).abs() < 1e-12);
        assert_eq!(days, 4);
    }

    #[test]
    fn the_weekly_mean_counts_days_not_readings() {
        assert_eq!(
            weekly_means(&series("a", &[(0, 1.0), (6, 3.0), (7, 5.0), (30, 9.0)])),
            [1.0, 2.0, 4.0, 9.0]
        );
    }

    #[test]
    fn changes_rank_by_relative_size() {
        let small = series("small", &[(2, 0.0), (9, 100.0), (10, 110.0)]);
        let record = Record {
            series: vec![small, series("large", &[(3, 2.0), (11, 1.0)])],
            ..Record::default()
        };
        let found = changes(&record, Span::new(Day(10), Day(12)));
        assert_eq!(
            found
                .iter()
                .map(|c| (&*c.key, c.percent))
                .collect::<Vec<_>>(),
            [("large", -50.0), ("small", 10.0)]
        );
    }
}
