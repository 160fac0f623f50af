//! Saving the edited person, and the command that makes them again.

use super::state::State;
use crate::ui::browser::save_parts;
use crate::ui::prelude::*;
use js_sys::{Array, Uint8Array};
use vitalscope_app::esl::made::{MadeId, YEARS};
use vitalscope_app::making::SandboxFile;

fn command(person: &MadeId) -> String {
    let mut command = format!(
        "vitalscope make esl edited --seed {} --first-person {}",
        person.seed, person.number
    );
    if person.years != YEARS {
        command += &format!(" --years {}", person.years);
    }
    if person.is_chinese {
        command += " --language zh";
    }
    command + " --events events.json"
}

#[component]
pub fn Download(state: State, person: MadeId) -> impl IntoView {
    let task = Task::new();
    let save = move |name: &'static str, file| {
        let call = call::sandbox_file(state.person.get_value(), state.edits.get_untracked(), file);
        task.start(async move {
            save_parts(
                name,
                &Array::of1(&Uint8Array::from(&task.ask(call).await?[..])),
            );
            Ok(())
        });
    };
    view! {
        <Details summary=words().take_person() keep="take person">
            <div class="row">
                <button on:click=move |_| save("practice.zip", SandboxFile::Archive)>{words().download_person()}</button>
                <button on:click=move |_| save("events.json", SandboxFile::Events)>"events.json"</button>
            </div>
            <TaskStatus task />
            <p class="muted small">{words().take_person_about()}</p>
            <Preformatted text=command(&person) />
        </Details>
    }
}
