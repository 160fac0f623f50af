//! The operations that rearrange items: groups, steps, runs, orders, sets and pairs.

use super::facts::Facts;
use super::figures::on_day;
use super::items::{DECIMALS, Item, Items, Noun};
use super::recipe::{Grouping, Link, Order, Sets, Stride, Take};
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;
use vitalscope_model::{Day, Span};
use vitalscope_text::figures;

const BINS: usize = 10;

/// An ISO week belongs to the year of its Thursday.
fn iso_week(day: Day) -> (i32, i32) {
    let thursday = day - day.weekday() + 3;
    let year = thursday.parts().0;
    let new_year = Day::from_parts(year, 1, 1).unwrap_or(thursday);
    (year, (thursday.0 - new_year.0) / 7 + 1)
}

/// Groups the items by a key, and names each group from its key.
fn group_by<'a, K: Ord>(
    items: &Items<'a>,
    key: impl Fn(usize, &Item<'a>) -> K,
    name: impl Fn(K) -> String,
) -> Vec<Item<'a>> {
    let mut groups = BTreeMap::<K, Vec<Item>>::new();
    for (at, item) in items.all.iter().enumerate() {
        groups.entry(key(at, item)).or_default().push(item.clone());
    }
    let group = |(key, members)| Item::holding(name(key), items.like(members));
    groups.into_iter().map(group).collect()
}

fn bins<'a>(items: &Items<'a>) -> Vec<Item<'a>> {
    let values = items.values();
    let low = values.iter().copied().fold(f64::MAX, f64::min);
    let width = (values.iter().copied().fold(f64::MIN, f64::max) - low) / BINS as f64;
    let edge = |bin: usize| figures::brief(low + width * bin as f64);
    group_by(
        items,
        |_, item| (((item.value - low) / width) as usize).min(BINS - 1),
        |bin| format!("{} – {}", edge(bin), edge(bin + 1)),
    )
}

pub fn group<'a>(items: &Items<'a>, grouping: Grouping) -> Items<'a> {
    let month = |item: &Item| {
        let (year, month, _) = item.span.first.parts();
        (year, month)
    };
    let quarter = |item: &Item| (month(item).0, month(item).1.div_ceil(3));
    let origin = items.span().unwrap_or_default().first;
    let mut groups = match grouping {
        Grouping::Day => group_by(items, |_, item| item.span.first, |_| String::new()),
        Grouping::Week => group_by(
            items,
            |_, item| iso_week(item.span.first),
            |(year, week)| format!("{year}-W{week:02}"),
        ),
        Grouping::Month => group_by(
            items,
            |_, item| month(item),
            |(year, month)| format!("{year}-{month:02}"),
        ),
        Grouping::Quarter => group_by(
            items,
            |_, item| quarter(item),
            |(year, quarter)| format!("{year}-Q{quarter}"),
        ),
        Grouping::Season => group_by(
            items,
            |_, item| quarter(item).1,
            |quarter| format!("Q{quarter}"),
        ),
        Grouping::ThirtyDays => group_by(
            items,
            |_, item| (item.span.first.0 - origin.0) / 30,
            |_| String::new(),
        ),
        Grouping::Name => group_by(items, |_, item| item.name.clone(), String::from),
        Grouping::Parts(parts) => {
            let size = (items.all.len() / parts).max(1);
            group_by(items, |at, _| (at / size).min(parts - 1), |_| String::new())
        }
        Grouping::Bins => bins(items),
    };
    if grouping == Grouping::ThirtyDays {
        for group in &mut groups {
            let first = origin + (group.span.first.0 - origin.0) / 30 * 30;
            group.span = Span::new(first, first + 29);
        }
    }
    Items::counted(Noun::Group, groups)
}

/// The members of all the items, in one list.
pub fn members<'a>(items: &Items<'a>) -> Rc<Items<'a>> {
    let lists: Vec<_> = items
        .all
        .iter()
        .filter_map(|item| item.members.as_ref())
        .collect();
    match lists[..] {
        [] => Rc::new(Items::counted(Noun::Result, Vec::new())),
        [only] => Rc::clone(only),
        [first, ..] => Rc::new(Items {
            track: None,
            ..first.like(
                lists
                    .iter()
                    .flat_map(|list| list.all.iter().cloned())
                    .collect(),
            )
        }),
    }
}

/// Each step belongs to the later of its two items.
pub fn steps<'a>(items: &Items<'a>, stride: Stride) -> Items<'a> {
    let mut all = Vec::new();
    for pair in items.all.windows(2) {
        let (from, to) = (&pair[0], &pair[1]);
        let is_adjacent = from.place + 1 == to.place;
        let value = match stride {
            Stride::Difference if is_adjacent => to.value - from.value,
            Stride::Percent if is_adjacent => (to.value - from.value) / from.value.abs() * 100.0,
            Stride::Difference | Stride::Percent => continue,
            Stride::DifferenceAcrossGaps => to.value - from.value,
            Stride::Days => f64::from(to.span.first.0 - from.span.first.0),
        };
        let members = Some(Rc::new(items.like(pair.to_vec())));
        all.push(Item {
            value,
            members,
            result: None,
            ..to.clone()
        });
    }
    Items {
        noun: Noun::Step,
        decimals: if stride == Stride::Percent {
            DECIMALS
        } else {
            items.decimals
        },
        ..items.derived(all)
    }
}

pub fn runs<'a>(items: &Items<'a>) -> Items<'a> {
    let runs = items.all.chunk_by(|a, b| a.place + 1 == b.place);
    let run = |members: &[Item<'a>]| Item::holding("", items.like(members.to_vec()));
    Items::counted(Noun::Run, runs.map(run).collect())
}

/// Ties keep their order.
pub fn sort<'a>(items: &Items<'a>, order: Order) -> Items<'a> {
    let mut all = items.all.clone();
    all.sort_by(|a, b| match order {
        Order::Name => a.name.cmp(&b.name),
        Order::Start => a.span.first.cmp(&b.span.first),
        Order::End => a.span.last.cmp(&b.span.last),
        Order::HighestFirst => b.value.total_cmp(&a.value),
    });
    items.like(all)
}

pub fn take<'a>(items: &Items<'a>, take: Take) -> Items<'a> {
    let length = items.all.len();
    let (skipped, most) = match take {
        Take::First(count) => (0, count),
        Take::Last(count) => (length.saturating_sub(count), count),
        Take::Nth(nth) => (nth, 1),
        Take::FirstTwoThirds => (0, length * 2 / 3),
        Take::LastThird => (length * 2 / 3, length),
    };
    items.like(items.all.iter().skip(skipped).take(most).cloned().collect())
}

/// One item of each name, by name.
pub fn distinct<'a>(items: &Items<'a>) -> Items<'a> {
    let mut sorted = sort(items, Order::Name);
    sorted.all.dedup_by(|a, b| a.name == b.name);
    sorted
}

fn names<'i>(items: &'i Items) -> HashSet<&'i str> {
    items.all.iter().map(|item| &*item.name).collect()
}

pub fn sets<'a>(left: &Items<'a>, right: &Items<'a>, sets: Sets) -> Items<'a> {
    let without = |items: &Items<'a>, others: &Items| {
        let others = names(others);
        items.filtered(|item| !others.contains(&*item.name))
    };
    match sets {
        Sets::SameDays => left.filtered(|item| on_day(&right.all, item.span.first).is_some()),
        Sets::Joined => Items {
            decimals: left.decimals,
            ..Items::counted(Noun::Group, [&left.all[..], &right.all].concat())
        },
        Sets::Both => {
            let others = names(right);
            left.filtered(|item| others.contains(&*item.name))
        }
        Sets::FirstOnly => without(left, right),
        Sets::EitherOnly => {
            let either = [without(left, right).all, without(right, left).all].concat();
            sort(&left.like(either), Order::Name)
        }
    }
}

fn common_days(a: &[Item], b: &[Item]) -> usize {
    a.iter()
        .filter(|item| on_day(b, item.span.first).is_some())
        .count()
}

/// The pair's value, if the two are a pair.
fn link(facts: &Facts, link: Link, a: &Item, b: &Item) -> Option<f64> {
    match link {
        Link::Follows(most) => {
            let days = b.span.first.0 - a.span.last.0;
            (0..=most).contains(&days).then_some(days.into())
        }
        Link::ShareAName => {
            let is_shared = |own: &Item| {
                b.members()
                    .binary_search_by(|other| other.name.cmp(&own.name))
                    .is_ok()
            };
            a.members().iter().any(is_shared).then_some(f64::NAN)
        }
        Link::HaveTheSameDays => {
            let [own, other] = [a, b].map(|item| item.members().iter().map(|member| member.span));
            own.eq(other).then_some(a.value)
        }
        Link::Coincide => {
            let together = common_days(a.members(), b.members());
            if together == 0 {
                return None;
            }
            let (own, other) = (facts.readings(&a.name).ok()?, facts.readings(&b.name).ok()?);
            Some(together as f64 / common_days(&own.all, &other.all) as f64 * 100.0)
        }
    }
}

pub fn pairs<'a>(facts: &Facts, items: &Items<'a>, by: Link) -> Items<'a> {
    let mut all = Vec::new();
    for (at, a) in items.all.iter().enumerate() {
        for b in &items.all[at + 1..] {
            if let Some(value) = link(facts, by, a, b) {
                let name = [&a.name, " → ", &b.name].concat();
                all.push(Item {
                    value,
                    ..Item::holding(name, items.like(vec![a.clone(), b.clone()]))
                });
            }
        }
    }
    Items {
        decimals: if by == Link::Coincide { DECIMALS } else { 0 },
        ..Items::counted(Noun::Pair, all)
    }
}
