//! Names that are put together from several messages, or looked up by a dataset's own key.

use super::{Language, Words};
use vitalscope_app::benchmarks;
use vitalscope_model::Portrait;
use vitalscope_model::{FileNote, Format, Provenance, Target, glossary};
use vitalscope_scoring::About;
use vitalscope_scoring::account::CAUSES;
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::subset;
use vitalscope_source::{DEMO, made, safe_host};
use vitalscope_text::figures::brief;
use vitalscope_text::figures::{NO_VALUE, count, points};

impl Words {
    /// Two scores out of 100, or a dash.
    pub fn interval(self, interval: Option<(f64, f64)>) -> String {
        match interval {
            None => NO_VALUE.into(),
            Some((low, high)) if low < 0.0 => self.span_of(points(low), points(high)),
            Some((low, high)) => format!("{}–{}", points(low), points(high)),
        }
    }

    /// The interval and the n of a figure.
    pub fn certainty(self, figure: &Figure) -> String {
        let interval = self.interval(figure.interval);
        if figure.people > 1 {
            self.clustered(interval, count(figure.n), figure.people)
        } else {
            self.unclustered(interval, count(figure.n))
        }
    }

    /// Which bank, from where, at which commit.
    pub fn provenance(self, bank: &str, origin: &str, revision: &str) -> String {
        if origin == made::ORIGIN {
            return format!("{bank} · {}", self.practice_data());
        }
        let origin = match origin {
            DEMO => self.made_up().to_owned(),
            "folder" => self.local_folder().to_owned(),
            other => safe_host(other).unwrap_or(other.to_owned()),
        };
        let short = |id: &str| id.chars().take(10).collect::<String>();
        let revision = match revision.strip_prefix("sha256:") {
            Some(digest) => format!("SHA-256 {}", short(digest)),
            None if revision.is_empty() => String::new(),
            None => self.commit(short(revision)),
        };
        let mut parts = vec![bank, &origin, &revision];
        parts.retain(|part| !part.is_empty());
        parts.join(" · ")
    }

    /// The same, for a bank of a registered benchmark.
    pub fn source_of(self, from: &Provenance) -> String {
        self.source_after(benchmarks::name_of(&from.bank), from)
    }

    /// The same with other words in place of the bank's name, for a page that has that as its title.
    pub fn source_after(self, mut name: String, from: &Provenance) -> String {
        if let Some(subset) = subset::of(&from.bank) {
            name = format!("{name} · {}", self.subset_about(&subset));
        }
        if from.is_made && from.origin != made::ORIGIN {
            name = format!("{name} · {}", self.practice_data());
        }
        self.provenance(&name, &from.origin, &from.commit)
    }

    /// What a file was read as.
    pub fn file_note(self, file: &FileNote) -> String {
        let format = match file.format {
            Format::Jsonl | Format::WrappedJsonl => "JSONL",
            Format::Json => "JSON",
            Format::Map => self.format_map(),
            Format::Pandas => "pandas JSON",
            Format::Csv => "CSV/TSV",
            Format::Xlsx => self.format_xlsx(),
            Format::Parquet => "Parquet",
            Format::EslRequest => self.format_esl_request(),
            Format::EslReport => self.format_esl_report(),
            Format::LmEval => "lm-evaluation-harness",
            Format::Inspect => "Inspect",
            Format::OpenaiBatch => self.format_openai_batch(),
            Format::AnthropicBatch => self.format_anthropic_batch(),
            Format::GeminiBatch => self.format_gemini_batch(),
            Format::Opencompass => "OpenCompass",
            Format::Evalscope => "evalscope",
            Format::Lighteval => "lighteval",
            Format::Promptfoo => "promptfoo",
        };
        self.recognised(
            &file.name,
            format,
            count(file.replies),
            &file.id_field,
            &file.answer_field,
        )
    }

    /// The name in `terms.ftl` for one of a dataset's keys, or else the key itself in words.
    pub(super) fn term(self, prefix: &str, key: &str) -> String {
        self.find(&format!("{prefix}-{key}"), &[])
            .map_or_else(|| glossary::words(key), Into::into)
    }

    /// A sentence of `terms.ftl` about one of a dataset's keys, or nothing if it has none.
    fn sentence(self, prefix: &str, key: &str) -> String {
        self.find(&format!("{prefix}-{key}"), &[])
            .unwrap_or_default()
            .into()
    }

    /// What a benchmark is, in a sentence or two.
    pub fn description_of(self, benchmark: &About) -> String {
        self.sentence("about", benchmark.id)
    }

    /// Whose data it is, and under what licence.
    pub fn credit(self, benchmark: &About) -> String {
        self.term("credit", benchmark.id)
    }

    /// The notice of whose data a pack holds.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn pack_credits(self, index: &vitalscope_source::pack::Index) -> String {
        let mut lines = vec![self.pack_notice(&index.date)];
        for about in benchmarks::abouts() {
            let name = about.dataset.repository;
            if let Some(contents) = index.datasets.get(name) {
                let address = format!("{}/datasets/{name}", vitalscope_source::DEFAULT_HUB);
                lines.push(self.pack_credit(self.credit(about), address, &contents.commit));
            }
        }
        lines.join("\n\n") + "\n"
    }

    /// What a benchmark's published figures were measured on.
    pub fn published_note(self, benchmark: &About) -> String {
        self.sentence("published", benchmark.id)
    }

    /// What the questions of a category ask.
    pub fn category_asks(self, category: &str) -> String {
        self.sentence("asks", category)
    }

    /// In seconds, minutes or hours.
    pub fn duration(self, seconds: f64) -> String {
        match seconds {
            ..120.0 => self.n_seconds(brief(seconds)),
            ..7200.0 => self.n_minutes(brief(seconds / 60.0)),
            _ => self.n_hours(brief(seconds / 3600.0)),
        }
    }

    /// A person's age, sex and work, as far as they are known.
    pub fn who(self, portrait: &Portrait) -> String {
        let sex = match portrait.sex.to_lowercase().as_str() {
            "f" | "female" | "女" => self.woman(),
            "m" | "male" | "男" => self.man(),
            _ => &portrait.sex,
        };
        let age = (!portrait.age.is_empty()).then(|| self.aged(&portrait.age));
        let mut parts = vec![
            sex,
            age.as_deref().unwrap_or_default(),
            &portrait.occupation,
        ];
        parts.retain(|part| !part.is_empty());
        parts.join(" · ")
    }

    /// A facet's name.
    pub fn facet_name(self, facet: &str) -> String {
        self.term("facet", facet)
    }

    /// One of a facet's values.
    pub fn facet_value(self, facet: &str, value: &str) -> String {
        match facet {
            "person" => benchmarks::short_name(value).into(),
            "kind" => glossary::words(value),
            "cause" if CAUSES.contains(&value) => self.term("loss", value),
            "cause" => self.loss_to_slip(self.slip_phrase(value)),
            "slip" | "working" | "window" | "operation" | "mark" | "runs" => {
                self.term(facet, value)
            }
            "indicator" => self.indicator_name(value),
            "month" | "bank" | "gold" => value.into(),
            _ => self.term("value", value),
        }
    }

    /// The values that a filter asks for.
    pub fn filter_label(self, filter: &[(String, String)]) -> String {
        filter
            .iter()
            .map(|(facet, value)| self.facet_value(facet, value))
            .collect::<Vec<_>>()
            .join(" · ")
    }

    /// The name of a choice about prompts, or of one of its values.
    pub fn prompt_choice(self, name: &str) -> String {
        self.term("prompt", name)
    }

    /// A type of event.
    pub fn event_kind(self, kind: &str) -> String {
        self.term("value", kind)
    }

    /// A field of a profile.
    pub fn field_name(self, key: &str) -> String {
        self.term("field", key)
    }

    /// Says that the record lacks what a question names, if it does.
    pub fn absence(self, target: &Target) -> Option<String> {
        match target {
            Target::Absent(name) => Some(self.is_not_in_record(name)),
            Target::AbsentIndicator(key) => Some(self.is_not_in_record(self.indicator_name(key))),
            _ => None,
        }
    }

    /// An indicator's plain name.
    pub fn indicator_name(self, key: &str) -> String {
        let label = glossary::label(key);
        match self.0 {
            Language::English => label.english,
            Language::Chinese => label.chinese,
        }
    }
}
