//! The answer to each category of made question. `docs/making-wearableqa.md` has the same in words.

use super::rule::{Asks, Category, LEAST_RHO, Statistic};
use crate::band::{Band, Point};
use crate::raw::halves_of;
use itertools::Itertools;
use serde_json::{Value, json};
use vitalscope_model::measure::{deviation, mean, median, spearman};
use vitalscope_model::{Record, Series, Source, Span};

/// The size from which a correlation is strong.
pub const STRONG: f64 = 0.75;
/// By how much the sizes of ρ in the two halves differ, before one is called stronger.
pub const HALVES_DIFFER: f64 = 0.15;
/// The least change of a weekly mean that is a rise or a fall, in the window's SD.
pub const WEEKLY_CHANGE: f64 = 0.5;
/// The least change from the baseline that is not steady, in the baseline's SD.
pub const CHANGE: f64 = 0.25;
/// The markers that are flagged, each with its name and its least flagged value.
pub const LAB_LIMITS: [(&str, &str, f64); 3] = [
    ("hgba1c", "HbA1c", 5.7),
    ("glu", "GLU", 100.0),
    ("tg", "TG", 150.0),
];
/// In a window, and in a week.
const LEAST_READINGS: [usize; 2] = [20, 4];

/// A record as a prompt shows it, and the days that a question asks about.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// With its readings rounded.
    pub record: &'a Record,
    /// 28 days.
    pub window: Span,
}

/// What a rule gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// As the right option has it in the rule's `values`.
    pub value: Value,
    /// How far the nearest figure lies from the edge of its class. It is in standard deviations,
    /// but in ρ for a correlation or a lead, and in steps of rounding for a summary.
    pub margin: f64,
}

impl Answer {
    fn new(value: impl Into<Value>, margin: f64) -> Self {
        Self {
            value: value.into(),
            margin,
        }
    }

    /// The class that a figure is in. `edges` ascend, and there is one more name than edges.
    fn class(figure: f64, edges: &[f64], names: &[&str]) -> Self {
        let passed = edges.iter().filter(|edge| figure >= **edge).count();
        Self::new(
            names[passed],
            least(edges.iter().map(|edge| (figure - edge).abs())),
        )
    }

    fn of_parts(parts: impl IntoIterator<Item = Self>) -> Self {
        let (values, margins): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .map(|part| (part.value, part.margin))
            .unzip();
        Self::new(values, least(margins))
    }
}

fn least(figures: impl IntoIterator<Item = f64>) -> f64 {
    figures.into_iter().fold(f64::INFINITY, f64::min)
}

/// The item with the highest figure, and its lead over the next.
fn winner<T>(items: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    let mut items = Vec::from_iter(items);
    items.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (best, figure) = items.pop()?;
    Some((
        best,
        items.last().map_or(f64::INFINITY, |next| figure - next.1),
    ))
}

fn weeks_of(window: Span) -> [Span; 4] {
    [0, 7, 14, 21].map(|start| Span::new(window.first + start, window.first + start + 6))
}

impl<'a> View<'a> {
    /// None unless the window has enough of its readings, and at most one a day.
    pub fn series(self, key: &str) -> Option<&'a Series> {
        let series = self.record.find(Source::Device, key)?;
        let days = &series.days[series.indices(self.window)];
        (days.len() >= LEAST_READINGS[0] && days.is_sorted_by(|a, b| a < b)).then_some(series)
    }

    /// The window of the same length just before this one, which is its baseline.
    pub fn before(self) -> Self {
        Self {
            window: self.window.before(self.window.days()),
            ..self
        }
    }

    fn values(self, key: &str) -> Option<&'a [f64]> {
        Some(self.series(key)?.within(self.window))
    }

    /// The sample standard deviation. None for a signal that never changes.
    pub fn sd(self, key: &str) -> Option<f64> {
        let values = self.values(key)?;
        deviation(values, values.len() - 1).filter(|sd| *sd > 1e-9 && sd.is_finite())
    }

    /// In standard deviations of the window.
    pub fn weekly_means(self, key: &str) -> Option<Vec<f64>> {
        let (series, sd) = (self.series(key)?, self.sd(key)?);
        let weekly = |week| {
            let values = series.within(week);
            Some(mean(values).filter(|_| values.len() >= LEAST_READINGS[1])? / sd)
        };
        weeks_of(self.window).into_iter().map(weekly).collect()
    }

    /// The mean less the baseline's, in the baseline's standard deviations.
    pub fn change(self, key: &str) -> Option<f64> {
        let baseline = self.before();
        Some((mean(self.values(key)?)? - mean(baseline.values(key)?)?) / baseline.sd(key)?)
    }

    fn rho(self, a: &str, b: &str, span: Span) -> Option<f64> {
        Some(spearman(self.series(a)?, self.series(b)?, span)?.0)
    }

    /// The band, the readings, and how near any comes to the band's edge.
    fn banded(self, key: &str) -> Option<(Band, Vec<Point>, f64)> {
        let series = self.series(key)?;
        let band = Band::of(series.within(self.window)).filter(|_| self.sd(key).is_some())?;
        let point = |at: usize| (series.days[at], series.values[at]);
        let points: Vec<_> = series.indices(self.window).map(point).collect();
        let distance = |(_, value): &Point| (value - band.low).abs().min((value - band.high).abs());
        let margin = least(points.iter().map(distance)) / band.sd;
        Some((band, points, margin))
    }

    /// `percentiles` are places among p10, p25, p50, p75 and p90.
    fn place(self, key: &str, percentiles: &[usize], names: &[&str]) -> Option<Answer> {
        let (levels, sd) = (self.series(key)?.percentiles?, self.sd(key)?);
        let edges: Vec<_> = percentiles.iter().map(|nth| levels[*nth] / sd).collect();
        Some(Answer::class(mean(self.values(key)?)? / sd, &edges, names))
    }

    fn direction(self, key: &str) -> Option<Answer> {
        Some(Answer::class(
            self.change(key)?,
            &[0.0],
            &["lower", "higher"],
        ))
    }

    /// The weeks of the highest and the lowest mean, from 1, or with a sign of −1 their opposite.
    pub fn extreme_weeks(self, key: &str, sign: f64) -> Option<Answer> {
        let means = self.weekly_means(key)?;
        let extreme = |way: f64| {
            let (week, lead) = winner((1..).zip(means.iter().map(|mean| way * sign * mean)))?;
            Some(Answer::new(week, lead))
        };
        Some(Answer::of_parts([extreme(1.0)?, extreme(-1.0)?]))
    }
}

fn side(band: &Band, run: &[Point]) -> &'static str {
    if run[0].1 > band.mean {
        "above"
    } else {
        "below"
    }
}

fn summary(view: View, asks: &Asks) -> Option<Answer> {
    let values = |nth: usize| view.values(asks.signals.get(nth)?);
    let figure = match asks.statistic? {
        Statistic::Mean => mean(values(0)?)?,
        Statistic::Median => median(values(0)?)?,
        Statistic::PerThousand => 1000.0 * mean(values(0)?)? / mean(values(1)?)?,
    };
    let steps = Some(figure / asks.precision()).filter(|steps| steps.is_finite())?;
    let tenths = (steps.round() * asks.precision() * 10.0).round();
    Some(Answer::new(
        tenths / 10.0,
        0.5 - (steps - steps.round()).abs(),
    ))
}

fn excursions(view: View, key: &str) -> Option<Answer> {
    let (band, points, margin) = view.banded(key)?;
    let count = |half: Span| {
        let is_outside = |(day, value): &&Point| half.contains(*day) && band.side(*value).is_ne();
        points.iter().filter(is_outside).count()
    };
    Some(Answer::new(
        json!(halves_of(view.window).map(count)),
        margin,
    ))
}

fn episodes(view: View, key: &str) -> Option<Answer> {
    let (band, points, margin) = view.banded(key)?;
    let runs = band.runs(&points);
    let (longest, lead) = winner(runs.iter().map(|run| (run, run.len() as f64)))?;
    let value = json!([side(&band, longest), longest.len(), runs.len()]);
    Some(Answer::new(value, margin.min(lead)))
}

fn recovery(view: View, key: &str) -> Option<Answer> {
    let (band, points, margin) = view.banded(key)?;
    let distance = |point: &Point| band.distance(point) / band.sd;
    let long = band.runs(&points).into_iter().filter(|run| run.len() > 1);
    let (run, run_lead) = winner(long.map(|run| (run, run.iter().map(distance).sum())))?;
    let (peak, peak_lead) = winner(run.iter().map(|point| (point.0, distance(point))))?;
    let is_back = |(day, value): &&Point| *day > peak && band.side(*value).is_eq();
    let value = json!([side(&band, run), points.iter().find(is_back)?.0.0 - peak.0]);
    Some(Answer::new(value, least([margin, run_lead, peak_lead])))
}

fn trend(view: View, key: &str) -> Option<Answer> {
    let (edges, names) = ([-WEEKLY_CHANGE, WEEKLY_CHANGE], ["falls", "holds", "rises"]);
    let step = |pair: &[f64]| Answer::class(pair[1] - pair[0], &edges, &names);
    Some(Answer::of_parts(
        view.weekly_means(key)?.windows(2).map(step),
    ))
}

fn correlation(view: View, a: &str, b: &str) -> Option<Answer> {
    let rho = view.rho(a, b, view.window)?;
    let [first, second] = halves_of(view.window).map(|half| view.rho(a, b, half));
    Some(Answer::of_parts([
        Answer::class(rho, &[0.0], &["negative", "positive"]),
        Answer::class(
            rho.abs(),
            &[LEAST_RHO, STRONG],
            &["weak", "moderate", "strong"],
        ),
        Answer::class(
            second?.abs() - first?.abs(),
            &[-HALVES_DIFFER, HALVES_DIFFER],
            &["earlier", "similar", "later"],
        ),
    ]))
}

fn strongest(view: View, keys: &[&str], size: usize) -> Option<Answer> {
    let mut groups = Vec::new();
    for group in keys.iter().copied().combinations(size) {
        let pairs = group.iter().tuple_combinations();
        let sizes = pairs.map(|(a, b)| Some(view.rho(a, b, view.window)?.abs()));
        let strength = mean(&sizes.collect::<Option<Vec<_>>>()?)?;
        groups.push((group, strength));
    }
    let (group, lead) = winner(groups)?;
    Some(Answer::new(group, lead))
}

/// What follows from the readings that are shown. The maker checks that the withheld ones agree.
fn prediction(view: View, shown: &str, withheld: &str, earlier: Span) -> Option<Answer> {
    let then = View {
        window: earlier,
        ..view
    };
    view.extreme_weeks(shown, then.rho(shown, withheld, earlier)?.signum())
}

fn risk(view: View, key: &str) -> Option<Answer> {
    let places = [
        "below p10",
        "p10 to p25",
        "p25 to p75",
        "p75 to p90",
        "above p90",
    ];
    Some(Answer::of_parts([
        view.place(key, &[0, 1, 3, 4], &places)?,
        view.direction(key)?,
    ]))
}

fn fitness(view: View, heart: &str, steps: &str) -> Option<Answer> {
    let place = view.place(heart, &[1, 3], &["below p25", "p25 to p75", "above p75"])?;
    Some(Answer::of_parts([
        view.direction(heart)?,
        view.direction(steps)?,
        place,
    ]))
}

fn concordance(view: View, keys: &[&str]) -> Option<Answer> {
    let names = ["lower", "steady", "higher"];
    let change = |key: &&str| Some(Answer::class(view.change(key)?, &[-CHANGE, CHANGE], &names));
    Some(Answer::of_parts(
        keys.iter().map(change).collect::<Option<Vec<_>>>()?,
    ))
}

fn phenotype(view: View, heart: &str, steps: &str) -> Option<Answer> {
    let mut flagged = 0;
    for (key, _, limit) in LAB_LIMITS {
        let result = view.record.panel.iter().find(|result| result.key == key)?;
        flagged += usize::from(result.value.parse::<f64>().ok()? >= limit);
    }
    let place = |key| view.place(key, &[2], &["below", "above"]);
    let flags = Answer::new(["none", "one", "several"][flagged.min(2)], f64::INFINITY);
    Some(Answer::of_parts([place(heart)?, place(steps)?, flags]))
}

/// None where the window has too few readings, or nothing of what is asked about.
pub fn answer(view: View, asks: &Asks) -> Option<Answer> {
    use Category::*;
    let keys: Vec<_> = asks.signals.iter().map(String::as_str).collect();
    match (asks.category, &keys[..]) {
        (SignalSummary, _) => summary(view, asks),
        (ExcursionCount, [key]) => excursions(view, key),
        (AnomalyEpisodes, [key]) => episodes(view, key),
        (RecoveryTime, [key]) => recovery(view, key),
        (TrendShape, [key]) => trend(view, key),
        (SignedCorrelation, [a, b]) => correlation(view, a, b),
        (StrongestPair, [_, _, _, _, _]) => strongest(view, &keys, 2),
        (StrongestTriplet, [_, _, _, _, _]) => strongest(view, &keys, 3),
        (CrossSignalPrediction, [a, b]) => prediction(view, a, b, asks.earlier()?),
        (CohortRelativeRisk, [key]) => risk(view, key),
        (FitnessPrediction, [heart, steps]) => fitness(view, heart, steps),
        (SignalConcordance, [_, _, _]) => concordance(view, &keys),
        (MultimodalPhenotype, [heart, steps]) => phenotype(view, heart, steps),
        _ => None,
    }
}
