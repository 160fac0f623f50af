//! From files to a run, asking on the way for whatever they leave open: the fields, or the bank.

use super::{FILES, Upload, again};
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

pub fn choose_fields(fields: Vec<String>, id: &str, answer: &str) -> AnyView {
    let first_or = |wanted: &str, place: usize| {
        fields.iter().find(|field| *field == wanted).or(fields.get(place)).cloned().unwrap_or_default()
    };
    let id = RwSignal::new(first_or(id, 0));
    let answer = RwSignal::new(first_or(answer, 1));
    let options: Vec<_> = fields.iter().map(|field| (field.clone(), field.clone())).collect();
    let apply = move || {
        again(|upload| upload.fields = Fields { id: Some(id.get_untracked()), answer: Some(answer.get_untracked()) })
    };
    row([
        choose(text::id_field(), options.clone(), id),
        choose(text::answer_field(), options, answer),
        primary(text::use_fields(), apply),
    ])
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
        Some(Kind::Fields(fields)) if fields.len() > 1 => choose_fields(fields, "id", ""),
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
