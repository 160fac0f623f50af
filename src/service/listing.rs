//! A list of questions, and searching and filtering it.

use crate::address::Parameters;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use vitalscope_message::Message;
use vitalscope_model::{FIRST_KIND, Question};
use vitalscope_scoring::{About, facet_order};

/// A question in a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub id: String,
    pub text: String,
    /// In a report: the score, and the rules that decided it.
    pub score: Option<f64>,
    pub rules: Vec<Message>,
}

impl Row {
    /// Where the source has no stem at hand, the options stand in for it.
    pub fn of(question: &Question) -> Self {
        let option = |(letter, option): &(char, String)| format!("{letter}. {option}");
        let text = if question.text.is_empty() {
            question
                .options
                .iter()
                .take(3)
                .map(option)
                .collect::<Vec<_>>()
                .join("   ")
                + " …"
        } else {
            question.text.clone()
        };
        Self {
            id: question.id.clone(),
            text,
            ..Self::default()
        }
    }
}

/// One facet of every row. The worker numbers its values, so that the page filters without
/// comparing text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Column {
    facet: String,
    /// In the order in which they are offered.
    values: Vec<String>,
    /// For each row, an index into `values`.
    codes: Vec<Option<u32>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    pub all: Vec<Row>,
    columns: Vec<Column>,
}

impl Rows {
    /// With a column for each of the benchmark's facets.
    pub fn new(rows: Vec<Row>, questions: &[Question], about: &About) -> Self {
        let mut table = Self {
            all: rows,
            columns: Vec::new(),
        };
        for facet in about.facets.iter().chain(&[FIRST_KIND]) {
            table.add_facet(
                about,
                facet,
                questions
                    .iter()
                    .map(|question| question.facets.get(facet))
                    .collect(),
            );
        }
        table
    }

    /// Takes a value, or none, for each row.
    pub fn add_facet(&mut self, about: &About, facet: &str, cells: Vec<Option<&str>>) {
        let mut codes: HashMap<&str, u32> =
            cells.iter().flatten().map(|value| (*value, 0)).collect();
        let mut values: Vec<_> = codes.keys().copied().collect();
        values.sort_by_cached_key(|value| facet_order(about, facet, value));
        codes.extend(values.iter().copied().zip(0..));
        self.columns.push(Column {
            facet: facet.into(),
            values: values.into_iter().map(str::to_owned).collect(),
            codes: cells
                .into_iter()
                .map(|cell| codes.get(cell?).copied())
                .collect(),
        });
    }

    fn column(&self, facet: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.facet == facet)
    }

    /// Every value that some row has, in order.
    pub fn values(&self, facet: &str) -> &[String] {
        self.column(facet).map_or(&[], |column| &column.values)
    }

    pub fn value(&self, row: usize, facet: &str) -> Option<&str> {
        let column = self.column(facet)?;
        Some(&column.values[column.codes[row]? as usize])
    }

    /// The values that these rows have, in order, each with its number of rows.
    pub fn count(&self, facet: &str, rows: &[usize]) -> Vec<(String, usize)> {
        let Some(column) = self.column(facet) else {
            return Vec::new();
        };
        let mut counts = vec![0; column.values.len()];
        for code in rows.iter().filter_map(|row| column.codes[*row]) {
            counts[code as usize] += 1;
        }
        column
            .values
            .iter()
            .cloned()
            .zip(counts)
            .filter(|(_, count)| *count > 0)
            .collect()
    }

    /// Those of `rows` that have this value.
    pub fn narrow(&self, rows: &[usize], facet: &str, value: &str) -> Vec<usize> {
        let is_first_kind =
            facet == "kind" && !self.values(facet).iter().any(|known| known == value);
        let Some(column) = self.column(if is_first_kind { FIRST_KIND } else { facet }) else {
            return Vec::new();
        };
        let Some(code) = column.values.iter().position(|known| known == value) else {
            return Vec::new();
        };
        rows.iter()
            .copied()
            .filter(|row| column.codes[*row] == Some(code as u32))
            .collect()
    }
}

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
            Some((
                (*facet).to_owned(),
                parameters
                    .get(facet)
                    .filter(|value| !value.is_empty())?
                    .to_owned(),
            ))
        };
        let words = parameters
            .get("q")
            .unwrap_or_default()
            .split_whitespace()
            .map(str::to_lowercase)
            .collect();
        Self {
            facets: facets.iter().filter_map(chosen).collect(),
            words,
        }
    }

    fn has_words(&self, row: &Row) -> bool {
        let text = [&*row.id, &row.text].join(" ").to_lowercase();
        self.words.iter().all(|word| text.contains(word))
    }

    pub fn apply(&self, table: &Rows, counted: &[&str]) -> Found {
        let mut searched: Vec<_> = (0..table.all.len()).collect();
        if !self.words.is_empty() {
            searched.retain(|row| self.has_words(&table.all[*row]));
        }
        let passing = |except: &str| {
            let chosen = self.facets.iter().filter(|(facet, _)| facet != except);
            chosen.fold(searched.clone(), |rows, (facet, value)| {
                table.narrow(&rows, facet, value)
            })
        };
        // A facet's own choice does not narrow its counts, or no other value could be chosen.
        Found {
            rows: passing(""),
            counts: counted
                .iter()
                .map(|facet| table.count(facet, &passing(facet)))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Rows {
        let texts = ["Mean HRV", "mean steps", "mean sleep", "max"];
        let mut table = Rows::new(
            texts
                .map(|text| Row {
                    text: text.into(),
                    ..Row::default()
                })
                .into(),
            &[],
            &About::BLANK,
        );
        table.add_facet(
            &About::BLANK,
            "type",
            vec![Some("list"), Some("text"), Some("list"), None],
        );
        table.add_facet(
            &About::BLANK,
            "person",
            vec![Some("u10"), Some("u9"), Some("u9"), Some("u9")],
        );
        table
    }

    fn found(query: &str) -> Found {
        Filter::new(&Parameters::parse(query), &["type", "person", "tier"])
            .apply(&table(), &["type", "person"])
    }

    #[test]
    fn counts_leave_out_a_facets_own_choice() {
        let found = found("q=MEAN&type=list");
        assert_eq!(found.rows, [0, 2]);
        assert_eq!(
            found.counts,
            [
                [("list".into(), 2), ("text".into(), 1)],
                [("u9".to_owned(), 1), ("u10".into(), 1)]
            ]
        );
    }

    #[test]
    fn an_address_may_name_a_kind_as_the_first_release_did() {
        let mut table = Rows {
            all: vec![Row::default(); 2],
            columns: Vec::new(),
        };
        table.add_facet(&About::BLANK, "kind", vec![Some("streak"), Some("mean")]);
        table.add_facet(
            &About::BLANK,
            FIRST_KIND,
            vec![Some("expert_streak"), Some("basic")],
        );
        assert_eq!(
            ["streak", "expert_streak"].map(|kind| table.narrow(&[0, 1], "kind", kind)),
            [[0], [0]]
        );
    }

    #[test]
    fn a_value_or_facet_that_no_row_has_matches_nothing() {
        assert_eq!(
            ["type=date", "tier=hard", "person=u9"].map(|query| found(query).rows),
            [vec![], vec![], vec![1, 2, 3]]
        );
        assert_eq!(
            [table().value(1, "type"), table().value(3, "type")],
            [Some("text"), None]
        );
    }
}
