//! A figure for a paper, on no background: `TREFOIL_OUT=figure.png TREFOIL_SIZE=6000x4000` saves it for print.

use std::f32::consts::{FRAC_PI_2, TAU};

use trefoil::prelude::*;
use trefoil::{Rect, Text};

/// How far each axis reaches, and how long its unit is drawn.
const REACH: Vec3 = vec3(1.25, 2.5, 1.25);
const UNITS: Vec3 = vec3(1.0, 0.64, 1.0);
/// It reads on white paper and on a dark page.
const INK: u32 = 0x727c90;

/// A solution, on one of 25 patches: z and w are fifth roots of cos² t and sin² t. `uv` gives the complex t.
fn solution(patch: u32, uv: Vec2) -> [Vec2; 2] {
    let (a, b) = (FRAC_PI_2 * uv.x, 2.2 * (uv.y - 0.5));
    [(FRAC_PI_2 - a, -b, patch / 5), (a, b, patch % 5)].map(|(a, b, root)| {
        let sine = vec2(a.sin() * b.cosh(), a.cos() * b.sinh());
        sine.length().powf(0.4) * Vec2::from_angle((2.0 * sine.to_angle() + TAU * root as f32) / 5.0)
    })
}

/// Three of the four coordinates are a place, and the last is a colour.
fn plotted([z, w]: [Vec2; 2]) -> (Vec3, Color) {
    (vec3(z.x, z.y + w.y, w.x), scale(0.5 + (z.y - w.y) / 5.0))
}

fn scale(share: f32) -> Color {
    let stops = [0xa8f890, 0x30ecb4, 0x10c4e8, 0x1c74f8, 0x8434e8, 0xfa2a78, 0xff7d1a, 0xffc81a, 0xfff060];
    let at = 8.0 * share.clamp(0.0, 0.9999);
    Color::hex(stops[at as usize]).lerp(Color::hex(stops[at as usize + 1]), at.fract())
}

fn shares(steps: u32) -> impl Iterator<Item = f32> + Clone {
    (0..=steps).map(move |step| step as f32 / steps as f32)
}

fn surface() -> Geometry {
    const SIDE: u32 = 25;
    // Points crowd together where z or w is 0, since a root is steep there.
    let crowded = |u: f32, v: f32| vec2(u * u * (3.0 - 2.0 * u), 0.5 + 2.0 * (v - 0.5) * (v - 0.5).abs());
    let grid = shares(SIDE - 1).flat_map(|v| shares(SIDE - 1).map(move |u| crowded(u, v)));
    let vertex = |patch, uv: Vec2| {
        let [z, w] = solution(patch, uv);
        // Along the surface, (dz, dw) is any complex multiple of (w⁴, -z⁴).
        let [dz, dw] = [w, z].map(|of| of.rotate(of).rotate(of).rotate(of));
        let normal = plotted([dz, -dw]).0.cross(plotted([dz.perp(), -dw.perp()]).0).normalize();
        let (place, tint) = plotted([z, w]);
        [place, normal, tint.into(), uv.extend(0.0)]
    };
    let vertices = Vec::from_iter((0..25).flat_map(|patch| grid.clone().map(move |uv| vertex(patch, uv))));
    let corners = (0..25 * SIDE * SIDE).filter(|at| at % SIDE < SIDE - 1 && at / SIDE % SIDE < SIDE - 1);
    let indices = corners.flat_map(|at| [0, 1, SIDE, SIDE, 1, SIDE + 1].map(|step| at + step));
    let surface = Geometry::new().with_indices(Vec::from_iter(indices));
    surface.set_interleaved(&vertices, &[("position", 3), ("normal", 3), ("tint", 3), ("uv", 3)]);
    surface
}

/// One of the five loops that bound the surface. It runs to and fro along the edges of ten patches.
fn rim(number: u32) -> Geometry {
    Geometry::wide_line((0..=320_u32).map(|step| {
        let (edge, u) = (step / 32, (step % 32) as f32 / 32.0);
        let patch = edge / 2 * 5 + (number + edge.div_ceil(2)) % 5;
        plotted(solution(patch, if edge % 2 == 0 { vec2(1.0 - u, 1.0) } else { vec2(u, 0.0) }))
    }))
}

fn label(text: impl ToString, size: f32) -> Text {
    Text::new(text.to_string().replace("-", "−"), size).color(Color::hex(INK)).on_top()
}

/// What heeds no depth is drawn once, and not for each layer of the glass.
fn pen(width: f32) -> Material {
    Material::wide_line().with("linewidth", width).with_depth_test(false)
}

/// Grids on the three far walls and numbers along three near edges, wherever the camera is.
fn axes(frame: &mut Frame, point: f32) {
    let near = REACH * frame.camera().position().signum();
    let (far, mut grid, mut edges) = (-near, Vec::new(), Vec::new());
    let left = if near.x * near.z > 0.0 { far.with_z(near.z) } else { far.with_x(near.x) };
    for (axis, edge) in [far.with_z(near.z), left, far.with_x(near.x)].into_iter().enumerate() {
        let along = |from: Vec3, value: f32| from + Vec3::AXES[axis] * (value - from[axis]);
        let outward = along(edge.with_y(0.0), 0.0).normalize();
        for value in [-1.0, -0.8, -0.4, 0.0, 0.4, 0.8, 1.0].map(|share| share * REACH[axis]) {
            let (corner, tick) = (along(far, value), along(edge, value));
            grid.extend(Vec3::AXES.iter().flat_map(|&way| [corner, corner + way * along(near - far, 0.0)]));
            if value.abs() < REACH[axis] {
                edges.extend([tick, tick + 0.06 * outward]);
                frame.draw_text(&label(value, 18.0 * point).in_pixels(), tick + 0.22 * outward);
            }
        }
        edges.extend([along(edge, -REACH[axis]), along(edge, REACH[axis])]);
        let name = label(["Re z", "Im (z + w)", "Re w"][axis], 22.0 * point).in_pixels();
        frame.draw_text(&name, if axis == 1 { along(edge, 2.85) } else { along(edge, 0.0) + 0.62 * outward });
    }
    let ink = |width: f32| pen(width * point).with("color", Color::hex(INK));
    frame.draw(&Geometry::wide_segments(grid), &ink(1.0).with("opacity", 0.3), Vec3::ZERO).set_render_order(-1);
    frame.draw(&Geometry::wide_segments(edges), &ink(1.5), Vec3::ZERO).set_render_order(-1);
}

/// The title, the caption and the colour scale, in a square of 360 points.
fn key(frame: &mut Frame, point: f32, gradient: &Material) {
    const CAPTION: &str = "The complex solutions form a surface in four dimensions. The fourth is shown as colour, \
        and sheets that seem to cross differ in it. On the white curves, z⁵ and w⁵ are positive.";
    let mut write = |text: Text, x: f32, y: f32| frame.screen_text(&text, point * vec2(x, y));
    write(label("Fermat’s quintic", 24.0 * point), 20.0, 4.0);
    write(label("z⁵ + w⁵ = 1", 62.0 * point).material(gradient), 18.0, 36.0);
    write(label(CAPTION, 18.0 * point).wrap(320.0 * point).line_height(1.35), 20.0, 122.0);
    write(label("Im (z - w)", 20.0 * point), 20.0, 270.0);
    (-2..=2).for_each(|at| write(label(at, 18.0 * point).anchor(vec2(0.5, 0.0)), 176.0 + 60.0 * at as f32, 324.0));
    frame.set_camera(Camera::orthographic(360.0).at(vec3(180.0, -180.0, 0.0)));
    let bar = Geometry::wide_line(shares(8).map(|at| (vec3(26.0 + 300.0 * at, -310.0, 0.0), scale(at))));
    frame.draw(&bar, &pen(12.0).with("worldUnits", true), Vec3::ZERO);
}

fn main() -> trefoil::Result<()> {
    let (surface, rims) = (surface(), [0, 1, 2, 3, 4].map(rim));
    let wire = Material::wide_line_shader(shader!("wire.frag")).with_transparent(false).with_alpha_to_coverage(true);
    let gradient = Material::shader(shader!("title.frag"));
    let film = Material::shader(shader!("film.vert", "film.frag")).with_transparent(true).with_side(Side::Double);
    let camera = Camera::perspective(20.0).with_range(1.0, 100.0).at(vec3(7.3, 4.0, 10.9)).looking_at(-0.2 * Vec3::Y);

    App::new("figure").camera(camera).orbit().on_demand().run(move |frame| {
        // The key is beside the plot or below it, and sizes are in points, so every picture has the whole figure.
        let size = frame.size().as_vec2();
        let beside = (vec2(1080.0, 720.0), vec2(710.0, 170.0));
        let (page, key_at) = if size.x > size.y { beside } else { (vec2(720.0, 1080.0), vec2(180.0, 720.0)) };
        let pixels = (size / page).min_element();
        let square = |corner: Vec2, side: f32| {
            let (corner, side) = ((size - pixels * page) / 2.0 + pixels * corner, (pixels * side) as u32);
            Rect::new(corner.x as i32, corner.y as i32, side, side)
        };
        let point = pixels / frame.pixel_ratio();

        frame.order_independent_transparency().surroundings().background = Some(Background::Transparent);
        frame.viewport(square(Vec2::ZERO, 720.0), |frame| {
            frame.surroundings().background = Some(Background::Transparent);
            // The curves lie a little toward the eye, so that the glass does not cut into them.
            let lift = 0.002 * frame.camera().position() / UNITS;
            frame.transformed(Mat4::from_scale(UNITS), |frame| {
                axes(frame, point);
                frame.draw(&surface, &film, Vec3::ZERO).set("pen", 0.8 * pixels);
                rims.iter().for_each(|rim| _ = frame.draw(rim, wire.set("linewidth", 6.0 * point), lift));
            });
        });
        frame.viewport(square(key_at, 360.0), |frame| {
            frame.surroundings().background = Some(Background::Transparent);
            key(frame, pixels, &gradient);
        });
    })
}
