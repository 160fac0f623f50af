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
    // All that a row shows, so that one is drawn again only when it has changed.
    let key = |Entry {
                   result,
                   nth,
                   attempts,
               }: &Entry| {
        (
            result.attempt.clone(),
            result.student.clone(),
            result.points().to_bits(),
            *nth,
            *attempts,
        )
    };
    view! {
        <section class="card narrow" id="students">
            <h2>{words().students()}</h2>
            <Table caption=words().students() head>
                <For each=move || class.read().entries() key=key let:entry>
                    <StudentRow entry class />
                </For>
            </Table>
            <p class="muted small">{words().attempts_about()}</p>
        </section>
    }
}
