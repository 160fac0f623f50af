//! The flags by which `vitalscope score` writes a record of Every Eval Ever.

use std::path::PathBuf;
use vitalscope_app::Scored;
use vitalscope_app::disk::output::write_file;
use vitalscope_machine::host::Native;
use vitalscope_machine::terminal::note;
use vitalscope_message::Result;
use vitalscope_source::Host;
use vitalscope_words::Words;
use vitalscope_words::eee::Evaluation;

const WORDS: Words = Words::ENGLISH;
const UNKNOWN: &str = "unknown";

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
    /// Who served the model
    #[arg(long, default_value = UNKNOWN, value_parser = ["self_deployed", "externally_managed", UNKNOWN])]
    eee_deployment: String,
    /// Whether its weights are published
    #[arg(long, default_value = UNKNOWN, value_parser = ["open_weights", "closed_weights", UNKNOWN])]
    eee_availability: String,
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

impl Options {
    /// Writes it in the folders that the project's validator expects.
    pub fn write(&self, scored: &Scored) -> Result<()> {
        let (Some(folder), Some(model), Some(organization)) =
            (&self.eee, &self.eee_model, &self.eee_organization)
        else {
            return Ok(());
        };
        let evaluation = Evaluation {
            model,
            organization,
            relationship: &self.eee_relationship,
            deployment: &self.eee_deployment,
            availability: &self.eee_availability,
            time: (Native.now() / 1000.0) as u64,
        };
        let (benchmark, id) = (scored.about().id, uuid::Uuid::new_v4());
        let path = folder.join(format!("data/{benchmark}/{model}/{id}.json"));
        write_file(
            &path,
            format!("{:#}\n", evaluation.record(scored)).as_bytes(),
        )?;
        note(&WORDS.wrote(path.display()));
        if self.eee_deployment == UNKNOWN || self.eee_availability == UNKNOWN {
            note(WORDS.eee_has_unknowns());
        }
        Ok(())
    }
}
