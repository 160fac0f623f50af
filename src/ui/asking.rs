//! `#/run`: asks a model a sample or a whole bank, and ends in a report. Its address holds only the
//! bank and the sample, so a link can neither start a run nor say where one is sent.

use super::endpoint::{Candidate, CandidateForm, get_leave_to_reach, positive};
use super::prelude::*;
use super::screens::BankChoice;
use super::{browser, client, score};
use serde::de::DeserializeOwned;
use vitalscope_app::asking::JobPlan;
use vitalscope_app::benchmarks;
use vitalscope_app::service::{AgentCall, Job};
use vitalscope_message::Result;
use vitalscope_model::BankId;
use vitalscope_scoring::subset;
use web_sys::File;

const DEFAULT_SAMPLE: &str = "20";

#[derive(Clone, Copy)]
struct Runner {
    bank: StoredValue<BankId>,
    candidate: Candidate,
    /// Empty for the whole bank.
    sample: RwSignal<String>,
    seed: RwSignal<String>,
    max_total_tokens: RwSignal<String>,
    /// Whether this tab has begun a run, which a reload then offers to continue.
    has_begun: RwSignal<bool>,
    plan: RwSignal<Option<JobPlan>>,
    /// Planning has a task of its own, so that a run's error stays in view beside the new plan.
    planning: Task,
    running: Task,
}

impl Runner {
    fn job(self) -> Job {
        let mut job = self.candidate.job(self.bank.get_value());
        job.selection.sample = positive(&self.sample.get());
        job.selection.seed = positive(&self.seed.get()).unwrap_or_default();
        job.max_total_tokens = positive(&self.max_total_tokens.get());
        job
    }

    async fn ask<T: DeserializeOwned>(self, task: Task, call: AgentCall) -> Result<T> {
        client::ask_agent(untrack(|| self.job()), call, task.progress, None).await
    }

    fn make_plan(self) {
        self.plan.set(None);
        self.planning.start(async move {
            self.plan
                .try_set(Some(self.ask(self.planning, AgentCall::Plan).await?));
            Ok(())
        });
    }

    fn file_name(self) -> String {
        let model = self.candidate.server.model.get_untracked();
        format!("{}.jsonl", model.trim().replace(['/', '\\', ':'], "-"))
    }

    async fn open_report(self) -> Result<()> {
        let rows: String = self.ask(self.running, AgentCall::Rows).await?;
        let file =
            File::new_with_str_sequence(&js_sys::Array::of1(&rows.into()), &self.file_name());
        score::take_for_bank(file.into_iter().collect(), self.bank.get_value());
        Ok(())
    }

    fn start(self) {
        let endpoint = self.candidate.server.endpoint();
        self.has_begun.set(true);
        self.running.start(async move {
            get_leave_to_reach(&endpoint).await;
            self.ask::<()>(self.running, AgentCall::Run).await?;
            self.open_report().await
        });
    }

    fn save_rows(self) {
        self.running.start(async move {
            let rows: String = self.ask(self.running, AgentCall::Rows).await?;
            browser::save_text(&self.file_name(), &rows);
            Ok(())
        });
    }

    fn forget(self) {
        if crate::ui::browser::confirm(words().discard_replies_confirm()) {
            self.running
                .start(self.ask(self.running, AgentCall::Forget));
        }
    }
}

/// What would be sent, and what can be done with the replies so far.
#[component]
fn NextSteps(runner: Runner, plan: JobPlan) -> impl IntoView {
    let JobPlan { plan, known } = plan;
    let (summary, start) = match (plan.questions, known) {
        (0, _) => (words().all_answered(figures::count(known)), None),
        (_, known) => {
            let endpoint = untrack(|| runner.candidate.server.endpoint());
            let label = if known > 0 {
                words().continue_run()
            } else {
                words().start_run()
            };
            let button = view! {
                <button class="primary" on:click=move |_| runner.start()>
                    {label}
                </button>
            };
            (words().run_plan(&plan, known, &endpoint), Some(button))
        }
    };
    let of_known = (known > 0).then(|| {
        view! {
            <button on:click=move |_| {
                runner.running.start(runner.open_report())
            }>{words().report_so_far()}</button>
            <button on:click=move |_| runner.save_rows()>{words().save_replies()}</button>
            <button class="plain" on:click=move |_| runner.forget()>
                {words().discard_replies()}
            </button>
        }
    });
    view! {
        <p class="notice" role="status">
            {summary}
        </p>
        <div class="row">{start} {of_known}</div>
    }
}

#[component]
fn RunForm(bank: BankId) -> impl IntoView {
    let runner = Runner {
        candidate: Candidate::new(&bank),
        has_begun: kept(format!("running {}", benchmarks::path_of(&bank)), false),
        sample: app().field(
            "sample",
            if subset::of(&bank).is_some() {
                ""
            } else {
                DEFAULT_SAMPLE
            },
        ),
        bank: StoredValue::new(bank),
        seed: app().field("seed", "0"),
        max_total_tokens: kept("candidate total tokens", String::new()),
        plan: RwSignal::default(),
        planning: Task::new(),
        running: Task::new(),
    };
    // What is started must be what was shown, so any edit withdraws the plan.
    let withdraw = move |_: &Job, _: Option<&Job>, _| {
        runner.planning.stop();
        runner.plan.set(None);
    };
    Effect::watch(move || runner.job(), withdraw, false);
    Effect::new(move || {
        if !runner.running.is_running() && runner.has_begun.get_untracked() {
            runner.make_plan();
        }
    });
    let is_idle = move || !runner.running.is_running() && !runner.planning.is_running();
    let offer = move || {
        view! {
            <button class="primary" on:click=move |_| runner.make_plan()>
                {words().plan_run()}
            </button>
        }
    };
    view! {
        <fieldset class="asking" disabled=move || runner.running.is_running()>
            <div class="filters">
                <Field label=words().sample_size() kind="number" value=runner.sample />
                <Field label=words().sample_seed() kind="number" value=runner.seed />
            </div>
            <CandidateForm candidate=runner.candidate>
                <Field
                    label=words().max_total_tokens()
                    kind="number"
                    value=runner.max_total_tokens
                />
            </CandidateForm>
        </fieldset>
        <TaskStatus task=runner.running />
        <TaskStatus task=runner.planning />
        <Show when=is_idle>
            <ShowLet some=move || runner.plan.get() fallback=offer let:plan>
                <NextSteps runner plan />
            </ShowLet>
        </Show>
    }
}

#[component]
pub fn AskingPage() -> impl IntoView {
    let name = app().parameter("bank");
    let bank = Memo::new(move |_| benchmarks::bank_at(&name.get()?));
    let on_pick = Callback::new(|bank: BankId| app().go(Address::of_run_on(&bank)));
    view! {
        <div class="narrow">
            <Heading title=words().run_a_model() about=words().run_a_model_about() />
            <section class="card">
                <Show when=move || bank.read().is_none()>
                    <h2>{words().bank()}</h2>
                    <BankChoice on_pick />
                </Show>
                <For each=move || bank.get() key=BankId::clone let:bank>
                    <div class="row spread">
                        <h2>{benchmarks::name_of(&bank)}</h2>
                        <a href=Page::Asking.href()>{words().another_bank()}</a>
                    </div>
                    <RunForm bank />
                </For>
            </section>
        </div>
    }
}
