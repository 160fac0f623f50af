//! The forms for a model behind an endpoint. No address sets them, and a key is only ever in memory.

use super::browser::{self, kept::Lasts};
use super::prelude::*;
use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroUsize};
use std::str::FromStr;
use vitalscope_app::benchmarks;
use vitalscope_app::service::Job;
use vitalscope_endpoint::{DEFAULT_TIMEOUT_SECONDS, Endpoint, Route, Template, Tuning};
use vitalscope_message::{Error, Result};
use vitalscope_model::BankId;
use vitalscope_runner::{Budget, DEFAULT_MAX_STEPS, Provider, Selection, Settings};
use vitalscope_scoring::About;

/// What is in a field for a number. None if it is empty.
pub fn number<T: FromStr>(label: &str, field: RwSignal<String>) -> Result<Option<T>> {
    let refusal = |text: &str| Error::input(words().not_a_number_for(text, label));
    let read = |text: String| text.parse().map_err(|_| refusal(&text));
    filled(field).map(read).transpose()
}

fn filled(field: RwSignal<String>) -> Option<String> {
    Some(field.read().trim().to_owned()).filter(|text| !text.is_empty())
}

/// A field that outlasts a reload only while it cannot hold a secret.
fn kept_if_safe(name: String, is_safe: fn(&str) -> bool) -> RwSignal<String> {
    let stored = Lasts::WithTab.get(&name).unwrap_or_default();
    let field = Lasts::UntilReload.signal(format!("{name} as typed"), stored);
    Effect::new(move || Lasts::WithTab.set(&name, filled(field).filter(|text| is_safe(text))));
    field
}

fn has_no_secret(extra_body: &str) -> bool {
    let tuning = Tuning {
        temperature: None,
        extra_body: extra_body.into(),
    };
    Template::new("", &tuning).is_ok_and(|template| template.secrets.is_empty())
}

/// One on each line, as `Name: value`.
fn headers(text: &str) -> Vec<(String, String)> {
    let header = |line: &str| {
        let (name, value) = line.split_once(':').unwrap_or((line, ""));
        (name.trim().into(), value.trim().into())
    };
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .map(header)
        .collect()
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
    temperature: RwSignal<String>,
    headers: RwSignal<String>,
    extra_body: RwSignal<String>,
    max_total_tokens: RwSignal<String>,
    input_price: RwSignal<String>,
    output_price: RwSignal<String>,
    max_cost: RwSignal<String>,
}

impl Server {
    /// Each `role` has settings of its own, so that one server's key is never sent to another.
    pub fn new(role: &'static str) -> Self {
        let name = move |field| format!("{role} {field}");
        let plain = |field| kept(name(field), String::new());
        let secret = |field| Lasts::UntilReload.signal(name(field), String::new());
        Self {
            url: kept_if_safe(name("server"), |url| !url.contains(['?', '@'])),
            model: plain("model"),
            key: secret("key"),
            concurrency: plain("concurrency"),
            timeout: kept(name("timeout"), DEFAULT_TIMEOUT_SECONDS.to_string()),
            temperature: plain("temperature"),
            headers: secret("headers"),
            extra_body: kept_if_safe(name("extra body"), has_no_secret),
            max_total_tokens: plain("total tokens"),
            input_price: plain("input price"),
            output_price: plain("output price"),
            max_cost: plain("cost"),
        }
    }

    /// Fails at the first field that cannot be read.
    pub fn provider(self) -> Result<Provider> {
        let timeout = number(words().judge_timeout(), self.timeout)?;
        Ok(Provider {
            endpoint: Endpoint {
                url: self.url.get(),
                model: self.model.get(),
                key: self.key.get(),
                own_headers: headers(&self.headers.read()),
                concurrency: number(words().judge_concurrency(), self.concurrency)?,
                timeout_seconds: timeout.map_or(DEFAULT_TIMEOUT_SECONDS, NonZeroU32::get),
                in_browser: true,
            },
            tuning: Tuning {
                temperature: number(words().temperature(), self.temperature)?,
                extra_body: self.extra_body.get(),
            },
            budget: Budget {
                max_tokens: number(words().max_total_tokens(), self.max_total_tokens)?,
                max_cost: number(words().max_cost(), self.max_cost)?,
                input_price: number(words().input_price(), self.input_price)?,
                output_price: number(words().output_price(), self.output_price)?,
            },
        })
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

/// The fields of a server that are seldom changed. Its children are further ones.
#[component]
pub fn MoreSettings(
    server: Server,
    #[prop(optional)] children: Option<ChildrenFn>,
) -> impl IntoView {
    view! {
        <Details summary=words().more_settings() keep="more settings">
            {children.as_ref().map(|fields| fields())}
            <div class="filters">
                <Field label=words().temperature() value=server.temperature />
                <Field label=words().judge_concurrency() value=server.concurrency />
                <Field label=words().judge_timeout() value=server.timeout />
            </div>
            <div class="filters">
                <Field label=words().input_price() value=server.input_price />
                <Field label=words().output_price() value=server.output_price />
                <Field label=words().max_cost() value=server.max_cost />
                <Field label=words().max_total_tokens() value=server.max_total_tokens />
            </div>
            <div class="filters">
                <TextArea label=words().extra_body() value=server.extra_body />
                <TextArea label=words().own_headers() value=server.headers />
            </div>
        </Details>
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
    system_prompt: RwSignal<String>,
    tools: RwSignal<String>,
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
            system_prompt: kept(format!("candidate {} prompt", about.slug), String::new()),
            tools: kept(format!("candidate {} tools", about.slug), String::new()),
        }
    }

    pub fn settings(self) -> Result<Settings> {
        let max_steps = number(words().max_steps(), self.max_steps)?;
        let mut settings = Settings {
            choices: self.choices.get(),
            max_steps: max_steps.map_or(DEFAULT_MAX_STEPS, NonZeroUsize::get),
            max_tokens: number(words().max_tokens(), self.max_tokens)?.map(NonZeroU32::get),
            reasoning_effort: filled(self.reasoning_effort),
            system_prompt: filled(self.system_prompt),
            tools: None,
        };
        if let Some(list) = filled(self.tools).filter(|_| self.has_tools()) {
            settings.choose_tools(&list);
        }
        Ok(settings)
    }

    fn has_tools(self) -> bool {
        self.about.gives_tools(&self.choices.read())
    }

    /// For each question of the bank, once.
    pub fn job(self, bank: BankId) -> Result<Job> {
        Ok(Job {
            bank,
            selection: Selection::default(),
            settings: self.settings()?,
            repeats: NonZeroU32::MIN,
            provider: self.server.provider()?,
        })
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

#[component]
pub fn CandidateForm(candidate: Candidate) -> impl IntoView {
    let about = candidate.about;
    let choices = about.prompt_choices.iter();
    let choices = choices.map(|(name, values)| view! { <PromptChoice candidate name values /> });
    let of_agent = move || {
        view! {
            <Field label=words().max_steps() value=candidate.max_steps />
            <Field label=words().tools_offered() value=candidate.tools />
        }
    };
    let of_prompts = (!about.prompt_choices.is_empty()).then(|| words().formats_download());
    let of_tools = move || candidate.has_tools().then(|| words().tools_in_page());
    view! {
        <div class="filters">
            <ServerFields server=candidate.server />
            {choices.collect_view()}
        </div>
        <p class="muted small">{words().judge_form_about()} " " {of_prompts} " " {of_tools}</p>
        <MoreSettings server=candidate.server>
            <div class="filters">
                <Field label=words().max_tokens() value=candidate.max_tokens />
                <Field label=words().reasoning_effort() value=candidate.reasoning_effort />
                <Show when=move || candidate.has_tools()>{of_agent()}</Show>
            </div>
            <TextArea label=words().system_prompt() value=candidate.system_prompt />
        </MoreSettings>
    }
}
