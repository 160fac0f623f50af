//! Runs a recipe on a record. It is given the question's slots and the record, and nothing else, so
//! no answer that it reaches can have come from the published one.

use super::answer::{self, Answer};
use super::facts::{self, Facts, event_item};
use super::items::{DECIMALS, Item, Items, Lack, Noun};
use super::narration::{Done, Narration};
use super::recipe::{Op, Period, Recipe, Test};
use super::slots::Slots;
use super::{figures, lists};
use std::rc::Rc;
use vitalscope_model::working::Step;
use vitalscope_model::{Day, Source, Span};

/// A recipe for each of the question's own events is shown for all of them, up to this many.
const MAX_SHOWN_IN_FULL: usize = 4;

/// The two misreadings of a record that are not changes to a recipe. The published answers make
/// neither.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Misreadings {
    pub(crate) borderline_is_abnormal: bool,
    pub(crate) interruptions_end_events: bool,
}

/// One way of working a question.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub recipe: Recipe,
    pub slots: Slots,
    pub misreadings: Misreadings,
}

/// The answer that an attempt reaches, and its steps if it `narrates`.
pub(crate) fn solve(
    facts: &Facts,
    attempt: &Attempt,
    narrates: bool,
) -> (Result<Answer, Lack>, Vec<Step>) {
    let mut solver = Solver::new(facts, &attempt.slots, attempt.misreadings, narrates);
    (solver.answer(&attempt.recipe), solver.into_steps())
}

type Found<'a> = Result<Rc<Items<'a>>, Lack>;

pub struct Solver<'s, 'a> {
    facts: &'s Facts<'a>,
    slots: &'s Slots,
    misreadings: Misreadings,
    /// The item that the innermost `Each` has reached.
    subject: Option<Rc<Items<'a>>>,
    /// What has been computed, so that a recipe can name a value twice and have it shown once.
    known: Vec<(&'s Recipe, Rc<Items<'a>>)>,
    /// Where in `known` the values for this subject begin.
    subject_start: usize,
    narration: Narration<'a>,
}

impl<'s, 'a> Solver<'s, 'a> {
    /// Without `narrates` it writes no steps, which is much quicker.
    pub fn new(
        facts: &'s Facts<'a>,
        slots: &'s Slots,
        misreadings: Misreadings,
        narrates: bool,
    ) -> Self {
        Self {
            facts,
            slots,
            misreadings,
            subject: None,
            known: Vec::new(),
            subject_start: 0,
            narration: Narration::new(narrates),
        }
    }

    pub(crate) fn into_steps(self) -> Vec<Step> {
        self.narration.steps
    }

    pub fn answer(&mut self, recipe: &'s Recipe) -> Result<Answer, Lack> {
        match (&recipe.op, &recipe.inputs[..]) {
            (Op::And, [first, second]) => {
                let mut answer = self.answer(first)?;
                answer.rows.extend(self.answer(second)?.rows);
                Ok(answer)
            }
            (Op::Tell(fields), [input]) => {
                let items = self.run(input)?;
                self.narration.tell(&items, fields);
                answer::tell(&items, fields)
            }
            _ => answer::values(&*self.run(recipe)?),
        }
    }

    pub fn run(&mut self, recipe: &'s Recipe) -> Found<'a> {
        let start = if recipe.varies() {
            self.subject_start
        } else {
            0
        };
        if let Some((_, items)) = self.known[start..]
            .iter()
            .find(|(known, _)| *known == recipe)
        {
            return Ok(Rc::clone(items));
        }
        let items = match (&recipe.op, &recipe.inputs[..]) {
            (Op::Each, [items, body]) => self.each(items, body)?,
            (Op::Window(period, moved), [items, anchor @ ..]) => {
                self.window(recipe, items, anchor.first(), *period, *moved)?
            }
            (Op::Subject, _) if let Some(subject) = &self.subject => Rc::clone(subject),
            _ => self.operate(recipe)?,
        };
        self.known.push((recipe, Rc::clone(&items)));
        Ok(items)
    }

    fn operate(&mut self, recipe: &'s Recipe) -> Found<'a> {
        let mut inputs = Vec::new();
        for input in &recipe.inputs {
            inputs.push(self.run(input)?);
        }
        let result = match &inputs[..] {
            [] => self.source(&recipe.op)?,
            [items, others @ ..] => self.transform(&recipe.op, items, others)?,
        };
        self.narration.add(&Done {
            op: &recipe.op,
            inputs: &inputs,
            result: &result,
            slots: self.slots,
        });
        if let (Op::Affected, [event]) = (&recipe.op, &inputs[..]) {
            self.narration
                .affected(self.facts, event.first()?.span, &result);
        }
        Ok(result)
    }

    fn indicator(&self, nth: usize) -> Result<&'s str, Lack> {
        Ok(self.slots.indicators.get(nth).ok_or(Lack::Indicator)?)
    }

    fn events(&self, indices: impl Iterator<Item = usize>) -> Items<'a> {
        let record = self.facts.record;
        let is_cut_short = self.misreadings.interruptions_end_events;
        Items::counted(
            Noun::Event,
            indices
                .map(|index| event_item(&record.events[index], is_cut_short))
                .collect(),
        )
    }

    fn source(&self, op: &Op) -> Found<'a> {
        let (facts, slots) = (self.facts, self.slots);
        let all_events = || self.events(0..facts.record.events.len());
        let event =
            |nth: usize| Ok(self.events([*slots.events.get(nth).ok_or(Lack::Event)?].into_iter()));
        let items = match op {
            Op::Series(nth) => return facts.readings(self.indicator(*nth)?),
            Op::SeriesLike(word, nth) => {
                let mut alike = facts.record.series.iter().filter(|series| {
                    series.source == Source::Device && series.key.to_lowercase().contains(word)
                });
                return facts.readings(&alike.nth(*nth).ok_or(Lack::Indicator)?.key);
            }
            Op::Labs(nth) => facts.labs(self.indicator(*nth)?)?,
            Op::AllSeries => facts.all_series(),
            Op::Exams => facts.exams(),
            Op::Events => all_events(),
            Op::NamedEvents if slots.events.len() < 2 => return Err(Lack::Event),
            Op::NamedEvents => self.events(slots.events.iter().copied()),
            Op::Event(nth) => event(*nth)?,
            Op::Subject => event(0)?,
            Op::Load => facts::load(&all_events())?,
            Op::Profile(field) => facts.profile(field)?,
            Op::Number(value) => Items::figure(*value, Span::default(), 0),
            Op::Limit(nth) => Items::figure(
                *slots.limits.get(*nth).ok_or(Lack::Slot)?,
                Span::default(),
                DECIMALS,
            ),
            Op::Length(period) => {
                let span = self.span_of(*period, None)?;
                Items::figure(span.days().into(), span, 0)
            }
            _ => return Err(Lack::Nothing),
        };
        Ok(Rc::new(items))
    }

    fn transform(&self, op: &Op, items: &Rc<Items<'a>>, others: &[Rc<Items<'a>>]) -> Found<'a> {
        let second = others.first().unwrap_or(items);
        let result = match op {
            Op::Affected => return Ok(self.facts.affected(items.first()?.span)),
            Op::Members => return Ok(lists::members(items)),
            Op::Where(test) => self.keep(items, test, others)?,
            Op::Group(grouping) => lists::group(items, *grouping),
            Op::Stat(stat) => figures::stat(items, *stat)?,
            Op::Steps(stride) => lists::steps(items, *stride),
            Op::Runs => lists::runs(items),
            Op::Smooth => figures::smooth(items),
            Op::Residuals => figures::residuals(items, second)?,
            Op::Deviations { relative } => figures::deviations(items, *relative),
            Op::Correlate(most_days) => figures::correlate(items, second, *most_days),
            Op::Sort(order) => lists::sort(items, *order),
            Op::Take(take) => lists::take(items, *take),
            Op::Distinct => lists::distinct(items),
            Op::Sets(sets) => lists::sets(items, second, *sets),
            Op::Pairs(link) => lists::pairs(self.facts, items, *link),
            Op::Calc(calc) => figures::calc(*calc, items, second)?,
            Op::Round(decimals) => Items {
                decimals: *decimals,
                ..Items::clone(items)
            },
            _ => return Err(Lack::Nothing),
        };
        Ok(Rc::new(result))
    }

    fn span_of(&self, period: Period, anchor: Option<Span>) -> Result<Span, Lack> {
        let slots = self.slots;
        let observed = || self.facts.record.span();
        let span = |first: Day, last: Day| Some(Span { first, last });
        let found = match (period, anchor) {
            (Period::Span(nth), _) => slots.spans.get(nth).copied(),
            (Period::Day(nth), _) => slots.days.get(nth).copied().map(Span::day),
            (Period::Observed, _) => Some(observed().ok_or(Lack::Nothing)?),
            (Period::BeforeMidpoint, _) => observed()
                .zip(slots.midpoint)
                .and_then(|(all, day)| span(all.first, day - 1)),
            (Period::FromMidpoint, _) => observed()
                .zip(slots.midpoint)
                .and_then(|(all, day)| span(day, all.last)),
            (Period::During, anchor) => anchor,
            (Period::Before(days), Some(anchor)) => Some(anchor.before(days)),
            (Period::After(days), Some(anchor)) => span(anchor.last + 1, anchor.last + days),
            (Period::EverBefore, Some(anchor)) => {
                observed().and_then(|all| span(all.first, anchor.first - 1))
            }
            (Period::EverAfter, Some(anchor)) => {
                observed().and_then(|all| span(anchor.last + 1, all.last))
            }
            (Period::FromStart(first, last), Some(anchor)) => {
                span(anchor.first + first, anchor.first + last)
            }
            (Period::BeforeAndDuring(days), Some(anchor)) => span(anchor.first - days, anchor.last),
            (_, None) => None,
        };
        found.ok_or(Lack::Slot)
    }

    fn window(
        &mut self,
        recipe: &Recipe,
        input: &'s Recipe,
        anchor: Option<&'s Recipe>,
        period: Period,
        moved: (i32, i32),
    ) -> Found<'a> {
        let anchor = match anchor {
            Some(anchor) => Some(self.run(anchor)?.first()?.span),
            None => None,
        };
        // The window's own sentence names its source.
        let items = if input.inputs.is_empty() {
            self.source(&input.op)?
        } else {
            self.run(input)?
        };
        let span = self.span_of(period, anchor)?;
        let span = Span {
            first: span.first + moved.0,
            last: span.last + moved.1,
        };
        let result =
            Rc::new(items.filtered(|item| span.first <= span.last && item.span.overlaps(span)));
        let is_a_series = matches!(input.op, Op::Series(_) | Op::SeriesLike(..));
        let is_an_exam =
            matches!(period, Period::Day(_)) && matches!(items.noun, Noun::Exam | Noun::Result);
        self.narration.window(&recipe.op, span, &result);
        if result.all.is_empty() && (is_a_series || is_an_exam) {
            return Err(Lack::InSpan {
                span: span.to_string(),
            });
        }
        Ok(result)
    }

    fn is_abnormal(&self, item: &Item) -> bool {
        let status = status(item);
        status == "abnormal" || self.misreadings.borderline_is_abnormal && status == "borderline"
    }

    fn keep(
        &self,
        items: &Items<'a>,
        test: &Test,
        others: &[Rc<Items<'a>>],
    ) -> Result<Items<'a>, Lack> {
        let figure = |nth: usize| Ok(others.get(nth).ok_or(Lack::Slot)?.first()?.value);
        let step = |holds: &dyn Fn(&Item, &Item) -> bool| {
            items.filtered(|item| matches!(item.members(), [from, to] if holds(from, to)))
        };
        let turning = |sign: f64| {
            let turns = items.all.windows(3).filter(|three| {
                sign * three[1].value > sign * three[0].value
                    && sign * three[1].value > sign * three[2].value
            });
            items.like(turns.map(|three| three[1].clone()).collect())
        };
        let own_event =
            || Ok(&self.facts.record.events[*self.slots.events.first().ok_or(Lack::Event)?]);
        Ok(match test {
            Test::Above | Test::AtLeast | Test::Below | Test::AtMost => {
                let limit = figure(0)?;
                items.filtered(|item| match test {
                    Test::Above => item.value > limit,
                    Test::AtLeast => item.value >= limit,
                    Test::Below => item.value < limit,
                    _ => item.value <= limit,
                })
            }
            Test::Beyond(sds) | Test::Within(sds) => {
                let (mean, reach) = (figure(0)?, figure(1)? * sds);
                let wants_beyond = matches!(test, Test::Beyond(_));
                items.filtered(|item| ((item.value - mean).abs() > reach) == wants_beyond)
            }
            Test::Weekday => items.filtered(|item| item.span.first.weekday() < 5),
            Test::Weekend => items.filtered(|item| item.span.first.weekday() >= 5),
            Test::Abnormal => items.filtered(|item| self.is_abnormal(item)),
            Test::Normal => items.filtered(|item| status(item) == "normal"),
            Test::NotBorderline => {
                items.filtered(|item| status(item) == "normal" || self.is_abnormal(item))
            }
            Test::TurnsAbnormal => {
                step(&|from, to| status(from) == "normal" && self.is_abnormal(to))
            }
            Test::TurnsNormal => step(&|from, to| self.is_abnormal(from) && status(to) == "normal"),
            Test::ChangesSign => step(&|from, to| from.value * to.value < 0.0),
            Test::Peak => turning(1.0),
            Test::Trough => turning(-1.0),
            Test::OfType(kind) => {
                items.filtered(|item| item.event.is_some_and(|event| event.kind == *kind))
            }
            Test::Named(name) => items.filtered(|item| item.name.eq_ignore_ascii_case(name)),
            Test::OtherEvent => {
                let own = own_event()?;
                items.filtered(|item| item.event.is_some_and(|event| event.id != own.id))
            }
            Test::OtherName => {
                let own = own_event()?;
                items.filtered(|item| item.name != own.name)
            }
            Test::StartsInYear => {
                let year = self.slots.year().ok_or(Lack::Slot)?;
                items.filtered(|item| year.contains(item.span.first))
            }
            Test::Affects(nth) => {
                let key = self.indicator(*nth)?;
                items.filtered(|item| {
                    self.facts
                        .affected(item.span)
                        .all
                        .iter()
                        .any(|found| found.name == key)
                })
            }
        })
    }

    /// Computes what does not depend on the item once, before the first.
    fn run_fixed_parts(&mut self, body: &'s Recipe) -> Result<(), Lack> {
        if !body.varies() {
            let is_a_source = body.inputs.is_empty() && !matches!(body.op, Op::Event(_));
            return if is_a_source {
                Ok(())
            } else {
                self.run(body).map(drop)
            };
        }
        body.inputs
            .iter()
            .try_for_each(|input| self.run_fixed_parts(input))
    }

    fn run_for(&mut self, subject: Items<'a>, body: &'s Recipe) -> Found<'a> {
        let outer = (self.subject.replace(Rc::new(subject)), self.subject_start);
        self.subject_start = self.known.len();
        let found = self.run(body);
        self.known.truncate(self.subject_start);
        (self.subject, self.subject_start) = outer;
        found
    }

    /// Each item takes the body's figure as its value, or the body's list as its members. One for
    /// which the record has no data is left out, unless the question names it.
    fn each(&mut self, input: &'s Recipe, body: &'s Recipe) -> Found<'a> {
        let items = self.run(input)?;
        self.run_fixed_parts(body)?;
        let is_named = input.op == Op::NamedEvents;
        let examples = if is_named { MAX_SHOWN_IN_FULL } else { 1 };
        let mut result = items.derived(Vec::new());
        for item in &items.all {
            let aside = self.narration.begin_example(result.all.len() < examples);
            let found = self.run_for(items.like(vec![item.clone()]), body);
            self.narration
                .end_example(aside, (found.is_ok() || is_named).then_some(item));
            let found = match found {
                Err(Lack::Nothing | Lack::Undefined | Lack::InSpan { .. }) if !is_named => continue,
                found => found?,
            };
            let mut item = item.clone();
            if found.noun == Noun::Figure {
                item.value = found.first()?.value;
                result.decimals = found.decimals;
                result.track = found.track;
            } else {
                item.value = found.all.len() as f64;
                item.members = Some(found);
                result.decimals = 0;
            }
            result.all.push(item);
        }
        let result = Rc::new(result);
        self.narration.add(&Done {
            op: &Op::Each,
            inputs: &[items],
            result: &result,
            slots: self.slots,
        });
        Ok(result)
    }
}

fn status<'a>(item: &Item<'a>) -> &'a str {
    item.result.map_or("", |result| &result.status)
}
