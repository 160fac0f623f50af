//! From files to a run, asking on the way for whatever they leave open: the fields, or the bank.

use super::{FILES, Upload, again, take_with};
use crate::error::{Kind, Result};
use crate::grading::choice::Candidate;
use crate::model::{BankId, FileNote};
use crate::predictions::Fields;
use crate::service::{BatchView, Intake, RareCall, decode};
use crate::ui::esl::{announce, bank_id};
use crate::ui::prelude::*;
use crate::ui::report::measure_from;
use crate::ui::{browser, client};

fn pick(bank: BankId) -> impl Fn() {
    move || again(|upload| upload.bank = Some(bank.clone()))
}

/// `id` and `answer` are what is read now. Where the files are no longer at hand, they are asked for again.
pub fn choose_fields(fields: Vec<String>, id: &str, answer: &str, is_at_hand: bool) -> AnyView {
    let control = |label: &str, current: &str| {
        // A tool's own reading may be no single field.
        let own = Some(current.to_owned()).filter(|current| !fields.contains(current));
        let options = own.iter().chain(&fields).map(|field| (field.clone(), field.clone())).collect();
        let value = RwSignal::new(current.to_owned());
        (choose(label, options, value), move || Some(value.get_untracked()).filter(|value| Some(value) != own.as_ref()))
    };
    let (id_control, id) = control(text::id_field(), id);
    let (answer_control, answer) = control(text::answer_field(), answer);
    let chosen = move || Fields { id: id(), answer: answer(), repeats: None };
    let apply = if is_at_hand {
        primary(text::use_fields(), move || {
            again(|upload| upload.fields = Fields { repeats: upload.fields.repeats, ..chosen() })
        })
    } else {
        browser::file_button(text::give_files_again(), "button", "multiple", move |files| take_with(files, chosen()))
    };
    row([id_control, answer_control, apply])
}

/// Asks which fields to read, starting from the likeliest by their names.
fn ask_for_fields(fields: Vec<String>) -> AnyView {
    let id = fields.iter().find(|field| field.to_lowercase().ends_with("id")).unwrap_or(&fields[0]).clone();
    let answer = fields.iter().find(|field| **field != id).cloned().unwrap_or_default();
    choose_fields(fields, &id, &answer, true)
}

fn ask_for_repeats() -> AnyView {
    let typed = RwSignal::new("1".to_owned());
    let apply = move || again(|upload| upload.fields.repeats = typed.get_untracked().parse().ok().filter(|n| *n > 0));
    row([field(text::repeats_field(), "number", typed), primary(text::use_repeats(), apply)])
}

fn any_bank() -> AnyView {
    let banks = |batch: String| {
        let id = batch.clone();
        let show = move |view: BatchView| {
            row(view.banks.iter().map(|bank| button(&bank.name, pick(bank_id(&view.batch.id, &bank.name)))))
        };
        details(text::batch_name(id), move || {
            let batch = batch.clone();
            load(move || call::batch(batch.clone()), show)
        })
    };
    let batches = move || {
        load(call::catalogue, move |found| {
            all([announce(&found.batches), all(found.batches.into_iter().map(|batch| banks(batch.id)))])
        })
    };
    all([row([button("WearableQA", pick(crate::wearableqa::bank_id()))]), details("ESL-Bench", batches)])
}

fn choose_bank(files: &[FileNote], candidates: Vec<Candidate>, first_id: &str) -> AnyView {
    let line = |candidate: Candidate| {
        let answers = if candidate.has_answers { text::answers_out() } else { text::answers_withheld() };
        let facts = cells([
            text::one_of(text::count(candidate.held), text::count(candidate.ids)),
            text::count(candidate.questions),
            answers.into(),
        ]);
        [button(candidate.bank.to_string(), pick(candidate.bank.clone()))].into_iter().chain(facts).collect()
    };
    let head = owned([text::bank(), text::ids_held(), text::questions(), text::answers()]);
    let choices = match candidates.iter().any(|candidate| candidate.held > 0) {
        true => all([
            para(text::several_banks()),
            table(text::banks(), head, candidates.into_iter().map(line)),
            details(text::another_bank(), any_bank),
        ]),
        false => all([
            para(if first_id.is_empty() {
                text::rows_only().into()
            } else {
                text::unknown_ids(text::shortened(first_id, 60))
            }),
            any_bank(),
        ]),
    };
    section(text::which_bank(), [all(files.iter().map(|file| muted(text::file_note(file)))), choices])
}

async fn read(Upload { given, fields, bank, .. }: Upload, task: Task) -> Result<Intake> {
    let files = FILES.with_borrow(Clone::clone);
    let progress = Some(task.progress);
    let intake = |read| call::intake(given.to_string(), fields.clone(), bank.clone(), read);
    match client::send(intake(None).0, &files, progress).await {
        Err(error) if error.kind == Kind::Readers => {
            let read = client::send_rare(RareCall::Read(fields.clone()), &files, progress).await?;
            task.ask(intake(Some(read.into()))).await
        }
        reply => decode(&reply?),
    }
}

pub fn view(upload: Upload) -> AnyView {
    if upload.picks_bank {
        return section(text::which_bank(), [any_bank()]);
    }
    let task = Task::new();
    let question = RwSignal::new(None);
    let waiting = task.run(move |_| {
        let upload = upload.clone();
        async move {
            let started = browser::now();
            match read(upload, task).await? {
                Intake::Done { run } => {
                    measure_from(started);
                    browser::announce_changed_runs();
                    app().upload.update(|upload| {
                        if let Some(upload) = upload {
                            upload.run = Some(run.clone());
                        }
                    });
                    app().go(Page::Run(run));
                }
                Intake::Choose { files, candidates, first_id } => question.set(Some((files, candidates, first_id))),
            }
            Ok(())
        }
    });
    let fields = move || match task.error.get().map(|error| error.kind) {
        Some(Kind::Fields(fields)) if fields.len() > 1 => ask_for_fields(fields),
        Some(Kind::Repeats) => ask_for_repeats(),
        _ => nothing(),
    };
    let bank = move || {
        all(question.get().map(|(files, candidates, first_id)| untrack(|| choose_bank(&files, candidates, &first_id))))
    };
    all([waiting, live(fields), live(bank)])
}

pub fn sample(name: String) -> AnyView {
    let task = Task::new();
    task.run(move |_| {
        let call = call::sample(name.clone());
        async move {
            let started = browser::now();
            if let Intake::Done { run } = task.ask(call).await? {
                measure_from(started);
                // Back must not return to the sample's address, which would come straight here again.
                app().replace(Page::Run(run).into());
            }
            Ok(())
        }
    })
}
