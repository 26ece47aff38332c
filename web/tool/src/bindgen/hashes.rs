//! wasm-bindgen ends the name of each import with a hash, in the module and in its JavaScript. Hashes do not compress,
//! and come to 3% of a small program's download.

use std::collections::HashMap;

const PREFIX: &str = "__wbg_";
const DIGITS: usize = 16;

/// Puts a count of the same length in each hash's place, so that nothing in the module moves.
pub fn replace(script: &mut [u8], module: &mut [u8]) {
    let mut counts: HashMap<Vec<u8>, Vec<Vec<u8>>> = HashMap::new();
    for bytes in [script, module] {
        let starts: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(PREFIX.as_bytes())).collect();
        for start in starts {
            let name = &mut bytes[start..];
            let length = name.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
            let (stem, hash) = name[..length].split_at_mut(length.saturating_sub(DIGITS));
            if stem.ends_with(b"_") && hash.iter().all(u8::is_ascii_hexdigit) {
                let known = counts.entry(stem.to_vec()).or_default();
                let count = known.iter().position(|other| other == hash).unwrap_or_else(|| {
                    known.push(hash.to_vec());
                    known.len() - 1
                });
                hash.copy_from_slice(format!("{count:0DIGITS$}").as_bytes());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_files_get_the_same_names_and_overloads_stay_apart() {
        let mut script = *b"__wbg_get_imports __wbg_new_0123456789abcdef: __wbg_new_fedcba9876543210:";
        let mut module = *b"\x1a__wbg_new_fedcba9876543210\0";
        super::replace(&mut script, &mut module);
        assert_eq!(&script, b"__wbg_get_imports __wbg_new_0000000000000000: __wbg_new_0000000000000001:");
        assert_eq!(&module, b"\x1a__wbg_new_0000000000000001\0");
    }
}
