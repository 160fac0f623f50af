//! Statistics of our own choice, for the categories whose subject is known and whose rule is not.

use super::sentences::Said;
use super::signal::Signal;
use super::{Asked, labs};
use crate::band::Band;
use crate::evidence::named_in;
use crate::raw::halves_of;
use vitalscope_message::Message;
use vitalscope_model::measure::{self, mean, spearman};
use vitalscope_model::working::{Inset, Mark, Shape, Step, Used};
use vitalscope_model::{Day, Span};
use vitalscope_text::figures;
use vitalscope_text::figures::worked;

fn span_of(run: &[(Day, f64)]) -> Span {
    Span::new(run[0].0, run[run.len() - 1].0)
}

/// A step that draws the band, and rings the readings given.
fn banded(signal: &Signal, band: &Band, points: Vec<(Day, f64)>, sentence: Said) -> Step {
    Step {
        used: signal.used(&points),
        marks: vec![
            signal.mark(Shape::Band(signal.window, band.low, band.high)),
            signal.mark(Shape::Points(points)),
        ],
        ..Step::saying(sentence)
    }
}

pub fn excursions(signal: &Signal, band: &Band) -> Vec<Step> {
    let mut steps = Vec::new();
    for half in halves_of(signal.window) {
        let mut outside = signal.points(half);
        outside.retain(|(_, value)| band.side(*value).is_ne());
        let above = outside
            .iter()
            .filter(|(_, value)| band.side(*value).is_gt())
            .count();
        let sentence = Said::Outside {
            span: half.to_string(),
            above,
            below: outside.len() - above,
        };
        let mut step = banded(signal, band, outside, sentence);
        step.marks.push(Mark::across(Shape::Window(half)));
        steps.push(step);
    }
    steps
}

pub fn episodes(signal: &Signal, band: &Band) -> Vec<Step> {
    let points = signal.points(signal.window);
    let runs = band.runs(&points);
    let mut step = banded(signal, band, runs.concat(), Said::Runs { n: runs.len() });
    step.used.clear();
    for run in runs {
        step.marks.push(Mark::across(Shape::Window(span_of(run))));
        step.used.push(Used {
            span: Some(span_of(run)),
            value: Some(run.len() as f64),
            ..Used::default()
        });
    }
    vec![step]
}

pub fn recovery(signal: &Signal, band: &Band) -> Vec<Step> {
    let points = signal.points(signal.window);
    let largest = band.largest(&band.runs(&points));
    let Some((run, peak)) = largest.and_then(|run| Some((run, band.peak(run)?))) else {
        return episodes(signal, band);
    };
    let sentence = Said::LargestRun {
        span: span_of(run).to_string(),
        day: peak.0.to_string(),
        value: worked(peak.1),
    };
    let mut largest = banded(signal, band, run.into(), sentence);
    largest
        .marks
        .push(Mark::across(Shape::Window(span_of(run))));
    let back = points
        .iter()
        .find(|(day, value)| *day > peak.0 && band.side(*value).is_eq());
    let way_back = match back {
        Some(back) => {
            let sentence = Said::Returns {
                day: back.0.to_string(),
                n: (back.0.0 - peak.0.0) as usize,
            };
            banded(signal, band, vec![peak, *back], sentence)
        }
        None => banded(signal, band, vec![peak], Said::DoesNotReturn),
    };
    vec![largest, way_back]
}

pub fn against_band(signal: &Signal, rest: fn(&Signal, &Band) -> Vec<Step>) -> Option<Vec<Step>> {
    let band = Band::of(&signal.series.values)?;
    let mut first = signal.mean_step();
    signal.add_band(&mut first, &band);
    Some([vec![first], rest(signal, &band)].concat())
}

pub fn weeks(signal: &Signal) -> Step {
    let (series, window) = (&signal.series, signal.window);
    let (mut means, mut marks) = (Vec::new(), Vec::new());
    for start in (0..window.days()).step_by(7) {
        let week = Span::new(window.first + start, window.first + start + 6);
        let mean = mean(series.within(week));
        means.push(format!(
            "{} (n = {})",
            worked(mean.unwrap_or(f64::NAN)),
            series.within(week).len()
        ));
        marks.extend(mean.map(|mean| signal.mark(Shape::Level(week, mean))));
    }
    Step {
        marks,
        ..Step::saying(Said::Weeks {
            means: means.join(", "),
        })
    }
}

fn trend(signal: &Signal) -> Option<Vec<Step>> {
    let (series, window) = (&signal.series, signal.window);
    let days: Vec<_> = series.days.iter().map(|day| f64::from(day.0)).collect();
    let slope = measure::slope(&days, &series.values)?;
    let middle = mean(&days)?;
    let ends = [window.first, window.last]
        .map(|day| (day, signal.mean + slope * (f64::from(day.0) - middle)));
    let line = Step {
        value: Some(slope * 7.0),
        marks: vec![signal.mark(Shape::Line(ends.into()))],
        ..Step::saying(Said::Slope {
            value: worked(slope * 7.0),
            n: days.len(),
        })
    };
    Some(vec![signal.mean_step(), weeks(signal), line])
}

fn names(signals: &[Signal]) -> Message {
    Message::Indicators(
        signals
            .iter()
            .map(|signal| signal.series.key.clone())
            .collect(),
    )
}

fn together(signals: &[Signal], span: Span, sentence: Said) -> Step {
    let mut step = Step::saying(sentence);
    step.marks = signals
        .iter()
        .map(|signal| signal.mark(Shape::Track))
        .collect();
    step.marks.push(Mark::across(Shape::Window(span)));
    if let [a, b] = signals {
        let mut points = Vec::new();
        for (day, value) in a.points(span) {
            let Some(other) = b.series.on(day) else {
                continue;
            };
            points.push((value, other));
            step.used.push(Used {
                span: Some(Span::day(day)),
                value: Some(value),
                remark: worked(other),
                ..Used::default()
            });
        }
        step.inset = Some(Inset::Scatter {
            keys: [a, b].map(|signal| signal.series.key.clone()),
            points,
        });
    }
    step
}

pub fn correlation(signals: &[Signal]) -> Option<Vec<Step>> {
    let [a, b] = signals else { return None };
    let (whole, _) = spearman(&a.series, &b.series, a.window)?;
    let mut steps = Vec::new();
    for span in [a.window].into_iter().chain(halves_of(a.window)) {
        let found = spearman(&a.series, &b.series, span);
        let sentence = match found {
            Some((rho, n)) => Said::Rho {
                signals: names(signals),
                span: span.to_string(),
                rho: figures::exact(rho),
                n,
            },
            None => Said::NoRho {
                span: span.to_string(),
            },
        };
        steps.push(Step {
            value: found.map(|(rho, _)| rho),
            ..together(signals, span, sentence)
        });
    }
    let ticks = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|tick| (String::new(), tick));
    steps.push(Step {
        inset: Some(Inset::Ruler {
            ticks: ticks.into(),
            value: whole,
        }),
        marks: steps[0].marks.clone(),
        ..Step::saying(Said::RhoScale)
    });
    Some(steps)
}

/// The step of an option that names `size` signals, with the mean size of their correlations.
fn option_step(asked: &Asked, (letter, option): &(char, String), size: usize) -> Option<Step> {
    let signals: Vec<_> = named_in(option)
        .into_iter()
        .map(|key| asked.signal(key))
        .collect::<Option<_>>()?;
    if signals.len() != size {
        return None;
    }
    let mut rhos = Vec::new();
    for (at, a) in signals.iter().enumerate() {
        for b in &signals[at + 1..] {
            rhos.push(spearman(&a.series, &b.series, asked.window)?);
        }
    }
    let strength = rhos.iter().map(|(rho, _)| rho.abs()).sum::<f64>() / rhos.len() as f64;
    let (letter, named) = (*letter, names(&signals));
    let sentence = if let [(rho, n)] = rhos[..] {
        Said::OptionRho {
            letter,
            signals: named,
            rho: figures::exact(rho),
            n,
        }
    } else {
        let rhos: Vec<_> = rhos
            .iter()
            .map(|(rho, n)| format!("{} (n = {n})", figures::exact(*rho)))
            .collect();
        Said::OptionRhos {
            letter,
            signals: named,
            rhos: rhos.join(", "),
            mean: worked(strength),
        }
    };
    Some(Step {
        value: Some(strength),
        ..together(&signals, asked.window, sentence)
    })
}

pub fn strongest(asked: &Asked, size: usize) -> Option<Vec<Step>> {
    let mut steps: Vec<_> = asked
        .options
        .iter()
        .filter_map(|option| option_step(asked, option, size))
        .collect();
    steps.sort_by(|a, b| {
        b.value
            .unwrap_or_default()
            .total_cmp(&a.value.unwrap_or_default())
    });
    (steps.len() > 1).then_some(steps)
}

pub fn on_ruler(signal: &Signal) -> Step {
    let mut step = signal.mean_step();
    signal.add_ruler(&mut step);
    step
}

/// None where the category has no statistic, or its signals are missing or too sparse.
pub fn steps(asked: &Asked, category: &str) -> Option<Vec<Step>> {
    let single = || asked.signal(named_in(asked.stem).first()?);
    match category {
        "signal_summary" => Some(vec![single()?.mean_step()]),
        "excursion_count" => against_band(&single()?, excursions),
        "anomaly_episodes" => against_band(&single()?, episodes),
        "recovery_time" => against_band(&single()?, recovery),
        "trend_shape" => trend(&single()?),
        "signed_correlation" => {
            let keys = asked.named(2).into_iter().take(2);
            correlation(
                &keys
                    .map(|key| asked.signal(key))
                    .collect::<Option<Vec<_>>>()?,
            )
        }
        "strongest_pair" => strongest(asked, 2),
        "strongest_triplet" => strongest(asked, 3),
        "cohort_relative_risk" => Some(vec![on_ruler(
            &single().filter(|signal| signal.series.percentiles.is_some())?,
        )]),
        "multimodal_phenotype" => {
            let fitness = vec![
                on_ruler(&asked.signal("rhr")?),
                on_ruler(&asked.signal("steps")?),
            ];
            Some([fitness, labs::steps(asked.record)].concat())
        }
        _ => None,
    }
}
