//! A run's scores as a record of Every Eval Ever, in the folders that its validator expects.

use super::host::Native;
use super::output::write_file;
use super::terminal::note;
use crate::benchmarks;
use crate::wording::Words;
use serde_json::{Value, json};
use std::path::PathBuf;
use vitalscope_message::Result;
use vitalscope_model::Run;
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Outcome, Summary};
use vitalscope_source::{Host, safe_host};

const WORDS: Words = Words::ENGLISH;
const SCHEMA_VERSION: &str = "0.3.0";

#[derive(clap::Args)]
#[command(next_help_heading = "Export to Every Eval Ever")]
#[group(id = "eee-options")]
pub struct Options {
    /// Write the record below this folder, as data/BENCHMARK/DEVELOPER/MODEL/UUID.json
    #[arg(long, value_name = "DIR", requires_all = ["eee_model", "eee_organization"])]
    eee: Option<PathBuf>,
    /// The model's id, such as openai/gpt-4o
    #[arg(long, value_name = "DEVELOPER/MODEL", requires = "eee", value_parser = parse_model)]
    eee_model: Option<String>,
    /// Who ran the evaluation
    #[arg(long, value_name = "NAME", requires = "eee")]
    eee_organization: Option<String>,
    /// How they stand to the model's developer
    #[arg(long, default_value = "other", value_parser = ["first_party", "third_party", "collaborative", "other"])]
    eee_relationship: String,
}

/// Both parts become names of folders.
fn parse_model(id: &str) -> Result<String, &'static str> {
    let is_plain = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    match id.split_once('/') {
        Some((developer, model)) if is_plain(developer) && is_plain(model) => Ok(id.into()),
        _ => Err(WORDS.not_a_model_id()),
    }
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

impl Options {
    pub fn write(&self, run: &Run, summary: &Summary) -> Result<()> {
        let Some((folder, model)) = self.eee.as_ref().zip(self.eee_model.as_ref()) else {
            return Ok(());
        };
        let benchmark = &run.bank.id.benchmark;
        let now = ((Native::default().now() / 1000.0) as u64).to_string();
        let record = json!({
            "schema_version": SCHEMA_VERSION,
            "evaluation_id": format!("{benchmark}/{}/{now}", model.replace('/', "_")),
            "retrieved_timestamp": now,
            "source_metadata": {
                "source_type": "evaluation_run",
                "source_organization_name": self.eee_organization,
                "evaluator_relationship": self.eee_relationship,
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
        });
        let name = format!("data/{benchmark}/{model}/{}.json", uuid::Uuid::new_v4());
        let path = folder.join(name);
        write_file(&path, format!("{record:#}\n").as_bytes())?;
        note(&WORDS.wrote(path.display()));
        Ok(())
    }
}
