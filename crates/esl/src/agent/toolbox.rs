//! One person's files in memory, and the choice of tool by its name.

use super::arguments::{Arguments, Outcome};
use super::{documents, lookup};
use crate::RECORD_FILES;
use serde_json::{Value, json};
use vitalscope_runner::Tools;
use vitalscope_text::figures;

const MAX_RESULT_CHARACTERS: usize = 16_000;

pub struct Toolbox {
    files: Vec<(&'static str, Value)>,
    #[cfg(not(target_arch = "wasm32"))]
    person: String,
    #[cfg(not(target_arch = "wasm32"))]
    database: vitalscope_runner::sql::Database,
}

impl Toolbox {
    #[cfg_attr(target_arch = "wasm32", expect(unused_variables))]
    pub fn new(person: &str, files: Vec<(&'static str, Value)>) -> Self {
        Self {
            files,
            #[cfg(not(target_arch = "wasm32"))]
            person: person.into(),
            #[cfg(not(target_arch = "wasm32"))]
            database: Default::default(),
        }
    }

    fn file(&self, name: &str) -> Option<&Value> {
        let (_, content) = self.files.iter().find(|(own, _)| *own == name)?;
        Some(content)
    }

    fn named_file(&self, arguments: Arguments) -> Outcome<&Value> {
        self.file(&arguments.required("filename")?)
            .ok_or_else(|| "There is no such file. list_files names them all.".into())
    }

    fn record(&self) -> [&Value; 3] {
        RECORD_FILES.map(|name| self.file(name).unwrap_or(&Value::Null))
    }

    fn readings(&self) -> impl Iterator<Item = lookup::Reading<'_>> {
        let [timeline, exams, _] = self.record();
        lookup::readings(timeline, exams)
    }

    fn list_files(&self) -> Value {
        let entry = |(name, content): &(&str, Value)| json!({"name": name, "bytes": content.to_string().len()});
        self.files.iter().map(entry).collect()
    }

    fn run(&self, name: &str, arguments: Arguments) -> Outcome<String> {
        let result = match name {
            "list_files" => self.list_files(),
            "read_file" => documents::read(self.named_file(arguments)?, arguments)?,
            "query_json" => documents::query(self.named_file(arguments)?, arguments)?,
            "search_file" => documents::search(self.named_file(arguments)?, arguments)?,
            "lookup_indicator" => lookup::indicator(self.readings(), arguments)?,
            "list_indicators_on_date" => lookup::names_on_date(self.readings(), arguments)?,
            #[cfg(not(target_arch = "wasm32"))]
            "query_sql" => {
                let [timeline, exams, _] = self.record();
                let fill = |tables: &_| super::sql::fill(tables, &self.person, timeline, exams);
                return self.database.query(fill, &arguments.required("sql")?);
            }
            _ => return Err("There is no such tool.".into()),
        };
        Ok(format!("{result:#}"))
    }
}

impl Tools for Toolbox {
    fn call(&self, name: &str, arguments: &Value) -> Outcome<String> {
        let shorten = |text: String| figures::shortened(&text, MAX_RESULT_CHARACTERS);
        self.run(name, Arguments(arguments))
            .map(shorten)
            .map_err(shorten)
    }
}
