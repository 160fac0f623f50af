//! The forms for a model behind an endpoint. No address sets them, and a key is only ever in memory.

use super::browser::{self, kept::Lasts};
use super::prelude::*;
use std::collections::BTreeMap;
use vitalscope_app::benchmarks;
use vitalscope_app::service::Job;
use vitalscope_endpoint::{DEFAULT_TIMEOUT_SECONDS, Endpoint, Route};
use vitalscope_model::BankId;
use vitalscope_runner::{DEFAULT_MAX_STEPS, Selection, Settings};
use vitalscope_scoring::About;

/// None for anything but a whole number above 0.
pub fn positive<T: std::str::FromStr + Default + PartialOrd>(text: &str) -> Option<T> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| *number > T::default())
}

/// A browser may have to ask the user before a page reaches their own machine.
pub async fn get_leave_to_reach(endpoint: &Endpoint) {
    if endpoint.route() == Some(Route::ThisMachine) {
        browser::ask_to_reach(&endpoint.server()).await;
    }
}

/// What the user has typed about a server.
#[derive(Clone, Copy)]
pub struct Server {
    url: RwSignal<String>,
    pub model: RwSignal<String>,
    key: RwSignal<String>,
    concurrency: RwSignal<String>,
    timeout: RwSignal<String>,
}

impl Server {
    /// Each `role` has settings of its own, so that one server's key is never sent to another.
    pub fn new(role: &'static str) -> Self {
        let name = move |field| format!("{role} {field}");
        // A query can hold a secret, so an address with one is not written down.
        let stored_url = Lasts::WithTab.get(&name("server")).unwrap_or_default();
        let url = Lasts::UntilReload.signal(name("url"), stored_url);
        Effect::new(move || {
            let is_safe = |url: &String| !url.is_empty() && !url.contains(['?', '@']);
            Lasts::WithTab.set(&name("server"), Some(url.get()).filter(is_safe));
        });
        Self {
            url,
            model: kept(name("model"), String::new()),
            key: Lasts::UntilReload.signal(name("key"), String::new()),
            concurrency: kept(name("concurrency"), "4".into()),
            timeout: kept(name("timeout"), DEFAULT_TIMEOUT_SECONDS.to_string()),
        }
    }

    pub fn endpoint(self) -> Endpoint {
        Endpoint {
            url: self.url.get(),
            model: self.model.get(),
            key: self.key.get(),
            concurrency: positive(&self.concurrency.get()).unwrap_or(1),
            timeout_seconds: positive(&self.timeout.get()).unwrap_or(DEFAULT_TIMEOUT_SECONDS),
            in_browser: true,
        }
    }
}

#[component]
pub fn ServerFields(server: Server) -> impl IntoView {
    view! {
        <Field label=words().judge_address() kind="url" value=server.url />
        <Field label=words().judge_model() value=server.model />
        <Field label=words().judge_key() kind="password" value=server.key />
    }
}

#[component]
pub fn PaceFields(server: Server) -> impl IntoView {
    view! {
        <Field label=words().judge_concurrency() kind="number" value=server.concurrency />
        <Field label=words().judge_timeout() kind="number" value=server.timeout />
    }
}

/// What the user has typed about the model that answers a benchmark's questions.
#[derive(Clone, Copy)]
pub struct Candidate {
    about: &'static About,
    pub server: Server,
    choices: RwSignal<BTreeMap<String, String>>,
    max_steps: RwSignal<String>,
    max_tokens: RwSignal<String>,
    reasoning_effort: RwSignal<String>,
}

impl Candidate {
    pub fn new(bank: &BankId) -> Self {
        let about = benchmarks::about(bank);
        Self {
            about,
            server: Server::new("candidate"),
            choices: kept(format!("candidate {}", about.slug), about.default_choices()),
            max_steps: kept("candidate steps", DEFAULT_MAX_STEPS.to_string()),
            max_tokens: kept("candidate tokens", String::new()),
            reasoning_effort: kept("candidate effort", String::new()),
        }
    }

    /// For the whole bank, with no limit on its tokens.
    pub fn job(self, bank: BankId) -> Job {
        let effort = self.reasoning_effort.get().trim().to_owned();
        Job {
            bank,
            selection: Selection::default(),
            settings: Settings {
                choices: self.choices.get(),
                max_steps: positive(&self.max_steps.get()).unwrap_or(DEFAULT_MAX_STEPS),
                max_tokens: positive(&self.max_tokens.get()),
                reasoning_effort: Some(effort).filter(|effort| !effort.is_empty()),
            },
            endpoint: self.server.endpoint(),
            max_total_tokens: None,
        }
    }
}

#[component]
fn PromptChoice(
    candidate: Candidate,
    name: &'static str,
    values: &'static [&'static str],
) -> impl IntoView {
    let choice = |value: &&str| Choice::new(*value, words().prompt_choice(value));
    let choices: Vec<_> = values.iter().map(choice).collect();
    let value = Signal::derive(move || {
        candidate
            .choices
            .read()
            .get(name)
            .cloned()
            .unwrap_or_default()
    });
    let choose = move |value| drop(candidate.choices.write().insert(name.into(), value));
    view! { <Select label=words().prompt_choice(name) choices value on_change=choose /> }
}

/// Its children are further fields, among those that are seldom changed.
#[component]
pub fn CandidateForm(
    candidate: Candidate,
    #[prop(optional)] children: Option<ChildrenFn>,
) -> impl IntoView {
    let about = candidate.about;
    let choices = about.prompt_choices.iter();
    let choices = choices.map(|(name, values)| view! { <PromptChoice candidate name values /> });
    let steps = move || view! { <Field label=words().max_steps() kind="number" value=candidate.max_steps /> };
    let note = if about.has_tools {
        words().tools_in_page()
    } else {
        words().formats_download()
    };
    view! {
        <div class="filters">
            <ServerFields server=candidate.server />
            {choices.collect_view()}
        </div>
        <p class="muted small">{words().judge_form_about()} " " {note}</p>
        <Details summary=words().more_settings() keep="more settings">
            <div class="filters">
                {about.has_tools.then(steps)}
                <Field label=words().max_tokens() kind="number" value=candidate.max_tokens />
                <Field label=words().reasoning_effort() value=candidate.reasoning_effort />
                <PaceFields server=candidate.server /> {children.as_ref().map(|fields| fields())}
            </div>
        </Details>
    }
}
