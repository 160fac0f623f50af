//! A bank's questions, for either benchmark: the list, and one question beside its evidence.

pub mod card;
pub mod list;
pub mod reading;
pub mod solution;

use super::esl::{DraftEditor, draft_for_question};
use super::prelude::*;
use super::wearableqa::prompts::{PromptExport, QuestionPrompt};
use super::wearableqa::{Overview, TermsOfUse};
use crate::benchmark::Benchmark;
use crate::model::BankId;
use crate::service::{BankView, QuestionView};
use card::{OptionList, QuestionBesideRecord};
use list::{List, QuestionList, Stepper};
use reading::TryScorer;
use solution::HiddenSolution;

/// The way back up from a bank.
pub fn crumbs(bank: &BankId) -> Vec<Crumb> {
    match bank.benchmark {
        Benchmark::Esl => vec![
            Crumb::new(Page::Batches.href(), bank.benchmark.title()),
            Crumb::new(Page::Batch(bank.batch.clone()).href(), &bank.batch),
        ],
        Benchmark::WearableQa => Vec::new(),
    }
}

/// A bank's rows, each leading to its question with the list's filters kept.
fn list_of(contents: &BankView, fixed: Option<(&'static str, String)>) -> List {
    let bank = contents.from.bank.clone();
    let facets = bank.benchmark.about().facets.to_vec();
    List::new(
        Arc::clone(&contents.rows),
        facets,
        fixed,
        move |address, id| address.page = Page::Bank(bank.clone(), id.map(str::to_owned)),
    )
}

/// The questions that a bank asks about one person.
#[component]
pub fn PersonQuestions(#[prop(into)] bank: Signal<BankId>, person: String) -> impl IntoView {
    view! {
        <Load call=move || call::rows(bank.get()) let:contents>
            <QuestionList list=list_of(&contents, Some(("person", person.clone()))) />
        </Load>
    }
}

/// What a reader can do with a question, apart from revealing its gold.
#[component]
fn QuestionTools(asked: QuestionView, is_raw: bool, revealed: RwSignal<bool>) -> impl IntoView {
    let QuestionView { from, question, .. } = asked;
    let benchmark = from.bank.benchmark;
    let person = match benchmark {
        Benchmark::Esl => Some(Page::Person(
            from.bank.batch.clone(),
            question.person().into(),
        )),
        Benchmark::WearableQa => is_raw.then(|| Page::Participant(question.person().into())),
    };
    let whole_record = person.map(|page| {
        view! {
            <p>
                <a href=page.href()>{text::whole_record()}</a>
            </p>
        }
    });
    let report = (benchmark == Benchmark::Esl).then(|| {
        let draft = draft_for_question(&from, &question);
        view! {
            <Details summary=text::report_fault()>
                <DraftEditor draft />
            </Details>
        }
    });
    let scorer = question.gold.is_some().then(|| {
        view! {
            <Details summary=text::try_scorer()>
                <TryScorer benchmark question revealed />
            </Details>
        }
    });
    view! {
        {scorer}
        {report}
        {whole_record}
    }
}

#[component]
fn PromptCard(id: String, is_raw: bool) -> impl IntoView {
    view! {
        <div class="card">
            <Details summary=text::the_prompt()>
                <QuestionPrompt id is_raw />
            </Details>
        </div>
    }
}

#[component]
fn OpenQuestion(asked: QuestionView, is_raw: bool) -> impl IntoView {
    let revealed = RwSignal::new(false);
    let from = asked.from.clone();
    let question = asked.question.clone();
    let id = question.id.clone();
    let has_prompt = from.bank.benchmark == Benchmark::WearableQa;
    let below = move || has_prompt.then(|| view! { <PromptCard id=id.clone() is_raw /> });
    view! {
        <QuestionBesideRecord from question revealed below>
            <OptionList question=asked.question.clone() revealed />
            <HiddenSolution solution=asked.solution.clone() revealed />
            <QuestionTools asked is_raw revealed />
        </QuestionBesideRecord>
    }
}

#[component]
fn QuestionScreen(contents: Arc<BankView>, list: List, id: String) -> impl IntoView {
    let bank = contents.from.bank.clone();
    let is_raw = contents.is_raw;
    let mut crumbs = crumbs(&bank);
    crumbs.push(Crumb::new(list.href(None), &bank.name));
    view! {
        <div class="row spread">
            <Heading crumbs title=id.clone() />
            <Stepper list id=id.clone() />
        </div>
        <Load call=move || call::question(bank.clone(), String::new(), id.clone()) let:asked>
            <OpenQuestion asked is_raw />
        </Load>
    }
}

#[component]
fn ListScreen(contents: Arc<BankView>, list: List) -> impl IntoView {
    let bank = &contents.from.bank;
    let is_raw = contents.is_raw;
    let is_wearableqa = bank.benchmark == Benchmark::WearableQa;
    let count = text::question_count(text::count(contents.rows.all.len()));
    let about = format!("{count} · {}", contents.from.describe());
    let export = is_wearableqa.then(|| {
        view! {
            <Details summary=text::export_prompts()>
                <PromptExport list is_raw />
            </Details>
        }
    });
    view! {
        <Heading crumbs=crumbs(bank) title=bank.name.clone() about />
        {(!contents.has_answers).then(|| view! { <p class="notice">{text::withheld_about()}</p> })}
        {is_wearableqa.then(|| view! { <Overview list is_raw /> })}
        <section class="card">
            <h2>{text::questions()}</h2>
            <QuestionList list />
            {export}
        </section>
        {is_wearableqa.then(|| view! { <TermsOfUse /> })}
    }
}

#[component]
fn LoadedBank(contents: Arc<BankView>) -> impl IntoView {
    let list = list_of(&contents, None);
    let open_id =
        Memo::new(
            move |before: Option<&Option<String>>| match &app().address.read().page {
                Page::Bank(_, id) => id.clone(),
                // The bank is being left, and must not draw its list on the way out.
                _ => before.cloned().flatten(),
            },
        );
    // A question opened from the list starts at the top; the next one stays where the reader is.
    let was_list = StoredValue::new(true);
    let screen = move |id: Option<String>| {
        if was_list.get_value() && id.is_some() {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        was_list.set_value(id.is_none());
        let contents = Arc::clone(&contents);
        match id {
            Some(id) => view! { <QuestionScreen contents list id /> }.into_any(),
            None => view! { <ListScreen contents list /> }.into_any(),
        }
    };
    view! { <Rebuild with=move || open_id.get() children=screen /> }
}

#[component]
pub fn BankPage(bank: BankId) -> impl IntoView {
    view! {
        <Load call=move || call::rows(bank.clone()) let:contents>
            <LoadedBank contents=Arc::new(contents) />
        </Load>
    }
}
