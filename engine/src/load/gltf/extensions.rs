//! Which extensions are read, and what becomes of the others.

use std::collections::BTreeSet;

use serde_json::Value;

use super::document::Document;
use crate::load::LoadError;

/// The extensions that need no cargo feature.
const BUILT_IN: &[&str] = &[
    "EXT_materials_bump",
    "EXT_mesh_gpu_instancing",
    "KHR_animation_pointer",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

/// An extension, the cargo feature that decodes it, and whether this build has it.
const DECODERS: &[(&str, &str, bool)] = &[
    ("KHR_draco_mesh_compression", "draco", cfg!(feature = "draco")),
    ("EXT_meshopt_compression", "meshopt", cfg!(feature = "meshopt")),
    ("KHR_meshopt_compression", "meshopt", cfg!(feature = "meshopt")),
    ("KHR_texture_basisu", "ktx2", cfg!(feature = "ktx2")),
    ("EXT_texture_webp", "webp", cfg!(feature = "webp")),
];

/// Refuses a file that requires what this build lacks, and warns of each other extension that is passed over.
pub(super) fn check(document: &Document, warnings: &mut Vec<String>) -> Result<(), LoadError> {
    let decoder = |name: &str| DECODERS.iter().find(|(extension, ..)| *extension == name);
    let is_unknown = |name: &str| decoder(name).is_none() && !BUILT_IN.contains(&name);
    for name in &document.extensions_required {
        if let Some(&(_, feature, false)) = decoder(name) {
            return Err(LoadError::MissingFeature { needed_for: name.clone(), feature });
        }
        if is_unknown(name) {
            return Err(LoadError::UnknownExtension(name.clone()));
        }
    }
    let unknown: BTreeSet<_> = used(document).filter(|name| is_unknown(name)).collect();
    warnings.extend(
        unknown.into_iter().map(|name| format!("the extension {name:.100} is left out, as trefoil does not know it")),
    );
    Ok(())
}

/// Exporters do not always list what they use.
fn used(document: &Document) -> impl Iterator<Item = &str> {
    let materials = document.materials.iter().map(|material| &material["extensions"]);
    let nodes = document.nodes.iter().map(|node| &node.extensions);
    let textures = document.textures.iter().map(|texture| &texture.extensions);
    let primitives = document.meshes.iter().flat_map(|mesh| &mesh.primitives).map(|primitive| &primitive.extensions);
    let holders = materials.chain(nodes).chain(textures).chain([&document.extensions]).filter_map(Value::as_object);
    let names = holders.chain(primitives).flat_map(|extensions| extensions.keys());
    document.extensions_used.iter().filter_map(Value::as_str).chain(names.map(String::as_str))
}
