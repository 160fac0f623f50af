//! What a paper needs in order to say where a score came from.

use crate::Words;
use std::collections::BTreeSet;
use vitalscope_app::export::{SCORER, commit_of};
use vitalscope_app::{Citation, Scored};
use vitalscope_model::Predictions;
use vitalscope_text::figures::{count, points_or_dash};

/// Of one setting. A file can name any number.
const MAX_VALUES: usize = 10;

/// The model and its settings, as far as the run's files state them.
fn model_sentence(predictions: &Predictions, words: Words) -> Option<String> {
    let models = predictions.traces().map(|trace| trace.model.as_str());
    let models = BTreeSet::from_iter(models.filter(|model| !model.is_empty()));
    if models.is_empty() {
        return None;
    }
    let listed =
        |values: BTreeSet<&str>| Vec::from_iter(values.into_iter().take(MAX_VALUES)).join(" / ");
    let settings = predictions.settings().into_iter();
    let settings: Vec<_> = settings
        .map(|(name, values)| format!("{name} {}", listed(values)))
        .collect();
    Some(match settings.is_empty() {
        true => words.method_model(listed(models)),
        false => words.method_model_asked(listed(models), settings.join("; ")),
    })
}

pub(crate) fn citation(scored: &Scored, words: Words) -> Citation {
    let (about, Scored { run, summary, .. }) = (scored.about(), scored);
    let bank = about.name_of(&run.bank.id);
    let commit = commit_of(&run.bank.commit);
    let mut copy = words.digest_is(&summary.bank_digest);
    if let Some(commit) = commit {
        copy = format!("{copy}, {}", words.commit(commit));
    }
    let rules = Some(about.rules)
        .filter(|rules| !rules.is_empty())
        .unwrap_or(about.title());
    let sentences = [
        Some(words.method(count(summary.questions), &bank, copy, SCORER, rules)),
        run.bank.is_made().then(|| words.practice_notice().into()),
        model_sentence(&run.predictions, words),
        summary
            .repeats
            .as_ref()
            .map(|repeats| words.method_repeats(repeats.most)),
        (summary.overall.people > 1).then(|| words.method_clustered(summary.overall.people)),
        (summary.answered < summary.questions)
            .then(|| words.method_missing(count(summary.questions - summary.answered))),
        (summary.failed > 0).then(|| words.failures_left_out(count(summary.failed))),
        (!summary.judges.is_empty()).then(|| words.judged_by_own(summary.judges.join(", "))),
        summary
            .total
            .estimate
            .then(|| words.method_estimated(count(summary.need_judge))),
        summary
            .overall
            .floor
            .map(|floor| words.method_floor(points_or_dash(Some(floor.score)))),
    ];
    Citation {
        bank,
        bank_digest: summary.bank_digest.clone(),
        commit: commit.map(String::from),
        scorer: SCORER.into(),
        method: sentences
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" "),
        bibtex: about.bibtex.into(),
    }
}
