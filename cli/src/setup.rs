//! The scene and the camera that the flags describe.

use std::collections::HashSet;
use std::path::Path;

use trefoil::glam::DVec3;
use trefoil::prelude::*;
use trefoil::{Light, Loader, NameOrIndex, Projection, Shadertoy, Source};

use crate::flags::{CameraFlags, LightFlags, SceneFlags};
use crate::kind::Kind;
use crate::{Failure, Outcome, clips, shadertoy};

const SUN_INTENSITY: f32 = 3.0;

pub struct Setup {
    pub scene: Scene,
    pub camera: Camera,
    pub toy: Option<Shadertoy>,
}

impl Setup {
    /// When time `runs`, or `--time` is given, shaders read the frame's time and not one that their file stores.
    pub fn load(flags: &SceneFlags, runs: bool) -> Outcome<Self> {
        let loader = flags.root.iter().fold(Loader::new(), Loader::root);
        Self::check(flags)?;
        let toy = toy(flags, &loader)?;
        let (mut scene, own_camera) = match flags.kind() {
            _ if let Some(toy) = &toy => shadertoy::scene(toy, flags)?,
            Kind::Model => model(flags, &loader)?,
            Kind::Fragment => fragment(flags)?,
            Kind::Json => loader.three_scene(&flags.input).map(|loaded| (loaded.scene, loaded.camera))?,
            Kind::Vertex => {
                let name = flags.input.display();
                return Err(Failure::Input(format!("{name} is a vertex shader: give it with --vert, beside a .frag")));
            }
        };
        clips::play(&mut scene, flags, &loader, runs)?;
        let holder = flags.camera.own.as_deref().zip(scene.roots().next());
        let holder = holder.map(|(camera, top)| scene.find_camera(top, name_or_index(camera))).transpose()?;
        let camera = match (flags.camera.eye, holder.map(|holder| scene.camera(holder)).transpose()?.or(own_camera)) {
            (None, Some(camera)) => camera,
            (Some(eye), _) => looking(eye, &flags.camera)?,
            (None, None) => framed(&mut scene, flags)?,
        };
        light(&mut scene, &flags.light)?;
        let setup = Self { scene, camera, toy };
        setup.set_uniforms(flags, runs)?;
        Ok(setup)
    }

    /// Refuses flags that are not for this kind of input.
    pub fn check(flags: &SceneFlags) -> Outcome {
        let (frag, vert) = (flags.shader.frag.is_some(), flags.shader.vert.is_some());
        let dialect = flags.shader.dialect.are_given();
        if flags.is_model() {
            refuse(dialect && !frag, "on a model, --raw, --include and --base need --frag too")?;
            return refuse(vert && !frag, "on a model, --vert needs --frag too");
        }
        refuse(
            flags.model.variant.is_some() || flags.camera.own.is_some(),
            "--variant and --camera are for a glTF model",
        )?;
        refuse(dialect && flags.kind() == Kind::Json, "--raw, --include and --base are for shader files")?;
        refuse(frag, "--frag is for a model; this input has its own shaders")?;
        refuse(vert && flags.kind() == Kind::Json, "--vert is for a .frag or a model; a .json has its own shaders")
    }

    pub fn headless(flags: &SceneFlags) -> Outcome<Headless> {
        let mut headless = Headless::new(flags.size().x, flags.size().y)?.samples(flags.samples);
        headless.renderer().set_batching(!flags.no_batch);
        Ok(headless.clock(flags.time.unwrap_or(0.0), flags.fps))
    }

    /// Draws all the frames but the last.
    pub fn before_last_frame(&mut self, flags: &SceneFlags) -> Outcome<Headless> {
        let mut headless = Self::headless(flags)?;
        (1..flags.frames).try_for_each(|_| headless.render(|frame| self.draw(frame)))?;
        Ok(headless)
    }

    /// Draws it from its own camera, at the frame's time.
    pub fn draw(&mut self, frame: &mut Frame) {
        frame.set_camera(self.camera);
        frame.draw_scene(&mut self.scene);
    }

    /// Draws what the flags describe, and gives the answer to a question about its last frame.
    pub fn ask<T>(flags: &SceneFlags, question: impl FnOnce(&mut Frame) -> trefoil::Answer<T>) -> Outcome<T> {
        let (mut setup, mut answer) = (Self::load(flags, flags.frames > 1)?, Default::default());
        setup.before_last_frame(flags)?.render(|frame| {
            answer = question(frame);
            setup.draw(frame);
        })?;
        crate::messages::check_no_errors()?;
        Ok(answer.take().ok_or(Failure::Reported)??)
    }

    /// Each material once, in the order of the tree.
    pub fn materials(&self) -> Vec<Material> {
        if let Some(toy) = &self.toy {
            return toy.tabs().into_iter().map(|(_, material)| material).collect();
        }
        let nodes = self.scene.nodes().filter_map(|id| self.scene.node(id).ok());
        #[expect(clippy::mutable_key_type, reason = "a material is hashed by its identity")]
        let mut seen = HashSet::new();
        nodes.flat_map(|node| node.materials()).filter(|&material| seen.insert(material)).cloned().collect()
    }

    fn set_uniforms(&self, flags: &SceneFlags, runs: bool) -> Outcome {
        let mut materials = self.materials();
        materials.retain(|material| !material.is_built_in());
        if runs || flags.time.is_some() {
            materials.iter().for_each(|material| _ = material.unset("uTime"));
        }
        let numbers = flags.shader.uniforms.iter().map(|(name, numbers)| Outcome::Ok((name, Value::numbers(numbers))));
        let is_filled = |name: &str| self.toy.is_some() && shadertoy::channel(name).is_some();
        let textures = flags.shader.textures.iter().filter(|(name, _)| !is_filled(name));
        let textures = textures.map(|(name, path)| Ok((name, Texture::load(path)?.into())));
        for given in numbers.chain(textures) {
            let (name, value) = given?;
            materials.iter().for_each(|material| _ = material.offer(name, value.clone()));
            // It is a slip only if no shader at all has the name. Setting it then has the engine say so.
            match materials.first() {
                None => log::warn!("`{name}` was not set: nothing here has a shader of your own"),
                Some(first) if !materials.iter().any(|material| material.declares(name)) => {
                    first.unset(name).set(name, value);
                }
                Some(_) => {}
            }
        }
        Ok(())
    }
}

fn source(path: &Path, flags: &SceneFlags) -> trefoil::Result<Source> {
    flags.shader.dialect.read(path, flags.root.as_deref())
}

/// The input, if it is from Shadertoy. With a vertex shader of the user's, its code is a shader like any other.
fn toy(flags: &SceneFlags, loader: &Loader) -> Outcome<Option<Shadertoy>> {
    let may_be = matches!(flags.kind(), Kind::Json | Kind::Fragment) && flags.shader.vert.is_none();
    if may_be && !flags.shader.dialect.name_a_kind() && Shadertoy::recognizes(&flags.input) {
        return shadertoy::open(&flags.input, loader, flags.toy.choice.as_deref(), |path| source(path, flags))
            .map(Some);
    }
    refuse(
        flags.toy.choice.is_some() || flags.toy.tab.is_some(),
        "--shader and --tab are for a shader from Shadertoy",
    )?;
    Ok(None)
}

/// The fragment shader in a file, with `--vert` or the default vertex shader.
fn shader(fragment: &Path, flags: &SceneFlags) -> Outcome<Shader> {
    let vertex = flags.shader.vert.as_deref().map(|path| source(path, flags)).transpose()?;
    Ok(flags.shader.dialect.shader(vertex, source(fragment, flags)?))
}

fn refuse(given: bool, message: &str) -> Outcome {
    if given { Err(Failure::Usage(message.into())) } else { Ok(()) }
}

/// A shader on a plane that fills the view.
fn fragment(flags: &SceneFlags) -> Outcome<(Scene, Option<Camera>)> {
    let shader = shader(&flags.input, flags)?;
    let is_hooks = flags.shader.dialect.changes_a_material(&shader);
    let material = flags.shader.dialect.material(shader);
    // Hooks may move the vertices, and their material needs light.
    let cells = if is_hooks { 64 } else { 1 };
    let plane = trefoil::shapes::Plane { width: 2.0, height: 2.0, width_segments: cells, height_segments: cells };
    let name = flags.input.file_name().unwrap_or_default().to_string_lossy();
    let mut scene = Scene::new();
    scene.surroundings.studio = is_hooks;
    scene.add(Node::mesh(&plane.build()?, &material).named(&name));
    let filled = Projection::Orthographic { height: 2.0, aspect: Some(1.0), near: -1.0, far: 1.0 };
    Ok((scene, Some(Camera::new(filled))))
}

fn model(flags: &SceneFlags, loader: &Loader) -> Outcome<(Scene, Option<Camera>)> {
    let mut scene = Scene::new();
    let top = scene.add(loader.model(&flags.input)?);
    if let Some(variant) = &flags.model.variant {
        scene.set_variant(top, variant)?;
    }
    if let Some(fragment) = &flags.shader.frag {
        let shader = shader(fragment, flags)?;
        if flags.shader.dialect.base.is_none() && shader.is_hooks() {
            scene.set_hooks(top, shader)?;
            return Ok((scene, None));
        }
        let material = flags.shader.dialect.material(shader);
        if material.needs_vertex_colors() {
            material.set_vertex_colors(true);
        }
        let primitive = |id| Some(scene.node(id).ok()?.geometry()?.primitive());
        let surfaces = Vec::from_iter(scene.nodes().filter(|&id| primitive(id) == Some(Primitive::Triangles)));
        // Points and lines keep their own materials, unless they are all that there is.
        for id in if surfaces.is_empty() { vec![top] } else { surfaces } {
            scene.node_mut(id)?.set_material(&material);
        }
    }
    Ok((scene, None))
}

pub fn name_or_index(text: &str) -> NameOrIndex<'_> {
    text.parse().map_or(NameOrIndex::Name(text), NameOrIndex::Index)
}

/// A camera that shows all of the scene's first node, in every frame.
fn framed(scene: &mut Scene, flags: &SceneFlags) -> Outcome<Camera> {
    let camera = Camera::perspective(flags.camera.fov.unwrap_or(45.0)).at(vec3(0.6, 0.4, 1.0)).looking_at(Vec3::ZERO);
    let size = flags.size().as_vec2();
    let later = Vec::from_iter((1..flags.frames).map(|frame| frame as f32 / flags.fps));
    // A scene with nothing to frame is empty from anywhere.
    let top = scene.roots().next();
    let mut camera =
        top.and_then(|top| scene.framing_over(top, camera, size.x / size.y, &later).ok()).unwrap_or(camera);
    if let Projection::Perspective { near, far, .. } = &mut camera.projection {
        (*near, *far) = (flags.camera.near.unwrap_or(*near), flags.camera.far.unwrap_or(*far));
        refuse(near >= far, &format!("--far ({far}) must be beyond --near ({near})"))?;
    }
    Ok(flags.camera.target.map_or(camera, |target| camera.looking_at(target)))
}

fn looking(eye: DVec3, flags: &CameraFlags) -> Outcome<Camera> {
    let (target, near, far) =
        (flags.target.unwrap_or_default(), flags.near.unwrap_or(0.1), flags.far.unwrap_or(1000.0));
    refuse(eye == target, "--eye and --target are the same point, so the camera looks nowhere")?;
    refuse(near >= far, &format!("--far ({far}) must be beyond --near ({near})"))?;
    Ok(Camera::perspective(flags.fov.unwrap_or(45.0)).with_range(near, far).at(eye).looking_at(target))
}

fn light(scene: &mut Scene, flags: &LightFlags) -> Outcome {
    for &position in &flags.lights {
        scene.add(Light::directional(Color::WHITE, SUN_INTENSITY).at(position));
    }
    if let Some(intensity) = flags.ambient {
        scene.add(Light::ambient(Color::WHITE, intensity));
    }
    let surroundings = &mut scene.surroundings;
    if let Some(path) = &flags.env {
        surroundings.environment = (path != Path::new("none")).then(|| Texture::load_hdr(path)).transpose()?;
        surroundings.studio = false;
    }
    if let Some(background) = &flags.background {
        surroundings.background = Some(background.clone());
    }
    surroundings.tone_mapping = flags.tone_mapping.unwrap_or(surroundings.tone_mapping);
    surroundings.exposure = flags.exposure.unwrap_or(surroundings.exposure);
    Ok(())
}
