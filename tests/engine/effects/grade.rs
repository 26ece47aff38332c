use trefoil::prelude::*;
use trefoil::{Error, Grade};

use crate::support::{Canvas, middle, painted};

/// The lines of a 3D table.
fn cube(side: u32, entry: impl Fn(Vec3) -> Vec3) -> String {
    let corner = |index: u32| vec3((index % side) as f32, (index / side % side) as f32, (index / side / side) as f32);
    let entries = (0..side.pow(3)).map(|index| entry(corner(index) / (side - 1) as f32));
    entries.map(|color| format!("{} {} {}\n", color.x, color.y, color.z)).collect()
}

/// What becomes of (51, 102, 204).
fn graded(canvas: &mut Canvas, grade: &Grade) -> [u8; 3] {
    let color = painted("", "vec3(0.2, 0.4, 0.8)");
    let picture = canvas.draw(|frame| _ = frame.post(grade).draw(&Geometry::plane(2.0, 2.0), &color, Vec3::ZERO));
    assert_eq!(canvas.messages(), [""; 0]);
    middle(&picture)
}

#[test]
fn each_kind_of_table_gives_its_values() {
    let (turned, same) = (cube(5, |c| vec3(c.z, c.x, c.y)), cube(2, |c| c));
    let long: String = (0..4096).map(|index| format!("{} 0 1\n", 1.0 - index as f32 / 4095.0)).collect();
    let tables = [
        (format!("LUT_3D_SIZE 5\n{turned}"), [204, 51, 102]),
        // Tetrahedral interpolation gives the least of the three, where trilinear would give their product.
        (format!("LUT_3D_SIZE 2\n{}", cube(2, |c| Vec3::splat(c.element_product()))), [51; 3]),
        (format!("LUT_3D_SIZE 2\nDOMAIN_MIN 0 0.2 0.9\nDOMAIN_MAX 0.5 1.2 1\n{same}"), [102, 51, 0]),
        ("LUT_1D_SIZE 3\n0 1 0\n1 0 0\n1 0 1\n".into(), [102, 51, 153]),
        (format!("LUT_1D_SIZE 4096\n{long}"), [204, 0, 255]),
        (
            format!(
                "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 5\nLUT_3D_INPUT_RANGE 0 0.25\n0 0 0\n1 1 1\n{turned}"
            ),
            [255, 102, 204],
        ),
        (format!("LUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n{same}"), [51, 102, 204]),
    ];
    let mut canvas = Canvas::new();
    for (text, wanted) in tables {
        assert_eq!(graded(&mut canvas, &Grade::from_bytes(text.as_bytes()).unwrap()), wanted, "{text:.60}");
    }
    let mut weak = Grade::from_bytes(format!("LUT_3D_SIZE 5\n{turned}").as_bytes()).unwrap();
    weak.strength = 1.0 / 3.0;
    assert_eq!(graded(&mut canvas, &weak), [102, 85, 170]);
}

#[test]
fn a_file_as_it_is_really_saved_gives_the_same() {
    let table =
        cube(2, |c| 1.0 - c).replace(' ', " \t").replacen('\n', " # white\n\n# the rest\n", 1).replace('0', "0.0e+0");
    let text = format!("# Créé\nTITLE \"Take #2, LUT_3D_SIZE 9\"\n\n  LUT_3D_SIZE\t2 \n{}", table.trim_end());
    let files: [Vec<u8>; 4] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|letter| letter as u8).collect(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let (mut canvas, folder) = (Canvas::new(), tempfile::tempdir().unwrap());
    for file in files {
        std::fs::write(folder.path().join("a.cube"), file).unwrap();
        assert_eq!(graded(&mut canvas, &Grade::load(folder.path().join("a.cube")).unwrap()), [204, 153, 51]);
    }
}

#[test]
fn a_fault_is_told_with_its_line() {
    let faults = [
        ("", "file: it has no `LUT_3D_SIZE`"),
        ("# a\r\n0 0 0", "line 2: the table starts before"),
        ("LUT_3D_SIZE 1", "line 1: `LUT_3D_SIZE` takes a whole number from 2 to 129, and not `1`"),
        ("LUT_3D_SIZE 2\n0 0 0\n\n", "line 2: the table ends after 1 entries, and its size asks for 8"),
        ("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1", "line 4: the table goes on past the 2 entries"),
        ("LUT_1D_SIZE 2\n0 0\n", "line 2: expected 3 numbers, and found 2"),
        ("LUT_1D_SIZE 2\n0,5 0,5 0,5\n", "line 2: `0,5` is not a finite number"),
        ("LUT_1D_SIZE 2\n0 nan 0\n", "line 2: `nan` is not a finite number"),
        ("LUT_1D_SIZE 2\nLUT_1D_SIZE 2", "line 2: `LUT_1D_SIZE` must come once"),
        ("LUT_1D_SIZE 2\nDOMAIN_MIN 1 0 0\n0 0 0\n1 1 1", "line 2: the domain's minimum"),
        ("\n\n<html>", "line 3: `<html>` is neither a keyword"),
    ];
    for (text, says) in faults {
        let message = Grade::from_bytes(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(says), "{message}");
    }
    for text in ["LUT_3D_SIZE 130", "LUT_1D_SIZE 99999999999999999999"] {
        assert!(
            matches!(Grade::from_bytes(text.as_bytes()), Err(Error::TooLarge(why)) if why.contains("the limit is"))
        );
    }
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(100_000_001).unwrap();
    assert!(matches!(Grade::load(huge.path()), Err(Error::TooLarge(why)) if why.contains("100 MB")));
}

#[test]
fn it_grades_the_colour_and_not_the_alpha_of_a_transparent_picture() {
    let negative = Grade::from_bytes(b"LUT_1D_SIZE 2\n1 1 1\n0 0 0").unwrap();
    let veil = Material::basic().with("color", Color::RED).with("opacity", 0.4).with_transparent(true);
    let picture = Canvas::new().draw(|frame| {
        frame.post(&negative).surroundings().background = Some(Background::Transparent);
        frame.draw(&Geometry::plane(1.0, 1.0), &veil, Vec3::ZERO);
    });
    assert_eq!((picture.pixel(16, 16), picture.pixel(1, 1)), (Some([0, 255, 255, 102]), Some([0; 4])));
}
