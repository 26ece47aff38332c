//! Our tangents against those of a port of the reference MikkTSpace code.

use serde_json::json;
use trefoil::prelude::*;
use trefoil_tests::gltf::Gltf;

use super::{first_mesh, staged};

/// Position, normal and UV at each corner of each triangle, and the tangents that the reference gives them.
struct Corners(Vec<[Vec4; 3]>, Vec<Vec4>);

impl bevy_mikktspace::Geometry for Corners {
    fn num_faces(&self) -> usize {
        self.0.len() / 3
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0[3 * face + corner][0].truncate().into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0[3 * face + corner][1].truncate().into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.0[3 * face + corner][2];
        [uv.x, -uv.y]
    }

    fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, face: usize, corner: usize) {
        self.1[3 * face + corner] = space.unwrap().tangent_encoded().into();
    }
}

fn at_corners(geometry: &Geometry, name: &str) -> Vec<Vec4> {
    let attribute = geometry.attribute(name).unwrap();
    let all = geometry.indices().unwrap_or_else(|| (0..attribute.len() as u32).collect());
    all.into_iter().map(|index| attribute.get(index as usize).unwrap()).collect()
}

#[test]
fn generated_tangents_are_mikktspace() {
    let plain: fn(Vec2) -> Vec2 = |uv| uv;
    let mirrored: fn(Vec2) -> Vec2 = |uv| vec2((uv.x - 0.5).abs(), uv.y);
    let crumpled: fn(Vec2) -> Vec2 = |uv| uv + 0.1 * vec2((37.0 * uv.y + 91.0 * uv.x).sin(), (53.0 * uv.x).cos());
    for (shape, geometry) in [Geometry::sphere(1.0), Geometry::torus(1.0, 0.4), Geometry::cube(1.0)].iter().enumerate()
    {
        for (mapping, unwrap) in
            [plain, mirrored, crumpled].into_iter().enumerate().take(if shape == 2 { 1 } else { 3 })
        {
            let numbers = |name, width| {
                let items = Vec::from_iter(geometry.attribute(name).unwrap().iter());
                let item = |item: &Vec4| {
                    if width == 2 {
                        unwrap(vec2(item.x, item.y)).to_array().to_vec()
                    } else {
                        item.truncate().to_array().to_vec()
                    }
                };
                Vec::from_iter(items.iter().flat_map(item))
            };
            let mut file = Gltf::square();
            let indices = Vec::from_iter(geometry.indices().unwrap().into_iter().flat_map(u32::to_le_bytes));
            file.primitive()["indices"] = file.accessor(5125, "SCALAR", indices.len() / 4, &indices).into();
            file.primitive()["attributes"] = json!({
                "POSITION": file.floats("VEC3", &numbers("position", 3)),
                "NORMAL": file.floats("VEC3", &numbers("normal", 3)),
                "TEXCOORD_0": file.floats("VEC2", &numbers("uv", 2)),
            });
            file.json["materials"][0]["normalTexture"] =
                json!({ "index": file.texture(&Image::new(1, 1, vec![9; 4]).unwrap()) });
            let (scene, top) = staged(&file.model());
            let loaded = first_mesh(&scene, top).0;

            let [positions, normals, uvs, ours] =
                ["position", "normal", "uv", "tangent"].map(|name| at_corners(&loaded, name));
            assert_eq!(positions, at_corners(geometry, "position"));
            let corners = (0..ours.len()).map(|at| [positions[at], normals[at], uvs[at]]).collect();
            let mut reference = Corners(corners, vec![Vec4::ZERO; ours.len()]);
            // At its default cosine of -1, rounding now and then parts two neighbours whose tangents are opposite.
            bevy_mikktspace::generate_tangents_with_threshold(&mut reference, -2.0).unwrap();
            for (at, (ours, theirs)) in ours.iter().zip(&reference.1).enumerate() {
                assert!(
                    ours.abs_diff_eq(*theirs, 1e-3),
                    "shape {shape}, mapping {mapping}, corner {at}: {ours}, not {theirs}"
                );
            }
        }
    }
}
