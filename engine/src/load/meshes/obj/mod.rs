//! Wavefront OBJ.
//!
//! `tidy` turns the text that exporters write into text that `tobj` takes, and `mtl` reads the materials.

mod mtl;
mod tidy;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use self::mtl::Library;
use self::tidy::{Run, Tidy};
use super::shape::{Shading, Shape, linear};
use super::{Builder, Read, called};
use crate::load::files::Files;
use crate::load::{LoadError, kind};
use crate::{Model, Primitive};

pub(crate) fn read(bytes: &[u8], files: &Files) -> Read<Model> {
    let mut builder = Builder::new(files);
    let Tidy { text, runs, objects, materials, libraries } = Tidy::of(&kind::text(bytes), &mut builder)?;
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let (meshes, _) = tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Err(tobj::LoadError::OpenFileFailed))
        .map_err(|error| LoadError::invalid("the OBJ file", format!("is damaged: {error}")))?;
    drop(text);

    // For each object, a shape for each material and kind of primitive.
    let mut shapes = Vec::from_iter(objects.iter().map(|_| BTreeMap::<_, Shape>::new()));
    for (run, model) in runs.iter().zip(meshes) {
        let shape = shape(model.mesh, run, &called(&objects[run.object]), &mut builder);
        let empty = || Shape { primitive: run.primitive, ..Shape::default() };
        shapes[run.object].entry((run.material, run.primitive as u8)).or_insert_with(empty).append(shape);
    }

    let used = runs.iter().map(|run| materials[run.material].as_str());
    let mut library = Library::read(&libraries, used.collect(), &mut builder)?;
    for (name, shapes) in objects.iter().zip(shapes) {
        let dressed = shapes.into_iter().map(|((material, _), shape)| {
            builder.reserve_part()?;
            let finish = library.finish(&materials[material], &shape, &called(name), &mut builder)?;
            Ok((shape, finish))
        });
        let dressed: Vec<_> = dressed.collect::<Read<_>>()?;
        builder.add(name, dressed);
    }
    builder.finish("OBJ")
}

fn shape(mesh: tobj::Mesh, run: &Run, part: &str, builder: &mut Builder) -> Shape {
    let triples = |numbers: Vec<f32>| Vec::from_iter(numbers.as_chunks().0.iter().copied().map(Vec3::from_array));
    let mut shape = Shape {
        primitive: run.primitive,
        positions: triples(mesh.positions),
        normals: triples(mesh.normals),
        uvs: mesh.texcoords.as_chunks().0.iter().copied().map(Vec2::from_array).collect(),
        colors: triples(mesh.vertex_color).into_iter().map(linear).collect(),
        ..Shape::default()
    };
    if run.primitive != Primitive::Triangles || mesh.face_arities.is_empty() {
        shape.indices = mesh.indices;
    } else {
        let mut rest = &mesh.indices[..];
        for corners in mesh.face_arities.iter().map_while(|&count| rest.split_off(..count as usize)) {
            shape.add_polygon(corners, &mut builder.warnings, part);
        }
    }
    shape.mended(if run.smoothing == 0 { Shading::Flat } else { Shading::Smooth }, &mut builder.warnings, part)
}
