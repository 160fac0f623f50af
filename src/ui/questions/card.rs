//! One question, with each thing that it mentions a link, and the record beside it.

use super::evidence::QuestionRecord;
use super::working::OpenCase;
use crate::ui::browser::place;
use crate::ui::prelude::*;
use crate::ui::timeline::Highlight;
use vitalscope_app::address::timeline::lead_to;
use vitalscope_app::benchmarks;
use vitalscope_app::service::QuestionView;
use vitalscope_chart::opening::Opening;
use vitalscope_model::{Provenance, Question, Target};
use vitalscope_scoring::{About, Case};

/// Dates are not broken at their hyphens, up to this length, which is that of a range and fits a phone.
const LONGEST_UNBROKEN: usize = 26;

/// Words of a question that name something. They lead to it, or say that the record lacks it.
#[component]
fn Mention(
    phrase: String,
    target: Target,
    case: Arc<Case>,
    opening: Arc<Opening>,
) -> impl IntoView {
    if let Some(absence) = words().absence(&target) {
        return view! {
            <span class="absent" title=absence>
                {phrase}
            </span>
        }
        .into_any();
    }
    let is_kept_whole = matches!(target, Target::Days(_)) && phrase.len() <= LONGEST_UNBROKEN;
    let href = move || {
        app()
            .changed(|address| lead_to(&opening, &target, &case.record, &mut address.parameters))
            .href()
    };
    view! {
        <a class="mention" class:unbroken=is_kept_whole href=href>
            {phrase}
        </a>
    }
    .into_any()
}

#[component]
fn LinkedText(case: Arc<Case>, about: &'static About) -> impl IntoView {
    let opening = Arc::new(Opening::new(&case.record, &case.evidence));
    let mut parts = Vec::new();
    let mut at = 0;
    for mention in &case.evidence.mentions {
        let Some(place) = &mention.place else {
            continue;
        };
        let (Some(before), Some(phrase)) =
            (case.text.get(at..place.start), case.text.get(place.clone()))
        else {
            continue;
        };
        parts.push(view! {
            {before.to_owned()}
            <Mention
                phrase=phrase.to_owned()
                target=mention.target.clone()
                case=Arc::clone(&case)
                opening=Arc::clone(&opening)
            />
        });
        at = place.end;
    }
    let text = case.text.get(at..).unwrap_or_default().to_owned();
    view! {
        {parts}
        <PlainText text about />
    }
}

/// What only says in which form to answer is set apart from the question's own words.
#[component]
pub fn PlainText(text: String, about: &'static About) -> impl IntoView {
    let (own, instruction) = about.split_instruction(&text);
    view! {
        {own.to_owned()}
        <span class="instruction">{instruction.to_owned()}</span>
    }
}

/// A question's words as the heading of its screen, which then has the focus.
#[component]
pub fn AskedHeading(question: Question, children: Children) -> impl IntoView {
    name_tab(&figures::shortened(
        if question.text.is_empty() {
            &question.id
        } else {
            &question.text
        },
        70,
    ));
    place::focus_if_lost("h1.asked");
    view! {
        <h1 class="asked" tabindex="-1">
            {children()}
        </h1>
    }
}

/// The options of a multiple-choice question, with the gold marked once it is revealed.
#[component]
pub fn OptionList(asked: QuestionView, #[prop(into)] revealed: Signal<bool>) -> impl IntoView {
    let gold = asked.gold_option().map(|(letter, _)| *letter);
    let question = asked.question;
    let has_options = !question.options.is_empty();
    let options = question.options.into_iter().map(|(letter, option)| {
        let is_marked = move || gold == Some(letter) && revealed.get();
        let mark =
            move || is_marked().then(|| view! { <span class="tag good">{words().gold()}</span> });
        view! {
            <li class:gold=is_marked>
                <b>{letter.to_string()}</b>
                <span>{option} " " {mark}</span>
            </li>
        }
    });
    has_options.then(|| view! { <ol class="choices">{options.collect_view()}</ol> })
}

/// A question's kind and premise can tell its answer, so they wait until that is revealed.
#[component]
fn FacetTags(question: Question, about: &'static About, revealed: Signal<bool>) -> impl IntoView {
    let tags = move || {
        let shown = if revealed.get() {
            about.facets
        } else {
            about.plain_facets
        };
        let mut tags = Vec::new();
        for facet in shown {
            if let Some(value) = question.facets.get(facet) {
                tags.push(view! { <span class="tag">{words().facet_value(facet, value)}</span> });
            }
        }
        tags
    };
    view! { <div class="row">{tags}</div> }
}

/// The turns of the conversation that come before a question.
#[component]
fn History(question: Question) -> impl IntoView {
    let turns = question.history.into_iter().map(|turn| {
        let speaker = if turn.role == "assistant" {
            words().assistant()
        } else {
            words().user()
        };
        view! {
            <p class="turn">
                <b>{speaker} " "</b>
                {turn.content}
            </p>
        }
    });
    turns.collect_view()
}

/// A question and its children on one side, and the record on the other. The question can be read
/// while the record loads.
#[component]
pub fn QuestionBesideRecord(
    from: Provenance,
    question: Question,
    #[prop(into)] revealed: Signal<bool>,
    /// What stands under the record.
    #[prop(optional, into)]
    below: ViewFn,
    /// What else can be done with the question. On a phone it follows the record.
    #[prop(optional, into)]
    tools: Option<ViewFn>,
    /// Whether the question's words are the screen's heading.
    #[prop(optional)]
    is_heading: bool,
    children: Children,
) -> impl IntoView {
    let loaded = RwSignal::new(None::<Arc<Case>>);
    provide_context(OpenCase(loaded));
    let highlight = Highlight::default();
    provide_context(highlight);
    let about = benchmarks::about(&from.bank);
    let text = match question.text.as_str() {
        "" => words().facet_value(
            "category",
            question.facets.get("category").unwrap_or(&question.id),
        ),
        text => text.into(),
    };
    let asked = move || match loaded.get() {
        Some(case) => view! { <LinkedText case about /> }.into_any(),
        None => view! { <PlainText text=text.clone() about /> }.into_any(),
    };
    let asked = match is_heading {
        true => view! { <AskedHeading question=question.clone()>{asked}</AskedHeading> }.into_any(),
        false => view! { <p class="asked">{asked}</p> }.into_any(),
    };
    let source = format!("{} · {}", question.id, words().source_of(&from));
    let cards = view! {
        <article class="card question">
            <FacetTags question=question.clone() about revealed />
            <History question=question.clone() />
            {asked}
            {children()}
        </article>
        <div class="question-tools" class:card=tools.is_some()>
            {tools.as_ref().map(ViewFn::run)}
            <p class="muted small source">{source}</p>
        </div>
    };
    let on_load = Callback::new(move |case: Arc<Case>| {
        highlight
            .question
            .set(Some(about.split_instruction(&case.text).0.into()));
        loaded.set(Some(case));
    });
    view! {
        <div class="beside">
            <div class="question-side">{cards}</div>
            <div class="evidence">
                <QuestionRecord from question revealed on_load />
                {below.run()}
            </div>
        </div>
    }
}
