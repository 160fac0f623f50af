//! A person's record in tabs, opened on what a question names. Used for a person, a question, a
//! report and the quiz.

mod events;
mod exams;
pub mod profile;

use super::prelude::*;
use super::timeline::{Scene, Timeline};
use crate::ui::load::Load;
use crate::ui::tidy::RecordTables;
use events::Events;
use exams::Exams;
use profile::Profile;
use vitalscope_app::service::Typed;
use vitalscope_model::Portrait;
use vitalscope_model::{Evidence, Panel, Record, Target};
use vitalscope_scoring::Case;

const MAX_NOTICES: usize = 8;

/// The panels that have something to show, each with the label of its tab.
fn offered_panels(record: &Record, has_questions: bool) -> Vec<(Panel, String)> {
    let mut panels = vec![(Panel::Timeline, words().timeline().to_owned())];
    if !record.exams.is_empty() {
        panels.push((
            Panel::Exams,
            format!("{} · {}", words().exams(), record.exams.len()),
        ));
    }
    if !record.events.is_empty() {
        panels.push((
            Panel::Events,
            format!("{} · {}", words().events(), record.events.len()),
        ));
    }
    let profile = if record.panel.is_empty() {
        words().profile()
    } else {
        words().profile_and_blood()
    };
    panels.push((Panel::Profile, profile.into()));
    if has_questions {
        panels.push((Panel::Questions, words().questions().into()));
    }
    panels
}

#[component]
pub fn RecordTabs(
    record: Arc<Record>,
    /// What a question names, on which the record opens.
    #[prop(optional)]
    evidence: Evidence,
    /// The content of a further tab, for the questions about this person.
    #[prop(optional)]
    questions: Option<ViewFn>,
    /// The content of a first tab, in which the events can be changed.
    #[prop(optional_no_strip)]
    sandbox: Option<ViewFn>,
    /// The case that the record is of, where more of its tracks may come.
    #[prop(optional)]
    case: Option<RwSignal<Arc<Case>>>,
) -> impl IntoView {
    let part = case.and_then(|case| case.read_untracked().part.clone());
    let scene = Scene::new(Arc::clone(&record), &evidence, part);
    if let Some(case) = case {
        let evidence = evidence.clone();
        let update = move |case: &Arc<Case>, _: Option<&_>, _| {
            scene.update(Arc::clone(&case.record), &evidence, case.part.clone());
        };
        Effect::watch(move || case.get(), update, false);
    }
    let mut panels = offered_panels(&record, questions.is_some());
    if sandbox.is_some() {
        panels.insert(0, (Panel::Sandbox, words().sandbox().into()));
    }
    let offered: Vec<_> = panels.iter().map(|(panel, _)| *panel).collect();
    let wanted = app().one_of("panel", offered.iter().map(|panel| panel.name()));
    // A link to a view of the timeline need not name its tab.
    let shows_timeline = ["track", "range", "select", "find"].iter().any(|name| {
        app()
            .address
            .read_untracked()
            .parameters
            .get(name)
            .is_some()
    });
    let first = if sandbox.is_some() && !shows_timeline {
        Panel::Sandbox
    } else {
        evidence.panel
    };
    let edit = app().parameter("edit");
    let has_sandbox = sandbox.is_some();
    let open = Memo::new(move |_| {
        let named = Panel::ALL
            .into_iter()
            .find(|panel| wanted.get().as_deref() == Some(panel.name()));
        let panel = named.unwrap_or(first);
        if offered.contains(&panel) {
            panel
        } else {
            Panel::default()
        }
    });
    let tabs = panels.into_iter().map(|(panel, label)| {
        view! { <Tab parameter="panel" name=panel.name() label is_open=move || open.get() == panel /> }
    });
    let notices = record
        .notices
        .iter()
        .map(|notice| words().say(notice))
        .chain(
            evidence
                .targets()
                .filter_map(|target| words().absence(target)),
        );
    let notices = notices
        .take(MAX_NOTICES)
        .map(|notice| view! { <p class="notice">{notice}</p> });
    let content = move |panel| match panel {
        Panel::Timeline => view! { <Timeline scene /> }.into_any(),
        Panel::Exams => view! { <Exams scene /> }.into_any(),
        Panel::Events => view! { <Events scene /> }.into_any(),
        Panel::Profile => view! { <Profile record=scene.record() /> }.into_any(),
        Panel::Questions => questions.as_ref().map(ViewFn::run).into_any(),
        Panel::Sandbox => sandbox.as_ref().map(ViewFn::run).into_any(),
    };
    view! {
        <div class="record card">
            <div class="tabs">{tabs.collect_view()}</div>
            {notices.collect_view()}
            <Show when=move || has_sandbox && edit.read().is_some() && open.get() != Panel::Sandbox>
                <p class="notice">{words().shown_unedited()}</p>
            </Show>
            <Rebuild with=move || open.get() children=content />
        </div>
    }
}

/// The first event with the name that the address gives, as a search leads to it.
fn sought(record: &Arc<Record>) -> Evidence {
    let (events, mut evidence) = (Arc::clone(record), Evidence::default());
    let name = app()
        .checked("find", move |name| {
            events.events.iter().any(|event| event.name == name)
        })
        .get_untracked();
    if let Some(event) = record
        .events
        .iter()
        .find(|event| Some(&event.name) == name.as_ref())
    {
        evidence.imply(Target::Event(event.id.clone()));
    }
    evidence
}

/// A person's record under a heading that says who they are. Until it has loaded, that is their id.
#[component]
pub fn PersonScreen(
    crumbs: Vec<Crumb>,
    id: String,
    call: impl Fn() -> Typed<Record> + 'static,
    /// The content of the tab for the questions about them.
    #[prop(into)]
    questions: ViewFn,
    /// As for [`RecordTabs`].
    #[prop(optional_no_strip)]
    sandbox: Option<ViewFn>,
    /// What to show while the record downloads.
    #[prop(optional, into)]
    meanwhile: Option<ViewFn>,
    /// What stands beside the heading.
    children: Children,
) -> impl IntoView {
    let portrait = RwSignal::new(Portrait::default());
    let heading = move |portrait: Portrait| {
        let who = words().who(&portrait);
        let (title, id) = if who.is_empty() {
            (id.clone(), None)
        } else {
            (who, Some(id.clone()))
        };
        view! {
            <div class="grow person-heading">
                <Heading crumbs=crumbs.clone() title>
                    <code>{id}</code>
                </Heading>
                <PortraitLines portrait />
            </div>
        }
    };
    let tabs = move |record: Record| {
        portrait.set(Portrait::of(&record));
        let record = Arc::new(record);
        view! {
            <RecordTabs record=Arc::clone(&record) evidence=sought(&record) questions=questions.clone() sandbox=sandbox.clone() />
            <div class="screen">
                <Details summary=words().record_tables() keep="record tables">
                    <RecordTables record />
                </Details>
            </div>
        }
    };
    view! {
        <div class="row spread">
            <Rebuild with=move || portrait.get() children=heading />
            {children()}
        </div>
        <div class="loading-record">
            <Load call meanwhile children=tabs />
        </div>
    }
}
