//! `#/profile`: what a bank is made of, alone or beside another.

use super::bank_choice::BankChoice;
use super::load::Load;
use super::prelude::*;
use super::worth::{SampleSize, share_in};
use vitalscope_app::benchmarks;
use vitalscope_model::BankId;
use vitalscope_scoring::power::Noise;
use vitalscope_scoring::profile::{Answered, Overlap, Profile, Spread};

/// The two fields from which a sample's size is worked out.
#[derive(Clone, Copy)]
struct Stated {
    accuracy: RwSignal<String>,
    gap: RwSignal<String>,
}

fn share_of(part: usize, all: usize) -> String {
    let percent = figures::points(part as f64 / all.max(1) as f64);
    words().share_of(figures::count(part), percent)
}

/// A bar for each of the commonest values, as a share of all the questions.
#[component]
fn SpreadBars(
    spread: Spread,
    all: usize,
    #[prop(optional)] facet: Option<&'static str>,
) -> impl IntoView {
    let bars = spread.commonest.into_iter().map(|(value, count)| {
        let label = facet.map_or(figures::shortened(&value, 300), |facet| {
            words().facet_value(facet, &value)
        });
        view! {
            <div class="bar">
                <span class="bar-label one-line" title=label.clone()>
                    {label.clone()}
                </span>
                <BarTrack share=count as f64 / all as f64 />
                <span class="bar-figure">{figures::count(count)}</span>
            </div>
        }
    });
    view! { <div class="bars">{bars.collect_view()}</div> }
}

#[component]
fn Figures(profile: Arc<Profile>) -> impl IntoView {
    let all = profile.questions;
    let people = match profile.people_published {
        Some(published) => words().people_asked(profile.people, published),
        None => figures::count(profile.people),
    };
    let working = profile
        .answered
        .as_ref()
        .map(|answered| (words().with_working(), share_of(answered.with_working, all)));
    let facts = [
        (words().questions(), figures::count(all)),
        (words().people(), people),
        (words().kinds(), figures::count(profile.kinds.distinct)),
        (words().may_need_judge(), share_of(profile.need_judge, all)),
    ];
    let facts = facts.into_iter().chain(working).map(|(name, figure)| {
        view! {
            <div>
                <dt class="muted small">{name}</dt>
                <dd class="verdict">{figure}</dd>
            </div>
        }
    });
    view! { <dl class="profile-figures">{facts.collect_view()}</dl> }
}

#[component]
fn AnswerParts(answered: Answered, all: usize) -> impl IntoView {
    let baselines = answered.baselines.iter();
    let scores = baselines.map(|baseline| {
        (
            words().baseline_name(baseline.name).to_owned(),
            baseline.score * 100.0,
        )
    });
    let scores = scores.collect();
    let distinct = words().distinct_answers(figures::count(answered.answers.distinct));
    view! {
        <section>
            <h3>{words().commonest_answers()}</h3>
            <SpreadBars spread=answered.answers all />
            <p class="muted small">{distinct}</p>
        </section>
        <section>
            <h3>{words().without_a_record()}</h3>
            <ScoreBars scores />
            <p class="muted small">{words().table_floor()}</p>
        </section>
    }
}

#[component]
fn Wordings(wordings: Option<Spread>, all: usize) -> impl IntoView {
    let Some(mut spread) = wordings else {
        return view! { <p class="muted">{words().wordings_unknown()}</p> }.into_any();
    };
    let about = words().wordings_about(
        figures::count(spread.distinct),
        share_of(spread.repeated, all),
    );
    spread.commonest.retain(|(_, count)| *count > 1);
    view! {
        <SpreadBars spread all />
        <p class="muted small">{about}</p>
    }
    .into_any()
}

#[component]
fn SizeAtAccuracy(stated: Stated, questions: usize) -> impl IntoView {
    let accuracy = move || share_in(&stated.accuracy.read()).filter(|accuracy| *accuracy < 1.0);
    view! {
        <Show when=move || accuracy().is_none()>
            <p>{words().accuracy_unclear()}</p>
        </Show>
        <For each=accuracy key=|accuracy| accuracy.to_bits() let:accuracy>
            <p class="muted small">{words().at_accuracy(stated.accuracy.read_untracked().trim())}</p>
            <SampleSize noise=Noise::of_accuracy(accuracy) questions gap=stated.gap />
        </For>
    }
}

#[component]
fn ProfileCard(profile: Arc<Profile>, stated: Stated) -> impl IntoView {
    let (bank, all) = (&profile.from.bank, profile.questions);
    let facets = benchmarks::about(bank).facets;
    let facet = facets.first().copied().unwrap_or_default();
    let kind = if facets.contains(&"kind") {
        "kind"
    } else {
        "category"
    };
    let answers = match profile.answered.clone() {
        Some(answered) => view! { <AnswerParts answered all /> }.into_any(),
        None => view! { <p class="notice">{words().profile_withheld()}</p> }.into_any(),
    };
    let source = format!(
        "{} · {}",
        words().source_of(&profile.from),
        words().digest_is(&profile.digest)
    );
    let (href, name) = (
        Page::Bank(bank.clone(), None).href(),
        benchmarks::name_of(bank),
    );
    let Profile {
        parts,
        kinds,
        wordings,
        ..
    } = Profile::clone(&profile);
    view! {
        <article class="card">
            <h2>
                <a href=href>{name}</a>
            </h2>
            <Figures profile />
            <div class="profile-parts">
                <section>
                    <h3>{words().facet_name(facet)}</h3>
                    <SpreadBars spread=parts all facet />
                </section>
                <section>
                    <h3>{words().commonest_kinds()}</h3>
                    <SpreadBars spread=kinds all facet=kind />
                </section>
                <section>
                    <h3>{words().repeated_wordings()}</h3>
                    <Wordings wordings all />
                </section>
                {answers}
                <section>
                    <h3>{words().how_many()}</h3>
                    <SizeAtAccuracy stated questions=all />
                </section>
            </div>
            <p class="muted small">{source}</p>
        </article>
    }
}

#[component]
fn SharedIds(overlap: Overlap) -> impl IntoView {
    let shared = figures::count(overlap.shared_ids);
    match overlap.shared_ids - overlap.same_questions {
        0 => view! { <p class="muted">{words().ids_agree(shared)}</p> }.into_any(),
        different => {
            view! { <p class="notice">{words().ids_clash(shared, figures::count(different))}</p> }
                .into_any()
        }
    }
}

#[component]
fn Profiles(first: BankId, second: Option<BankId>) -> impl IntoView {
    let stated = Stated {
        accuracy: app().field("accuracy", "60"),
        gap: app().field("gap", "3"),
    };
    let card = move |bank: BankId| {
        view! {
            <div>
                <Load call=move || call::bank_profile(bank.clone()) let:profile>
                    <ProfileCard profile=Arc::new(profile) stated />
                </Load>
            </div>
        }
    };
    let own = first.clone();
    let other = match second.clone() {
        Some(second) => view! {
            <Load call=move || call::bank_overlap(own.clone(), second.clone()) let:overlap>
                <SharedIds overlap />
            </Load>
            <p>
                <a href=Address::of_profile(&first).href()>{words().show_alone()}</a>
            </p>
        }
        .into_any(),
        None => {
            let on_pick = Callback::new(|bank| {
                app().go(app()
                    .address
                    .get_untracked()
                    .with("against", &benchmarks::path_of(&bank)))
            });
            view! {
                <Details summary=words().set_beside()>
                    <BankChoice on_pick />
                </Details>
            }
            .into_any()
        }
    };
    view! {
        {other}
        <div class="profiles">{card(first)} {second.map(card)}</div>
        <div class="row">
            <Field label=words().stated_accuracy() kind="number" value=stated.accuracy />
            <Field label=words().wanted_gap() kind="number" value=stated.gap />
            <p class="muted small grow power-note">{words().power_of_accuracy()}</p>
        </div>
    }
}

#[component]
pub fn ProfilePage() -> impl IntoView {
    let names = ["bank", "against"]
        .map(|name| app().checked(name, |path| benchmarks::bank_at(path).is_some()));
    let bank = move |nth: usize| benchmarks::bank_at(&names[nth].get()?);
    let on_pick = Callback::new(|bank| app().go(Address::of_profile(&bank)));
    view! {
        <Heading title=words().profile_title() />
        <Show when=move || bank(0).is_none()>
            <section class="card">
                <h2>{words().bank()}</h2>
                <BankChoice on_pick />
            </section>
        </Show>
        <For each=move || Some((bank(0)?, bank(1))) key=Clone::clone let((first, second))>
            <Profiles first second />
        </For>
    }
}
