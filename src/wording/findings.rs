//! A run's findings in words, as the page, the terminal and the JSON report all give them.

use super::Words;
use serde::{Deserialize, Serialize};
use vitalscope_model::Run;
use vitalscope_scoring::preflight::{self, Finding, Line, Place};
use vitalscope_scoring::{About, Concern, Graded, Matched};
use vitalscope_source::Damage;
use vitalscope_text::figures;

/// A part of the JSON report: add fields, and rename none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordedFinding {
    pub concern: Concern,
    pub blocking: bool,
    pub count: usize,
    pub message: String,
    pub cure: String,
    /// Lines, or the ids of missing questions.
    pub places: Vec<String>,
}

fn in_file(line: &Line, place: String) -> String {
    match &line.file {
        Some(file) => format!("{file}: {place}"),
        None => place,
    }
}

impl Words {
    /// What was found, and its cure.
    fn concern(
        self,
        finding: &Finding,
        about: &About,
        run: &Run,
        matched: &Matched,
    ) -> (String, &'static str) {
        let count = finding.count;
        let n = figures::count(count);
        let bank = about.name_of(&run.bank.id);
        match finding.concern {
            Concern::NothingMatches => (self.nothing_matches(bank), self.cure_bank()),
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
                    figures::points(count as f64 / run.bank.questions.len() as f64),
                ),
                self.cure_missing(),
            ),
            Concern::GoldDiffers => (self.found_gold_differs(n), self.cure_gold_differs()),
            Concern::ByRow => (
                self.found_by_row(n, figures::count(matched.verified)),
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

    /// Checks a run, and words what is found.
    pub fn check(self, run: &Run, graded: &Graded) -> Vec<WordedFinding> {
        let findings = preflight::check(graded.benchmark, run, &graded.matched);
        self.findings(&findings, graded.benchmark.about(), run, &graded.matched)
    }

    pub fn findings(
        self,
        findings: &[Finding],
        about: &About,
        run: &Run,
        matched: &Matched,
    ) -> Vec<WordedFinding> {
        let mut worded = Vec::new();
        for finding in findings {
            let (message, cure) = self.concern(finding, about, run, matched);
            worded.push(WordedFinding {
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
            });
        }
        worded
    }
}
