use trefoil::Loader;

use super::{meshes, sample};

const WORDS: &[&str] = &[
    "0",
    "-1",
    "nan",
    "inf",
    "1e39",
    "4294967296",
    "99999999999999999999",
    "-9223372036854775808",
    "\n",
    "/",
    "\\\n",
    " ",
    "é",
    "list",
];

/// Whatever loads of a damaged file is sound geometry.
#[test]
fn no_damage_makes_a_reader_panic() {
    let mut state = 0x2545_f491_4f6c_dd1d_u64;
    let mut random = move |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % below.max(1)
    };
    let house = std::fs::read(sample("obj/house.obj")).unwrap();
    let folder = super::folder(&[("roof.png", &super::flag())]);
    let (loader, mut loaded) = (Loader::new().root(folder.path()), 0);
    for name in
        ["obj/house.obj", "obj/house.mtl", "stl/binary.stl", "stl/text.stl", "ply/text.ply", "ply/big_endian.ply"]
    {
        let whole = std::fs::read(sample(name)).unwrap();
        for _ in 0..400 {
            let mut bytes = whole.clone();
            for _ in 0..1 + random(4) {
                let at = random(bytes.len());
                let end = bytes.len().min(at + random(8));
                match random(8) {
                    0 => bytes.truncate(at),
                    1 | 2 => _ = bytes.splice(at..end, (at..end).map(|_| random(256) as u8)),
                    3 => _ = bytes.splice(at..at, whole[random(whole.len())..].iter().copied().take(40)),
                    _ => _ = bytes.splice(at..end.min(at + 2), WORDS[random(WORDS.len())].bytes()),
                }
            }
            if name.ends_with("mtl") {
                std::fs::write(folder.path().join("house.mtl"), std::mem::replace(&mut bytes, house.clone())).unwrap();
            }
            for mesh in loader.model_from_bytes(&bytes).iter().inspect(|_| loaded += 1).flat_map(meshes) {
                mesh.geometry.validate().unwrap();
                assert!(mesh.corners("position").iter().all(|corner| corner.is_finite()), "{name}");
            }
        }
    }
    assert!(loaded > 1200, "only {loaded} were read far enough to tell");
}
