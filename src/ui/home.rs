//! The home page. It needs no network: even its chart is simulated on the spot.

use super::app::source_href;
use super::prelude::*;
use super::screens::{front_label, screens_of};
use super::timeline::labelled_track;
use crate::benchmarks;
use std::rc::Rc;
use vitalscope_chart::events::Lanes;
use vitalscope_chart::sheet::Sheet;
use vitalscope_chart::track::Track;
use vitalscope_chart::{Frame, Palette, Surface, TrackId};
use vitalscope_esl::demo::BATCH;
use vitalscope_esl::demo::people::{INDICATORS, PEOPLE, RHR, STEPS};
use vitalscope_esl::demo::simulate::Life;
use vitalscope_model::demo::{FIRST_DAY, SEED};
use vitalscope_model::{Record, Source, Span};
use vitalscope_scoring::About;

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
            labelled_track(&record, &id, Vec::new())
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
            notes: Vec::new(),
            inset: None,
            title: words().home_chart().into(),
            record: &self.record,
            frame: Frame {
                events: illness.iter().map(|index| events[*index].span).collect(),
                ..Frame::new(self.year.into(), width, palette)
            },
            tracks: self.tracks.iter().collect(),
            events: Lanes::pack(events)
                .layout(events, self.year, true, &|kind| words().event_kind(kind)),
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
    view! { <Picture label=words().home_chart() size draw /> }
}

#[component]
fn BenchmarkCard(about: &'static About) -> impl IntoView {
    view! {
        <section class="card">
            <h2>{about.title()}</h2>
            <p>{screens_of(about).description()}</p>
            <a href=Page::front_of(about).href()>{front_label(about)}</a>
        </section>
    }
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
    let cards = benchmarks::abouts()
        .into_iter()
        .map(|about| view! { <BenchmarkCard about /> });
    view! {
        <div class="hero">
            <div>
                <h1>{words().home_title()}</h1>
                <p class="lead">{words().home_lead()}</p>
                <div class="row">
                    <a class="button primary" href=timeline>
                        {words().home_timeline()}
                    </a>
                    <a class="button" href=score>
                        {words().home_score()}
                    </a>
                    <a class="button" href=sample>
                        {words().home_sample()}
                    </a>
                </div>
                <p class="muted">{words().home_private()}</p>
            </div>
            <div class="card">
                <Preview />
            </div>
        </div>
        <div class="grid">
            {cards.collect_view()} <section class="card">
                <h2>{words().home_teach()}</h2>
                <p>{words().home_teach_about()}</p>
                <a href=Page::Learn.href()>{words().home_teach_link()}</a>
            </section>
        </div>
    }
}
