//! Numbers that no shader can use: NaN, and normals and tangents that point nowhere.

use glam::{Mat3, Vec3, Vec4};

use super::accessors::Floats;
use super::vertices::Vertices;
use crate::load::LoadError;
use crate::load::files::Files;

/// Where the file's tangents wait while others are made, so that they are split with their vertices.
const GIVEN: &str = "given tangents";

impl Vertices {
    /// NaN and infinity become 0, except in positions, where they leave a hole as they do in three.js.
    pub fn mend_numbers(&mut self) {
        let targets = self.targets.iter_mut().enumerate().map(|(place, target)| (Some(place), target));
        for (target, attributes) in [(None, &mut self.attributes)].into_iter().chain(targets) {
            for (name, floats) in attributes.iter_mut().filter(|(name, _)| !name.starts_with('_')) {
                // Without an early exit, this is done many numbers at a time.
                if floats.values.iter().fold(true, |all, value| all & value.is_finite()) {
                    continue;
                }
                let fault = match (target, name.as_str()) {
                    (None, "POSITION") => {
                        self.faults.push("has NaN or infinity in its POSITION; those vertices are left out".into());
                        continue;
                    }
                    (None, "NORMAL" | "TANGENT") => None,
                    (None, _) => Some(format!("has NaN or infinity in its {name}; 0 stands in")),
                    (Some(at), _) => {
                        Some(format!("has NaN or infinity in the {name} of morph target {at}; 0 stands in"))
                    }
                };
                self.faults.extend(fault);
                // What is left of a direction points elsewhere, so all of it goes.
                let whole = if matches!(name.as_str(), "NORMAL" | "TANGENT") { floats.width } else { 1 };
                let broken = floats.values.chunks_mut(whole).filter(|row| !row.iter().all(|n| n.is_finite()));
                broken.for_each(|row| row.fill(0.0));
            }
        }
    }

    /// A normal of no length becomes that of the faces around its vertex. If all are like that, they count as missing.
    pub fn mend_normals(&mut self) {
        let Some(normals) = self.attributes.get("NORMAL") else { return };
        let lost = self.used_where(|vertex| !points_somewhere(normals.row(vertex).into()));
        if lost.is_empty() {
            return self.mend_targets("NORMAL", &[]);
        }
        if lost.len() == self.used_where(|_| true).len() {
            self.faults.push("has only normals of no length; it is shaded flat".into());
            return self.forget("NORMAL");
        }
        self.note(lost.len(), "with a normal of no length; that of the faces stands in");
        let mut sums = vec![Vec3::ZERO; self.positions().count()];
        for first in (0..self.corner_count() / 3).map(|triangle| 3 * triangle) {
            let corners = [0, 1, 2].map(|corner| self.vertex_at(first + corner));
            let [a, b, c] = corners.map(|vertex| Vec3::from(self.positions().row(vertex)));
            corners.into_iter().for_each(|vertex| sums[vertex as usize] += (b - a).cross(c - a));
        }
        if let Some(normals) = self.attributes.get_mut("NORMAL") {
            for vertex in lost.iter().map(|&vertex| vertex as usize) {
                sums[vertex].normalize_or(Vec3::Z).write_to_slice(&mut normals.values[3 * vertex..]);
            }
        }
        self.mend_targets("NORMAL", &lost);
    }

    /// Useless tangents are made anew for a map that reads UV set `set` through `transform`, and the others stay.
    /// If all are useless, they count as missing.
    pub fn mend_tangents(&mut self, set: u8, transform: Mat3, files: &Files, part: &str) -> Result<(), LoadError> {
        let (Some(normals), Some(given)) = (self.attributes.get("NORMAL"), self.attributes.get("TANGENT")) else {
            return Ok(());
        };
        let aimless = self.used_where(|vertex| !has_direction(given, normals, vertex));
        let broken = self.used_where(|vertex| !has_direction(given, normals, vertex) || hand(given, vertex) == 0.0);
        if !aimless.is_empty() && aimless.len() == self.used_where(|_| true).len() {
            self.faults.push("has only useless tangents; they are made anew".into());
            self.forget("TANGENT");
            return Ok(());
        }
        self.mend_targets("TANGENT", &aimless);
        if broken.is_empty() {
            return Ok(());
        }
        self.note(broken.len(), "with a useless tangent, which is made anew");
        let given = self.attributes.remove("TANGENT");
        self.attributes.extend(given.map(|given| (GIVEN.into(), given)));
        self.add_tangents(set, transform, files, part)?;
        let (given, made) = (self.attributes.remove(GIVEN), self.attributes.remove("TANGENT"));
        let Some((given, normals)) = given.zip(self.attributes.get("NORMAL")) else { return Ok(()) };
        let tangent = |vertex| {
            let normal = Vec3::from(normals.row(vertex)).normalize_or(Vec3::Z);
            let any = || normal.any_orthonormal_vector().extend(1.0);
            let made = made.as_ref().map_or_else(any, |made| Vec4::from(made.row(vertex)));
            let own = Vec3::from(given.row(vertex));
            match hand(&given, vertex) {
                _ if !has_direction(&given, normals, vertex) => made,
                0.0 => own.extend(made.w * own.dot(made.truncate()).signum()),
                hand => own.extend(hand),
            }
        };
        let values = (0..given.count() as u32).flat_map(|vertex| tangent(vertex).to_array()).collect();
        self.attributes.insert("TANGENT".into(), Floats { width: 4, values });
        Ok(())
    }

    /// Drops the changes that would leave a direction with no length, and those to `lost` ones, which were replaced.
    fn mend_targets(&mut self, name: &str, lost: &[u32]) {
        let Some(base) = self.attributes.get(name) else { return };
        for (place, target) in self.targets.iter_mut().enumerate() {
            let Some(changes) = target.get_mut(name) else { continue };
            let mut cancels = false;
            for (change, vertex) in changes.values.chunks_mut(changes.width).zip(0..) {
                let (from, by) = (Vec3::from(base.row(vertex)), Vec3::from_slice(change));
                let is_cancelled = (from + by).length_squared() < 1e-6 * from.length_squared();
                if is_cancelled || lost.binary_search(&vertex).is_ok() {
                    change.fill(0.0);
                }
                cancels |= is_cancelled;
            }
            let fault = || format!("has a {name} of no length in morph target {place}; the one at rest stands in");
            self.faults.extend(cancels.then(fault));
        }
    }

    /// Removes an attribute, with the morph targets' changes to it.
    pub fn forget(&mut self, name: &str) {
        self.targets.iter_mut().chain([&mut self.attributes]).for_each(|attributes| _ = attributes.remove(name));
    }

    /// The vertices that are drawn and pass `test`, in order.
    fn used_where(&self, test: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut passed: Vec<u32> = (0..self.positions().count() as u32).filter(|&vertex| test(vertex)).collect();
        if let Some(indices) = self.indices.as_ref().filter(|_| !passed.is_empty()) {
            let mut is_used = vec![false; self.positions().count()];
            indices.iter().for_each(|&vertex| is_used[vertex as usize] = true);
            passed.retain(|&vertex| is_used[vertex as usize]);
        }
        passed
    }
}

fn points_somewhere(vector: Vec3) -> bool {
    vector.length_squared() > 1e-20
}

/// A tangent along its normal leaves no room for a bitangent.
fn has_direction(tangents: &Floats, normals: &Floats, vertex: u32) -> bool {
    points_somewhere(Vec3::from(tangents.row(vertex)).cross(normals.row(vertex).into()))
}

fn hand(tangents: &Floats, vertex: u32) -> f32 {
    if tangents.width < 4 { 1.0 } else { tangents.row::<4>(vertex)[3] }
}
