//! A quiz for paper: each question with its chart, and then the key.

use super::attempt::{Attempt, address_of, gold_of};
use crate::benchmarks;
use crate::service::QuestionView;
use crate::ui::browser;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::questions::card::OptionList;
use crate::ui::record::profile::Profile;
use crate::ui::timeline::{StillTimeline, readings_table};
use vitalscope_chart::Palette;
use vitalscope_chart::opening::Opening;
use vitalscope_model::working::Outcome;
use vitalscope_model::{Panel, Span};
use vitalscope_scoring::Case;

/// Paper has no crosshair, so the readings that a question is about are listed if they are few.
const MOST_DAYS_LISTED: usize = 45;
const MOST_TRACKS_LISTED: usize = 3;

#[component]
fn Readings(case: Arc<Case>, opening: Opening) -> impl IntoView {
    let events = opening
        .events
        .iter()
        .map(|index| case.record.events[*index].span);
    let with_baseline = events.map(|span| span.union(span.before(7)));
    let span = opening
        .marked
        .iter()
        .copied()
        .chain(with_baseline)
        .reduce(Span::union);
    let mut rows = readings_table(&case.record, &opening.tracks, span.or(case.record.span())?);
    let head = rows.remove(0).join(" · ");
    let are_few =
        (1..=MOST_DAYS_LISTED).contains(&rows.len()) && opening.tracks.len() <= MOST_TRACKS_LISTED;
    let filled = |cell: String| {
        if cell.is_empty() {
            figures::NO_VALUE.into()
        } else {
            cell
        }
    };
    let days = rows.into_iter().map(
        |row| view! { <li>{row.into_iter().map(filled).collect::<Vec<_>>().join(" · ")}</li> },
    );
    are_few.then(|| {
        view! {
            <p class="small">{head}</p>
            <ul class="listed-readings small">{days.collect_view()}</ul>
        }
    })
}

#[component]
fn Evidence(case: Arc<Case>) -> impl IntoView {
    if case.evidence.panel == Panel::Profile {
        return view! { <Profile record=Arc::clone(&case.record) /> }.into_any();
    }
    let opening = Opening::new(&case.record, &case.evidence);
    let title = format!(
        "{} · {}",
        benchmarks::short_name(&case.record.person),
        opening.view.span()
    );
    view! {
        <StillTimeline
            title
            record=Arc::clone(&case.record)
            opening=opening.clone()
            palette=Palette::for_print()
        />
        <Readings case opening />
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
