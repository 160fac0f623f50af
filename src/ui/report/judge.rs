//! The user's own judge. No address sets its settings, and its key is only ever in memory.

use crate::judge::Plan;
use crate::ui::browser::kept::Lasts;
use crate::ui::browser::place;
use crate::ui::prelude::*;
use crate::ui::{browser, client};
use vitalscope_endpoint::{DEFAULT_TIMEOUT_SECONDS, Endpoint, Route};

/// What the user has typed about the judge.
#[derive(Clone, Copy)]
struct Settings {
    url: RwSignal<String>,
    model: RwSignal<String>,
    key: RwSignal<String>,
    concurrency: RwSignal<String>,
    timeout: RwSignal<String>,
}

impl Settings {
    fn new() -> Self {
        // A query can hold a secret, so an address with one is not written down.
        let stored_url = Lasts::WithTab.get("judge server").unwrap_or_default();
        let url = Lasts::UntilReload.signal("judge url", stored_url);
        Effect::new(move || {
            Lasts::WithTab.set(
                "judge server",
                Some(url.get()).filter(|url| !url.is_empty() && !url.contains(['?', '@'])),
            )
        });
        Self {
            url,
            model: kept("judge model", String::new()),
            key: Lasts::UntilReload.signal("judge key", String::new()),
            concurrency: kept("judge concurrency", "4".into()),
            timeout: kept("judge timeout", DEFAULT_TIMEOUT_SECONDS.to_string()),
        }
    }

    fn endpoint(self) -> Endpoint {
        let timeout = self
            .timeout
            .get()
            .parse()
            .ok()
            .filter(|seconds| *seconds > 0);
        Endpoint {
            url: self.url.get(),
            model: self.model.get(),
            key: self.key.get(),
            concurrency: self.concurrency.get().parse().unwrap_or(1),
            timeout_seconds: timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS),
            in_browser: true,
        }
    }
}

/// Made once for a report, so that the form and any error outlast the report's reloading with new
/// verdicts.
#[derive(Clone, Copy)]
pub struct Judge {
    run: StoredValue<String>,
    settings: Settings,
    task: Task,
    is_open: RwSignal<bool>,
    is_sending: StoredValue<bool>,
    pub finished: Trigger,
}

impl Judge {
    pub fn new(run: String) -> Self {
        let judge = Self {
            is_open: kept(format!("judging {run}"), false),
            run: StoredValue::new(run),
            settings: Settings::new(),
            task: Task::new(),

            is_sending: StoredValue::default(),
            finished: Trigger::new(),
        };
        Effect::new(move || {
            if !judge.task.is_running() {
                judge.keep();
            }
        });
        on_cleanup(move || judge.keep());
        judge
    }

    /// Stores the run with its new verdicts, however the judging ended.
    fn keep(self) {
        let (Some(true), Some(run)) = (
            self.is_sending.try_update_value(std::mem::take),
            self.run.try_get_value(),
        ) else {
            return;
        };
        leptos::task::spawn_local(async move {
            let _ = client::ask(call::keep_run(run), None).await;
            browser::announce_changed_runs();
            self.finished.notify();
        });
    }

    fn send(self) {
        let run = self.run.get_value();
        let endpoint = self.settings.endpoint();
        self.is_sending.set_value(true);
        self.task.start(async move {
            if endpoint.route() == Some(Route::ThisMachine) {
                browser::ask_to_reach(&endpoint.server()).await;
            }
            self.task.ask(call::judge(run, endpoint)).await
        });
    }

    fn remove_verdicts(self) {
        let call = call::remove_verdicts(self.run.get_value());
        self.is_sending.set_value(true);
        self.task
            .start(async move { self.task.ask(call).await.map(drop) });
    }
}

/// What would be sent, and the button that sends it.
#[component]
fn PlanPreview(judge: Judge, plan: Plan) -> impl IntoView {
    let model = judge.settings.model.get_untracked();
    let summary = words().judge_plan(
        plan.calls,
        &plan.address,
        model,
        figures::count(plan.characters),
    );
    let known = (plan.known > 0).then(|| view! { <p>{words().verdicts_known(plan.known)}</p> });
    let sample = (plan.calls > 0).then(|| {
        view! {
            <p class="muted">{words().judge_sends()}</p>
            <Preformatted text=plan.sample />
        }
    });
    view! {
        <p class="verdict" id="plan" tabindex="-1">
            {summary}
        </p>
        {known}
        {sample}
        <button class="primary" on:click=move |_| judge.send()>
            {words().start_judging()}
        </button>
    }
}

#[component]
fn JudgeForm(judge: Judge) -> impl IntoView {
    let Judge { settings, task, .. } = judge;
    let plan = RwSignal::new(None::<Plan>);
    // What is started must be what was shown, so any edit withdraws the plan.
    Effect::watch(
        move || settings.endpoint(),
        move |_, _, _| plan.set(None),
        false,
    );
    let preview = move |_| {
        let call = call::judge_plan(judge.run.get_value(), settings.endpoint());
        task.start(async move {
            plan.try_set(Some(task.ask(call).await?));
            place::show_soon("#plan");
            Ok(())
        });
    };
    let next_step = move |plan| match plan {
        Some(plan) => view! { <PlanPreview judge plan /> }.into_any(),
        None => view! { <button on:click=preview>{words().preview_calls()}</button> }.into_any(),
    };
    view! {
        <div class="filters">
            <Field label=words().judge_address() kind="url" value=settings.url />
            <Field label=words().judge_model() value=settings.model />
            <Field label=words().judge_key() kind="password" value=settings.key />
            <Field label=words().judge_concurrency() kind="number" value=settings.concurrency />
            <Field label=words().judge_timeout() kind="number" value=settings.timeout />
        </div>
        <p class="muted">{words().judge_form_about()}</p>
        <Show when=move || !task.is_running()>
            <Rebuild with=move || plan.get() children=next_step />
        </Show>
    }
}

#[component]
pub fn JudgeCard(judge: Judge, has_verdicts: bool) -> impl IntoView {
    let label = if has_verdicts {
        words().judge_again()
    } else {
        words().set_up_judge()
    };
    let open = move |_| {
        judge.is_open.set(true);
        place::show_soon("#judge input");
    };
    let open_button = move || view! { <button on:click=open>{label}</button> };
    let remove = has_verdicts.then(|| {
        view! {
            <p>
                <button class="plain" on:click=move |_| judge.remove_verdicts()>
                    {words().remove_verdicts()}
                </button>
            </p>
        }
    });
    view! {
        <div class="screen" id="judge">
            <section class="card">
                <h2>{words().judge_title()}</h2>
                <p class="muted">{words().judge_about()}</p>
                <Show when=move || judge.is_open.get() fallback=open_button>
                    <JudgeForm judge />
                </Show>
                <TaskStatus task=judge.task />
                {remove}
            </section>
        </div>
    }
}
