//! What hot reload needs of a shader.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use super::{Shader, Shared, lock};
use crate::Result;
use crate::assets::origins::{self, Origin};

impl Shader {
    /// The one handle for shaders that were made from the same text. They share a program, so they must reload as one.
    pub(super) fn reloadable(self) -> Self {
        static MADE: Mutex<BTreeMap<u64, Weak<Shared>>> = Mutex::new(BTreeMap::new());
        if !origins::IS_KEPT || self.is_built_in() {
            return self;
        }
        let mut made = lock(&MADE);
        if let Some(first) = made.get(&self.id()).and_then(Weak::upgrade) {
            return Self(first);
        }
        if made.len().is_multiple_of(256) {
            made.retain(|_, shader| shader.strong_count() > 0);
        }
        made.insert(self.id(), Arc::downgrade(&self.0));
        origins::note(Arc::downgrade(&self.0));
        self
    }
}

impl Origin for Weak<Shared> {
    fn is_alive(&self) -> bool {
        self.strong_count() > 0
    }

    fn files(&self) -> Vec<PathBuf> {
        self.upgrade().map_or_else(Vec::new, |shader| Shader(shader).files())
    }

    fn reload(&self) -> Result<()> {
        self.upgrade().map_or(Ok(()), |shader| Shader(shader).reload())
    }
}
