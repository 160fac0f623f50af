//! The list of batches, and one batch with its people and banks.

use super::pages;
use super::people::People;
use super::practice::PracticeCard;
use crate::ui::browser::preference;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_app::esl::ABOUT;
use vitalscope_app::esl::loader::BatchView;
use vitalscope_app::esl::manifest::Batch;
use vitalscope_source::made;

/// The way back up to a batch.
pub fn crumbs(batch: &str) -> Vec<Crumb> {
    vec![
        Crumb::new(pages::batches().href(), ABOUT.title()),
        Crumb::new(pages::batch(batch).href(), batch),
    ]
}

#[component]
fn ShortCommit(commit: String) -> impl IntoView {
    let short: String = commit.chars().take(10).collect();
    (!short.is_empty() && !commit.starts_with(made::PREFIX))
        .then(|| view! { <p class="muted small">{words().commit(short)}</p> })
}

/// Announces the newest batch, if it is newer than any that this browser has seen from this source.
#[component]
pub fn NewBatchNotice(newest: Option<String>) -> impl IntoView {
    let newest = newest?;
    let name = format!("newest {}", app().settings.read_untracked().origin().name());
    let is_new = preference::get(&name).is_some_and(|seen| seen < newest);
    preference::set(&name, Some(&newest));
    is_new.then(|| {
        view! {
            <p class="notice" role="status">
                {words().new_batch(&newest)}
            </p>
        }
    })
}

#[component]
fn BatchCard(batch: Batch, is_newest: bool) -> impl IntoView {
    let (class, answers) = if !batch.released.is_empty() {
        ("tag good", words().answers_out())
    } else if is_newest {
        ("tag warn", words().answers_withheld())
    } else {
        // The manifest lists only answers that came in a file of their own.
        ("tag", words().answers_unannounced())
    };
    let bank = batch.leaderboard_bank.map(|name| {
        let href = Page::Bank(ABOUT.bank_id(&batch.id, &name), None).href();
        view! {
            <p>
                <a href=href>{name}</a>
            </p>
        }
    });
    view! {
        <section class="card">
            <h2>
                <a href=pages::batch(&batch.id).href()>{words().batch_name(&batch.id)}</a>
            </h2>
            <div class="row">
                <span>{words().people_count(batch.people.len())}</span>
                <span class=class>{answers}</span>
            </div>
            {bank}
        </section>
    }
}

#[component]
fn BatchCards(batches: Vec<Batch>) -> impl IntoView {
    if batches.is_empty() {
        return view! { <Empty /> }.into_any();
    }
    let cards = batches
        .into_iter()
        .enumerate()
        .map(|(index, batch)| view! { <BatchCard batch is_newest=index == 0 /> });
    view! { <div class="grid">{cards.collect_view()}</div> }.into_any()
}

#[component]
pub fn BatchesPage() -> impl IntoView {
    view! {
        <Heading title="ESL-Bench" about=words().description_of(&ABOUT) />
        <Load call=call::catalogue let:catalogue>
            <NewBatchNotice newest=catalogue.batches.first().map(|batch| batch.id.clone()) />
            <BatchCards batches=catalogue.batches />
            <div class="row">
                <Load call=call::can_search let:can_search>
                    {can_search.then(|| view! { <a href=pages::search().href()>{words().search_people()}</a> })}
                </Load>
                <ShortCommit commit=catalogue.commit />
            </div>
        </Load>
        <PracticeCard />
    }
}

#[component]
fn BankRow(
    batch: String,
    name: String,
    size: u64,
    has_answers: bool,
    is_leaderboard: bool,
) -> impl IntoView {
    let href = Page::Bank(ABOUT.bank_id(&batch, &name), None).href();
    let (class, answers) = if has_answers {
        ("tag good", words().answers_out())
    } else {
        ("tag warn", words().answers_withheld())
    };
    view! {
        <tr>
            <th scope="row">
                <div class="row">
                    <a href=href>{name}</a>
                    {is_leaderboard
                        .then(|| view! { <span class="tag accent">{words().leaderboard()}</span> })}
                </div>
            </th>
            <td>
                <span class=class>{answers}</span>
            </td>
            <td>{if size > 0 { figures::size(size) } else { figures::NO_VALUE.into() }}</td>
        </tr>
    }
}

#[component]
fn BankTable(listing: BatchView) -> impl IntoView {
    if listing.banks.is_empty() {
        return view! { <Empty /> }.into_any();
    }
    let batch = listing.batch;
    let head = [words().bank(), words().answers(), words().download()].map(String::from);
    let rows = listing.banks.into_iter().map(move |bank| {
        let is_leaderboard = batch.leaderboard_bank.as_ref() == Some(&bank.name)
            && !batch.id.starts_with(made::PREFIX);
        view! {
            <BankRow
                batch=batch.id.clone()
                name=bank.name
                size=bank.size
                has_answers=bank.has_answers
                is_leaderboard
            />
        }
    });
    view! {
        <Table caption=words().banks() head>
            {rows.collect_view()}
        </Table>
    }
    .into_any()
}

#[component]
fn BatchContents(listing: BatchView) -> impl IntoView {
    let batch = listing.batch.id.clone();
    let commit = listing.commit.clone();
    let title = words().people_count(listing.people.len());
    let people = listing.people.clone();
    view! {
        <section class="card">
            <h2>{words().banks()}</h2>
            <BankTable listing />
        </section>
        <section class="card">
            <h2>{title}</h2>
            <People batch=batch.clone() people />
        </section>
        <div class="row">
            <a href=pages::audit(&batch).href()>{words().check_batch()}</a>
            <ShortCommit commit />
        </div>
    }
}

#[component]
pub fn BatchPage(batch: String) -> impl IntoView {
    let crumbs = vec![Crumb::new(pages::batches().href(), "ESL-Bench")];
    view! {
        <Heading crumbs title=words().batch_name(&batch) />
        <Load call=move || call::batch(batch.clone()) let:listing>
            <BatchContents listing />
        </Load>
    }
}
