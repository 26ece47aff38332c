//! A `.cube` look-up table.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(trefoil::Grade::from_bytes(bytes)));
