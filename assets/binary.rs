//! The buffer of a binary glTF file, for the programs that make models.

use serde_json::{Value, json};

#[derive(Default)]
pub struct Binary {
    bytes: Vec<u8>,
    pub views: Vec<Value>,
    pub accessors: Vec<Value>,
}

impl Binary {
    pub fn view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    pub fn accessor<T: bytemuck::Pod>(&mut self, elements: &[T], shape: &str, component: u32) -> usize {
        let view = self.view(bytemuck::cast_slice(elements));
        self.accessors
            .push(json!({ "bufferView": view, "count": elements.len(), "type": shape, "componentType": component }));
        self.accessors.len() - 1
    }

    /// The whole file, from a document that lacks only its accessors, views and buffer.
    pub fn into_file(self, mut document: Value) -> Vec<u8> {
        document["accessors"] = self.accessors.into();
        document["bufferViews"] = self.views.into();
        document["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let header = [*b"glTF", length(2), length(28 + text.len() + self.bytes.len())].concat();
        [&header, &length(text.len())[..], b"JSON", &text, &length(self.bytes.len()), b"BIN\0", &self.bytes].concat()
    }
}
