//! STL, binary and as text.
//!
//! The file's normals are not used: they are often zero or wrong, and the order of a facet's corners says the same.

use std::io::Cursor;

use glam::{DVec3, Vec3};

use super::shape::{Shading, Shape, linear};
use super::{Builder, Read, TRIANGLE_BYTES, called, finish};
use crate::load::LoadError;
use crate::load::files::Files;
use crate::load::kind::{self, STL_FACET, STL_HEADER};
use crate::{Material, Model};

pub(crate) fn read_binary(bytes: &[u8], files: &Files) -> Read<Model> {
    let mut builder = Builder::new(files);
    let (header, body) = bytes.split_at(STL_HEADER.min(bytes.len()));
    let (said, held) = (kind::stl_count(bytes).unwrap_or(0) as usize, body.len() / STL_FACET);
    // Whole facets past the count were miscounted. Anything else there is a trailer.
    let count = if said == 0 || body.len().is_multiple_of(STL_FACET) { held } else { held.min(said) };
    if count != said {
        let how = if count < said { "is cut short" } else { "is miscounted" };
        builder.warnings.add(format_args!("the file {how}: it says {said} facets, and holds {count}, which are drawn"));
    }
    files.reserve(count as u64 * TRIANGLE_BYTES, "the facets")?;
    let body = &body[..count * STL_FACET];

    // With its own header, a file that starts with `solid` would be taken for text.
    let mut plain = Cursor::new([&[b'\n'; STL_HEADER - 4][..], &(count as u32).to_le_bytes(), body].concat());
    let damaged = |error| LoadError::invalid("the STL file", format!("is damaged: {error}"));
    let mut positions = Vec::with_capacity(3 * count);
    for facet in stl_io::create_stl_reader(&mut plain).map_err(damaged)? {
        positions.extend(facet.map_err(damaged)?.vertices.map(|vertex| Vec3::from(vertex.0)));
    }
    drop(plain);
    let colors = colors(header, body, &mut builder);
    add(&mut builder, "", Shape { positions, colors, ..Shape::default() })?;
    builder.finish("STL")
}

/// A facet's two spare bytes hold five bits each of red, green and blue, in one of two conventions.
fn colors(header: &[u8], body: &[u8], builder: &mut Builder) -> Vec<Vec3> {
    let words = body.chunks_exact(STL_FACET).map(|facet| u16::from_le_bytes([facet[48], facet[49]]));
    let rgb = |word: u16, shifts: [u16; 3]| linear(shifts.map(|shift| f32::from((word >> shift) & 31) / 31.0).into());
    let is_flagged = |word: u16| word & 0x8000 != 0;
    if let Some(given) = header.windows(10).find_map(|found| found.strip_prefix(b"COLOR=")) {
        // Materialise Magics: the flag asks for the header's colour.
        let whole = linear([0, 1, 2].map(|at| f32::from(given[at]) / 255.0).into());
        // Others write that header, and leave every facet's bytes at zero.
        let are_blank = words.clone().all(|word| word == 0);
        return words
            .flat_map(|word| [if are_blank || is_flagged(word) { whole } else { rgb(word, [0, 5, 10]) }; 3])
            .collect();
    }
    if !words.clone().any(is_flagged) {
        return Vec::new();
    }
    builder.warnings.add("the facets' spare bytes are taken for colours, as VisCAM and SolidView write them");
    words.flat_map(|word| [if is_flagged(word) { rgb(word, [10, 5, 0]) } else { Vec3::ONE }; 3]).collect()
}

/// Only the keywords count. `stl_io` refuses what is common here: several solids, one with no name, and `nan` normals.
pub(crate) fn read_text(bytes: &[u8], files: &Files) -> Read<Model> {
    let (mut builder, text) = (Builder::new(files), kind::text(bytes));
    let (mut positions, mut solids) = (Vec::new(), vec![("", 0)]);
    let (mut facet, mut is_closed) = (Vec::new(), true);
    for (line, number) in kind::lines(&text).zip(1_u64..) {
        let mut words = line.split_ascii_whitespace();
        while let Some(word) = words.next() {
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            if is("vertex") {
                let numbers = [(); 3].map(|()| words.next().and_then(kind::number).unwrap_or(f64::NAN));
                files.reserve(TRIANGLE_BYTES / 3, "the facets")?;
                facet.push(DVec3::from(numbers));
            } else if (is("endloop") || is("endfacet") || is("facet")) && !facet.is_empty() {
                if facet.len() < 3 {
                    builder.warnings.count(format_args!("line {number}"), "ends a facet of under three corners");
                }
                positions.extend(facet.windows(2).skip(1).flat_map(|pair| [facet[0], pair[0], pair[1]]));
                facet.clear();
            } else if is("solid") || is("endsolid") {
                is_closed = !is("solid");
                // The rest of the line is a name, unless the whole file is on it.
                if line.len() > 256 || line.contains("facet normal") {
                    continue;
                }
                if !is_closed {
                    builder.files.limits.check_nodes(solids.len())?;
                    solids.push((
                        line.trim().get(5..).unwrap_or_default().trim_matches(|letter| letter <= ' '),
                        positions.len(),
                    ));
                }
                break;
            }
        }
    }
    if !is_closed || !facet.is_empty() {
        builder.warnings.add(format_args!("the file is cut short: it ends after {} facets", positions.len() / 3));
    }
    builder.choose_origin(&positions);
    let ends = solids.iter().skip(1).map(|(_, start)| *start).chain([positions.len()]);
    for (&(name, start), end) in solids.iter().zip(ends).filter(|((_, start), end)| start < end) {
        let positions = positions[start..end].iter().map(|position| (*position - builder.origin).as_vec3()).collect();
        add(&mut builder, name, Shape { positions, ..Shape::default() })?;
    }
    builder.finish("STL")
}

fn add(builder: &mut Builder, name: &str, mut shape: Shape) -> Read<()> {
    builder.reserve_part()?;
    shape.indices = (0..shape.positions.len() as u32).collect();
    let shape = shape.mended(Shading::Flat, &mut builder.warnings, &called(name));
    let finish = finish(Material::standard(), "", &shape);
    builder.add(name, [(shape, finish)]);
    Ok(())
}
