//! Every reading of one day, for a question that names nothing else.

use super::Scene;
use crate::ui::prelude::*;
use vitalscope_model::{Day, Target};

#[component]
pub fn DayValues(scene: Scene, day: Day) -> impl IntoView {
    let record = scene.record();
    let mut values: Vec<_> = record
        .series
        .iter()
        .filter_map(|series| Some((words().indicator_name(&series.key), series, series.on(day)?)))
        .collect();
    values.sort_by(|a, b| a.0.cmp(&b.0));
    let has_any = !values.is_empty();
    let entries = values.into_iter().map(|(name, series, value)| {
        let target = Target::Indicator(series.source, series.key.clone());
        view! {
            <li>
                <button class="plain" title=series.key.clone() on:click=move |_| scene.go_to(&target)>{name}</button>
                <span>{format!("{} {}", figures::exact(value), series.unit)}</span>
            </li>
        }
    });
    view! {
        <section class="day-values">
            <h2>{words().values_on(day)}</h2>
            <ul>{entries.collect_view()}</ul>
            {(!has_any).then(|| view! { <p class="muted">{words().no_reading()}</p> })}
        </section>
    }
}
