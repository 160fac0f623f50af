//! The list of a class's attempts, which says which of them count.

use crate::ui::browser;
use crate::ui::prelude::*;
use vitalscope_app::quiz::{Class, Entry};
use vitalscope_words::run_table::minute;

#[component]
fn StudentRow(entry: Entry, class: RwSignal<Class>) -> impl IntoView {
    let Entry {
        result,
        nth,
        attempts,
    } = entry;
    let score = words().one_of(
        figures::rounded(result.points(), 1),
        result.quiz_answers.len(),
    );
    let standing = match (nth, attempts) {
        (_, 1) => words().only_attempt().into(),
        (1, _) => words().attempt_counts(attempts),
        _ => words().attempt_left_out(nth, attempts),
    };
    let begun = result
        .begun
        .map(|time| minute(time + browser::zone_offset()));
    let name = result.student.clone();
    let label = words().remove_student(&name);
    let remove = move |_| {
        if browser::confirm(&words().remove_student_confirm(&result.student)) {
            class.write().remove(&result);
        }
    };
    view! {
        <tr class:muted=nth != 1>
            <th scope="row">{name}</th>
            <td>{score}</td>
            <td>{standing} <small class="block">{begun}</small></td>
            <td>
                <button class="plain screen" aria-label=label on:click=remove>
                    {words().remove_row()}
                </button>
            </td>
        </tr>
    }
}

#[component]
pub fn Students(class: RwSignal<Class>) -> impl IntoView {
    let head = [
        words().run_name(),
        words().score(),
        words().attempt_column(),
        words().remove_row(),
    ]
    .map(String::from);
    let rows = move || {
        let entries = class.read().entries().into_iter();
        entries
            .map(|entry| view! { <StudentRow entry class /> })
            .collect_view()
    };
    view! {
        <section class="card narrow" id="students">
            <h2>{words().students()}</h2>
            <Table caption=words().students() head>
                <Rebuild with=move || class.get() children=move |_| untrack(rows) />
            </Table>
            <p class="muted small">{words().attempts_about()}</p>
        </section>
    }
}
