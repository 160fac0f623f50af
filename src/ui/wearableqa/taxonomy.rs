//! The taxonomy as a picture: the two axes as a grid, groundings within each cell, and categories as bars.

use crate::ui::browser;
use crate::ui::prelude::*;
use crate::ui::questions::list::List;
use std::collections::BTreeMap;

const LEVELS: [&str; 4] = ["group", "signal", "grounding", "category"];

/// The number of questions on each path through the levels, which come from the rows and not from a table of ours.
type Counts = BTreeMap<[String; 4], usize>;

/// The values at one level among the paths that start with `above`, largest first.
fn values(counts: &Counts, level: usize, above: &[String]) -> Vec<(String, usize)> {
    let mut sums = BTreeMap::<&String, usize>::new();
    for (path, count) in counts.iter().filter(|(path, _)| path.starts_with(above)) {
        *sums.entry(&path[level]).or_default() += count;
    }
    let mut values: Vec<_> = sums.into_iter().map(|(value, count)| (value.clone(), count)).collect();
    values.sort_by_key(
        |(value, count)| if level == 3 { usize::MAX - count } else { crate::report::facet_order("", value).0 },
    );
    values
}

/// Filters the list to a node, or lifts the filter if it is already that.
fn node(list: List, levels: &[&str], path: &[String], label: String) -> AnyView {
    let filter =
        StoredValue::new(levels.iter().map(|level| (*level).to_owned()).zip(path.iter().cloned()).collect::<Vec<_>>());
    let is_chosen = Signal::derive(move || list.is_filtered_by(&filter.read_value()));
    Button::new(label).plain().pressed(is_chosen).on(move || {
        list.show_only(&if is_chosen.get_untracked() { Vec::new() } else { filter.get_value() });
        if let Some(filters) = browser::find("#list .filters") {
            browser::reveal(&filters);
        }
    })
}

fn branch(list: List, counts: &Counts, above: &[String], largest: usize) -> AnyView {
    let level = above.len();
    let one = |(value, count): (String, usize)| {
        let path = [above, std::slice::from_ref(&value)].concat();
        let name = text::facet_value("", &value);
        if level == 3 {
            return bar(
                node(list, &LEVELS[3..], &path[3..], name),
                count as f64 / largest as f64,
                None,
                text::count(count).into_any(),
            );
        }
        let title = node(list, &LEVELS, &path, format!("{name} · {}", text::count(count)));
        group(
            ["axis-group", "axis-signal", "axis-grounding"][level],
            [group("node", [title]), branch(list, counts, &path, largest)],
        )
    };
    group(["taxonomy", "signals", "", "bars"][level], values(counts, level, above).into_iter().map(one))
}

pub fn view(list: List) -> AnyView {
    let mut counts = Counts::new();
    for row in list.rows.read_value().iter() {
        *counts.entry(LEVELS.map(|level| row.facets.get(level).unwrap_or_default().to_owned())).or_default() += 1;
    }
    branch(list, &counts, &[], counts.values().copied().max().unwrap_or(1))
}
