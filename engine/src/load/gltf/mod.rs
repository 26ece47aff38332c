//! glTF 2.0.
//!
//! `container` and `document` read the JSON; `views` and `accessors` the bytes. Pictures and primitives are then
//! decoded side by side, and put together as materials, meshes, nodes and clips.

mod accessors;
mod animations;
mod container;
mod document;
#[cfg(feature = "draco")]
mod draco;
mod extensions;
mod fixtures;
mod hierarchy;
mod joints;
mod lenient;
mod material_names;
mod materials;
mod mending;
mod meshes;
#[cfg(feature = "meshopt")]
mod meshopt;
mod nodes;
mod normals;
mod pictures;
mod placing;
mod tangents;
mod textures;
mod vertices;
mod views;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::accessors::Accessors;
use self::container::Container;
use self::document::Document;
use self::hierarchy::Hierarchy;
use self::material_names::MapUse;
use self::materials::Materials;
use self::meshes::Shape;
use self::pictures::Picture;
use self::textures::Textures;
use super::files::{Files, GEOMETRY_BYTES, MATERIAL_BYTES};
use super::model::Progress;
use super::{LoadError, parallel};
use crate::scene::animation::Target;
use crate::scene::model::{Model, ModelData};

/// Below this many bytes of buffers, and with one picture at most, starting a thread takes longer than the work.
const WORTH_THREADS: usize = 1 << 17;
/// A broken file may have a fault in each of a million parts.
const MOST_WARNINGS: usize = 20;

pub(super) fn read(bytes: &[u8], files: &Files, progress: &Progress) -> Result<Model, LoadError> {
    let container = Container::split(bytes)?;
    files.check_json(container.json)?;
    let (mut document, mut warnings) = (Document::parse(container.json)?, Vec::new());
    extensions::check(&document, &mut warnings)?;
    document.hold_loose_meshes(&mut warnings);
    let document = &document;
    let primitives: usize = document.meshes.iter().map(|mesh| mesh.primitives.len()).sum();
    files.reserve(primitives as u64 * GEOMETRY_BYTES, "the meshes")?;
    files.reserve(document.materials.len() as u64 * MATERIAL_BYTES, "the materials")?;
    let hierarchy = Hierarchy::read(document, &files.limits, &mut warnings)?;
    let scenes = nodes::scenes(document, &hierarchy)?;
    let scene = nodes::first_scene(document, &scenes, &mut warnings);

    let buffers = views::read_buffers(document, container.binary, files)?;
    let views = views::read_views(document, &buffers, files).map_err(|error| match container.ends_early {
        Some(length) if matches!(error, LoadError::Invalid { .. }) => container::truncated(length),
        _ => error,
    })?;
    let accessors = &Accessors { document, views: &views, files };
    let (shapes, textures) = decode(accessors, progress, &mut warnings)?;
    let mut materials = Materials::new(document, textures);
    let meshes = meshes::read(accessors, shapes, &mut materials, &mut warnings)?;
    materials.textures.made().try_for_each(|texture| files.reserve_texture(texture, "the textures"))?;
    let skins = nodes::skins(accessors, &mut warnings)?;
    let nodes = nodes::read(accessors, hierarchy, &meshes, &skins, &mut warnings)?;
    let clips = Arc::new(animations::read(accessors, &nodes, &mut warnings)?);
    warnings.extend(accessors.unused_faults());

    let mut animated_materials = vec![false; document.materials.len()];
    for channel in &clips.channels {
        if let Target::Material(material, ..) = channel.target {
            animated_materials[material] = true;
        }
    }
    let cameras = document.cameras.iter().map(|camera| camera["name"].as_str().unwrap_or("").to_owned()).collect();
    let variants = document.extensions["KHR_materials_variants"]["variants"].as_array().into_iter().flatten();
    let variants = variants.map(|variant| variant["name"].as_str().unwrap_or("").to_owned()).collect();
    if warnings.len() > MOST_WARNINGS {
        let more = warnings.drain(MOST_WARNINGS..).count();
        warnings.push(format!("and {more} more faults"));
    }
    let data = ModelData { nodes, scenes, skins, clips, animated_materials, cameras, variants, warnings };
    Ok(Model { data: Arc::new(data), scene, origin: None, placing: Default::default() })
}

/// The slow part: every primitive, and every picture that a material uses, on all cores.
fn decode<'a>(
    accessors: &Accessors<'a>,
    progress: &Progress,
    warnings: &mut Vec<String>,
) -> Result<(Vec<Option<Shape>>, Textures<'a>), LoadError> {
    enum Decoded {
        Picture(usize, Result<Picture, LoadError>),
        Shape(Result<Option<Shape>, LoadError>),
    }
    let document = accessors.document;
    let mut images = BTreeSet::new();
    for texture in document.materials.iter().flat_map(MapUse::all).map(|map| map.texture).collect::<BTreeSet<_>>() {
        match textures::image_of(document, texture).and_then(|image| Some((image, document.images.get(image)?))) {
            Some((image, source)) => {
                source.buffer_view.map(|view| accessors.view(view.value())).transpose()?;
                images.insert(image);
            }
            None => warnings.push(format!("texture {texture} has no image; a placeholder stands in")),
        }
    }
    let mut images = Vec::from_iter(images);
    // The largest go first, so that no core is left to finish one alone.
    let size = |image: usize| document.images[image].buffer_view.map(|view| accessors.views[view.value()].len());
    images.sort_by_key(|&image| std::cmp::Reverse(size(image)));
    let meshes = document.meshes.iter().enumerate();
    let primitives: Vec<_> =
        meshes.flat_map(|(mesh, all)| (0..all.primitives.len()).map(move |one| (mesh, one))).collect();

    let jobs = images.len() + primitives.len();
    let is_large = images.len() > 1 || accessors.views.iter().map(|view| view.len()).sum::<usize>() > WORTH_THREADS;
    progress.expect(jobs);
    let decoded = parallel::map(jobs, if is_large { usize::MAX } else { 1 }, |job| {
        let decoded = match job.checked_sub(images.len()).map(|job| primitives[job]) {
            Some((mesh, primitive)) => Decoded::Shape(Shape::read(mesh, primitive, accessors)),
            None => Decoded::Picture(images[job], Picture::read(images[job], &document.images[images[job]], accessors)),
        };
        progress.step();
        decoded
    });

    let (mut shapes, mut pictures) = (Vec::new(), foldhash::HashMap::default());
    for decoded in decoded {
        match decoded {
            Decoded::Shape(shape) => shapes.push(shape?),
            Decoded::Picture(image, Ok(picture)) => {
                warnings.extend(picture.warning.clone());
                pictures.insert(image, picture);
            }
            Decoded::Picture(_, Err(error)) => warnings.push(format!("{error}; a placeholder stands in")),
        }
    }
    Ok((shapes, Textures::new(document, pictures)))
}
