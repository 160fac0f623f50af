//! Rewrites a page's values from Parquet's rarer encodings into the plain one. The crate's own
//! decoders for them panic on a damaged page. Here that gives None.

use super::MAX_PAGE_BYTES;
use parquet::basic::{Encoding, Type};

pub(crate) fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|byte| *byte < 0x80)? + 1;
    Some(
        bytes
            .split_off(..length)?
            .iter()
            .rev()
            .fold(0, |value, byte| value << 7 | u64::from(byte & 0x7f)),
    )
}

fn zigzag(bytes: &mut &[u8]) -> Option<i64> {
    varint(bytes).map(|value| (value >> 1) as i64 ^ -((value & 1) as i64))
}

/// Reads `DELTA_BINARY_PACKED` integers, of which there may be at most `most`.
fn deltas(bytes: &mut &[u8], most: usize) -> Option<Vec<i64>> {
    let mut size = || usize::try_from(varint(bytes)?).ok();
    let (block, parts, count) = (size()?, size()?, size()?);
    let part = block
        .checked_div(parts)
        .filter(|part| *part > 0 && count <= most)?;
    let mut value = zigzag(bytes)?;
    let mut values = Vec::from_iter((count > 0).then_some(value));
    while values.len() < count {
        let least = zigzag(bytes)?;
        for width in bytes
            .split_off(..parts)?
            .iter()
            .map(|width| usize::from(*width))
        {
            let wanted = part.min(count - values.len());
            if wanted == 0 {
                break;
            }
            let length = part.checked_mul(width).filter(|_| width <= 64)? / 8;
            // Some writers leave out the padding of the last part.
            let packed = bytes.split_off(..length.min(bytes.len()))?;
            for start in (0..wanted).map(|index| index * width) {
                let bit = |at: usize| Some(i64::from(packed.get(at / 8)? >> (at % 8) & 1));
                let delta = (start..start + width)
                    .rev()
                    .try_fold(0, |delta, at| Some(delta << 1 | bit(at)?))?;
                value = value.wrapping_add(least).wrapping_add(delta);
                values.push(value);
            }
        }
    }
    Some(values)
}

/// Each string is some of the one before it, and then so many of `bytes`.
fn strings(
    shared: impl IntoIterator<Item = i64>,
    mut bytes: &[u8],
    most: usize,
) -> Option<Vec<u8>> {
    let lengths = deltas(&mut bytes, most)?;
    let (mut plain, mut last) = (Vec::new(), Vec::new());
    for (shared, length) in shared.into_iter().zip(lengths) {
        // These are 32-bit integers, whose deltas may wrap.
        let (shared, length) = (shared as u32 as usize, length as u32 as usize);
        if shared > last.len() || plain.len() > MAX_PAGE_BYTES {
            return None;
        }
        last.truncate(shared);
        last.extend_from_slice(bytes.split_off(..length)?);
        plain.extend((last.len() as u32).to_le_bytes().iter().chain(&last));
    }
    Some(plain)
}

/// `most` is the number of values that the page declares, nulls included.
pub(crate) fn to_plain(
    encoding: Encoding,
    kind: Type,
    mut bytes: &[u8],
    most: usize,
) -> Option<Vec<u8>> {
    let width = if matches!(kind, Type::INT32 | Type::FLOAT) {
        4
    } else {
        8
    };
    match (encoding, kind) {
        // A page of nothing but nulls.
        _ if bytes.is_empty() => Some(Vec::new()),
        (Encoding::DELTA_BINARY_PACKED, Type::INT32 | Type::INT64) => Some(
            deltas(&mut bytes, most)?
                .iter()
                .flat_map(|value| value.to_le_bytes().into_iter().take(width))
                .collect(),
        ),
        (Encoding::DELTA_LENGTH_BYTE_ARRAY, Type::BYTE_ARRAY) => {
            strings(std::iter::repeat(0), bytes, most)
        }
        (Encoding::DELTA_BYTE_ARRAY, Type::BYTE_ARRAY) => {
            strings(deltas(&mut bytes, most)?, bytes, most)
        }
        (Encoding::BYTE_STREAM_SPLIT, Type::INT32 | Type::INT64 | Type::FLOAT | Type::DOUBLE) => {
            let count = bytes.len() / width;
            Some(
                (0..count * width)
                    .map(|at| bytes[at % width * count + at / width])
                    .collect(),
            )
        }
        _ => None,
    }
}
