//! The user's own marks and note on an item.

use crate::ui::browser::kept::Lasts;
use crate::ui::prelude::*;
use crate::ui::{browser, client};
use vitalscope_model::Flag;

/// Not a `Task`, which leaving the item would cancel. The draft goes once the run has what it holds.
fn save(run: String, id: String, flag: Flag) {
    leptos::task::spawn_local(async move {
        let draft = draft_name(&run, &id);
        let saved = serde_json::to_string(&flag).ok();
        match client::ask(call::mark_item(run, id, flag), None).await {
            Ok(true) => {
                if Lasts::WithTab.get(&draft) == saved {
                    Lasts::WithTab.set(&draft, None);
                }
                browser::announce_changed_runs();
                app().say(words().mark_saved());
            }
            Ok(false) => app().say(words().not_saved()),
            Err(error) => app().say(words().say(&error.message)),
        }
    });
}

fn draft_name(run: &str, id: &str) -> String {
    format!("mark {run} {id}")
}

/// Each change is saved at once, and is kept as a draft until that is done.
#[component]
pub fn MarkItem(run: String, id: String, flag: Flag) -> impl IntoView {
    let draft = kept(draft_name(&run, &id), flag.clone());
    let note = RwSignal::new(draft.get_untracked().note);
    Effect::watch(
        move || note.get(),
        move |note, _, _| draft.write().note.clone_from(note),
        false,
    );
    let save = Callback::new(move |()| save(run.clone(), id.clone(), draft.get_untracked()));
    if draft.get_untracked() != flag {
        save.run(());
    }
    let switch = move |name: &str, part: fn(&mut Flag) -> &mut bool| {
        view! {
            <label class="check">
                <input
                    type="checkbox"
                    prop:checked=*part(&mut draft.get_untracked())
                    on:input=move |event| *part(&mut draft.write()) = event_target_checked(&event)
                />
                {words().facet_value("mark", name)}
            </label>
        }
    };
    view! {
        // A field that loses the focus as its screen goes can no longer save, and keeps its draft.
        <section class="mark" on:change=move |_| save.try_run(()).unwrap_or_default()>
            <h2>{words().your_mark()}</h2>
            <div class="row">
                {switch("gold", |flag| &mut flag.gold_is_wrong)}
                {switch("score", |flag| &mut flag.score_is_wrong)}
            </div>
            <TextArea label=words().mark_note_field() value=note />
            <div class="row">
                <button on:click=move |_| save.run(())>{words().save()}</button>
                <span class="muted small grow">{words().mark_about()}</span>
            </div>
        </section>
    }
}
