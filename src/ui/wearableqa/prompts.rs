//! A question's prompt to read and copy, and a filtered set of them as a file.

use crate::error::Error;
use crate::source::Progress;
use crate::ui::browser::{self, blob};
use crate::ui::client;
use crate::ui::prelude::*;
use crate::ui::questions::list::List;
use crate::wearableqa::prompt::{Ending, Layout};
use js_sys::Array;

/// About 1 MB, which the page passes on without a long task.
const QUESTIONS_A_PART: usize = 12;

/// The two choices, as controls and as their values.
fn choices() -> (AnyView, Memo<(Layout, Ending)>) {
    let layout = RwSignal::new("row".to_owned());
    let ending = RwSignal::new("0".to_owned());
    let endings = [text::no_ending(), text::chain_of_thought(), text::direct()]
        .iter()
        .zip(0..)
        .map(|(label, n)| (format!("{n}"), (*label).to_owned()))
        .collect();
    let layouts = Layout::ALL.map(|layout| (layout.name().to_owned(), layout.name().to_owned())).into();
    let chosen = Memo::new(move |_| {
        let layout = Layout::ALL.into_iter().find(|known| known.name() == layout.get()).unwrap_or_default();
        (
            layout,
            [Ending::None, Ending::Cot, Ending::Direct]
                .get(ending.get().parse().unwrap_or(0))
                .copied()
                .unwrap_or_default(),
        )
    });
    (all([choose(text::layout(), layouts, layout), choose(text::ending(), endings, ending)]), chosen)
}

pub fn one(id: String, is_raw: bool) -> AnyView {
    let (controls, chosen) = choices();
    let show = |prompt: String| {
        let length = words("span", "muted", text::characters(text::count(prompt.chars().count())));
        let copied = prompt.clone();
        // Unwrapped and in blocks that are laid out only when seen, since a prompt is some 86,000 characters.
        let lines: Vec<_> = prompt.split_inclusive('\n').collect();
        let blocks = all(lines.chunks(20).map(|lines| words("span", "lines", lines.concat())));
        group(
            "prompt",
            [row([button(text::copy(), move || browser::copy(copied.clone())), length]), preformatted(blocks)],
        )
    };
    let prompt = crate::ui::load::load_with_consent(
        move |consent| call::prompt(id.clone(), chosen.get().0, chosen.get().1, consent),
        show,
    );
    all([row([controls]), when(!is_raw, || muted(text::layouts_need_raw())), prompt])
}

pub fn export(list: List, is_raw: bool) -> AnyView {
    if !is_raw && app().settings.with_untracked(|settings| settings.local.is_none()) {
        return all([muted(text::needs_raw()), row([super::other_sources()])]);
    }
    let (controls, chosen) = choices();
    let task = Task::new();
    let start = move || {
        let ids: Vec<_> =
            list.found.get_untracked().rows.iter().map(|index| list.rows.read_value().all[*index].id.clone()).collect();
        let (layout, ending) = chosen.get_untracked();
        task.start(async move {
            // Each part becomes a blob at once, which the browser may keep on disk.
            let parts = Array::new();
            for (part, done) in ids.chunks(QUESTIONS_A_PART).zip((0..).step_by(QUESTIONS_A_PART)) {
                task.progress.set(Progress {
                    label: text::one_of(done, ids.len()),
                    done: f64::from(done),
                    total: ids.len() as f64,
                });
                let lines = client::ask(call::prompt_lines(part.to_vec(), layout, ending), None).await?;
                let part = blob(&Array::of1(&lines.into())).ok_or_else(|| Error::input(text::export_failed()))?;
                parts.push(&part);
            }
            browser::save_parts(&format!("WearableQA-{}.jsonl", layout.name()), &parts);
            Ok(())
        });
    };
    let start =
        live(move || primary(text::export_count(text::count(list.found.with(|found| found.rows.len()))), start));
    all([row([controls, start]), task.status()])
}
