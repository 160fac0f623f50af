//! ESL-Bench as the rest of the program sees it.

use super::about::ABOUT;
use super::error::EslError;
use super::gold::{AnswerType, Gold};
use super::loader::Loader;
use super::local;
use super::official::{self, Route};
use super::working::{self, Explainer};
use super::{advice, audit, bank, careful, estimate, repair, rubric};
use crate::{looks, traits, unpublished};
use async_trait::async_trait;
use std::collections::BTreeSet;
use std::io::Read;
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::working::{Diagnosis, Outcome};
use vitalscope_model::{Bank, BankId, LoggedQuestion, Predictions, Provenance, Question};
use vitalscope_model::{Facets, Record, ToolCall};
use vitalscope_scoring::Look;
use vitalscope_scoring::ReadBy;
use vitalscope_scoring::{
    About, BankError, Benchmark, Case, Concern, Grade, Opening, Quiz, Reading, Rule, Solution,
    Status, judge,
};
use vitalscope_scoring::{
    Explained, Fitness, GivenRecord, Holding, PersonFiles, Published, Quizzes, Workings,
};
use vitalscope_source::{Damage, Datasets, Input, Remote};

/// ESL-Bench, which implements each of the benchmark traits.
pub struct Esl;

fn read_questions(file: &mut Input, opening: &Opening) -> Result<Vec<Question>, Damage> {
    let mut bytes = Vec::new();
    file.reader.read_to_end(&mut bytes)?;
    if opening.has_key("evaluation_queries") {
        bank::read_per_person(&bytes, None)
    } else {
        bank::read_lines(&bytes)
    }
}

fn grade(question: &Question, gold: &Gold, reply: &str) -> Grade {
    match official::score(gold, reply) {
        Route::Scored(official) => {
            Grade::scored(official, careful::score(&question.text, gold, reply))
        }
        Route::Error => Esl.failed(),
        Route::Judge if gold.answer_type == AnswerType::Text && !gold.is_rubric() => Grade::alike(
            Status::Estimated,
            estimate::score(&question.text, gold, reply),
        ),
        Route::Judge => Grade::alike(Status::Ungraded, Reading::unscored(Rule::NeedsJudge)),
    }
}

#[async_trait(?Send)]
impl Benchmark for Esl {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn recognises(&self, opening: &Opening) -> bool {
        opening.has_key("eval") || opening.has_key("evaluation_queries")
    }

    async fn read_bank(&self, mut file: Input, opening: &Opening) -> Result<Vec<Question>> {
        Ok(read_questions(&mut file, opening)
            .map_err(|damage| BankError::not_a_bank(&file.name, damage))?)
    }

    fn logged_question(&self, logged: &LoggedQuestion) -> Option<Question> {
        let LoggedQuestion {
            id,
            text,
            gold,
            tags,
        } = logged.clone();
        bank::question(id, text, gold, &tags.value()).ok()
    }

    fn may_need_judge(&self, question: &Question) -> bool {
        match question.gold {
            Some(_) => matches!(official::score(&Gold::of(question), "?"), Route::Judge),
            None => matches!(
                AnswerType::of(question),
                AnswerType::Text | AnswerType::Behavioural
            ),
        }
    }

    fn scores_of(
        &self,
        question: &Question,
        replies: &[String],
        reading: ReadBy,
    ) -> Vec<Option<f64>> {
        let gold = Gold::of(question);
        let score = |reply: &String| match official::score(&gold, reply) {
            // The careful reading takes several times as long.
            Route::Scored(official) if reading == ReadBy::Official => official.score,
            _ => grade(question, &gold, reply).score_by(reading),
        };
        replies.iter().map(score).collect()
    }

    fn grade(&self, question: &Question, reply: &str) -> Grade {
        grade(question, &Gold::of(question), reply)
    }

    fn is_failure(&self, reply: &str) -> bool {
        official::is_failed_request(reply)
    }

    fn solution(&self, question: &Question) -> Option<Solution> {
        question
            .gold
            .as_ref()
            .map(|_| Gold::of(question).solution())
    }

    fn gold(&self, question: &Question) -> Option<String> {
        question.gold.as_ref()?;
        Some(Gold::of(question).answer().join("; "))
    }

    fn traits(&self, question: &Question) -> Facets {
        traits::of(question)
    }

    fn advise(&self, question: &Question, reply: &str) -> Vec<Concern> {
        advice::advise(question, reply)
    }

    fn judge_case(&self, question: &Question, reply: &str) -> Option<judge::Case> {
        let gold = Gold::of(question);
        matches!(official::score(&gold, reply), Route::Judge)
            .then(|| rubric::case(question, &gold, reply))
    }

    fn added_line(&self, question: &Question, reply: &str) -> Option<String> {
        repair::added_line(question, reply)
    }
}

#[async_trait(?Send)]
impl Published for Esl {
    async fn bank(&self, datasets: &Datasets<'_>, id: &BankId, commit: &str) -> Result<Rc<Bank>> {
        Loader::new(datasets).bank(id, commit).await
    }

    async fn holdings(&self, datasets: &Datasets<'_>, batch: Option<&str>) -> Result<Vec<Holding>> {
        Loader::new(datasets).holdings(batch).await
    }

    async fn files(&self, datasets: &Datasets<'_>, id: &BankId) -> Result<Vec<Remote>> {
        Loader::new(datasets).files(id).await
    }

    async fn record_files(&self, datasets: &Datasets<'_>, id: &BankId) -> Result<Vec<Remote>> {
        Loader::new(datasets).record_files(id).await
    }

    fn read_record(&self, folder: &mut PersonFiles) -> Option<Result<Record>> {
        Some(local::read_record(folder, &[]))
    }

    async fn likely_banks(
        &self,
        datasets: &Datasets<'_>,
        predictions: &Predictions,
    ) -> Result<Vec<Rc<Bank>>> {
        Loader::new(datasets).likely_banks(predictions).await
    }

    async fn record(
        &self,
        datasets: &Datasets<'_>,
        from: &Provenance,
        person: &str,
    ) -> Result<Record> {
        let person = Loader::new(datasets)
            .person(&from.bank.batch, person, &from.commit)
            .await?;
        Ok(person.record.clone())
    }

    async fn record_bytes(
        &self,
        datasets: &Datasets<'_>,
        from: &Provenance,
        people: &[String],
    ) -> Result<u64> {
        let mut bytes = 0;
        for person in people {
            let folder = Loader::new(datasets)
                .folder_of(&from.bank.batch, person, &from.commit)
                .await?;
            bytes += folder.person_size(person);
        }
        Ok(bytes)
    }

    async fn people_published(
        &self,
        datasets: &Datasets<'_>,
        from: &Provenance,
    ) -> Result<Option<usize>> {
        let folder = Loader::new(datasets)
            .folder(&from.bank.batch, &from.commit)
            .await?;
        Ok(Some(folder.batch.people.len()))
    }

    async fn bank_file(&self, datasets: &Datasets<'_>, bank: &Bank) -> Result<Option<String>> {
        let published = Loader::new(datasets).bank_bytes(bank).await?;
        Ok(Some(bank::write_lines(&bank.questions, &published)))
    }

    async fn start_early(&self, datasets: &Datasets<'_>, bank: &BankId, id: &str) -> Result<()> {
        Loader::new(datasets).start_early(bank, id).await
    }
}

#[async_trait(?Send)]
impl Workings for Esl {
    async fn case(
        &self,
        datasets: &Datasets<'_>,
        from: &Provenance,
        question: &Question,
        _consent: bool,
    ) -> Result<Case> {
        Loader::new(datasets).case(from, question).await
    }

    async fn case_in_part(
        &self,
        datasets: &Datasets<'_>,
        from: &Provenance,
        question: &Question,
        tracks: &[String],
    ) -> Option<Case> {
        Loader::new(datasets)
            .case_in_part(from, question, tracks)
            .await
    }

    async fn expect(
        &self,
        datasets: &Datasets<'_>,
        from: &Provenance,
        person: &str,
        question: &str,
    ) {
        Loader::new(datasets)
            .expect(&from.bank.batch, person, &from.commit, question)
            .await;
    }

    async fn so_far(
        &self,
        datasets: &Datasets<'_>,
        from: &Provenance,
        person: &str,
        question: &str,
    ) -> Option<Case> {
        Loader::new(datasets).so_far(from, person, question).await
    }

    async fn explain(
        &self,
        bank: Input,
        opening: &Opening,
        person: Option<GivenRecord>,
    ) -> Result<Vec<Explained>> {
        let mut questions = self.read_bank(bank, opening).await?;
        let record = match person.ok_or(EslError::NeedsRecord)? {
            GivenRecord::Files(mut folder) => local::read_record(&mut folder, &questions)?,
            GivenRecord::Published(record) => *record,
        };
        questions.retain(|question| question.person() == record.person);
        let explainer = Explainer::new(&record);
        Ok(questions
            .iter()
            .map(|question| Explained::new(question, explainer.explain(question)))
            .collect())
    }

    fn has_working(&self, question: &Question) -> bool {
        question.gold.is_some() && working::has_recipe(question)
    }

    fn can_diagnose(&self, question: &Question) -> bool {
        working::can_diagnose(question)
    }

    fn diagnose(&self, record: &Record, replies: &[(&Question, &str)]) -> Vec<Option<Diagnosis>> {
        let explainer = Explainer::new(record);
        replies
            .iter()
            .map(|(question, reply)| explainer.diagnose(question, reply))
            .collect()
    }

    fn looks(&self, record: &Record, call: &ToolCall) -> Vec<Look> {
        looks::of(record, call)
    }
}

#[async_trait(?Send)]
impl Quizzes for Esl {
    fn mark(&self, question: &Question, reply: &str) -> Reading {
        careful::score(&question.text, &Gold::of(question), reply)
    }

    fn can_be_marked(&self, question: &Question) -> bool {
        AnswerType::of(question) != AnswerType::Behavioural
    }

    async fn fitness(&self, quiz: &Quiz<'_>, question: &Question) -> Result<Fitness> {
        let (loader, id) = (Loader::new(quiz.datasets), question.person());
        let folder = loader
            .folder_of(&quiz.bank.id.batch, id, quiz.commit)
            .await?;
        // What a record lacks can be told without its readings.
        let person = match loader.person_in_part(&folder, id, &|_| false).await {
            Some(person) => Rc::new(person),
            None => loader.person(&quiz.bank.id.batch, id, quiz.commit).await?,
        };
        if !audit::obstacles(question, &person.record, &person.faults).is_empty() {
            return Ok(Fitness::Flagged);
        }
        let from = Provenance {
            commit: quiz.commit.into(),
            ..Provenance::of(quiz.bank)
        };
        let in_part = loader.case_in_part(&from, question, &[]).await;
        let working = match in_part.and_then(|case| case.working) {
            Some(working) => Some(working),
            None => loader.case(&from, question).await?.working,
        };
        Ok(match working.map(|working| working.outcome) {
            Some(Outcome::LacksData | Outcome::NeedsUnpublished) => Fitness::Unworkable,
            _ => Fitness::Fit,
        })
    }

    fn quiz_surely_skips(&self, question: &Question) -> bool {
        unpublished::needs_hidden_fields(question)
            || unpublished::needs_affected_indicators(question)
    }

    async fn quiz_bytes(&self, quiz: &Quiz<'_>, questions: &[&Question]) -> Result<u64> {
        let folder = Loader::new(quiz.datasets)
            .folder(&quiz.bank.id.batch, quiz.commit)
            .await?;
        let people: BTreeSet<_> = questions.iter().map(|question| question.person()).collect();
        Ok(people.iter().map(|person| folder.person_size(person)).sum())
    }
}
