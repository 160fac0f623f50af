//! Buttons that save questions and records as tidy tables, which the second worker writes.

use super::browser::save_parts;
use super::client;
use super::list::List;
use super::prelude::*;
use js_sys::{Array, Uint8Array};
use vitalscope_app::export::tidy::{Format, RecordTable};
use vitalscope_app::service::ReaderCall;
use vitalscope_message::Result;
use vitalscope_model::{BankId, Record};

async fn save(name: String, format: Format, call: ReaderCall) -> Result<()> {
    let content = client::send_to_reader(call, &[], None).await?;
    let parts = Array::of1(&Uint8Array::from(&content[..]));
    save_parts(&format!("{name}.{}", format.extension()), &parts);
    Ok(())
}

/// A button for each format.
#[component]
fn FormatButtons(what: &'static str, on_press: Callback<Format>) -> impl IntoView {
    let buttons = Format::ALL.map(|format| {
        view! {
            <IconButton
                sign=format.label()
                name=words().save_table(what, format.label())
                on_press=move || on_press.run(format)
            />
        }
    });
    view! {
        <div class="row">
            <span>{what}</span>
            <div class="joined">{buttons.collect_view()}</div>
        </div>
    }
}

#[component]
pub fn QuestionTable(bank: BankId, list: List) -> impl IntoView {
    let task = Task::new();
    let on_press = Callback::new(move |format| {
        let call = call::question_table(bank.clone(), list.found_ids());
        task.start(async move {
            let table = task.ask(call).await?;
            save("questions".into(), format, ReaderCall::Table(table, format)).await
        });
    });
    view! {
        <fieldset class="asking" disabled=move || list.is_empty()>
            <FormatButtons what=words().questions() on_press />
        </fieldset>
        <TaskStatus task />
    }
}

#[component]
pub fn RecordTables(record: Arc<Record>) -> impl IntoView {
    let task = Task::new();
    let buttons = RecordTable::ALL.map(|table| {
        let what = match table {
            RecordTable::Readings => words().readings(),
            RecordTable::Events => words().events(),
            RecordTable::Exams => words().exams(),
        };
        let record = Arc::clone(&record);
        let on_press = Callback::new(move |format| {
            let call = ReaderCall::RecordTable(Record::clone(&record).into(), table, format);
            task.start(save(
                format!("{}-{}", record.person, table.name()),
                format,
                call,
            ));
        });
        view! { <FormatButtons what on_press /> }
    });
    view! {
        <div class="row credits">{buttons.collect_view()}</div>
        <TaskStatus task />
    }
}
