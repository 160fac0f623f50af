//! A profile in readable form. Its deeper shapes are not documented, so any JSON is laid out.

use crate::ui::prelude::*;
use serde_json::Value;
use vitalscope_model::{LabResult, Record};
use vitalscope_text::json;

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(is_blank),
        Value::Object(members) => members.values().all(is_blank),
        other => json::plain(other).is_empty(),
    }
}

#[component]
fn LaidOut(value: Value) -> AnyView {
    match value {
        Value::Object(members) => {
            let members = members.into_iter().filter(|(_, value)| !is_blank(value));
            let entries = members.map(|(key, value)| {
                view! {
                    <div>
                        <dt>{words().field_name(&key)}</dt>
                        <dd>
                            <LaidOut value />
                        </dd>
                    </div>
                }
            });
            view! { <dl class="facts">{entries.collect_view()}</dl> }.into_any()
        }
        Value::Array(items) => {
            let items = items.into_iter().map(|value| {
                view! {
                    <li>
                        <LaidOut value />
                    </li>
                }
            });
            view! { <ul class="bare">{items.collect_view()}</ul> }.into_any()
        }
        other => json::plain(&other).into_any(),
    }
}

#[component]
fn BloodPanel(results: Vec<LabResult>) -> impl IntoView {
    let head = [
        words().marker(),
        words().value(),
        words().assumed_unit(),
        words().in_prompt(),
    ]
    .map(String::from);
    let rows = results
        .into_iter()
        .map(|result| {
            vec![
                words().indicator_name(&result.key),
                result.value,
                result.unit,
                result.key,
            ]
        })
        .collect();
    view! {
        <h2>{words().blood_panel()}</h2>
        <p class="muted">{words().units_assumed()}</p>
        <TextTable caption=words().blood_panel() head rows />
    }
}

#[component]
pub fn Profile(record: Arc<Record>) -> impl IntoView {
    let mut value = record
        .profile
        .as_ref()
        .map(json::Json::value)
        .unwrap_or_default();
    // What is about the file, and not the person, goes last.
    if let Some(members) = value.as_object_mut()
        && let Some(about) = members.shift_remove("metadata")
    {
        members.insert("metadata".into(), about);
    }
    let profile = if is_blank(&value) {
        view! { <Empty message=words().no_profile() /> }.into_any()
    } else {
        view! { <LaidOut value /> }.into_any()
    };
    view! {
        {profile}
        {(!record.panel.is_empty()).then(|| view! { <BloodPanel results=record.panel.clone() /> })}
    }
}
