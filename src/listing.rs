//! Searching and filtering a list of questions.

use crate::address::Parameters;
use crate::report::facet_order;
use crate::service::Row;
use std::collections::HashMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub facets: Vec<(String, String)>,
    /// In lower case. Each must occur in the text or the id.
    words: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found {
    /// Indices of the rows that pass.
    pub rows: Vec<usize>,
    /// For each facet asked about, its values, with how many rows choosing each would leave.
    pub counts: Vec<Vec<(String, usize)>>,
}

impl Filter {
    pub fn new(parameters: &Parameters, facets: &[&str]) -> Self {
        let chosen = |facet: &&str| {
            Some(((*facet).to_owned(), parameters.get(facet).filter(|value| !value.is_empty())?.to_owned()))
        };
        let words = parameters.get("q").unwrap_or_default().split_whitespace().map(str::to_lowercase).collect();
        Self { facets: facets.iter().filter_map(chosen).collect(), words }
    }

    fn has_words(&self, row: &Row) -> bool {
        let text = if self.words.is_empty() { String::new() } else { [&*row.id, &row.text].join(" ").to_lowercase() };
        self.words.iter().all(|word| text.contains(word))
    }

    pub fn apply(&self, rows: &[Row], counted: &[&str]) -> Found {
        let mut passed = Vec::new();
        let mut counts = vec![HashMap::<&str, usize>::new(); counted.len()];
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| self.has_words(row)) {
            let mut failing = self.facets.iter().filter(|(facet, value)| row.facets.get(facet) != Some(value));
            let (failed, None) = (failing.next().map(|(facet, _)| facet.as_str()), failing.next()) else { continue };
            passed.extend(failed.is_none().then_some(index));
            // A facet's own choice does not narrow its counts, or no other value could be chosen.
            for (facet, counts) in
                counted.iter().zip(&mut counts).filter(|(facet, _)| failed.is_none_or(|failed| failed == **facet))
            {
                if let Some(value) = row.facets.get(facet) {
                    *counts.entry(value).or_default() += 1;
                }
            }
        }
        let ordered = |(facet, counts): (&&str, HashMap<&str, usize>)| {
            let mut values: Vec<_> = counts.into_iter().map(|(value, count)| (value.to_owned(), count)).collect();
            values.sort_by_cached_key(|(value, _)| facet_order(facet, value));
            values
        };
        Found { rows: passed, counts: counted.iter().zip(counts).map(ordered).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Facets;

    #[test]
    fn counts_leave_out_a_facets_own_choice() {
        let row = |(text, kind, person): (&str, &str, &str)| {
            let facets = Facets(vec![("type".into(), kind.into()), ("person".into(), person.into())]);
            Row { text: text.into(), facets, ..Row::default() }
        };
        let rows = [
            ("Mean HRV", "list", "u10"),
            ("mean steps", "text", "u9"),
            ("mean sleep", "list", "u9"),
            ("max", "list", "u9"),
        ]
        .map(row);
        let facets = ["type", "person"];
        let found = Filter::new(&Parameters::parse("q=MEAN&type=list"), &facets).apply(&rows, &facets);
        assert_eq!(found.rows, [0, 2]);
        assert_eq!(found.counts, [[("list".into(), 2), ("text".into(), 1)], [("u9".to_owned(), 1), ("u10".into(), 1)]]);
    }
}
