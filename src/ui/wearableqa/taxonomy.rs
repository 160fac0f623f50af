//! The taxonomy as a picture: the two axes as a grid, groundings within each cell, and categories as bars.

use crate::ui::browser;
use crate::ui::prelude::*;
use crate::ui::questions::list::List;
use std::cmp::Reverse;

const LEVELS: [&str; 4] = ["group", "signal", "grounding", "category"];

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

/// `rows` are those under the path `above`. The counts come from them, and not from a table of ours.
fn branch(list: List, rows: &[usize], above: &[String], largest: usize) -> AnyView {
    let level = above.len();
    let mut values = list.rows.read_value().count(LEVELS[level], rows);
    if level == 3 {
        values.sort_by_key(|(_, count)| Reverse(*count));
    }
    let one = |(value, count): (String, usize)| {
        let path = [above, std::slice::from_ref(&value)].concat();
        let name = text::facet_value("", &value);
        if level == 3 {
            let share = count as f64 / largest as f64;
            return bar(node(list, &LEVELS[3..], &path[3..], name), share, None, text::count(count).into_any());
        }
        let title = node(list, &LEVELS, &path, format!("{name} · {}", text::count(count)));
        let under = list.rows.read_value().narrow(rows, LEVELS[level], &value);
        group(
            ["axis-group", "axis-signal", "axis-grounding"][level],
            [group("node", [title]), branch(list, &under, &path, largest)],
        )
    };
    group(["taxonomy", "signals", "", "bars"][level], values.into_iter().map(one))
}

pub fn view(list: List) -> AnyView {
    let rows: Vec<_> = (0..list.rows.read_value().all.len()).collect();
    let largest = list.rows.read_value().count("category", &rows).into_iter().map(|(_, count)| count).max();
    branch(list, &rows, &[], largest.unwrap_or(1))
}
