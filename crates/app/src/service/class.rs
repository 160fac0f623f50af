//! A class's results on a quiz, and a model's on the same questions.

use super::Service;
use super::items::reply_in_brief;
use super::quiz::QuizSettings;
use crate::AppError;
use crate::Scored;
use crate::benchmarks;
use crate::quiz::{Given, QuizResult};
use vitalscope_message::{Kind, Result};
use vitalscope_model::{Bank, Question};
use vitalscope_scoring::Status;
use vitalscope_source::Input;

impl Service<'_> {
    /// A file's own marks count only where the answer cannot be marked for sure.
    async fn marked_again(
        &self,
        bank: &Bank,
        question: &Question,
        given: &mut Given,
    ) -> Result<()> {
        let own_mark = given
            .score
            .filter(|score| given.is_own_mark && (0.0..=1.0).contains(score));
        let mark = self
            .mark(bank.id.clone(), question.clone(), given.answer.clone())
            .await?;
        given.score = mark.score.or(own_mark).filter(|_| !given.answer.is_empty());
        given.is_own_mark &= mark.score.is_none();
        Ok(())
    }

    async fn read_result(
        &self,
        mut file: Input,
        bank: &Bank,
        ids: Option<&[String]>,
    ) -> Result<QuizResult> {
        let mut result = QuizResult::read(&mut file)?;
        let own = result.ids();
        let is_of_quiz = match ids {
            Some(ids) => own == ids,
            None => !own.is_empty() && own.iter().all(|id| bank.position(id).is_some()),
        };
        if result.bank != bank.id || !is_of_quiz {
            return Err(AppError::ResultOfOtherQuiz {
                file: file.name.to_string(),
            }
            .into());
        }
        for answer in &mut result.quiz_answers {
            if let Some((index, given)) = bank.position(&answer.id).zip(answer.given.as_mut()) {
                self.marked_again(bank, &bank.questions[index], given)
                    .await?;
            }
        }
        if result.student.trim().is_empty() {
            result.student = file.name;
        }
        Ok(result)
    }

    /// One for each file that came with the call, so that a bad one costs none of the others.
    pub(super) async fn quiz_results(
        &self,
        settings: QuizSettings,
    ) -> Result<Vec<Result<QuizResult>>> {
        let bank = self.bank(&settings.bank, &settings.commit).await?;
        // The results of a quiz that is out of date say themselves what it asked.
        let ids = match self.quiz(settings).await {
            Err(error) if error.kind == Kind::OutOfDate => None,
            ids => Some(ids?),
        };
        let mut results = Vec::new();
        for file in self.files.take() {
            results.push(self.read_result(file, &bank, ids.as_deref()).await);
        }
        Ok(results)
    }

    /// What a run gave for each of the quiz's questions, with its official score.
    pub(super) async fn run_on_quiz(
        &self,
        run: String,
        settings: QuizSettings,
        ids: Vec<String>,
    ) -> Result<Vec<Option<Given>>> {
        let Scored { run, graded, .. } = self.scored(&run).await?;
        let bank = self.bank(&settings.bank, &settings.commit).await?;
        let gold =
            |bank: &Bank, index: usize| benchmarks::of(&bank.id).gold(&bank.questions[index]);
        let given = |id: &String| {
            let index = run.bank.position(id)?;
            let item = &graded.items[index];
            let is_same = gold(&run.bank, index) == gold(&bank, bank.position(id)?);
            (is_same && item.status != Status::Missing).then(|| Given {
                answer: reply_in_brief(&run, item),
                score: item.score,
                is_own_mark: false,
            })
        };
        Ok(ids.iter().map(given).collect())
    }
}
