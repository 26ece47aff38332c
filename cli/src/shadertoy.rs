//! A shader from Shadertoy as the input.

use std::path::Path;

use trefoil::prelude::*;
use trefoil::{Loader, Shadertoy, Source};

use crate::flags::SceneFlags;
use crate::kind::Kind;
use crate::setup::name_or_index;
use crate::{Failure, Outcome};

/// `read` gives the code in a file that is no JSON.
pub fn open(
    input: &Path,
    loader: &Loader,
    choice: Option<&str>,
    read: impl FnOnce(&Path) -> trefoil::Result<Source>,
) -> Outcome<Shadertoy> {
    let is_json = Kind::of(input) == Kind::Json;
    let toy = if is_json { loader.shadertoy(input)? } else { Shadertoy::new(read(input)?, [])? };
    choice.map(|choice| toy.choose(name_or_index(choice))).transpose()?;
    Ok(toy)
}

/// Which channel a sampler is.
pub fn channel(sampler: &str) -> Option<usize> {
    sampler.strip_prefix("iChannel")?.parse().ok()
}

/// A plane that fills the view, and wears the tab that the flags ask for.
pub fn scene(toy: &Shadertoy, flags: &SceneFlags) -> Outcome<(Scene, Option<Camera>)> {
    for (sampler, path) in &flags.shader.textures {
        channel(sampler).map(|channel| toy.fill(channel, path)).transpose()?;
    }
    let mut scene = Scene::new();
    scene.surroundings.studio = false;
    let (plane, tabs) = (scene.add(toy.clone()), toy.tabs());
    let plain = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
    let find = |wanted: &String| {
        let wanted = plain(wanted.rsplit(['#', '/', '\\']).next().unwrap_or_default());
        let is_it = |name: &Path| {
            [name.file_name(), name.file_stem()].iter().flatten().any(|own| plain(&own.to_string_lossy()) == wanted)
        };
        tabs.iter().find(|(name, _)| is_it(name.as_ref()))
    };
    if let Some(wanted) = flags.toy.tab.as_ref().filter(|wanted| find(wanted).is_none()) {
        let names: Vec<_> = tabs.iter().map(|(name, _)| format!("`{name}`")).collect();
        return Err(Failure::Input(format!("there is no tab `{wanted}` to show; it has {}", names.join(", "))));
    }
    if let Some((_, material)) = flags.toy.tab.as_ref().or(flags.toy.inspected.as_ref()).and_then(find) {
        scene.set_material(plane, material)?;
    }
    Ok((scene, Some(Camera::screen())))
}
