//! One person's record, from a folder of the user's.

use crate::about::short_name;
use crate::audit::{Fault, timeline_faults};
use crate::error::EslError;
use crate::exams::add_exams;
use crate::timeline::{Parser, Timeline};
use serde_json::Value;
use std::collections::BTreeSet;
use std::io::Read;
use vitalscope_message::{Message, Result};
use vitalscope_model::{Day, Question, Record};
use vitalscope_scoring::PersonFiles;
use vitalscope_source::{Damage, Input, Sink};
use vitalscope_text::json::{self, Json};

fn read_timeline(file: &mut Input) -> Result<Timeline, Damage> {
    Parser::fed_from(&mut file.reader)?.finish()
}

fn read_json(file: &mut Input) -> Result<Value, Damage> {
    let mut bytes = Vec::new();
    file.reader.read_to_end(&mut bytes)?;
    Ok(json::parse(&bytes)?)
}

/// None for a file that is absent or has no bytes.
fn read<T>(
    folder: &mut PersonFiles,
    name: &str,
    parse: fn(&mut Input) -> Result<T, Damage>,
) -> Result<Option<T>> {
    let is_wanted =
        |file: &&mut Input| file.name.rsplit(['/', '\\']).next() == Some(name) && file.size > 0;
    let Some(file) = folder.files.iter_mut().find(is_wanted) else {
        return Ok(None);
    };
    Ok(Some(
        parse(file).map_err(|damage| damage.in_file(&file.name))?,
    ))
}

/// The person of the bank that the folder or its profile names. Where the profile names nobody, a
/// bank about one person can mean only that one.
fn person_in<'q>(questions: &'q [Question], folder: &str, profile: &Value) -> Option<&'q str> {
    let people: BTreeSet<_> = questions.iter().map(Question::person).collect();
    let named = |name: &str| {
        people
            .iter()
            .copied()
            .find(|person| short_name(person) == short_name(name))
    };
    let own_id = profile["metadata"]["profile_id"].as_str();
    let only = people
        .first()
        .copied()
        .filter(|_| people.len() == 1 && own_id.is_none());
    named(folder).or(own_id.and_then(named)).or(only)
}

/// With no questions, the person is whoever the profile or else the folder names.
pub fn read_record(folder: &mut PersonFiles, questions: &[Question]) -> Result<Record> {
    let timeline = read(folder, "timeline.json", read_timeline)?;
    let timeline = timeline.ok_or_else(|| EslError::NoTimeline {
        folder: folder.path.clone(),
    })?;
    let mut faults = timeline_faults(&timeline);
    let Timeline {
        mut record, labs, ..
    } = timeline;
    let exams = read(folder, "exam_data.json", read_json)?.unwrap_or_default();
    let profile = read(folder, "profile.json", read_json)?.unwrap_or_default();
    let own_name = profile["metadata"]["profile_id"]
        .as_str()
        .unwrap_or(&folder.name);
    let unasked = questions.is_empty().then_some(own_name);
    let person = unasked
        .or(person_in(questions, &folder.name, &profile))
        .ok_or_else(|| EslError::UnknownPerson {
            folder: folder.path.clone(),
            example: questions
                .first()
                .map(Question::person)
                .unwrap_or_default()
                .into(),
        })?;
    for (file, content) in [("exam_data.json", &exams), ("profile.json", &profile)] {
        if content.is_null() {
            faults.push(Fault::MissingFile { file: file.into() });
        }
    }
    let is_undated = |exam: &&Value| Day::parse(json::string(&exam["exam_date"])).is_none();
    match json::list(&exams).iter().filter(is_undated).count() {
        0 => {}
        n => faults.push(Fault::UndatedExams { n }),
    }
    record.notices = faults.into_iter().map(Message::from).collect();
    add_exams(&mut record, &exams, labs);
    record.person = person.into();
    record.profile = profile.is_object().then(|| Json::from(&profile));
    Ok(record)
}
