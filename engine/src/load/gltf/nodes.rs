//! Nodes, skins and scenes.

use std::sync::Arc;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use serde_json::Value;

use super::accessors::Accessors;
use super::document::{self, Document, find, index, named};
use super::fixtures;
use super::hierarchy::Hierarchy;
use super::meshes::{Mesh, set_weights};
use super::placing::{Place, steady_far_nodes};
use crate::assets::Attribute;
use crate::draws::thick_scale;
use crate::load::LoadError;
use crate::scene::model::{Instances, ModelNode, ModelScene, Skin};
use crate::scene::{FAR, Node};

/// What a node takes here and in a scene, and what a joint or a weight of a node takes when posed, roughly.
const NODE_BYTES: u64 = 1024;
const POSE_BYTES: u64 = 128;

pub(super) fn skins(accessors: &Accessors, warnings: &mut Vec<String>) -> Result<Vec<Skin>, LoadError> {
    let document = accessors.document;
    let skins = document.skins.iter().enumerate().map(|(place, skin)| {
        let joints: Vec<_> = skin.joints.iter().map(|joint| joint.value()).collect();
        joints.iter().try_for_each(|&joint| find(&document.nodes, joint, "node").map(drop))?;
        let Some(accessor) = skin.inverse_bind_matrices else {
            return Ok(Skin { inverses: vec![Affine3A::IDENTITY; joints.len()].into(), joints });
        };
        let numbers = accessors.of_width(accessor.value(), 16, format_args!("skin {place}"))?;
        if !numbers.iter().all(|number| number.is_finite()) {
            warnings
                .push(format!("skin {place} has NaN or infinity in an inverse bind matrix; the identity stands in"));
        }
        let matrices = numbers.as_chunks().0.iter().map(Mat4::from_cols_array).map(Affine3A::from_mat4);
        let inverses: Arc<[_]> = matrices.map(|it| if it.is_finite() { it } else { Affine3A::IDENTITY }).collect();
        if inverses.len() < joints.len() {
            let problem =
                format!("has {} joints, but accessor {accessor} has {} matrices", joints.len(), inverses.len());
            return Err(LoadError::invalid(format_args!("skin {place}"), problem));
        }
        Ok(Skin { joints, inverses })
    });
    skins.collect()
}

pub(super) fn scenes(document: &Document, hierarchy: &Hierarchy) -> Result<Vec<ModelScene>, LoadError> {
    if document.scenes.is_empty() {
        let roots = (0..document.nodes.len()).filter(|&node| hierarchy.parents[node].is_none()).collect();
        return Ok(vec![ModelScene { top: Node::new(), roots }]);
    }
    let scenes = document.scenes.iter().map(|scene| {
        let mut top = Node::new().named(&scene.name);
        add_extras(&mut top, &scene.extras);
        Ok(ModelScene { top, roots: hierarchy.roots(&scene.nodes)? })
    });
    scenes.collect()
}

/// The scene to show.
pub(super) fn first_scene(document: &Document, scenes: &[ModelScene], warnings: &mut Vec<String>) -> usize {
    let asked = document.scene.unwrap_or(0);
    if let Err(fault) = find(scenes, asked, "scene") {
        warnings.push(format!("{fault}; scene 0 is shown"));
        return 0;
    }
    if scenes[asked].roots.is_empty() && !document.nodes.is_empty() {
        warnings.push(format!("scene {asked} lists none of the file's nodes, so it shows nothing"));
    }
    asked
}

pub(super) fn read(
    accessors: &Accessors,
    hierarchy: Hierarchy,
    meshes: &[Mesh],
    skins: &[Skin],
    warnings: &mut Vec<String>,
) -> Result<Vec<ModelNode>, LoadError> {
    let (document, files) = (accessors.document, accessors.files);
    let (mut total, none): (_, Arc<[Node]>) = (document.nodes.len(), Arc::new([]));
    let family = hierarchy.parents.into_iter().zip(hierarchy.children);
    let nodes = document.nodes.iter().zip(family).enumerate().map(|(place, (source, (parent, children)))| {
        let part = format_args!("node {place}");
        let name = source.name.as_deref().unwrap_or("");
        let mut fault = |fault: String| warnings.push(format!("{} {fault}", named(&format!("node {place}"), name)));
        let mesh = source.mesh.map(|mesh| find(meshes, mesh, "mesh")).transpose()?;
        files.reserve(mesh.map_or(0, |mesh| mesh.bytes_a_node), part)?;
        let (instances, origin) = instances(place, source, accessors, &mut fault)?.unzip();
        let (node, primitives) = match (mesh.map(|mesh| &mesh.primitives), origin.flatten()) {
            (Some(all), Some(origin)) => (Node::new(), all.iter().map(|one| one.clone().at(origin)).collect()),
            (Some(only), _) if only.len() == 1 => (only[0].clone(), none.clone()),
            (several, _) => (Node::new(), several.unwrap_or(&none).clone()),
        };
        let node = Place::read(source, &mut fault).apply(node);
        let mut node = node.ok_or_else(|| LoadError::invalid(part, "has a transform that is not finite"))?;
        furnish(&mut node, source, document, &mut fault);

        let mut weights = mesh.map_or(Vec::new(), |mesh| mesh.weights.clone());
        set_weights(&mut weights, &source.weights, &mut fault);
        let needed = mesh.map_or(0, |mesh| mesh.joints);
        let skin = source.skin.filter(|_| needed > 0);
        let joints = skin.map(|skin| find(skins, skin, "skin")).transpose()?.map(|skin| skin.joints.len());
        if let Some(joints) = joints.filter(|&joints| joints < needed) {
            return Err(LoadError::invalid(
                part,
                format!("has a mesh that uses joint {}, and a skin of {joints}", needed - 1),
            ));
        }
        total += primitives.len();
        files.limits.check_nodes(total)?;
        let posed = joints.unwrap_or(0) + weights.len();
        files.reserve((1 + primitives.len() as u64) * NODE_BYTES + posed as u64 * POSE_BYTES, part)?;
        let instanced = mesh.filter(|_| instances.is_some()).into_iter().flat_map(|mesh| &*mesh.primitives);
        for (geometry, _) in instanced.filter_map(|primitive| primitive.body.mesh.as_ref()) {
            files.reserve_instanced(geometry, part)?;
        }
        let camera = source.camera.filter(|_| node.body.attached.as_ref().is_some_and(|it| it.camera.is_some()));
        Ok(ModelNode { node, primitives, parent, children, skin, weights, instances, camera })
    });
    let mut nodes = nodes.collect::<Result<Vec<_>, _>>()?;
    steady_far_nodes(&mut nodes, skins, document);
    Ok(nodes)
}

/// Gives it its name, extras, camera and light.
fn furnish(node: &mut Node, source: &document::Node, document: &Document, mut fault: impl FnMut(String)) {
    let mesh = source.mesh.and_then(|mesh| document.meshes.get(mesh));
    node.body.name =
        source.name.as_deref().or(mesh.map(|mesh| &*mesh.name)).filter(|name| !name.is_empty()).map(Into::into);
    node.body.visible = source.extensions["KHR_node_visibility"]["visible"] != false;
    // Only the top of a model orders what is below it, so that a render order set there reaches every mesh.
    node.body.is_group = false;
    mesh.inspect(|mesh| add_extras(node, &mesh.extras));
    if let Some(extras) = source.extras.as_ref().and_then(|text| serde_json::from_str(text.get()).ok()) {
        add_extras(node, &extras);
    }
    match source.camera.map(|camera| fixtures::camera(document, camera)) {
        Some(Ok((camera, _))) => node.body.attach().camera = Some(camera),
        Some(Err(error)) => fault(format!("goes without its camera, as {error}")),
        None => {}
    }
    match fixtures::light_of(source).map(|light| fixtures::light(document, light)) {
        Some(Ok((light, _))) => node.body.attach().lamp = Node::from(light).body.attach().lamp.take(),
        Some(Err(error)) => fault(format!("goes without its light, as {error}")),
        None => {}
    }
}

/// Members of objects join; anything else replaces what was there.
fn add_extras(node: &mut Node, extras: &Value) {
    if !extras.is_null() {
        match (Arc::make_mut(node.body.attach().extras.get_or_insert_default()), extras) {
            (Value::Object(known), Value::Object(more)) => known.extend(more.clone()),
            (known, _) => *known = extras.clone(),
        }
    }
}

/// Instances that are far from their node are given from a point among them, since the GPU adds them up in floats.
type Instanced = (Box<Instances>, Option<Vec3>);

/// `EXT_mesh_gpu_instancing`.
fn instances(
    place: usize,
    source: &document::Node,
    accessors: &Accessors,
    fault: impl FnOnce(String),
) -> Result<Option<Instanced>, LoadError> {
    let named = &source.extensions["EXT_mesh_gpu_instancing"]["attributes"];
    let read = |name: &str, width| {
        let role = format_args!("the instances' {name} in node {place}");
        index(&named[name]).map(|accessor| accessors.of_width(accessor, width, role)).transpose()
    };
    let (positions, rotations, scales) = (read("TRANSLATION", 3)?, read("ROTATION", 4)?, read("SCALE", 3)?);
    let counts =
        [(&positions, 3), (&rotations, 4), (&scales, 3)].map(|(numbers, width)| Some(numbers.as_ref()?.len() / width));
    let Some(count) = counts.into_iter().flatten().min() else { return Ok(None) };
    accessors.files.reserve(count as u64 * size_of::<Mat4>() as u64, format_args!("node {place}"))?;
    let origin = positions.as_ref().and_then(|numbers| numbers.first_chunk()).map(|&first| Vec3::from(first));
    let origin = origin.filter(|origin| origin.is_finite() && f64::from(origin.length()) > FAR);
    let matrices = (0..count).map(|at| {
        let vector = |numbers: &Vec<f32>| Vec3::from_slice(&numbers[3 * at..]);
        let turn =
            rotations.as_ref().map_or(Vec4::W, |numbers| Vec4::from_slice(&numbers[4 * at..]).normalize_or(Vec4::W));
        let (scale, position) =
            (scales.as_ref().map_or(Vec3::ONE, vector), positions.as_ref().map_or(Vec3::ZERO, vector));
        Mat4::from_scale_rotation_translation(
            thick_scale(scale),
            Quat::from_vec4(turn),
            position - origin.unwrap_or_default(),
        )
    });
    let mut matrices: Vec<Mat4> = matrices.collect();
    if !matrices.iter().all(Mat4::is_finite) {
        fault("has instances with NaN or infinity in their transforms; they are left out".into());
        matrices.iter_mut().filter(|matrix| !matrix.is_finite()).for_each(|it| *it = Mat4::from_diagonal(Vec4::W));
    }
    let colors = index(&named["_COLOR_0"]).map(|accessor| accessors.floats(accessor, None)).transpose()?;
    let colors = colors.filter(|colors| colors.width <= 4 && colors.count() >= count);
    let colors = colors.map(|colors| Attribute::flat(&colors.values, colors.width));
    Ok(Some((Box::new(Instances { matrices: matrices.into(), colors }), origin)))
}
