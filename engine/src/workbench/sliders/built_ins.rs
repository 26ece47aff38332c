//! The controls of the built-in materials.

use super::controls::Control;
use crate::Material;
use crate::assets::Look;
use crate::materials::DEPENDENTS;

/// Each property's type, name and comment, in the order in which they are shown.
const PROPERTIES: &[(&str, &str, &str)] = &[
    ("vec3", "color", ""),
    ("float", "opacity", "0..1"),
    ("float", "alphaTest", "0..1"),
    ("float", "roughness", "0..1"),
    ("float", "metalness", "0..1"),
    ("vec3", "specular", "a colour"),
    ("float", "shininess", "0..200"),
    ("float", "glossiness", "0..1"),
    ("vec3", "emissive", ""),
    ("float", "emissiveIntensity", "0..10"),
    ("bool", "flatShading", ""),
    ("vec2", "normalScale", "-3..3"),
    ("float", "bumpScale", "0..10"),
    ("float", "aoMapIntensity", "0..1"),
    ("float", "lightMapIntensity", "0..5"),
    ("float", "displacementScale", ""),
    ("float", "displacementBias", "-1..1"),
    ("float", "envMapIntensity", "0..5"),
    ("float", "reflectivity", "0..1"),
    ("float", "ior", "1..2.333"),
    ("float", "specularIntensity", "0..1"),
    ("vec3", "specularColor", ""),
    ("float", "clearcoat", "0..1"),
    ("float", "clearcoatRoughness", "0..1"),
    ("float", "sheen", "0..1"),
    ("vec3", "sheenColor", ""),
    ("float", "sheenRoughness", "0..1"),
    ("float", "iridescence", "0..1"),
    ("float", "iridescenceIOR", "1..2.333"),
    ("float", "iridescenceThicknessMinimum", "0..1000"),
    ("float", "iridescenceThicknessMaximum", "0..1000"),
    ("float", "anisotropy", "0..1"),
    ("float", "anisotropyRotation", "0..6.283"),
    ("float", "transmission", "0..1"),
    ("float", "diffuseTransmission", "0..1"),
    ("vec3", "diffuseTransmissionColor", ""),
    ("float", "thickness", "0..5"),
    ("vec3", "attenuationColor", ""),
    ("float", "attenuationDistance", ""),
    ("float", "dispersion", "0..1"),
    ("float", "size", ""),
    ("bool", "sizeAttenuation", ""),
    ("float", "dashSize", ""),
    ("float", "gapSize", ""),
    ("float", "rotation", "0..6.283"),
    ("vec2", "center", "0..1"),
];

const LAYERS: [&str; 6] = ["clearcoat", "sheen", "iridescence", "anisotropy", "transmission", "diffuseTransmission"];

pub(super) fn controls() -> impl Iterator<Item = Control> {
    PROPERTIES.iter().map(|(ty, name, comment)| Control::described(ty, name, comment))
}

/// Whether moving this property can change the material's picture.
pub(super) fn has_effect(material: &Material, name: &str) -> bool {
    let look = material.data().look().clone();
    let has = |define| look.define(define).is_some();
    match name {
        "color" => !has("DATA_OUTPUT"),
        "opacity" => look.state.transparent || has("USE_ALPHATEST") || has("USE_ALPHAHASH"),
        "flatShading" => has("LIT"),
        _ if LAYERS.contains(&name) => has("PHYSICAL"),
        _ => {
            let mut owners = DEPENDENTS.iter().filter(|(own, ..)| *own == name).peekable();
            look.find(name).is_some() && (owners.peek().is_none() || owners.any(|(.., owner)| is_on(material, owner)))
        }
    }
}

/// Whether it has this map, or this layer above 0.
fn is_on(material: &Material, name: &str) -> bool {
    material.get(name).is_some_and(|value| value.texture().is_some() || value.to_numbers().first() > Some(&0.0))
}

/// The constructor that made it.
pub(in crate::workbench) fn model(look: &Look) -> String {
    let models =
        ["PHYSICAL", "SPECULAR_GLOSSINESS", "STANDARD", "PHONG", "LAMBERT", "TOON", "POINTS", "DASHED", "SPRITE"];
    models.into_iter().find(|model| look.define(model).is_some()).map_or("unlit".into(), str::to_lowercase)
}
