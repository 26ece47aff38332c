//! From the values that a built-in material has to the defines and the further values that its shader needs.

use glam::{Mat3, Vec2};

use crate::assets::{Color, Dimension, Held, MaterialData, Texture, Value};
use crate::glsl::chunks::MAPS;

/// Values that turn a part of the shader on while they are above 0, or true.
const SWITCHES: &[(&str, &str)] = &[
    ("alphaTest", "USE_ALPHATEST"),
    ("alphaHash", "USE_ALPHAHASH"),
    ("premultipliedMap", "PREMULTIPLIED_MAP"),
    ("flatShading", "FLAT_SHADED"),
    ("dithering", "DITHERING"),
    ("clipIntersection", "CLIP_INTERSECTION"),
    ("clipShadows", "CLIP_SHADOWS"),
];

/// The same, for the physical material alone.
const LAYERS: &[(&str, &str)] = &[
    ("clearcoat", "USE_CLEARCOAT"),
    ("sheen", "USE_SHEEN"),
    ("iridescence", "USE_IRIDESCENCE"),
    ("anisotropy", "USE_ANISOTROPY"),
    ("transmission", "USE_TRANSMISSION"),
    ("dispersion", "USE_DISPERSION"),
    ("diffuseTransmission", "USE_DIFFUSE_TRANSMISSION"),
];

/// Textures that are not read at the mesh's UVs.
const LOOKUPS: &[(&str, &str)] = &[("envMap", "ENVMAP"), ("matcap", "MATCAP"), ("gradientMap", "GRADIENTMAP")];

/// A value, its default, and a value without which it does nothing. It is added only along with that one, which
/// keeps the numbers of a plain material few.
type Dependent = (&'static str, fn() -> Value, &'static str);

pub(crate) const DEPENDENTS: &[Dependent] = &[
    ("normalScale", || Vec2::ONE.into(), "normalMap"),
    ("bumpScale", || 1.0.into(), "bumpMap"),
    ("aoMapIntensity", || 1.0.into(), "aoMap"),
    ("lightMapIntensity", || 1.0.into(), "lightMap"),
    ("displacementScale", || 1.0.into(), "displacementMap"),
    ("displacementBias", || 0.0.into(), "displacementMap"),
    ("envMapIntensity", || 1.0.into(), "envMap"),
    ("envMapRotation", || Mat3::IDENTITY.into(), "envMap"),
    ("reflectivity", || 1.0.into(), "envMap"),
    ("refractionRatio", || 0.98.into(), "envMap"),
    ("clearcoatRoughness", || 0.0.into(), "clearcoat"),
    ("clearcoatNormalScale", || Vec2::ONE.into(), "clearcoatNormalMap"),
    ("sheenColor", || Color::BLACK.into(), "sheen"),
    ("sheenRoughness", || 1.0.into(), "sheen"),
    ("iridescenceIOR", || 1.3.into(), "iridescence"),
    ("iridescenceThicknessMinimum", || 100.0.into(), "iridescence"),
    ("iridescenceThicknessMaximum", || 400.0.into(), "iridescence"),
    ("anisotropyRotation", || 0.0.into(), "anisotropy"),
    ("thickness", || 0.0.into(), "transmission"),
    ("attenuationColor", || Color::WHITE.into(), "transmission"),
    ("attenuationDistance", || 0.0.into(), "transmission"),
    ("diffuseTransmissionColor", || Color::WHITE.into(), "diffuseTransmission"),
    ("thickness", || 0.0.into(), "diffuseTransmission"),
    ("attenuationColor", || Color::WHITE.into(), "diffuseTransmission"),
    ("attenuationDistance", || 0.0.into(), "diffuseTransmission"),
];

/// Whether a built-in material has a value of this name only where it is put to use.
#[cfg(feature = "diagnostics")]
pub(crate) fn is_optional(name: &str) -> bool {
    [SWITCHES, LAYERS, LOOKUPS, MAPS].into_iter().flatten().any(|(own, _)| *own == name)
        || DEPENDENTS.iter().any(|(own, ..)| *own == name)
}

/// Runs after each edit. Most edits change only numbers, and cost nothing here unless one of those is a switch.
pub(super) fn follow_values(data: &mut MaterialData) {
    fn follow_look(data: &mut MaterialData) {
        if data.look_may_have_changed() {
            follow_values(data);
        }
    }

    let has_switches = follow_switches(data);
    data.refresh = Some(if has_switches { follow_values } else { follow_look });
    if data.look_may_have_changed() {
        follow_textures(data);
        for &(name, default, owner) in DEPENDENTS {
            if data.look().find(owner).is_some() && data.look().find(name).is_none() {
                data.set(name, &default(), true);
            }
            excuse(data, name);
        }
    }
}

/// Returns whether the material has any switch.
fn follow_switches(data: &mut MaterialData) -> bool {
    let layers = if data.look().define("PHYSICAL").is_some() { LAYERS } else { &[] };
    let mut has_any = false;
    for (name, define) in SWITCHES.iter().chain(layers) {
        let Some(found) = data.look().find(name) else { continue };
        let Held::Numbers { shape, start, len: 1.. } = data.look().uniforms[found].held else { continue };
        data.define(define, (shape.scalar.decode(&data.numbers[start..]) > 0.0).then_some(""));
        excuse(data, name);
        has_any = true;
    }
    let transmissive = data.look().find("transmission").is_some() && data.look().define("USE_TRANSMISSION").is_some();
    if data.look().state.transmissive != transmissive {
        data.look_mut().state.transmissive = transmissive;
    }
    has_any
}

fn follow_textures(data: &mut MaterialData) {
    let is_physical = data.look().define("PHYSICAL").is_some();
    for (name, stem) in MAPS.iter().chain(LOOKUPS) {
        let channel = data.look().texture(name).map(|texture| texture.read().channel.min(3));
        let was_used = data.look().defines.iter().any(|(define, _)| define.strip_prefix("USE_") == Some(stem));
        if channel.is_none() && !was_used {
            continue;
        }
        data.define(&format!("USE_{stem}"), channel.map(|_| ""));
        let other_set = channel.filter(|&channel| channel > 0);
        data.define(&format!("{stem}_UV"), other_set.map(|channel| format!("uv{channel}")).as_deref());
        if let Some(channel) = other_set {
            data.define(&format!("USE_UV{channel}"), Some(""));
        }
        // The physical material has every map but this one, though it reads a layer's only while that is on.
        if is_physical && *name != "specularMap" {
            excuse(data, name);
        }
    }
    let map = data.look().texture("map").map(Texture::read).filter(|map| map.tells_premultiplied);
    let is_srgb = map.map(|map| map.srgb);
    data.define("TF_PREMULTIPLIED_SRGB", (is_srgb == Some(true)).then_some(""));
    data.define("TF_PREMULTIPLIED_LINEAR", (is_srgb == Some(false)).then_some(""));
    let is_flat = data.look().texture("envMap").is_some_and(|texture| texture.sampling().0 == Dimension::Flat);
    data.define("ENVMAP_TYPE_EQUIRECT", is_flat.then_some(""));
}

/// Keeps a property that the shader does not read just now from being reported as unknown.
fn excuse(data: &mut MaterialData, name: &str) {
    if let Some(found) = data.look().find(name).filter(|&found| !data.look().uniforms[found].offered) {
        data.look_mut().uniforms[found].offered = true;
    }
}
