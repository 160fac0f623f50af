//! `#/run`: asks a model a sample or a whole bank, and ends in a report. Its address holds only which
//! questions to ask, so a link can neither start a run nor say where one is sent.

use super::bank_choice::BankChoice;
use super::endpoint::{Candidate, CandidateForm, get_leave_to_reach, number};
use super::list::{self, FacetFilters, List, ListSetup};
use super::load::Load;
use super::prelude::*;
use super::{browser, client, score};
use serde::de::DeserializeOwned;
use std::num::{NonZeroU32, NonZeroUsize};
use vitalscope_app::asking::JobPlan;
use vitalscope_app::benchmarks;
use vitalscope_app::service::listing::Filter;
use vitalscope_app::service::{AgentCall, BankView, Job};
use vitalscope_message::{Message, Result};
use vitalscope_model::BankId;
use vitalscope_scoring::subset;
use web_sys::File;

const DEFAULT_SAMPLE: &str = "20";

#[derive(Clone, Copy)]
struct Runner {
    bank: StoredValue<BankId>,
    candidate: Candidate,
    filters: Memo<Vec<(String, String)>>,
    /// Empty for the whole bank.
    sample: RwSignal<String>,
    seed: RwSignal<String>,
    repeats: RwSignal<String>,
    /// Whether this tab has begun a run, which a reload then offers to continue.
    has_begun: RwSignal<bool>,
    plan: RwSignal<Option<JobPlan>>,
    /// Planning has a task of its own, so that a run's error stays in view beside the new plan.
    planning: Task,
    running: Task,
}

impl Runner {
    fn job(self) -> Result<Job> {
        let mut job = self.candidate.job(self.bank.get_value())?;
        job.selection.sample = number(words().sample_size(), self.sample)?.map(NonZeroUsize::get);
        job.selection.seed = number(words().sample_seed(), self.seed)?.unwrap_or(0);
        job.selection.filters = self.filters.get();
        job.repeats = number(words().times_asked(), self.repeats)?.unwrap_or(NonZeroU32::MIN);
        Ok(job)
    }

    async fn ask<T: DeserializeOwned>(self, task: Task, call: AgentCall) -> Result<T> {
        client::ask_agent(untrack(|| self.job())?, call, task.progress, None).await
    }

    /// The running task outlasts the form, and must not use it once it has gone.
    fn is_shown(self) -> bool {
        !self.bank.is_disposed()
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
        if !self.is_shown() {
            return Ok(());
        }
        let file =
            File::new_with_str_sequence(&js_sys::Array::of1(&rows.into()), &self.file_name());
        score::take_for_bank(file.into_iter().collect(), self.bank.get_value());
        Ok(())
    }

    fn start(self) {
        let job = self.job();
        self.has_begun.set(true);
        self.running.start(async move {
            let (job, progress) = (job?, self.running.progress);
            get_leave_to_reach(&job.provider.endpoint).await;
            let account: Vec<Message> =
                client::ask_agent(job, AgentCall::Run, progress, None).await?;
            app().say(words().say_all(&account));
            if self.is_shown() {
                self.open_report().await?;
            }
            Ok(())
        });
    }

    fn save_rows(self) {
        let name = self.file_name();
        self.running.start(async move {
            let rows: String = self.ask(self.running, AgentCall::Rows).await?;
            browser::save_text(&name, &rows);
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
    let known = plan.known;
    let endpoint = untrack(|| runner.candidate.server.provider())
        .ok()?
        .endpoint;
    let (summary, start) = match plan.plan.questions {
        0 => {
            let answered = words().all_answered(figures::count(known));
            (format!("{answered} {}", words().say_all(&plan.notes)), None)
        }
        _ => {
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
            (words().run_plan(&plan, &endpoint), Some(button))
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
    Some(view! {
        <p class="notice" role="status">
            {summary}
        </p>
        <div class="row">{start} {of_known}</div>
    })
}

/// The filters of the bank's own page.
#[component]
fn BankFilters(contents: BankView) -> impl IntoView {
    let facets = benchmarks::about(&contents.from.bank).facets.to_vec();
    let list = List::new(ListSetup::new(
        contents.rows,
        contents.from,
        facets,
        list::as_item(),
    ));
    view! { <FacetFilters list /> }
}

#[component]
fn RunForm(bank: BankId) -> impl IntoView {
    let about = benchmarks::about(&bank);
    let runner = Runner {
        filters: Memo::new(|_| Filter::new(&app().address.read().parameters, about.facets).facets),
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
        running: Task::paid(format!("run {}", benchmarks::path_of(&bank))),
        bank: StoredValue::new(bank),
        seed: app().field("seed", "0"),
        repeats: kept("candidate repeats", "1".into()),
        plan: RwSignal::default(),
        planning: Task::new(),
    };
    // Nothing is spent on a run that nobody can see.
    on_cleanup(move || {
        if !runner.running.wind_down() {
            runner.running.stop();
        }
    });
    // What is started must be what was shown, so any edit withdraws the plan.
    let withdraw = move |_: &Result<Job>, _: Option<&Result<Job>>, _| {
        runner.planning.stop();
        runner.planning.error.set(None);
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
            <Load call=move || call::rows(runner.bank.get_value()) let:contents>
                <BankFilters contents />
            </Load>
            <div class="filters">
                <Field label=words().sample_size() value=runner.sample />
                <Field label=words().sample_seed() value=runner.seed />
                <Field label=words().times_asked() value=runner.repeats />
            </div>
            <CandidateForm candidate=runner.candidate />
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
    let name = app().checked("bank", |path| benchmarks::bank_at(path).is_some());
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
