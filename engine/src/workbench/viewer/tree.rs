//! The scene's nodes, and why some of them cannot be seen.

use egui::Ui;
use egui::collapsing_header::CollapsingState;

use super::exhibit::Exhibit;
use crate::{Frame, NodeId, NodeRef};

/// The widgets of a tree are nested calls, and all are made each frame.
const DEEPEST: usize = 64;
const MOST_CHILDREN: usize = 200;

pub(super) fn show(ui: &mut Ui, exhibit: &mut Exhibit, frame: &mut Frame) {
    let revealed = exhibit.selected.filter(|_| std::mem::take(&mut exhibit.reveals));
    let above = |id: &NodeId| exhibit.scene.node(*id).ok()?.parent();
    let path: Vec<_> = std::iter::successors(revealed, above).skip(1).collect();
    egui::ScrollArea::both().id_salt("tree").max_height(180.0).auto_shrink([false, true]).show(ui, |ui| {
        let roots = exhibit.scene.roots().collect();
        siblings(ui, exhibit, roots, &path, 0);
    });
    if let Some(node) = exhibit.selected.and_then(|id| exhibit.scene.node(id).ok()) {
        ui.separator();
        ui.monospace(details(node));
    }
    if ui.button("What cannot be seen, and why?").clicked() {
        exhibit.explaining = Some(frame.explain());
    }
    match exhibit.findings.as_deref() {
        Some([]) => _ = ui.label("Everything can be seen."),
        findings => findings.into_iter().flatten().take(MOST_CHILDREN).for_each(|finding| _ = ui.label(finding)),
    }
}

fn siblings(ui: &mut Ui, exhibit: &mut Exhibit, ids: Vec<NodeId>, to_open: &[NodeId], depth: usize) {
    for &id in ids.iter().take(MOST_CHILDREN) {
        let Ok(node) = exhibit.scene.node(id) else { continue };
        if node.children().next().is_none() || depth == DEEPEST {
            ui.horizontal(|ui| {
                ui.add_space(ui.spacing().indent);
                row(ui, exhibit, id, !to_open.is_empty());
            });
            continue;
        }
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id(id), depth == 0);
        if to_open.contains(&id) {
            state.set_open(true);
        }
        state.show_header(ui, |ui| row(ui, exhibit, id, false)).body(|ui| {
            let children = exhibit.scene.node(id).into_iter().flat_map(NodeRef::children).collect();
            siblings(ui, exhibit, children, to_open, depth + 1);
        });
    }
    if ids.len() > MOST_CHILDREN {
        ui.weak(format!("and {} more", ids.len() - MOST_CHILDREN));
    }
}

fn row(ui: &mut Ui, exhibit: &mut Exhibit, id: NodeId, scrolls: bool) {
    let Ok(node) = exhibit.scene.node(id) else { return };
    let (mut visible, is_selected) = (node.visible(), exhibit.selected == Some(id));
    let name = title(node);
    if ui.checkbox(&mut visible, "").on_hover_text("Visible").changed() {
        _ = exhibit.scene.node_mut(id).map(|mut node| _ = node.set_visible(visible));
    }
    let label = ui.selectable_label(is_selected, name);
    if label.clicked() {
        exhibit.selected = (!is_selected).then_some(id);
    }
    if is_selected && scrolls {
        label.scroll_to_me(None);
    }
}

/// A mesh of a model that has no name goes by that of its material.
pub(super) fn title(node: NodeRef) -> String {
    #[cfg(feature = "model")]
    if let Some(material) = node.material_name().filter(|material| node.name().is_empty() && !material.is_empty()) {
        return format!("({material})");
    }
    if node.name().is_empty() { format!("({})", kind(node)) } else { node.name().to_owned() }
}

fn kind(node: NodeRef) -> &'static str {
    match node.body().attached.as_ref() {
        _ if node.geometry().is_some() => "mesh",
        _ if node.light().is_some() => "light",
        Some(attached) if attached.camera.is_some() => "camera",
        _ => "group",
    }
}

fn details(node: NodeRef) -> String {
    let (x, y, z) = node.rotation().to_euler(glam::EulerRot::XYZ);
    let turn = glam::vec3(x, y, z).map(|angle| angle.to_degrees().round() + 0.0);
    let mut text =
        format!("{}\nposition {:.2}\nrotation {turn:.0}\nscale    {:.2}", kind(node), node.position(), node.scale());
    if let Some(geometry) = node.geometry() {
        let names: Vec<_> = geometry.data().attributes.iter().map(|(name, _)| name.to_string()).collect();
        text += &format!("\n{} vertices: {}", geometry.vertex_count(), names.join(", "));
    }
    text
}
