//! The working of a made question: its statistic, its gates, and then its options.

use super::measured::{self, against_band};
use super::sentences::Said;
use super::signal::Signal;
use super::{Asked, checked, options};
use crate::made::{self, Asks, Category, LAB_LIMITS, Rule, View};
use vitalscope_model::working::{Outcome, Shape, Step, Used, Working};

use vitalscope_text::figures;
use vitalscope_text::figures::worked;

fn two_places(figure: f64) -> String {
    figures::fixed(figure, 2)
}

fn weekly_changes(view: View, signal: &Signal) -> Option<Step> {
    let means = view.weekly_means(&signal.series.key)?;
    let changes = means
        .windows(2)
        .map(|pair| figures::signed(pair[1] - pair[0], 2));
    let mut step = measured::weeks(signal);
    step.sentences.push(
        Said::WeeklyChanges {
            changes: Vec::from_iter(changes).join(", "),
            sd: worked(view.sd(&signal.series.key)?),
        }
        .into(),
    );
    Some(step)
}

fn against_baseline(view: View, signal: &Signal) -> Option<Step> {
    let (key, before) = (&signal.series.key, view.before());
    let baseline = Signal::new(view.record, key, before.window)?;
    let sentence = Said::AgainstBaseline {
        span: before.window.to_string(),
        value: worked(baseline.mean),
        sd: worked(before.sd(key)?),
        change: figures::signed(view.change(key)?, 2),
    };
    let mut step = signal.mean_step();
    step.sentences.push(sentence.into());
    step.marks
        .push(signal.mark(Shape::Level(before.window, baseline.mean)));
    Some(step)
}

fn flags(view: View) -> Option<Step> {
    let mut used = Vec::new();
    for (key, name, limit) in LAB_LIMITS {
        let result = view.record.panel.iter().find(|result| result.key == key)?;
        let value: f64 = result.value.parse().ok()?;
        used.push(Used {
            name: name.into(),
            value: Some(value),
            remark: format!("{} {limit}", if value < limit { "<" } else { "≥" }),
            ..Used::default()
        });
    }
    let marker = |row: &Used| Some(format!("{} {} {}", row.name, row.value?, row.remark));
    let markers = Vec::from_iter(used.iter().filter_map(marker)).join("; ");
    Some(Step {
        used,
        ..Step::saying(Said::AgainstCutOffs { markers })
    })
}

/// The correlation in the whole window, and then in each half.
fn correlations(signals: &[Signal]) -> Option<Vec<Step>> {
    Some(
        measured::correlation(signals)?
            .into_iter()
            .take(3)
            .collect(),
    )
}

fn prediction(view: View, asks: &Asks) -> Option<Vec<Step>> {
    let earlier = |key: &String| Signal::new(view.record, key, asks.earlier()?);
    let pair: Vec<_> = asks.signals.iter().map(earlier).collect::<Option<_>>()?;
    let mut steps = correlations(&pair)?;
    let signal = Signal::new(view.record, &asks.signals[0], view.window)?;
    let mut weeks = measured::weeks(&signal);
    let [shown, withheld] = [pair[0].name(), pair[1].name()];

    weeks.sentences.push(match steps[0].value? > 0.0 {
        true => Said::FollowsWith { shown, withheld }.into(),
        false => Said::FollowsAgainst { shown, withheld }.into(),
    });
    steps.push(weeks);
    Some(steps)
}

fn statistic(asked: &Asked, view: View, asks: &Asks) -> Option<Vec<Step>> {
    use Category::*;
    if asks.category == CrossSignalPrediction {
        return prediction(view, asks);
    }
    let signals = asks.signals.iter().map(|key| asked.signal(key));
    let signals: Vec<_> = signals.collect::<Option<_>>()?;
    let first = signals.first()?;
    let changes = || signals.iter().map(|signal| against_baseline(view, signal));
    match asks.category {
        SignalSummary => Some(checked::recompute(asked)?.steps),
        ExcursionCount => against_band(first, measured::excursions),
        AnomalyEpisodes => against_band(first, measured::episodes),
        RecoveryTime => against_band(first, measured::recovery),
        TrendShape => Some(vec![first.mean_step(), weekly_changes(view, first)?]),
        SignedCorrelation | CrossSignalPrediction => correlations(&signals),
        StrongestPair => measured::strongest(asked, 2),
        StrongestTriplet => measured::strongest(asked, 3),
        CohortRelativeRisk | FitnessPrediction => {
            changes().chain([Some(measured::on_ruler(first))]).collect()
        }
        SignalConcordance => changes().collect(),
        MultimodalPhenotype => {
            let places = signals.iter().map(measured::on_ruler);
            Some(places.chain([flags(view)?]).collect())
        }
    }
}

/// `size` is that of the correlation, for a question that rests on one.
fn gates(rule: &Rule, size: Option<f64>, margin: f64) -> Vec<Step> {
    let category = rule.asks.category;
    let (margin, least) = (two_places(margin), category.dead_zone().to_string());
    let of_margin = match category {
        Category::SignalSummary => Said::RoundingMargin { margin, least },
        Category::SignedCorrelation => Said::RhoMargin { margin, least },
        Category::StrongestPair | Category::StrongestTriplet => Said::Lead { margin, least },
        _ => Said::Margin { margin, least },
    };
    let Some((gates, size)) = rule.gates.zip(size) else {
        let sentences = vec![of_margin.into(), Said::OnlyOneGate.into()];
        return vec![Step {
            sentences,
            ..Step::default()
        }];
    };
    let mut effect = Step::saying(Said::Effect {
        size: two_places(size.abs()),
    });
    let percent = figures::rounded(100.0 * gates.bootstrap, 0);
    let mut robustness = Step::saying(Said::Robustness { percent });
    match of_margin {
        Said::Lead { .. } => effect.sentences.push(of_margin.into()),
        _ => robustness.sentences.push(of_margin.into()),
    }
    let rate = figures::fixed(gates.false_discovery_rate, 3);
    vec![effect, robustness, Step::saying(Said::Reality { rate })]
}

pub fn working(asked: &Asked, rule: &Rule, gold: char) -> Working {
    let view = View {
        record: asked.record,
        window: asked.window,
    };
    let found = made::answer(view, &rule.asks).zip(statistic(asked, view, &rule.asks));
    let Some((answer, mut steps)) = found else {
        return Working {
            outcome: Outcome::LacksData,
            ..Working::default()
        };
    };
    let marks = steps
        .first()
        .map(|step| step.marks.clone())
        .unwrap_or_default();
    let mut rest = gates(
        rule,
        steps.first().and_then(|step| step.value),
        answer.margin,
    );
    rest.push(options::why_wrong(view, rule, &answer.value));
    steps.extend(rest.into_iter().map(|step| Step {
        marks: marks.clone(),
        ..step
    }));

    let mut holding = rule
        .values
        .iter()
        .filter(|(_, value)| options::same(value, &answer.value));
    let letter = holding.next().map(|(letter, _)| *letter);
    Working {
        outcome: if letter == Some(gold) {
            Outcome::Agrees
        } else {
            Outcome::Differs
        },
        steps,
        answer: letter.map(String::from),
        published: Some(gold.to_string()),
        notes: Vec::new(),
    }
}
