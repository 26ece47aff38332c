//! The engine's layers point one way.

use std::path::Path;

/// Each may use only those before it. `docs/architecture.md` says what they do.
const LAYERS: &str = "platform input glsl assets shapes draws text gpu render passes materials lines advice editor scene load \
    frame post effects shadertoy inspect extension reload sequence app workbench";

fn sources(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let is_source = path.extension().is_some_and(|suffix| suffix == "rs") && !path.ends_with("tests.rs");
    let text = std::fs::read_to_string(path).ok().filter(|_| is_source).unwrap_or_default();
    // Tests and documentation may speak of anything.
    let code =
        text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines().filter(|line| !line.trim().starts_with("//"));
    vec![(path.display().to_string(), code.collect())]
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn no_layer_uses_a_later_one() {
    let (root, layers) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/src"), Vec::from_iter(words(LAYERS)));
    let lib = std::fs::read_to_string(root.join("lib.rs")).unwrap();
    // A name at the crate's root stands for the layer that it comes from.
    let exports = lib.split("\npub use ").skip(1).map(|line| Vec::from_iter(words(line.split(';').next().unwrap())));
    let exports: Vec<_> = exports.collect();
    let rank = |name: &str| {
        let layer = exports.iter().find(|export| export[1..].contains(&name)).map_or(name, |export| export[0]);
        layers.iter().position(|&known| known == layer)
    };

    let mut wrong = Vec::new();
    for entry in root.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap();
        // Every layer has errors, and an error may hold any layer's.
        if ["lib", "error"].contains(&name) {
            continue;
        }
        let own = rank(name).unwrap_or_else(|| panic!("`{name}` has no place among the layers"));
        for (file, code) in sources(&entry) {
            for path in code.split("crate::").skip(1) {
                let used = if path.starts_with('{') {
                    Vec::from_iter(words(path.split('}').next().unwrap()))
                } else {
                    words(path).take(1).collect()
                };
                wrong.extend(
                    used.into_iter().filter(|used| rank(used) > Some(own)).map(|used| format!("{file}: {used}")),
                );
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}
