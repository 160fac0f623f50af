//! Asking which files are one run, where they leave that open.

use super::again;
use crate::ui::prelude::*;

/// More files than this are not grouped one by one.
const MOST_LISTED: usize = 40;

fn group(runs: Vec<usize>) {
    again(|upload| upload.fields.runs = Some(runs));
}

/// Each file comes with the number of the run that it may belong to.
#[component]
pub fn AskForRuns(files: Vec<(String, usize)>) -> impl IntoView {
    let count = files.len();
    let chosen: Vec<_> = files
        .iter()
        .map(|(_, run)| RwSignal::new(run.to_string()))
        .collect();
    let choices: Vec<_> = (0..count.min(MOST_LISTED))
        .map(|run| Choice::new(run.to_string(), words().run_number(run + 1)))
        .collect();
    let selects = files.into_iter().zip(chosen.clone()).map(|((name, _), value)| {
        view! { <Select label=name choices=choices.clone() value on_change=move |run| value.set(run) /> }
    });
    let as_shown = move |_| {
        group(
            chosen
                .iter()
                .map(|run| run.get_untracked().parse().unwrap_or_default())
                .collect(),
        )
    };
    let one_by_one = (count <= MOST_LISTED).then(|| {
        view! {
            <div class="filters">{selects.collect_view()}</div>
            <button on:click=as_shown>{words().use_grouping()}</button>
        }
    });
    view! {
        <section class="card">
            <h2>{words().which_runs()}</h2>
            <p>{words().which_runs_about()}</p>
            <div class="row">
                <button on:click=move |_| group(vec![0; count])>{words().all_one_run()}</button>
                <button on:click=move |_| group(
                    (0..count).collect(),
                )>{words().each_a_run()}</button>
            </div>
            {one_by_one}
        </section>
    }
}
