//! A list of questions, and searching, filtering and sorting it.

use super::wording::Wording;
use crate::address::Parameters;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use vitalscope_model::Question;
use vitalscope_scoring::{About, facet_order};

/// A question in a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The question's id.
    pub id: String,
    /// Empty where the source does not have it at hand.
    pub text: String,
    /// For multiple choice, on one line.
    pub options: String,
    /// In a report: what was read of the reply, and its score.
    pub reply: String,
    /// From 0 to 1.
    pub score: Option<f64>,
    /// The gold on one line, in a report.
    pub gold: String,
}

impl Row {
    /// `wording` has the words of questions that came without them.
    pub fn of(question: &Question, wording: &Wording) -> Self {
        let options = question
            .options
            .iter()
            .map(|(letter, option)| format!("{letter}. {option}"));
        Self {
            id: question.id.clone(),
            text: wording.text_of(question).into(),
            options: options.collect::<Vec<_>>().join("   "),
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
    /// For each row, indices into `values`.
    codes: Vec<Vec<u32>>,
}

/// A list of questions, with their facets as columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    /// In the bank's order.
    pub all: Vec<Row>,
    columns: Vec<Column>,
    /// What it would take to download the words of the questions that lack them.
    pub wording_bytes: Option<u64>,
}

impl Rows {
    /// A row for each question, with a column for each of the benchmark's facets.
    pub fn new(questions: &[Question], wording: &Wording, about: &About) -> Self {
        let mut table = Self {
            all: questions
                .iter()
                .map(|question| Row::of(question, wording))
                .collect(),
            columns: Vec::new(),
            wording_bytes: wording.bytes_to_load,
        };
        for facet in about.facets {
            table.add_facet(
                about,
                facet,
                questions.iter().map(|question| question.facets.get(facet)),
            );
        }
        table
    }

    /// Takes the values of each row, which may be none or several.
    pub fn add_facet<'a, C>(&mut self, about: &About, facet: &str, cells: impl Iterator<Item = C>)
    where
        C: IntoIterator<Item = &'a str>,
    {
        self.add_column(about, facet, cells.map(Vec::from_iter).collect());
    }

    fn add_column(&mut self, about: &About, facet: &str, cells: Vec<Vec<&str>>) {
        let mut codes: HashMap<&str, u32> =
            cells.iter().flatten().map(|value| (*value, 0)).collect();
        let mut values: Vec<_> = codes.keys().copied().collect();
        values.sort_by_cached_key(|value| facet_order(about, facet, value));
        codes.extend(values.iter().copied().zip(0..));
        let coded = |cell: &Vec<&str>| cell.iter().map(|value| codes[value]).collect();
        self.columns.push(Column {
            facet: facet.into(),
            codes: cells.iter().map(coded).collect(),
            values: values.into_iter().map(str::to_owned).collect(),
        });
    }

    /// Whether any row lacks its question's words, so that a search cannot find them.
    pub fn lacks_wording(&self) -> bool {
        self.all.iter().any(|row| row.text.is_empty())
    }

    fn column(&self, facet: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.facet == facet)
    }

    /// Every value that some row has, in order.
    pub fn values(&self, facet: &str) -> &[String] {
        self.column(facet).map_or(&[], |column| &column.values)
    }

    /// The first, if the row has several.
    pub fn value(&self, row: usize, facet: &str) -> Option<&str> {
        let column = self.column(facet)?;
        Some(&column.values[*column.codes[row].first()? as usize])
    }

    /// The values that these rows have, in order, each with its number of rows.
    pub fn count(&self, facet: &str, rows: &[usize]) -> Vec<(String, usize)> {
        let Some(column) = self.column(facet) else {
            return Vec::new();
        };
        let mut counts = vec![0; column.values.len()];
        for code in rows.iter().flat_map(|row| &column.codes[*row]) {
            counts[*code as usize] += 1;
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
        let Some(column) = self.column(facet) else {
            return Vec::new();
        };
        let Some(code) = column.values.iter().position(|known| known == value) else {
            return Vec::new();
        };
        rows.iter()
            .copied()
            .filter(|row| column.codes[*row].contains(&(code as u32)))
            .collect()
    }
}

/// How a table is sorted. An address has it as `sort=score`, or `sort=-score` for highest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// The column to sort by.
    pub column: String,
    /// Whether the highest comes first.
    pub descends: bool,
}

/// Numbers come first and in their own order, so that 9 is before 10.
fn compare_answers(a: &str, b: &str) -> Ordering {
    match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => a.total_cmp(&b),
        (x, y) => (x.is_err(), a).cmp(&(y.is_err(), b)),
    }
}

impl Order {
    /// Reads the value of `sort`.
    pub fn parse(text: &str) -> Self {
        Self {
            column: text.trim_start_matches('-').into(),
            descends: text.starts_with('-'),
        }
    }

    /// As the value of `sort`.
    pub fn address(&self) -> String {
        format!("{}{}", if self.descends { "-" } else { "" }, self.column)
    }

    fn compare(&self, a: &Row, b: &Row) -> Ordering {
        let order = match self.column.as_str() {
            "question" => (&a.text, &a.options).cmp(&(&b.text, &b.options)),
            "reply" => compare_answers(&a.reply, &b.reply),
            "gold" => compare_answers(&a.gold, &b.gold),
            "score" => a.score.unwrap_or(-1.0).total_cmp(&b.score.unwrap_or(-1.0)),
            _ => Ordering::Equal,
        };
        if self.descends {
            order.reverse()
        } else {
            order
        }
    }
}

/// What an address asks of a list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Each chosen facet, with its value.
    pub facets: Vec<(String, String)>,
    /// In lower case. Each must occur somewhere in the row.
    words: Vec<String>,
    order: Option<Order>,
}

/// What passes a filter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found {
    /// Indices of the rows that pass.
    pub rows: Vec<usize>,
    /// For each facet asked about, its values, with how many rows choosing each would leave.
    pub counts: Vec<Vec<(String, usize)>>,
}

impl Filter {
    /// Takes these facets, the search and the order from an address.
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
            order: parameters.get("sort").map(Order::parse),
        }
    }

    fn has_words(&self, row: &Row) -> bool {
        let text = [&*row.id, &row.text, &row.options, &row.reply, &row.gold]
            .join(" ")
            .to_lowercase();
        self.words.iter().all(|word| text.contains(word))
    }

    /// The rows that pass, with the counts of the facets in `counted`.
    pub fn apply(&self, table: &Rows, counted: &[&str]) -> Found {
        let mut searched: Vec<_> = (0..table.all.len()).collect();
        if !self.words.is_empty() {
            searched.retain(|row| self.has_words(&table.all[*row]));
        }
        if let Some(order) = &self.order {
            searched.sort_by(|a, b| order.compare(&table.all[*a], &table.all[*b]));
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
        let questions = texts.map(|text| Question {
            text: text.into(),
            ..Question::default()
        });
        let mut table = Rows::new(&questions, &Wording::default(), &About::BLANK);
        table.add_facet(
            &About::BLANK,
            "type",
            [Some("list"), Some("text"), Some("list"), None].into_iter(),
        );
        table.add_facet(
            &About::BLANK,
            "person",
            [Some("u10"), Some("u9"), Some("u9"), Some("u9")].into_iter(),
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
    fn answers_sort_as_numbers_and_a_row_can_have_several_values() {
        let mut table = table();
        for (row, reply) in table.all.iter_mut().zip(["10", "b", "9", "-1"]) {
            row.reply = reply.into();
        }
        let windows = [
            vec!["week", "month"],
            vec!["month"],
            vec!["month"],
            vec!["week"],
        ];
        table.add_facet(&About::BLANK, "window", windows.into_iter());
        let rows = |query| {
            Filter::new(&Parameters::parse(query), &["window"])
                .apply(&table, &[])
                .rows
        };
        assert_eq!(rows("sort=reply"), [3, 2, 0, 1]);
        assert_eq!(rows("sort=-reply&window=month"), [1, 0, 2]);
        assert_eq!(rows("window=week"), [0, 3]);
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
