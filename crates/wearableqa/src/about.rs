//! The plain facts about WearableQA, and how it names its people.

use super::published;
use vitalscope_scoring::About;
use vitalscope_source::Dataset;

/// The plain facts about WearableQA.
pub static ABOUT: About = About {
    id: "wearableqa",
    slug: "wearableqa",
    dataset: Dataset {
        title: "WearableQA",
        repository: "facebook/WearableQA",
        landmark: "data/row/",
        loose_files: |_| Vec::new(),
    },
    person_of,
    facets: FACETS,
    plain_facets: &["group", "signal", "grounding", "category", "person"],
    traits: &["gold"],
    crossed_facets: &[&["group", "signal"]],
    ordered_values: &["single", "cross"],
    letters: &LETTERS,
    published: published::models,
    main_facet: "category",
    published_best: published::BEST_BY_CATEGORY,
    published_interval: |_, score| Some(published::interval(score, QUESTIONS)),
    rules: "arXiv 2609.05405",
    bibtex: BIBTEX,
    ranked_questions: Some(QUESTIONS),
    prompt_choices: &[
        ("format", &["row", "col", "csv", "markdown"]),
        ("ending", &["cot", "direct"]),
        // Stored runs know the input by this name, and its first two values by these.
        (
            "time_series",
            &["with", "without", "stats", "chart", "chart-only", "tools"],
        ),
    ],
    tools_by_choice: Some(("time_series", "tools")),
    findings: published::FINDINGS,
    ..About::BLANK
};

const BIBTEX: &str = "@misc{lee2026wearableqa,
  title = {{WearableQA}: A Benchmark for Health Reasoning over Real-World Wearable Data},
  author = {Lee, Ji Soo and Chen, Xilun and Chuang, Pierce and Shenoy, Ashish and Wei, Jason and
    Ko, Dohwan and Kim, Hyunwoo J. and Corda, Benoit},
  year = {2026},
  eprint = {2609.05405},
  archivePrefix = {arXiv}
}";

const FACETS: &[&str] = &["group", "signal", "grounding", "category", "pair", "person"];
pub(crate) const LETTERS: [char; 10] = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J'];

/// The published set, on which the paper's figures were measured.
pub const QUESTIONS: usize = 4084;

/// Where its paper is.
pub const PAPER: &str = "https://arxiv.org/abs/2609.05405";

/// The `user_<digits>` in an id.
pub fn person_of(id: &str) -> Option<&str> {
    let from = &id[id.find("user_")?..];
    let digits = from["user_".len()..]
        .bytes()
        .take_while(u8::is_ascii_digit)
        .count();
    (digits > 0).then(|| &from[.."user_".len() + digits])
}
