//! Text as people save it, turned into UTF-8: with a BOM, as UTF-16, as GBK, or as Windows-1252.

use super::{Rare, needs_rare};
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::io::{self, BufRead, Read};

const CHUNK: usize = 1 << 18;

fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    let zeros = |parity: usize| {
        start
            .iter()
            .take(64)
            .skip(parity)
            .step_by(2)
            .filter(|byte| **byte == 0)
            .count()
    };
    let pairs = start.len().min(64) / 2;
    match (zeros(0), zeros(1)) {
        (0, odd) if odd * 2 > pairs => Some(UTF_16LE),
        (even, 0) if even * 2 > pairs => Some(UTF_16BE),
        _ => None,
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let sound = |chunk: &std::str::Utf8Chunk| {
        chunk
            .valid()
            .bytes()
            .filter(|byte| !byte.is_ascii())
            .count()
    };
    let (good, bad) = bytes.utf8_chunks().fold((0, 0), |(good, bad), c| {
        (good + sound(&c), bad + c.invalid().len())
    });
    // A chunk may end inside a character, and a file may have a stray byte.
    if good >= bad * 4
        || std::str::from_utf8(bytes)
            .is_err_and(|error| error.error_len().is_none() && bytes.len() >= CHUNK)
    {
        return UTF_8;
    }
    // Chinese comes in runs of two high bytes a character; accents stand alone.
    let runs = bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    let (paired, all) = runs.fold((0, 0), |(paired, all), run| {
        (paired + run.len() / 2 * 2, all + run.len())
    });
    if paired * 10 >= all * 8 {
        GBK
    } else {
        WINDOWS_1252
    }
}

/// Turns a chunk into UTF-8, told whether it is the last.
pub type Decode = Box<dyn FnMut(&[u8], bool) -> String>;

/// For a file whose bytes so far were ASCII, or at its start. None leaves the choice to a later
/// chunk.
pub fn decoder(bytes: &[u8], is_start: bool) -> Option<Decode> {
    let marked = is_start
        .then(|| {
            Encoding::for_bom(bytes)
                .map(|(encoding, _)| encoding)
                .or(utf16(bytes))
        })
        .flatten();
    let mut decoder = marked
        .or_else(|| (!bytes.is_ascii()).then(|| guess(bytes)))?
        .new_decoder_with_bom_removal();
    Some(Box::new(move |chunk, is_last| {
        let mut text = String::with_capacity(
            decoder
                .max_utf8_buffer_length(chunk.len())
                .unwrap_or_default(),
        );
        let _ = decoder.decode_to_string(chunk, &mut text, is_last);
        text
    }))
}

pub struct Utf8<'a, R> {
    inner: R,
    rare: Option<&'a Rare>,
    /// ASCII is the same in all but UTF-16, so the choice waits for the first byte that is not.
    decode: Option<Decode>,
    started: bool,
    ended: bool,
    ready: Vec<u8>,
    at: usize,
    /// The start of a character that the last chunk cut in two.
    carried: Vec<u8>,
}

impl<'a, R: Read> Utf8<'a, R> {
    /// Without the rare readers, anything but valid UTF-8 is an error that asks for them.
    pub fn new(inner: R, rare: Option<&'a Rare>) -> Self {
        Self {
            inner,
            rare,
            decode: None,
            started: false,
            ended: false,
            ready: Vec::new(),
            at: 0,
            carried: Vec::new(),
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut raw = std::mem::take(&mut self.carried);
        let is_start = !std::mem::replace(&mut self.started, true);
        raw.reserve(CHUNK);
        self.ended = self
            .inner
            .by_ref()
            .take(CHUNK as u64)
            .read_to_end(&mut raw)?
            < CHUNK;
        self.at = 0;
        if let Some(rare) = self.rare {
            self.decode = self
                .decode
                .take()
                .or_else(|| (rare.encodings)(&raw, is_start));
            self.ready = self
                .decode
                .as_mut()
                .map(|decode| decode(&raw, self.ended).into())
                .unwrap_or(raw);
            return Ok(());
        }
        match std::str::from_utf8(&raw).map(drop) {
            Ok(()) if !(is_start && raw.iter().take(64).any(|byte| *byte == 0)) => {}
            Err(cut) if cut.error_len().is_none() && !self.ended => {
                self.carried = raw.split_off(cut.valid_up_to())
            }
            _ => return Err(io::Error::other(needs_rare())),
        }
        self.at = if is_start {
            raw.len() - crate::json::without_bom(&raw).len()
        } else {
            0
        };
        self.ready = raw;
        Ok(())
    }
}

impl<R: Read> BufRead for Utf8<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.at == self.ready.len() && !self.ended {
            self.refill()?;
        }
        Ok(&self.ready[self.at..])
    }

    fn consume(&mut self, amount: usize) {
        self.at += amount;
    }
}

impl<R: Read> Read for Utf8<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.fill_buf()?.read(buffer)?;
        self.consume(read);
        Ok(read)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> String {
        io::read_to_string(Utf8::new(bytes, crate::predictions::RARE)).unwrap()
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "id,answer\nq1,答案是步数";
        let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect();
        for bytes in [
            format!("\u{feff}{text}").into(),
            little,
            big,
            GBK.encode(text).0.into_owned(),
        ] {
            assert_eq!(decoded(&bytes), text);
        }
        assert_eq!(decoded(b"36.5\xb0C \x96 caf\xe9"), "36.5°C – café");
    }

    #[test]
    fn chinese_may_first_appear_late_or_across_a_chunk() {
        for (padding, encoding) in [(CHUNK + 9, GBK), (CHUNK - 1, UTF_8)] {
            let text = "a".repeat(padding) + "步数";
            assert!(decoded(&encoding.encode(&text).0) == text);
            let plain = io::read_to_string(Utf8::new(&*encoding.encode(&text).0, None)).ok();
            assert!(plain == (encoding == UTF_8).then_some(text));
        }
    }
}
