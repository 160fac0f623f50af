//! A bank's questions, for any benchmark: the list, and one question beside its evidence.

mod ask;
pub mod card;

mod evidence;
pub mod reading;
mod sent;
pub mod solution;
pub mod steps;
mod subsets;
pub mod trace;
pub mod working;

use super::list::{List, ListSetup, QuestionList, RowBar};
use super::prelude::*;
use super::screens::screens_of;
use crate::ui::client;
use crate::ui::load::Load;
use crate::ui::task::HeadStart;
use crate::ui::tidy::QuestionTable;
use ask::AskModel;
use card::{OptionList, QuestionBesideRecord};
use leptos::context::Provider;
use reading::TryScorer;
use solution::HiddenSolution;
use subsets::{MakeSubset, SubsetCard, kept_picks};
use vitalscope_app::benchmarks;
use vitalscope_app::service::listing::Rows;
use vitalscope_app::service::{BankView, QuestionView};
use vitalscope_model::BankId;
use vitalscope_scoring::subset;
use working::{WorkingOf, revealed_in_address};

/// A bank's rows, each leading to its question with the list's filters kept.
fn list_of(contents: &BankView, fixed: Option<(&'static str, String)>) -> List {
    let bank = contents.from.bank.clone();
    let facets = [benchmarks::about(&bank).facets, &["working"]].concat();
    let open = move |address: &mut Address, rows: &Rows, row: Option<usize>| {
        address.page = Page::Bank(bank.clone(), row.map(|row| rows.all[row].id.clone()));
    };
    let setup = ListSetup::new(
        Arc::clone(&contents.rows),
        contents.from.clone(),
        facets,
        Box::new(open),
    );
    List::new(ListSetup { fixed, ..setup })
}

/// The questions that a bank asks about one person.
#[component]
pub fn PersonQuestions(bank: BankId, person: String) -> impl IntoView {
    view! {
        <Load call=move || call::rows(bank.clone()) let:contents>
            <QuestionList list=list_of(&contents, Some(("person", person.clone()))) />
        </Load>
    }
}

/// What a reader can do with a question, apart from revealing its gold.
#[component]
fn QuestionTools(asked: QuestionView, revealed: RwSignal<bool>) -> impl IntoView {
    let QuestionView { from, question, .. } = asked;
    let screens = screens_of(benchmarks::about(&from.bank));
    let whole_record = screens.record_page(&from, question.person()).map(|page| {
        view! {
            <p>
                <a href=page.href()>{words().whole_record()}</a>
            </p>
        }
    });
    let own_tools = screens.question_tools(&from, &question);
    let bank = from.bank;
    let (own_bank, own_question) = (bank.clone(), question.clone());
    let ask = view! {
        <Details summary=words().ask_a_model() keep="ask">
            <AskModel bank=own_bank question=own_question revealed />
        </Details>
    };
    let scorer = question.gold.is_some().then(|| {
        view! {
            <Details summary=words().try_scorer() keep=format!("scorer {}", question.id)>
                <TryScorer bank question revealed />
            </Details>
        }
    });
    view! {
        {ask}
        {scorer}
        {own_tools}
        {whole_record}
    }
}

#[component]
fn OpenQuestion(asked: QuestionView) -> impl IntoView {
    let revealed = revealed_in_address();
    let from = asked.from.clone();
    let question = asked.question.clone();
    let screens = screens_of(benchmarks::about(&from.bank));
    let shown = asked.clone();
    let below = move || screens.below_record(&shown.from, &shown.question);
    let for_tools = asked.clone();
    let tools = move || view! { <QuestionTools asked=for_tools.clone() revealed /> };
    view! {
        <QuestionBesideRecord from question revealed below tools is_heading=true>
            <OptionList asked=asked.clone() revealed />
            <HiddenSolution solution=asked.solution.clone() revealed>
                <WorkingOf revealed reveal=revealed />
            </HiddenSolution>
        </QuestionBesideRecord>
    }
}

fn title_of(bank: &BankId) -> String {
    match subset::split(&bank.name) {
        (whole, Some(subset)) => format!("{whole}{}{}", subset::SEPARATOR, subset.short_name()),
        (whole, None) => whole.into(),
    }
}

#[component]
fn QuestionScreen(contents: Arc<BankView>, list: List, id: String) -> impl IntoView {
    let bank = contents.from.bank.clone();

    let crumbs = screens_of(benchmarks::about(&bank)).crumbs(&bank);
    view! {
        <RowBar list id=id.clone() crumbs name=title_of(&bank) />
        <Load call=move || call::question(bank.clone(), String::new(), id.clone()) let:asked>
            <OpenQuestion asked />
        </Load>
    }
}

#[component]
fn ListScreen(contents: Arc<BankView>, list: List) -> impl IntoView {
    let bank = &contents.from.bank;

    let screens = screens_of(benchmarks::about(bank));
    let count = words().question_count(figures::count(contents.rows.all.len()));
    let about = words().source_after(count, &contents.from);
    let is_subset = subset::of(bank).is_some();
    let picks = kept_picks(bank);
    let make_subset =
        (!is_subset).then(|| view! { <MakeSubset contents=Arc::clone(&contents) list picks /> });
    let lacks_words = contents.rows.all.iter().any(|row| row.text.is_empty());
    let (own_bank, from) = (bank.clone(), contents.from.clone());
    let controls = view! {
        <div class="quiet">
            {make_subset}
            <Details summary=words().export() keep="bank exports">
                <QuestionTable bank=own_bank list />
                {lacks_words.then(|| view! { <p class="muted">{words().table_lacks_words()}</p> })}
                {screens.list_exports(list, &from)}
            </Details>
            {screens.list_tools(list, &contents.from)}
            <a href=Address::of_profile(bank).href()>{words().bank_profile()}</a>
            <a href=Address::of_run_on(bank).href()>{words().run_a_model_here()}</a>
        </div>
    };
    view! {
        <Heading crumbs=screens.crumbs(bank) title=title_of(bank) about />
        <FoldedOnPhones summary=words().bank_controls()>{controls}</FoldedOnPhones>
        {is_subset.then(|| view! { <SubsetCard bank=bank.clone() has_answers=contents.has_answers /> })}
        {(!contents.has_answers).then(|| view! { <p class="notice">{words().withheld_about()}</p> })}
        <section class="card">
            <h2 class="unseen">{words().questions()}</h2>
            {screens.above_list(list)}
            <Provider value=picks>
                <QuestionList list />
            </Provider>
        </section>
        {screens.below_list()}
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

/// On a link to a question, asks for its record together with its bank.
fn start_early() -> HeadStart {
    let (opened, task) = (app().page(), Task::new());
    if let Page::Bank(bank, Some(id)) = opened.clone() {
        // The question's own screen meets any failure again, and tells of it.
        task.start(async move {
            let _watching = client::watch_first_call(task.progress);
            task.ask(call::start_early(bank, id)).await
        });
    }
    Effect::new(move || {
        if app().address.read().page != opened {
            task.stop();
        }
    });
    HeadStart(task)
}

#[component]
pub fn BankPage(bank: BankId) -> impl IntoView {
    let call = move || {
        app().wording_loaded.track();
        call::rows(bank.clone())
    };
    view! {
        <Provider value=start_early()>
            <Load call let:contents>
                <LoadedBank contents=Arc::new(contents) />
            </Load>
        </Provider>
    }
}
