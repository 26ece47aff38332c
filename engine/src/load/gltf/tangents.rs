//! Tangents in Mikkelsen's tangent space (MikkTSpace), which glTF asks for where a primitive has none.
//!
//! Around each vertex, triangles that join edge to edge and are mirrored alike form a fan. A fan's tangent is the mean
//! of theirs, each laid flat against the vertex's normal and weighted by the angle of its corner. Knowing that all
//! faces are triangles makes this several times quicker than the reference code, which the tests compare it with.

use foldhash::{HashMap, HashMapExt};
use glam::{Mat3, Vec2, Vec3A, Vec4};

use super::accessors::Floats;
use super::vertices::Vertices;
use crate::load::LoadError;
use crate::load::files::Files;

/// What the tables below take, at most.
const WORK_BYTES_A_CORNER: u64 = 100;
const ANY_TANGENT: Vec4 = Vec4::new(1.0, 0.0, 0.0, 1.0);
const NONE: u32 = u32::MAX;

impl Vertices {
    /// Adds tangents for a map that reads UV set `set` through `transform`.
    /// A vertex on a mirror seam is split, since each side needs its own.
    pub fn add_tangents(&mut self, set: u8, transform: Mat3, files: &Files, part: &str) -> Result<(), LoadError> {
        let (Some(normals), Some(uvs)) =
            (self.attributes.get("NORMAL"), self.attributes.get(&format!("TEXCOORD_{set}")))
        else {
            return Ok(());
        };
        let count = self.positions().count();
        let work = self.corner_count().max(count) as u64 * WORK_BYTES_A_CORNER;
        files.reserve(work, part)?;
        let points: Vec<_> = (0..count as u32)
            .map(|vertex| Point {
                position: self.positions().row(vertex).into(),
                normal: normals.row(vertex).into(),
                // glTF's v points down the picture, and a normal map's green points up.
                uv: transform.transform_point2(uvs.row(vertex).into()) * Vec2::new(1.0, -1.0),
            })
            .collect();
        let same = weld(&points);
        let corners: Vec<u32> = (0..self.corner_count() / 3 * 3).map(|at| same[self.vertex_at(at) as usize]).collect();
        let (fan_of, fans) = fans(&points, &corners);

        // A vertex keeps its place for its first fan. Each other fan that uses it gets a copy.
        let mut first_fans = vec![NONE; count];
        let mut copies = HashMap::new();
        let mut rows: Vec<u32> = (0..count as u32).collect();
        for (corner, &fan) in fan_of.iter().enumerate() {
            let vertex = self.vertex_at(corner);
            let first = first_fans[vertex as usize];
            if first == NONE {
                first_fans[vertex as usize] = fan;
            } else if let Some(indices) = self.indices.as_mut().filter(|_| first != fan && fan != NONE) {
                indices[corner] = *copies.entry((vertex, fan)).or_insert_with(|| {
                    rows.push(vertex);
                    first_fans.push(fan);
                    rows.len() as u32 - 1
                });
            }
        }
        let tangent = |&fan: &u32| fans.get(fan as usize).unwrap_or(&ANY_TANGENT).to_array();
        let values: Vec<f32> = first_fans.iter().flat_map(tangent).collect();
        files.release(work);
        files.reserve(size_of_val(&values[..]) as u64, part)?;
        if !copies.is_empty() {
            self.gather(&rows, files, part)?;
        }
        self.attributes.insert("TANGENT".into(), Floats { width: 4, values });
        Ok(())
    }
}

struct Point {
    position: Vec3A,
    normal: Vec3A,
    uv: Vec2,
}

/// For each vertex, the first one that is just like it.
fn weld(points: &[Point]) -> Vec<u32> {
    let mut first = HashMap::with_capacity(points.len());
    // Adding zero makes -0 and 0 the same bits.
    let bits = |point: &Point| {
        let [[a, b, c], [d, e, f]] = [point.position, point.normal].map(|vector| vector.to_array());
        [a, b, c, d, e, f, point.uv.x, point.uv.y].map(|number| (number + 0.0).to_bits())
    };
    points.iter().zip(0..).map(|(point, vertex)| *first.entry(bits(point)).or_insert(vertex)).collect()
}

/// The way in which u grows along a triangle, and in `w` 1, or -1 if it is mirrored. Zero if it has no area.
fn face_tangent([a, b, c]: [&Point; 3]) -> Vec4 {
    let (to_b, to_c) = (b.position - a.position, c.position - a.position);
    let (uv_b, uv_c) = (b.uv - a.uv, c.uv - a.uv);
    let area = uv_b.perp_dot(uv_c);
    let has_area = area.is_normal() && [to_b, to_c, to_b - to_c].iter().all(|edge| *edge != Vec3A::ZERO);
    let along_u = ((to_b * uv_c.y - to_c * uv_b.y) * area.signum()).try_normalize().filter(|_| has_area);
    along_u.map_or(Vec4::ZERO, |along_u| along_u.extend(area.signum()))
}

/// The fan of each corner, and the tangent of each fan.
fn fans(points: &[Point], corners: &[u32]) -> (Vec<u32>, Vec<Vec4>) {
    let point = |corner: u32| &points[corners[corner as usize] as usize];
    let faces: Vec<_> = (0..corners.len() as u32)
        .step_by(3)
        .map(|first| face_tangent([first, first + 1, first + 2].map(point)))
        .collect();
    let face = |corner: u32| faces[corner as usize / 3];
    let further = |corner: u32, steps: u32| corner - corner % 3 + (corner + steps) % 3;
    // Two triangles join where an edge that leaves a corner in one arrives at it in the other.
    let edge = |corner: u32, steps: u32| (face(corner).w as i32, corners[further(corner, steps) as usize]);

    let (mut fan_of, mut fans) = (vec![NONE; corners.len()], Vec::new());
    let (mut leaving, mut leaders) = (Vec::new(), Vec::new());
    for around in by_vertex(corners, points.len()).chunk_by(|a, b| corners[*a as usize] == corners[*b as usize]) {
        leaving.clear();
        leaving.extend(around.iter().filter(|&&corner| face(corner).w != 0.0).map(|&corner| (edge(corner, 1), corner)));
        leaving.sort_unstable();
        leaders.clear();
        leaders.extend(0..leaving.len());
        for (member, &(_, corner)) in leaving.iter().enumerate() {
            if let Ok(neighbour) = leaving.binary_search_by_key(&edge(corner, 2), |&(edge, _)| edge) {
                let (ours, theirs) = (leader(&mut leaders, member), leader(&mut leaders, neighbour));
                leaders[ours.max(theirs)] = ours.min(theirs);
            }
        }

        let (first_fan, centre) = (fans.len(), point(around[0]));
        let normal = centre.normal.normalize_or_zero();
        let flat = |direction: Vec3A| direction.reject_from_normalized(normal).normalize_or_zero();
        for (member, &(_, corner)) in leaving.iter().enumerate() {
            // A leader comes before its members.
            fan_of[corner as usize] = match leader(&mut leaders, member) {
                leader if leader < member => fan_of[leaving[leader].1 as usize],
                _ => {
                    fans.push(Vec4::W * face(corner).w);
                    fans.len() as u32 - 1
                }
            };
            let [ahead, behind] = [1, 2].map(|steps| flat(point(further(corner, steps)).position - centre.position));
            let angle = ahead.dot(behind).clamp(-1.0, 1.0).acos();
            fans[fan_of[corner as usize] as usize] += (flat(Vec3A::from_vec4(face(corner))) * angle).extend(0.0);
        }
        fans[first_fan..].iter_mut().for_each(|fan| *fan = fan.truncate().normalize_or(glam::Vec3::X).extend(fan.w));
        // A triangle with no area borrows from its neighbours.
        for &corner in around.iter().filter(|&&corner| face(corner).w == 0.0 && !leaving.is_empty()) {
            fan_of[corner as usize] = first_fan as u32;
        }
    }
    (fan_of, fans)
}

/// The numbers of all corners, sorted by their vertices.
fn by_vertex(corners: &[u32], vertices: usize) -> Vec<u32> {
    let mut next = vec![0; vertices + 1];
    corners.iter().for_each(|&vertex| next[vertex as usize + 1] += 1);
    (1..=vertices).for_each(|vertex| next[vertex] += next[vertex - 1]);
    let mut sorted = vec![0; corners.len()];
    for (&vertex, corner) in corners.iter().zip(0..) {
        sorted[next[vertex as usize]] = corner;
        next[vertex as usize] += 1;
    }
    sorted
}

/// The head of a disjoint set.
fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}
