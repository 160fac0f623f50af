//! A run's scores as a record of Every Eval Ever, whose labels are in English.

use crate::Words;
use serde_json::{Value, json};
use vitalscope_app::{Scored, benchmarks};
use vitalscope_model::Run;
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Outcome, Summary};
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
    /// Seconds since 1970.
    pub time: u64,
}

fn source_data(run: &Run) -> Value {
    let (bank, about) = (&run.bank, benchmarks::about(&run.bank.id));
    let details = json!({"bank": benchmarks::name_of(&bank.id), "commit": bank.commit});
    let mut source = json!({"dataset_name": about.title(), "source_type": "other", "additional_details": details});
    if safe_host(&bank.origin).is_some() {
        source["source_type"] = json!("hf_dataset");
        source["hf_repo"] = json!(about.dataset.repository);
    }
    source
}

/// None for a figure that has no value.
fn result(run: &Run, label: &str, figure: &Figure, is_estimate: bool) -> Option<Value> {
    let mut uncertainty = json!({"num_samples": figure.n});
    if let Some((lower, upper)) = figure.interval {
        uncertainty["confidence_interval"] =
            json!({"lower": lower, "upper": upper, "confidence_level": 0.95});
    }
    Some(json!({
        "evaluation_name": format!("{} · {label}", benchmarks::name_of(&run.bank.id)),
        "source_data": source_data(run),
        "metric_config": {"lower_is_better": false, "score_type": "continuous", "min_score": 0, "max_score": 1},
        "score_details": {
            "score": figure.mean?,
            "uncertainty": uncertainty,
            "details": {"estimate": is_estimate.to_string()},
        },
    }))
}

fn results(run: &Run, summary: &Summary) -> Vec<Value> {
    let totals = [
        (WORDS.by_question(), &summary.overall),
        (WORDS.failures_as_zero(), &summary.failures_as_zero),
        (WORDS.by_dimension(), &summary.by_dimension),
    ];
    let mut results = Vec::new();
    for (label, figure) in totals {
        results.extend(result(run, label, figure, summary.total.estimate));
    }
    for slice in summary.main_slices() {
        let label = WORDS.filter_label(&slice.filter);
        results.extend(result(run, &label, &slice.figure, slice.estimate));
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
                "additional_details": {"deployment_type": "unknown", "model_availability": "unknown"},
            },
            "evaluation_results": results(run, summary),
        })
    }
}
