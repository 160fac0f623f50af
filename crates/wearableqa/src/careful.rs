//! Which option a reply chose, as an attentive reader takes it.

use vitalscope_scoring::statement::{Stated, Statement, Visible, narrow};
use vitalscope_text::phrases::{self, clauses, denies, has_any, skip_openings, strip_opening};

const OPENERS: &[char] = &[' ', '"', '\'', '(', '[', '{', '<', ':', ','];
const CLOSERS: &[char] = &[' ', '"', '\'', ')', ']', '}', '>'];
#[rustfmt::skip]
const LEAD_INS: &[&str] = &[
    "option", "choice", "letter", "either", "probably", "likely", "most likely", "clearly", "definitely", "maybe",
    "possibly", "perhaps", "therefore", "thus", "so", "hence", "it is", "it's", "it must be", "i think", "i believe",
    "选项", "选择", "选", "择", "是",
];
/// Words that can follow a letter, and could not follow the pronoun "I" or the article "a".
const AFTER_LETTER: &[&str] = &[
    "because", "since", "as", "is", "or", "and", "fits", "matches", "seems", "given", "based",
    "which", "best",
];
const REASONS: &[&str] = &["because", "since", "as", "given", "based"];
const APPROVING: &[&str] = &[
    "correct",
    "right",
    "best",
    "closest",
    "matches",
    "corresponds",
    "fits",
    "most likely",
    "the answer",
    "正确",
    "最符合",
];
const REJECTING: &[&str] = &[
    "wrong",
    "incorrect",
    "too",
    "second",
    "unlikely",
    "ruled out",
    "if",
    "whether",
    "错误",
];
const ALTERNATIVES: &[&str] = &["or", "或者", "或"];

/// The letter that opens the text as a choice and not as a word, and what follows it.
fn choice(text: &str) -> Option<(char, &str)> {
    let text = skip_openings(text, LEAD_INS, OPENERS);
    let letter = text
        .chars()
        .next()
        .map(|c| c.to_ascii_uppercase())
        .filter(|c| ('A'..='J').contains(c))?;
    let rest = &text[1..];
    let runs_on = |text: &str| text.starts_with(|c: char| c.is_ascii_alphanumeric());
    let is_joined = runs_on(rest)
        || rest
            .strip_prefix(['\'', '-', '.', '_'])
            .is_some_and(runs_on);
    let next_word = rest.strip_prefix(' ').filter(|next| runs_on(next));
    let is_word = matches!(letter, 'A' | 'I')
        && next_word.is_some_and(|next| strip_opening(next, AFTER_LETTER).is_none());
    let is_variable = rest.trim_start().starts_with(['=', '≈', '>', '<']) && !rest.starts_with('>');
    (!is_joined && !is_word && !is_variable).then_some((letter, rest))
}

/// Whether what follows a chosen letter offers another as well.
fn hedges(letter: char, rest: &str) -> bool {
    let is_other = |text: &str| choice(text).is_some_and(|(other, _)| other != letter);
    let lower = rest.to_ascii_lowercase();
    let mut alternatives = phrases::places(&lower, ALTERNATIVES).map(|place| place.end);
    let joined = strip_opening(
        rest.trim_start_matches(CLOSERS),
        &["and", "/", "&", ",", "、", "和"],
    );
    // "B, C is too short" goes on to discuss C. "B, C" offers it.
    let is_offered = |text: &str| {
        choice(text).is_some_and(|(_, after)| strip_opening(after.trim_start(), &["is"]).is_none())
    };
    let is_rejected =
        |at: usize| denies(&rest[rest.floor_char_boundary(at.saturating_sub(20))..at]);
    joined.is_some_and(|text| is_other(text) && is_offered(text))
        || alternatives.any(|at| is_other(&rest[at..]) && !is_rejected(at))
}

fn is_against(clause: &str) -> bool {
    denies(clause) || has_any(clause, REJECTING)
}

/// The capitals that stand alone in the text as the names of options.
fn named_letters(text: &str) -> Vec<char> {
    let lower = text.to_ascii_lowercase();
    let stands_alone = |at: &usize| {
        let before = &lower[..*at];
        !before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '-')
            && !before.ends_with("vitamin ")
    };
    let starts = text
        .match_indices(|c: char| c.is_ascii_uppercase())
        .map(|(at, _)| at)
        .filter(stands_alone);
    // Only the next few words bear on a letter.
    starts
        .filter_map(|at| choice(&text[at..text.ceil_char_boundary(at + 40)]))
        .map(|(letter, _)| letter)
        .collect()
}

/// The letter of a clause such as "option B is correct" or "which matches (D)".
fn approved(clause: &str) -> Stated<char> {
    if !has_any(clause, APPROVING) || is_against(clause) {
        return Stated::Nothing;
    }
    let mut letters = named_letters(clause);
    letters.dedup();
    match letters[..] {
        [] => Stated::Nothing,
        [letter] => Stated::One(letter),
        _ => Stated::Unsure,
    }
}

/// The option whose very words the text is.
fn quoted(text: &str, options: &[(char, String)]) -> Option<char> {
    let bare = |text: &str| {
        text.trim_matches([' ', '.', '"', '(', ')', ':', '-'])
            .to_lowercase()
    };
    let text = Some(bare(text)).filter(|text| text.len() > 1)?;
    options
        .iter()
        .find(|(_, option)| bare(&narrow(option)) == text)
        .map(|(letter, _)| *letter)
}

/// Whether a letter labels what follows it, as in "C) a shift", and is not a sentence's subject.
fn is_label_of_a_phrase(rest: &str) -> bool {
    let Some(phrase) = rest.strip_prefix([')', '.', ':']).map(str::trim_start) else {
        return false;
    };
    let is_phrase =
        strip_opening(phrase, &["a", "an"]).is_some() || phrase.starts_with(char::is_numeric);
    is_phrase && !is_against(phrase)
}

/// Whether a sentence that opens with a letter chooses it. Unless it is marked as the answer, the
/// letter must stand alone, or before a reason or the words of an option.
fn opening_chooses(statement: Statement, rest: &str, options: &[(char, String)]) -> bool {
    let next = rest.trim_start_matches(' ');
    if !next.contains(char::is_alphanumeric) {
        return true;
    }
    if statement.is_marked {
        let is_subject = strip_opening(
            rest.trim_start_matches(CLOSERS),
            &["is", "was", "seems", "does"],
        )
        .is_some();
        return !is_subject || !clauses(rest).next().is_some_and(is_against);
    }
    // Steps are numbered "(a)", "(b)" and so on.
    let line = statement.line();
    let is_capital = line[..line.len() - rest.len()].ends_with(|c: char| c.is_ascii_uppercase());
    is_capital
        && (quoted(rest, options).is_some()
            || is_label_of_a_phrase(rest)
            || strip_opening(rest.trim_start_matches(CLOSERS), REASONS).is_some())
}

fn read(statement: Statement, options: &[(char, String)]) -> Stated<char> {
    let line = statement.line();
    if let Some(letter) = quoted(line, options) {
        return Stated::One(letter);
    }
    if let Some((letter, rest)) = choice(line) {
        if hedges(letter, rest) {
            return Stated::Hedge;
        }
        if opening_chooses(statement, rest, options) {
            let names_another = quoted(rest, options).is_some_and(|other| other != letter);
            return if names_another {
                Stated::Unsure
            } else {
                Stated::One(letter)
            };
        }
    }
    let mut found = Stated::Nothing;
    for clause in clauses(line) {
        let alone = choice(clause).filter(|(_, rest)| !rest.contains(char::is_alphanumeric));
        match alone.map_or_else(|| approved(clause), |(letter, _)| Stated::One(letter)) {
            Stated::Nothing => {}
            stated if found == Stated::Nothing || found == stated => found = stated,
            _ => return Stated::Unsure,
        }
    }
    found
}

/// Whether the reply opens as "D. This is wrong" does, with a letter that it goes on to reject.
fn opens_by_rejecting(text: &str, options: &[(char, String)]) -> bool {
    let mut sentences = phrases::sentences(text.lines().next().unwrap_or_default());
    let is_label =
        |first: &str| choice(first).is_some_and(|(_, rest)| !rest.contains(char::is_alphanumeric));
    sentences.next().is_some_and(is_label)
        && sentences
            .next()
            .is_some_and(|next| quoted(next, options).is_none() && is_against(next))
}

pub fn letter(reply: &str, options: &[(char, String)]) -> Stated<char> {
    let visible = Visible::of(reply);
    let read = |statement: Statement| read(statement, options);
    match visible.answer(read) {
        Stated::One(_)
            if visible.marked(read).is_none() && opens_by_rejecting(visible.text(), options) =>
        {
            Stated::Unsure
        }
        // It may be declining one option, and not the question.
        Stated::Refusal if named_letters(visible.text()).len() > 1 => Stated::Unsure,
        // It may have chosen in words that are not known here.
        Stated::Nothing if !visible.text().is_empty() => Stated::Unsure,
        stated => stated,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn stated(reply: &str) -> Stated<char> {
        letter(
            reply,
            &[
                ('D', "a steady fall".to_owned()),
                ('E', "no change".to_owned()),
            ],
        )
    }

    #[test]
    fn a_choice_is_read_however_it_is_worded() {
        for reply in [
            "## Final answer\n\n**E**",
            "The correct option is (E).",
            "答案是E。",
            "故选E",
            "Answer: no change",
            "(E) no change",
            "Answer: E, I think",
            "Answer: E (not B or C)",
            "Answer: E, B is too short",
            "Answer: Option E - the others fall",
            "E. It is flat, and the mean of the window is",
            "A) too low\nB) too high\nI'd go with E.",
            "A is too low. B doesn't fit. So option E is correct.",
            "The gap is 0.1, which corresponds to option E.",
            "If the answer is B, steps would rise. They do not. My choice: E",
        ] {
            assert_eq!(stated(reply), Stated::One('E'), "{reply}");
        }
    }

    #[test]
    fn hedges_refusals_and_unfinished_replies_are_no_answer() {
        for (reply, wanted) in [
            ("Answer: B or E", Stated::Hedge),
            ("The answer is either (B) or (E).", Stated::Hedge),
            ("Answer: B, E", Stated::Hedge),
            ("\\boxed{B} or \\boxed{E}", Stated::Hedge),
            ("I'm unsure", Stated::Refusal),
            ("A firm choice is not possible.", Stated::Refusal),
            ("(a) Take the mean. (b) Compare it with the", Stated::CutOff),
            ("<think>E</think>", Stated::Nothing),
        ] {
            assert_eq!(stated(reply), wanted, "{reply}");
        }
    }

    #[test]
    fn what_could_be_taken_two_ways_is_unsure() {
        for reply in [
            "A) too low\nB) too high",
            "Answer: B\nAnswer: unknown",
            "Answer: B. a steady fall",
            "That leaves B.",
            "d = 0.8 is a large effect.",
            "(D) is wrong.",
            "D. This cannot be it, given the dip.",
            "(D) misjudges the trend.",
            "The fifth option fits.",
            "The answer is D. On reflection the dip is brief. So option E is correct.",
            "At first sight the answer is D. Still, the mean is 4 and the",
            "Answer: the one with the long dip",
            "So the answer is B. Wait, day 9 is missing, and the",
        ] {
            assert_eq!(stated(reply), Stated::Unsure, "{reply}");
        }
    }

    proptest! {
            #[test]
        fn a_closing_answer_line_is_read_whatever_came_before(
            before in "(answer is |Answer: |[():\n *.İ]|[a-kA-K] |</think>|\\\\boxed\\{C\\}|[^<\\[◁]){0,16}",
            chosen in prop::char::range('A', 'J'),
        ) {
            prop_assert_eq!(letter(&format!("{before}.\n\n**Answer:** {chosen}"), &[]), Stated::One(chosen));
        }
    }
}
