//! What a manifest says under `[package.metadata.trefoil]`.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

/// The paths that the package declares for this one of its binaries, if it declares any.
pub fn assets(table: &Value, binary: &str, binaries: &[String]) -> Result<Option<Vec<String>>> {
    let own = &table["bin"][binary];
    check_keys(table, &["assets", "bin"])?;
    check_keys(&table["bin"], binaries)?;
    check_keys(own, &["assets"])?;
    let mut paths = None;
    for list in [&table["assets"], &own["assets"]].into_iter().filter(|list| !list.is_null()) {
        let list: Vec<String> = serde_json::from_value(list.clone())
            .ok()
            .context(r#"`assets` must be a list of paths, such as ["models", "sky.hdr"]"#)?;
        paths.get_or_insert_with(Vec::new).extend(list);
    }
    Ok(paths)
}

fn check_keys(table: &Value, known: &[impl AsRef<str>]) -> Result<()> {
    ensure!(table.is_null() || table.is_object(), "{table} stands where a table belongs");
    let known = Vec::from_iter(known.iter().map(AsRef::as_ref));
    match table.as_object().into_iter().flatten().find(|(key, _)| !known.contains(&key.as_str())) {
        Some((key, _)) => bail!("`{key}` is none of: {}", known.join(", ")),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn of_game(table: Value) -> Result<Option<Vec<String>>, String> {
        assets(&table, "game", &["game".into(), "editor".into()]).map_err(|error| error.to_string())
    }

    #[test]
    fn a_binary_gets_the_packages_assets_and_its_own() {
        let bin = json!({ "game": { "assets": ["levels"] }, "editor": { "assets": ["icons"] } });
        assert_eq!(of_game(json!({ "assets": ["models"], "bin": bin })).unwrap().unwrap(), ["models", "levels"]);
        assert_eq!(of_game(json!({ "assets": [] })), Ok(Some(Vec::new())));
        assert_eq!(of_game(Value::Null), Ok(None));
    }

    #[test]
    fn a_slip_is_refused() {
        for (table, word) in [
            (json!({ "asset": [] }), "`asset`"),
            (json!({ "assets": "models" }), "a list"),
            (json!({ "bin": { "gme": {} } }), "game, editor"),
            (json!({ "bin": { "game": ["models"] } }), "a table"),
        ] {
            assert!(of_game(table).unwrap_err().contains(word), "{word}");
        }
    }
}
