//! What `fuzz/` runs: any bytes through every reader, and whatever is read through the scorers.

use crate::esl::timeline::Parser;
use crate::esl::{self};
use crate::grading::preflight;
use crate::model::{Bank, Run};
use crate::predictions::{Dropped, Fields, Input, RARE, read_dropped};
use crate::report::{Graded, Summary, document};
use crate::wearableqa::{self, parse};

pub fn fuzz(bytes: &[u8]) {
    let mut timeline = Parser::default();
    let _ = timeline.feed(bytes).map(|()| timeline.finish());
    let _ = (
        esl::bank::read_lines(bytes),
        parse::context("id", &String::from_utf8_lossy(bytes)),
    );
    let questions =
        esl::bank::read_lines(include_bytes!("../tests/fixtures/bank.jsonl")).unwrap_or_default();
    let runs = match read_dropped(
        vec![Input::bytes("file", bytes.into())],
        &Fields::default(),
        RARE,
    ) {
        Ok(Dropped::Report(run)) => vec![*run],
        Ok(Dropped::Predictions(read)) => {
            let bank = |id| Bank {
                id,
                questions: questions.clone(),
                ..Bank::default()
            };
            [Default::default(), wearableqa::bank_id()]
                .map(|id| Run::new(bank(id), *read.clone()))
                .into()
        }
        Err(_) => Vec::new(),
    };
    for run in runs {
        let graded = Graded::new(&run);
        document::report(
            &run,
            &graded,
            &Summary::new(&run, &graded),
            &preflight::check(&run, &graded.matched),
        );
        esl::submission::write(&run, &graded.matched, true);
    }
}
