//! A class's results on a quiz, question by question, beside a model's run.

use super::attempt::{Attempt, address_of, gold_of};
use super::review::{GivenCell, QuestionCell};
use super::students::Students;
use crate::ui::browser::{self, FileButton, place};
use crate::ui::client;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_app::AppError;
use vitalscope_app::quiz::{Class, ClassTally};
use vitalscope_app::quiz::{Given, QuizResult};
use vitalscope_app::service::{QuestionView, RunNote, decode, table_of};
use vitalscope_message::{Error, Result};
use web_sys::File;

/// A run's name, and what it gave for each question.
type Model = (String, Vec<Option<Given>>);

#[component]
fn QuestionRow(
    asked: QuestionView,
    index: usize,
    class: Arc<Vec<QuizResult>>,
    model: Option<Model>,
) -> impl IntoView {
    let tally = ClassTally::new(&class, index);
    let unmarked = (tally.unmarked > 0)
        .then(|| view! { <small>{words().class_unmarked(tally.unmarked)}</small> });
    let wrong = tally
        .commonest_wrong
        .map(|(answer, count)| format!("{answer} ({count})"));
    let model = model.map(
        |(label, given)| view! { <GivenCell label given=given.get(index).cloned().flatten() /> },
    );
    let gold = gold_of(&asked).join("; ");
    view! {
        <tr>
            <QuestionCell asked number=index + 1 />
            <td data-label=words().class_right()>
                <strong>{words().one_of(tally.right, class.len())}</strong>
                <BarTrack share=tally.right as f64 / class.len() as f64 />
                {unmarked}
            </td>
            <td data-label=words().commonest_wrong()>
                <span class="clamp">{wrong}</span>
            </td>
            <td data-label=words().gold()>
                <span class="clamp">{gold}</span>
            </td>
            {model}
        </tr>
    }
}

#[component]
fn ByQuestion(
    questions: Vec<QuestionView>,
    class: Arc<Vec<QuizResult>>,
    model: Option<Model>,
) -> impl IntoView {
    let head = [
        words().question(),
        words().class_right(),
        words().commonest_wrong(),
        words().gold(),
    ];
    let head: Vec<_> = head
        .into_iter()
        .map(String::from)
        .chain(model.clone().map(|(name, _)| name))
        .collect();
    let rows = questions
        .into_iter()
        .enumerate()
        .map(move |(index, asked)| {
            view! { <QuestionRow asked index class=Arc::clone(&class) model=model.clone() /> }
        });
    view! {
        <Table caption=words().class_results() head>
            {rows.collect_view()}
        </Table>
    }
}

/// `runs` are this browser's runs of the quiz's bank.
#[component]
fn Results(
    attempt: Attempt,
    questions: Vec<QuestionView>,
    class: Arc<Vec<QuizResult>>,
    runs: Vec<RunNote>,
) -> impl IntoView {
    let length = questions.len();
    let mean = class.iter().map(QuizResult::points).sum::<f64>() / class.len() as f64;
    let hardest = (0..length)
        .min_by_key(|index| ClassTally::new(&class, *index).right)
        .unwrap_or_default();
    let summary = format!(
        "{} {}",
        words().class_summary(class.len(), figures::rounded(mean, 1), length),
        words().class_hardest(hardest + 1)
    );

    let mut choices = vec![Choice::new("", words().no_run())];
    choices.extend(runs.iter().map(|note| Choice::new(&note.id, &note.name)));
    let wanted = app().parameter("run");
    let newest = runs.first().map(|note| note.id.clone());
    let value = Memo::new(move |_| wanted.get().or(newest.clone()).unwrap_or_default());
    let picker = match runs.is_empty() {
        true => view! { <p class="muted small">{words().no_run_to_show()}</p> }.into_any(),
        false => view! {
            <Select
                label=words().beside_run()
                choices
                value
                on_change=|run| app().set("run", Some(run))
            />
        }
        .into_any(),
    };
    let table = move |run: String| {
        let (questions, class) = (questions.clone(), Arc::clone(&class));
        let Some(RunNote { name, .. }) = runs.iter().find(|note| note.id == run).cloned() else {
            return view! { <ByQuestion questions class model=None /> }.into_any();
        };
        let ids: Vec<_> = questions
            .iter()
            .map(|asked| asked.question.id.clone())
            .collect();
        view! {
            <Load
                call=move || call::run_on_quiz(run.clone(), attempt.settings.get_value(), ids.clone())
                let:given
            >
                <ByQuestion
                    questions=questions.clone()
                    class=Arc::clone(&class)
                    model=Some((name.clone(), given))
                />
            </Load>
        }
        .into_any()
    };
    view! {
        <section class="card review" id="class" tabindex="-1">
            <div class="row spread">
                <p class="verdict">{summary}</p>
                {picker}
            </div>
            <Rebuild with=move || value.get() children=table />
        </section>
    }
}

#[component]
fn LoadedClass(
    attempt: Attempt,
    questions: Vec<QuestionView>,
    class: RwSignal<Class>,
    notes: Vec<RunNote>,
) -> impl IntoView {
    let from = &questions.first()?.from;
    let table = table_of(&from.bank, &from.origin);
    let runs: Vec<_> = notes
        .into_iter()
        .filter(|note| note.score.is_some() && note.table() == table && note.bank == from.bank)
        .collect();
    let results = move |class: Vec<QuizResult>| {
        (!class.is_empty()).then(|| view! { <Results attempt questions=questions.clone() class=Arc::new(class) runs=runs.clone() /> })
    };
    Some(view! { <Rebuild with=move || class.read().counted() children=results /> })
}

/// Gives the reason for each file that was refused.
fn add_results(class: &mut Class, results: Vec<Result<QuizResult>>, files: &[File]) -> Vec<Error> {
    let mut refused = Vec::new();
    for (result, file) in results.into_iter().zip(files) {
        match result.map(|result| class.add(result)) {
            Ok(true) => {}
            Ok(false) => refused.push(AppError::ResultOfOtherQuiz { file: file.name() }.into()),
            Err(error) => refused.push(error),
        }
    }
    refused
}

#[component]
pub fn ClassPage(attempt: Attempt) -> impl IntoView {
    let class = kept(
        format!("class {}", attempt.name.get_value()),
        Class::default(),
    );
    let refusals = RwSignal::new(Vec::new());
    let task = Task::new();
    let take = move |files: Vec<File>| {
        let call = call::quiz_results(attempt.settings.get_value());
        task.start(async move {
            let results: Vec<Result<QuizResult>> =
                decode(&client::send(call.0, &files, Some(task.progress)).await?)?;
            refusals.set(add_results(&mut class.write(), results, &files));
            place::focus_soon("#class");
            Ok(())
        });
    };
    browser::take_drops(take);
    let clear = move |_| {
        if browser::confirm(words().clear_class_confirm()) {
            class.set(Class::default());
        }
    };
    let questions =
        move || call::questions_of(attempt.settings.get_value(), class.read_untracked().ids());
    let crumbs = vec![Crumb::new(
        untrack(|| address_of(0)).href(),
        words().nav_quiz(),
    )];
    view! {
        <div class="row spread page-top">
            <Heading crumbs title=words().class_results() about=words().class_about() />
            <div class="row screen">
                <FileButton
                    label=words().choose_results()
                    primary=true
                    multiple=true
                    on_pick=take
                />
                <Show when=move || !class.read().is_empty()>
                    <button on:click=clear>{words().clear_class()}</button>
                </Show>
            </div>
        </div>
        <TaskStatus task />
        <For each=move || refusals.get() key=Error::to_string let:error>
            <ErrorLine message=error.message />
        </For>
        <Show
            when=move || !class.read().is_empty()
            fallback=|| view! { <Empty message=words().no_results_yet() /> }
        >
            <Load call=questions let:questions>
                <Load call=call::run_notes let:notes>
                    <LoadedClass attempt questions=questions.clone() class notes />
                </Load>
            </Load>
            <Students class />
        </Show>
    }
}
