//! Primitives as geometries, and as nodes that wear materials.

use std::sync::Arc;

use foldhash::HashMap;
use glam::Mat3;
use serde_json::Value;

use super::accessors::{Accessors, Floats};
use super::document::{self, index, named};
use super::material_names::MapUse;
use super::materials::{Materials, Wearer};
use super::vertices::Vertices;
use crate::assets::{Attribute, Geometry, GeometryData, Indices, MorphTarget, Primitive, Sphere};
use crate::load::LoadError;
use crate::scene::Node;
use crate::scene::animation::uv_matrix;
use crate::scene::deform::is_see_through;
use crate::scene::model::{Finish, Part, Spares};

/// What a vertex of a morph target takes in its texture, at most.
const MORPH_BYTES: u64 = 64;
/// How much larger JSON is as values than as text, roughly.
const JSON_GROWTH: usize = 16;

/// A primitive, before it has a material.
pub(super) struct Shape {
    geometry: Geometry,
    wearer: Wearer,
    /// One more than the highest joint that moves any vertex.
    joints: usize,
    is_rearranged: bool,
    warnings: Vec<String>,
}

pub(super) struct Mesh {
    pub primitives: Arc<[Node]>,
    /// One for each morph target.
    pub weights: Vec<f32>,
    pub joints: usize,
    /// What each node that shows it takes a copy of, roughly.
    pub bytes_a_node: u64,
}

/// Each variant that a primitive has a material for, with that material.
fn variants(primitive: &document::Primitive) -> impl Iterator<Item = (usize, usize)> {
    let mappings = primitive.extensions.get("KHR_materials_variants").and_then(|all| all["mappings"].as_array());
    mappings.into_iter().flatten().flat_map(|mapping| {
        let variants = mapping["variants"].as_array().into_iter().flatten();
        variants.filter_map(|variant| index(variant).zip(index(&mapping["material"])))
    })
}

impl Shape {
    pub fn read(mesh: usize, primitive: usize, accessors: &Accessors) -> Result<Option<Self>, LoadError> {
        let (document, files) = (accessors.document, accessors.files);
        let part = format!("primitive {primitive} of mesh {mesh}");
        let (mesh, source) = (&document.meshes[mesh], &document.meshes[mesh].primitives[primitive]);
        let Some(mut vertices) = Vertices::read(source, accessors, &part)? else { return Ok(None) };

        let worn = || source.material.into_iter().chain(variants(source).map(|(_, material)| material));
        let worn = || worn().filter_map(|material| document.materials.get(material));
        let normal_map = worn().find_map(MapUse::for_tangents);
        let (uv_set, transform) =
            normal_map.as_ref().map_or((0, Mat3::IDENTITY), |map| (map.uv_set, uv_matrix(&map.transform)));
        let is_surface = vertices.primitive == Primitive::Triangles;
        let lacks = |vertices: &Vertices, name: &str| is_surface && !vertices.attributes.contains_key(name);
        if let Some(map) =
            worn().flat_map(MapUse::all).find(|map| lacks(&vertices, &format!("TEXCOORD_{}", map.uv_set)))
        {
            let instead = if lacks(&vertices, "TEXCOORD_0") { "one pixel of it shows" } else { "TEXCOORD_0 stands in" };
            vertices.faults.push(format!("has no TEXCOORD_{} for its `{}`; {instead}", map.uv_set, map.name));
        }
        if vertices.targets.iter().flat_map(|target| target.keys()).any(|name| name.starts_with("TEXCOORD")) {
            vertices.faults.push("has morph targets that change its UVs; those changes are left out".into());
        }
        if is_surface {
            vertices.mend_normals();
        }
        let lacks_normals = lacks(&vertices, "NORMAL");
        if lacks_normals {
            vertices.add_flat_normals(files, &part)?;
        }
        if is_surface {
            // Tangents that no map reads are mended only for users' shaders, and are no fault of the model's.
            let faults = vertices.faults.len();
            vertices.mend_tangents(uv_set, transform, files, &part)?;
            if normal_map.is_none() {
                vertices.faults.truncate(faults);
            }
        }
        let made_tangents = normal_map.is_some() && lacks(&vertices, "TANGENT");
        if made_tangents {
            vertices.add_tangents(uv_set, transform, files, &part)?;
        } else if normal_map.is_none() {
            vertices.targets.iter_mut().for_each(|target| _ = target.remove("TANGENT"));
        }
        let morphed = (vertices.positions().count() as u64).saturating_mul(vertices.targets.len() as u64);
        files.reserve(morphed.saturating_mul(MORPH_BYTES), &part)?;

        let has = |name: &str| vertices.attributes.contains_key(name);
        let wearer = Wearer {
            primitive: vertices.primitive,
            vertex_colors: has("COLOR_0"),
            // Faces that a skin has bent are flat only if shaded from the slope.
            flat: lacks_normals && normal_map.is_none(),
            made_tangents,
            uv_sets: ["TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3"].map(has),
        };
        let (joints, is_rearranged) = (vertices.joints_needed(), vertices.is_rearranged);
        let warnings = vertices.faults.iter().map(|fault| format!("{} {fault}", named(&part, &mesh.name))).collect();
        // Early VRM files name the targets in their primitives.
        let extras =
            [&mesh.extras, &source.extras].into_iter().chain(mesh.primitives.first().map(|first| &first.extras));
        let names = extras.map(|extras| &extras["targetNames"]).find(|names| names[0].is_string());
        let geometry = geometry(vertices, names.unwrap_or(&Value::Null));
        Ok(Some(Self { geometry, wearer, joints, is_rearranged, warnings }))
    }
}

/// Whole lists of vertices, by the accessors of their positions, joints and weights.
type Wholes = HashMap<Vec<usize>, Option<Geometry>>;

/// three.js orders a blended primitive by all the vertices that it could use, in the file's order. So primitives that
/// share their vertices, as those of an avatar do, are drawn in the order in which the file lists them.
fn whole(source: &document::Primitive, accessors: &Accessors, known: &mut Wholes) -> Option<Geometry> {
    let mut attributes = source.attributes.clone();
    attributes.retain(|name, _| ["POSITION", "JOINTS_0", "WEIGHTS_0"].contains(&name.as_str()));
    let whole = known.entry(attributes.values().copied().collect()).or_insert_with(|| {
        let points = document::Primitive { attributes, mode: Some(0), ..Default::default() };
        Some(geometry(Vertices::read(&points, accessors, "").ok()??, &Value::Null))
    });
    whole.clone().filter(|_| !source.extensions.contains_key("KHR_draco_mesh_compression"))
}

/// Moves the middle of a geometry's sphere, by which it is ordered, to that of `whole`.
fn center_on(geometry: &Geometry, whole: &Geometry) {
    let (own, center) = (geometry.data().derived().sphere, whole.data().derived().sphere.center());
    let sphere = Sphere::new(center.into(), own.radius() + own.center().distance(center));
    geometry.edit(|data| data.given_sphere = Some(sphere));
}

fn geometry(vertices: Vertices, target_names: &Value) -> Geometry {
    let attribute = |floats: Floats| Attribute::flat(&floats.values, floats.width);
    let mut data = GeometryData::default();
    (data.primitive, data.indices) = (vertices.primitive, vertices.indices.map(Indices::new));
    for (name, floats) in vertices.attributes {
        let attribute = attribute(floats);
        if name.starts_with('_') {
            data.set_attribute(&name, attribute.clone());
        }
        data.set_attribute(&shader_name(&name), attribute);
    }
    for (place, changes) in vertices.targets.into_iter().enumerate() {
        let name = target_names[place].as_str().map_or_else(|| place.to_string(), str::to_owned);
        let mut target = MorphTarget { name, ..MorphTarget::default() };
        for (name, floats) in changes {
            if let Some(changes) = target.changes_to(&shader_name(&name)) {
                *changes = Some(attribute(floats));
            }
        }
        data.morph_targets.push(target);
    }
    Geometry::from_data(data)
}

/// What three.js calls an attribute.
fn shader_name(name: &str) -> String {
    match (name, name.strip_prefix("TEXCOORD_")) {
        (_, Some("0")) => "uv".into(),
        (_, Some(set)) => format!("uv{set}"),
        ("COLOR_0", _) => "color".into(),
        ("JOINTS_0", _) => "skinIndex".into(),
        ("WEIGHTS_0", _) => "skinWeight".into(),
        ("JOINTS_1", _) => "skinIndex1".into(),
        ("WEIGHTS_1", _) => "skinWeight1".into(),
        _ => name.to_lowercase(),
    }
}

/// `shapes` has one entry for each primitive of each mesh, in order.
pub(super) fn read(
    accessors: &Accessors,
    shapes: Vec<Option<Shape>>,
    materials: &mut Materials,
    warnings: &mut Vec<String>,
) -> Result<Vec<Mesh>, LoadError> {
    let (mut shapes, spares) = (shapes.into_iter(), Arc::<Spares>::default());
    let mut wholes = Wholes::default();
    let meshes = accessors.document.meshes.iter().enumerate().map(|(place, mesh)| {
        let part = || named(&format!("mesh {place}"), &mesh.name);
        let name: Arc<str> = mesh.name.as_str().into();
        let (mut primitives, mut joints) = (Vec::new(), 0);
        for (source, shape) in mesh.primitives.iter().zip(&mut shapes) {
            let Some(shape) = shape else {
                warnings.push(format!("{} has a primitive with no POSITION; it is left out", part()));
                continue;
            };
            warnings.extend(shape.warnings);
            let mut finishes = vec![materials.get(source.material, shape.wearer)?];
            for (variant, material) in variants(source) {
                finishes.push(Finish { variant: Some(variant), ..materials.get(Some(material), shape.wearer)? });
            }
            let mut node = Node::mesh(&shape.geometry, &finishes[0].material);
            let attached = node.body.attach();
            if shape.is_rearranged && finishes.iter().any(|finish| is_see_through(&finish.material)) {
                attached.sorted_as = whole(source, accessors, &mut wholes);
                attached.sorted_as.iter().for_each(|whole| center_on(&shape.geometry, whole));
            }
            attached.extras = Some(&source.extras).filter(|extras| !extras.is_null()).cloned().map(Arc::new);
            attached.part =
                Some(Box::new(Part { mesh_name: name.clone(), finishes, chosen: 0, spares: spares.clone() }));
            primitives.push(node);
            joints = joints.max(shape.joints);
        }
        let extras = mesh.primitives.iter().map(|primitive| &primitive.extras).chain([&mesh.extras]);
        let text: usize = extras.filter(|extras| !extras.is_null()).map(|extras| extras.to_string().len()).sum();
        let finishes = mesh.primitives.iter().flat_map(variants).count();
        let bytes_a_node = (name.len() + text * JSON_GROWTH + finishes * size_of::<Finish>()) as u64;
        let mut weights = vec![0.0; mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0)];
        set_weights(&mut weights, &mesh.weights, |fault| warnings.push(format!("{} {fault}", part())));
        Ok(Mesh { primitives: primitives.into(), weights, joints, bytes_a_node })
    });
    meshes.collect()
}

/// Replaces morph weights by as many as are `given`.
pub(super) fn set_weights(weights: &mut [f32], given: &[Value], fault: impl FnOnce(String)) {
    let number = |given: &Value| given.as_f64().map(|number| number as f32).filter(|number| number.is_finite());
    weights.iter_mut().zip(given).for_each(|(weight, given)| *weight = number(given).unwrap_or(0.0));
    if given.iter().any(|given| number(given).is_none()) {
        fault("has what is no number in its weights; 0 stands in".into());
    }
}
