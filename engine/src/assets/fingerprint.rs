//! The keys of caches.

use std::hash::{BuildHasher, Hash, Hasher};

/// Stands for a value's content.
pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = Outlined(foldhash::quality::FixedState::default().build_hasher());
    value.hash(&mut hasher);
    hasher.finish()
}

/// On the web a wide multiplication takes many instructions, so it is called and not copied to each use.
struct Outlined<H>(H);

macro_rules! forward {
    ($($write:ident: $type:ty),*) => {$(
        #[cfg_attr(target_arch = "wasm32", inline(never))]
        #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
        fn $write(&mut self, value: $type) {
            self.0.$write(value);
        }
    )*};
}

impl<H: Hasher> Hasher for Outlined<H> {
    forward!(write: &[u8], write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);

    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn finish(&self) -> u64 {
        self.0.finish()
    }
}
