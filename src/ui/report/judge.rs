//! The user's own judge. Its settings live only in this view's memory: no address sets them, and nothing stores them.

use crate::endpoint::{DEFAULT_TIMEOUT_SECONDS, Endpoint, Route};
use crate::grading::judge::Plan;
use crate::ui::prelude::*;
use crate::ui::{browser, client};

/// Made once for a report, so that the form and any error outlast the report's reloading with new verdicts.
#[derive(Clone, Copy)]
pub struct Judge {
    run: StoredValue<String>,
    /// The address, the model, the key, the concurrency and the time-out.
    form: [RwSignal<String>; 5],
    task: Task,
    is_open: RwSignal<bool>,
    is_sending: StoredValue<bool>,
    pub finished: Trigger,
}

impl Judge {
    pub fn new(run: String) -> Self {
        let form = ["", "", "", "4", &DEFAULT_TIMEOUT_SECONDS.to_string()].map(|value| RwSignal::new(value.to_owned()));
        let judge = Self {
            run: StoredValue::new(run),
            form,
            task: Task::new(),
            is_open: RwSignal::default(),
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
        let (Some(true), Some(run)) = (self.is_sending.try_update_value(std::mem::take), self.run.try_get_value())
        else {
            return;
        };
        leptos::task::spawn_local(async move {
            let _ = client::ask(call::keep_run(run), None).await;
            browser::announce_changed_runs();
            self.finished.notify();
        });
    }

    fn endpoint(self) -> Endpoint {
        let [url, model, key, concurrency, timeout] = self.form.map(|value| value.get_untracked());
        let timeout_seconds = timeout.parse().ok().filter(|seconds| *seconds > 0).unwrap_or(DEFAULT_TIMEOUT_SECONDS);
        Endpoint { url, model, key, concurrency: concurrency.parse().unwrap_or(1), timeout_seconds, in_browser: true }
    }

    fn send(self) {
        let (run, endpoint) = (self.run.get_value(), self.endpoint());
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
        self.task.start(async move { self.task.ask(call).await.map(drop) });
    }

    fn plan(self, plan: &Plan) -> AnyView {
        all([
            words(
                "p",
                "verdict",
                text::judge_plan(plan.calls, &plan.address, self.endpoint().model, text::count(plan.characters)),
            ),
            when(plan.known > 0, || para(text::verdicts_known(plan.known))),
            when(plan.calls > 0, || all([muted(text::judge_sends()), preformatted(plan.sample.clone())])),
            primary(text::start_judging(), move || self.send()),
        ])
    }

    fn form(self) -> AnyView {
        let [url, model, key, concurrency, timeout] = self.form;
        let plan = RwSignal::new(None);
        // What is started must be what was shown, so any edit withdraws the plan.
        Effect::new(move || {
            self.form.iter().for_each(Track::track);
            plan.set(None);
        });
        let preview = move || {
            let call = call::judge_plan(self.run.get_value(), self.endpoint());
            self.task.start(async move { self.task.ask(call).await.map(|found| drop(plan.try_set(Some(found)))) });
        };
        let next = move || match plan.get() {
            _ if self.task.is_running() => nothing(),
            Some(plan) => self.plan(&plan),
            None => button(text::preview_calls(), preview),
        };
        let fields = [
            (text::judge_address(), "url", url),
            (text::judge_model(), "text", model),
            (text::judge_key(), "password", key),
            (text::judge_concurrency(), "number", concurrency),
            (text::judge_timeout(), "number", timeout),
        ];
        all([
            group("filters", fields.map(|(label, kind, value)| field(label, kind, value))),
            muted(text::judge_form_about()),
            live(next),
        ])
    }

    pub fn view(self, has_verdicts: bool) -> AnyView {
        let label = if has_verdicts { text::judge_again() } else { text::set_up_judge() };
        let content = move || {
            if self.is_open.get() { untrack(|| self.form()) } else { button(label, flip(self.is_open)) }
        };
        let remove = when(has_verdicts, || {
            el("p", "", Button::new(text::remove_verdicts()).plain().on(move || self.remove_verdicts()))
        });
        group(
            "screen",
            [section(text::judge_title(), [muted(text::judge_about()), live(content), self.task.status(), remove])],
        )
    }
}
