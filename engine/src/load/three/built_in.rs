//! three.js's own materials.

use glam::{Mat3, Vec2};

use super::objects::euler;
use super::part::{Library, Part, Read};
use crate::glsl::chunks::MAPS;
use crate::{Material, Texture};

const COLORS: &[&str] = &["color", "emissive", "specular", "specularColor", "sheenColor", "attenuationColor"];

/// Numbers that always count.
const NUMBERS: &str = "opacity emissiveIntensity shininess roughness metalness specularIntensity ior size dashSize \
    gapSize scale rotation";

/// A map, or a number that turns something on, and the numbers that count only along with it.
const GROUPS: &[(&str, &str)] = &[
    ("alphaTest", ""),
    ("bumpMap", "bumpScale"),
    ("aoMap", "aoMapIntensity"),
    ("lightMap", "lightMapIntensity"),
    ("displacementMap", "displacementScale displacementBias"),
    ("envMap", "envMapIntensity reflectivity refractionRatio"),
    ("clearcoat", "clearcoatRoughness"),
    ("sheen", "sheenRoughness"),
    ("iridescence", "iridescenceIOR iridescenceThicknessMinimum iridescenceThicknessMaximum"),
    ("anisotropy", "anisotropyRotation"),
    ("transmission", "thickness attenuationDistance dispersion"),
];

/// Flags that are defines in any material, a `ShaderMaterial` too.
const FLAGS: &[(&str, &str)] =
    &[("flatShading", "FLAT_SHADED"), ("dithering", "DITHERING"), ("alphaHash", "USE_ALPHAHASH")];

/// The cube and the equirectangular mapping that refract.
const REFRACTING: [u32; 2] = [302, 304];

/// The material of the three.js class `kind`, if that is a built-in one.
pub(super) fn read(
    part: &Part,
    kind: &str,
    textures: &Library<Texture>,
    mappings: &Library<u32>,
) -> Read<Option<Material>> {
    let material = match kind {
        "MeshBasicMaterial" => Material::basic(),
        "MeshNormalMaterial" => Material::normal(),
        "MeshDepthMaterial" => Material::depth().with_define("DEPTH_PACKING", part.or("depthPacking", 3200_u32)?),
        "MeshMatcapMaterial" => Material::matcap(),
        "MeshLambertMaterial" => Material::lambert(),
        "MeshPhongMaterial" => Material::phong(),
        "MeshToonMaterial" => Material::toon(),
        "MeshStandardMaterial" => Material::standard(),
        "MeshPhysicalMaterial" => Material::physical(),
        "PointsMaterial" => Material::points(),
        "LineBasicMaterial" => Material::line(),
        "LineDashedMaterial" => Material::dashed_line(),
        "SpriteMaterial" => Material::sprite(),
        "ShadowMaterial" => Material::shadow(),
        _ => return Ok(None),
    };
    read_numbers(part, &material)?;
    read_maps(part, &material, textures, mappings)?;
    for missing in ["diffuseRoughness", "retroreflectivity"] {
        if part.or(missing, 0.0)? > 0.0 {
            log::warn!("{} is drawn without its `{missing}`, which trefoil does not have", part.name);
        }
    }
    Ok(Some(material))
}

/// What every kind of material says about light and its output.
pub(super) fn read_common(part: &Part, material: &Material) -> Read<()> {
    material.set_fog(part.or("fog", material.fog())?);
    material.set_tone_mapped(part.or("toneMapped", true)?);
    material.set_shadow_side(part.constant("shadowSide", super::state::SIDES)?);
    for (flag, define) in FLAGS {
        if part.or(flag, false)? && !(*flag == "flatShading" && material.wireframe()) {
            material.set_define(define, true);
        }
    }
    if part.or("alphaTest", 0.0)? > 0.0 {
        material.set_define("USE_ALPHATEST", true);
    }
    Ok(())
}

fn read_numbers(part: &Part, material: &Material) -> Read<()> {
    for name in COLORS {
        part.color(name)?.map(|color| material.offer(name, color));
    }
    let mut names: Vec<&str> = NUMBERS.split_whitespace().collect();
    for (owner, others) in GROUPS.iter().filter(|(owner, _)| part.has(owner)) {
        let is_map = owner.ends_with("Map");
        if is_map || part.need::<f32>(owner)? > 0.0 {
            names.extend(others.split_whitespace().chain((!is_map).then_some(*owner)));
        }
    }
    for name in names {
        part.get::<f32>(name)?.map(|number| material.offer(name, number));
    }
    for name in ["normalScale", "clearcoatNormalScale"] {
        // Older files have one number.
        let pair = part.get::<[f32; 2]>(name).or_else(|_| part.get(name).map(|one| one.map(|one| [one; 2])))?;
        pair.map(|pair| material.offer(name, Vec2::from(pair)));
    }
    part.get::<bool>("sizeAttenuation")?.map(|on| material.offer("sizeAttenuation", on));
    // A physical material's index of refraction is saved in this form.
    if let Some(reflectivity) = part.get::<f32>("reflectivity")?.filter(|_| material.get("ior").is_some()) {
        material.offer("ior", part.or("ior", (1.0 + 0.4 * reflectivity) / (1.0 - 0.4 * reflectivity))?);
    }
    Ok(())
}

fn read_maps(part: &Part, material: &Material, textures: &Library<Texture>, mappings: &Library<u32>) -> Read<()> {
    for name in MAPS.iter().map(|(name, _)| *name).chain(["envMap", "matcap", "gradientMap"]) {
        textures.named_by(part, name)?.map(|texture| material.offer(name, texture));
    }
    if part.has("normalMap") && part.or("normalMapType", 0)? == 1 {
        material.set_define("USE_NORMALMAP_OBJECTSPACE", true);
    }
    if let Some(mapping) = mappings.named_by(part, "envMap")? {
        material.offer("envMapRotation", Mat3::from_quat(euler(part, "envMapRotation")?.as_quat()));
        material.set_define("ENVMAP_MODE_REFRACTION", REFRACTING.contains(mapping));
        if let Some(blending) = part.constant("combine", &[(0, "MULTIPLY"), (1, "MIX"), (2, "ADD")])? {
            material.set_define(&format!("ENVMAP_BLENDING_{blending}"), true);
        }
    }
    Ok(())
}
