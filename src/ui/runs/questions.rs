//! The questions of a bank, each with how every run did on it.

use crate::ui::browser::place;
use crate::ui::list::{self, List, ListSetup, QuestionList};
use crate::ui::prelude::*;
use vitalscope_app::benchmarks;
use vitalscope_app::service::RunsView;
use vitalscope_words::run_table::RunTable;

/// It opens on the questions where the runs differ.
pub fn question_list(runs: &RunsView) -> List {
    let facets = [&["runs"], benchmarks::about(&runs.from.bank).facets].concat();
    let setup = ListSetup::new(
        Arc::clone(&runs.rows),
        runs.from.clone(),
        facets,
        list::as_item(),
    );
    let do_differ = runs
        .rows
        .values("runs")
        .iter()
        .any(|value| value == "differ");
    List::new(ListSetup {
        opening: do_differ.then_some(("runs", "differ")),
        ..setup
    })
}

/// Goes to the questions behind one run's figure.
pub fn show_items(list: List, run: &str, filter: &[(String, String)]) {
    app().go(untrack(|| list.address_of_only(filter)).with("run", run));
    place::jump_soon("#shared");
}

/// A square for each run, in the table's order. That of the run in the address is ringed.
fn squares(runs: &RunsView, table: &RunTable, row: usize) -> AnyView {
    let chosen = app()
        .address
        .read_untracked()
        .parameters
        .get("run")
        .map(str::to_owned);
    let (mut squares, mut right, mut answered) = (Vec::new(), 0, 0);
    for line in &table.lines {
        let score = runs
            .lines
            .iter()
            .position(|own| own.id == line.id)
            .and_then(|run| runs.scores[run][row]);
        let class = match score {
            None => "square",
            Some(1.0..) => "square right",
            Some(0.5..) => "square partial",
            Some(_) => "square wrong",
        };
        answered += usize::from(score.is_some());
        right += usize::from(score >= Some(1.0));
        let title = format!(
            "{}: {}",
            line.name,
            figures::rounded(score.unwrap_or(f64::NAN), 2)
        );
        squares.push(view! { <i class=class class:ringed=chosen.as_ref() == Some(&line.id) title=title></i> });
    }
    view! {
        <span class="squares" aria-hidden="true">
            {squares}
        </span>
        <strong class="small">{words().right_in(right, answered)}</strong>
    }
    .into_any()
}

#[component]
pub fn SharedQuestions(runs: Arc<RunsView>, table: Memo<RunTable>, list: List) -> impl IntoView {
    let more = Callback::new(move |row| squares(&runs, &table.read_untracked(), row));
    view! {
        <section class="card" id="shared" tabindex="-1">
            <h2>{words().shared_questions()}</h2>
            <p class="muted small">{words().shared_about()}</p>
            <QuestionList list more />
        </section>
    }
}
