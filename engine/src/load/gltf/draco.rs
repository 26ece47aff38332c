//! `KHR_draco_mesh_compression`.

use std::collections::BTreeMap;

use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::validation::Checked;
use serde::Deserialize;

use super::accessors::{Accessors, Floats, normalize};
use super::document::{Primitive, extension, find};
use crate::load::LoadError;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Compressed {
    buffer_view: usize,
    attributes: BTreeMap<String, i64>,
}

/// The triangles of a compressed primitive, of which a point cloud has none, and its attributes under their glTF names.
pub(super) type Decoded = (Vec<u32>, BTreeMap<String, Floats>);

/// The content of `primitive`, if it is compressed.
pub(super) fn decode(primitive: &Primitive, accessors: &Accessors, part: &str) -> Result<Option<Decoded>, LoadError> {
    let Some(compressed) = extension::<Compressed>(&primitive.extensions, "KHR_draco_mesh_compression")? else {
        return Ok(None);
    };
    let room = accessors.files.room();
    let limits = DecodeLimits::permissive().with_max_faces(room / BYTES_A_FACE).with_max_decoded_bytes(room);
    let mut buffer = DecoderBuffer::new(accessors.view(compressed.buffer_view)?).with_limits(limits);
    let mut mesh = Mesh::new();
    let decoded = MeshDecoder::new().decode(&mut buffer, &mut mesh);
    decoded.map_err(|error| LoadError::invalid(part, format!("has Draco data that cannot be decoded: {error}")))?;

    accessors.files.reserve(mesh.num_faces() as u64 * 12, part)?;
    let indices = mesh.faces().iter().flatten().map(|point| point.0).collect();
    let mut attributes = BTreeMap::new();
    for (name, id) in compressed.attributes {
        let (Some(&accessor), Ok(id)) = (primitive.attributes.get(&name), u32::try_from(id)) else { continue };
        let accessor = find(&accessors.document.accessors, accessor, "accessor")?;
        let attribute = mesh.attribute_by_unique_id(id).filter(|attribute| attribute.num_components() > 0);
        let attribute =
            attribute.ok_or_else(|| LoadError::invalid(part, format!("has no {name} in its Draco data")))?;
        let width = usize::from(attribute.num_components());
        accessors.files.reserve((mesh.num_points() as u64).saturating_mul(4 * width as u64), part)?;
        let mut values = attribute.read_f32s(mesh.num_points(), width);
        if let Checked::Valid(component) = accessor.component_type
            && accessor.normalized
            && attribute.data_type() != DataType::Float32
        {
            normalize(&mut values, component.0);
        }
        attributes.insert(name, Floats { width, values });
    }
    Ok(Some((indices, attributes)))
}

/// What the decoder's own tables take, roughly.
const BYTES_A_FACE: u64 = 64;
