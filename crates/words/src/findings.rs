//! A run's findings in words, as the page, the terminal and the JSON report all give them.

use super::Words;
use vitalscope_app::AppError;
use vitalscope_app::{Scored, WordedFinding};
use vitalscope_scoring::Concern;
use vitalscope_scoring::preflight::{Finding, Line, Place};
use vitalscope_source::Damage;
use vitalscope_text::figures;

fn in_file(line: &Line, place: String) -> String {
    match &line.file {
        Some(file) => format!("{file}: {place}"),
        None => place,
    }
}

impl Words {
    /// What was found, and its cure.
    fn concern(self, finding: &Finding, scored: &Scored) -> (String, &'static str) {
        let count = finding.count;
        let n = figures::count(count);
        let bank = scored.bank_name();
        match finding.concern {
            Concern::NothingMatches => (
                self.tell(AppError::NothingMatches {
                    bank: bank.to_string(),
                }),
                self.cure_bank(),
            ),
            Concern::RowsRefused => (self.found_rows_refused(n, bank), self.cure_rows()),
            Concern::Repeated => (self.found_repeated(n), self.cure_repeated()),
            Concern::Foreign => (self.found_foreign(n), self.cure_bank()),
            Concern::Empty => (self.found_empty(n), self.cure_empty()),
            Concern::NotText => (self.found_not_text(n), self.cure_not_text()),
            Concern::BadLines => (self.found_bad_lines(n), self.cure_bad_lines()),
            Concern::RepeatedInBank => {
                (self.found_repeated_in_bank(n), self.cure_repeated_in_bank())
            }
            Concern::Retried => (self.found_retried(n), self.cure_repeated()),
            Concern::NotUploadable => (
                self.found_not_uploadable().into(),
                self.cure_not_uploadable(),
            ),
            Concern::Missing => (
                self.found_missing(
                    n,
                    figures::points(count as f64 / scored.run.bank.questions.len() as f64),
                ),
                self.cure_missing(),
            ),
            Concern::GoldDiffers => (self.found_gold_differs(n), self.cure_gold_differs()),
            Concern::ByRow => (
                self.found_by_row(n, figures::count(scored.graded.matched.verified)),
                self.cure_rows(),
            ),
            Concern::Failed => (self.found_failed(n), self.cure_failed()),
            Concern::CutOff => (self.found_cut_off(n), self.cure_cut_off()),
            Concern::OutOfSteps => (self.found_out_of_steps(n), self.cure_out_of_steps()),
            Concern::UnseenAnswer => (self.found_unseen(n), self.cure_unseen()),
            Concern::NoAnswerLine => (self.found_no_line(n), self.cure_no_line()),
            Concern::WrongType => (self.found_wrong_type(n), self.cure_wrong_type()),
            Concern::GiveUp => (self.found_give_up(n), self.cure_give_up()),
        }
    }

    fn line_in_file(self, line: &Line) -> String {
        in_file(line, self.line(line.number))
    }

    fn place(self, place: &Place) -> String {
        match place {
            Place::Line(line) => self.line_in_file(line),
            Place::Question(id) => id.clone(),
            Place::Replies { id, lines } => {
                let lines: Vec<_> = lines.iter().map(|line| self.line_in_file(line)).collect();
                format!("{id} ({})", lines.join(", "))
            }
            Place::Foreign { line, id } => format!("{} {id}", self.line_in_file(line)),
            Place::Skipped {
                line: Some(line),
                detail,
            } => {
                let damage = Damage::other(detail.as_str()).at_line(line.number);
                in_file(line, self.say(&damage.into()))
            }
            Place::Skipped { line: None, detail } => detail.clone(),
            Place::Obstacle(obstacle) => self.say(obstacle),
        }
    }

    pub(crate) fn finding(self, finding: &Finding, scored: &Scored) -> WordedFinding {
        let (message, cure) = self.concern(finding, scored);
        WordedFinding {
            concern: finding.concern,
            blocking: finding.blocking,
            count: finding.count,
            message,
            cure: cure.into(),
            places: finding
                .places
                .iter()
                .map(|place| self.place(place))
                .collect(),
        }
    }
}
