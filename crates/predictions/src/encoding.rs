//! Text as people save it, turned into UTF-8. `encoding_rs_io` decodes it, and `chardetng` names the
//! encoding where there is no byte order mark.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Cursor, Read};

/// How much of a file its encoding is told from.
const SAMPLE_BYTES: u64 = 16 << 20;

/// Whether most of the first characters have a zero as their first byte, or as their second.
fn has_zeros_at(sample: &[u8], byte: usize) -> bool {
    let (pairs, _) = sample[..sample.len().min(64)].as_chunks::<2>();
    pairs
        .iter()
        .filter(|pair| pair[byte] == 0 && pair[1 - byte] != 0)
        .count()
        * 2
        > pairs.len()
}

fn is_mostly_utf8(sample: &[u8]) -> bool {
    let invalid: usize = sample
        .utf8_chunks()
        .map(|chunk| chunk.invalid().len())
        .sum();
    invalid == 0 || invalid * 5 <= sample.iter().filter(|byte| !byte.is_ascii()).count()
}

/// A run may have only a few bytes beyond ASCII, and the detector then goes by a hint. Chinese has
/// them in pairs, and Western text one at a time.
fn region_hint(sample: &[u8]) -> &'static [u8] {
    let has_pair = sample
        .windows(2)
        .any(|pair| !pair[0].is_ascii() && !pair[1].is_ascii());
    if has_pair { b"cn" } else { b"uk" }
}

/// The detector knows no UTF-16, and rules out UTF-8 at the first stray byte, so those come first.
fn encoding_of(sample: &[u8]) -> &'static Encoding {
    if has_zeros_at(sample, 1) {
        UTF_16LE
    } else if has_zeros_at(sample, 0) {
        UTF_16BE
    } else if is_mostly_utf8(sample) {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, false);
        detector.guess(Some(region_hint(sample)), Utf8Detection::Allow)
    }
}

/// Text in any usual encoding, as UTF-8.
pub fn to_utf8(mut bytes: impl Read) -> io::Result<impl Read> {
    let mut sample = Vec::new();
    bytes.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder
        .encoding(Some(encoding_of(&sample)))
        .bom_override(true)
        .strip_bom(true);
    Ok(decoder.build(Cursor::new(sample).chain(bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{GBK, WINDOWS_1252};

    fn decoded(bytes: &[u8]) -> String {
        io::read_to_string(to_utf8(bytes).unwrap()).unwrap()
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
    fn a_few_characters_are_enough_however_late_they_come() {
        for (text, encoding) in [
            ("是", GBK),
            ("ANSWER: 42 天", GBK),
            ("naïve", WINDOWS_1252),
            ("步数", GBK),
            ("步数", UTF_8),
            ("5 µg", WINDOWS_1252),
            ("“a” – 3°", WINDOWS_1252),
            ("5 ± 1", WINDOWS_1252),
        ] {
            let file = "id,answer\n".repeat(30_000) + text + "\n";
            assert_eq!(
                decoded(&encoding.encode(&file).0).lines().last(),
                Some(text)
            );
        }
    }

    #[test]
    fn a_stray_byte_spoils_only_itself() {
        assert_eq!(
            decoded(&["日步数".as_bytes(), b"\xff"].concat()),
            "日步数\u{fffd}"
        );
    }
}
