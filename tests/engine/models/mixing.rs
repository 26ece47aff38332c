//! Several clips at once.

use serde_json::Value;
use trefoil::Clip;
use trefoil::prelude::*;

use super::assert_near;

fn numbers(list: &Value) -> Vec<f32> {
    serde_json::from_value(list.clone()).unwrap()
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn items(list: &Value) -> std::slice::Iter<'_, Value> {
    list.as_array().unwrap().iter()
}

fn with_track(clip: Clip, track: &Value) -> Clip {
    let (node, keys) = (track["node"].as_str().unwrap(), numbers(&track["times"]).into_iter());
    let keys = keys.zip(items(&track["values"]).map(numbers));
    match track["property"].as_str().unwrap() {
        "position" => clip.with_positions(node, keys.map(|(time, key)| (time, Vec3::from_slice(&key)))),
        "scale" => clip.with_scales(node, keys.map(|(time, key)| (time, Vec3::from_slice(&key)))),
        _ => clip.with_rotations(node, keys.map(|(time, key)| (time, Quat::from_slice(&key)))),
    }
}

#[test]
fn mixtures_give_the_poses_of_three_js() -> trefoil::Result<()> {
    let file: Value = serde_json::from_str(include_str!("../../three/mixtures.json")).unwrap();
    assert_eq!(items(&file["cases"]).len(), 24);
    for (index, case) in items(&file["cases"]).enumerate() {
        let mut scene = Scene::new();
        let mut chain = vec![scene.add(Node::new())];
        for node in items(&file["nodes"]) {
            let [position, scale] = ["position", "scale"].map(|name| Vec3::from_slice(&numbers(&node[name])));
            let placed =
                Node::new().at(position).rotated(Quat::from_slice(&numbers(&node["quaternion"]))).scaled(scale);
            chain.push(scene.add_to(chain[chain.len() - 1], placed.named(node["name"].as_str().unwrap()))?);
        }
        for tracks in items(&file["clips"]) {
            scene.add_clip(chain[0], items(tracks).fold(Clip::new(""), with_track))?;
        }
        scene.animate(0.0);
        for layer in items(&case["layers"]) {
            let limit = Vec::from_iter(layer["limit"].as_str().map(|name| scene.find(name).unwrap()));
            let mut playback = scene.mix(chain[0], number(&layer["clip"]) as usize)?;
            playback
                .set_weight(number(&layer["weight"]))
                .set_speed(number(&layer["speed"]))
                .seek(number(&layer["time"]));
            playback.set_looping(layer["looping"] == true).set_additive(layer["additive"] == true).limit_to(&limit)?;
        }
        if let fade @ Value::Object(_) = &case["fade"] {
            scene.cross_fade(chain[0], number(&fade["clip"]) as usize, number(&fade["seconds"]))?;
        }
        let mut time = 0.0;
        for (step, pose) in numbers(&file["steps"]).into_iter().zip(items(&case["poses"]).map(numbers)) {
            time += step;
            scene.animate(time);
            for (&id, right) in chain[1..].iter().zip(pose.chunks(10)) {
                let (node, turn) = (scene.node(id)?, Quat::from_slice(&right[3..]));
                let turned = node.rotation() * node.rotation().dot(turn).signum();
                let ours = [&node.position().to_array()[..], &turned.to_array(), &node.scale().to_array()].concat();
                let is_same = ours.iter().zip(right).all(|(ours, right)| (ours - right).abs() < 3e-4);
                assert!(is_same, "case {index} at {time}: `{}` has {ours:?}, not {right:?}", node.name());
            }
        }
    }
    Ok(())
}

/// Each of the clips `X`, `Y` and `Z` takes both the body and its arm along that axis, at 1 a second for 10 seconds.
fn figure() -> (Scene, NodeId, NodeId) {
    let mut scene = Scene::new();
    let body = scene.add(Node::new());
    let arm = scene.add_to(body, Node::new().named("arm")).unwrap();
    for (name, axis) in ["X", "Y", "Z"].into_iter().zip(Vec3::AXES) {
        let keys = [(0.0, Vec3::ZERO), (10.0, 10.0 * axis)];
        scene.add_clip(body, Clip::new(name).with_positions("", keys).with_positions("arm", keys)).unwrap();
    }
    scene.animate(0.0);
    (scene, body, arm)
}

fn place(scene: &Scene, id: NodeId) -> Vec3 {
    scene.node(id).unwrap().position()
}

#[test]
fn a_fade_to_a_clip_of_the_mixture_keeps_its_time() -> trefoil::Result<()> {
    let (mut scene, body, _) = figure();
    scene.play(body, "X")?.set_weight(0.5);
    scene.mix(body, "Y")?.set_weight(0.5);
    scene.animate(2.0);
    scene.cross_fade(body, "Y", 4.0)?;
    assert_near(place(&scene, body), vec3(1.0, 1.0, 0.0));
    scene.animate(4.0);
    assert_near(place(&scene, body), vec3(1.0, 3.0, 0.0));
    scene.animate(6.0);
    assert_near(place(&scene, body), vec3(0.0, 6.0, 0.0));
    assert_eq!(scene.playback(body)?.playing(), [1]);
    Ok(())
}

#[test]
fn asking_for_a_mixture_in_each_frame_is_as_asking_once() -> trefoil::Result<()> {
    for (seconds, right) in [(0.0, vec3(0.0, 2.0, 0.0)), (4.0, vec3(1.0, 1.0, 0.0))] {
        let (mut scene, body, arm) = figure();
        scene.play(body, "X")?;
        for frame in 1..=40 {
            scene.cross_fade(body, "Y", seconds)?;
            scene.mix(body, "Z")?.limit_to(&[arm])?;
            scene.animate(frame as f32 / 20.0);
        }
        assert_near(place(&scene, body), right);
        assert_near(place(&scene, arm), vec3(0.0, 0.0, 2.0));
    }
    Ok(())
}

#[test]
fn a_layer_fades_pauses_and_stops_on_its_own() -> trefoil::Result<()> {
    let (mut scene, body, arm) = figure();
    scene.play(body, "X")?;
    scene.mix(body, "Y")?.seek(8.0).pause().set_weight(0.0).limit_to(&[arm])?;
    for time in [1.0, 2.0] {
        scene.layer(body, "Y")?.fade_to(1.0, 4.0);
        scene.animate(time);
    }
    assert_eq!(scene.layer(body, "Y")?.weight(), 0.5);
    assert_near(place(&scene, arm), vec3(1.0, 4.0, 0.0));
    scene.layer(body, "Y")?.stop();
    assert_near(place(&scene, arm), vec3(2.0, 0.0, 0.0));
    assert_eq!((scene.layer(body, "Y")?.clip(), scene.playback(body)?.clip()), (None, Some(0)));
    Ok(())
}

#[test]
fn a_limited_layer_leaves_the_rest_to_the_program() -> trefoil::Result<()> {
    let (mut scene, body, arm) = figure();
    scene.mix(body, "X")?.seek(1.0).limit_to(&[arm])?;
    assert_eq!(place(&scene, body), Vec3::ZERO);
    scene.node_mut(body)?.set_position(Vec3::ONE);
    scene.animate(1.0);
    assert_eq!([place(&scene, body), place(&scene, arm)], [Vec3::ONE, 2.0 * Vec3::X]);

    let hat = scene.add_to(body, Node::new())?;
    let error = scene.mix(body, "X")?.limit_to(&[hat]).unwrap_err();
    assert_eq!(error.to_string(), "the clip `X` moves nothing at or below these nodes");
    Ok(())
}

#[test]
fn a_pose_adds_how_it_differs_from_rest() -> trefoil::Result<()> {
    let (mut scene, body, _) = figure();
    scene.add_clip(body, Clip::new("Lean").with_positions("", [(0.0, Vec3::Z)]))?;
    scene.play(body, "X")?.seek(3.0);
    scene.mix(body, "Lean")?.set_additive(true).set_weight(0.5);
    assert_near(place(&scene, body), vec3(3.0, 0.0, 0.5));
    Ok(())
}

#[test]
fn each_end_and_each_loop_is_told_in_one_frame() -> trefoil::Result<()> {
    let (mut scene, body, _) = figure();
    scene.play(body, "X")?;
    scene.mix(body, "Y")?.set_looping(false).set_speed(0.5);
    let (mut headless, mut told) = (Headless::new(4, 4)?.clock(0.0, 0.25), Vec::new());
    for _ in 0..10 {
        headless.render(|frame| {
            let looped = scene.playback(body)?.just_looped();
            let ended = scene.layer(body, "Y")?.just_ended();
            told.push(['.', 'L', 'E', 'B'][usize::from(looped) + 2 * usize::from(ended)]);
            // A second view of the same moment takes nothing away.
            frame.draw_scene(&mut scene);
            frame.draw_scene(&mut scene);
            trefoil::Result::Ok(())
        })?;
    }
    assert_eq!(String::from_iter(told), "....L.B..L");
    Ok(())
}

#[test]
fn one_camera_holds_the_poses_to_come() -> trefoil::Result<()> {
    let (mut scene, body, _) = figure();
    scene.add_to(body, Node::mesh(&Geometry::cube(1.0), &Material::basic()))?;
    scene.play(body, "Y")?;
    let camera = scene.framing_over(body, Camera::orthographic(1.0), 1.0, &[4.0, 8.2])?;
    assert!((camera.position().y - 4.1).abs() < 1e-4);
    assert!(matches!(camera.projection, trefoil::Projection::Orthographic { height: 9.99..10.01, .. }));
    assert_eq!((place(&scene, body), scene.playback(body)?.time()), (Vec3::ZERO, 0.0));
    Ok(())
}
