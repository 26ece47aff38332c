//! The library behind `#include <name>`: three.js's chunks, by their names and with the variables that they declare,
//! and our own. Chunks are kept by topic in the `.glsl` files beside this one, where a line `//# name` starts each.

use std::borrow::Cow;
use std::sync::LazyLock;

const FILES: &[&str] = &[
    include_str!("common.glsl"),
    include_str!("geometry.glsl"),
    include_str!("deform.glsl"),
    include_str!("maps.glsl"),
    include_str!("output.glsl"),
    include_str!("lights.glsl"),
    include_str!("shadows.glsl"),
    include_str!("shading.glsl"),
    include_str!("light_loop.glsl"),
    include_str!("procedural.glsl"),
];

/// The textures that are read at a mesh's UV coordinates, each with the name that its defines are made from.
pub(crate) const MAPS: &[(&str, &str)] = &[
    ("map", "MAP"),
    ("alphaMap", "ALPHAMAP"),
    ("lightMap", "LIGHTMAP"),
    ("aoMap", "AOMAP"),
    ("bumpMap", "BUMPMAP"),
    ("normalMap", "NORMALMAP"),
    ("displacementMap", "DISPLACEMENTMAP"),
    ("emissiveMap", "EMISSIVEMAP"),
    ("metalnessMap", "METALNESSMAP"),
    ("roughnessMap", "ROUGHNESSMAP"),
    ("specularMap", "SPECULARMAP"),
    ("specularColorMap", "SPECULAR_COLORMAP"),
    ("specularIntensityMap", "SPECULAR_INTENSITYMAP"),
    ("anisotropyMap", "ANISOTROPYMAP"),
    ("clearcoatMap", "CLEARCOATMAP"),
    ("clearcoatNormalMap", "CLEARCOAT_NORMALMAP"),
    ("clearcoatRoughnessMap", "CLEARCOAT_ROUGHNESSMAP"),
    ("iridescenceMap", "IRIDESCENCEMAP"),
    ("iridescenceThicknessMap", "IRIDESCENCE_THICKNESSMAP"),
    ("sheenColorMap", "SHEEN_COLORMAP"),
    ("sheenRoughnessMap", "SHEEN_ROUGHNESSMAP"),
    ("transmissionMap", "TRANSMISSIONMAP"),
    ("thicknessMap", "THICKNESSMAP"),
];

static CHUNKS: LazyLock<Vec<(&str, Cow<str>)>> = LazyLock::new(|| {
    let sections = FILES.iter().flat_map(|file| file.split("//# ").skip(1));
    sections
        .filter_map(|section| section.split_once('\n'))
        .map(|(heading, text)| match heading.trim_end().strip_suffix(" for each map") {
            Some(name) => (name, Cow::Owned(for_each_map(text))),
            None => (heading.trim_end(), Cow::Borrowed(text)),
        })
        .collect()
});

/// The name of every chunk.
pub(crate) static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| CHUNKS.iter().map(|(name, _)| *name).collect());

/// The text of the chunk called `name`, which may include other chunks.
pub(crate) fn find(name: &str) -> Option<&'static str> {
    CHUNKS.iter().find(|(candidate, _)| *candidate == name).map(|(_, text)| text.as_ref())
}

/// Repeats `template` for each of [`MAPS`], with `$map`, `$Map` and `$MAP` standing for its name's three spellings.
fn for_each_map(template: &str) -> String {
    let fill = |&(name, define): &(&str, &str)| {
        let capitalized = name[..1].to_ascii_uppercase() + &name[1..];
        template.replace("$map", name).replace("$Map", &capitalized).replace("$MAP", define)
    };
    MAPS.iter().map(fill).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_unique_and_every_include_resolves() {
        for (index, name) in NAMES.iter().enumerate() {
            assert!(!NAMES[..index].contains(name), "{name} is defined twice");
            for line in find(name).unwrap().lines() {
                if let Some(included) = line.trim().strip_prefix("#include <") {
                    assert!(find(included.trim_end_matches('>')).is_some(), "{name}: {line}");
                }
            }
        }
    }

    #[test]
    fn a_template_is_spelt_out_for_each_map() {
        let text = find("map_coordinates").unwrap();
        assert!(text.contains("vSheenColorMapUv = vec2(sheenColorMapTransform * vec3(SHEEN_COLORMAP_UV, 1.0));"));
        assert!(!text.contains('$'));
    }
}
