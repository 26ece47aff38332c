//! Packs the parts, their materials and the leather's grain as binary glTF.

use std::error::Error;

use serde_json::{Value, json};
use trefoil::prelude::*;

use crate::binary::Binary;
use crate::mesh::Mesh;
use crate::parts::{Finish, Part};

/// The width of the grain's picture on the leather, and the pebbles across it.
const TILE: f32 = 0.24;
const PEBBLES: i32 = 16;

const BYTE: u32 = 5120;
const SHORT: u32 = 5122;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

/// In the order of [`Finish`].
fn materials() -> [Value; 11] {
    let plain = |name: &str, color: u32, metallic: f32, roughness: f32| {
        let color = Vec3::from(Color::hex(color)).extend(1.0).to_array();
        let values = json!({ "baseColorFactor": color, "metallicFactor": metallic, "roughnessFactor": roughness });
        json!({ "name": name, "pbrMetallicRoughness": values })
    };
    let coated = |name: &str, color: u32, nanometres: f32| {
        let mut glass = plain(name, color, 1.0, 0.05);
        let film =
            json!({ "iridescenceFactor": 0.7, "iridescenceIor": 1.45, "iridescenceThicknessMaximum": nanometres });
        glass["extensions"] = json!({ "KHR_materials_iridescence": film });
        glass
    };
    let (mut leather, mut glass) = (plain("leather", 0x70422c, 0.0, 0.42), coated("glass", 0x586090, 330.0));
    leather["normalTexture"] = json!({ "index": 0, "scale": 0.7 });
    glass["pbrMetallicRoughness"]["baseColorFactor"][3] = json!(0.9);
    glass["alphaMode"] = json!("BLEND");
    [
        plain("satin", 0xdcdad6, 1.0, 0.3),
        plain("polished", 0xeeeeee, 1.0, 0.14),
        plain("brass", 0xe0b068, 1.0, 0.28),
        leather,
        plain("black", 0x19191b, 0.0, 0.33),
        plain("ink", 0x0a0a0a, 0.0, 0.9),
        plain("white", 0xffffff, 0.0, 0.8),
        plain("red", 0xc8201a, 0.0, 0.25),
        plain("window", 0x28323e, 1.0, 0.05),
        coated("coating", 0x406070, 260.0),
        glass,
    ]
}

/// A normal map of pebbles that repeats, as a PNG.
fn grain() -> Result<Vec<u8>, Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(35);
    let middles: Vec<_> = (0..PEBBLES * PEBBLES).map(|_| vec2(random.f32(), random.f32())).collect();
    let height = |at: Vec2| {
        let cells = (0..25).map(|near| at.floor().as_ivec2() + trefoil::glam::ivec2(near % 5 - 2, near / 5 - 2));
        let middle = |x: i32, y: i32| middles[(x.rem_euclid(PEBBLES) + PEBBLES * y.rem_euclid(PEBBLES)) as usize];
        let mut away: Vec<_> = cells.map(|cell| at.distance(cell.as_vec2() + middle(cell.x, cell.y))).collect();
        away.sort_by(f32::total_cmp);
        1.0 - (-4.0 * (away[1] - away[0])).exp()
    };
    let picture = image::RgbImage::from_fn(128, 128, |x, y| {
        let at = vec2(x as f32, y as f32) * PEBBLES as f32 / 128.0;
        let [across, down] = Vec2::AXES.map(|axis| height(at + 0.08 * axis) - height(at - 0.08 * axis));
        image::Rgb((vec3(-across, down, 0.9).normalize() * 127.0 + 128.0).to_array().map(|level| level as u8))
    });
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    Ok(png.into_inner())
}

impl Binary {
    /// Vectors from -1 to 1 as whole numbers, each padded to four.
    fn quantised<T: bytemuck::Pod>(&mut self, vectors: &[T], component: u32) -> usize {
        let accessor = self.accessor(vectors, "VEC3", component);
        self.accessors[accessor]["normalized"] = json!(true);
        self.views.last_mut().expect("an accessor has a view")["byteStride"] = json!(size_of::<T>());
        accessor
    }

    fn primitive(&mut self, finish: Finish, mesh: &Mesh) -> Value {
        let short = |point: Vec3| (point * 32767.0).round().extend(0.0).to_array().map(|level| level as i16);
        let byte = |normal: Vec3| (normal * 127.0).round().extend(0.0).to_array().map(|level| level as i8);
        let bounds = trefoil::Bounds::around(mesh.positions.iter().copied()).expect("a mesh has vertices");
        assert!(bounds.min.min_element() >= -1.0 && bounds.max.max_element() <= 1.0, "a part is too large to quantise");
        let positions = self.quantised(&Vec::from_iter(mesh.positions.iter().copied().map(short)), SHORT);
        self.accessors[positions]["min"] = json!(short(bounds.min)[..3]);
        self.accessors[positions]["max"] = json!(short(bounds.max)[..3]);
        let normals = self.quantised(&Vec::from_iter(mesh.normals.iter().copied().map(byte)), BYTE);
        let mut attributes = json!({ "POSITION": positions, "NORMAL": normals });
        if finish == Finish::Leather {
            let uvs = Vec::from_iter(mesh.uvs.iter().map(|uv| uv / TILE));
            attributes["TEXCOORD_0"] = json!(self.accessor(&uvs, "VEC2", FLOAT));
        }
        let indices = Vec::from_iter(mesh.indices.iter().map(|&index| u16::try_from(index).expect("a mesh is small")));
        let indices = self.accessor(&indices, "SCALAR", UNSIGNED_SHORT);
        json!({ "attributes": attributes, "indices": indices, "material": finish as usize })
    }

    /// With one primitive for each finish.
    fn mesh(&mut self, part: &Part) -> Value {
        let mut meshes: Vec<_> = part.meshes.iter().collect();
        meshes.sort_by_key(|(finish, _)| *finish as usize);
        let primitives = meshes.chunk_by(|a, b| a.0 == b.0).map(|alike| {
            let mut whole = Mesh::default();
            alike.iter().for_each(|(_, mesh)| whole.add(mesh));
            self.primitive(alike[0].0, &whole)
        });
        json!({ "primitives": Vec::from_iter(primitives) })
    }
}

pub fn encode(parts: &[Part]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut binary = Binary::default();
    let meshes: Vec<_> = parts.iter().map(|part| binary.mesh(part)).collect();
    let node =
        |(mesh, part): (usize, &Part)| json!({ "name": part.name, "translation": part.place.to_array(), "mesh": mesh });
    let picture = binary.view(&grain()?);
    let document = json!({
        "asset": { "version": "2.0", "generator": "trefoil" },
        "extensionsUsed": ["KHR_mesh_quantization", "KHR_materials_iridescence"],
        "extensionsRequired": ["KHR_mesh_quantization"],
        "scene": 0,
        "scenes": [{ "name": "rangefinder", "nodes": Vec::from_iter(0..parts.len()) }],
        "nodes": Vec::from_iter(parts.iter().enumerate().map(node)),
        "meshes": meshes,
        "materials": materials(),
        "textures": [{ "source": 0 }],
        "images": [{ "bufferView": picture, "mimeType": "image/png" }],
    });
    Ok(binary.into_file(document))
}
