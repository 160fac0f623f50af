//! Zstandard in pure Rust, for streams of several frames as Inspect writes them.

use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::{self, BufRead, Read};

pub struct Zstd<R> {
    input: R,
    frame: FrameDecoder,
    in_frame: bool,
}

impl<R: BufRead> Zstd<R> {
    pub fn new(input: R) -> Self {
        Self { input, frame: FrameDecoder::new(), in_frame: false }
    }
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            if !self.in_frame {
                if self.input.fill_buf()?.is_empty() {
                    break;
                }
                self.frame.reset(&mut self.input).map_err(io::Error::other)?;
            }
            while self.frame.can_collect() == 0 && !self.frame.is_finished() {
                self.frame
                    .decode_blocks(&mut self.input, BlockDecodingStrategy::UptoBlocks(4))
                    .map_err(io::Error::other)?;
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
        let frames =
            ["one ", "", "two"].map(|text| compress_to_vec(text.as_bytes(), CompressionLevel::Fastest)).concat();
        assert_eq!(io::read_to_string(Zstd::new(&frames[..])).unwrap(), "one two");
        assert!(io::read_to_string(Zstd::new(&frames[..frames.len() - 6])).is_err());
    }
}
