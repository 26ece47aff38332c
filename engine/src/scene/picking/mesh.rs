//! Where a ray meets one mesh: its triangles, its lines, its points, or the sprite that it is.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use glam::{DVec3, Vec2, Vec3, Vec3A};
use smallvec::SmallVec;

use super::index::{self, Notes};
use super::ray::{Leeway, Lens, LocalRay};
use super::shape::Shape;
use super::{Hit, Ray};
use crate::assets::{Material, Primitive, Side};
use crate::draws::facing;
use crate::scene::worlds::Worlds;
use crate::scene::{Key, NodeRef, Scene, World};

/// With fewer items than this, trying each is as quick as a tree.
const FEW: u32 = 16;

pub(super) struct Search<'a> {
    pub scene: &'a Scene,
    pub worlds: &'a Worlds<'a>,
    pub ray: Ray,
    pub wants_all: bool,
    /// Nothing further is of interest.
    pub limit: Cell<f32>,
    pub found: RefCell<Vec<Found>>,
}

/// A hit that lacks what is dear to work out.
pub(super) struct Found {
    pub hit: Hit,
    /// The vertices around it, and each one's share.
    pub corners: ([usize; 3], Vec3),
    /// Its place among the node's.
    pub material: usize,
}

/// A run of indices that is drawn, with the place of its material and the side that shows.
type Span = (Range<u32>, usize, Side);

/// One mesh under a search.
struct Target<'a> {
    search: &'a Search<'a>,
    node: NodeRef<'a>,
    shape: Shape<'a>,
    spans: SmallVec<[Span; 1]>,
    has_tree: bool,
}

/// What meeting one item gives.
struct Meeting {
    distance: f32,
    point: Vec3,
    normal: Vec3,
    shares: Vec3,
}

pub(super) fn is_sprite(material: &Material) -> bool {
    material.data().look().define("SPRITE").is_some()
}

impl Search<'_> {
    /// That of a line, which is one pixel wide.
    pub fn line_leeway(&self) -> Leeway {
        Leeway { fixed: self.ray.lens.map_or(0.0, |lens| lens.within + 0.5), shrinking: 0.0 }
    }

    pub fn try_mesh(&self, key: Key, notes: &mut Notes) -> Option<()> {
        let node = NodeRef { scene: self.scene, key };
        let (geometry, material) = node.body().mesh.as_ref().filter(|_| node.layers() & self.ray.layers != 0)?;
        let posed = self.scene.posed_once(key, self.worlds)?;
        let (place, primitive) = (posed.places[0], posed.data.primitive);
        let leeway = match primitive {
            Primitive::Triangles => Leeway::default(),
            Primitive::Points => self.point_leeway(node, material, &self.ray.lens?),
            _ => self.ray.lens.map(|_| self.line_leeway())?,
        };
        let (ray, instances) = (LocalRay::new(&self.ray, &place, leeway), self.scene.deforms.instances_of(key));
        let is_sprite = primitive == Primitive::Triangles && is_sprite(material);
        if !is_sprite && instances.is_none() {
            ray.enters(index::bounds(&posed)).filter(|&entry| entry <= self.limit.get())?;
        }
        let shape = Shape::new(&posed)?;
        let has_tree =
            shape.len() > FEW && (!notes.is_restless(key, geometry.stamp()) || shape.data.pickable.get().is_some());
        let target = Target { search: self, node, spans: spans(node, &shape), shape, has_tree };
        match instances {
            _ if is_sprite => target.try_sprite(&place, material)?,
            None => target.try_at(&place, leeway, None),
            Some(matrices) => {
                let tree = notes.instances(key, matrices, &posed);
                let visit = |item| {
                    target.try_at(&(place * index::instance(matrices, item).into()), leeway, Some(item as usize))
                };
                tree.walk(|node| ray.enters(tree.boxes[node]), &self.limit, visit);
            }
        }
        Some(())
    }

    /// As `material.vert` sizes a point. One under a shader of the user's counts as one pixel.
    fn point_leeway(&self, node: NodeRef, material: &Material, lens: &Lens) -> Leeway {
        let mut leeway = self.line_leeway();
        if material.data().look().define("POINTS").is_some() {
            let half = numbers(node, material, "size").x / 2.0;
            if lens.is_perspective() && numbers(node, material, "sizeAttenuation").x != 0.0 {
                leeway.shrinking = (half * lens.size.y / 2.0).max(0.0);
            } else {
                leeway.fixed = lens.within + (half * self.scene.picking.pixel_ratio.unwrap_or(1.0)).max(0.5);
            }
        }
        leeway
    }
}

impl Target<'_> {
    fn try_at(&self, place: &World, leeway: Leeway, instance: Option<usize>) {
        let (ray, primitive) = (LocalRay::new(&self.search.ray, place, leeway), self.shape.data.primitive);
        self.try_items(&ray, &self.search.limit, instance, |corners, side| {
            if primitive == Primitive::Triangles {
                return self.triangle(&ray, corners, side);
            }
            let (lens, [a, b, _]) = (self.search.ray.lens?, corners.map(|corner| place.point(corner.as_dvec3())));
            let share = if primitive == Primitive::Points { point(&lens, a, leeway)? } else { line(&lens, [a, b])? };
            let (point, ray) = (a.lerp(b, share.into()), &self.search.ray);
            let distance = (point - ray.origin).as_vec3().dot(ray.direction).max(0.0);
            let shares = Vec3::new(1.0 - share, share, 0.0);
            Some(Meeting { distance, point: point.as_vec3(), normal: -ray.direction, shares })
        });
    }

    fn triangle(&self, ray: &LocalRay, [a, b, c]: [Vec3A; 3], side: Side) -> Option<Meeting> {
        let (distance, shares) = ray.meets([a, b, c])?;
        let normal = (b - a).cross(c - a);
        let is_front = normal.dot(ray.direction) < 0.0;
        let normal = (ray.into_mesh.transpose() * if is_front { normal } else { -normal }).normalize_or_zero().into();
        let is_culled = side == if is_front { Side::Back } else { Side::Front };
        (!is_culled).then(|| Meeting { distance, point: self.search.ray.at(distance), normal, shares })
    }

    /// As `material.vert` lays a sprite out in the camera's plane. With no camera, it faces the ray.
    fn try_sprite(&self, place: &World, material: &Material) -> Option<()> {
        let (ray, value) = (&self.search.ray, |name| numbers(self.node, material, name));
        let (eye, turn) = ray.lens.map_or((ray.origin, facing(-ray.direction)), |lens| (lens.eye, lens.rotation));
        let (to_center, direction) =
            (turn.inverse() * (place.position - ray.origin).as_vec3(), turn.inverse() * ray.direction);
        let distance = Some(to_center.z / direction.z).filter(|distance| *distance >= 0.0)?;
        let mut scale = Vec2::new(place.axes.x_axis.length(), place.axes.y_axis.length());
        if value("sizeAttenuation").x == 0.0 && ray.lens.is_none_or(|lens| lens.is_perspective()) {
            scale *= (eye - place.position).as_vec3().dot(turn * Vec3::Z);
        }
        let spread = Vec2::from_angle(-value("rotation").x).rotate((direction * distance - to_center).truncate());
        let spot = spread / scale + value("center") - 0.5;

        let bounds = self.shape.data.derived().bounds?;
        let nearest = spot.max(bounds.min.truncate()).min(bounds.max.truncate());
        let leeway = ray.lens.map_or(0.0, |lens| lens.within * lens.pixel() * lens.clip(place.position).w);
        (((spot - nearest) * scale).length() <= leeway).then_some(())?;
        let down = Ray::new(nearest.extend(bounds.max.z + 1.0), Vec3::NEG_Z);
        let down = LocalRay::new(&down, &World::IDENTITY, Leeway::default());
        self.try_items(&down, &Cell::new(f32::INFINITY), None, |corners, side| {
            let Meeting { shares, .. } = self.triangle(&down, corners, side)?;
            Some(Meeting { distance, point: ray.at(distance), normal: turn * Vec3::Z, shares })
        });
        Some(())
    }

    /// Has `meet` try each drawn item that is near `ray`.
    fn try_items(
        &self,
        ray: &LocalRay,
        limit: &Cell<f32>,
        instance: Option<usize>,
        meet: impl Fn([Vec3A; 3], Side) -> Option<Meeting>,
    ) {
        let Self { search, shape, .. } = self;
        let visit = |item| {
            let (start, corners) = (shape.start(item), shape.corners(item));
            for (_, material, side) in self.spans.iter().filter(|(range, ..)| range.contains(&start)) {
                let met = meet(corners.map(|corner| shape.vertex(corner)), *side);
                let Some(Meeting { distance, point, normal, shares }) =
                    met.filter(|met| met.distance <= search.limit.get())
                else {
                    continue;
                };
                let (node, triangle) = (search.scene.id(self.node.key), (start / shape.stride()) as usize);
                let hit = Hit { node, part: node, model: None, distance, point, normal, uv: None, triangle, instance };
                search.found.borrow_mut().push(Found { hit, corners: (corners, shares), material: *material });
                if !search.wants_all {
                    search.limit.set(distance);
                }
            }
        };
        match self.has_tree.then(|| shape.tree()).flatten() {
            Some((tree, bounds)) => tree.walk(|node| ray.enters(bounds(node)), limit, visit),
            None => (0..shape.len()).for_each(visit),
        }
    }
}

/// 0, if the ray is within the leeway of the square that is drawn for a point.
fn point(lens: &Lens, point: DVec3, leeway: Leeway) -> Option<f32> {
    let clip = Some(lens.clip(point)).filter(|clip| clip.z >= -clip.w)?;
    let half = (leeway.fixed - lens.within).max(leeway.shrinking / clip.w);
    let outside = lens.offset(clip).abs() - half;
    (outside.is_finite() && outside.max(Vec2::ZERO).length() <= lens.within).then_some(0.0)
}

/// How far along a line it comes nearest to the ray in the picture, if that is near enough.
fn line(lens: &Lens, ends: [DVec3; 2]) -> Option<f32> {
    let [a, b] = ends.map(|end| lens.clip(end));
    // What is before the near plane is cut off.
    let [a_beyond, b_beyond] = [a, b].map(|end| end.z + end.w);
    let cut = a_beyond / (a_beyond - b_beyond);
    let (from, to) = match (a_beyond >= 0.0, b_beyond >= 0.0) {
        (false, false) => return None,
        (false, true) => (cut, 1.0),
        (true, false) => (0.0, cut),
        (true, true) => (0.0, 1.0),
    };
    let (a, b) = (a.lerp(b, from), a.lerp(b, to));
    let (start, step) = (lens.offset(a), lens.offset(b) - lens.offset(a));
    let flat = (-start.dot(step) / step.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    let in_depth = flat * a.w / (flat * a.w + (1.0 - flat) * b.w);
    ((start + flat * step).length() <= lens.within + 0.5).then_some(from + (to - from) * in_depth)
}

/// The first two numbers of a value, as the node has it.
fn numbers(node: NodeRef, material: &Material, name: &str) -> Vec2 {
    let mut own = node.body().attached.iter().flat_map(|attached| &attached.overrides.values);
    let value = own.find(|(set, ..)| set == name).map(|(_, value, _)| value.clone()).or_else(|| material.get(name));
    let numbers = value.map(|value| value.to_numbers()).unwrap_or_default();
    [0, 1].map(|at| numbers.get(at).map_or(0.0, |number| *number as f32)).into()
}

fn spans(node: NodeRef, shape: &Shape) -> SmallVec<[Span; 1]> {
    let attached = node.body().attached.as_deref();
    let span = |group, index: usize| {
        let material = node.materials().get(index).filter(|material| material.visible())?;
        Some((shape.data.range(group), index, attached.map_or(material.side(), |attached| attached.side(material))))
    };
    if attached.is_some_and(|attached| attached.materials.is_some()) {
        shape.data.groups.iter().filter_map(|group| span(Some(&group.range), group.material)).collect()
    } else {
        span(None, 0).into_iter().collect()
    }
}
