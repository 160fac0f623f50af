//! The user's own judge.

use crate::ui::browser::place;
use crate::ui::endpoint::{MoreSettings, Server, ServerFields, get_leave_to_reach};
use crate::ui::prelude::*;
use crate::ui::{browser, client};
use vitalscope_app::judge::Plan;

/// Made once for a report, so that the form outlasts the report's reloading with new verdicts. Its
/// task goes on after the report has been left.
#[derive(Clone, Copy)]
pub struct Judge {
    run: StoredValue<String>,
    settings: Server,
    task: Task,
    is_open: RwSignal<bool>,
}

/// Stores a run with its new verdicts when it is dropped, however the judging ended.
struct Keeper(String);

impl Drop for Keeper {
    fn drop(&mut self) {
        let call = call::keep_run(self.0.clone());
        leptos::task::spawn_local(async move {
            let _ = client::ask(call, None).await;
            browser::announce_changed_runs();
            app().runs_changed.notify();
        });
    }
}

impl Judge {
    pub fn new(run: String) -> Self {
        Self {
            is_open: kept(format!("judging {run}"), false),
            task: Task::paid(format!("judge {run}")),
            run: StoredValue::new(run),
            settings: Server::new("judge"),
        }
    }

    fn send(self) {
        let (run, provider) = (self.run.get_value(), self.settings.provider());
        self.task.start(async move {
            let (provider, _keeper) = (provider?, Keeper(run.clone()));
            get_leave_to_reach(&provider.endpoint).await;
            self.task.ask(call::judge(run, provider)).await
        });
    }

    fn remove_verdicts(self) {
        if !browser::confirm(words().remove_verdicts_confirm()) {
            return;
        }
        let run = self.run.get_value();
        self.task.start(async move {
            let _keeper = Keeper(run.clone());
            self.task.ask(call::remove_verdicts(run)).await.map(drop)
        });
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
        <p>{words().say_all(&plan.notes)}</p>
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
        move || settings.provider(),
        move |_, _, _| plan.set(None),
        false,
    );
    let preview = move |_| {
        let (run, provider) = (judge.run.get_value(), settings.provider());
        task.start(async move {
            plan.try_set(Some(task.ask(call::judge_plan(run, provider?)).await?));
            place::show_soon("#plan");
            Ok(())
        });
    };
    let offer = move || view! { <button on:click=preview>{words().preview_calls()}</button> };
    view! {
        <div class="filters">
            <ServerFields server=settings />
        </div>
        <p class="muted">{words().judge_form_about()}</p>
        <MoreSettings server=settings />
        <Show when=move || !task.is_running()>
            <ShowLet some=move || plan.get() fallback=offer let:plan>
                <PlanPreview judge plan />
            </ShowLet>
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
    let account = move || {
        let last = judge
            .task
            .progress
            .get()
            .label
            .filter(|_| !judge.task.is_running())?;
        Some(view! { <p class="muted">{words().say(&last)}</p> })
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
                {account}
                {remove}
            </section>
        </div>
    }
}
