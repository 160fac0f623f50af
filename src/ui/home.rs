//! The home page. It needs no network: even its chart is simulated on the spot.

use super::app::source_href;
use super::browser::picture;
use super::prelude::*;
use crate::chart::events::Lanes;
use crate::chart::sheet::Sheet;
use crate::chart::track::Track;
use crate::chart::{Frame, Palette, TrackId};
use crate::demo::people::{INDICATORS, PEOPLE, RHR, STEPS};
use crate::demo::simulate::{FIRST_DAY, Life};
use crate::demo::{BATCH, SEED};
use crate::model::{Source, Span};
use std::rc::Rc;

fn preview() -> AnyView {
    let mut record = Life::new(&PEOPLE[0], SEED).record();
    let view = Span::new(FIRST_DAY, FIRST_DAY + 365);
    record.events.retain(|event| event.span.overlaps(view));
    let tracks =
        [RHR, STEPS].map(|index| Track::new(&record, &TrackId::new(Source::Device, INDICATORS[index].key), Vec::new()));
    let fever = record.events.iter().position(|event| event.name.starts_with("Influenza"));
    let with_sheet = Rc::new(move |palette: Palette, width, use_it: &mut dyn FnMut(&Sheet)| {
        let frame = Frame {
            events: fever.iter().map(|event| record.events[*event].span).collect(),
            ..Frame::new(view.into(), width, palette)
        };
        let title = text::home_chart().into();
        let events = Lanes::pack(&record.events).layout(&record.events, view, true);
        use_it(&Sheet {
            title,
            record: &record,
            frame,
            tracks: tracks.iter().collect(),
            events,
            chosen: fever.into_iter().collect(),
        });
    });
    let for_size = Rc::clone(&with_sheet);
    let size = move |width| {
        let mut size = (width, 0.0);
        for_size(app().look.get_untracked().palette, width, &mut |sheet| size = sheet.size());
        size
    };
    picture(text::home_chart().into(), size, move |surface, palette, width| {
        with_sheet(*palette, width, &mut |sheet| sheet.draw(surface))
    })
}

pub fn view() -> AnyView {
    document().set_title("Vitalscope");
    let timeline = source_href(true, &Page::Person(BATCH.into(), PEOPLE[0].id.into()).into());
    let sample = source_href(true, &Address::from(Page::Score).with("sample", "esl-strong"));
    let actions = view! {
        <a class="button primary" href=timeline>{text::home_timeline()}</a>
        <a class="button" href=source_href(false, &Page::Score.into())>{text::home_score()}</a>
        <a class="button" href=sample>{text::home_sample()}</a>
    };
    let card =
        |title: &str, about: &str, page: Page, label: &str| section(title, [para(about), link(page.href(), label)]);
    let pitch = [
        words("h1", "", text::home_title()),
        words("p", "lead", text::home_lead()),
        el("div", "row", actions),
        muted(text::home_private()),
    ];
    all([
        group("hero", [group("", pitch), group("card", [preview()])]),
        group(
            "grid",
            [
                card("ESL-Bench", text::esl_about(), Page::Batches, text::all_batches()),
                card(
                    "WearableQA",
                    text::wearableqa_about(),
                    Page::Bank(crate::wearableqa::bank_id(), None),
                    text::all_questions(),
                ),
                card(text::home_teach(), text::home_teach_about(), Page::Learn, text::home_teach_link()),
            ],
        ),
    ])
}
