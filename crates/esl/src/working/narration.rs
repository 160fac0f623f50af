//! Writes the steps of a working while its recipe runs.

use super::facts::Facts;
use super::items::{Item, Items, Noun};
use super::recipe::{Calc, Field, Grouping, Op, Order, Stat, Take, Test};
use super::sentences::{self, Said, counted, counted_of, listed, with_value};
use super::slots::Slots;
use super::{answer, figures, marks};
use std::rc::Rc;
use vitalscope_model::Span;
use vitalscope_model::working::{Inset, Mark, Shape, Step};
use vitalscope_text::figures::worked;

/// An operation that has just run.
pub struct Done<'d, 'a> {
    pub op: &'d Op,
    pub inputs: &'d [Rc<Items<'a>>],
    pub result: &'d Rc<Items<'a>>,
    pub slots: &'d Slots,
}

/// Where an example of an `Each` began.
pub struct Example {
    was_on: bool,
    steps: usize,
}

pub struct Narration<'a> {
    pub steps: Vec<Step>,
    is_on: bool,
    /// The list that the last step ended with. A figure of that list joins the step.
    open: Option<Rc<Items<'a>>>,
}

fn event_step(items: &Items, item: &Item) -> Step {
    let mut step = Step::saying(Said::Event {
        name: item.name.to_string(),
        first: item.span.first.to_string(),
        last: item.span.last.to_string(),
        n: item.span.days() as usize,
    });
    let stop = item.event.and_then(|event| event.interrupted);
    if let Some(day) = stop.filter(|day| *day < item.span.last) {
        step.sentences.push(
            Said::Interrupted {
                day: day.to_string(),
            }
            .into(),
        );
    }
    step.value = Some(item.value);
    step.marks = marks::of(&items.like(vec![item.clone()]));
    step
}

/// None for an operation that a reader would not think of as a step.
fn sentence(done: &Done) -> Option<Said> {
    let result = done.result;
    let input = done.inputs.first().unwrap_or(result);
    let second = done.inputs.get(1).unwrap_or(input);
    let items = counted(result);
    Some(match done.op {
        Op::Series(_)
        | Op::Labs(_)
        | Op::SeriesLike(..)
        | Op::AllSeries
        | Op::Exams
        | Op::Events => Said::Holds {
            items: counted_of(result),
        },
        Op::Load => Said::Load,
        Op::Profile(_) => Said::Profile {
            entries: listed(result, Item::label),
        },
        Op::Length(_) => Said::Length {
            span: result.span()?.to_string(),
            n: worked(result.all.first()?.value),
        },
        Op::Affected => Said::Affected {
            name: input.all.first()?.label(),
            items,
            names: listed(result, Item::label),
        },
        Op::Where(test) => Said::Kept {
            test: sentences::test(
                test,
                second.all.first().map_or(0.0, |limit| limit.value),
                done.slots,
            )
            .into(),
            n: result.all.len(),
            items: counted(input),
        },
        Op::Group(grouping) => Said::Grouped {
            items: counted(input),
            how: sentences::grouping(*grouping).into(),
            groups: items,
        },
        Op::Each => Said::Each {
            items,
            values: listed(result, with_value),
        },
        Op::Stat(stat) => sentences::stat(*stat, input, result.all.first()?)?,
        Op::Steps(stride) => sentences::steps(*stride, result),
        Op::Runs => Said::Runs { items },
        Op::Smooth => Said::Smooth,
        Op::Residuals => Said::Residuals {
            span: second.span()?.to_string(),
            items,
        },
        Op::Deviations { relative: false } => Said::Deviations { items },
        Op::Deviations { relative: true } => Said::RelativeDeviations { items },
        Op::Correlate(days) => Said::Lags { n: *days as usize },
        Op::Sort(Order::HighestFirst) => Said::Ranked {
            values: listed(result, with_value),
        },
        Op::Take(Take::Nth(_)) if result.noun == Noun::Event => return None,
        Op::Take(_) if result.noun == Noun::Reading => Said::Taken {
            items,
            names: result.span()?.to_string().into(),
        },
        Op::Take(_) if result.all.len() < input.all.len() => Said::Taken {
            items,
            names: listed(result, Item::label),
        },
        Op::Distinct if result.all.len() < input.all.len() => Said::Distinct {
            n: result.all.len(),
        },
        Op::Sets(sets) => sentences::sets(*sets, result)?,
        Op::Pairs(link) => Said::Pairs {
            link: sentences::link(*link).into(),
            items,
        },
        Op::Calc(_) if done.inputs.len() == 1 && result.values() == input.values() => return None,
        Op::Calc(calc) if result.noun != Noun::Figure => sentences::calc_of_each(*calc, result),
        Op::Calc(calc) => sentences::calc(
            *calc,
            input.all.first()?,
            second.all.first()?,
            result.all.first()?.value,
        ),
        _ => return None,
    })
}

/// The limit or the band that a test holds the readings against.
fn guide(test: &Test, inputs: &[Rc<Items>]) -> Option<Mark> {
    let figure = |nth: usize| Some(inputs.get(nth)?.all.first()?.value);
    let (series, span) = (inputs[0].track?, inputs[0].span()?);
    let shape = match test {
        Test::Beyond(sds) | Test::Within(sds) => Shape::Band(
            span,
            figure(1)? - sds * figure(2)?,
            figure(1)? + sds * figure(2)?,
        ),
        _ => Shape::Level(span, figure(1)?),
    };
    Some(Mark::on(series, shape))
}

/// The line through the ends of `fitted`, drawn across `span` too.
fn line(fitted: &Items, span: Option<Span>) -> Option<Mark> {
    let span = fitted.span()?.union(span?);
    let end = |day| Some((day, figures::line_at(fitted, day).ok()?));
    Some(Mark::on(
        fitted.track?,
        Shape::Line(vec![end(span.first)?, end(span.last)?]),
    ))
}

fn drawing(done: &Done) -> Vec<Mark> {
    let (inputs, result) = (done.inputs, done.result);
    let whole = |items: &Rc<Items>| items.track.map(|series| Mark::on(series, Shape::Track));
    match done.op {
        Op::Series(_) | Op::SeriesLike(..) => whole(result).into_iter().collect(),
        Op::Where(test) => guide(test, inputs)
            .into_iter()
            .chain(marks::of(result))
            .collect(),
        Op::Group(Grouping::Bins | Grouping::Season | Grouping::Name) | Op::Correlate(_) => {
            inputs.iter().filter_map(whole).collect()
        }
        Op::Group(_) => result
            .all
            .iter()
            .map(|group| Mark::across(Shape::Divider(group.span.first)))
            .collect(),
        Op::Smooth => result
            .track
            .map(|series| Mark::on(series, Shape::Line(marks::points(&result.all))))
            .into_iter()
            .collect(),
        Op::Residuals => line(&inputs[1], result.span()).into_iter().collect(),
        Op::Stat(Stat::Slope) => line(&inputs[0], result.span()).into_iter().collect(),
        Op::Stat(Stat::Sum | Stat::Range | Stat::Sd | Stat::SampleSd) => marks::of(&inputs[0]),
        Op::Affected => marks::of(&inputs[0]),
        Op::Load => Vec::new(),
        Op::Calc(_) => {
            let dated = inputs
                .iter()
                .filter(|input| input.span() != Some(Span::default()));
            dated.flat_map(|input| marks::of(input)).collect()
        }
        _ => marks::of(result),
    }
}

fn inset(done: &Done) -> Option<Inset> {
    let bars = done
        .result
        .all
        .iter()
        .map(|item| (item.label(), item.value));
    match done.op {
        Op::Group(Grouping::Bins) | Op::Correlate(_) => Some(Inset::Bars(bars.collect())),
        Op::Load => Some(Inset::Area(done.result.span()?, done.result.values())),
        _ => None,
    }
}

impl<'a> Narration<'a> {
    pub fn new(is_on: bool) -> Self {
        Self {
            steps: Vec::new(),
            is_on,
            open: None,
        }
    }

    fn is_open(&self, items: Option<&Rc<Items<'a>>>) -> bool {
        self.open
            .as_ref()
            .zip(items)
            .is_some_and(|(open, items)| Rc::ptr_eq(open, items))
    }

    pub fn add(&mut self, done: &Done<'_, 'a>) {
        if !self.is_on {
            return;
        }
        let (input, result) = (done.inputs.first(), done.result);
        if matches!(done.op, Op::Subject | Op::Event(_) | Op::NamedEvents) {
            self.steps
                .extend(result.all.iter().map(|item| event_step(result, item)));
            self.open = None;
            return;
        }
        let continues = self.is_open(input);
        let value = result
            .all
            .first()
            .filter(|_| result.noun == Noun::Figure)
            .map(|item| item.value);
        let Some(sentence) = sentence(done) else {
            if let Some(step) = self.steps.last_mut().filter(|_| continues) {
                step.value = value.or(step.value);
                self.open = Some(Rc::clone(result));
            }
            return;
        };
        let joins = matches!(
            done.op,
            Op::Stat(_) | Op::Calc(Calc::Size | Calc::NotBelowZero | Calc::HeldWithin(..))
        );
        match self
            .steps
            .last_mut()
            .filter(|_| continues && joins && value.is_some())
        {
            Some(step) => {
                step.sentences.push(sentence.into());
                step.value = value;
                if let Op::Stat(_) = done.op {
                    step.marks
                        .retain(|mark| !matches!(mark.shape, Shape::Points(_) | Shape::Line(_)));
                    step.marks.extend(drawing(done));
                }
                if let (Op::Stat(Stat::Mean | Stat::Median), Some(level)) = (done.op, value) {
                    marks::spread_over_window(&mut step.marks, level);
                }
            }
            None => self.steps.push(Step {
                value,
                marks: drawing(done),
                used: match (done.op, input) {
                    (Op::Stat(_), Some(input)) => marks::used(input),
                    (Op::Load, _) => Vec::new(),
                    _ if value.is_some() => Vec::new(),
                    _ => marks::used(result),
                },
                inset: inset(done),
                ..Step::saying(sentence)
            }),
        }
        self.open = (*done.op != Op::Each).then(|| Rc::clone(result));
    }

    pub fn window(&mut self, op: &Op, span: Span, result: &Rc<Items<'a>>) {
        let (true, Op::Window(period, moved)) = (self.is_on, op) else {
            return;
        };
        let mut marks = marks::of(result);
        if span.first <= span.last {
            marks.push(Mark::across(Shape::Window(span)));
        }
        self.steps.push(Step {
            marks,
            used: marks::used(result),
            ..Step::saying(Said::Window {
                period: sentences::period(*period, *moved != (0, 0), span).into(),
                items: counted_of(result),
            })
        });
        self.open = Some(Rc::clone(result));
    }

    /// Adds to the last step, which found an event's affected indicators, all that it compared.
    pub fn affected(&mut self, facts: &Facts, event: Span, affected: &Items) {
        if let Some(step) = self.steps.last_mut().filter(|_| self.is_on) {
            step.marks
                .extend(marks::compared(facts.record, event, affected));
            step.used = marks::used(&facts.changes(event));
        }
    }

    /// Says what was looked up in an event or a result.
    pub fn tell(&mut self, items: &Items, fields: &[Field]) {
        let Some(field) = fields
            .iter()
            .find(|field| self.is_on && sentences::is_looked_up(field))
        else {
            return;
        };
        let looked_up = |item: &Item| {
            let parts = answer::field(items, item, *field).unwrap_or_default();
            parts.iter().map(ToString::to_string).collect()
        };
        self.steps.push(Step {
            marks: marks::of(items),
            ..Step::saying(Said::Field {
                value: listed(items, looked_up),
            })
        });
    }

    pub(crate) fn begin_example(&mut self, is_shown: bool) -> Example {
        let example = Example {
            was_on: self.is_on,
            steps: self.steps.len(),
        };
        self.is_on &= is_shown;
        self.open = None;
        example
    }

    /// An example without its item led nowhere, and is taken back.
    pub(crate) fn end_example(&mut self, example: Example, item: Option<&Item>) {
        match (item, self.steps.get_mut(example.steps)) {
            (Some(item), Some(first)) => first
                .sentences
                .insert(0, Said::Example { name: item.label() }.into()),
            _ => self.steps.truncate(example.steps),
        }
        self.is_on = example.was_on;
        self.open = None;
    }
}
