//! A window on one file, with a panel to look into it.

mod environments;
mod exhibit;
mod floor;
mod listing;
mod mark;
mod materials;
mod morphs;
mod panel;
mod probing;
mod shading;
mod silhouette;
mod stage;
#[cfg(feature = "shadertoy")]
mod tabs;
mod timeline;
mod tracing;
mod tree;
#[cfg(feature = "model")]
mod wardrobe;
mod watch;

use std::path::{Path, PathBuf};

use glam::UVec2;

use self::exhibit::Exhibit;
use self::listing::Listing;
use self::mark::Mark;
use self::probing::Probing;
use self::stage::Stage;
use self::timeline::Timeline;
use self::tracing::Tracing;
use self::watch::{Inputs, Lookout};
use super::sliders::Sliders;
use crate::{App, Camera, Frame, Result, Scene, Source};

/// In points.
const PANEL_WIDTH: f32 = 320.0;
/// Answers and widgets lag behind what caused them, so each cause is followed by this many more frames.
const SETTLING_FRAMES: u32 = 2;

type Open = Box<dyn FnMut(&Path) -> Result<(Scene, Camera), Box<dyn std::error::Error>>>;
type Read = Box<dyn FnMut(&Path) -> Result<Source>>;

/// What `trefoil view` runs: a scene on a stage, with orbit controls, its materials, sliders, a time bar, a node tree, a
/// probe, a trace and the final GLSL.
///
/// You say how a file becomes a scene. That runs for the first file, for each that is dropped on the window, and
/// again when a file that it read is saved. An error is shown over the last good picture. An orthographic camera at
/// the origin is taken to show a flat picture, and does not orbit. A shader that is dropped on a model is put on it, and an
/// `.hdr` file that is dropped on a scene lights it.
///
/// ```no_run
/// use trefoil::prelude::*;
///
/// let viewer = trefoil::Viewer::new("photo.png", |path| {
///     let mut scene = Scene::new();
///     scene.add(Node::mesh(&Geometry::cube(1.0), &Material::basic().with("map", Texture::load(path)?)));
///     Ok((scene, Camera::default()))
/// });
/// viewer.run(App::new("pictures"))?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[must_use = "nothing happens until `run` is called"]
pub struct Viewer {
    open: Open,
    read: Read,
    /// A file to open in the next frame.
    asked: Option<PathBuf>,
    /// The file that was last asked for, which is not the exhibit's if it could not be opened.
    path: PathBuf,
    error: Option<String>,
    exhibit: Exhibit,
    stage: Stage,
    mark: Mark,
    inputs: Inputs,
    timeline: Timeline,
    probing: Probing,
    tracing: Tracing,
    listing: Listing,
    shows_panel: bool,
    batching: bool,
    settling: u32,
}

impl Viewer {
    /// A viewer that starts with `path`.
    pub fn new(
        path: impl Into<PathBuf>,
        open: impl FnMut(&Path) -> Result<(Scene, Camera), Box<dyn std::error::Error>> + 'static,
    ) -> Self {
        Self {
            open: Box::new(open),
            read: Box::new(|path| Source::load(path)),
            asked: None,
            path: path.into(),
            error: None,
            exhibit: Exhibit::new(PathBuf::new(), Scene::new(), Camera::default()),
            stage: Stage::default(),
            mark: Mark::default(),
            inputs: Inputs::default(),
            timeline: Timeline::default(),
            probing: Probing::default(),
            tracing: Tracing::default(),
            listing: Listing::default(),
            shows_panel: true,
            batching: true,
            settling: 0,
        }
    }

    /// Starts paused, at this many seconds.
    pub fn paused_at(mut self, time: f32) -> Self {
        (self.timeline.time, self.timeline.is_playing) = (time, false);
        self
    }

    /// With batching off, each object is a draw call of its own. The panel has the same switch.
    pub fn batching(mut self, batching: bool) -> Self {
        self.batching = batching;
        self
    }

    /// Says how the file of a shader that is dropped on a model is read. By default it is [`Source::load`].
    pub fn reading_shaders(mut self, read: impl FnMut(&Path) -> Result<Source> + 'static) -> Self {
        self.read = Box::new(read);
        self
    }

    /// Runs until the window is closed. The size that `app` has is the picture's; the panel is added beside it.
    pub fn run(mut self, app: App) -> Result<()> {
        let size = app.first_size();
        let app =
            app.size(size.x.saturating_add(PANEL_WIDTH as u32), size.y).orbit().on_demand().extend(self.inputs.clone());
        app.run(move |frame| self.frame(frame))
    }

    fn frame(&mut self, frame: &mut Frame) {
        let dropped: Vec<_> = frame.input().dropped_files().map(Path::to_owned).collect();
        let dropped = dropped.into_iter().filter(|path| !self.add_to_exhibit(path)).last().or(self.asked.take());
        let is_new = self.inputs.take_saved() | dropped.is_some() | (frame.count() == 0);
        if is_new {
            self.load(dropped.unwrap_or_else(|| self.path.clone()), frame);
        }
        let has_cause = is_new || self.settling == 0 || !frame.input().events().is_empty();
        self.settling = if has_cause { SETTLING_FRAMES } else { self.settling - 1 };

        // Under another shading they keep to the scene's own materials, which they would otherwise lose sight of.
        let is_shaded = self.exhibit.disguise.shading == shading::Shading::Shaded || self.exhibit.shows_own_shader();
        frame.with_addon(|sliders: &mut Sliders, _| {
            (sliders.is_wanted, sliders.is_paused, sliders.apart) = (true, !is_shaded, self.exhibit.materials.all());
        });
        self.take_keys(frame);
        if self.shows_panel {
            // It keeps the bottom left corner, so `gl_FragCoord` means what it does with no panel.
            let panel = UVec2::new((PANEL_WIDTH * frame.pixel_ratio()).round() as u32, 0);
            frame.view.viewport.size = frame.size().saturating_sub(panel).max(UVec2::ONE);
            self.panel(frame);
        }
        self.listing.window(frame, &mut self.probing);
        let is_moving = self.timeline.advance(frame, &mut self.exhibit);
        frame.host.wants_frame |= is_moving || self.settling > 0;
        frame.with_addon(|lookout: &mut Lookout, _| {
            (lookout.time, lookout.batching) = (self.timeline.time, self.batching)
        });

        self.error.iter().for_each(|error| frame.show_error(error));
        #[cfg(feature = "shadertoy")]
        self.play_tabs(frame);
        let was_clicked = self.probing.ask(frame, &mut self.exhibit);
        self.tracing.ask(frame, self.probing.tracer.clone(), was_clicked);
        self.tracing.window(frame, self.probing.pixel);
        if !self.exhibit.is_flat() {
            self.stage.set(frame, &mut self.exhibit);
        }
        self.exhibit.draw(frame);
        if !self.exhibit.marked.is_empty() && self.shows_panel {
            self.mark.draw(frame);
        }
    }

    /// Takes a dropped file that is for the exhibit, and does not replace it. False for any other.
    fn add_to_exhibit(&mut self, path: &Path) -> bool {
        let is_panorama = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("hdr"));
        let is_staged = self.exhibit.bounds.is_some() && !self.exhibit.is_flat();
        let added = (is_panorama && is_staged).then(|| self.stage.load(path));
        #[cfg(feature = "model")]
        let added = added.or_else(|| {
            let shader = self.exhibit.is_model().then(|| wardrobe::read_shader(path, &mut self.read))??;
            self.probing = Probing::default();
            Some(shader.map(|shader| self.exhibit.wear(shader, path)))
        });
        added.map(|added| self.error = added.err().map(report)).is_some()
    }

    fn load(&mut self, path: PathBuf, frame: &mut Frame) {
        self.error = None;
        let open = || {
            let opened = (self.open)(&path);
            #[cfg(feature = "model")]
            let opened = opened.map(without_origins);
            opened
        };
        match self.inputs.record(&path, open) {
            Ok((scene, camera)) => {
                let old = std::mem::replace(&mut self.exhibit, Exhibit::new(path.clone(), scene, camera));
                let is_same_file = old.path == path;
                if !is_same_file && frame.count() > 0 {
                    (self.timeline, self.probing) = Default::default();
                }
                // A camera that the user has not moved follows the file's.
                if !is_same_file || frame.camera() == old.camera {
                    frame.set_camera(self.exhibit.camera);
                }
                let shading = if is_same_file { old.disguise.shading } else { Default::default() };
                if is_same_file {
                    self.exhibit.carry_over(old);
                }
                frame.with_addon(|sliders: &mut Sliders, _| {
                    if !is_same_file {
                        *sliders = Sliders::default();
                    }
                    sliders.apart = self.exhibit.materials.all();
                    sliders.expect(&self.exhibit.scene);
                });
                self.exhibit.set_shading(shading);
            }
            Err(error) => self.error = Some(report(error)),
        }
        self.path = path;
    }
}

/// Logs an error, and gives it as it is shown.
fn report(error: impl std::fmt::Display) -> String {
    log::error!("{error}");
    format!("error: {error}")
}

/// The viewer opens a model anew when it is saved, so the model must not also reload by itself.
#[cfg(feature = "model")]
fn without_origins((mut scene, camera): (Scene, Camera)) -> (Scene, Camera) {
    let rares = scene.members.values_mut().filter_map(|member| member.body.attached.as_mut());
    rares.filter_map(|attached| attached.model.as_mut()).for_each(|model| model.origin = None);
    (scene, camera)
}

impl std::fmt::Debug for Viewer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Viewer({})", self.path.display())
    }
}

#[cfg(all(test, feature = "gltf"))]
mod model_tests;
#[cfg(test)]
mod tests;
