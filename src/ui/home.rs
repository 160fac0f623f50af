//! The home page. It needs no network: even its chart is simulated on the spot.

use super::app::source_href;
use super::browser::Picture;
use super::prelude::*;
use crate::chart::events::Lanes;
use crate::chart::sheet::Sheet;
use crate::chart::track::Track;
use crate::chart::{Frame, Palette, Surface, TrackId};
use crate::demo::people::{INDICATORS, PEOPLE, RHR, STEPS};
use crate::demo::simulate::{FIRST_DAY, Life};
use crate::demo::{BATCH, SEED};
use crate::model::{Record, Source, Span};
use std::rc::Rc;

/// A year of one made-up person, with an illness picked out.
struct Example {
    record: Record,
    year: Span,
    tracks: [Track; 2],
}

impl Example {
    fn new() -> Self {
        let mut record = Life::new(&PEOPLE[0], SEED).record();
        let year = Span::new(FIRST_DAY, FIRST_DAY + 365);
        record.events.retain(|event| event.span.overlaps(year));
        let tracks = [RHR, STEPS].map(|index| {
            let id = TrackId::new(Source::Device, INDICATORS[index].key);
            Track::new(&record, &id, Vec::new())
        });
        Self {
            record,
            year,
            tracks,
        }
    }

    fn sheet(&self, palette: Palette, width: f64) -> Sheet<'_> {
        let events = &self.record.events;
        let illness = events
            .iter()
            .position(|event| event.name.starts_with("Influenza"));
        Sheet {
            title: text::home_chart().into(),
            record: &self.record,
            frame: Frame {
                events: illness.iter().map(|index| events[*index].span).collect(),
                ..Frame::new(self.year.into(), width, palette)
            },
            tracks: self.tracks.iter().collect(),
            events: Lanes::pack(events).layout(events, self.year, true),
            chosen: illness.into_iter().collect(),
        }
    }
}

#[component]
fn Preview() -> impl IntoView {
    let example = Rc::new(Example::new());
    let measured = Rc::clone(&example);
    let size = move |width| {
        measured
            .sheet(app().look.get_untracked().palette, width)
            .size()
    };
    let draw = move |surface: &mut dyn Surface, palette: &Palette, width| {
        example.sheet(*palette, width).draw(surface);
    };
    view! { <Picture label=text::home_chart() size draw /> }
}

#[component]
pub fn HomePage() -> impl IntoView {
    document().set_title("Vitalscope");
    let timeline = source_href(
        true,
        &Page::Person(BATCH.into(), PEOPLE[0].id.into()).into(),
    );
    let score = source_href(false, &Page::Score.into());
    let sample = source_href(
        true,
        &Address::from(Page::Score).with("sample", "esl-strong"),
    );
    let wearableqa = Page::Bank(crate::wearableqa::bank_id(), None);
    view! {
        <div class="hero">
            <div>
                <h1>{text::home_title()}</h1>
                <p class="lead">{text::home_lead()}</p>
                <div class="row">
                    <a class="button primary" href=timeline>
                        {text::home_timeline()}
                    </a>
                    <a class="button" href=score>
                        {text::home_score()}
                    </a>
                    <a class="button" href=sample>
                        {text::home_sample()}
                    </a>
                </div>
                <p class="muted">{text::home_private()}</p>
            </div>
            <div class="card">
                <Preview />
            </div>
        </div>
        <div class="grid">
            <section class="card">
                <h2>"ESL-Bench"</h2>
                <p>{text::esl_about()}</p>
                <a href=Page::Batches.href()>{text::all_batches()}</a>
            </section>
            <section class="card">
                <h2>"WearableQA"</h2>
                <p>{text::wearableqa_about()}</p>
                <a href=wearableqa.href()>{text::all_questions()}</a>
            </section>
            <section class="card">
                <h2>{text::home_teach()}</h2>
                <p>{text::home_teach_about()}</p>
                <a href=Page::Learn.href()>{text::home_teach_link()}</a>
            </section>
        </div>
    }
}
