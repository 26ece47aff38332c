//! An outfit, worn in a scene.

use trefoil::prelude::*;
use trefoil::{Result, Shadertoy};

use super::controls::Kind;
use super::outfit::{Fitted, Form, Outfit, Shaders};
use super::shapes;

#[derive(Default)]
pub struct Exhibit {
    pub scene: Scene,
    /// Those that take the values.
    pub materials: Vec<Material>,
    toy: Option<(NodeId, Shadertoy)>,
}

impl Exhibit {
    /// On the model if there is one, and otherwise on the shape.
    pub fn new(outfit: &Outfit, shape: &str, model: Option<&Model>) -> Result<Self> {
        match (outfit, model) {
            (Outfit::Toy { json, media }, _) => Ok(Self::of_toy(&Outfit::toy(json, media)?)),
            (Outfit::Shaders(shaders), None) => Self::on_shape(shaders, shape),
            (Outfit::Shaders(shaders), Some(model)) => Self::on_model(shaders, model),
        }
    }

    /// One for each picture that `outfit` can show: Shadertoy's JSON has one a tab.
    pub fn each_view(outfit: &Outfit, shape: &str) -> Result<Vec<Self>> {
        let Outfit::Toy { json, media } = outfit else { return Ok(vec![Self::new(outfit, shape, None)?]) };
        let toy = Outfit::toy(json, media)?;
        let view = |name: &str| {
            let mut exhibit = Self::of_toy(&toy);
            exhibit.show_tab(name).map(|()| exhibit)
        };
        toy.tabs().iter().map(|(name, _)| view(name)).collect()
    }

    pub fn show_tab(&mut self, name: &str) -> Result<()> {
        let Some((node, toy)) = &self.toy else { return Ok(()) };
        let tab = toy.tabs().into_iter().find(|(own, _)| *own == name);
        tab.map_or(Ok(()), |(_, tab)| self.scene.set_material(*node, tab))
    }

    /// Sets the matrix that a raw shader takes for its camera.
    pub fn follow_camera(&self, fitted: &Fitted, frame: &Frame) {
        let (camera, size) = (frame.camera(), frame.size().as_vec2());
        for control in fitted.controls.iter().filter(|control| control.kind == Kind::Camera) {
            let matrix = camera.projection.matrix(size.x / size.y) * camera.view_matrix();
            self.materials.iter().for_each(|material| _ = material.offer(&control.name, matrix));
        }
    }

    fn of_toy(toy: &Shadertoy) -> Self {
        let mut scene = Scene::new();
        let node = scene.add(toy.clone());
        Self { scene, materials: toy.tabs().into_iter().map(|(_, tab)| tab).collect(), toy: Some((node, toy.clone())) }
    }

    fn on_shape(shaders: &Shaders, shape: &str) -> Result<Self> {
        let geometry = shapes::geometry(shape)?.duplicate();
        shaders.extras().iter().for_each(|extra| extra.add_to(&geometry));
        let (mut scene, material) = (Scene::new(), shaders.material(&Outfit::loop_limit()));
        let facing = if shape == shapes::GROUND { Vec3::Y } else { Vec3::Z };
        scene.add(Node::mesh(&geometry, &material).rotated(Quat::from_rotation_arc(Vec3::Z, facing)));
        Ok(Self { scene, materials: vec![material], toy: None })
    }

    fn on_model(shaders: &Shaders, model: &Model) -> Result<Self> {
        let mut scene = Scene::new();
        let figure = scene.add(model);
        if model.clips().len() > 0 {
            scene.play(figure, 0)?;
        }
        // As large as the shapes, whatever its units, so that one shader suits them all.
        if let Ok(bounds) = scene.bounds(figure) {
            let scale = 2.0 / bounds.size().max_element().max(f32::MIN_POSITIVE);
            scene.node_mut(figure)?.set_scale(Vec3::splat(scale)).set_position(-scale * bounds.center());
        }
        let material = if shaders.form == Form::Hooks {
            scene.set_hooks(figure, shaders.shader(&Outfit::loop_limit()))?
        } else {
            let material = shaders.material(&Outfit::loop_limit());
            scene.set_material(figure, &material)?;
            material
        };
        Ok(Self { scene, materials: vec![material], toy: None })
    }
}
