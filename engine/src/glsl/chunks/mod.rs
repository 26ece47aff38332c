//! The library behind `#include <name>`: three.js's chunks, by their names and with the variables that they declare,
//! and our own. Chunks are kept by topic in the `.glsl` files beside this one, where a line `//# name` starts each.

use std::borrow::Cow;
use std::sync::LazyLock;

/// A file's text without its comments and indentation, which every program would otherwise carry.
macro_rules! bare {
    ($file:literal) => {{
        const TEXT: &[u8] = include_bytes!($file);
        const BARE: [u8; strip::<0>(TEXT).1] = strip(TEXT).0;
        &BARE
    }};
}

const FILES: &[&[u8]] = &[
    bare!("common.glsl"),
    bare!("geometry.glsl"),
    bare!("deform.glsl"),
    bare!("maps.glsl"),
    bare!("output.glsl"),
    bare!("lights.glsl"),
    bare!("environment.glsl"),
    bare!("shadows.glsl"),
    bare!("terms.glsl"),
    bare!("shading.glsl"),
    bare!("light_loop.glsl"),
    bare!("physical.glsl"),
    bare!("layers.glsl"),
    bare!("translucency.glsl"),
    bare!("procedural.glsl"),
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
    ("diffuseTransmissionMap", "DIFFUSE_TRANSMISSIONMAP"),
    ("diffuseTransmissionColorMap", "DIFFUSE_TRANSMISSION_COLORMAP"),
];

static CHUNKS: LazyLock<Vec<(&str, Cow<str>)>> = LazyLock::new(|| {
    let sections = FILES.iter().flat_map(|file| str::from_utf8(file).unwrap_or_default().split("//# ").skip(1));
    sections
        .filter_map(|section| section.split_once('\n'))
        .map(|(heading, text)| match heading.trim_end().strip_suffix(" for each map") {
            Some(name) => (name, Cow::Owned(for_each_map(text))),
            None => (heading.trim_end(), Cow::Borrowed(text)),
        })
        .chain([("tone_curves", Cow::Borrowed(super::assemble::TONE_CURVES))])
        .collect()
});

/// The name of every chunk.
pub(crate) static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| CHUNKS.iter().map(|(name, _)| *name).collect());

/// The text of the chunk called `name`, which may include other chunks.
pub(crate) fn find(name: &str) -> Option<&'static str> {
    CHUNKS.iter().find(|(candidate, _)| *candidate == name).map(|(_, text)| text.as_ref())
}

/// Today's name for a chunk that three.js renamed, since older tutorials still use the first.
pub(crate) fn renamed(name: &str) -> Option<&'static str> {
    match name {
        "encodings_fragment" => Some("colorspace_fragment"),
        "encodings_pars_fragment" => Some("colorspace_pars_fragment"),
        "output_fragment" => Some("opaque_fragment"),
        _ => None,
    }
}

/// The first `N` bytes that [`bare`] keeps, and how many it keeps in all.
const fn strip<const N: usize>(mut text: &[u8]) -> ([u8; N], usize) {
    let (mut kept, mut count, mut last, mut in_comment) = ([0; N], 0, b'\n', false);
    while let [byte, rest @ ..] = text {
        in_comment = *byte != b'\n' && (in_comment || matches!(text, [b'/', b'/', b' ', ..]));
        if !(in_comment || (last == b'\n' && byte.is_ascii_whitespace())) {
            if count < N {
                kept[count] = *byte;
            }
            (count, last) = (count + 1, *byte);
        }
        text = rest;
    }
    (kept, count)
}

/// Repeats `template` for each of [`MAPS`], with `$map`, `$Map` and `$MAP` standing for its name's three spellings.
fn for_each_map(template: &str) -> String {
    let fill = |&(name, define): &(&str, &str)| {
        let capitalized = name[..1].to_ascii_uppercase() + &name[1..];
        template.replace("$map", name).replace("$Map", &capitalized).replace("$MAP", define)
    };
    // Only the chunks have this layer, and no built-in material.
    MAPS.iter().chain(&[("diffuseRoughnessMap", "DIFFUSE_ROUGHNESSMAP")]).map(fill).collect()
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
    fn the_manual_names_every_chunk_that_is_not_only_a_part_of_others() {
        let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/chunks.md")).unwrap();
        let material =
            [include_str!("../../materials/glsl/material.frag"), include_str!("../../materials/glsl/material.vert")];
        for name in NAMES.iter() {
            let mut texts = CHUNKS.iter().map(|(_, text)| &**text).chain(material);
            let is_part = texts.any(|text| text.contains(&format!("<{name}>")));
            assert!(
                is_part || manual.contains(&format!("`{name}`")) || manual.contains(&format!("`<{name}>`")),
                "{name}"
            );
        }
    }

    #[test]
    fn a_template_is_spelt_out_for_each_map() {
        let text = find("map_coordinates").unwrap();
        assert!(text.contains("vSheenColorMapUv = vec2(sheenColorMapTransform * vec3(SHEEN_COLORMAP_UV, 1.0));"));
        assert!(!text.contains('$'));
    }
}
