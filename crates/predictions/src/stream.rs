//! Splits text into records: JSON by lines, one JSON document, or a table.

use super::file::File;
use super::limits::{MAX_REPLY_BYTES, line_too_long, too_many_reply_bytes};
use super::{layouts, table};
use crate::error::{Limit, LineFault, ReadError, Result};
use crate::limits::MAX_TOOL_CHARACTERS;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::cell::Cell;
use std::io::{BufRead, BufReader, Cursor, Read};
use vitalscope_model::Format;
use vitalscope_source::MAX_LINE_BYTES;
use vitalscope_text::figures;
use vitalscope_text::json::{self, Lenient};

/// Keys under which tools log prompts and traces. They are most of a log, and are skipped unread.
#[rustfmt::skip]
const BULK: [&str; 17] = [
    "arguments",  "events", "events_data", "attachments", "transcript", "origin_prompt", "input", "question",
    "prompt", "contents", "target_memory",  "trajectory", "reductions", "store", "timelines", "sensor_history",
    "user_histories",
];
/// Keys whose content is kept whole, since it is a gold answer.
const WHOLE: [&str; 1] = ["eval_config"];
/// Keys of the lists that hold an agent's tool calls. Only the start of each text in them is kept.
const TRACES: [&str; 2] = ["messages", "tool_calls"];
/// How many lines are looked at to tell the three apart.
const SNIFFED_LINES: usize = 12;
const SNIFFED_BYTES: usize = 4 << 20;
/// What a value costs in memory beyond its text.
const VALUE_OVERHEAD: usize = 80;

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    AllButBulk,
    All,
    StartsOfTexts,
}

/// Builds a value without its bulk, while `budget` lasts.
#[derive(Clone, Copy)]
struct Pruned<'a> {
    budget: &'a Cell<usize>,
    keep: Keep,
}

impl Pruned<'_> {
    fn spend<E: de::Error>(self, bytes: usize, value: impl Into<Value>) -> Result<Value, E> {
        self.budget
            .set(self.budget.get().saturating_sub(bytes + VALUE_OVERHEAD));
        if self.budget.get() == 0 {
            Err(E::custom("too large"))
        } else {
            Ok(value.into())
        }
    }
}

impl<'de> DeserializeSeed<'de> for Pruned<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident: $kind:ty),*) => {
        $(fn $method<E: de::Error>(self, value: $kind) -> Result<Value, E> {
            self.spend(0, value)
        })*
    };
}

impl<'de> Visitor<'de> for Pruned<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("JSON")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        self.spend(0, Value::Null)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        match self.keep {
            // `MAX_TRACE_BYTES` limits these, so they do not count against the replies.
            Keep::StartsOfTexts => self.spend(0, figures::shortened(text, MAX_TOOL_CHARACTERS)),
            _ => self.spend(text.len(), text),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        self.spend(
            0,
            std::iter::from_fn(|| items.next_element_seed(self).transpose())
                .collect::<Result<Vec<_>, _>>()?,
        )
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some(mut key) = members.next_key::<String>()? {
            let kept = |keep| Pruned { keep, ..self };
            let value = match key.as_str() {
                _ if self.keep != Keep::AllButBulk => members.next_value_seed(self)?,
                key if BULK.contains(&key) => {
                    members.next_value::<IgnoredAny>().map(|_| Value::Null)?
                }
                key if WHOLE.contains(&key) => members.next_value_seed(kept(Keep::All))?,
                key if TRACES.contains(&key) => {
                    match members.next_value_seed(kept(Keep::StartsOfTexts))? {
                        list @ Value::Array(_) => list,
                        _ => Value::Null,
                    }
                }
                _ => members.next_value_seed(self)?,
            };
            // An id that a map has twice must be reported, not overwritten. Ids are trimmed, so
            // this one stays the same.
            if map.contains_key(&key) {
                key.extend(
                    format!("{:b}", map.len())
                        .chars()
                        .map(|bit| if bit == '0' { ' ' } else { '\t' }),
                );
            }
            self.spend::<A::Error>(key.len(), ())?;
            map.insert(key, value);
        }
        Ok(Value::Object(map))
    }
}

fn parse_line(line: &[u8]) -> serde_json::Result<Value> {
    let parse = |line: &[u8]| {
        let mut from = serde_json::Deserializer::from_slice(line);
        let value = Pruned {
            budget: &Cell::new(MAX_REPLY_BYTES),
            keep: Keep::AllButBulk,
        }
        .deserialize(&mut from)?;
        from.end().map(|()| value)
    };
    // Files joined with `cat` can have a BOM on any line.
    let line = json::without_bom(line).trim_ascii_end();
    parse(line).or_else(|error| {
        parse(&json::mend(line.strip_suffix(b",").unwrap_or(line))).map_err(|_| error)
    })
}

/// Reads JSON documents to the end of the stream.
pub(super) fn document(file: &mut File, reader: &mut dyn Read) -> Result<()> {
    let mut from = serde_json::Deserializer::from_reader(BufReader::with_capacity(
        1 << 16,
        Lenient::new(reader),
    ));
    // Anything but the end of the stream is a syntax error here, and the next document.
    while let Err(more) = from.end() {
        if more.is_io() {
            return Err(ReadError::of_io(&file.name, more.into()));
        }
        // Lines that are too long to be recognised come here too. The file limits their sum.
        let budget = Cell::new(MAX_REPLY_BYTES);
        match (Pruned {
            budget: &budget,
            keep: Keep::AllButBulk,
        })
        .deserialize(&mut from)
        {
            Ok(value) => layouts::read(file, value)?,
            Err(_) if budget.get() == 0 => {
                return Err(too_many_reply_bytes(&file.name));
            }
            Err(error) if error.is_io() => return Err(ReadError::of_io(&file.name, error.into())),
            Err(error) if error.to_string().starts_with("recursion limit") => {
                return Err(ReadError::over_limit(&file.name, Limit::Nesting));
            }
            Err(error) if file.is_empty() => {
                return Err(ReadError::BadJson {
                    file: file.name.clone(),
                    detail: error.to_string(),
                });
            }
            Err(error) => {
                return file.problem(
                    error.line(),
                    LineFault::BadJson {
                        detail: error.to_string(),
                    },
                );
            }
        }
    }
    Ok(())
}

fn lines(file: &mut File, reader: &mut dyn BufRead) -> Result<()> {
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        match reader
            .take(MAX_LINE_BYTES as u64)
            .read_until(b'\n', &mut line)
            .map_err(|error| ReadError::of_io(&file.name, error))?
        {
            0 => break,
            MAX_LINE_BYTES => return Err(line_too_long(&file.name, number)),
            _ if matches!(line.trim_ascii(), b"" | b"```") => {}
            _ => match parse_line(&line) {
                Ok(record) => file.record(record, number)?,
                Err(error) => file.problem(
                    number,
                    LineFault::BadJson {
                        detail: json::fault(&error),
                    },
                )?,
            },
        }
    }
    Ok(())
}

/// Text may have a stray NUL, or be padded with them after a crash.
fn is_binary(start: &[u8]) -> bool {
    let padding = start.iter().rev().take_while(|byte| **byte == 0).count();
    let head = &start[..(start.len() - padding).min(1024)];
    let controls = head
        .iter()
        .filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
        .count();
    head.is_empty() && padding > 0
        || head.contains(&0) && controls > 4 && controls * 20 > head.len()
}

/// JSON whose lines end with CR alone gets the usual line ends.
fn mend_line_ends(whole: &mut [u8]) {
    if whole.contains(&b'\n') || !matches!(whole, [b'{' | b'[', ..]) {
        return;
    }
    for byte in whole.iter_mut().filter(|byte| **byte == b'\r') {
        *byte = b'\n';
    }
}

fn is_preamble(line: &[u8]) -> bool {
    matches!(
        line.trim_ascii(),
        [] | [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', ..]
    )
}

/// Comments and a Markdown fence above JSON are blanked, which keeps the lines' numbers.
fn blank_preamble(start: &mut [u8]) {
    let lines = start.split_inclusive(|byte| *byte == b'\n');
    let length = lines
        .take_while(|line| is_preamble(line))
        .map(<[u8]>::len)
        .sum();
    let (preamble, rest) = start.split_at_mut(length);
    if matches!(rest.trim_ascii_start(), [b'{' | b'[', ..]) {
        for byte in preamble.iter_mut().filter(|byte| **byte != b'\n') {
            *byte = b' ';
        }
    }
}

enum Layout {
    JsonLines,
    Json { is_one_line: bool },
    Table,
}

fn is_record(line: &[u8]) -> bool {
    line.trim_ascii().starts_with(b"{") && parse_line(line).is_ok()
}

/// None for text that is all blank.
fn layout_of(start: &[u8]) -> Option<Layout> {
    let lines = start.split(|byte| *byte == b'\n');
    let lines: Vec<_> = lines
        .filter(|line| !line.trim_ascii().is_empty())
        .take(SNIFFED_LINES)
        .collect();
    let first = lines.first()?.trim_ascii();
    // The first line of a document leaves a bracket open for what follows. That of JSONL is whole,
    // or simply broken.
    let opens_document = matches!(first, [b'[', ..] | [b'{', .., b'[' | b'{' | b','] | [b'{'])
        && parse_line(first).is_err();
    let is_cut_line = first.starts_with(b"{\"")
        && !first.ends_with(b"[")
        && lines.get(1).is_some_and(|line| is_record(line));
    if (!opens_document || is_cut_line)
        && lines.len() > 1
        && lines.iter().any(|line| is_record(line))
    {
        return Some(Layout::JsonLines);
    }
    Some(match first {
        [b'{', ..] | [b'['] | [b'[', b'{' | b'[' | b'"' | b' ' | b']', ..] => Layout::Json {
            is_one_line: lines.len() == 1,
        },
        _ => Layout::Table,
    })
}

pub(super) fn read(file: &mut File, reader: &mut dyn BufRead) -> Result<()> {
    let mut start = Vec::new();
    reader
        .take(SNIFFED_BYTES as u64)
        .read_to_end(&mut start)
        .map_err(|error| ReadError::of_io(&file.name, error))?;
    if is_binary(&start) {
        return Err(ReadError::NotText {
            file: file.name.clone(),
        });
    }
    if start.len() < SNIFFED_BYTES {
        mend_line_ends(&mut start);
    }
    blank_preamble(&mut start);
    let whole = &mut Cursor::new(&start).chain(reader);
    match layout_of(&start) {
        None => Err(ReadError::EmptyFile {
            file: file.name.clone(),
        }),
        Some(Layout::Table) => table::delimited(file, &start[..start.len().min(1 << 16)], whole),
        Some(Layout::JsonLines) => lines(file, whole),
        Some(Layout::Json { is_one_line }) => {
            if !is_one_line {
                file.format = Format::Json;
            }
            document(file, whole)
        }
    }
}
