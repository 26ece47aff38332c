//! The camera's parts.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use trefoil::Result;
use trefoil::prelude::*;

use self::Finish::*;
use crate::mesh::Mesh;

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Satin,
    Polished,
    Brass,
    Leather,
    Black,
    Ink,
    White,
    Red,
    Window,
    Coating,
    Glass,
}

pub struct Part {
    pub name: &'static str,
    /// Where its meshes have their origin, which is what it turns about.
    pub place: Vec3,
    pub meshes: Vec<(Finish, Mesh)>,
}

const FRONT: f32 = 0.18;
const DECK: f32 = 0.79;
const LENS: Vec3 = vec3(0.06, 0.335, FRONT);

pub fn all() -> Result<Vec<Part>> {
    let part = |name, place, meshes| Part { name, place, meshes };
    // These are made standing up, with their -Z on top.
    let of_lens = |name, z: f32, meshes: Vec<(Finish, Mesh)>| {
        part(name, LENS + Vec3::Z * z, meshes.into_iter().map(|(finish, mesh)| (finish, mesh.forward())).collect())
    };
    Ok(vec![
        part("body", Vec3::ZERO, body()),
        part("top plate", Vec3::ZERO, top_plate()?),
        part("viewfinder", vec3(0.4, 0.685, FRONT), window(vec2(0.22, 0.125))),
        part("speed dial", vec3(-0.235, DECK, 0.01), speed_dial()?),
        part("shutter", vec3(-0.5, DECK, 0.0), shutter()),
        part("rewind knob", vec3(0.52, DECK, 0.0), rewind_knob()),
        of_lens("mount", 0.0, mount()),
        of_lens("focus ring", 0.075, focus_ring()?),
        of_lens("aperture ring", 0.235, aperture_ring()?),
        of_lens("front lens", 0.325, front_lens()?),
    ])
}

/// The body's outline, with this profile.
fn shell(profile: &[(f32, f32)], fillet: f32) -> Mesh {
    Mesh::stretched(vec2(0.53, 0.012), profile, fillet)
}

fn body() -> Vec<(Finish, Mesh)> {
    let mut meshes = vec![
        (Satin, shell(&[(0.0, 0.0), (0.168, 0.0), (0.168, 0.062), (0.15, 0.062)], 0.012)),
        (Leather, shell(&[(0.15, 0.06), (0.164, 0.066), (0.164, 0.564), (0.15, 0.57)], 0.005)),
        (Black, shell(&[(0.152, 0.5), (0.152, 0.58), (0.0, 0.58)], 0.002)),
        // The self-timer, and the button that frees the lens.
        (Satin, Mesh::disc(0.048, 0.028, 0.006).forward().at(-0.42, 0.25, 0.17)),
        (Polished, Mesh::disc(0.024, 0.045, 0.006).forward().at(-0.42, 0.25, 0.17)),
        (Satin, Mesh::block(vec3(0.042, 0.016, 0.2), 0.02, 0.005).forward().at(-0.42, 0.335, 0.19)),
        (Satin, Mesh::disc(0.036, 0.018, 0.005).forward().at(-0.275, 0.38, 0.17)),
        (Polished, Mesh::disc(0.022, 0.04, 0.01).forward().at(-0.275, 0.38, 0.17)),
    ];
    for side in [-1.0, 1.0] {
        let eye = [(0.016, 0.0), (0.036, 0.0), (0.036, 0.024), (0.016, 0.024), (0.016, 0.0)];
        meshes.push((Polished, Mesh::turned(&eye, 0.01).forward().at(side * 0.712, 0.5, 0.01)));
    }
    meshes
}

fn top_plate() -> Result<Vec<(Finish, Mesh)>> {
    let plate = [(0.15, 0.568), (0.168, 0.568), (0.168, DECK), (0.0, DECK)];
    let name = Mesh::letters("trefoil", 0.092, |at| (at.extend(0.001), Vec3::Z))?;
    let mut meshes = vec![
        (Satin, shell(&plate, 0.022)),
        (Ink, name.at(-0.06, 0.705, FRONT)),
        (Red, Mesh::dome(0.026, 0.012).forward().at(0.185, 0.7, FRONT)),
        // The shoe for a flash, and the eyepiece.
        (Black, Mesh::block(vec3(0.19, 0.008, 0.2), 0.008, 0.002).at(0.12, DECK, -0.03)),
        (Polished, Mesh::disc(0.016, 0.012, 0.004).at(0.12, DECK, -0.03)),
    ];
    for side in [-1.0, 1.0] {
        meshes.push((Polished, Mesh::block(vec3(0.014, 0.03, 0.2), 0.005, 0.003).at(0.12 + side * 0.098, DECK, -0.03)));
        let lip = Mesh::block(vec3(0.042, 0.009, 0.2), 0.008, 0.003);
        meshes.push((Polished, lip.at(0.12 + side * 0.084, DECK + 0.024, -0.03)));
    }
    meshes.extend(window(vec2(0.1, 0.075)).into_iter().map(|(finish, mesh)| (finish, mesh.at(-0.42, 0.69, FRONT))));
    let eyepiece = [(Black, Mesh::disc(0.065, 0.03, 0.01)), (Window, Mesh::dome(0.042, 0.006).at(0.0, 0.031, 0.0))];
    let back = Quat::from_rotation_x(-FRAC_PI_2);
    meshes.extend(eyepiece.map(|(finish, mesh)| (finish, mesh.rotated(back).at(0.43, 0.685, -FRONT))));
    Ok(meshes)
}

fn window(size: Vec2) -> Vec<(Finish, Mesh)> {
    let frame = [(0.03, -0.005), (0.03, 0.012), (0.019, 0.012), (0.017, 0.0)];
    vec![
        (Polished, Mesh::stretched(size / 2.0 - 0.018, &frame, 0.004).forward()),
        (Window, Mesh::block(vec3(size.x, 0.003, size.y), 0.016, 0.001).forward()),
        (Coating, Mesh::dome(0.36 * size.y, 0.008).at(0.0, 0.003, 0.0).forward()),
    ]
}

/// Letters that lie on a circle at this height, and read from outside it or, with a negative radius, from inside.
fn on_face(text: &str, size: f32, radius: f32, angle: f32, height: f32) -> Result<Mesh> {
    Mesh::letters(text, size, |at| {
        let (x, z) = (angle + at.x / radius).sin_cos();
        (vec3(x * (radius - at.y), height, z * (radius - at.y)), Vec3::Y)
    })
}

/// A scale round a barrel, about its top.
fn on_barrel(marks: &str, size: f32, radius: f32, step: f32, height: f32) -> Result<Mesh> {
    let (mut scale, count) = (Mesh::default(), marks.split(' ').count());
    for (index, mark) in marks.split(' ').enumerate() {
        scale.add(&Mesh::letters(mark, size, |at| {
            let (x, z) = (step * (index as f32 - 0.5 * (count - 1) as f32) + at.x / radius).sin_cos();
            (vec3(x * radius, height - at.y, -z * radius), vec3(x, 0.0, -z))
        })?);
    }
    Ok(scale)
}

fn speed_dial() -> Result<Vec<(Finish, Mesh)>> {
    let mut meshes = vec![
        (Brass, Mesh::disc(0.022, 0.09, 0.002).at(0.0, -0.08, 0.0)),
        (Black, Mesh::disc(0.085, 0.014, 0.002)),
        (Satin, Mesh::disc(0.108, 0.062, 0.006).at(0.0, 0.012, 0.0)),
        (Satin, Mesh::knurl(0.108, (0.017, 0.069), 44)),
        (Polished, Mesh::disc(0.022, 0.079, 0.004)),
    ];
    for (index, speed) in "B 2 8 30 60 125 500".split(' ').enumerate() {
        let finish = if speed == "60" { Red } else { Ink };
        meshes.push((finish, on_face(speed, 0.036, 0.075, TAU * (index as f32 - 4.0) / 7.0, 0.0746)?));
    }
    Ok(meshes)
}

fn shutter() -> Vec<(Finish, Mesh)> {
    let swing = Quat::from_rotation_y(0.72);
    let collar = [(0.07, 0.03), (0.07, 0.052), (0.052, 0.066), (0.04, 0.066), (0.036, 0.05)];
    vec![
        (Satin, Mesh::disc(0.1, 0.016, 0.005)),
        (Satin, Mesh::disc(0.085, 0.018, 0.006).at(0.0, 0.019, 0.0)),
        (Satin, Mesh::block(vec3(0.27, 0.016, 0.06), 0.028, 0.006).at(0.1, 0.02, -0.03).rotated(swing)),
        (Black, Mesh::block(vec3(0.12, 0.036, 0.066), 0.03, 0.012).at(0.215, 0.012, -0.03).rotated(swing)),
        (Polished, Mesh::turned(&collar, 0.005)),
        (Polished, Mesh::disc(0.024, 0.09, 0.003)),
        (Red, Mesh::disc(0.05, 0.026, 0.013).at(0.0, 0.085, 0.0)),
    ]
}

fn rewind_knob() -> Vec<(Finish, Mesh)> {
    vec![
        (Brass, Mesh::disc(0.022, 0.09, 0.002).at(0.0, -0.08, 0.0)),
        (Polished, Mesh::disc(0.06, 0.024, 0.004)),
        (Satin, Mesh::disc(0.082, 0.066, 0.007).at(0.0, 0.02, 0.0)),
        (Satin, Mesh::knurl(0.082, (0.026, 0.08), 36)),
        (Black, Mesh::disc(0.058, 0.0875, 0.001)),
        (Polished, Mesh::block(vec3(0.11, 0.012, 0.026), 0.012, 0.004).at(0.0, 0.085, 0.0)),
    ]
}

/// A ring of the lens, with a matte black face and bore, and a brass thread that the next ring hides.
fn ring(finish: Finish, outside: &[(f32, f32)]) -> Vec<(Finish, Mesh)> {
    const BORE: f32 = 0.165;
    let (rim, top) = outside[outside.len() - 1];
    let profile = [&[(BORE, 0.0)], outside, &[(rim - 0.014, top)]].concat();
    let thread = [(0.192, top), (0.192, top + 0.022), (0.18, top + 0.022), (0.18, top)];
    vec![
        (finish, Mesh::turned(&profile, 0.004)),
        (Ink, Mesh::turned(&[(rim - 0.014, top), (BORE, top), (BORE, 0.0)], 0.001)),
        (Brass, Mesh::turned(&thread, 0.003)),
    ]
}

fn mount() -> Vec<(Finish, Mesh)> {
    let mut meshes = ring(Polished, &[(0.268, -0.01), (0.268, 0.024), (0.245, 0.03), (0.245, 0.075)]);
    meshes.push((Satin, Mesh::knurl(0.245, (0.034, 0.072), 72)));
    meshes.push((Window, Mesh::dome(0.166, 0.03).at(0.0, 0.005, 0.0)));
    meshes
}

fn focus_ring() -> Result<Vec<(Finish, Mesh)>> {
    let mut meshes = ring(Black, &[(0.238, 0.0), (0.238, 0.062), (0.248, 0.066), (0.248, 0.152), (0.225, 0.16)]);
    meshes.push((Black, Mesh::knurl(0.248, (0.07, 0.148), 64)));
    meshes.push((White, on_barrel("0.7 1 1.5 2 3 5 10 \u{221e}", 0.042, 0.239, 0.4, 0.031)?));
    meshes.push((Coating, Mesh::dome(0.166, 0.04).at(0.0, 0.1, 0.0)));
    Ok(meshes)
}

fn aperture_ring() -> Result<Vec<(Finish, Mesh)>> {
    let mut meshes = ring(Satin, &[(0.222, 0.0), (0.222, 0.052), (0.228, 0.055), (0.228, 0.09)]);
    meshes.push((Satin, Mesh::knurl(0.228, (0.057, 0.087), 80)));
    meshes.push((Ink, on_barrel("1.4 2 2.8 4 5.6 8 11 16", 0.04, 0.223, 0.4, 0.027)?));
    // The iris: nine blades, each tilted so that it lies on the next.
    for blade in 0..9 {
        let leaf = Mesh::block(vec3(0.085, 0.002, 0.17), 0.02, 0.0005).rotated(Quat::from_rotation_x(0.12));
        meshes.push((Black, leaf.at(0.125, 0.05, 0.03).rotated(Quat::from_rotation_y(TAU * blade as f32 / 9.0))));
    }
    Ok(meshes)
}

fn front_lens() -> Result<Vec<(Finish, Mesh)>> {
    let rim = [(0.165, 0.0), (0.218, 0.0), (0.218, 0.07), (0.208, 0.07), (0.208, 0.058)];
    let face = [(0.21, 0.058), (0.158, 0.058), (0.158, 0.045), (0.15, 0.045), (0.15, 0.0), (0.166, 0.0)];
    Ok(vec![
        (Polished, Mesh::turned(&rim, 0.004)),
        (Black, Mesh::turned(&face, 0.002)),
        (White, on_face("TREFOIL  1:1.4 / 35", 0.038, -0.184, 0.0, 0.0586)?),
        (White, on_face("No. 0310", 0.032, -0.184, PI, 0.0586)?),
        (Glass, Mesh::dome(0.152, 0.062).at(0.0, 0.012, 0.0)),
    ])
}
