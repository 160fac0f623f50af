//! `vitalscope check` and `vitalscope submission`, which need no gold answers.

use super::loading::Files;
use std::path::Path;
use vitalscope_app::disk::submission;
use vitalscope_app::{Scored, WordedFinding};
use vitalscope_machine::terminal::{note, print, printable};
use vitalscope_message::Result;
use vitalscope_model::Run;
use vitalscope_scoring::readiness::Readiness;
use vitalscope_scoring::subset;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;
const PLACES_SHOWN: usize = 10;

/// What each file was read as.
pub fn recognised(run: &Run) -> String {
    let files = run.predictions.files.iter();
    files.map(|file| WORDS.file_note(file) + "\n").collect()
}

pub fn listed(findings: &[WordedFinding]) -> String {
    let finding = |finding: &WordedFinding| {
        let level = match finding.blocking {
            true => WORDS.blocking(),
            false => WORDS.warning(),
        };
        let places = finding.places[..finding.places.len().min(PLACES_SHOWN)].join("; ");
        let more = if finding.count > PLACES_SHOWN {
            "; …"
        } else {
            ""
        };
        let WordedFinding { message, cure, .. } = finding;
        format!("\n{level}: {message}\n  {places}{more}\n  {cure}\n")
    };
    findings.iter().map(finding).collect()
}

/// Whether nothing blocks the run.
pub fn check(files: &Files) -> Result<bool> {
    let scored = Scored::new(files.load()?);
    let checked = submission::check(&scored, &WORDS);
    let (files, findings) = (recognised(&scored.run), listed(&checked.findings));
    print(&printable(&format!(
        "{}\n{files}{findings}",
        checked.message
    )))?;
    Ok(checked.passes)
}

/// Whether no question of the whole bank is left to ask.
pub fn submission(files: &Files, out: Option<&Path>, add_answer_lines: bool) -> Result<bool> {
    let scored = Scored::new(files.load()?);
    let (lines, summary) = submission::lines(&scored, add_answer_lines)?;
    match out {
        Some(path) => submission::write(path, &lines, &files.paths())?,
        None => print(&lines).map(drop)?,
    }
    let questions = scored.run.bank.questions.len();
    note(&WORDS.submission_written(
        summary.kept,
        questions,
        summary.failed,
        summary.empty,
        summary.repeats,
        summary.foreign,
    ));
    match summary.changes.len() {
        0 => {}
        n if add_answer_lines => note(&WORDS.answer_lines_added(n)),
        n => note(&WORDS.answer_lines_offered(n)),
    }
    if subset::of(&scored.run.bank.id).is_some() {
        note(&WORDS.say(&Readiness::Subset { n: questions }.into()));
        return Ok(false);
    }
    let unfinished = scored.to_ask_again().len();
    if unfinished > 0 {
        note(&WORDS.to_ask_again(unfinished));
    }
    Ok(unfinished == 0)
}
