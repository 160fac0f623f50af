//! A timeline's tracks and view as an address holds them, so that each mention in a question is a
//! plain link.

use super::Parameters;
use vitalscope_chart::opening::Opening;
use vitalscope_chart::{TrackId, Viewport};
use vitalscope_model::working::{Mark, Shape, Step};
use vitalscope_model::{Panel, Record, Source, Span, Target};

/// The tracks that an address asks for, as far as the record has them.
pub fn tracks_in(opening: &Opening, parameters: &Parameters, record: &Record) -> Vec<TrackId> {
    if parameters.get("track").is_none() {
        return opening.tracks.clone();
    }
    let mut tracks = Vec::new();
    for id in parameters
        .all("track")
        .map(TrackId::parse)
        .filter(|id| id.series(record).next().is_some())
    {
        id.add_to(&mut tracks);
    }
    tracks
}

fn show(parameters: &mut Parameters, opening: &Opening, span: Span) {
    let view = Viewport::around(span).within(opening.limits);
    parameters.set("range", [view.span().address()]);
}

/// Changes an address so that it shows the target.
pub fn lead_to(opening: &Opening, target: &Target, record: &Record, parameters: &mut Parameters) {
    parameters.set("panel", [Panel::Timeline.name().to_owned()]);
    match target {
        Target::Indicator(_, key) | Target::Threshold(key, _) => {
            let mut tracks = tracks_in(opening, parameters, record);
            let named = if let Target::Indicator(source, _) = target {
                Some(*source)
            } else {
                None
            };
            let source = named.unwrap_or(if record.find(Source::Device, key).is_some() {
                Source::Device
            } else {
                Source::Lab
            });
            TrackId::new(source, key).add_to(&mut tracks);
            set_tracks(parameters, &tracks);
            parameters.set("focus", [key.clone()]);
        }
        Target::Event(id) => {
            for event in record.events.iter().filter(|event| event.id == *id) {
                show(parameters, opening, event.span);
            }
            parameters.set("event", [id.clone()]);
        }
        Target::Days(span) => {
            show(parameters, opening, *span);
            parameters.set("select", [span.address()]);
        }
        Target::Absent(_) | Target::AbsentIndicator(_) => {}
    }
}

/// More tracks than this leave each too little room for its marks.
const MAX_TRACKS_OF_A_STEP: usize = 3;

/// The days that a step is about. One that reads a whole series is about all of its days.
fn span_of_step(step: &Step, record: &Record) -> Option<Span> {
    let has_window = step
        .marks
        .iter()
        .any(|mark| matches!(mark.shape, Shape::Window(_)));
    let span = |mark: &Mark| match (&mark.shape, &mark.track) {
        (Shape::Event(id), _) if step.marks.len() == 1 => {
            Some(record.events.iter().find(|event| event.id == *id)?.span)
        }
        (Shape::Track, Some((source, key))) if !has_window => record.find(*source, key)?.span(),
        _ => mark.span(),
    };
    step.marks.iter().filter_map(span).reduce(Span::union)
}

/// Changes an address so that it shows the last of these steps. The days of the earlier ones stay
/// in view, so that the chart moves little from step to step.
pub fn lead_to_step(
    opening: &Opening,
    steps: &[Step],
    record: &Record,
    parameters: &mut Parameters,
) {
    let marks = steps.last().map_or(&[][..], |step| &step.marks);
    let (mut own, mut all) = (Vec::new(), opening.tracks.clone());
    for (source, key) in marks.iter().filter_map(|mark| mark.track.as_ref()) {
        TrackId::new(*source, key).add_to(&mut own);
        TrackId::new(*source, key).add_to(&mut all);
    }
    if !own.is_empty() {
        set_tracks(
            parameters,
            if all.len() > MAX_TRACKS_OF_A_STEP {
                &own
            } else {
                &all
            },
        );
    }
    if !own.is_empty()
        || marks
            .iter()
            .any(|mark| matches!(mark.shape, Shape::Event(_)))
    {
        parameters.set("panel", [Panel::Timeline.name().to_owned()]);
    }
    let spans: Vec<_> = steps
        .iter()
        .filter_map(|step| span_of_step(step, record))
        .collect();
    let holds = |view: &Viewport, span: &Span| {
        view.span().contains(span.first) && view.span().contains(span.last)
    };
    // A step that compares the two panels runs from one to the other.
    let is_in_panels = |panels: [Viewport; 2]| {
        let ends = spans
            .iter()
            .flat_map(|span| [span.first, span.last].map(Span::day));
        ends.into_iter()
            .all(|end| panels.iter().any(|view| holds(view, &end)))
    };
    if opening.panels.is_some_and(is_in_panels) {
        parameters.remove(&["range"]);
    } else if let Some(span) = spans.into_iter().reduce(Span::union) {
        show(parameters, opening, span);
    }
    parameters.set("step", [steps.len().to_string()]);
}

/// No tracks at all is written as one empty name, to tell it from the default.
pub fn set_tracks(parameters: &mut Parameters, tracks: &[TrackId]) {
    parameters.set(
        "track",
        tracks
            .iter()
            .map(TrackId::address)
            .chain(tracks.is_empty().then(String::new)),
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use vitalscope_model::testing::series;
    use vitalscope_model::{Day, Evidence};

    #[test]
    fn opens_on_what_is_named_and_links_back_to_it() {
        let record = Record {
            series: ["steps", "rhr"]
                .map(|key| series(key, &[(0, 1.0), (999, 1.0)]))
                .into(),
            ..Record::default()
        };
        let rhr = Target::Indicator(Source::Device, "rhr".into());
        let mut evidence = Evidence::default();
        assert_eq!(Opening::new(&record, &evidence).tracks.len(), 2);
        evidence.imply(rhr.clone());
        evidence.imply(Target::Days(Span::day(Day(500))));
        let opening = Opening::new(&record, &evidence);
        assert_eq!(
            (opening.tracks.len(), opening.view.span()),
            (1, Span::new(Day(486), Day(514)))
        );
        let mut parameters = Parameters::parse("track=steps&track=gone");
        lead_to(&opening, &rhr, &record, &mut parameters);
        assert_eq!(
            parameters.all("track").collect::<Vec<_>>(),
            ["steps", "rhr"]
        );
    }
}
