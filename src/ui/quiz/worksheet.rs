//! A quiz for paper: each question with its chart, and then the key.

use super::attempt::{Attempt, address_of, gold_of};
use crate::ui::browser;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::questions::card::OptionList;
use crate::ui::record::profile::Profile;
use crate::ui::timeline::{StillTimeline, readings_table};
use vitalscope_app::benchmarks;
use vitalscope_app::service::QuestionView;
use vitalscope_chart::Palette;
use vitalscope_chart::needs::Needs;
use vitalscope_chart::opening::Opening;
use vitalscope_model::working::Outcome;
use vitalscope_model::{Exam, LabResult, Panel};
use vitalscope_scoring::Case;

/// Paper has no crosshair, so the readings that a question needs are listed, up to so many.
const MOST_READINGS: usize = 400;
/// More columns than this need the page's whole width.
const MOST_TRACKS_IN_A_LIST: usize = 3;

#[component]
fn Readings(case: Arc<Case>, needs: Needs) -> impl IntoView {
    let mut rows = Vec::new();
    for span in &needs.spans {
        let table = readings_table(&case.record, &needs.tracks, *span);
        let headings = usize::from(!rows.is_empty());
        rows.extend(table.into_iter().skip(headings));
    }
    if rows.len() < 2 {
        return ().into_any();
    }
    let head = rows.remove(0);
    let count = rows
        .iter()
        .flat_map(|row| &row[1..])
        .filter(|cell| !cell.is_empty())
        .count();
    if count > MOST_READINGS {
        let note = case
            .working
            .as_ref()
            .map(|_| words().too_many_readings(figures::count(count)));
        return view! { <p class="muted small">{note}</p> }.into_any();
    }
    for cell in rows.iter_mut().flatten().filter(|cell| cell.is_empty()) {
        *cell = figures::NO_VALUE.into();
    }
    if head.len() > MOST_TRACKS_IN_A_LIST + 1 {
        return view! { <div class="small"><TextTable caption=words().readings() head rows /></div> }.into_any();
    }
    let days = rows
        .into_iter()
        .map(|row| view! { <li>{row.join(" · ")}</li> });
    view! {
        <p class="small">{head.join(" · ")}</p>
        <ul class="listed-readings small">{days.collect_view()}</ul>
    }
    .into_any()
}

/// Every result of an exam that the question is about as a whole.
#[component]
fn ExamResults(exam: Exam) -> impl IntoView {
    let results = exam.results.into_iter().map(|result| {
        let name = words().indicator_name(&result.key);
        let LabResult {
            value, unit, range, ..
        } = result;
        view! { <li>{format!("{name} · {value} {unit} ({range})")}</li> }
    });
    view! {
        <p class="small">{format!("{} · {}", words().exams(), exam.day)}</p>
        <ul class="listed-results small">{results.collect_view()}</ul>
    }
}

#[component]
fn Evidence(case: Arc<Case>) -> impl IntoView {
    if case.evidence.panel == Panel::Profile {
        return view! { <Profile record=Arc::clone(&case.record) /> }.into_any();
    }
    let opening = Opening::new(&case.record, &case.evidence);
    let needs = Needs::of(&case.record, &opening, case.working.as_ref());
    let exams = needs.exams.iter().map(|index| {
        view! { <ExamResults exam=case.record.exams[*index].clone() /> }
    });
    let exams = exams.collect_view();
    let title = format!(
        "{} · {}",
        benchmarks::short_name(&case.record.person),
        opening.view.span()
    );
    view! {
        <StillTimeline
            title
            record=Arc::clone(&case.record)
            opening
            palette=Palette::for_print()
        />
        <Readings case needs />
        {exams}
    }
    .into_any()
}

/// Gives its children the question's record.
#[component]
fn WithCase<V: IntoView + 'static>(
    asked: QuestionView,
    children: impl Fn(Case) -> V + Send + 'static,
) -> impl IntoView {
    view! {
        <Load
            call=move || call::case(asked.from.clone(), asked.question.clone(), true)
            children=children
        />
    }
}

#[component]
fn Exercise(asked: QuestionView) -> impl IntoView {
    let (text, _) = benchmarks::about(&asked.from.bank).split_instruction(&asked.question.text);
    view! {
        <li>
            <p class="asked">{text.to_owned()}</p>
            <OptionList asked=asked.clone() revealed=false />
            <WithCase asked=asked.clone() let:case>
                <Evidence case=Arc::new(case) />
            </WithCase>
            <p class="blank">{words().answer_line()}</p>
        </li>
    }
}

#[component]
fn KeyEntry(asked: QuestionView) -> impl IntoView {
    let steps = |case: Case| {
        let working = case
            .working
            .filter(|working| matches!(working.outcome, Outcome::Agrees | Outcome::Measured))?;
        let mut lines = words().numbered(&working.steps);
        lines.push(words().verdict(&working));
        Some(
            lines
                .into_iter()
                .map(|line| view! { <p class="small">{line}</p> })
                .collect_view(),
        )
    };
    view! {
        <li>
            <strong>{gold_of(&asked).join("; ")}</strong>
            <WithCase asked children=steps />
        </li>
    }
}

#[component]
fn Sheets(questions: Vec<QuestionView>) -> impl IntoView {
    let source = words().source_of(&questions.first()?.from);
    let credit = words().credit(benchmarks::about(&questions[0].from.bank));
    let exercises = questions
        .iter()
        .map(|asked| view! { <Exercise asked=asked.clone() /> });
    let key = questions
        .iter()
        .map(|asked| view! { <KeyEntry asked=asked.clone() /> });
    Some(view! {
        <section class="card worksheet">
            <p class="blank">{words().name_line()}</p>
            <ol>{exercises.collect_view()}</ol>
            <p class="muted small">{format!("{source} · {credit}")}</p>
        </section>
        <section class="card worksheet key">
            <h2>{words().answer_key()}</h2>
            <ol>{key.collect_view()}</ol>
        </section>
    })
}

#[component]
pub fn Worksheet(attempt: Attempt) -> impl IntoView {
    let crumbs = vec![Crumb::new(
        untrack(|| address_of(0)).href(),
        words().nav_quiz(),
    )];
    view! {
        <div class="narrow">
            <div class="row spread">
                <Heading crumbs title=words().worksheet() />
                <div class="row screen">
                    <span class="muted">{words().worksheet_about()}</span>
                    <button class="primary" on:click=|_| browser::print()>
                        {words().print()}
                    </button>
                </div>
            </div>
            <Load call=move || call::quiz_questions(attempt.settings.get_value()) let:questions>
                <Sheets questions />
            </Load>
        </div>
    }
}
