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
use super::lenient;
use crate::load::LoadError;

pub(super) type Extensions = Map<String, Value>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    asset: Option<Asset>,
    pub extensions_required: Vec<String>,
    pub extensions_used: Vec<Value>,
    pub extensions: Value,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub cameras: Vec<Value>,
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
#[serde(rename_all = "camelCase")]
struct Asset {
    version: Option<Value>,
    min_version: Option<Value>,
}

/// Its numbers stay plain JSON, since they need doubles and may be `null`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub camera: Option<usize>,
    pub matrix: Vec<Value>,
    pub translation: Vec<Value>,
    pub rotation: Vec<Value>,
    pub scale: Vec<Value>,
    pub weights: Vec<Value>,
    pub extensions: Value,
    pub extras: json::Extras,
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
    pub weights: Vec<Value>,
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
        let mut document: Self = serde_json::from_str(text).or_else(|_| {
            let json: Value = serde_json::from_str(text).map_err(|error| LoadError::Json(error.to_string()))?;
            // glTF 1 has another shape, and its version is the better complaint.
            Asset::deserialize(&json["asset"]).map_or(Ok(()), |asset| asset.check())?;
            lenient::parse(json)
        })?;
        let asset = document.asset.as_ref();
        asset
            .ok_or_else(|| LoadError::invalid("the file", "has no `asset` with a version, so it is not glTF"))?
            .check()?;
        let uris = document.buffers.iter_mut().map(|buffer| &mut buffer.uri);
        uris.for_each(|uri| _ = uri.take_if(|uri| uri.is_empty()));
        Ok(document)
    }

    /// Some converters write meshes and nothing to hold them.
    pub fn hold_loose_meshes(&mut self, warnings: &mut Vec<String>) {
        if self.nodes.is_empty() && !self.meshes.is_empty() {
            warnings.push("the file has no nodes; each mesh is shown at the origin".into());
            self.nodes = (0..self.meshes.len()).map(|mesh| Node { mesh: Some(mesh), ..Node::default() }).collect();
            (self.scene, self.scenes) = (None, Vec::new());
        }
    }
}

impl Asset {
    fn check(&self) -> Result<(), LoadError> {
        let text = |version: &Value| version.as_str().map_or_else(|| version.to_string(), str::to_owned);
        if let Some(version) = self.version.as_ref().map(text).filter(|version| version.split('.').next() != Some("2"))
        {
            return Err(wrong_version(version));
        }
        let Some(least) = self.min_version.as_ref().map(text) else { return Ok(()) };
        let mut numbers = least.split('.').map(|number| number.trim().parse().unwrap_or(0_u64));
        if (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)) > (2, 0) {
            let problem = format!("needs a reader of glTF {least:.20} (its `minVersion`), and trefoil reads 2.0");
            return Err(LoadError::invalid("the file", problem + "; export it again as version 2.0"));
        }
        Ok(())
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

/// A part as a warning calls it: with its name, if it has one.
pub(super) fn named(part: &str, name: &str) -> String {
    if name.is_empty() { part.into() } else { format!("{part} (\"{name:.60}\")") }
}
