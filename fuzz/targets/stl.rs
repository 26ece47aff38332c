//! An STL, binary or text, read and then used.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| trefoil_fuzz::read_and_use(&trefoil_fuzz::loader(), bytes));
