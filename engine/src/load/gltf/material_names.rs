//! What each part of a glTF material is called in three.js, and so in trefoil.

use serde_json::Value;

use super::document::index;
use crate::scene::animation::Form::{self, BaseColor, Color, Number, Scale};

/// Where in a material's JSON a value is: the group (see [`group`]), and the path within it.
#[derive(Clone, Copy)]
pub(super) struct Place(&'static str, &'static str);

const CORE: &str = "";
const PBR: &str = "pbrMetallicRoughness";
pub(super) const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
pub(super) const UNLIT: &str = "KHR_materials_unlit";
const ANISOTROPY: &str = "KHR_materials_anisotropy";
const BUMP: &str = "EXT_materials_bump";
const CLEARCOAT: &str = "KHR_materials_clearcoat";
const DIFFUSE_TRANSMISSION: &str = "KHR_materials_diffuse_transmission";
const DISPERSION: &str = "KHR_materials_dispersion";
const IOR: &str = "KHR_materials_ior";
const IRIDESCENCE: &str = "KHR_materials_iridescence";
pub(super) const SHEEN: &str = "KHR_materials_sheen";
const SPECULAR: &str = "KHR_materials_specular";
const TRANSMISSION: &str = "KHR_materials_transmission";
const VOLUME: &str = "KHR_materials_volume";

/// The extensions that the standard material cannot draw.
pub(super) const PHYSICAL: [&str; 10] =
    [ANISOTROPY, CLEARCOAT, DIFFUSE_TRANSMISSION, DISPERSION, IOR, IRIDESCENCE, SHEEN, SPECULAR, TRANSMISSION, VOLUME];

/// A place, its uniform, the form of its numbers, and glTF's default.
pub(super) const FACTORS: &[(Place, &str, Form, &[f32])] = &[
    (Place(PBR, "baseColorFactor"), "diffuse", BaseColor, &[1.0; 4]),
    (Place(PBR, "metallicFactor"), "metalness", Number, &[1.0]),
    (Place(PBR, "roughnessFactor"), "roughness", Number, &[1.0]),
    (Place(CORE, "emissiveFactor"), "emissive", Color, &[0.0; 3]),
    (Place(CORE, "alphaCutoff"), "alphaTest", Number, &[0.5]),
    (Place(CORE, "normalTexture/scale"), "normalScale", Scale, &[1.0]),
    (Place(CORE, "occlusionTexture/strength"), "aoMapIntensity", Number, &[1.0]),
    (Place("KHR_materials_emissive_strength", "emissiveStrength"), "emissiveIntensity", Number, &[1.0]),
    (Place(SPECULAR_GLOSSINESS, "diffuseFactor"), "diffuse", BaseColor, &[1.0; 4]),
    (Place(SPECULAR_GLOSSINESS, "specularFactor"), "specular", Color, &[1.0; 3]),
    (Place(SPECULAR_GLOSSINESS, "glossinessFactor"), "glossiness", Number, &[1.0]),
    (Place(ANISOTROPY, "anisotropyStrength"), "anisotropy", Number, &[0.0]),
    (Place(ANISOTROPY, "anisotropyRotation"), "anisotropyRotation", Number, &[0.0]),
    (Place(CLEARCOAT, "clearcoatFactor"), "clearcoat", Number, &[0.0]),
    (Place(CLEARCOAT, "clearcoatRoughnessFactor"), "clearcoatRoughness", Number, &[0.0]),
    (Place(CLEARCOAT, "clearcoatNormalTexture/scale"), "clearcoatNormalScale", Scale, &[1.0]),
    (Place(BUMP, "bumpFactor"), "bumpScale", Number, &[1.0]),
    (Place(DIFFUSE_TRANSMISSION, "diffuseTransmissionFactor"), "diffuseTransmission", Number, &[0.0]),
    (Place(DIFFUSE_TRANSMISSION, "diffuseTransmissionColorFactor"), "diffuseTransmissionColor", Color, &[1.0; 3]),
    (Place(DISPERSION, "dispersion"), "dispersion", Number, &[0.0]),
    (Place(IOR, "ior"), "ior", Number, &[1.5]),
    (Place(IRIDESCENCE, "iridescenceFactor"), "iridescence", Number, &[0.0]),
    (Place(IRIDESCENCE, "iridescenceIor"), "iridescenceIOR", Number, &[1.3]),
    (Place(IRIDESCENCE, "iridescenceThicknessMinimum"), "iridescenceThicknessMinimum", Number, &[100.0]),
    (Place(IRIDESCENCE, "iridescenceThicknessMaximum"), "iridescenceThicknessMaximum", Number, &[400.0]),
    (Place(SHEEN, "sheenColorFactor"), "sheenColor", Color, &[0.0; 3]),
    (Place(SHEEN, "sheenRoughnessFactor"), "sheenRoughness", Number, &[0.0]),
    (Place(SPECULAR, "specularFactor"), "specularIntensity", Number, &[1.0]),
    (Place(SPECULAR, "specularColorFactor"), "specularColor", Color, &[1.0; 3]),
    (Place(TRANSMISSION, "transmissionFactor"), "transmission", Number, &[0.0]),
    (Place(VOLUME, "thicknessFactor"), "thickness", Number, &[0.0]),
    (Place(VOLUME, "attenuationDistance"), "attenuationDistance", Number, &[0.0]),
    (Place(VOLUME, "attenuationColor"), "attenuationColor", Color, &[1.0; 3]),
];

/// A place, its sampler, and whether its picture is sRGB.
pub(super) const MAPS: &[(Place, &str, bool)] = &[
    (Place(PBR, "baseColorTexture"), "map", true),
    (Place(PBR, "metallicRoughnessTexture"), "metalnessMap", false),
    (Place(PBR, "metallicRoughnessTexture"), "roughnessMap", false),
    (Place(CORE, "normalTexture"), "normalMap", false),
    (Place(CORE, "occlusionTexture"), "aoMap", false),
    (Place(CORE, "emissiveTexture"), "emissiveMap", true),
    (Place(SPECULAR_GLOSSINESS, "diffuseTexture"), "map", true),
    (Place(SPECULAR_GLOSSINESS, "specularGlossinessTexture"), "specularMap", true),
    (Place(CLEARCOAT, "clearcoatTexture"), "clearcoatMap", false),
    (Place(CLEARCOAT, "clearcoatRoughnessTexture"), "clearcoatRoughnessMap", false),
    (Place(CLEARCOAT, "clearcoatNormalTexture"), "clearcoatNormalMap", false),
    (Place(ANISOTROPY, "anisotropyTexture"), "anisotropyMap", false),
    (Place(BUMP, "bumpTexture"), "bumpMap", false),
    (Place(DIFFUSE_TRANSMISSION, "diffuseTransmissionTexture"), "diffuseTransmissionMap", false),
    (Place(DIFFUSE_TRANSMISSION, "diffuseTransmissionColorTexture"), "diffuseTransmissionColorMap", true),
    (Place(IRIDESCENCE, "iridescenceTexture"), "iridescenceMap", false),
    (Place(IRIDESCENCE, "iridescenceThicknessTexture"), "iridescenceThicknessMap", false),
    (Place(SHEEN, "sheenColorTexture"), "sheenColorMap", true),
    (Place(SHEEN, "sheenRoughnessTexture"), "sheenRoughnessMap", false),
    (Place(SPECULAR, "specularTexture"), "specularIntensityMap", false),
    (Place(SPECULAR, "specularColorTexture"), "specularColorMap", true),
    (Place(TRANSMISSION, "transmissionTexture"), "transmissionMap", false),
    (Place(VOLUME, "thicknessTexture"), "thicknessMap", false),
];

/// The members of `KHR_texture_transform`, and where each starts among [`MapUse::transform`]'s numbers.
pub(super) const TRANSFORM: [(&str, std::ops::Range<usize>); 3] =
    [("offset", 0..2), ("rotation", 2..3), ("scale", 3..5)];

impl Place {
    /// What the material has here, which is null for a default. `None` if the place does not apply to it.
    pub fn of(self, material: &Value) -> Option<&Value> {
        if self.1 == "alphaCutoff" && material["alphaMode"] != "MASK" {
            return None;
        }
        Some(self.1.split('/').fold(group(material, self.0)?, |value, key| &value[key]))
    }

    /// What remains of a pointer into a material after this place, if it leads here.
    pub fn strip_from(self, pointer: &str) -> Option<&str> {
        let pointer = pointer.strip_prefix("extensions/").unwrap_or(pointer);
        pointer.strip_prefix(self.0)?.trim_start_matches('/').strip_prefix(self.1)
    }
}

fn group<'a>(material: &'a Value, name: &str) -> Option<&'a Value> {
    let extension = |name| material["extensions"].get(name);
    match name {
        CORE => Some(material),
        PBR => extension(SPECULAR_GLOSSINESS).is_none().then(|| &material[PBR]),
        _ => extension(name),
    }
}

/// How a material uses one texture.
pub(super) struct MapUse {
    pub name: &'static str,
    pub srgb: bool,
    pub texture: usize,
    pub uv_set: u8,
    /// Offset, rotation and scale.
    pub transform: [f32; 5],
}

impl MapUse {
    pub fn read(material: &Value, &(place, name, srgb): &(Place, &'static str, bool)) -> Option<Self> {
        let info = place.of(material)?;
        let texture = index(&info["index"])?;
        let extension = &info["extensions"]["KHR_texture_transform"];
        let mut transform = [0.0, 0.0, 0.0, 1.0, 1.0];
        TRANSFORM.into_iter().for_each(|(member, span)| overwrite(&mut transform[span], &extension[member]));
        let uv_set = index(&extension["texCoord"]).or(index(&info["texCoord"])).unwrap_or(0);
        Some(Self { name, srgb, texture, uv_set: u8::try_from(uv_set).unwrap_or(0), transform })
    }

    pub fn all(material: &Value) -> impl Iterator<Item = Self> {
        MAPS.iter().filter_map(|map| Self::read(material, map))
    }

    /// The map whose UVs a tangent must follow, if the material has one.
    pub fn for_tangents(material: &Value) -> Option<Self> {
        Self::all(material).find(|map| ["normalMap", "clearcoatNormalMap", "anisotropyMap"].contains(&map.name))
    }
}

/// Replaces `numbers` by as many as `value`, a number or an array, holds.
pub(super) fn overwrite(numbers: &mut [f32], value: &Value) {
    let given = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    for (number, given) in numbers.iter_mut().zip(given) {
        *number = given.as_f64().map(|given| given as f32).filter(|given| given.is_finite()).unwrap_or(*number);
    }
}
