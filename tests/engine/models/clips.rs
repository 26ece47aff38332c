//! Clips that are built from keys, or come from another file.

use serde_json::json;
use trefoil::prelude::*;
use trefoil::{Clip, Interpolation};
use trefoil_tests::gltf::Gltf;

use super::{assert_near, staged};

/// The flag's clips, in a file with no mesh, whose nodes have these names.
fn clips_alone(square: &str, tip: &str) -> Model {
    let mut file = Gltf::flag();
    file.json["nodes"] = json!([{ "name": square }, { "name": "base", "children": [2] }, { "name": tip }]);
    (file.json["meshes"], file.json["skins"]) = (json!([]), json!([]));
    file.model()
}

#[test]
fn a_bone_is_found_however_mixamo_was_spelt() -> trefoil::Result<()> {
    let spellings =
        ["mixamorig:LeftArm", "mixamorigLeftArm", "mixamorig1:LeftArm", "mixamorig_LeftArm_09", "Rig|left_arm"];
    for (ours, theirs) in spellings.into_iter().flat_map(|ours| spellings.map(|theirs| (ours, theirs))) {
        let mut file = Gltf::flag();
        file.json["nodes"][1]["name"] = "mixamorig:LeftArm1".into();
        file.json["nodes"][2]["name"] = ours.into();
        let (mut scene, flag) = staged(&file.model());
        assert_eq!(scene.add_clip(flag, clips_alone("square", theirs).clip("Lift")?.named("Theirs"))?, 2);
        scene.play(flag, "Theirs")?.seek(0.5);
        assert_near(scene.bounds(flag)?.max, vec3(1.0, 2.0, 0.0));
    }
    Ok(())
}

#[test]
fn morph_tracks_go_by_the_target_s_name_or_else_by_its_place() -> trefoil::Result<()> {
    // Here `wide` is the second target, and the mesh has another name.
    let mut file = Gltf::flag();
    let (tall, wide) = (file.floats("VEC3", &[0.0, 2.0, 0.0].repeat(4)), file.primitive()["targets"][0].clone());
    file.primitive()["targets"] = json!([{ "POSITION": tall }, wide]);
    file.json["meshes"][0]["extras"]["targetNames"] = json!(["tall", "wide"]);
    (file.json["nodes"][0]["name"], file.json["animations"]) = ("cloth".into(), json!([]));
    let (mut scene, flag) = staged(&file.model());
    let mut corner = |clip: Clip| {
        let clip = scene.add_clip(flag, clip.named(""))?;
        scene.play(flag, clip)?.seek(0.5);
        scene.bounds(flag).map(|bounds| bounds.max)
    };
    assert_near(corner(Gltf::flag().model().clip("Widen")?)?, vec3(2.0, 1.0, 0.0));
    assert_near(corner(clips_alone("cloth", "tip").clip("Widen")?)?, vec3(1.0, 2.0, 0.0));
    assert_near(corner(Clip::new("").with_morph_weights("", "wide", [(0.0, 0.0), (1.0, 2.0)]))?, vec3(3.0, 1.0, 0.0));
    Ok(())
}

#[test]
fn nodes_of_one_name_keep_their_order_and_other_copies_get_no_clip() -> trefoil::Result<()> {
    let mut file = Gltf::flag();
    file.json["nodes"][1]["name"] = "tip".into();
    let model = file.model();
    let (mut scene, flag) = staged(&model);
    let other = scene.add(&model);
    scene.add_clip(flag, model.clip("Lift")?.named("Again"))?;
    scene.play(flag, "Again")?.seek(0.5);
    let bounds = scene.bounds(flag)?;
    assert_eq!((bounds.min.y, bounds.max.y), (-1.0, 2.0));
    assert!(scene.play(other, "Again").is_err());
    Ok(())
}

#[test]
fn keys_come_in_any_order_and_with_any_interpolation() -> trefoil::Result<()> {
    for (interpolation, height) in
        [(Interpolation::Step, 0.0), (Interpolation::Linear, 8.0), (Interpolation::Cubic, 5.0)]
    {
        let clip = Clip::new("Rise")
            .with_interpolation(interpolation)
            .with_positions("", [(4.0, 32.0 * Vec3::Y), (0.0, Vec3::ZERO)])
            .with_visibility("", [(0.0, false), (1.5, true)])
            .with_scales("", [(9.0, Vec3::NAN)])
            .with_rotations("", []);
        assert_eq!(clip.duration(), 4.0);
        let mut scene = Scene::new();
        let id = scene.add(Node::new());
        scene.add_clip(id, clip)?;
        scene.play(id, "Rise")?.seek(1.0);
        let node = scene.node(id)?;
        assert_eq!((node.position().y, node.visible(), node.scale()), (height, false, Vec3::ONE));
    }
    Ok(())
}
