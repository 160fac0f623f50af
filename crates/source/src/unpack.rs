//! Zstandard in pure Rust, for streams of several frames as Inspect writes them.

use ruzstd::decoding::errors::FrameDecoderError;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::{self, BufRead, Read};

/// Unpacks Zstandard as it is read.
pub struct Zstd<R> {
    input: R,
    frame: FrameDecoder,
    in_frame: bool,
}

impl<R: BufRead> Zstd<R> {
    /// Over packed bytes.
    pub fn new(input: R) -> Self {
        Self {
            input,
            frame: FrameDecoder::new(),
            in_frame: false,
        }
    }
}

/// Tells a stream that was cut off from one that is damaged.
fn fault(input: &mut impl BufRead, error: FrameDecoderError) -> io::Error {
    let is_at_end = input.fill_buf().is_ok_and(<[u8]>::is_empty);
    io::Error::new(
        if is_at_end {
            io::ErrorKind::UnexpectedEof
        } else {
            io::ErrorKind::InvalidData
        },
        error,
    )
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            if !self.in_frame {
                if self.input.fill_buf()?.is_empty() {
                    break;
                }
                self.frame
                    .reset(&mut self.input)
                    .map_err(|error| fault(&mut self.input, error))?;
            }
            while self.frame.can_collect() == 0 && !self.frame.is_finished() {
                self.frame
                    .decode_blocks(&mut self.input, BlockDecodingStrategy::UptoBlocks(4))
                    .map_err(|error| fault(&mut self.input, error))?;
            }
            let read = self.frame.read(buffer)?;
            self.in_frame = read > 0;
            if self.in_frame {
                return Ok(read);
            }
        }
        Ok(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};

    #[test]
    fn reads_every_frame() {
        let frames = ["one ", "", "two"]
            .map(|text| compress_to_vec(text.as_bytes(), CompressionLevel::Fastest))
            .concat();
        assert_eq!(
            io::read_to_string(Zstd::new(&frames[..])).unwrap(),
            "one two"
        );
        assert!(io::read_to_string(Zstd::new(&frames[..frames.len() - 6])).is_err());
    }
}
