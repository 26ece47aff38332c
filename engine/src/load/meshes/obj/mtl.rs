//! MTL files, as the Phong materials that three.js makes of them.

use std::collections::BTreeSet;
use std::fmt::Write;

use foldhash::HashMap;
use glam::{Mat3, Vec2};

use super::tidy::statements;
use crate::assets::{Color, Material, Primitive, Wrap};
use crate::load::files::MATERIAL_BYTES;
use crate::load::kind::{self, number};
use crate::load::meshes::pictures::{Found, Named, Pictures, placeholder};
use crate::load::meshes::shape::Shape;
use crate::load::meshes::warnings::short;
use crate::load::meshes::{Builder, Read, finish, material_for};
use crate::scene::model::Finish;

/// Statements in small letters, and the map that each fills. Where two fill the same, the first counts.
const MAPS: &[(&str, &str)] = &[
    ("map_kd", "map"),
    ("map_ks", "specularMap"),
    ("map_ke", "emissiveMap"),
    ("map_d", "alphaMap"),
    ("norm", "normalMap"),
    ("map_kn", "normalMap"),
    ("map_bump", "bumpMap"),
    ("bump", "bumpMap"),
    ("disp", "displacementMap"),
    ("map_disp", "displacementMap"),
];
/// Maps that a Phong material has no place for.
const UNUSED_MAPS: &[&str] = &["map_ns", "map_pr", "map_pm", "map_ps", "map_tr", "map_refl", "refl", "decal"];

/// The materials that a model uses.
pub(super) struct Library {
    entries: HashMap<String, Entry>,
    pictures: Pictures,
    made: HashMap<(String, Primitive, [bool; 2]), Finish>,
}

struct Entry {
    values: tobj::Material,
    maps: Vec<Map>,
}

struct Map {
    slot: &'static str,
    file: Named,
    scale: Vec2,
    offset: Vec2,
    wrap: Wrap,
    /// Values that its options give the material.
    values: Vec<(&'static str, f32)>,
}

impl Library {
    /// `lists` is what stands after each `mtllib`.
    pub fn read(lists: &[String], used: BTreeSet<&str>, builder: &mut Builder) -> Read<Self> {
        let (mut entries, mut is_whole) = (HashMap::default(), true);
        let mut files = Vec::from_iter(lists.iter().flat_map(|list| files_of(list, builder)));
        if files.iter().all(Result::is_err)
            && used.iter().any(|name| is_material(name))
            && let Some(found) = namesake(builder)
        {
            files = vec![Ok(found)];
        }
        for found in files {
            match found {
                Ok(found) => entries.extend(parse(found, &used, builder)?),
                Err(error) => {
                    builder.warnings.add(format_args!("{error}; white stands in for its materials"));
                    is_whole = false;
                }
            }
        }
        let is_lost = |name: &&&str| is_material(name) && !entries.contains_key(**name);
        for name in used.iter().filter(is_lost).filter(|_| is_whole) {
            builder
                .warnings
                .count(format_args!("the material `{}`", short(name)), "is in no MTL file; white stands in");
        }
        let names = entries.values().flat_map(|entry: &Entry| &entry.maps).map(|map| map.file.clone());
        let pictures = Pictures::read(names, builder);
        Ok(Self { entries, pictures, made: HashMap::default() })
    }

    pub fn finish(&mut self, name: &str, shape: &Shape, part: &str, builder: &mut Builder) -> Read<Finish> {
        let key = (name.to_owned(), shape.primitive, [shape.colors.is_empty(), shape.uvs.is_empty()]);
        if let Some(known) = self.made.get(&key) {
            return Ok(known.clone());
        }
        let material = material_for(shape.primitive, Material::phong);
        if let Some(entry) = self.entries.get(name) {
            entry.set_values(&material, shape.primitive, builder);
            if shape.primitive == Primitive::Triangles {
                if shape.uvs.is_empty() && !entry.maps.is_empty() {
                    builder.warnings.count(part, "has maps and no UVs, so each map shows one colour");
                }
                for map in &entry.maps {
                    let is_its_colors = |other: &Map| other.slot == "map" && other.file == map.file;
                    // That is how Blender writes a picture with alpha. As an `alphaMap`, its green would count too.
                    if map.slot == "alphaMap"
                        && entry.maps.iter().any(is_its_colors)
                        && self.pictures.has_alpha(&map.file)
                    {
                        let part = format_args!("the material `{}`", short(name));
                        builder.warnings.count(part, "has its `map_Kd` for `map_d`; that is taken to mean its alpha");
                        material.set_transparent(true);
                    } else {
                        map.set(&material, &mut self.pictures, builder)?;
                    }
                }
            }
        }
        Ok(self.made.entry(key).or_insert(finish(material, name, shape)).clone())
    }
}

/// Blender names no material in two ways.
fn is_material(name: &str) -> bool {
    !["", "None", "(null)"].contains(&name)
}

/// People rename an OBJ with its MTL, and the old name stays inside.
fn namesake(builder: &Builder) -> Option<Found> {
    let path = builder.files.namesake("mtl")?;
    let guess = Some(format!("the file names no MTL file that can be read; `{}` is taken for it", short(&path)));
    Some(Found { bytes: builder.files.read_named(&path).ok()?, path, guess })
}

/// A list of names, or more often one name with spaces in it.
fn files_of(list: &str, builder: &Builder) -> Vec<Read<Found>> {
    let read = |name: &str| Named { folder: String::new(), name: name.into() }.read(builder.files);
    let names: Vec<_> = list.split_ascii_whitespace().take(64).collect();
    match read(list) {
        Err(_) if names.len() > 1 && names.iter().all(|name| name.contains('.')) => {
            names.into_iter().map(read).collect()
        }
        whole => vec![whole],
    }
}

fn parse(found: Found, used: &BTreeSet<&str>, builder: &mut Builder) -> Read<Vec<(String, Entry)>> {
    found.guess.iter().for_each(|guess| builder.warnings.add(guess));
    let folder = &found.path[..found.path.rfind('/').map_or(0, |slash| slash + 1)];
    // `tobj` minds the case of letters, and panics at a colour of one number.
    let (mut tidy, mut is_used, mut is_empty) = (String::new(), false, true);
    for (line, keyword, rest) in statements(&kind::text(&found.bytes)) {
        let keyword = keyword.to_ascii_lowercase();
        let numbers = rest.split_ascii_whitespace().filter(|word| *word != "-halo").map_while(number);
        let numbers: Vec<_> = numbers.take_while(|number| (*number as f32).is_finite()).take(3).collect();
        _ = match (&*keyword, &numbers[..]) {
            ("newmtl", _) => {
                (is_used, is_empty) = (!rest.trim().is_empty() && used.contains(rest), false);
                builder.files.reserve(if is_used { MATERIAL_BYTES } else { 0 }, "the materials")?;
                if is_used { writeln!(tidy, "newmtl {rest}") } else { Ok(()) }
            }
            _ if !is_used => continue,
            ("kd" | "ks" | "ke", [grey]) => writeln!(tidy, "K{} {grey} {grey} {grey}", &keyword[1..]),
            ("kd" | "ks" | "ke", [r, g, b]) => writeln!(tidy, "K{} {r} {g} {b}", &keyword[1..]),
            ("ns", [value, ..]) => writeln!(tidy, "Ns {value}"),
            ("d" | "tr", [value, ..]) => writeln!(tidy, "{keyword} {value}"),
            ("kd" | "ks" | "ke" | "ns" | "d" | "tr", _) => {
                let place = format_args!("line {line} of `{}`", short(&found.path));
                builder.warnings.count(place, "has no numbers that can be read, and is left out");
                continue;
            }
            _ if rest.trim().is_empty() => continue,
            (keyword, _) if MAPS.iter().any(|(known, _)| *known == keyword) => writeln!(tidy, "_{keyword} {rest}"),
            (keyword, _) if UNUSED_MAPS.contains(&keyword) => {
                let place = format_args!("`{keyword}` in line {line} of `{}`", short(&found.path));
                builder.warnings.count(place, "has no place in a Phong material, and is left out");
                continue;
            }
            _ => continue,
        };
    }
    if is_empty && used.iter().any(|name| !name.is_empty()) {
        builder.warnings.add(format_args!("`{}` has no `newmtl`, so it is no MTL file", short(&found.path)));
    }
    let (materials, _) = tobj::load_mtl_buf(&mut tidy.as_bytes()).unwrap_or_default();
    let entries = materials.into_iter().map(|values| {
        let given = |(keyword, slot): &(&str, &'static str)| {
            Some(Map::parse(slot, values.unknown_param.get(&format!("_{keyword}"))?, folder))
        };
        let mut maps: Vec<_> = MAPS.iter().filter_map(given).collect();
        maps.dedup_by_key(|map| map.slot);
        (values.name.clone(), Entry { values, maps })
    });
    Ok(entries.collect())
}

impl Entry {
    fn set_values(&self, material: &Material, primitive: Primitive, builder: &mut Builder) {
        let values = &self.values;
        let part = format!("the material `{}`", short(&values.name));
        let has_map = |slot| self.maps.iter().any(|map| map.slot == slot);
        let mut diffuse = values.diffuse;
        if diffuse == Some([0.0; 3]) && has_map("map") {
            builder.warnings.count(&part, "is black, which would hide its map; it is taken to be white");
            diffuse = None;
        }
        let mut opacity = values.dissolve.or_else(|| Some(1.0 - values.unknown_param.get("tr")?.parse::<f32>().ok()?));
        if values.dissolve.is_none() && opacity == Some(0.0) {
            builder.warnings.count(&part, "has `Tr 1`, which would hide it; it is taken to be opaque, as in MeshLab");
            opacity = None;
        } else if opacity.is_some_and(|opacity| opacity <= 0.0) {
            builder.warnings.count(&part, "has `d 0`, so it cannot be seen");
        }
        let color = |[r, g, b]: [f32; 3]| Color::srgb(r, g, b);
        diffuse.inspect(|&rgb| _ = material.set("color", color(rgb)));
        if let Some(opacity) = opacity.filter(|&opacity| opacity < 1.0) {
            material.set("opacity", opacity.max(0.0)).set_transparent(true);
        }
        if primitive == Primitive::Triangles {
            values.specular.inspect(|&rgb| _ = material.set("specular", color(rgb)));
            values.emissive.inspect(|&rgb| _ = material.set("emissive", color(rgb)));
            values.shininess.inspect(|&shininess| _ = material.set("shininess", shininess.max(1e-4)));
        }
    }
}

impl Map {
    /// Options, and then a name that may have spaces.
    fn parse(slot: &'static str, mut rest: &str, folder: &str) -> Self {
        fn first(text: &str) -> (&str, &str) {
            text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_ascii_start()))
        }
        let (mut scale, mut offset, mut wrap, mut values) = (Vec2::ONE, Vec2::ZERO, Wrap::Repeat, Vec::new());
        loop {
            let (option, mut after) = first(rest);
            let most = match option {
                "-s" | "-o" | "-t" => 3,
                "-mm" => 2,
                "-bm" | "-boost" | "-texres" => 1,
                "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => {
                    wrap = if option == "-clamp" && first(after).0 == "on" { Wrap::Clamp } else { wrap };
                    rest = first(after).1;
                    continue;
                }
                _ => break,
            };
            let mut numbers = Vec::new();
            while let Some(found) = number(first(after).0).filter(|found| numbers.len() < most && found.abs() < 1e30) {
                numbers.push(found as f32);
                after = first(after).1;
            }
            let or = |at: usize, default| numbers.get(at).copied().unwrap_or(default);
            match (option, slot) {
                ("-s", _) => scale = Vec2::new(or(0, 1.0), or(1, 1.0)),
                ("-o", _) => offset = Vec2::new(or(0, 0.0), or(1, 0.0)),
                ("-bm", "bumpMap") => values.push(("bumpScale", or(0, 1.0))),
                ("-mm", "displacementMap") => {
                    values.extend([("displacementBias", or(0, 0.0)), ("displacementScale", or(1, 1.0))])
                }
                _ => {}
            }
            rest = after;
        }
        Self { slot, file: Named { folder: folder.into(), name: rest.into() }, scale, offset, wrap, values }
    }

    fn set(&self, material: &Material, pictures: &mut Pictures, builder: &Builder) -> Read<()> {
        let srgb = matches!(self.slot, "map" | "emissiveMap");
        let texture = pictures.texture(&self.file, srgb, self.wrap, builder.files)?;
        let Some(texture) = texture.or_else(|| (self.slot == "map").then(placeholder)) else { return Ok(()) };
        let transform = Mat3::from_scale_angle_translation(self.scale, 0.0, self.offset);
        material.edit(|data| {
            data.set(self.slot, &texture.into(), true);
            if transform != Mat3::IDENTITY {
                data.set(&format!("{}Transform", self.slot), &transform.into(), true);
            }
            self.values.iter().for_each(|&(name, value)| data.set(name, &value.into(), true));
            data.look_mut().state.transparent |= self.slot == "alphaMap";
        });
        Ok(())
    }
}
