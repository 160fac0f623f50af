//! The slips that a run's wrong replies fit: the offer to look for them, and their totals.

use super::drill::{FacetButton, show_tab};
use crate::ui::browser::place;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_app::service::SlipsView;

#[component]
fn SlipTable(view: SlipsView) -> impl IntoView {
    let is_empty = view.totals.is_empty();
    let head = [
        words().facet_name("slip"),
        words().items().into(),
        words().slips_lost().into(),
    ];
    let rows = view.totals.into_iter().map(|total| view! {
        <tr>
            <th scope="row">
                <FacetButton label=words().slip_phrase(&total.slip) facet="slip" value=total.slip />
            </th>
            <td>{figures::count(total.items)}</td>
            <td>{figures::points(total.lost)}</td>
        </tr>
    });
    (!is_empty).then(|| {
        view! {
            <section class="card">
                <h2>{words().slips_title()}</h2>
                <p class="muted">{words().slips_about()}</p>
                <Table caption=words().slips_title() head>
                    {rows.collect_view()}
                </Table>
            </section>
        }
    })
}

#[component]
pub fn SlipTotals(run: String, slips_found: Trigger) -> impl IntoView {
    let call = move || {
        slips_found.track();
        call::slips(run.clone())
    };
    view! {
        <Load call let:view>
            <SlipTable view />
        </Load>
    }
}

/// The records are large, so it states their size and waits before it fetches them.
#[component]
fn Search(run: String, known: SlipsView, on_found: Trigger) -> impl IntoView {
    let run = StoredValue::new(run);
    let known = RwSignal::new(known);
    let bytes = RwSignal::new(None::<u64>);
    let task = Task::new();
    let people = move || known.read_untracked().people.clone();
    let ask_size = move |_| {
        task.start(async move {
            bytes.set(Some(
                task.ask(call::record_bytes(run.get_value(), people()))
                    .await?,
            ));
            place::focus_soon("#slips .primary");
            Ok(())
        });
    };
    let progress = RwSignal::new(String::new());
    let start = move |_| {
        bytes.set(None);
        place::focus_soon("#slips");
        task.start(async move {
            let people = people();
            for (done, person) in people.iter().enumerate() {
                progress.set(words().slips_progress(done, people.len()));
                known.set(
                    task.ask(call::find_slips(run.get_value(), person.clone()))
                        .await?,
                );
                on_found.notify();
            }
            Ok(())
        });
    };
    let offer = move || {
        let known = known.read();
        if task.is_running() {
            return view! { <p class="muted">{progress}</p> }.into_any();
        }
        match bytes.get() {
            _ if known.waiting == 0 => ().into_any(),
            None => view! { <button on:click=ask_size>{words().slips_start()}</button> }.into_any(),
            Some(bytes) => {
                let size = figures::size(bytes);
                view! {
                    <p>
                        {words()
                            .slips_download(
                                known.waiting,
                                words().n_people(known.people.len()),
                                &size,
                            )}
                    </p>
                    <button class="primary" on:click=start>
                        {words().download_size(&size)}
                    </button>
                }
                .into_any()
            }
        }
    };
    let tally = move || {
        let known = known.read();
        let found: usize = known.totals.iter().map(|total| total.items).sum();
        let tally = (known.checked > 0).then(|| words().slips_tally(known.checked, found))?;
        Some(match found {
            0 => tally.into_any(),
            _ => view! {
                <button class="plain" on:click=|_| show_tab("slices")>
                    {tally}
                    " →"
                </button>
            }
            .into_any(),
        })
    };
    view! {
        <div id="slips" tabindex="-1">
            <p class="small" role="status">
                {tally}
            </p>
            <div class="screen">{offer} <TaskStatus task /></div>
        </div>
    }
}

/// Nothing, for a run with no wrong reply that could fit a slip. `on_found` fires whenever more
/// items have theirs.
#[component]
pub fn SlipSearch(run: String, on_found: Trigger) -> impl IntoView {
    let run = StoredValue::new(run);
    view! {
        <Load call=move || call::slips(run.get_value()) let:known>
            {(known.waiting + known.checked > 0)
                .then(|| view! { <Search run=run.get_value() known on_found /> })}
        </Load>
    }
}
