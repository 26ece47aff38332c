//! The slow way to read the JSON, for a file that does not have glTF's shape to the letter.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::document::{self, Document, index, json};
use crate::load::LoadError;

/// The members for which early exporters wrote -1, and meant none.
const OPTIONAL: &str = "bufferView byteOffset byteStride camera indices inverseBindMatrices magFilter material mesh \
    minFilter mode node sampler scene skeleton skin source target wrapS wrapT";

pub(super) fn parse(mut json: Value) -> Result<Document, LoadError> {
    tidy(&mut json);
    serde_json::from_str(&json.to_string()).map_err(|error| blame(&json).unwrap_or(LoadError::Json(error.to_string())))
}

/// Makes 3 of `3.0`, and leaves out what stands for nothing. The JSON parser bounds the depth of this recursion.
fn tidy(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(members) => members.retain(|key, member| {
            match (key.as_str(), &mut *member) {
                ("extras", _) => return true,
                ("attributes", _) => keep_indices(member),
                ("targets", Value::Array(targets)) => targets.iter_mut().for_each(keep_indices),
                ("children" | "nodes", Value::Array(nodes)) => nodes.retain(|node| !is_nothing(node)),
                ("name", Value::Number(number)) => *member = number.to_string().into(),
                ("sparse", sparse) if index(&sparse["count"]).unwrap_or(0) == 0 => return false,
                _ => {}
            }
            tidy(member);
            !(member.is_null() || is_nothing(member) && OPTIONAL.split(' ').any(|optional| optional == key))
        }),
        _ => *value = index(value).map_or_else(|| value.take(), Value::from),
    }
}

fn is_nothing(value: &Value) -> bool {
    value.is_null() || value.as_f64() == Some(-1.0)
}

/// Some exporters put `extras` among a morph target's attributes.
fn keep_indices(attributes: &mut Value) {
    if let Value::Object(attributes) = attributes {
        attributes.retain(|_, accessor| !is_nothing(accessor) && !accessor.is_object());
    }
}

/// Finds the part that has the wrong shape, since a column in a line of megabytes is no help.
fn blame(json: &Value) -> Option<LoadError> {
    fn among<T: DeserializeOwned>(list: &Value, kind: &str) -> Option<LoadError> {
        list.as_array()?.iter().enumerate().find_map(|(place, item)| {
            let error = T::deserialize(item).err()?;
            Some(LoadError::invalid(format_args!("{kind} {place}"), format!("is not valid glTF: {error}")))
        })
    }
    let faults = [
        among::<document::Scene>(&json["scenes"], "scene"),
        among::<document::Node>(&json["nodes"], "node"),
        among::<document::Mesh>(&json["meshes"], "mesh"),
        among::<json::Skin>(&json["skins"], "skin"),
        among::<document::Animation>(&json["animations"], "animation"),
        among::<document::Texture>(&json["textures"], "texture"),
        among::<json::texture::Sampler>(&json["samplers"], "sampler"),
        among::<json::Image>(&json["images"], "image"),
        among::<json::Accessor>(&json["accessors"], "accessor"),
        among::<document::View>(&json["bufferViews"], "buffer view"),
        among::<json::Buffer>(&json["buffers"], "buffer"),
    ];
    faults.into_iter().flatten().next()
}
