//! The list of calls. One line gives the page a typed constructor and the worker its dispatch, so
//! they cannot disagree.

use super::Tried;
use super::*;
use super::{ItemView, RunsView};
use crate::ablation::Contrast;
use crate::export::Export;
use crate::export::tidy::{Format, RecordTable};
use crate::intake::files;
use crate::judge::Plan;
use crate::making::SandboxFile;
use crate::quiz::{Given, QuizResult};
use crate::service::listing::Rows;
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;
use vitalscope_esl::audit;
use vitalscope_esl::loader::{BatchView, Catalogue};
use vitalscope_esl::search;
use vitalscope_esl_maker::sandbox::{Changes, Focus, Scene};
use vitalscope_model::working::Diagnosis;
use vitalscope_model::{Flag, Portrait};
use vitalscope_model::{Provenance, Question, Record};
use vitalscope_predictions::{BINARY_READERS, Fields};
use vitalscope_runner::Provider;
use vitalscope_scoring::ReadBy;

use vitalscope_scoring::compare::Comparison;
use vitalscope_scoring::coverage::Coverage;
use vitalscope_scoring::power::{Contest, Noise};
use vitalscope_scoring::profile::{Overlap, Profile};
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Case, Grade, Reading, submission};
use vitalscope_source::parquet::Table;
use vitalscope_wearableqa::prompt::{Ending, Layout};

/// A call that is answered with a `T`.
pub struct Typed<T>(pub Call, PhantomData<fn() -> T>);

macro_rules! calls {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $reply:ty;)*) => {
        /// A call with its arguments. [`call`] has a function that makes each.
        #[allow(missing_docs, non_camel_case_types, clippy::large_enum_variant)]
        #[derive(Serialize, Deserialize)]
        pub enum Call {
            $($name { $($argument: $kind),* }),*
        }

        /// A function for each call, which the page sends to its worker.
        pub mod call {
            use super::*;

            $(#[doc = concat!("The call that the service's `", stringify!($name), "` answers.")]
            pub fn $name($($argument: $kind),*) -> Typed<$reply> {
                Typed(Call::$name { $($argument),* }, PhantomData)
            })*
        }

        impl Service<'_> {
            /// The reply, encoded.
            pub async fn answer(&self, call: Call) -> Result<Vec<u8>> {
                match call {
                    $(Call::$name { $($argument),* } => {
                        let reply = Box::pin(self.$name($($argument),*)).await?;
                        encode::<$reply>(std::borrow::Borrow::borrow(&reply))
                    })*
                }
            }
        }
    };
}

calls! {
    catalogue() -> Catalogue;
    batch(batch: String) -> BatchView;
    record(batch: String, person: String) -> Record;
    portraits(batch: String, people: Vec<String>) -> Vec<Portrait>;
    person_rows(batch: String, person: String) -> Rows;
    audit(batch: String, person: String) -> audit::Audit;
    audited(batch: String) -> Vec<(String, audit::Audit)>;
    search_offer() -> search::Offer;
    can_search() -> bool;
    search_people(query: search::Query) -> Vec<search::Found>;
    line_up(query: search::Query) -> search::LinedUp;
    sandbox_scene(person: String, edits: Vec<String>, focus: Focus) -> Scene;
    sandbox_changes(person: String, edits: Vec<String>) -> Changes;
    sandbox_file(person: String, edits: Vec<String>, file: SandboxFile) -> super::intake::Encoded;
    published_banks(benchmark: BankId) -> Vec<BankId>;
    rows(bank: BankId) -> BankView;
    load_wording(from: Provenance) -> ();
    bank_profile(bank: BankId) -> Profile;
    bank_overlap(first: BankId, second: BankId) -> Overlap;
    sample_size(noise: Noise, questions: usize, gap: f64) -> (f64, Option<usize>);
    question_table(bank: BankId, shown: Vec<String>) -> Table;
    bank_file(bank: BankId) -> String;
    try_everywhere(reply: String) -> Tried;
    contest(questions: usize, seed: u64) -> Contest;
    question(bank: BankId, commit: String, id: String) -> QuestionView;
    case(from: Provenance, question: Question, consent: bool) -> Case;
    first_case(from: Provenance, question: Question, tracks: Vec<String>, consent: bool) -> Case;
    so_far(from: Provenance, person: String, question: String) -> Option<Case>;
    read_ahead(from: Provenance, id: String) -> ();
    start_early(bank: BankId, id: String) -> ();
    try_reply(bank: BankId, question: Question, reply: String) -> Grade;
    mark(bank: BankId, question: Question, answer: String) -> Reading;
    participant(person: String) -> Record;
    prompt(id: String, layout: Layout, ending: Ending, consent: bool) -> String;
    prompt_lines(ids: Vec<String>, layout: Layout, ending: Ending) -> String;
    layout_samples() -> Vec<String>;
    expect_run() -> ();
    intake(upload: String, fields: Fields, bank: Option<BankId>, read: Option<super::intake::Encoded>) -> Intake;
    sample(name: String) -> Intake;
    fetch_file(url: String) -> super::intake::Encoded;
    run_notes() -> Vec<RunNote>;
    rename_run(run: String, name: String) -> bool;
    delete_run(run: String) -> ();
    keep_run(run: String) -> bool;
    report(run: String) -> ReportView;
    report_rows(run: String) -> Rows;
    item(run: String, id: String) -> ItemView;
    mark_item(run: String, id: String, flag: Flag) -> bool;
    coverage(run: String, id: String) -> Coverage;
    losses(run: String) -> Losses;
    slips(run: String) -> SlipsView;
    record_bytes(run: String, people: Vec<String>) -> u64;
    find_slips(run: String, person: String) -> SlipsView;
    diagnosis(run: String, id: String) -> Option<Diagnosis>;
    comparison(first: String, second: String, reading: ReadBy) -> Comparison;
    standings(table: String, reading: ReadBy) -> RunsView;
    differences(table: String, baseline: String, reading: ReadBy) -> Vec<(String, Figure)>;
    ablations(table: String, facet: Option<String>, reading: ReadBy) -> Vec<Contrast>;
    submission(run: String) -> submission::Summary;
    export(run: String, what: Export) -> String;
    judge_plan(run: String, provider: Provider) -> Plan;
    judge(run: String, provider: Provider) -> ();
    remove_verdicts(run: String) -> bool;
    quiz_plan(settings: QuizSettings) -> QuizPlan;
    quiz(settings: QuizSettings) -> Vec<String>;
    quiz_questions(settings: QuizSettings) -> Vec<QuestionView>;
    quiz_results(settings: QuizSettings) -> Vec<Result<QuizResult>>;
    questions_of(settings: QuizSettings, ids: Vec<String>) -> Vec<QuestionView>;
    run_on_quiz(run: String, settings: QuizSettings, ids: Vec<String>) -> Vec<Option<Given>>;
    save_quiz(settings: QuizSettings) -> bool;
    cache_size() -> u64;
    clear_cache() -> ();
}

/// What the second worker does. It is large and seldom needed, so the page starts it only for one
/// of these.
#[derive(Serialize, Deserialize)]
pub enum ReaderCall {
    /// Answered with each run's `Contents`, for `intake`. They are JSON, since a reply leaves out
    /// fields that it does not have, which `encode` cannot.
    Read(Fields),
    /// Answered with safe HTML.
    Markdown(String),
    /// These two are answered with the bytes of a file.
    Table(Table, Format),
    /// One table of a record, answered likewise.
    RecordTable(Box<Record>, RecordTable, Format),
}

impl ReaderCall {
    /// The reply's bytes. `files` came with the call.
    pub fn answer(self, files: Vec<Input>) -> Result<Vec<u8>> {
        match self {
            Self::Read(fields) => {
                let runs = files::read_runs(files, &fields, Some(&BINARY_READERS))?;
                serde_json::to_vec(&runs).map_err(vitalscope_message::Error::internal)
            }
            Self::Table(table, format) => format.write(&table),
            Self::RecordTable(record, table, format) => format.write(&table.of(&[*record])),
            Self::Markdown(reply) => encode(&markdown::safe_html(&reply)),
        }
    }
}
