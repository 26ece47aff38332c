//! Animations as clips. A plain channel is read as the `KHR_animation_pointer` that means the same.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use glam::Vec4;

use super::accessors::Accessors;
use super::document::{AnimationSampler, Document};
use super::fixtures::{self, LENS, LIGHT};
use super::material_names::{FACTORS, MAPS, MapUse, TRANSFORM, overwrite};
use crate::load::LoadError;
use crate::scene::animation::{Clips, Form, Interpolation, Keyframes, Target};
use crate::scene::model::ModelNode;

/// What a track takes besides its keys, roughly.
const TRACK_BYTES: u64 = 256;

/// One thing that a pointer names: the part `span` of a target whose numbers at rest are `rest`.
struct Aim {
    target: Target,
    rest: Vec<f32>,
    span: Range<usize>,
}

impl Aim {
    fn whole(target: Target, rest: &[f32]) -> Self {
        Self { target, rest: rest.to_vec(), span: 0..rest.len() }
    }
}

pub(super) fn read(accessors: &Accessors, nodes: &[ModelNode], warnings: &mut Vec<String>) -> Result<Clips, LoadError> {
    let mut clips = Clips::default();
    let mut times = HashMap::default();
    let holders = Holders::new(accessors.document);
    for (place, animation) in accessors.document.animations.iter().enumerate() {
        let part = format!("animation {place}");
        clips.start_clip(animation.name.clone());
        for channel in &animation.channels {
            let target = &channel.target;
            let pointer = match (target.node, target.extensions["KHR_animation_pointer"]["pointer"].as_str()) {
                (_, Some(pointer)) => pointer.to_owned(),
                (Some(node), _) if node < nodes.len() => format!("/nodes/{node}/{}", target.path),
                // glTF allows a channel with no target, and it moves nothing.
                (None, _) => continue,
                (Some(_), _) => {
                    warnings.push(format!("{part} has a channel for no node of the file; it is left out"));
                    continue;
                }
            };
            let Some(sampler) = animation.samplers.get(channel.sampler) else {
                warnings.push(format!("{part} has no sampler {} for `{pointer:.200}`", channel.sampler));
                continue;
            };
            let Some(mut aims) = resolve(&pointer, accessors.document, nodes, &holders) else {
                warnings.push(format!("{part} changes `{pointer:.200}`, which trefoil cannot animate"));
                continue;
            };
            // A file of clips alone has no mesh to say how many morph targets there are.
            if let [Aim { target: Target::Weights(node), rest, span }] = &mut aims[..]
                && accessors.document.nodes[*node].mesh.is_none()
            {
                let keys = accessors.count(sampler.input)? * if sampler.interpolation == "CUBICSPLINE" { 3 } else { 1 };
                let targets = accessors.count(sampler.output)?.checked_div(keys).unwrap_or(0);
                accessors.files.reserve(targets as u64 * TRACK_BYTES, &part)?;
                (*rest, *span) = (vec![0.0; targets], 0..targets);
            }
            let Some(width) = aims.first().map(|aim| aim.span.len()).filter(|&width| width > 0) else { continue };
            accessors.files.reserve(aims.iter().map(|aim| TRACK_BYTES + 4 * aim.rest.len() as u64).sum(), &part)?;
            let is_rotation = matches!(aims[0].target, Target::Rotation(_));
            let fault = |fault: &str| warnings.push(format!("{part} has {fault}, for `{pointer:.200}`"));
            let keys = keyframes(sampler, (width, is_rotation), accessors, &mut times, &part, fault)?;
            let Some(keys) = keys.map(Arc::new) else {
                warnings.push(format!("{part} has too few values in accessor {} for `{pointer:.200}`", sampler.output));
                continue;
            };
            for aim in aims {
                match aim.target {
                    Target::Position(node) => clips.add_positions(node, nodes[node].node.pose.position, keys.clone()),
                    target => clips.add_track(target, &aim.rest, aim.span.start, keys.clone()),
                }
            }
        }
    }
    Ok(clips)
}

fn keyframes(
    sampler: &AnimationSampler,
    (width, is_rotation): (usize, bool),
    accessors: &Accessors,
    known_times: &mut HashMap<usize, Arc<[f32]>>,
    part: &str,
    mut fault: impl FnMut(&str),
) -> Result<Option<Keyframes>, LoadError> {
    let mut times: Arc<[f32]> = match known_times.get(&sampler.input) {
        Some(times) => times.clone(),
        None => accessors.of_width(sampler.input, 1, part)?.into(),
    };
    known_times.insert(sampler.input, times.clone());
    let interpolation = match sampler.interpolation.as_str() {
        "STEP" => Interpolation::Step,
        "CUBICSPLINE" => Interpolation::Cubic,
        _ => Interpolation::Linear,
    };
    let output = accessors.floats(sampler.output, None)?;
    let mut values = output.values;
    if output.width > width {
        values = values.chunks(output.width).flat_map(|element| &element[..width]).copied().collect();
    }
    let parts = if interpolation == Interpolation::Cubic { 3 } else { 1 };
    if values.len() / (parts * width) < times.len() {
        return Ok(None);
    }

    let value_of = |key: usize| &values[(key * parts + parts / 2) * width..][..width];
    let is_sound = |&key: &usize| times[key].is_finite() && value_of(key).iter().all(|value| value.is_finite());
    let mut order: Vec<usize> = (0..times.len()).filter(is_sound).collect();
    let is_whole = order.len() == times.len();
    if !(is_whole && times.is_sorted()) {
        fault(if is_whole { "keys out of order, which were sorted" } else { "keys with NaN, which are left out" });
        order.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
        values = order.iter().flat_map(|key| &values[key * parts * width..][..parts * width]).copied().collect();
        times = order.iter().map(|&key| times[key]).collect();
    }
    // Exporters write NaN for a tangent that they could not work out.
    values.iter_mut().filter(|value| !value.is_finite()).for_each(|value| *value = 0.0);
    if is_rotation && parts == 1 {
        // Keys that are only rounded, as bytes are, stay as they are: three.js turns between them so.
        let rotations =
            values.as_chunks_mut().0.iter_mut().filter(|key| (Vec4::from(**key).length() - 1.0).abs() > 0.01);
        rotations.for_each(|rotation| *rotation = Vec4::from(*rotation).normalize_or(Vec4::W).into());
    }
    Ok(Keyframes::new(times, values, width, interpolation))
}

/// The nodes that hold each mesh, camera and light.
struct Holders(HashMap<(&'static str, usize), Vec<usize>>);

impl Holders {
    fn new(document: &Document) -> Self {
        let mut holders = HashMap::<_, Vec<_>>::default();
        for (place, node) in document.nodes.iter().enumerate() {
            let (mesh, camera) = (node.mesh, node.camera);
            for (kind, index) in [("meshes", mesh), ("cameras", camera), ("lights", fixtures::light_of(node))] {
                index.inspect(|&index| holders.entry((kind, index)).or_default().push(place));
            }
        }
        Self(holders)
    }

    fn of(&self, kind: &'static str, index: usize) -> impl Iterator<Item = usize> {
        self.0.get(&(kind, index)).into_iter().flatten().copied()
    }
}

fn resolve(pointer: &str, document: &Document, nodes: &[ModelNode], holders: &Holders) -> Option<Vec<Aim>> {
    let pointer = pointer.strip_prefix("/extensions/KHR_lights_punctual").unwrap_or(pointer);
    let (kind, pointer) = pointer.strip_prefix('/')?.split_once('/')?;
    let (index, path) = pointer.split_once('/')?;
    let index: usize = index.parse().ok()?;
    match kind {
        "nodes" => Some(vec![in_node(index, nodes.get(index)?, path)?]),
        "meshes" if path.starts_with("weights") => {
            holders.of("meshes", index).map(|node| in_node(node, &nodes[node], path)).collect()
        }
        "materials" => in_material(index, document.materials.get(index)?, path),
        "cameras" => {
            let rest = fixtures::camera(document, index).ok()?.1;
            let (_, at) = LENS.into_iter().find(|(name, _)| path.rsplit('/').next() == Some(name))?;
            let aim = |node| Aim { span: at..at + 1, ..Aim::whole(Target::Lens(node), &rest) };
            Some(holders.of("cameras", index).map(aim).collect())
        }
        "lights" => {
            let rest = fixtures::light(document, index).ok()?.1;
            let (_, span) = LIGHT.into_iter().find(|(name, _)| name[1..] == *path)?;
            let aim = |node| Aim { span: span.clone(), ..Aim::whole(Target::Light(node), &rest) };
            Some(holders.of("lights", index).map(aim).collect())
        }
        _ => None,
    }
}

fn in_node(index: usize, node: &ModelNode, path: &str) -> Option<Aim> {
    let pose = node.node.pose;
    Some(match path {
        "translation" => Aim::whole(Target::Position(index), &pose.position.as_vec3().to_array()),
        "rotation" => Aim::whole(Target::Rotation(index), &pose.rotation),
        "scale" => Aim::whole(Target::Scale(index), &pose.scale.to_array()),
        "weights" => Aim::whole(Target::Weights(index), &node.weights),
        "extensions/KHR_node_visibility/visible" => {
            Aim::whole(Target::Visible(index), &[node.node.body.visible.into()])
        }
        _ => {
            let at = path.strip_prefix("weights/")?.parse().ok().filter(|&at| at < node.weights.len())?;
            Aim { span: at..at + 1, ..Aim::whole(Target::Weights(index), &node.weights) }
        }
    })
}

fn in_material(index: usize, material: &serde_json::Value, path: &str) -> Option<Vec<Aim>> {
    if let Some(&(place, name, form, default)) = FACTORS.iter().find(|(place, ..)| place.strip_from(path) == Some("")) {
        let mut aim = Aim::whole(Target::Material(index, name.into(), form), default);
        place.of(material).inspect(|given| overwrite(&mut aim.rest, given));
        return Some(vec![aim]);
    }
    let aims = MAPS.iter().filter_map(|map| {
        let member = map.0.strip_from(path)?.strip_prefix("/extensions/KHR_texture_transform/")?;
        let (_, span) = TRANSFORM.into_iter().find(|(name, _)| *name == member)?;
        let map = MapUse::read(material, map)?;
        let target = Target::Material(index, format!("{}Transform", map.name).into(), Form::UvTransform);
        Some(Aim { span, ..Aim::whole(target, &map.transform) })
    });
    // A texture that the material does not have is nothing to warn of.
    Some(aims.collect()).filter(|_| path.contains("/KHR_texture_transform/"))
}
