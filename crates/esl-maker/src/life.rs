//! A person with their events and all their readings.

use crate::catalogue::CATALOGUE;
use crate::course::Course;
use crate::error::MakeError;
use crate::event::Event;
use crate::person::Person;
use crate::{files, plan};
use vitalscope_esl::add_exams;
use vitalscope_esl::made::MadeId;
use vitalscope_model::{Record, Series, Source};
use vitalscope_source::sha256;
use vitalscope_text::json::Json;

/// So many digits of a digest tell one set of events from another in an id.
const DIGEST_DIGITS: usize = 8;

/// One made person, simulated.
pub struct Life {
    pub(crate) person: Person,
    /// In order of their starts.
    pub(crate) events: Vec<Event>,
    /// One for each indicator of the catalogue.
    pub(crate) courses: Vec<Course>,
}

impl Life {
    /// The person whom an id names, with the events that their seed gives.
    pub fn new(id: MadeId) -> Self {
        let person = Person::new(id);
        let events = plan::events(&person);
        Self::simulate(person, events)
    }

    /// The same person with the events of a user's file, which is in the shape of `events.json`.
    pub fn with_events_file(id: MadeId, file: &str, content: &str) -> Result<Self, MakeError> {
        let person = Person::new(id);
        let events = files::read_events(file, content, &person)?;
        Ok(Self::with_events(person, events))
    }

    /// Other events make another person, so they go into the id.
    pub(crate) fn with_events(mut person: Person, mut events: Vec<Event>) -> Self {
        events.sort_by_key(|event| event.start);
        if events != plan::events(&person) {
            let digest = sha256(files::events(&person.id, &events).to_string().as_bytes());
            person.id.own_events = Some(digest[..DIGEST_DIGITS].into());
        }
        Self::simulate(person, events)
    }

    fn simulate(person: Person, events: Vec<Event>) -> Self {
        let mut courses = Vec::new();
        for place in 0..CATALOGUE.indicators.len() {
            courses.push(Course::new(&person, place, &events, &courses));
        }
        Self {
            person,
            events,
            courses,
        }
    }

    /// Who they are.
    pub fn id(&self) -> &MadeId {
        &self.person.id
    }

    pub(crate) fn event(&self, id: &str) -> Option<&Event> {
        self.events.iter().find(|event| event.id == id)
    }

    /// The record that reading their three files gives.
    pub fn record(&self) -> Record {
        let mut record = Record {
            person: self.id().to_string(),
            profile: Some(Json::from(&files::profile(&self.person))),
            ..Record::default()
        };
        let all = CATALOGUE.indicators.iter().zip(&self.courses);
        for (indicator, course) in all.filter(|(indicator, _)| !indicator.is_lab) {
            let mut series = Series::new(indicator.key(self.id()), Source::Device, &indicator.unit);
            (series.days, series.values) = course.readings(&self.person).unzip();
            record.series.push(series);
        }
        record.series.sort_by(|a, b| a.key.cmp(&b.key));
        for event in &self.events {
            record.events.push(vitalscope_model::Event {
                id: event.id.clone(),
                kind: event.event_type.clone(),
                name: event.name.clone(),
                span: event.planned(),
                interrupted: event.interruption(),
            });
        }
        add_exams(&mut record, &files::exams(self), Vec::new());
        record
    }
}
