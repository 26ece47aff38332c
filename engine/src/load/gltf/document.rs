//! The JSON of a glTF file.
//!
//! The `gltf` crate's types serve where they accept what real exporters write. Materials stay plain JSON, because
//! `KHR_animation_pointer` addresses them by path.

use std::collections::BTreeMap;

pub(super) use gltf::json;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::container::wrong_version;
use crate::load::LoadError;

pub(super) type Extensions = Map<String, Value>;

/// The extensions that need no cargo feature.
const BUILT_IN: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "KHR_animation_pointer",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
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

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    asset: Option<Asset>,
    extensions_required: Vec<String>,
    pub extensions: Value,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<json::Node>,
    pub cameras: Vec<json::Camera>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<json::Skin>,
    pub animations: Vec<Animation>,
    pub materials: Vec<Value>,
    pub textures: Vec<Texture>,
    pub samplers: Vec<json::texture::Sampler>,
    pub images: Vec<json::Image>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<json::Buffer>,
}

#[derive(Deserialize)]
struct Asset {
    version: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub name: String,
    pub nodes: Vec<usize>,
    pub extras: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Mesh {
    pub name: String,
    pub primitives: Vec<Primitive>,
    pub weights: Vec<f32>,
    pub extras: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Primitive {
    pub attributes: BTreeMap<String, usize>,
    pub indices: Option<usize>,
    pub material: Option<usize>,
    pub mode: Option<u32>,
    pub targets: Vec<BTreeMap<String, usize>>,
    pub extensions: Extensions,
    pub extras: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Texture {
    pub sampler: Option<usize>,
    pub source: Option<usize>,
    pub extensions: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    #[serde(default)]
    pub byte_stride: u64,
    #[serde(default)]
    pub extensions: Extensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animation {
    pub name: String,
    pub channels: Vec<Channel>,
    pub samplers: Vec<AnimationSampler>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub sampler: usize,
    pub target: ChannelTarget,
}

#[derive(Deserialize)]
pub(super) struct ChannelTarget {
    pub node: Option<usize>,
    pub path: String,
    #[serde(default)]
    pub extensions: Value,
}

#[derive(Deserialize)]
pub(super) struct AnimationSampler {
    pub input: usize,
    pub output: usize,
    #[serde(default)]
    pub interpolation: String,
}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self, LoadError> {
        if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..] | [0, b'{', ..]) {
            return Err(LoadError::invalid("the file", "is UTF-16, and glTF must be UTF-8; save it as that"));
        }
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}');
        let document = serde_json::from_str(text).or_else(|error| Self::parse_leniently(text, error))?;
        let asset = document.asset.as_ref();
        asset
            .ok_or_else(|| LoadError::invalid("the file", "has no `asset` with a version, so it is not glTF"))?
            .check()?;
        for name in &document.extensions_required {
            match DECODERS.iter().find(|(extension, ..)| extension == name) {
                Some(&(_, feature, false)) => {
                    return Err(LoadError::MissingFeature { needed_for: name.clone(), feature });
                }
                None if !BUILT_IN.contains(&name.as_str()) => return Err(LoadError::UnknownExtension(name.clone())),
                _ => {}
            }
        }
        Ok(document)
    }

    /// The slow way, for a file that writes `3.0` for `3`, as glTF allows, or `null` for nothing.
    fn parse_leniently(text: &str, first_error: serde_json::Error) -> Result<Self, LoadError> {
        let refused = |_| LoadError::Json(first_error.to_string());
        let mut json: Value = serde_json::from_str(text).map_err(refused)?;
        // glTF 1 has another shape, and its version is the better complaint.
        Asset { version: json["asset"].get("version").cloned() }.check()?;
        tidy(&mut json);
        serde_json::from_str(&json.to_string()).map_err(refused)
    }
}

impl Asset {
    fn check(&self) -> Result<(), LoadError> {
        let Some(version) = &self.version else { return Ok(()) };
        let version = version.as_str().map_or_else(|| version.to_string(), str::to_owned);
        if version.split('.').next() == Some("2") { Ok(()) } else { Err(wrong_version(version)) }
    }
}

/// The JSON parser bounds the depth of this recursion.
fn tidy(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.iter_mut().filter(|(key, _)| *key != "extras").for_each(|(_, member)| tidy(member));
        }
        _ => *value = index(value).map_or_else(|| value.take(), Value::from),
    }
}

/// Follows a reference to the `kind` with this index.
pub(super) fn find<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T, LoadError> {
    let missing = || format!("is used, but does not exist: the file has only {}", list.len());
    list.get(index).ok_or_else(|| LoadError::invalid(format_args!("{kind} {index}"), missing()))
}

/// Reads the extension called `name`, if it is among `extensions`.
pub(super) fn extension<T: DeserializeOwned>(extensions: &Extensions, name: &str) -> Result<Option<T>, LoadError> {
    let parse = |value| T::deserialize(value).map_err(|error| LoadError::Json(format!("{name}: {error}")));
    extensions.get(name).map(parse).transpose()
}

/// An index stored in plain JSON.
pub(super) fn index(value: &Value) -> Option<usize> {
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(number);
    value.as_f64().filter(is_whole).map(|index| index as usize)
}
