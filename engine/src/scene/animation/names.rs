//! Finds nodes by name, however an exporter has spelt it.

use foldhash::HashMap;

use crate::scene::{Key, Scene};

pub(super) struct Names {
    top: Key,
    exact: HashMap<String, Vec<Key>>,
    plain: HashMap<String, Vec<Key>>,
}

impl Names {
    pub fn below(scene: &Scene, top: Key) -> Self {
        let mut names = Self { top, exact: HashMap::default(), plain: HashMap::default() };
        // A model's top has its scene's name, which a node may have too.
        for key in scene.subtree(top).skip(1).chain([top]) {
            let Some(name) = scene.members[key].body.name.as_deref() else { continue };
            names.exact.entry(name.into()).or_default().push(key);
            names.plain.entry(plain(name)).or_default().push(key);
        }
        names.plain.remove("");
        names
    }

    /// The node of this name that comes after `namesakes` others.
    pub fn find(&self, name: &str, namesakes: usize) -> Option<Key> {
        if name.is_empty() {
            return Some(self.top);
        }
        self.exact.get(name).or_else(|| self.plain.get(&plain(name)))?.get(namesakes).copied()
    }
}

/// Without case, punctuation, a namespace, and Mixamo's prefix.
fn plain(name: &str) -> String {
    let whole = name.to_lowercase();
    let mut name = whole.rsplit([':', '|']).next().unwrap_or_default();
    if let Some((_, bone)) = whole.rsplit_once("mixamorig") {
        // Mixamo numbers its rigs, and Sketchfab numbers the nodes of what it converts.
        let bone = bone.trim_start_matches(|c: char| !c.is_alphabetic());
        name = bone.rsplit_once('_').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(bone, |(bone, _)| bone);
    }
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}
