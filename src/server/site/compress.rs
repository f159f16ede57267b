//! The smallest encodings that browsers accept, however long they take to make.
//!
//! `build.rs` uses this for the files that it embeds, and the server for the page that it fills in.

use std::io::Write;

use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::write::GzEncoder;

const INFALLIBLE: &str = "reading and writing memory cannot fail";

pub fn brotli(mut plain: &[u8]) -> Vec<u8> {
    // A window that covers the file, less the 16 bytes that the format reserves, finds every match.
    // A larger one would only cost memory.
    let window_bits = (plain.len() + 16).next_power_of_two().ilog2().clamp(16, 24);
    let settings = BrotliEncoderParams {
        quality: 11,
        lgwin: window_bits as i32,
        size_hint: plain.len(),
        ..BrotliEncoderParams::default()
    };
    let mut encoded = Vec::new();
    brotli::BrotliCompress(&mut plain, &mut encoded, &settings).expect(INFALLIBLE);
    encoded
}

/// Needed as well, since browsers do not ask for brotli over plain HTTP.
pub fn gzip(plain: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(plain).expect(INFALLIBLE);
    encoder.finish().expect(INFALLIBLE)
}
