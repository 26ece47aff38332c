//! The tree of objects.

use foldhash::HashMap;
use glam::{DMat4, DQuat, DVec3, EulerRot};

use super::geometries::Vertices;
use super::part::{Library, Part, Read};
use super::tree::Branch;
use super::{Assets, cameras, lighting};
use crate::{Geometry, Material, Node, NodeId, Primitive, Scene};

/// How much larger JSON is as values than as text, and what each group of a mesh takes to draw, roughly.
const JSON_GROWTH: u64 = 16;
const GROUP_BYTES: u64 = 256;

/// An object of the file, and the node that was made of it.
pub(super) struct Object<'a> {
    pub part: Part<'a>,
    /// The three.js class.
    pub kind: String,
    pub id: NodeId,
}

/// Every object, each before its children. What one object says of another is read from here, once all exist.
pub(super) struct Objects<'a> {
    pub list: Vec<Object<'a>>,
    by_uuid: HashMap<String, NodeId>,
}

impl<'a> Objects<'a> {
    pub fn read(branches: Vec<Branch<'a>>, assets: &Assets, scene: &mut Scene) -> Read<Self> {
        let mut objects = Self { list: Vec::new(), by_uuid: HashMap::default() };
        let mut meshes = Meshes { geometries: &assets.geometries, drawn_as: HashMap::default() };
        for Branch { part, parent, depth } in branches {
            let kind = part.or("type", "Object3D".to_owned())?;
            let part = match part.get::<String>("name")?.filter(|name| !name.is_empty()) {
                Some(name) => part.renamed(format!("the {kind:.60} `{name:.60}`")),
                None => part.renamed(format!("object {} (a {kind:.60})", objects.list.len())),
            };
            assets.files.limits.check_depth(depth, &part.name)?;
            // A list has been taken apart already, so this refuses whatever else stands there.
            part.get::<Vec<()>>("children")?;
            let extras = part.text("userData").map_or(0, |text| text.len() as u64 * JSON_GROWTH);
            assets.files.reserve(extras, &part.name)?;

            let node = node(&part, &kind, &mut meshes, &assets.materials)?;
            let has_groups = node.body.attached.as_ref().is_some_and(|attached| attached.materials.is_some());
            if let Some((geometry, _)) = node.body.mesh.as_ref().filter(|_| has_groups) {
                assets.files.reserve(geometry.data().groups.len() as u64 * GROUP_BYTES, &part.name)?;
            }
            let id = scene.insert(node, parent.map(|parent| objects.list[parent].id.key));
            if let Some(uuid) = part.get("uuid")? {
                objects.by_uuid.entry(uuid).or_insert(id);
            }
            objects.list.push(Object { part, kind, id });
        }
        Ok(objects)
    }

    pub fn find(&self, uuid: &str) -> Option<NodeId> {
        self.by_uuid.get(uuid).copied()
    }

    /// Gives each `LOD` its levels, and shows those that suit a camera at `eye`.
    pub fn read_levels(&self, scene: &mut Scene, eye: Option<DVec3>) -> Read<()> {
        for lod in self.list.iter().filter(|object| object.kind == "LOD") {
            // Without that, its levels stay shown or hidden as they were saved.
            if !lod.part.or("autoUpdate", true)? {
                continue;
            }
            // Levels that would fade into each other change at their distances.
            let keeps = f64::from(!lod.part.or("transition", false)?);
            for level in lod.part.list("levels", format_args!("{}, level", lod.part.name))? {
                let (distance, hysteresis) = (level.or("distance", 0.0)?, keeps * level.or("hysteresis", 0.0_f64)?);
                if let Some(id) = self.find(&level.need::<String>("object")?) {
                    scene.make_level(lod.id.key, id.key, distance, hysteresis);
                }
            }
        }
        eye.inspect(|&eye| scene.start_levels(eye));
        Ok(())
    }
}

fn node(part: &Part, kind: &str, meshes: &mut Meshes, materials: &Library<Material>) -> Read<Node> {
    let mut node = match kind {
        "Mesh" | "SkinnedMesh" | "InstancedMesh" => {
            dress(part, &meshes.get(part, kind, Primitive::Triangles)?, materials)?
        }
        "Line" => dress(part, &meshes.get(part, kind, Primitive::LineStrip)?, materials)?,
        "LineLoop" => dress(part, &meshes.get(part, kind, Primitive::LineLoop)?, materials)?,
        "LineSegments" => dress(part, &meshes.get(part, kind, Primitive::Lines)?, materials)?,
        "Points" | "PointCloud" => dress(part, &meshes.get(part, kind, Primitive::Points)?, materials)?,
        "Sprite" => dress(part, &Geometry::plane(1.0, 1.0), materials)?,
        "BatchedMesh" => {
            return Err(part.invalid("is not supported: export plain meshes, which trefoil batches itself"));
        }
        _ if part.has("geometry") && !kind.ends_with("Camera") && !kind.ends_with("Light") => {
            log::warn!("{} is not drawn: only a Mesh, a Line, Points and their kin have a geometry", part.name);
            Node::new()
        }
        _ if kind.contains("Light") => lighting::light(part, kind)?.unwrap_or_default(),
        _ => cameras::read(part, kind)?.map_or_else(Node::new, Node::from),
    };
    if let Some(name) = part.get::<String>("name")?.filter(|name| !name.is_empty()) {
        node = node.named(&name);
    }
    node.body.is_group = kind == "Group";
    node.body.traits.layers = part.or::<i64>("layers", 1)? as u32;
    if let Some(extras) = part.get("userData")? {
        node.body.attach().extras = Some(std::sync::Arc::new(extras));
    }
    part.update("visible", &mut node.body.visible)?;
    node.body.traits.cast_shadow = kind != "Sprite" && part.or("castShadow", false)?;
    node.body.traits.receive_shadow = part.or("receiveShadow", false)?;
    part.update("frustumCulled", &mut node.body.traits.frustum_culled)?;
    Ok(node.with_render_order(part.or("renderOrder", 0.0)?).with_matrix(matrix(part)?))
}

/// A mesh in the material, or the list of materials, that `part` names.
fn dress(part: &Part, geometry: &Geometry, materials: &Library<Material>) -> Read<Node> {
    let Ok(Some(uuids)) = part.get::<Vec<String>>("material") else {
        return Ok(Node::mesh(geometry, materials.find(&part.need::<String>("material")?, part)?));
    };
    let worn: Vec<_> = uuids.iter().map(|uuid| materials.find(uuid, part).cloned()).collect::<Read<_>>()?;
    Ok(worn.first().map_or_else(Node::new, |first| Node::mesh(geometry, first).with_materials(&worn)))
}

fn matrix(part: &Part) -> Read<DMat4> {
    if let Some(matrix) = part.get("matrix")? {
        return Ok(DMat4::from_cols_array(&matrix));
    }
    let rotation = match part.get("quaternion")? {
        Some(quaternion) => DQuat::from_array(quaternion),
        None => euler(part, "rotation")?,
    };
    let triple = |key, default| part.or(key, [default; 3]).map(DVec3::from_array);
    Ok(DMat4::from_scale_rotation_translation(triple("scale", 1.0)?, rotation, triple("position", 0.0)?))
}

/// Three angles and, if it is not XYZ, their order.
pub(super) fn euler(part: &Part, key: &str) -> Read<DQuat> {
    let (x, y, z, order): (f64, f64, f64, String) = match part.or(key, [0.0; 3]) {
        Ok([x, y, z]) => (x, y, z, "XYZ".into()),
        Err(_) => part.need(key)?,
    };
    Ok(match &*order {
        "XYZ" => DQuat::from_euler(EulerRot::XYZ, x, y, z),
        "XZY" => DQuat::from_euler(EulerRot::XZY, x, z, y),
        "YXZ" => DQuat::from_euler(EulerRot::YXZ, y, x, z),
        "YZX" => DQuat::from_euler(EulerRot::YZX, y, z, x),
        "ZXY" => DQuat::from_euler(EulerRot::ZXY, z, x, y),
        "ZYX" => DQuat::from_euler(EulerRot::ZYX, z, y, x),
        _ => return Err(part.invalid(format_args!("has a `{key}` in the unknown order {order:.60}"))),
    })
}

/// In three.js the object says whether vertices are triangles, lines or points. Here the geometry does.
struct Meshes<'a> {
    geometries: &'a Library<Vertices>,
    drawn_as: HashMap<(u64, Primitive, bool), Geometry>,
}

impl Meshes<'_> {
    fn get(&mut self, part: &Part, kind: &str, primitive: Primitive) -> Read<Geometry> {
        let Vertices { geometry, instanced } = self.geometries.find(&part.need::<String>("geometry")?, part)?;
        let only_first = !instanced && kind != "InstancedMesh" && geometry.data().instances().is_some();
        if primitive == Primitive::Triangles && !only_first {
            return Ok(geometry.clone());
        }
        let variant = self.drawn_as.entry((geometry.id(), primitive, only_first)).or_insert_with(|| {
            let variant = geometry.duplicate().with_primitive(primitive);
            if only_first { variant.with_instance_count(1) } else { variant }
        });
        Ok(variant.clone())
    }
}
