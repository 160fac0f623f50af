//! Each question's window and its person's demographics, as columns of the table of questions.

use crate::context::Context;
use crate::loader::Loader;
use vitalscope_model::{Bank, Day, Span};
use vitalscope_source::Datasets;
use vitalscope_source::parquet::{Column, Table};

/// One for each question, without its readings. None where only a download would give it.
async fn contexts(datasets: &Datasets<'_>, bank: &Bank) -> Vec<Option<Context>> {
    // Only the Hub's table gives questions without their words, and its prompts are 350 MB.
    let is_table = bank
        .questions
        .iter()
        .any(|question| question.text.is_empty());
    let source = match is_table {
        true => Loader::new(datasets).with_raw_file(false).await.ok(),
        false => Some(datasets.clone()),
    };
    let mut all = Vec::new();
    for question in &bank.questions {
        let context = match &source {
            Some(source) => Loader::new(source)
                .context(&question.id, "", false)
                .await
                .ok(),
            None => None,
        };
        all.push(context.map(|context| Context {
            series: Vec::new(),
            ..context
        }));
    }
    all
}

pub async fn table(datasets: &Datasets<'_>, bank: &Bank) -> Table {
    let contexts = contexts(datasets, bank).await;
    let day = |end: fn(Span) -> Day| {
        let stated = |context: &Context| context.window.filter(|_| !context.window_inferred);
        let days = contexts
            .iter()
            .map(|context| Some(end(stated(context.as_ref()?)?).0));
        Column::Date(days.collect())
    };
    let texts = |name: &'static str| {
        contexts.iter().map(move |context| {
            let mut profile = context.as_ref()?.profile.iter();
            Some(profile.find(|(own, _)| own == name)?.1.clone())
        })
    };
    let numbers = |name| Column::Number(texts(name).map(|text| text?.parse().ok()).collect());
    Table::default()
        .with("window_first_day", day(|window| window.first))
        .with("window_last_day", day(|window| window.last))
        .with("age", numbers("Age"))
        .with("sex", Column::Text(texts("Sex").collect()))
        .with("bmi", numbers("BMI"))
        .with("ethnicity", Column::Text(texts("Ethnicity").collect()))
}
