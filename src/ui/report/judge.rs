//! The user's own judge.

use crate::ui::browser::place;
use crate::ui::endpoint::{PaceFields, Server, ServerFields, get_leave_to_reach};
use crate::ui::prelude::*;
use crate::ui::{browser, client};
use vitalscope_app::judge::Plan;

/// Made once for a report, so that the form and any error outlast the report's reloading with new
/// verdicts.
#[derive(Clone, Copy)]
pub struct Judge {
    run: StoredValue<String>,
    settings: Server,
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
            settings: Server::new("judge"),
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
            get_leave_to_reach(&endpoint).await;
            self.task.ask(call::judge(run, endpoint)).await
        });
    }

    fn remove_verdicts(self) {
        if !browser::confirm(words().remove_verdicts_confirm()) {
            return;
        }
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
    let offer = move || view! { <button on:click=preview>{words().preview_calls()}</button> };
    view! {
        <div class="filters">
            <ServerFields server=settings />
            <PaceFields server=settings />
        </div>
        <p class="muted">{words().judge_form_about()}</p>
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
