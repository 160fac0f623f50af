//! Renaming a run, wherever its name shows.

use crate::ui::browser::place;
use crate::ui::prelude::*;

/// A button that stands beside a run's name, and opens a field for a new one.
#[component]
pub fn Rename(run: String, name: String) -> impl IntoView {
    let task = Task::new();
    let is_open = kept(format!("renaming {run}"), false);
    let typed = kept(format!("name {run}"), name.clone());
    let label = words().rename_run(&name);
    let (run, name) = (StoredValue::new(run), StoredValue::new(name));
    let focus =
        move |part: &str| place::focus_soon(format!("[data-rename='{}'] {part}", run.get_value()));
    let close = move || {
        is_open.set(false);
        typed.set(name.get_value());
        focus("button");
    };
    let save = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let name = typed.get_untracked().trim().to_owned();
        close();
        if !name.is_empty() {
            task.start(async move {
                if !task.ask(call::rename_run(run.get_value(), name)).await? {
                    app().say(words().not_saved());
                }
                app().announce_runs();
                focus("button");
                Ok(())
            });
        }
    };
    let open = move || {
        is_open.set(true);
        focus("input");
    };
    view! {
        <span class="rename screen" data-rename=run.get_value()>
            <Show
                when=move || is_open.get()
                fallback=move || {
                    view! { <IconButton sign="✎" name=label.clone() on_press=open /> }
                }
            >
                <form class="row" on:submit=save>
                    <Field label=words().run_name() value=typed />
                    <button class="primary">{words().save()}</button>
                    <button type="button" on:click=move |_| close()>
                        {words().cancel()}
                    </button>
                </form>
            </Show>
            <TaskStatus task />
        </span>
    }
}
