//! Packs the character as binary glTF.

use std::f32::consts::TAU;

use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use crate::binary::Binary;
use crate::body::Body;
use crate::clips::{CLIPS, Clip};
use crate::skeleton::{JOINTS, joint, place};

const KEYS_A_SECOND: f32 = 30.0;
const BYTE: u32 = 5121;
const SHORT: u32 = 5123;
const FLOAT: u32 = 5126;
/// The joints are the first nodes, and the mesh is the next.
const MESH_NODE: usize = JOINTS.len();

impl Binary {
    fn bounded(&mut self, accessor: usize, min: &[f32], max: &[f32]) -> usize {
        (self.accessors[accessor]["min"], self.accessors[accessor]["max"]) = (json!(min), json!(max));
        accessor
    }

    fn positions(&mut self, points: &[Vec3]) -> usize {
        let accessor = self.accessor(points, "VEC3", FLOAT);
        let (min, max) = points.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &p| (min.min(p), max.max(p)));
        self.bounded(accessor, &min.to_array(), &max.to_array())
    }

    fn animation(&mut self, clip: &Clip) -> Value {
        let steps = (clip.seconds * KEYS_A_SECOND).round() as usize;
        let times: Vec<f32> = (0..=steps).map(|step| step as f32 / steps as f32 * clip.seconds).collect();
        let poses: Vec<_> = times.iter().map(|time| (clip.pose)(time / clip.seconds * TAU)).collect();
        let input = self.accessor(&times, "SCALAR", FLOAT);
        self.bounded(input, &[0.0], &[clip.seconds]);

        let hips: Vec<_> = poses.iter().map(|pose| place("hips") + pose.hips_shift).collect();
        let blinks: Vec<_> = poses.iter().map(|pose| pose.blink).collect();
        let mut tracks = vec![
            (joint("hips"), "translation", self.accessor(&hips, "VEC3", FLOAT)),
            (MESH_NODE, "weights", self.accessor(&blinks, "SCALAR", FLOAT)),
        ];
        for joint in 0..JOINTS.len() {
            let turns: Vec<_> = poses.iter().map(|pose| pose.turns[joint]).collect();
            tracks.push((joint, "rotation", self.accessor(&turns, "VEC4", FLOAT)));
        }
        let (channels, samplers): (Vec<_>, Vec<_>) = (0..)
            .zip(tracks)
            .map(|(sampler, (node, path, output))| {
                let channel = json!({ "sampler": sampler, "target": { "node": node, "path": path } });
                (channel, json!({ "input": input, "output": output }))
            })
            .unzip();
        json!({ "name": clip.name, "channels": channels, "samplers": samplers })
    }
}

fn nodes() -> Vec<Value> {
    let joints = JOINTS.iter().map(|&(name, parent, position)| {
        let offset = if parent.is_empty() { position } else { position - place(parent) };
        let mut node = json!({ "name": name, "translation": offset.to_array() });
        let children: Vec<_> = (0..JOINTS.len()).filter(|&child| JOINTS[child].1 == name).collect();
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        node
    });
    joints.chain([json!({ "name": "body", "mesh": 0, "skin": 0 })]).collect()
}

pub fn encode(body: &Body, palette: &[u8]) -> Vec<u8> {
    let mut binary = Binary::default();
    let primitive = json!({
        "attributes": {
            "POSITION": binary.positions(&body.positions),
            "NORMAL": binary.accessor(&body.normals, "VEC3", FLOAT),
            "TEXCOORD_0": binary.accessor(&body.uvs, "VEC2", FLOAT),
            "JOINTS_0": binary.accessor(&body.joints, "VEC4", BYTE),
            "WEIGHTS_0": binary.accessor(&body.weights, "VEC4", FLOAT),
        },
        "targets": [{ "POSITION": binary.positions(&body.blink) }],
        "indices": binary.accessor(&body.indices, "SCALAR", SHORT),
        "material": 0,
    });
    let unbind = binary.accessor(&JOINTS.map(|joint| Mat4::from_translation(-joint.2)), "MAT4", FLOAT);
    let animations: Vec<_> = CLIPS.iter().map(|clip| binary.animation(clip)).collect();
    let picture = binary.view(palette);
    let fur = json!({ "baseColorTexture": { "index": 0 }, "metallicFactor": 0, "roughnessFactor": 0.8 });
    let document = json!({
        "asset": { "version": "2.0", "generator": "trefoil" },
        "scene": 0,
        "scenes": [{ "name": "red panda", "nodes": [0, MESH_NODE] }],
        "nodes": nodes(),
        "meshes": [{ "primitives": [primitive], "extras": { "targetNames": ["blink"] } }],
        "skins": [{ "joints": Vec::from_iter(0..JOINTS.len()), "inverseBindMatrices": unbind }],
        "animations": animations,
        "materials": [{ "name": "fur", "pbrMetallicRoughness": fur }],
        "textures": [{ "source": 0, "sampler": 0 }],
        "samplers": [{ "minFilter": 9729, "wrapS": 33071, "wrapT": 33071 }],
        "images": [{ "bufferView": picture, "mimeType": "image/png" }],
    });
    binary.into_file(document)
}
