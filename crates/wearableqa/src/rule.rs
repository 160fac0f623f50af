//! Why a reply got its score, in the ways that only WearableQA has.

use vitalscope_message::messages;

messages! {
    /// Where in a reply the official rule found its letter.
    pub enum WearableQaRule {
        Letter { letter: char, how: LetterPlace, gold: char } = "rule-letter",
        NoLetter = "rule-no-letter",
        FailedIsWrong = "rule-failed-is-wrong",
    }
}

messages! {
    /// Which of the paper's three rules found a letter.
    pub enum LetterPlace {
        Marked = "letter-marked",
        LastLine = "letter-last-line",
        Opening = "letter-opening",
    }
}
