//! One question: its text with each mention a link, its gold behind a reveal, and the record beside it.

use crate::benchmark::{About, Solution};
use crate::chart::opening::Opening;
use crate::model::{Question, Target};
use crate::service::{Case, QuestionView};
use crate::ui::load::load_with_consent;
use crate::ui::prelude::*;
use crate::ui::record;

/// How a multiple-choice question's options appear.
#[derive(Clone, Copy, PartialEq)]
pub enum Options {
    /// As a list, with the gold marked once it is revealed.
    Shown,
    /// The caller shows them.
    Hidden,
}

fn linked_text(case: &Arc<Case>) -> AnyView {
    let opening = Arc::new(Opening::new(&case.record, &case.evidence));
    let mut parts = Vec::new();
    let mut at = 0;
    for (place, target) in
        case.evidence.mentions.iter().filter_map(|mention| Some((mention.place.clone()?, mention.target.clone())))
    {
        let (Some(before), Some(said)) = (case.text.get(at..place.start), case.text.get(place.clone())) else {
            continue;
        };
        let said = said.to_owned();
        let case = Arc::clone(case);
        let opening = Arc::clone(&opening);
        parts.push(before.to_owned().into_any());
        parts.push(match target {
            Target::Absent(name) => {
                view! { <span class="absent" title=text::not_in_record(name)>{said}</span> }.into_any()
            }
            target => {
                let href = move || {
                    app().changed(|address| opening.lead_to(&target, &case.record, &mut address.parameters)).href()
                };
                view! { <a class="mention" href=href>{said}</a> }.into_any()
            }
        });
        at = place.end;
    }
    all(parts.into_iter().chain([case.text.get(at..).unwrap_or_default().to_owned().into_any()]))
}

fn options(question: &Question, revealed: Signal<bool>) -> AnyView {
    let gold = crate::wearableqa::gold_letter(question);
    let option = |(letter, option): &(char, String)| {
        let is_gold = gold == Some(*letter);
        let letter = *letter;
        let is_marked = move || is_gold && revealed.get();
        let mark = move || is_marked().then(|| tag("good", text::gold()));
        view! { <li class:gold=is_marked><b>{letter.to_string()}</b><span>{option.clone()}" "{mark}</span></li> }
            .into_any()
    };
    when(!question.options.is_empty(), || el("ol", "choices", all(question.options.iter().map(option))))
}

pub fn gold_answer(solution: &Solution) -> AnyView {
    match &solution.answer[..] {
        [one] => words("p", "answer", one),
        many => view! { <div class="answer scrolls" tabindex="0" role="group" aria-label=text::gold()>{bullets(many.to_vec())}</div> }.into_any(),
    }
}

/// All that comes with the gold answer.
pub fn workings(solution: &Solution) -> AnyView {
    let part =
        |title: &str, lines: Vec<String>| when(!lines.is_empty(), || all([words("h3", "", title), bullets(lines)]));
    all([
        all(solution.tolerance.iter().map(|tolerance| muted(text::tolerance(tolerance)))),
        part(text::key_points(), solution.key_points.clone()),
        part(text::steps(), solution.steps.iter().map(|(label, value)| format!("{label}: {value}")).collect()),
        all(solution.source.clone().map(|source| details(text::source_data(), move || preformatted(source.clone())))),
    ])
}

pub fn solution(solution: Option<Solution>, revealed: RwSignal<bool>) -> AnyView {
    let Some(solution) = solution else {
        return notice(text::rule_no_gold());
    };
    let shown = move || when(revealed.get(), || group("solution", [gold_answer(&solution), workings(&solution)]));
    all([toggle(text::reveal(), revealed).key("r").on(flip(revealed)), live(shown)])
}

/// A question's kind and premise can tell its answer, so they wait until that is revealed.
fn tags(question: &Question, about: &'static About, revealed: Signal<bool>) -> AnyView {
    let facets = question.facets.clone();
    live(move || {
        let shown = if revealed.get() { about.facets } else { about.plain_facets };
        row(shown.iter().filter_map(|facet| Some(tag("", text::facet_value(facet, facets.get(facet)?)))))
    })
}

/// The record, opened on what the question names and, once the answer is revealed, on what the gold adds.
fn evidence(case: Arc<Case>, revealed: Signal<bool>) -> AnyView {
    let has_more = case.with_gold.is_some();
    let shows_more = Memo::new(move |_| has_more && revealed.get());
    live(move || {
        let evidence = case.with_gold.as_ref().filter(|_| shows_more.get()).unwrap_or(&case.evidence);
        untrack(|| record::view(Arc::clone(&case.record), evidence, None))
    })
}

/// `aside` goes under the question, and `below` under the record. The question can be read while the record loads.
pub fn beside_evidence(
    view: QuestionView,
    shown: Options,
    revealed: Signal<bool>,
    aside: AnyView,
    below: AnyView,
) -> AnyView {
    let QuestionView { from, question, .. } = view;
    let case = RwSignal::new(None::<Arc<Case>>);
    let tags = tags(&question, from.bank.benchmark.about(), revealed);
    let speaker = |role: &str| {
        if role == "assistant" { text::assistant() } else { text::user() }
    };
    let history = all(question.history.iter().map(|turn| {
        el("p", "turn", all([words("b", "", format!("{} ", speaker(&turn.role))), turn.content.clone().into_any()]))
    }));
    let options = when(shown == Options::Shown, || options(&question, revealed));
    let plain = question.text.clone();
    let source = words("p", "muted small", from.describe());
    let text = live(move || case.get().map_or_else(|| plain.clone().into_any(), |case| untrack(|| linked_text(&case))));
    let evidence = load_with_consent(
        move |consent| call::case(from.clone(), question.clone(), consent),
        move |loaded: Case| {
            let loaded = Arc::new(loaded);
            case.set(Some(Arc::clone(&loaded)));
            evidence(loaded, revealed)
        },
    );
    let card = el("article", "card question", all([tags, history, el("p", "asked", text), options, aside, source]));
    group("beside", [card, group("evidence", [evidence, below])])
}
