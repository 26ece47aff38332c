use regex_lite::Regex;

use crate::support::{Folder, Run, expectations, trefoil};

#[test]
fn each_blank_scene_gets_its_cause_and_its_mended_twin_none() {
    let (folder, rows) = expectations("blank");
    for row in rows {
        let [name, cause, says, _] = &row[..] else { panic!("{row:?}") };
        let [blank, mended] = ["json", "mended.json"].map(|ending| {
            let run = Run::of(trefoil(&folder).args(["explain", &format!("{name}.{ending}"), "--size", "96x96"]));
            assert_eq!(run.status, Some(0), "{name}: {run:?}");
            run.stdout.lines().find_map(|line| line.strip_prefix("subject: ")).map(String::from)
        });
        let sentence = blank.as_ref().and_then(|line| line.strip_prefix(&format!("[{cause}] ")));
        assert!(sentence.is_some_and(|sentence| Regex::new(says).unwrap().is_match(sentence)), "{name}: {blank:?}");
        assert_eq!(mended, None, "{name}");
    }
}

#[test]
fn nan_is_pointed_out_in_what_can_be_seen() {
    let folder = Folder::new();
    folder.write("a.frag", "varying vec2 vUv; void main() { gl_FragColor = vec4(sqrt(vUv.x - 0.25), 1.0, 1.0, 1.0); }");
    assert!(folder.run("explain a.frag --size 16x16").quiet().starts_with("a.frag: 64 of its pixels are NaN"));
}

#[test]
fn an_empty_start_says_once_how_to_ask() {
    let folder = Folder::new();
    folder.write("a.frag", "uniform float uTime; void main() { gl_FragColor = vec4(step(0.05, uTime)); }");
    let run = folder.run("render a.frag -o a%d.png --size 8x8 --frames 40 --time -9");
    assert_eq!((run.status, run.stderr.matches("frame.explain()").count()), (Some(0), 1), "{run:?}");
    folder.run("render a.frag -o a%d.png --size 8x8 --frames 4").quiet();
}

/// These have objects that are hidden on purpose, wholly lost in fog, or out of the light and as dark as their floor.
const WITH_UNSEEN: [&str; 8] = [
    "chunks/fog-linear",
    "chunks/lights-spot-map",
    "material/fog",
    "material/layers",
    "material/lod",
    "material/visibility",
    "shader/frustum-culling",
    "shader/shared-mixed-state",
];

#[test]
fn nothing_that_can_be_seen_in_a_parity_scene_is_blamed() {
    for case in trefoil_tests::cases::sample(trefoil_tests::cases::parity(), 10) {
        let run = Run::of(trefoil(&case.folder).args(["explain", &case.input]).args(&case.args));
        assert_eq!(
            (run.status, !run.stdout.is_empty()),
            (Some(0), WITH_UNSEEN.contains(&&*case.id())),
            "{}: {run:?}",
            case.id()
        );
    }
}

#[test]
fn a_level_of_detail_that_is_not_shown_is_called_that() {
    for case in trefoil_tests::cases::parity().iter().filter(|case| case.id() == "material/lod") {
        let said = Run::of(trefoil(&case.folder).args(["explain", &case.input]).args(&case.args)).stdout;
        assert!(
            !said.is_empty() && said.lines().all(|line| line.ends_with("a level of detail for another distance")),
            "{said}"
        );
    }
}
