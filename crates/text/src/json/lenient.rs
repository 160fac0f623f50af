//! Mends what Python's `json` writes and the standard forbids: bare `NaN` and `Infinity`, and lone
//! surrogates. Also what people leave behind: a trailing comma, and the closing marks of a Markdown
//! fence.
//!
//! It is our own because a JSON5 reader refuses a lone surrogate, and cannot stream a 718 MB log.

use std::io::{self, Read};

/// Enough to see a surrogate pair whole, or the bracket after a trailing comma.
const LOOKAHEAD: usize = 64;
const NOT_NUMBERS: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];

fn surrogate(escape: &[u8]) -> Option<u16> {
    let digits = std::str::from_utf8(escape.strip_prefix(b"\\u")?.get(..4)?).ok()?;
    u16::from_str_radix(digits, 16)
        .ok()
        .filter(|unit| (0xD800..0xE000).contains(unit))
}

/// Mends what starts in `input[..limit]`, and returns how far it read.
fn mend_into(input: &[u8], limit: usize, in_string: &mut bool, out: &mut Vec<u8>) -> usize {
    let mut at = 0;
    while at < limit {
        let window = &input[at..limit];
        let next = if *in_string {
            memchr::memchr2(b'"', b'\\', window)
        } else {
            window
                .iter()
                .position(|byte| matches!(byte, b'"' | b'N' | b'I' | b'-' | b',' | b'`'))
        };
        let plain = next.unwrap_or(window.len());
        out.extend_from_slice(&window[..plain]);
        at += plain;
        if next.is_none() {
            break;
        }
        let rest = &input[at..];
        let (length, replacement): (usize, Option<&[u8]>) = match rest[0] {
            b'"' => {
                *in_string = !*in_string;
                (1, None)
            }
            b'\\' => match surrogate(rest) {
                Some(..0xDC00) if matches!(surrogate(&rest[6..]), Some(0xDC00..)) => (12, None),
                Some(_) => (6, Some(b"\\ufffd")),
                None => (rest.len().min(2), None),
            },
            b'`' => (1, Some(b" ")),
            b',' if matches!(
                rest[1..rest.len().min(LOOKAHEAD)].trim_ascii_start(),
                [b']' | b'}', ..]
            ) =>
            {
                (1, Some(b" "))
            }
            _ => NOT_NUMBERS
                .iter()
                .find(|word| rest.starts_with(word))
                .map_or((1, None), |w| (w.len(), Some(b"null"))),
        };
        out.extend_from_slice(replacement.unwrap_or(&rest[..length]));
        at += length;
    }
    at
}

/// The same JSON without what only Python writes.
pub fn mend(input: &[u8]) -> Vec<u8> {
    let mut out = Vec::with_capacity(input.len());
    mend_into(input, input.len(), &mut false, &mut out);
    out
}

/// [`mend`] for a stream.
pub struct Lenient<R> {
    inner: R,
    pending: Vec<u8>,
    ready: io::Cursor<Vec<u8>>,
    in_string: bool,
}

impl<R: Read> Lenient<R> {
    /// Mends what it reads.
    pub fn new(inner: R) -> Self {
        Self {
            inner,
            pending: Vec::new(),
            ready: io::Cursor::default(),
            in_string: false,
        }
    }
}

impl<R: Read> Read for Lenient<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const CHUNK: usize = 1 << 16;
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            let ended = self
                .inner
                .by_ref()
                .take(CHUNK as u64)
                .read_to_end(&mut self.pending)?
                < CHUNK;
            let limit = self.pending.len() - if ended { 0 } else { LOOKAHEAD };
            self.ready.set_position(0);
            self.ready.get_mut().clear();
            let used = mend_into(
                &self.pending,
                limit,
                &mut self.in_string,
                self.ready.get_mut(),
            );
            self.pending.drain(..used);
        }
        self.ready.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = r#"[NaN, -Infinity, -1, "NaN \" NaN", "\ud83d\ude00 \ud83d \\ud83d"]"#;

    #[test]
    fn mends_only_outside_strings() {
        let mended = String::from_utf8(mend(SAMPLE.as_bytes())).unwrap();
        assert_eq!(
            mended,
            r#"[null, null, -1, "NaN \" NaN", "\ud83d\ude00 \ufffd \\ud83d"]"#
        );
    }

    #[test]
    fn a_stream_is_mended_alike_wherever_a_chunk_ends() {
        for padding in 65_390..65_540 {
            let input = " ".repeat(padding) + SAMPLE;
            let mut streamed = Vec::new();
            Lenient::new(input.as_bytes())
                .read_to_end(&mut streamed)
                .unwrap();
            assert!(streamed == mend(input.as_bytes()), "padding {padding}");
        }
    }

    /// Once this fails, see whether a crate can take this module's place.
    #[test]
    fn neither_serde_json_nor_json5_reads_what_python_writes() {
        let half_an_emoji = r#"["\ud83d cut"]"#;
        assert!(serde_json::from_str::<Vec<Option<f64>>>("[NaN]").is_err());
        assert!(serde_json::from_str::<Vec<String>>(half_an_emoji).is_err());
        assert!(json5::from_str::<Vec<String>>(half_an_emoji).is_err());
        assert_eq!(json5::from_str::<Vec<String>>(r#"["a",]"#).unwrap(), ["a"]);
        assert_eq!(mend(half_an_emoji.as_bytes()), br#"["\ufffd cut"]"#);
    }
}
