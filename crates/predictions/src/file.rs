//! Gathers one file's records, and keeps its replies only if the file as a whole could be
//! read.

use super::intake::{Fields, Intake, IsId, Skipped};
use super::limits::{MAX_PROBLEMS, MAX_REPLIES, MAX_REPLY_BYTES, too_many_reply_bytes};
use super::{choice, plain, tools};
use crate::error::{LineFault, ReadError, Result};
use crate::intake::Part;
use crate::limits::MAX_TRACE_BYTES;
use crate::own;
use crate::trace::{self, Tracer};
use serde_json::{Map, Value};
use std::collections::{HashMap, HashSet};
use vitalscope_message::Kind;
use vitalscope_model::Trace;
use vitalscope_model::{FileNote, Format, LoggedQuestion, Reply};
use vitalscope_source::Damage;
use vitalscope_text::{figures, json};

pub(super) struct File<'a, 'b> {
    pub intake: &'a mut Intake<'b>,
    pub name: String,
    /// What the layout says. A tool's records overrule it.
    pub format: Format,
    pub batch: String,
    pub named_bank: Option<String>,
    tool: Option<&'static tools::Tool>,
    /// What the tool's records were read by, and the paths that the user may choose instead.
    tool_note: FileNote,
    replies: Vec<Reply>,
    /// Rows of no known tool, with their lines. Which field is the reply is decided once all have
    /// been seen.
    rows: Vec<(Map<String, Value>, usize)>,
    /// The traces of those that our own runner wrote, by their places among the rows.
    own_traces: HashMap<usize, Option<Box<Trace>>>,
    carried: Vec<LoggedQuestion>,
    /// lm-eval logs a document once for each filter.
    documents: HashSet<(Option<usize>, String, String)>,
    problems: Vec<Skipped>,
    records: usize,
    bytes: usize,
}

fn weight(value: &Value) -> usize {
    64 + match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(weight).sum(),
        Value::Object(members) => members
            .iter()
            .map(|(key, value)| key.len() + weight(value))
            .sum(),
        _ => 0,
    }
}

impl<'a, 'b> File<'a, 'b> {
    pub fn new(intake: &'a mut Intake<'b>, name: &str) -> Self {
        let (name, format) = (name.into(), Format::Jsonl);
        let (replies, rows, carried, documents, problems, batch) = Default::default();
        Self {
            intake,
            name,
            format,
            batch,
            named_bank: None,
            tool: None,
            tool_note: FileNote::default(),
            replies,
            rows,
            own_traces: HashMap::new(),
            carried,
            documents,
            problems,
            records: 0,
            bytes: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.replies.is_empty() && self.rows.is_empty()
    }

    pub(crate) fn next_number(&self) -> usize {
        self.records + 1
    }

    pub(crate) fn is_id(&self) -> IsId {
        self.intake.setup.is_question_id
    }

    fn not_predictions(&self) -> ReadError {
        let file = self.name.clone();
        match self.problems.first() {
            Some(first) => ReadError::NotPredictions {
                file,
                detail: Damage::other(first.reason.clone())
                    .at_line(first.line)
                    .into(),
            },
            None => ReadError::EmptyFile { file },
        }
    }

    pub fn problem(&mut self, line: usize, fault: LineFault) -> Result<()> {
        self.problems.push(Skipped {
            file: self.name.clone(),
            line,
            reason: fault.into(),
        });
        if self.problems.len() > MAX_PROBLEMS.max(self.records) {
            Err(self.not_predictions())
        } else {
            Ok(())
        }
    }

    fn note_tool(&mut self, tool: &'static tools::Tool, record: &Value) {
        let note = &mut self.tool_note;
        if self.tool.replace(tool).is_none() {
            note.format = tool.format;
            note.id_field = tool.id_field.into();
            note.answer_field = tool.answer_field.into();
            note.fields = tools::paths::of(record);
        }
        let fields = self.intake.fields;
        for (chosen, noted) in [
            (&fields.id, &mut note.id_field),
            (&fields.answer, &mut note.answer_field),
        ] {
            if let Some(path) = chosen
                .as_ref()
                .filter(|path| tools::paths::at(record, Some(path)).is_some())
            {
                noted.clone_from(path);
            }
        }
    }

    /// A file with no question's id in it, such as a run's settings, is passed over if other files
    /// hold the replies.
    fn choose_fields(&mut self, rows: &[(Map<String, Value>, usize)]) -> Result<plain::Choice> {
        let mut cells = rows.iter().flat_map(|(row, _)| row.values());
        let has_ids = cells.any(|cell| self.is_id()(json::string(cell)));
        let mut fields = Fields::clone(self.intake.fields);
        if self.own_traces.len() == rows.len() {
            fields.id.get_or_insert("id".into());
            fields.answer.get_or_insert("answer".into());
        }
        choice::choose(&self.name, rows, &fields, self.intake.setup).map_err(|error| {
            if has_ids || !matches!(error.kind(), Kind::Fields(_)) {
                return error;
            }
            self.intake.question.get_or_insert(error.clone());
            ReadError::Other {
                detail: error.into(),
            }
        })
    }

    /// The trace, without its texts once the files have too many.
    fn affordable(&mut self, tracer: Tracer) -> Option<Box<Trace>> {
        let mut trace = tracer.finish()?;
        self.intake.trace_bytes += trace::weight(&trace);
        if self.intake.trace_bytes > MAX_TRACE_BYTES {
            trace.reasoning.clear();
            trace.tool_calls.clear();
        }
        Some(trace)
    }

    /// Takes the trace out of a row of our own, so that it does not count against the replies.
    fn take_own_trace(&mut self, record: &mut Value) {
        let trace = self.affordable(Tracer::default().row(record));
        self.own_traces.insert(self.rows.len(), trace);
        let questions = record.pointer("/settings/questions").cloned();
        record["settings"] = serde_json::json!({"questions": questions});
        if let Some(row) = record.as_object_mut() {
            row.retain(|field, _| !own::TRACED.contains(&field.as_str()));
        }
    }

    pub fn record(&mut self, mut record: Value, line: usize) -> Result<()> {
        self.records += 1;
        tools::refuse_inputs(&self.name, &record)?;
        if let Some(tool) = tools::recognise(&record) {
            self.note_tool(tool, &record);
            if let Some(bank) = own::bank_of_sample(&record) {
                self.named_bank = Some(bank.into());
            }
            if tool.format == Format::LmEval && !self.documents.insert(tools::document_key(&record))
            {
                return Ok(());
            }
            self.carried.extend(tools::logged_question(&record));
            // Repeats were one request, so the first of them bears its cost.
            let mut trace = self.affordable((tool.trace)(&record));
            for reply in
                tools::paths::with_fields((tool.read)(&record), &record, self.intake.fields)
            {
                self.bytes += reply.text.len();
                self.replies.push(Reply {
                    line,
                    trace: trace.take(),
                    ..reply
                });
            }
        } else {
            if own::runner(&record).is_some() {
                self.take_own_trace(&mut record);
            }
            self.bytes += weight(&record);
            match record {
                Value::Object(row) => self.rows.push((row, line)),
                Value::Array(cells) if cells.len() >= 2 => {
                    self.rows.push((plain::numbered(cells), line))
                }
                _ => self.problem(line, LineFault::NotARecord)?,
            }
        }
        if self.replies.len() + self.rows.len() + self.intake.replies > MAX_REPLIES {
            return Err(ReadError::TooManyRows {
                file: self.name.clone(),
                rows: figures::count(MAX_REPLIES),
            });
        }
        if self.bytes > MAX_REPLY_BYTES {
            return Err(too_many_reply_bytes(&self.name));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        let mut note = FileNote {
            name: self.name.clone(),
            format: self.format,
            ..FileNote::default()
        };
        let rows = std::mem::take(&mut self.rows);
        let mut skipped = Vec::new();
        if self.tool.is_some() {
            note = FileNote {
                name: note.name,
                ..std::mem::take(&mut self.tool_note)
            };
            skipped.extend(rows.iter().map(|(_, line)| (*line, LineFault::NotARecord)));
        } else if !rows.is_empty() {
            let chosen = self.choose_fields(&rows)?;
            let reader = plain::RowReader::new(&chosen);
            for (place, (mut row, line)) in rows.into_iter().enumerate() {
                let Some(mut reply) = reader.read(&row) else {
                    skipped.push((
                        line,
                        LineFault::LacksId {
                            key: chosen.id.clone(),
                        },
                    ));
                    continue;
                };
                // Whatever its name, the reply is not also the reasoning or the model.
                row.remove(&chosen.answer);
                let row = Value::Object(row);
                if own::runner(&row).is_some() {
                    self.named_bank = row["bank"].as_str().map(str::to_owned);
                    reply.question_digest = row["question_digest"].as_str().map(str::to_owned);
                    reply.bank_digest = row["settings"]["questions"].as_str().map(str::to_owned);
                }
                let own_trace = self.own_traces.remove(&place);
                let trace =
                    own_trace.unwrap_or_else(|| self.affordable(Tracer::default().row(&row)));
                self.replies.push(Reply {
                    line,
                    trace,
                    ..reply
                });
            }
            note.id_field = chosen.id;
            note.answer_field = chosen.answer;
            note.fields = chosen.all;
        }
        skipped
            .into_iter()
            .try_for_each(|(line, detail)| self.problem(line, detail))?;
        if self.replies.is_empty() {
            return Err(self.not_predictions());
        }
        self.problems.sort_by_cached_key(|problem| problem.line);
        self.intake.replies += self.replies.len();
        self.intake.parts.push(Part {
            note: FileNote {
                replies: self.replies.len(),
                ..note
            },
            replies: self.replies,
            skipped: self.problems,
            named_bank: self.named_bank,
            logged_questions: self.carried,
            logged_batch: self.batch,
        });
        Ok(())
    }
}
