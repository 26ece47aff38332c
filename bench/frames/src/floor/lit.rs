//! The floor of `lit`: the cubes twice, once into a shadow map and once shaded.

use trefoil::glow::{self, HasContext};
use trefoil::prelude::*;

use super::cubes::Cubes;
use super::gl;
use crate::measure::{Contestant, Report};
use crate::stage::{Result, Stage};
use crate::workload::{Workload, sun};

pub fn cubes<'a>(stage: &'a Stage, work: &'a Workload, bundled: bool) -> Result<Contestant<'a>> {
    let gl = &*stage.gl;
    let mut cubes = Cubes::new(gl, work, bundled, 1)?;
    let constants = [
        format!("ALBEDO vec3({}, {}, {})", sun::ALBEDO.r, sun::ALBEDO.g, sun::ALBEDO.b),
        format!("ROUGHNESS {:?}", sun::ROUGHNESS),
        format!("SUN {:?}", sun::INTENSITY),
        format!("AMBIENT {:?}", sun::AMBIENT),
        format!("NORMAL_BIAS {:?}", sun::NORMAL_BIAS),
        format!("MAP_SIZE {}.0", sun::MAP_SIZE),
    ];
    let vertex =
        concat!("#define main place_vertex\n", include_str!("shaders/cubes.vert"), include_str!("shaders/lit.vert"));
    let samplers = [&Cubes::SAMPLERS[..], &["depths"]].concat();
    let program = |pass: &str| {
        let defines: Vec<&str> = constants.iter().map(String::as_str).chain(cubes.defines).chain([pass]).collect();
        gl::program(gl, &defines, [vertex, include_str!("shaders/lit.frag")], &samplers)
    };
    let (casting, shading) = (program("SHADOW_PASS")?, program("COLOR_PASS")?);

    let radius = work.radius;
    let lens = Camera::orthographic(2.0 * radius).with_range(radius, 3.0 * radius);
    let sun = lens.at(sun::position(work)).looking_at(Vec3::ZERO);
    let (to_shadow, view) = (sun.projection.matrix(1.0) * sun.view_matrix(), work.camera(0.0).view_matrix());
    let size = sun::MAP_SIZE as i32;
    // SAFETY: no data is passed.
    let shadow_map = unsafe {
        gl::set_matrix(gl, shading, "view", view);
        gl::set_matrix(gl, shading, "clip", work.projection() * view);
        gl::set_matrix(gl, shading, "toShadow", to_shadow);
        let to_sun = view.transform_vector3(sun.position().normalize());
        gl.uniform_3_f32_slice(gl.get_uniform_location(shading, "toSun").as_ref(), &to_sun.to_array());
        gl.use_program(Some(casting));
        gl::set_matrix(gl, casting, "clip", to_shadow);

        let (depths, framebuffer) = (gl.create_texture()?, gl.create_framebuffer()?);
        gl.active_texture(glow::TEXTURE3);
        gl.bind_texture(glow::TEXTURE_2D, Some(depths));
        gl.tex_storage_2d(glow::TEXTURE_2D, 1, glow::DEPTH_COMPONENT24, size, size);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::LINEAR as i32);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE as i32);
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, glow::TEXTURE_2D, Some(depths), 0);
        gl.draw_buffers(&[glow::NONE]);
        framebuffer
    };
    // SAFETY: the context is current.
    Ok(Box::new(move |time| unsafe {
        gl::clear(stage);
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(shadow_map));
        gl.viewport(0, 0, size, size);
        gl.clear(glow::DEPTH_BUFFER_BIT);
        gl.cull_face(glow::FRONT);
        gl.use_program(Some(casting));
        let calls = cubes.draw(gl, work, Some(time));
        gl::aim(stage);
        gl.cull_face(glow::BACK);
        gl.use_program(Some(shading));
        Report::calls(calls + cubes.draw(gl, work, None))
    }))
}
