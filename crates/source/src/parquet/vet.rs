//! The crate panics on some damaged pages, and wasm cannot catch a panic. Each page is checked here
//! first.

use super::encodings::{to_plain, varint};
use parquet::basic::{Encoding, Type};
use parquet::column::page::Page;
use parquet::schema::types::ColumnDescriptor;

const MAX_VALUES: usize = 1 << 24;

fn length_prefixed<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?);
    bytes.split_off(..length as usize)
}

/// How many strings the bytes are, if they are exactly that.
fn count_strings(mut bytes: &[u8]) -> Option<usize> {
    let mut count = 0;
    while !bytes.is_empty() {
        length_prefixed(&mut bytes)?;
        count += 1;
    }
    Some(count)
}

/// Walks the runs of levels, dictionary indices or booleans. The last run may be cut short.
fn check_runs(mut bytes: &[u8], bits: u32) -> Option<()> {
    while !bytes.is_empty() {
        let header = varint(&mut bytes).filter(|header| *header < 1 << 29 && bits <= 32)?;
        let length = match header {
            0 => 0,
            _ if header & 1 == 1 => (header >> 1) * u64::from(bits),
            _ => bits.div_ceil(8).into(),
        };
        bytes = &bytes[length.min(bytes.len() as u64) as usize..];
    }
    Some(())
}

/// Checks the repetition and definition levels, and returns what follows them.
fn after_levels<'a>(page: &'a Page, column: &ColumnDescriptor) -> Option<&'a [u8]> {
    let mut rest = &page.buffer()[..];
    for (which, most) in [column.max_rep_level(), column.max_def_level()]
        .into_iter()
        .enumerate()
    {
        let runs = match *page {
            Page::DataPage {
                rep_level_encoding,
                def_level_encoding,
                ..
            } if most > 0 => length_prefixed(&mut rest)
                .filter(|_| [rep_level_encoding, def_level_encoding][which] == Encoding::RLE)?,
            Page::DataPageV2 {
                rep_levels_byte_len,
                def_levels_byte_len,
                ..
            } => rest.split_off(..[rep_levels_byte_len, def_levels_byte_len][which] as usize)?,
            _ => &[],
        };
        check_runs(runs, i16::BITS - most.leading_zeros())?;
    }
    Some(rest)
}

/// Takes an unpacked page. None refuses it.
pub(crate) fn make_safe(
    page: &mut Page,
    column: &ColumnDescriptor,
    has_dictionary: bool,
) -> Option<()> {
    let declared = Some(page.num_values() as usize).filter(|declared| *declared <= MAX_VALUES)?;
    let kind = column.physical_type();
    let mut values = after_levels(page, column)?;
    let levels = &page.buffer()[..page.buffer().len() - values.len()];
    let plain = match if page.is_dictionary_page() {
        Encoding::PLAIN
    } else {
        page.encoding()
    } {
        Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY => {
            let (bits, runs) = values.split_first().filter(|_| has_dictionary)?;
            return check_runs(runs, (*bits).into());
        }
        Encoding::RLE if kind == Type::BOOLEAN => {
            return check_runs(length_prefixed(&mut values)?, 1);
        }
        Encoding::PLAIN if kind != Type::BYTE_ARRAY || count_strings(values)? >= declared => {
            return Some(());
        }
        Encoding::PLAIN => values.to_vec(),
        rarer => to_plain(rarer, kind, values, declared)?,
    };
    // Nulls have no string, so fewer than declared may be right. If not, this impossible length
    // makes it an error.
    let stop: &[u8] = if kind == Type::BYTE_ARRAY {
        &[0xff, 0xff, 0xff, 0x3f]
    } else {
        &[]
    };
    let rewritten = [levels, &plain, stop].concat().into();
    let (Page::DataPage { buf, encoding, .. }
    | Page::DataPageV2 { buf, encoding, .. }
    | Page::DictionaryPage { buf, encoding, .. }) = page;
    *buf = rewritten;
    *encoding = Encoding::PLAIN;
    Some(())
}
