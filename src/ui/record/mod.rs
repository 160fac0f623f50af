//! A person's record in tabs, opened on what a question names. Used for a person, a question, a report and the quiz.

mod events;
mod exams;
mod profile;

use super::prelude::*;
use super::timeline::{self, Scene};
use crate::model::{Evidence, Panel, Record};

pub type Questions = Option<Box<dyn Fn() -> AnyView + Send + Sync>>;

pub fn view(record: Arc<Record>, evidence: &Evidence, questions: Questions) -> AnyView {
    let scene = Scene::new(Arc::clone(&record), evidence);
    let wanted = app().parameter("panel");
    let tabs = [
        (Panel::Timeline, text::timeline().into(), true),
        (Panel::Exams, format!("{} · {}", text::exams(), record.exams.len()), !record.exams.is_empty()),
        (Panel::Events, format!("{} · {}", text::events(), record.events.len()), !record.events.is_empty()),
        (
            Panel::Profile,
            if record.panel.is_empty() { text::profile() } else { text::profile_and_blood() }.into(),
            true,
        ),
        (Panel::Questions, text::questions().into(), questions.is_some()),
    ];
    let offered = tabs.each_ref().map(|tab| tab.2);
    let first = evidence.panel;
    let panel = Memo::new(move |_| {
        let named = Panel::ALL.into_iter().find(|panel| wanted.get().as_deref() == Some(panel.name()));
        Some(named.unwrap_or(first)).filter(|panel| offered[*panel as usize]).unwrap_or_default()
    });
    let tab = |(tab, label, _): (Panel, String, bool)| {
        Button::new(label)
            .pressed(Signal::derive(move || panel.get() == tab))
            .on(move || app().set("panel", Some(tab.name().into())))
    };
    let content = move || {
        let panel = panel.get();
        untrack(|| match panel {
            Panel::Timeline => timeline::view(scene),
            Panel::Exams => exams::view(scene),
            Panel::Events => events::view(scene),
            Panel::Profile => profile::view(&scene.record()),
            Panel::Questions => all(questions.as_ref().map(|questions| questions())),
        })
    };
    let notices = record.notices.iter().cloned().chain(evidence.absent().map(text::not_in_record));
    group(
        "record card",
        [group("tabs", tabs.into_iter().filter(|tab| tab.2).map(tab)), all(notices.take(8).map(notice)), live(content)],
    )
}
