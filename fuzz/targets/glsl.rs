//! A shader, through the preprocessor, the checker and every rewrite.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A `Source` would do this for its text, but the target goes past those.
    trefoil::Source::enable(u8::MAX);
    trefoil::fuzz_glsl(&String::from_utf8_lossy(bytes));
});
