//! An OBJ file as `tobj` takes it.
//!
//! `tobj` gives up at the first odd line, has no smoothing groups or points, takes a long line for a face, and holds
//! `f32`. So odd lines are mended or dropped here, and the elements are sorted into runs that are alike.

use std::borrow::Cow;
use std::fmt::Write;

use foldhash::HashMap;
use glam::DVec3;

use crate::Primitive;
use crate::load::kind::{lines, number};
use crate::load::meshes::shape::corners_of;
use crate::load::meshes::{Builder, Read, TRIANGLE_BYTES, VERTEX_BYTES};

/// What a run takes besides its elements, roughly.
const RUN_BYTES: u64 = 1024;

/// What its elements have in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Run {
    pub object: usize,
    pub material: usize,
    pub primitive: Primitive,
    /// 0 is off.
    pub smoothing: u64,
    /// Whether its corners have UVs, and normals.
    has: [bool; 2],
}

pub(super) struct Tidy {
    /// All the vertices, and then an object for each run.
    pub text: String,
    pub runs: Vec<Run>,
    /// The first of each of these two has no name.
    pub objects: Vec<String>,
    pub materials: Vec<String>,
    pub libraries: Vec<String>,
}

impl Tidy {
    pub fn of(source: &str, builder: &mut Builder) -> Read<Self> {
        builder.files.reserve(2 * source.len() as u64, "the text")?;
        let source = joined(source);
        let mut text = String::with_capacity(source.len());
        let totals = write_vertices(&source, &mut text, builder)?;

        let mut elements = Elements { totals, ..Elements::default() };
        let (mut objects, mut materials, mut libraries) = (Names::new(), Names::new(), Vec::new());
        for (line, keyword, rest) in statements(&source) {
            match keyword {
                "v" => elements.seen[0] += 1,
                "vt" => elements.seen[1] += 1,
                "vn" => elements.seen[2] += 1,
                "f" | "fo" => elements.add(Primitive::Triangles, rest, line, builder)?,
                "l" => elements.add(Primitive::Lines, rest, line, builder)?,
                "p" => elements.add(Primitive::Points, rest, line, builder)?,
                "o" | "g" => elements.run.object = objects.index(rest, builder)?,
                "usemtl" => elements.run.material = materials.index(rest, builder)?,
                "s" => elements.run.smoothing = rest.parse().unwrap_or(u64::from(!rest.eq_ignore_ascii_case("off"))),
                "mtllib" if libraries.len() < 64 && !libraries.iter().any(|known| known == rest) => {
                    libraries.push(rest.to_owned())
                }
                "curv" | "surf" => builder.warnings.count(
                    format_args!("line {line}"),
                    "is a free-form curve or surface, which is left out; export it as polygons",
                ),
                _ => {}
            }
        }
        if !elements.are_named && totals[0] > 0 {
            elements.add_cloud(builder)?;
        }
        elements.runs.iter().for_each(|(_, lines)| text.extend(["o run\n", lines.as_str()]));
        let runs = elements.runs.into_iter().map(|(run, _)| run).collect();
        Ok(Self { text, runs, objects: objects.list, materials: materials.list, libraries })
    }
}

/// A backslash at the end of a line of numbers carries it on. At the end of a comment, it is part of a path.
fn joined(source: &str) -> Cow<'_, str> {
    if !source.contains("\\\n") && !source.contains("\\\r") {
        return source.into();
    }
    let pieces = lines(source).flat_map(|line| match line.strip_suffix('\\') {
        Some(start) if !line.contains('#') => [start, " "],
        _ => [line, "\n"],
    });
    pieces.collect::<String>().into()
}

/// Each line's number, its first word, and the rest.
pub(super) fn statements(source: &str) -> impl Iterator<Item = (u64, &str, &str)> {
    lines(source).zip(1..).map(|(line, number)| {
        let line = line.trim_ascii();
        let (keyword, rest) = line.split_at(line.bytes().position(|byte| byte <= b' ').unwrap_or(line.len()));
        (number, keyword, rest.trim_ascii())
    })
}

fn words(rest: &str) -> impl Iterator<Item = &str> + Clone {
    rest.split('#').next().unwrap_or_default().split_ascii_whitespace()
}

/// Gives how many positions, UVs and normals there are.
fn write_vertices(source: &str, text: &mut String, builder: &mut Builder) -> Read<[usize; 3]> {
    let (mut positions, mut colors, mut counts) = (Vec::new(), Vec::new(), [0; 3]);
    for (line, keyword, rest) in statements(source) {
        let Some(list) = ["v", "vt", "vn"].iter().position(|known| *known == keyword) else { continue };
        builder.files.reserve(if list == 0 { VERTEX_BYTES } else { VERTEX_BYTES / 3 }, "the vertices")?;
        counts[list] += 1;
        let (mut numbers, mut count) = ([f64::NAN; 7], 0);
        for (slot, found) in numbers.iter_mut().zip(rest.split_ascii_whitespace().map_while(number)) {
            (*slot, count) = (found, count + 1);
        }
        if count < [3, 1, 3][list] {
            builder.warnings.count(format_args!("line {line}"), "has too few numbers for a vertex");
        }
        let [x, y, z, ..] = numbers.map(|number| number as f32);
        match list {
            0 => positions.push(DVec3::from_slice(&numbers)),
            1 => _ = writeln!(text, "vt {x} {}", if count > 1 { y } else { 0.0 }),
            _ => _ = writeln!(text, "vn {x} {y} {z}"),
        }
        if list == 0 && count >= 6 {
            colors.resize(positions.len() - 1, None);
            colors.push(Some(DVec3::from_slice(&numbers[3..]).as_vec3()));
        }
    }
    builder.choose_origin(&positions);
    let are_bytes = colors.iter().flatten().any(|color| color.max_element() >= 2.0);
    if are_bytes {
        builder.warnings.add("the vertices' colours go past 1, and are taken to run from 0 to 255");
    }
    for (vertex, position) in positions.into_iter().enumerate() {
        let [x, y, z] = (position - builder.origin).as_vec3().to_array();
        _ = write!(text, "v {x} {y} {z}");
        match colors.get(vertex).copied().flatten().map(|color| if are_bytes { color / 255.0 } else { color }) {
            Some(color) => _ = writeln!(text, " {} {} {}", color.x, color.y, color.z),
            None => text.push_str(if colors.is_empty() { "\n" } else { " 1 1 1\n" }),
        }
    }
    Ok(counts)
}

#[derive(Default)]
struct Elements {
    /// How many positions, UVs and normals the file has, and has had so far.
    totals: [usize; 3],
    seen: [usize; 3],
    /// What the next element belongs to.
    run: Run,
    runs: Vec<(Run, String)>,
    places: HashMap<Run, usize>,
    /// Whether any line names an element. A file with none is a cloud of points.
    are_named: bool,
    /// The three indices of each corner of the latest element, from 1. One that is missing is 0.
    corners: Vec<[usize; 3]>,
}

impl Elements {
    fn add(&mut self, primitive: Primitive, rest: &str, line: u64, builder: &mut Builder) -> Read<()> {
        let place = format_args!("line {line}");
        self.are_named = true;
        let pieces = (words(rest).count() + 1).saturating_sub(corners_of(primitive));
        builder.files.reserve(pieces as u64 * TRIANGLE_BYTES, "the faces")?;
        self.corners.clear();
        for word in words(rest) {
            let mut corner = [0; 3];
            for (list, index) in word.split('/').take(3).enumerate().filter(|(_, index)| !index.is_empty()) {
                let index = index.parse::<i64>().unwrap_or(0);
                let from_start = if index < 0 { self.seen[list] as i64 + 1 + index } else { index };
                if (1..=self.totals[list] as i64).contains(&from_start) {
                    corner[list] = from_start as usize;
                } else if list > 0 && self.totals[list] > 0 {
                    builder.warnings.count(place, "names a UV or a normal that the file lacks, and goes without");
                }
            }
            self.corners.push(corner);
        }
        if self.corners.iter().any(|corner| corner[0] == 0) {
            builder.warnings.count(place, "has an index of a vertex that the file lacks, and is left out");
        } else if self.corners.len() < corners_of(primitive) {
            builder.warnings.count(place, "has too few corners, and is left out");
        } else {
            self.write(primitive, builder)?;
        }
        Ok(())
    }

    fn add_cloud(&mut self, builder: &mut Builder) -> Read<()> {
        builder.files.reserve(self.totals[0] as u64 * TRIANGLE_BYTES, "the points")?;
        let own = |list: usize, vertex| if self.totals[list] == self.totals[0] { vertex } else { 0 };
        self.corners = (1..=self.totals[0]).map(|vertex| [vertex, own(1, vertex), own(2, vertex)]).collect();
        self.write(Primitive::Points, builder)
    }

    /// Adds the corners to their run: as a face, or as `tobj`'s faces of two corners or one.
    fn write(&mut self, primitive: Primitive, builder: &mut Builder) -> Read<()> {
        let has = [1, 2].map(|list| self.corners.iter().all(|corner| corner[list] > 0));
        let run = Run { primitive, has, smoothing: if has[1] { 0 } else { self.run.smoothing }, ..self.run };
        let place = *self.places.entry(run).or_insert(self.runs.len());
        if place == self.runs.len() {
            builder.files.reserve(RUN_BYTES, "the groups")?;
            self.runs.push((run, String::new()));
        }
        let text = &mut self.runs[place].1;
        let size = if primitive == Primitive::Triangles { self.corners.len() } else { corners_of(primitive) };
        for corners in self.corners.windows(size) {
            text.push('f');
            for [position, uv, normal] in corners {
                _ = match has {
                    [false, false] => write!(text, " {position}"),
                    [true, false] => write!(text, " {position}/{uv}"),
                    [false, true] => write!(text, " {position}//{normal}"),
                    [true, true] => write!(text, " {position}/{uv}/{normal}"),
                };
            }
            text.push('\n');
        }
        Ok(())
    }
}

/// Numbers names in the order in which they first come.
struct Names {
    list: Vec<String>,
    places: HashMap<String, usize>,
}

impl Names {
    fn new() -> Self {
        Self { list: vec![String::new()], places: [(String::new(), 0)].into_iter().collect() }
    }

    fn index(&mut self, name: &str, builder: &Builder) -> Read<usize> {
        let place = *self.places.entry(name.into()).or_insert(self.list.len());
        if place == self.list.len() {
            builder.files.reserve(128 + 2 * name.len() as u64, "the names")?;
            self.list.push(name.into());
        }
        Ok(place)
    }
}
