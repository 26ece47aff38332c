//! three-d: as its documentation shows, and rewritten by hand to instancing.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use glutin::display::GlDisplay;
use three_d::*;

use crate::measure::{Contestant, Report};
use crate::stage::{Result, SIZE, Stage};
use crate::workload::{Kind, Shape, Workload};

struct ByNormal(Vec3);

impl Material for ByNormal {
    fn id(&self) -> EffectMaterialId {
        EffectMaterialId(1)
    }

    fn fragment_shader_source(&self, _: &[&dyn Light]) -> String {
        include_str!("shaders/peer.frag").into()
    }

    fn use_uniforms(&self, program: &Program, viewer: &dyn Viewer, _: &[&dyn Light]) {
        program.use_uniform("view", viewer.view());
        program.use_uniform("tint", self.0);
    }

    fn render_states(&self) -> RenderStates {
        RenderStates { cull: Cull::Back, ..RenderStates::default() }
    }

    fn material_type(&self) -> MaterialType {
        MaterialType::Opaque
    }
}

fn open(stage: &Stage) -> Result<Context> {
    // SAFETY: the stage's context is current.
    let gl = unsafe { context::Context::from_loader_function_cstr(|name| stage.display.get_proc_address(name)) };
    Ok(Context::from_gl_context(Arc::new(gl))?)
}

fn cpu_mesh(shape: &Shape) -> CpuMesh {
    let convert = |vectors: &[trefoil::glam::Vec3]| vectors.iter().map(|vector| vector.to_array().into()).collect();
    let (positions, indices) = (Positions::F32(convert(&shape.positions)), Indices::U32(shape.indices.clone()));
    CpuMesh { positions, indices, normals: Some(convert(&shape.normals)), ..CpuMesh::default() }
}

fn matrix(work: &Workload, index: usize, time: f32) -> Mat4 {
    trefoil::glam::Mat4::from_rotation_translation(work.rotation(index, time), work.positions[index])
        .to_cols_array_2d()
        .into()
}

fn draw(stage: &Stage, context: &Context, work: &Workload, time: f32, objects: impl IntoIterator<Item = impl Object>) {
    let (viewport, eye) = (Viewport::new_at_origo(SIZE.x, SIZE.y), work.camera(time).position().to_array().into());
    let (near, far) = work.range();
    let camera = Camera::new_perspective(viewport, eye, Vec3::zero(), Vec3::unit_y(), degrees(60.0), near, far);
    // Dropping it would delete the stage's framebuffer.
    let target =
        RenderTarget::from_framebuffer(context, SIZE.x, SIZE.y, context::NativeFramebuffer(stage.framebuffer.0));
    ManuallyDrop::new(target).clear(ClearState::color_and_depth(0.0, 0.0, 0.0, 1.0, 1.0)).render(&camera, objects, &[]);
}

pub fn as_documented<'a>(stage: &'a Stage, work: &'a Workload) -> Result<Contestant<'a>> {
    let (context, cube) = (open(stage)?, cpu_mesh(&Shape::cube()));
    let object = |index| {
        let own = (work.kind == Kind::Unique).then(|| cpu_mesh(&Shape::unique(index)));
        let mut mesh = Mesh::new(&context, own.as_ref().unwrap_or(&cube));
        mesh.set_transformation(matrix(work, index, 0.0));
        Gm::new(mesh, ByNormal(work.tint(index).to_array().into()))
    };
    let mut objects: Vec<_> = (0..work.count()).map(object).collect();
    Ok(Box::new(move |time| {
        if work.objects_move() {
            objects
                .iter_mut()
                .enumerate()
                .for_each(|(index, object)| object.set_transformation(matrix(work, index, time)));
        }
        draw(stage, &context, work, time, &objects);
        Report::default()
    }))
}

pub fn instanced<'a>(stage: &'a Stage, work: &'a Workload) -> Result<Contestant<'a>> {
    let context = open(stage)?;
    let color =
        |index| trefoil::Color::from(work.tint(index)).to_srgb().map(|channel| (channel * 255.0).round() as u8).into();
    let mut instances = Instances {
        transformations: (0..work.count()).map(|index| matrix(work, index, 0.0)).collect(),
        colors: (work.kind == Kind::Materials).then(|| (0..work.count()).map(color).collect()),
        ..Instances::default()
    };
    let mut cubes =
        Gm::new(InstancedMesh::new(&context, &instances, &cpu_mesh(&Shape::cube())), ByNormal(vec3(1.0, 1.0, 1.0)));
    Ok(Box::new(move |time| {
        if work.objects_move() {
            instances
                .transformations
                .iter_mut()
                .enumerate()
                .for_each(|(index, place)| *place = matrix(work, index, time));
            cubes.set_instances(&instances);
        }
        draw(stage, &context, work, time, &cubes);
        Report::default()
    }))
}
