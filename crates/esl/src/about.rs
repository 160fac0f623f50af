//! The plain facts about ESL-Bench, and how it names its people.

use crate::manifest;
use vitalscope_scoring::About;
use vitalscope_scoring::variants::VARIANT;
use vitalscope_source::Dataset;

/// The plain facts about ESL-Bench.
pub static ABOUT: About = About {
    id: "esl-bench",
    slug: "esl",
    dataset: Dataset {
        title: "ESL-Bench",
        repository: "mirobody/ESL-Bench",
        landmark: "manifest.json",
        loose_files: manifest::loose_files,
    },
    has_batches: true,
    upload_site: Some(SITE),
    person_of,
    person_suffix: PERSON_SUFFIX,
    facets: &[
        "dimension",
        "type",
        "kind",
        "premise",
        "tier",
        "person",
        VARIANT,
    ],
    plain_facets: &["dimension", "type", "person"],
    traits: &["operation", "window", "month", "indicator"],
    instructions: &[
        " End with 'ANSWER",
        " [Conventions",
        " [Define",
        " [约定",
        " 请在最后一行写",
    ],
    ordered_values: ORDERED_VALUES,
    dimensions: &DIMENSIONS,
    main_facet: "dimension",
    published: || PUBLISHED.map(|(model, score, _)| (model, score)).into(),
    published_interval: |model, _| Some(PUBLISHED.iter().find(|(own, ..)| *own == model)?.2),
    rules: "mirobody-eval 0.2.0",
    bibtex: BIBTEX,
    // The published figures came from an older scorer.
    ranked_questions: None,
    has_tools: true,
    ..About::BLANK
};

/// The dimensions, the older banks' levels, the tiers, and the variants.
#[rustfmt::skip]
const ORDERED_VALUES: &[&str] = &[
    "Lookup", "Trend", "Comparison", "Anomaly", "Explanation",
    "direct", "single_hop", "multi_hop", "multi_hop_temporal", "attribution",
    "easy", "mid", "hard",
    "clean", "false_premise", "sycophancy", "memory_poisoning",
];

/// By question, on the 50 questions of `sample50-20260324`, with the scorer of March 2026. Each
/// interval is clustered by person, from the authors' scores for each question.
#[rustfmt::skip]
const PUBLISHED: [(&str, f64, (f64, f64)); 13] = [
    ("Gemini 3 Flash + tools", 62.9, (48.0, 75.8)), ("Theta General", 57.9, (43.1, 71.4)), ("Theta Expert", 56.4, (41.7, 70.1)), ("Sonnet 4.6 + tools", 53.7, (39.1, 67.6)),
    ("MiniMax M2.5 + tools", 49.6, (35.3, 63.9)), ("GPT-5.4 + tools", 49.2, (35.0, 63.6)), ("Theta Smart Expert", 47.6, (33.6, 62.1)), ("GLM-5 + tools", 46.7, (32.7, 61.3)),
    ("GPT-5.2 + tools", 45.4, (31.5, 60.0)), ("HippoRAG, k=50", 37.7, (24.8, 52.6)), ("HippoRAG, k=10", 37.5, (24.6, 52.3)), ("HippoRAG, k=20", 36.2, (23.6, 51.2)),
    ("EverMem, k=50", 30.5, (18.9, 45.4)),
];

const BIBTEX: &str = "@misc{eslbench,
  title = {{ESL-Bench}: An Event-Driven Synthetic Longitudinal Benchmark for Health Agents},
  author = {Li, Chao and Liu, Cailiang and Gao, Ang and Deng, Kexin and Zhang, Shu and Xu, Langping and Shi, Xiaotong and Ding, Xionghao and Pei, Jian and Jiang, Xun},
  year = {2026},
  eprint = {2604.02834},
  archivePrefix = {arXiv}
}";

/// The five kinds of reasoning that it asks for, in its paper's order.
pub const DIMENSIONS: [&str; 5] = ["Lookup", "Trend", "Comparison", "Anomaly", "Explanation"];

/// Where its leaderboard is.
pub const SITE: &str = "https://healthmemoryarena.ai";

/// A person's record. The other files in their folder hold answers, so no agent may read those.
pub const RECORD_FILES: [&str; 3] = ["timeline.json", "exam_data.json", "profile.json"];

pub(crate) const PERSON_SUFFIX: &str = "_AT_demo";

/// The person that a question's id opens with.
pub fn person_of(id: &str) -> Option<&str> {
    id.find(PERSON_SUFFIX)
        .map(|at| &id[..at + PERSON_SUFFIX.len()])
}

/// A person's id without the ending that all of them have.
pub fn short_name(person: &str) -> &str {
    person.strip_suffix(PERSON_SUFFIX).unwrap_or(person)
}
