//! Slips are made in our own shaders, to see that each is reported where it is and that its fix undoes it.

use std::path::Path;

use regex_lite::Regex;
use trefoil::prelude::*;
use trefoil::{Diagnostic, Source};

use crate::support::most_apart;

/// Each is a `.frag` file, and perhaps a `.vert`.
const SHADERS: &str = "demos/src/bin/cube/cube demos/src/bin/derivatives/derivatives demos/src/bin/noise/noise \
    demos/src/bin/patterns/patterns demos/src/bin/pulse/pulse demos/src/bin/shadertoy/shadertoy \
    demos/src/bin/still/still demos/src/bin/toon/toon demos/src/bin/waves/waves \
    demos/src/bin/showroom/glaze assets/dusk tests/parity/cases/tutorial/noise \
    tests/parity/cases/tutorial/built-in-functions web/playground/examples/starter";

struct Slip {
    name: &'static str,
    pattern: Regex,
    written: String,
}

/// The names and the texts of the fragment shader, and of the vertex shader if there is one.
#[derive(Clone)]
struct Files(Vec<(String, String)>);

/// A slip in one place.
struct Mutation<'a> {
    shader: usize,
    file: usize,
    line: usize,
    slip: &'a Slip,
    text: String,
}

struct Random(u64);

impl Random {
    fn take<T>(&mut self, from: &mut Vec<T>) -> Option<T> {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33).checked_rem(from.len() as u64).map(|index| from.swap_remove(index as usize))
    }
}

fn slips() -> Vec<Slip> {
    let lines = include_str!("slips.txt").lines().filter(|line| line.contains(" ::"));
    let slip = |line: &'static str| {
        let [name, pattern, written] = line.split(" ::").map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let written = written.replace('␣', " ").replace('⍽', "\u{a0}").replace("$2", "${2}").replace("$3", "${3}");
        Slip { name, pattern: Regex::new(pattern).unwrap(), written }
    };
    lines.map(slip).collect()
}

fn shaders() -> Vec<Files> {
    let read = |name: String| {
        let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(&name)).ok()?;
        Some((name, text))
    };
    let files = |stem| {
        Files([read(format!("{stem}.frag")).expect(stem)].into_iter().chain(read(format!("{stem}.vert"))).collect())
    };
    SHADERS.split(' ').map(files).collect()
}

impl Slip {
    /// Every way to make it.
    fn mutations(&self, shaders: &[Files]) -> Vec<Mutation<'_>> {
        let mut all = Vec::new();
        for (shader, files) in shaders.iter().enumerate() {
            for (file, (_, text)) in files.0.iter().enumerate() {
                for (line, text) in text.lines().enumerate() {
                    let comment = text.find("//").unwrap_or(text.len());
                    for found in self.pattern.captures_iter(text) {
                        let part = found.name("x").unwrap();
                        let mut changed = text[..part.start()].to_owned();
                        found.expand(&self.written, &mut changed);
                        let text = changed + &text[part.end()..];
                        all.extend((part.start() <= comment).then_some(Mutation {
                            shader,
                            file,
                            line,
                            slip: self,
                            text,
                        }));
                    }
                }
            }
        }
        all
    }
}

impl Mutation<'_> {
    fn made_in(&self, files: &Files) -> Files {
        let mut lines: Vec<&str> = files.0[self.file].1.split('\n').collect();
        lines[self.line] = &self.text;
        let mut changed = files.clone();
        changed.0[self.file].1 = lines.join("\n");
        changed
    }

    /// Which of the places that the fault shows is this one's line.
    fn place_in(&self, fault: &Diagnostic, files: &Files) -> Option<usize> {
        fault
            .places()
            .iter()
            .position(|place| place.file == files.0[self.file].0 && place.line as usize == self.line + 1)
    }
}

impl Files {
    fn material(&self) -> Material {
        let source = |(name, text): &(String, String)| Source::new(name, text);
        Material::shader(match &self.0[..] {
            [fragment, vertex] => Shader::new(source(vertex), source(fragment)),
            files => Shader::fragment(source(&files[0])),
        })
        .with_vertex_colors(self.0.iter().any(|(_, text)| text.contains("vColor")))
    }

    fn fixed(&self, fault: &Diagnostic) -> Files {
        let mut fixed = self.clone();
        for edit in fault.fix().iter().rev() {
            let (_, text) = fixed.0.iter_mut().find(|(name, _)| *name == edit.file).unwrap();
            let [start, end] = [edit.start, edit.end].map(|(line, column)| {
                let start: usize = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
                start + text[start..].chars().take(column as usize - 1).map(char::len_utf8).sum::<usize>()
            });
            text.replace_range(start..end, &edit.text);
        }
        fixed
    }

    fn without_spaces(&self) -> String {
        self.0.iter().flat_map(|(_, text)| text.split_whitespace()).collect()
    }

    /// On a sphere, with a value of its own in each uniform that the `original` declares.
    fn picture(&self, original: &Files, headless: &mut Headless) -> Option<Image> {
        let (material, uniform) = (self.material(), Regex::new(r"uniform (\w+) (\w+);").unwrap());
        let declared = original.0.iter().flat_map(|(_, text)| uniform.captures_iter(text));
        for (index, found) in declared.enumerate().filter(|(_, found)| !found[2].contains("Resolution")) {
            let (name, value) = (&found[2], 0.3 + 0.07 * index as f32);
            _ = match &found[1] {
                "float" => material.offer(name, value),
                "vec2" => material.offer(name, vec2(value, 0.8)),
                "vec3" => material.offer(name, vec3(value, 0.8, 0.6)),
                "sampler2D" => material
                    .offer(name, Texture::new(Image::new(2, 2, (0..16).map(|i| 255 - 9 * i).collect()).unwrap())),
                _ => continue,
            };
        }
        let picture = headless.frame(|frame| {
            frame.set_camera(Camera::orthographic(2.0));
            frame.draw(&Geometry::sphere(1.0), &material, Vec3::ZERO);
        });
        picture.ok().filter(|_| headless.renderer().take_errors().iter().all(|said| said.is_warning()))
    }
}

/// How many times each kind of slip is made.
fn repeats() -> usize {
    if std::env::var_os("TREFOIL_ALL_CASES").is_some_and(|all| all == "1") { 16 } else { 4 }
}

#[test]
fn a_slip_is_reported_on_its_line_and_its_fix_gives_the_picture_back() {
    let (slips, shaders, mut random) = (slips(), shaders(), Random(21));
    // So many frames a second that time stands still.
    let mut headless = Headless::new(32, 32).unwrap().samples(1).clock(1.0, 1e12);
    let pictures: Vec<Image> =
        shaders.iter().map(|files| files.picture(files, &mut headless).expect(&files.0[0].0)).collect();
    for (files, picture) in shaders.iter().zip(&pictures) {
        assert_eq!(files.material().check(), Ok(Vec::new()));
        let colours: std::collections::HashSet<&[u8]> = picture.rgba().chunks(4).collect();
        assert!(colours.len() > 20, "{} draws too little to tell a wrong fix by", files.0[0].0);
    }
    let [mut made, mut placed, mut placed_first, mut alone, mut undone] = [0; 5];
    for slip in &slips {
        let (mut mutations, before) = (slip.mutations(&shaders), made);
        while let Some(mutation) = random.take(&mut mutations).filter(|_| made < before + repeats()) {
            let original = &shaders[mutation.shader];
            let files = mutation.made_in(original);
            // What the driver takes too is another shader, and no mistake.
            let Err(fault) = headless.renderer().check(&files.material()) else { continue };
            let (place, fixed) = (mutation.place_in(&fault, &files), files.fixed(&fault));
            let mut draws_alike = || {
                let picture = fixed.picture(original, &mut headless);
                picture.is_some_and(|picture| most_apart(&picture, &pictures[mutation.shader]) <= 1)
            };
            let is_undone =
                !fault.fix().is_empty() && (fixed.without_spaces() == original.without_spaces() || draws_alike());
            made += 1;
            placed += usize::from(place.is_some());
            placed_first += usize::from(place == Some(0));
            alone += usize::from(fault.others().is_empty());
            undone += usize::from(is_undone);
            assert!(!format!("{fault}{:?}", fault.others()).contains("trefoil_"), "{fault}");
            if place.is_none() || !is_undone || !fault.others().is_empty() {
                let (line, text, more) = (mutation.line + 1, mutation.text.trim(), fault.others().len());
                println!("{}, line {line}, undone: {is_undone}, {more} more: {text}\n{fault}\n", slip.name);
            }
        }
        assert!(made > before, "no shader has a place for: {}", slip.name);
    }
    let figures = format!(
        "{made} slips of {} kinds: {placed} shown on their line ({placed_first} as the first place), {alone} as one fault, {undone} undone",
        slips.len()
    );
    println!("{figures}");
    assert!(
        slips.len() >= 40 && 100 * placed >= 95 * made && 100 * alone >= 95 * made && 100 * undone >= 85 * made,
        "{figures}"
    );
}

#[test]
fn two_slips_are_two_faults() {
    let (slips, shaders, mut random) = (slips(), shaders(), Random(22));
    let all: Vec<Vec<Mutation>> = slips.iter().map(|slip| slip.mutations(&shaders)).collect();
    let (mut made, mut told) = (0, 0);
    while made < 10 * repeats() {
        let shader = random.take(&mut (0..shaders.len()).collect()).unwrap();
        let original = &shaders[shader];
        let mut pick = || {
            let kind = random.take(&mut all.iter().collect())?;
            let mutation = random.take(&mut kind.iter().filter(|mutation| mutation.shader == shader).collect())?;
            mutation.made_in(original).material().check().is_err().then_some(mutation)
        };
        let Some((a, b)) = pick().and_then(|a| Some((a, pick()?))).filter(|(a, b)| a.line != b.line) else { continue };
        let files = b.made_in(&a.made_in(original));
        let first = files.material().check().unwrap_err();
        let faults = [std::slice::from_ref(&first), first.others()].concat();
        let is_told = faults.len() == 2
            && [a, b].iter().all(|one| faults.iter().any(|fault| one.place_in(fault, &files).is_some()));
        if !is_told {
            println!("{}, line {}, and {}, line {}", a.slip.name, a.line + 1, b.slip.name, b.line + 1);
            faults.iter().for_each(|fault| println!("{fault}"));
        }
        (made, told) = (made + 1, told + usize::from(is_told));
    }
    println!("{told} of {made} pairs of slips are told as two faults");
    assert!(100 * told >= 90 * made);
}
