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
/// The search for slips, one person's record at a time.
#[derive(Clone, Copy)]
struct Searching {
    run: StoredValue<String>,
    known: RwSignal<SlipsView>,
    /// What it would download, once that has been asked.
    bytes: RwSignal<Option<u64>>,
    progress: RwSignal<String>,
    task: Task,
    on_found: Trigger,
}

impl Searching {
    fn ask_size(self) {
        let call = call::record_bytes(self.run.get_value(), self.known.get_untracked().people);
        self.task.start(async move {
            self.bytes.set(Some(self.task.ask(call).await?));
            place::focus_soon("#slips .primary");
            Ok(())
        });
    }

    fn start(self) {
        self.bytes.set(None);
        place::focus_soon("#slips");
        let people = self.known.get_untracked().people;
        self.task.start(async move {
            for (done, person) in people.iter().enumerate() {
                self.progress
                    .set(words().slips_progress(done, people.len()));
                let call = call::find_slips(self.run.get_value(), person.clone());
                self.known.set(self.task.ask(call).await?);
                self.on_found.notify();
            }
            Ok(())
        });
    }
}

#[component]
fn DownloadOffer(search: Searching, bytes: u64) -> impl IntoView {
    let (known, size) = (search.known.get_untracked(), figures::size(bytes));
    view! {
        <p>{words().slips_download(known.waiting, words().n_people(known.people.len()), &size)}</p>
        <button class="primary" on:click=move |_| search.start()>
            {words().download_size(&size)}
        </button>
    }
}

#[component]
fn Tally(known: SlipsView) -> impl IntoView {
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
}

#[component]
fn Search(run: String, known: SlipsView, on_found: Trigger) -> impl IntoView {
    let search = Searching {
        run: StoredValue::new(run),
        known: RwSignal::new(known),
        bytes: RwSignal::default(),
        progress: RwSignal::default(),
        task: Task::new(),
        on_found,
    };
    let offer = move || view! { <button on:click=move |_| search.ask_size()>{words().slips_start()}</button> };
    view! {
        <div id="slips" tabindex="-1">
            <p class="small" role="status">
                {move || view! { <Tally known=search.known.get() /> }}
            </p>
            <div class="screen">
                <Show when=move || search.task.is_running()>
                    <p class="muted">{search.progress}</p>
                </Show>
                <Show when=move || !search.task.is_running() && search.known.read().waiting != 0>
                    <ShowLet some=move || search.bytes.get() fallback=offer let:bytes>
                        <DownloadOffer search bytes />
                    </ShowLet>
                </Show>
                <TaskStatus task=search.task />
            </div>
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
