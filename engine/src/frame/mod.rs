//! What a program says in one frame, recorded as plain data for the renderer.

mod addon;
mod again;
mod background;
mod bulk;
mod draw;
#[cfg(feature = "shadertoy")]
mod feeder;
#[cfg(feature = "lines")]
mod helpers;
mod host;
mod inspector;
mod lighting;
mod lines;
mod output;
mod poster;
mod renderer;
#[cfg(feature = "text")]
mod text;
mod transparency;
mod view;

use glam::{Affine3A, IVec2, UVec2, Vec2, Vec3};

pub(crate) use self::addon::Addon;
use self::addon::Addons;
pub use self::again::Again;
pub use self::draw::Draw;
use self::draw::OwnValues;
#[cfg(feature = "shadertoy")]
pub(crate) use self::feeder::Feeder;
pub(crate) use self::host::Host;
pub(crate) use self::inspector::Inspector;
pub use self::renderer::{Output, Renderer};
pub(crate) use self::view::View;
use crate::assets::{Color, Geometry, Material, RenderTarget};
use crate::draws::{Camera, Transform};
use crate::gpu::Region;
use crate::input::{Input, MouseButton};
use crate::platform::Ability;
use crate::render::Clock;
use crate::scene::Scene;

/// A rectangle of pixels, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

impl Rect {
    /// From its left and top edges and its size.
    pub fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    fn within(self, outer: Region) -> Region {
        let bottom = outer.size.y.cast_signed().saturating_sub(self.y).saturating_sub_unsigned(self.height);
        Region {
            corner: outer.corner.saturating_add(IVec2::new(self.x, bottom)),
            size: UVec2::new(self.width, self.height),
        }
    }
}

/// One frame: the time, the input, the camera, and all that is drawn.
///
/// Nothing is drawn until the frame ends, so the order of calls matters little. Draws that share a shader merge.
///
/// ```
/// # use trefoil::prelude::*;
/// # let (cube, material, mut scene) = (Geometry::cube(1.0), Material::shader(Shader::fragment("void main() {}")), Scene::new());
/// let picture = Headless::new(64, 64)?.frame(|frame| {
///     frame.draw_scene(&mut scene);
///     frame.transformed(Quat::from_rotation_y(frame.time()), |frame| {
///         frame.draw(&cube, &material, Vec3::X);
///         frame.axes(1.0);
///     });
/// })?;
/// # Ok::<(), trefoil::Error>(())
/// ```
pub struct Frame {
    pub(crate) input: Input,
    pub(crate) host: Host,
    pub(crate) clock: Clock,
    /// The time in full. After a week, an `f32` has only 16 steps to a second.
    pub(crate) seconds: f64,
    /// The view that is being recorded. Outside `draw_to` and `viewport` it is the picture itself.
    pub(crate) view: View,
    /// The other views, in the order in which they began. Those past `nested_count` only keep their memory.
    pub(crate) nested: Vec<View>,
    pub(crate) nested_count: usize,
    /// The product of the transforms that are in force, if there are any.
    transform: Option<Affine3A>,
    own: OwnValues,
    pub(crate) addons: Addons,
    pub(crate) inspectors: Vec<Box<dyn Inspector>>,
    has_begun: bool,
    /// What the `Draw` of a text borrows.
    #[cfg(feature = "text")]
    last_text: Option<(Geometry, Material)>,
}

impl Frame {
    /// For use with a [`Renderer`](crate::Renderer) of your own. Keep it, and [`begin`](Self::begin) it each time.
    pub fn new() -> Self {
        Self {
            input: Input::default(),
            host: Host::new(1.0),
            clock: Clock::default(),
            seconds: 0.0,
            view: View::default(),
            nested: Vec::new(),
            nested_count: 0,
            transform: None,
            own: OwnValues::default(),
            addons: Addons::default(),
            inspectors: Vec::new(),
            has_begun: false,
            #[cfg(feature = "text")]
            last_text: None,
        }
    }

    /// Starts the next frame, of `size` pixels, at `time` seconds. The camera stays as it was.
    pub fn begin(&mut self, size: UVec2, time: f32) {
        self.begin_at(size, time.into());
    }

    pub(crate) fn begin_at(&mut self, size: UVec2, seconds: f64) {
        if std::mem::replace(&mut self.has_begun, true) {
            self.clock.frame += 1;
            self.clock.delta = (seconds - self.seconds).max(0.0) as f32;
        }
        (self.seconds, self.clock.time) = (seconds, seconds as f32);
        self.addons.begin(size);
        self.addons.list.iter_mut().for_each(|addon| addon.listen(&mut self.input, self.host.pixel_ratio));
        let mouse = self.input.mouse_if_seen().map_or(Vec2::ZERO, |at| Vec2::new(at.x, size.y as f32 - at.y));
        let (drag, down) = (self.clock.drag, Vec2::new(self.clock.drag.z, self.clock.drag.w).abs());
        self.clock.mouse = mouse;
        self.clock.drag = match (self.input.mouse_pressed(MouseButton::Left), self.input.mouse_held(MouseButton::Left))
        {
            (true, _) => (mouse, mouse).into(),
            (_, true) => (mouse, down.x, -down.y).into(),
            _ => (drag.x, drag.y, -down.x, -down.y).into(),
        };
        self.nested.truncate(std::mem::take(&mut self.nested_count));
        self.nested.iter_mut().for_each(View::release);
        self.view.begin(None, Region::whole(size), None);
    }

    /// Seconds since the start.
    #[inline]
    pub fn time(&self) -> f32 {
        self.clock.time
    }

    /// Seconds since the frame before.
    pub fn delta(&self) -> f32 {
        self.clock.delta
    }

    /// How many frames came before.
    pub fn count(&self) -> u64 {
        self.clock.frame
    }

    /// The size of what is being drawn to, in physical pixels.
    pub fn size(&self) -> UVec2 {
        self.view.viewport.size
    }

    /// Keys, mouse, touch and gamepads. A press or a turn of the wheel on a widget is not in it.
    pub fn input(&self) -> &Input {
        #[cfg(target_arch = "wasm32")]
        self.host.has_read_input.store(true, std::sync::atomic::Ordering::Relaxed);
        &self.input
    }

    /// For passing on the events of a window of your own.
    pub fn input_mut(&mut self) -> &mut Input {
        &mut self.input
    }

    /// The camera.
    pub fn camera(&self) -> Camera {
        self.view.camera
    }

    /// Sets the camera of this frame and of those that follow.
    pub fn set_camera(&mut self, camera: Camera) {
        self.view.camera = camera;
    }

    /// Draws `geometry` in `material`, with the values that both have now.
    ///
    /// [`Transform`] lists what can place it. The result can set values for this draw alone.
    #[inline(always)]
    pub fn draw<'a>(
        &'a mut self,
        geometry: &'a Geometry,
        material: &'a Material,
        transform: impl Into<Transform>,
    ) -> Draw<'a> {
        let mut transform = transform.into();
        if let Some(outer) = self.transform {
            transform = Transform::of(outer * transform.affine());
        }
        Draw::new(&mut self.view.immediate, &mut self.own, geometry, material, transform.0)
    }

    /// Draws a scene as it is now, with the clips that it is playing moved on to this frame's time.
    pub fn draw_scene(&mut self, scene: &mut Scene) {
        #[cfg(feature = "model")]
        scene.follow_reloads();
        #[cfg(feature = "shadertoy")]
        self.feed(scene);
        scene.picking.pixel_ratio = Some(self.pixel_ratio());
        scene.animate_with_frame(self.seconds);
        if scene.is_animating() {
            self.request_redraw();
        }
        let base = self.transform.unwrap_or_default().into();
        scene.choose_levels(self.view.id, base, self.view.camera.position);
        let list = scene.draw_list(base, self.view.camera.position);
        self.inspectors.iter_mut().for_each(|inspector| inspector.see(&list, Some(scene)));
        self.view.lists.push(list);
        self.take_lighting(scene);
    }

    /// Runs `draw` with `transform` applied to all that it draws. Calls nest, like a stack of matrices.
    #[doc(alias("push", "push_matrix"))]
    pub fn transformed<R>(&mut self, transform: impl Into<Transform>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.transform;
        self.transform = Some(outer.unwrap_or_default() * transform.into().affine());
        let result = draw(self);
        self.transform = outer;
        result
    }

    /// The matrix that places a draw with `transform` in the world, under those of [`transformed`](Self::transformed).
    pub fn to_world(&self, transform: impl Into<Transform>) -> glam::Mat4 {
        (self.transform.unwrap_or_default() * transform.into().affine()).into()
    }

    /// Draws a line one pixel wide.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        let transform = self.transform.unwrap_or_default();
        self.view.lines.push(transform.transform_point3(from), transform.transform_point3(to), color);
    }

    /// Draws a square grid on the ground, around the origin, with `cells` to a side (10,000 at most).
    #[doc(alias = "GridHelper")]
    pub fn grid(&mut self, size: f32, cells: u32) {
        let (half, cells) = (size / 2.0, cells.clamp(1, 10_000));
        for line in 0..=cells {
            let at = size * line as f32 / cells as f32 - half;
            let color = Color::hex(if 2 * line == cells { 0x888888 } else { 0x444444 });
            self.line(Vec3::new(at, 0.0, -half), Vec3::new(at, 0.0, half), color);
            self.line(Vec3::new(-half, 0.0, at), Vec3::new(half, 0.0, at), color);
        }
    }

    /// Draws x in red, y in green and z in blue, from the origin.
    #[doc(alias = "AxesHelper")]
    pub fn axes(&mut self, length: f32) {
        Vec3::AXES.into_iter().for_each(|axis| self.line(Vec3::ZERO, axis * length, axis.into()));
    }

    /// Runs `draw` with `target` as the picture. It starts with this frame's camera, which it may set for itself.
    ///
    /// Targets are drawn in the order in which these calls end, and all before the frame's own picture.
    pub fn draw_to<R>(&mut self, target: &RenderTarget, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.nest(Some(target.clone()), Region::whole(target.size()), None, draw)
    }

    /// Runs `draw` with `rect` as the picture, on top of what is around it: a split screen, or an inset.
    pub fn viewport<R>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> R) -> R {
        let region = rect.within(self.view.viewport);
        self.nest(None, region, Some(region), draw)
    }

    /// Keeps this picture's draws inside `rect`, without moving them.
    pub fn set_scissor(&mut self, rect: Rect) {
        self.view.scissor = Some(rect.within(self.view.viewport));
    }

    /// Draws over the colours that are there, and does not clear them. For trails in a target, or over another program.
    pub fn keep_picture(&mut self) {
        self.view.clears = false;
    }

    fn nest<R>(
        &mut self,
        target: Option<RenderTarget>,
        viewport: Region,
        scissor: Option<Region>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        Ability::NestedViews.enable();
        let index = self.nested_count;
        self.nested_count += 1;
        if index == self.nested.len() {
            self.nested.push(View::default());
        }
        let inner = &mut self.nested[index];
        inner.begin(target, viewport, scissor);
        inner.camera = self.view.camera;
        std::mem::swap(&mut self.view, inner);
        let outer_transform = self.transform.take();
        let result = draw(self);
        self.transform = outer_transform;
        if let Some(outer) = self.nested.get_mut(index) {
            std::mem::swap(&mut self.view, outer);
            self.view.children.push(index);
        }
        result
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Frame({} at {} s)", self.count(), self.time())
    }
}
