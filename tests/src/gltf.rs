//! Writes small glTF files.

use base64::Engine;
use serde_json::{Value, json};
use trefoil::{Image, Model};

/// A glTF document whose one buffer grows as it is given numbers.
#[derive(Clone)]
pub struct Gltf {
    /// Everything but the buffer.
    pub json: Value,
    binary: Vec<u8>,
}

impl Gltf {
    /// A square from (-1, -1) to (1, 1) that faces +Z, as node 0 (`square`), mesh 0 and material 0.
    /// Its UVs start at the top left, as glTF's do.
    pub fn square() -> Self {
        let mut file = Self { json: json!({ "asset": { "version": "2.0" }, "materials": [{}] }), binary: Vec::new() };
        let attributes = json!({
            "POSITION": file.floats("VEC3", &[-1.0, -1.0, 0.0, 1.0, -1.0, 0.0, -1.0, 1.0, 0.0, 1.0, 1.0, 0.0]),
            "NORMAL": file.floats("VEC3", &[0.0, 0.0, 1.0].repeat(4)),
            "TEXCOORD_0": file.floats("VEC2", &[0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0]),
        });
        let indices = file.accessor(5121, "SCALAR", 6, &[0, 1, 2, 2, 1, 3]);
        file.push("meshes", json!({ "primitives": [{ "attributes": attributes, "indices": indices, "material": 0 }] }));
        file.push("nodes", json!({ "name": "square", "mesh": 0 }));
        file
    }

    /// The [square](Self::square), with its top edge on the joint `tip` (node 2), and these clips of one second:
    /// `Lift` raises that joint by 2, and `Widen` blends in the morph target `wide`, which moves the right edge by 2.
    pub fn flag() -> Self {
        let mut file = Self::square();
        file.primitive()["attributes"]["JOINTS_0"] = file.accessor(5121, "VEC4", 4, &[0, 1, 0, 0].repeat(4)).into();
        let weights = [[1.0, 0.0, 0.0, 0.0].repeat(2), [0.0, 1.0, 0.0, 0.0].repeat(2)].concat();
        file.primitive()["attributes"]["WEIGHTS_0"] = file.floats("VEC4", &weights).into();
        let wide = file.floats("VEC3", &[0.0, 0.0, 0.0, 2.0, 0.0, 0.0].repeat(2));
        file.primitive()["targets"] = json!([{ "POSITION": wide }]);
        file.json["meshes"][0]["extras"] = json!({ "targetNames": ["wide"] });
        file.json["nodes"][0]["skin"] = 0.into();
        file.push("nodes", json!({ "name": "base", "children": [2] }));
        file.push("nodes", json!({ "name": "tip" }));
        file.push("skins", json!({ "joints": [1, 2] }));
        file.clip("Lift", "/nodes/2/translation", "VEC3", &[0.0, 0.0, 0.0, 0.0, 2.0, 0.0]);
        file.clip("Widen", "/nodes/0/weights", "SCALAR", &[0.0, 1.0]);
        file
    }

    /// Adds to a list at the top of the document, and returns the new index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let index = self.json[list].as_array().map_or(0, Vec::len);
        let items = self.json.as_object_mut().expect("an object").entry(list).or_insert(json!([]));
        items.as_array_mut().expect("a list").push(item);
        index
    }

    /// The first primitive of the first mesh.
    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Adds a buffer view.
    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// Adds an accessor with a view of its own.
    pub fn accessor(&mut self, component: u32, shape: &str, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "type": shape, "count": count }))
    }

    /// Adds an accessor of floats; `shape` is `SCALAR`, `VEC3` and so on.
    pub fn floats(&mut self, shape: &str, numbers: &[f32]) -> usize {
        let width = match shape {
            "MAT4" => 16,
            _ => shape.strip_prefix("VEC").map_or(1, |width| width.parse().expect("a width")),
        };
        self.accessor(5126, shape, numbers.len() / width, &Vec::from_iter(numbers.iter().flat_map(|n| n.to_le_bytes())))
    }

    /// Adds an unfiltered texture of a PNG.
    pub fn texture(&mut self, image: &Image) -> usize {
        let view = self.view(&image.to_png().expect("a PNG"));
        let source = self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        let sampler = self.push("samplers", json!({ "magFilter": 9728, "minFilter": 9728 }));
        self.push("textures", json!({ "source": source, "sampler": sampler }))
    }

    /// Adds a clip that takes what `pointer` names from one value to another in a second.
    pub fn clip(&mut self, name: &str, pointer: &str, shape: &str, values: &[f32]) -> usize {
        let sampler = json!({ "input": self.floats("SCALAR", &[0.0, 1.0]), "output": self.floats(shape, values) });
        let target = match pointer.split('/').collect::<Vec<_>>()[..] {
            ["", "nodes", node, path] => json!({ "node": node.parse::<usize>().expect("an index"), "path": path }),
            _ => json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } }),
        };
        self.push(
            "animations",
            json!({ "name": name, "samplers": [sampler], "channels": [{ "sampler": 0, "target": target }] }),
        )
    }

    /// As a `.gltf` with a data URI.
    pub fn text(&self) -> Vec<u8> {
        let uri =
            format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(&self.binary));
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.binary.len(), "uri": uri }]);
        json.to_string().into_bytes()
    }

    /// As a `.glb`.
    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.binary.len()), word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }

    /// Loads it, which must work.
    pub fn model(&self) -> Model {
        Model::from_bytes(&self.glb()).unwrap_or_else(|error| panic!("{error}"))
    }
}
