//! A run's scores as a record of Every Eval Ever, whose labels are in English.

use crate::Words;
use serde_json::{Map, Number, Value, json};
use std::collections::BTreeSet;
use vitalscope_app::{Scored, benchmarks};
use vitalscope_model::Run;
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Outcome, judge_cases};
use vitalscope_source::safe_host;

const WORDS: Words = Words::ENGLISH;
const SCHEMA_VERSION: &str = "0.3.0";

/// Who evaluated what.
pub struct Evaluation<'a> {
    /// As `developer/model`.
    pub model: &'a str,
    /// Who ran it.
    pub organization: &'a str,
    /// How they stand to the model's developer, in the schema's terms.
    pub relationship: &'a str,
    /// Who served the model, in the schema's terms.
    pub deployment: &'a str,
    /// Whether its weights are open, in the schema's terms.
    pub availability: &'a str,
    /// Seconds since 1970.
    pub time: u64,
}

fn source_data(run: &Run) -> Value {
    let (bank, about) = (&run.bank, benchmarks::about(&run.bank.id));
    let details = json!({"bank": benchmarks::name_of(&bank.id), "commit": bank.commit});
    let mut source = json!({"dataset_name": about.title(), "source_type": "other", "additional_details": details});
    if bank.is_made() {
        source["dataset_name"] = json!(format!("{} · {}", about.title(), WORDS.practice_data()));
        source["additional_details"]["notice"] = json!(WORDS.practice_notice());
    }
    if safe_host(&bank.origin).is_some() {
        source["source_type"] = json!("hf_dataset");
        source["hf_repo"] = json!(about.dataset.repository);
    }
    source
}

/// The user's own judges and what they were told. None where no judge has graded anything.
fn llm_scoring(scored: &Scored) -> Option<Value> {
    if scored.summary.judges.is_empty() {
        return None;
    }
    let cases = judge_cases(scored.graded.benchmark, &scored.run);
    let prompts = BTreeSet::from_iter(cases.iter().map(|(_, case)| case.instruction));
    let judge = |name: &String| {
        let details = json!({"deployment_type": "unknown", "model_availability": "unknown"});
        json!({"model_info": {"name": name, "id": name, "additional_details": details}})
    };
    Some(json!({
        "judges": Vec::from_iter(scored.summary.judges.iter().map(judge)),
        "input_prompt": Vec::from_iter(prompts).join("\n\n"),
    }))
}

/// `measure` names a figure of a benchmark that is not plain multiple choice.
fn metric(scored: &Scored, measure: &str, name: &str, judging: Option<&Value>) -> Value {
    let about = scored.about();
    let (id, name, kind) = match about.chance() {
        Some(_) => ("accuracy".into(), "Accuracy".into(), "accuracy"),
        None => (
            format!("{}.{measure}", about.id),
            format!("{} · {name}", about.title()),
            "mean_score",
        ),
    };
    let mut metric = json!({
        "metric_id": id, "metric_name": name, "metric_kind": kind, "metric_unit": "proportion",
        "lower_is_better": false, "score_type": "continuous", "min_score": 0, "max_score": 1,
    });
    if let Some(judging) = judging {
        metric["llm_scoring"] = judging.clone();
    }
    metric
}

/// How our own runner asked the model. A setting that varied is given only as text.
fn generation_config(run: &Run) -> Option<Value> {
    let (mut arguments, mut details) = (Map::new(), Map::new());
    for (name, values) in run.predictions.settings() {
        let text = Vec::from_iter(values).join(" / ");
        match (name, text.parse::<Number>()) {
            ("temperature" | "max_tokens", Ok(number)) => {
                arguments.insert(name.into(), number.into())
            }
            _ => details.insert(name.into(), text.into()),
        };
    }
    (!arguments.is_empty() || !details.is_empty())
        .then(|| json!({"generation_args": arguments, "additional_details": details}))
}

/// None for a figure that has no value.
fn result(
    run: &Run,
    label: &str,
    metric: Value,
    figure: &Figure,
    is_estimate: bool,
) -> Option<Value> {
    let mut uncertainty = json!({"num_samples": figure.n});
    if let Some((lower, upper)) = figure.interval {
        uncertainty["confidence_interval"] =
            json!({"lower": lower, "upper": upper, "confidence_level": 0.95});
    }
    Some(json!({
        "evaluation_name": format!("{} · {label}", benchmarks::name_of(&run.bank.id)),
        "source_data": source_data(run),
        "metric_config": metric,
        "score_details": {
            "score": figure.mean?,
            "uncertainty": uncertainty,
            "details": {"estimate": is_estimate.to_string()},
        },
    }))
}

fn results(scored: &Scored) -> Vec<Value> {
    let Scored { run, summary, .. } = scored;
    let totals = [
        ("overall", WORDS.by_question(), &summary.overall),
        (
            "failures_as_zero",
            WORDS.failures_as_zero(),
            &summary.failures_as_zero,
        ),
        ("by_dimension", WORDS.by_dimension(), &summary.by_dimension),
    ];
    let judging = llm_scoring(scored);
    let metric = |measure, name| metric(scored, measure, name, judging.as_ref());
    let mut results = Vec::new();
    for (measure, label, figure) in totals {
        results.extend(result(
            run,
            label,
            metric(measure, label),
            figure,
            summary.total.estimate,
        ));
    }
    for slice in summary.main_slices() {
        let label = WORDS.filter_label(&slice.filter);
        let metric = metric("overall", WORDS.by_question());
        results.extend(result(run, &label, metric, &slice.figure, slice.estimate));
    }
    if let Some(config) = generation_config(run) {
        for result in &mut results {
            result["generation_config"] = config.clone();
        }
    }
    results
}

impl Evaluation<'_> {
    /// The record's JSON.
    pub fn record(&self, scored: &Scored) -> Value {
        let Scored { run, summary, .. } = scored;
        let (benchmark, model, now) = (&run.bank.id.benchmark, self.model, self.time.to_string());
        json!({
            "schema_version": SCHEMA_VERSION,
            "evaluation_id": format!("{benchmark}/{}/{now}", model.replace('/', "_")),
            "retrieved_timestamp": now,
            "source_metadata": {
                "source_type": "evaluation_run",
                "source_organization_name": self.organization,
                "evaluator_relationship": self.relationship,
                "additional_details": {
                    "answered": format!("{} of {}", summary.answered, summary.questions),
                    "failed": summary.count(Outcome::Failed).to_string(),
                    "missing": summary.count(Outcome::Missing).to_string(),
                    "judges": summary.judges.join(", "),
                    "runner": run.predictions.runner().unwrap_or("unknown"),
                },
            },
            "eval_library": {"name": "vitalscope", "version": env!("CARGO_PKG_VERSION")},
            "model_info": {
                "name": model.rsplit('/').next(),
                "id": model,
                "additional_details": {"deployment_type": self.deployment, "model_availability": self.availability},
            },
            "evaluation_results": results(scored),
        })
    }
}
